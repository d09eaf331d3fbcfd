// biome-ignore-all lint/complexity/noArguments: a declared surplus parameter would show in the types

import { checkInteger, checkSignal } from '../common/checks.js';
import { createArgumentError, getMemberName, type ParameterName } from '../common/errors.js';
import { checkList, mapList } from '../common/lists.js';
import { checkNoOptions, checkOptions, copyOptions } from '../common/options.js';
import type { PointLike } from '../common/points.js';
import { isIterable } from '../common/type-guards.js';
import { FlowField, type PackedField } from '../grid/flow-field.js';
import { type Goals, Grid } from '../grid/grid.js';
import type { Path } from '../grid/path.js';
import {
  FLOW_FIELD_OPTIONS,
  type FlowFieldOptions,
  PATH_OPTIONS,
  type PathOptions,
} from '../grid/path-options.js';
import type { WorldGrid } from '../world/world-grid.js';
import { type PathBatch, unpackPaths } from './path-batch.js';
import { Pool } from './pool.js';
import { type Abortable, PoolOwner } from './pool-owner.js';
import type { QueryKind } from './protocol.js';
import { WorldWorker } from './world-worker.js';

export interface GridWorkerOptions {
  /** How many threads share the queries, from 1 (the default) to 32. Each holds a copy of the grid. */
  workers?: number;
}

export type WorkerPathOptions = Omit<PathOptions, 'heuristic'> &
  Abortable & { heuristic?: Extract<PathOptions['heuristic'], string> };

const POINTS = 'a point or a list of points';
const MAX_WORKERS = 32;
/** Pairs hold lists of points. */
const MAX_ARGUMENT_DEPTH = 3;

/**
 * Copies an argument, as its request may wait in a queue. A point may be a sprite, which can't be
 * cloned and may move. Invalid numbers and strings are copied too, for the worker's grid to reject.
 */
function copyArgument(value: unknown, call: string, name: ParameterName, depth = 0): unknown {
  if (typeof value === 'function') {
    throw createArgumentError(call, name, 'a value that can be sent to a worker', value);
  }
  if (typeof value === 'symbol') throw createArgumentError(call, name, POINTS, value);
  if (typeof value !== 'object' || !value) return value;
  if (depth <= MAX_ARGUMENT_DEPTH && !Array.isArray(value) && 'x' in value && 'y' in value) {
    return {
      x: copyArgument(value.x, call, name, Infinity),
      y: copyArgument(value.y, call, name, Infinity),
    };
  }
  if (depth > MAX_ARGUMENT_DEPTH || !isIterable(value))
    throw createArgumentError(call, name, POINTS, value);
  return mapList(checkList(value, call, name, 'points'), (item, index) => {
    const itemName = getMemberName(name, index);
    if (item === undefined) throw createArgumentError(call, itemName, 'defined', item);
    return copyArgument(item, call, itemName, depth + 1);
  });
}

/** `instanceof` would put the any-angle code into the bundle of every user of workers. */
const isWorldGrid = (value: unknown): value is WorldGrid =>
  (value as WorldGrid | undefined)?.[Symbol.toStringTag] === 'WorldGrid';

const unpackReplies = (replies: unknown[]) => (replies as PathBatch[]).flatMap(unpackPaths);

/** Runs a grid's queries off the main thread, on copies that receive its edits. */
export class GridWorker extends PoolOwner {
  readonly #pool: Pool;

  private constructor(pool: Pool) {
    super(pool);
    this.#pool = pool;
  }

  /** Resolves once every thread is ready. For a `WorldGrid`, the paths are in world coordinates. */
  static from(grid: Grid, options?: GridWorkerOptions): Promise<GridWorker>;
  static from(world: WorldGrid, options?: GridWorkerOptions): Promise<WorldWorker>;
  static async from(
    source: Grid | WorldGrid,
    options: GridWorkerOptions = {},
  ): Promise<GridWorker | WorldWorker> {
    const call = 'GridWorker.from';
    checkNoOptions(arguments[2], call);
    const world = isWorldGrid(source) ? source : undefined;
    const grid = world?.grid ?? source;
    if (!(grid instanceof Grid))
      throw createArgumentError(call, 'grid', 'a Grid or a WorldGrid', grid);
    checkOptions(options, ['workers'], call);
    const workers = checkInteger(options.workers ?? 1, call, 'options.workers', 1, MAX_WORKERS);
    const pool = new Pool(grid, world?.getModulePatch());
    await Promise.all(Array.from({ length: workers }, () => pool.addSlot()));
    try {
      if (grid.prepared) await pool.prepare(world?.requestIndex(0, call));
    } catch (error) {
      pool.close(error);
      throw error;
    }
    return world ? new WorldWorker(pool, world) : new GridWorker(pool);
  }

  async findPath(from: PointLike, to: Goals, options?: WorkerPathOptions): Promise<Path | null> {
    checkNoOptions(arguments[3], 'findPath');
    const args = [copyArgument(from, 'findPath', 'from'), copyArgument(to, 'findPath', 'to')];
    return unpackReplies(await this.#runQueries('findPath', [args], options))[0];
  }

  /** Distributes the pairs among the threads. The paths are in the order of the pairs. */
  async findPaths(
    pairs: Iterable<readonly [PointLike, Goals]>,
    options?: WorkerPathOptions,
  ): Promise<(Path | null)[]> {
    checkNoOptions(arguments[2], 'findPaths');
    const list = checkList(pairs, 'findPaths', 'pairs', '[from, to]');
    const copiedPairs = copyArgument(list, 'findPaths', 'pairs') as unknown[];
    const argumentLists = this.#pool.splitBatch(copiedPairs);
    return unpackReplies(await this.#runQueries('findPaths', argumentLists, options));
  }

  async flowField(goals: Goals, options?: FlowFieldOptions & Abortable): Promise<FlowField> {
    checkNoOptions(arguments[2], 'flowField');
    const args = [copyArgument(goals, 'flowField', 'goals')];
    const [packed] = await this.#runQueries('flowField', [args], options);
    return FlowField.unpack(packed as PackedField);
  }

  /** Builds an index in each thread, of the grid as it is now. The grid itself is unaffected. */
  async prepare(): Promise<void> {
    checkNoOptions(arguments[0], 'prepare');
    return this.#pool.prepare();
  }

  /** Runs `kind` once for each of `argumentLists`, with a copy of `options` appended. */
  #runQueries(
    kind: QueryKind,
    argumentLists: unknown[][],
    options: Abortable = {},
  ): Promise<unknown[]> {
    const allowedKeys = [...(kind === 'flowField' ? FLOW_FIELD_OPTIONS : PATH_OPTIONS), 'signal'];
    const { signal, ...queryOptions } = copyOptions(options, allowedKeys, kind);
    checkSignal(signal, kind);
    const copiedOptions = Object.fromEntries(
      Object.entries(queryOptions).map(([key, value]) => [
        key,
        copyArgument(value, kind, getMemberName('options', key)),
      ]),
    );
    const requests = argumentLists.map((args) => ({ kind, args: [...args, copiedOptions] }));
    return this.#pool.run(requests, signal);
  }
}
