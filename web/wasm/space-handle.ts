import * as abi from './abi.generated.js';
import { Handle } from './handle.js';
import type { HeuristicCallback, WasmInstance } from './instance.js';
import type { QueryWriter } from './write-query.js';

/** A function of the core that takes a grid or a graph. */
export interface Operation<Q> {
  write: QueryWriter<Q>;
  /** Calls it with `instance.query` and `instance.result`, and returns what it returns. */
  call(instance: WasmInstance, pointer: number, query: Q): number;
}

/** A grid or a graph: something that can be edited, queried and indexed. */
export abstract class SpaceHandle extends Handle {
  /** Rises with each edit that changes something. */
  version = 0;
  /** How many sliced builds are under way. They share one unfinished index. */
  builders = 0;
  /** Whether listeners are told of each edit. */
  isWatched = false;

  /** Writes the fraction done to `instance.result`. */
  protected abstract build(pointer: number, work: number): number;
  /** 0 if no index is in use. */
  abstract get indexBytes(): number;

  /** For an edit after which JavaScript still has to record something. */
  probeStackDeeply(): void {
    this.cache.probeStackDeeply();
  }

  protected beginEdit(): number {
    if (this.entry.lockCount) this.checkWritable();
    // Until the first edits have run, the functions that end one may still need compiling.
    if (this.version < 2 || this.isWatched) this.probeStackDeeply();
    return this.enter();
  }

  /** Notes an edit's outcome, and says whether it changed anything. */
  protected endEdit(status: number): boolean {
    if (status === abi.OK) this.version++;
    return this.instance.check(status) === abi.OK;
  }

  #callOnce<Q>(operation: Operation<Q>, query: Q, callHeuristic?: HeuristicCallback): number {
    const pointer = this.locate();
    const { instance, entry } = this;
    operation.write(instance, query);
    if (!callHeuristic) {
      instance.busyObject = entry;
      return operation.call(instance, pointer, query);
    }
    return this.withHeuristic(callHeuristic, () => {
      instance.busyObject = entry;
      return operation.call(instance, pointer, query);
    });
  }

  /** Returns the status of `operation`, during which the core may call `callHeuristic`. */
  runQuery<Q>(operation: Operation<Q>, query: Q, callHeuristic?: HeuristicCallback): number {
    let status = this.#callOnce(operation, query, callHeuristic);
    if (this.shouldRetry(status)) status = this.#callOnce(operation, query, callHeuristic);
    return this.instance.check(status);
  }

  /** Builds for about `work` nanoseconds, and returns the fraction done. */
  prepare(work: number): number {
    this.checkWritable();
    let status = this.build(this.enter(), work);
    if (this.shouldRetry(status)) status = this.build(this.enter(), work);
    const { instance } = this;
    return instance.check(status) === abi.RUNNING ? instance.readFloat(0) : 1;
  }

  abandonIndex(): void {
    if (!this.isDisposed) this.instance.check(this.build(this.enter(), 0));
  }
}
