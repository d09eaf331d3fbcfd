// biome-ignore-all lint/complexity/noArguments: a declared surplus parameter would show in the types

import { checkSignal } from '../common/checks.js';
import { checkNoOptions, checkOptions, copyOptions } from '../common/options.js';
import type { PointLike } from '../common/points.js';
import type { WorldPathQuery, WorldPathResult } from '../world/remote-queries.js';
import type { PointPair, WorldGrid } from '../world/world-grid.js';
import {
  type RadiusOptions,
  WORLD_PATH_OPTIONS,
  type WorldPathOptions,
} from '../world/world-options.js';
import { WorldPath } from '../world/world-path.js';
import type { Pool } from './pool.js';
import { type Abortable, PoolOwner } from './pool-owner.js';

/** Runs the queries of a `WorldGrid` off the main thread. `GridWorker.from(world)` makes one. */
export class WorldWorker extends PoolOwner {
  readonly #pool: Pool;
  readonly #world: WorldGrid;

  /** @internal */
  constructor(pool: Pool, world: WorldGrid) {
    super(pool);
    this.#pool = pool;
    this.#world = world;
  }

  async findPath(
    from: PointLike,
    to: PointLike,
    options?: WorldPathOptions & Abortable,
  ): Promise<WorldPath | null> {
    checkNoOptions(arguments[3], 'findPath');
    const [path] = await this.#runQueries('findPath', options, (pathOptions) => [
      this.#world.createQuery(from, to, pathOptions, 'findPath'),
    ]);
    return path;
  }

  /** Distributes the pairs among the threads. The paths are in the order of the pairs. */
  async findPaths(
    pairs: Iterable<PointPair>,
    options?: WorldPathOptions & Abortable,
  ): Promise<(WorldPath | null)[]> {
    checkNoOptions(arguments[2], 'findPaths');
    return this.#runQueries('findPaths', options, (pathOptions) =>
      this.#world.createQueries(pairs, pathOptions),
    );
  }

  /** Builds in each thread the indexes that the `prepare` of the `WorldGrid` would. */
  async prepare(options?: RadiusOptions): Promise<void> {
    checkNoOptions(arguments[1], 'prepare');
    checkOptions(options, ['radius'], 'prepare');
    return this.#pool.prepare(this.#world.requestIndex(options?.radius, 'prepare'));
  }

  async #runQueries(
    call: string,
    options: (WorldPathOptions & Abortable) | undefined,
    createQueries: (options: WorldPathOptions) => WorldPathQuery[],
  ): Promise<(WorldPath | null)[]> {
    const { signal, ...pathOptions } = copyOptions(
      options,
      [...WORLD_PATH_OPTIONS, 'signal'],
      call,
    );
    checkSignal(signal, call);
    const requests = this.#pool
      .splitBatch(createQueries(pathOptions))
      .map(([queries]) => ({ kind: 'findWorldPaths' as const, queries }));
    const replies = (await this.#pool.run(requests, signal)) as (WorldPathResult | null)[][];
    return replies.flat().map((result) => result && new WorldPath(result));
  }
}
