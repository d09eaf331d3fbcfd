import type { Grid } from '../grid/grid.js';
import type { GridChange, GridSnapshot } from '../grid/grid-changes.js';
import type { ModulePatch } from '../world/remote-queries.js';
import type { Reply, Request } from './protocol.js';
import { startThread, type Thread } from './thread.js';

/** Replacing a thread takes tens of ms, so an aborted search gets this long to end by itself. */
const ABORT_GRACE_MS = 30;

/** Queries differ in length, so a batch is split finely to balance the threads' load. */
const SLICES_PER_WORKER = 16;

const noop = () => {};

interface Job {
  request: Request;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

/** A thread and its copy of the grid. It has one job at a time, so stopping it loses no other. */
interface WorkerSlot {
  thread: Thread;
  job?: Job;
  /** Jobs for this thread only, which run before the shared queue. */
  priorityJobs: Job[];
  graceTimer?: ReturnType<typeof setTimeout>;
}

/** Threads that each mirror one grid, and the queue of jobs that they share. */
export class Pool {
  readonly #grid: Grid;
  readonly #patch: ModulePatch | undefined;
  readonly #slots = new Set<WorkerSlot>();
  readonly #queue = new Set<Job>();
  /** Never exhausted, so it yields jobs added later. A new iterator would rescan deleted entries. */
  readonly #queueIterator = this.#queue.values();
  readonly #removeListener: () => void;
  #pendingChanges: GridChange[] = [];
  #closeReason?: unknown;
  /** The latest, for a thread that replaces another. */
  #prepareRequest: Request | undefined;
  /** The state that a new thread loads once the grid has been disposed of. */
  #lastSnapshot: GridSnapshot | undefined;

  /** `patch` is needed for queries in world coordinates. */
  constructor(grid: Grid, patch?: ModulePatch) {
    this.#grid = grid;
    this.#patch = patch;
    this.#removeListener = grid.addListener({
      onChange: (change) => {
        if (this.#pendingChanges.push(change) === 1) queueMicrotask(() => this.#sendEdits());
      },
      onDispose: (snapshot) => {
        this.#lastSnapshot = snapshot;
      },
    });
  }

  /** Resolves once the new thread holds the grid. If it can't start, the pool closes. */
  async addSlot(priorityJobs: Job[] = []): Promise<void> {
    try {
      // The snapshot already holds these edits, so only the older slots may get them.
      this.#sendEdits();
      const request: Request = {
        kind: 'load',
        snapshot: this.#lastSnapshot ?? this.#grid.createSnapshot(),
        patch: this.#patch,
      };
      const slot: WorkerSlot = {
        priorityJobs,
        thread: startThread(
          (reply) => this.#finishJob(slot, reply),
          (reason) => this.close(new Error(`The GridWorker crashed: ${reason}`)),
        ),
      };
      this.#slots.add(slot);
      await new Promise((resolve, reject) => this.#startJob(slot, { request, resolve, reject }));
    } catch (error) {
      for (const job of priorityJobs) job.reject(error);
      this.close(error);
      throw error;
    }
  }

  /** Builds an index in every thread, and in any that replaces one. `radii` are in cells. */
  async prepare(radii: number[] = []): Promise<void> {
    if (this.#closeReason) throw this.#closeReason;
    const request: Request = { kind: 'prepare', radii };
    this.#prepareRequest = request;
    const preparations = [...this.#slots].map(
      ({ priorityJobs }) =>
        new Promise((resolve, reject) => priorityJobs.push({ request, resolve, reject })),
    );
    this.#dispatchJobs();
    await Promise.all(preparations);
  }

  /** At least one slice of `items`, each with the index of its first item. */
  splitBatch<T>(items: T[]): [slice: T[], firstIndex: number][] {
    const sliceLength = Math.ceil(
      items.length / (Math.max(this.#slots.size, 1) * SLICES_PER_WORKER),
    );
    const slices: [T[], number][] = [[items.slice(0, sliceLength), 0]];
    for (let first = sliceLength; first < items.length; first += sliceLength)
      slices.push([items.slice(first, first + sliceLength), first]);
    return slices;
  }

  /** Queues the requests, and resolves to their replies. If one fails, the rest are cancelled. */
  run(requests: Request[], signal?: AbortSignal): Promise<unknown[]> {
    if (this.#closeReason) throw this.#closeReason;
    signal?.throwIfAborted();
    const jobs: Job[] = [];
    const cancelAll = (reason: unknown) => {
      for (const job of jobs) this.#cancelJob(job, reason);
    };
    const onAbort = () => cancelAll(signal?.reason);
    const replies = requests.map(
      (request) => new Promise((resolve, reject) => jobs.push({ request, resolve, reject })),
    );
    for (const job of jobs) this.#queue.add(job);
    signal?.addEventListener('abort', onAbort);
    this.#dispatchJobs();
    return Promise.all(replies)
      .catch((reason) => {
        cancelAll(reason);
        throw reason;
      })
      .finally(() => signal?.removeEventListener('abort', onAbort));
  }

  close(reason: unknown): void {
    if (this.#closeReason) return;
    this.#closeReason = reason;
    this.#removeListener();
    for (const slot of this.#slots) {
      this.#removeSlot(slot);
      for (const job of [slot.job, ...slot.priorityJobs]) job?.reject(reason);
    }
    for (const job of this.#queue) job.reject(reason);
    this.#queue.clear();
  }

  #sendEdits(): void {
    const changes = this.#pendingChanges;
    if (!changes.length) return;
    this.#pendingChanges = [];
    for (const { thread } of this.#slots) thread.post({ kind: 'edit', changes });
  }

  #dispatchJobs(): void {
    this.#sendEdits();
    for (const slot of this.#slots) {
      while (!slot.job && (slot.priorityJobs.length || this.#queue.size)) {
        const job = slot.priorityJobs.shift() ?? (this.#queueIterator.next().value as Job);
        this.#queue.delete(job);
        this.#startJob(slot, job);
      }
    }
  }

  #startJob(slot: WorkerSlot, job: Job): void {
    try {
      slot.thread.post(job.request);
      slot.thread.keepAlive(true);
      slot.job = job;
    } catch (error) {
      job.reject(error);
    }
  }

  #finishJob(slot: WorkerSlot, reply: Reply): void {
    clearTimeout(slot.graceTimer);
    slot.thread.keepAlive(false);
    if ('error' in reply) {
      const { name, message } = reply.error;
      const ErrorType = [TypeError, RangeError].find((type) => type.name === name) ?? Error;
      slot.job?.reject(new ErrorType(message));
    } else {
      slot.job?.resolve(reply.value);
    }
    slot.job = slot.graceTimer = undefined;
    this.#dispatchJobs();
  }

  #cancelJob(job: Job, reason: unknown): void {
    job.reject(reason);
    this.#queue.delete(job);
    const slot = [...this.#slots].find((slot) => slot.job === job);
    if (!slot) return;
    // Without shared memory, a thread cannot be interrupted while it runs WebAssembly.
    slot.graceTimer ??= setTimeout(() => {
      this.#removeSlot(slot);
      const { priorityJobs } = slot;
      if (this.#prepareRequest && !priorityJobs.length) {
        priorityJobs.push({ request: this.#prepareRequest, resolve: noop, reject: noop });
      }
      this.addSlot(priorityJobs).catch(noop);
    }, ABORT_GRACE_MS);
  }

  #removeSlot(slot: WorkerSlot): void {
    clearTimeout(slot.graceTimer);
    slot.thread.stop();
    this.#slots.delete(slot);
  }
}
