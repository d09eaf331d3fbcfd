// biome-ignore-all lint/complexity/noArguments: a declared surplus parameter would show in the types

import { checkNumber } from '../common/checks.js';
import { createArgumentError, getMemberName } from '../common/errors.js';
import { checkList, checkPair, mapList } from '../common/lists.js';
import { checkNoOptions, checkOptions, copyOptions } from '../common/options.js';
import { type Point, type PointLike, toFinitePoint } from '../common/points.js';
import { checkCost } from '../grid/cell-cost.js';
import { CellPoint, isOnGrid } from '../grid/cells.js';
import { Grid } from '../grid/grid.js';
import type { PrepareOptions } from '../search/prepare.js';
import { Search } from '../search/search.js';
import type { GridHandle } from '../wasm/grid-handle.js';
import { type ModulePatch, patchGridModule } from '../wasm/module-patch.js';
import { getWorldIndexer, type WorldIndexer } from '../wasm/world-indexer.js';
import { WORLD_MODULE } from '../wasm/world-module.generated.js';
import {
  castRay,
  createWorldSearch,
  findWorldPath,
  rasterizeShape,
  type WorldFrame,
  type WorldPathQuery,
} from '../wasm/world-operations.js';
import { readShape, type Shape } from './shapes.js';
import {
  type FillShapeOptions,
  type RadiusOptions,
  readFrame,
  readPathOptions,
  readRadius,
  type WorldGridOptions,
  type WorldPathOptions,
} from './world-options.js';
import { WorldPath } from './world-path.js';

/** Its nodes are cells: those beside the corners that it tries, and those of the two ends. */
export type WorldSearch = Search<Point, WorldPath, PointLike>;
export type PointPair = readonly [PointLike, PointLike] | readonly PointLike[];

/** A view of a square grid in world coordinates, such as pixels, for movement at any angle. */
export class WorldGrid {
  readonly #grid: Grid;
  readonly #handle: GridHandle;
  readonly #frame: WorldFrame;
  readonly #indexer: WorldIndexer;

  constructor(grid: Grid, options?: WorldGridOptions) {
    checkNoOptions(arguments[2], 'WorldGrid');
    if (!(grid instanceof Grid)) throw createArgumentError('WorldGrid', 'grid', 'a Grid', grid);
    if (typeof grid.moves === 'string') {
      const expected = '4 or 8, as movement at any angle needs square cells and not hexes';
      throw createArgumentError('WorldGrid', 'grid.moves', expected, grid.moves);
    }
    this.#frame = readFrame(options);
    this.#grid = grid;
    this.#handle = grid.getHandle();
    patchGridModule(WORLD_MODULE);
    const needsIndex = grid.prepared && !this.#handle.worldIndexer;
    this.#indexer = getWorldIndexer(this.#handle);
    if (needsIndex) grid.prepare();
  }

  get grid(): Grid {
    return this.#grid;
  }

  get cellSize(): number {
    return this.#frame.cellSize;
  }

  get origin(): Readonly<Point> {
    return this.#frame.origin;
  }

  /** @internal The code that a worker needs for these queries. */
  getModulePatch(): ModulePatch {
    return WORLD_MODULE;
  }

  /** @internal Checks the arguments of `call`. */
  createQuery(
    from: PointLike,
    to: PointLike,
    options: WorldPathOptions | undefined,
    call: string,
  ): WorldPathQuery {
    const query = readPathOptions(this.#frame, this.#grid, options, call);
    query.from = toFinitePoint(from, call, 'from');
    query.to = toFinitePoint(to, call, 'to');
    this.#indexer.recordRadius(query.radius / this.cellSize);
    return query;
  }

  /** @internal Checks the arguments of `findPaths`. */
  createQueries(pairs: Iterable<PointPair>, options?: WorldPathOptions): WorldPathQuery[] {
    const call = 'findPaths';
    const query = this.createQuery(this.origin, this.origin, options, call);
    return mapList(checkList(pairs, call, 'pairs', '[from, to]'), (pair, index) => {
      const name = getMemberName('pairs', index);
      const [from, to] = checkPair(pair, call, name);
      return {
        ...query,
        from: toFinitePoint(from, call, getMemberName(name, 0)),
        to: toFinitePoint(to, call, getMemberName(name, 1)),
      };
    });
  }

  #runQuery(query: WorldPathQuery): WorldPath | null {
    const result = findWorldPath(this.#handle, query);
    return result && new WorldPath(result);
  }

  /** Where all open cells cost the same, a shortest path; `null` if there is none. */
  findPath(from: PointLike, to: PointLike, options?: WorldPathOptions): WorldPath | null {
    checkNoOptions(arguments[3], 'findPath');
    return this.#runQuery(this.createQuery(from, to, options, 'findPath'));
  }

  /** A path for each `[from, to]` pair. */
  findPaths(pairs: Iterable<PointPair>, options?: WorldPathOptions): (WorldPath | null)[] {
    checkNoOptions(arguments[2], 'findPaths');
    return this.createQueries(pairs, options).map((query) => this.#runQuery(query));
  }

  /** A search to step through, or to spread over frames. */
  search(from: PointLike, to: PointLike, options?: WorldPathOptions): WorldSearch {
    checkNoOptions(arguments[3], 'search');
    const stepper = createWorldSearch(this.#handle, this.createQuery(from, to, options, 'search'));
    let path: WorldPath | null = null;
    stepper.onFinish = (result) => {
      path = result && new WorldPath(result);
    };
    return new Search(stepper, this.#grid.createNodeIds(), () => path);
  }

  /** The first point of the segment at which a round body is blocked, or `null`. */
  castRay(from: PointLike, to: PointLike, options?: RadiusOptions): Point | null {
    const call = 'castRay';
    checkNoOptions(arguments[3], call);
    checkOptions(options, ['radius'], call);
    return castRay(this.#handle, {
      frame: this.#frame,
      from: toFinitePoint(from, call, 'from'),
      to: toFinitePoint(to, call, 'to'),
      radius: readRadius(options?.radius, call),
    });
  }

  /** Gives `cost` to the cells that a rectangle, a circle or a polygon overlaps. */
  fillShape(shape: Shape, cost: number, options?: FillShapeOptions): void {
    const call = 'fillShape';
    checkNoOptions(arguments[3], call);
    checkOptions(options, ['margin'], call);
    const { margin = 0 } = options ?? {};
    const outline = readShape(shape, checkNumber(margin, call, 'options.margin', 0));
    checkCost(cost, call, 'cost');
    this.#handle.checkWritable();
    if (outline.points.length === 0) return;
    const rects = rasterizeShape(this.#handle, { frame: this.#frame, ...outline });
    for (let i = 0; i < rects.length; i += 4)
      this.#grid.fill(
        { x: rects[i], y: rects[i + 1], width: rects[i + 2], height: rects[i + 3] },
        cost,
      );
  }

  /** The cell under a point, or `null` if that is off the map. */
  toCell(point: PointLike): Point | null {
    checkNoOptions(arguments[1], 'toCell');
    const { x, y } = toFinitePoint(point, 'toCell', 'point');
    const { origin, cellSize } = this.#frame;
    const column = Math.floor((x - origin.x) / cellSize);
    const row = Math.floor((y - origin.y) / cellSize);
    return isOnGrid(this.#grid, column, row) ? new CellPoint(column | 0, row | 0) : null;
  }

  /** The point at the centre of a cell, which may be off the map. */
  toWorld(cell: PointLike): Point {
    checkNoOptions(arguments[1], 'toWorld');
    const { x, y } = toFinitePoint(cell, 'toWorld', 'cell');
    if (!Number.isInteger(x) || !Number.isInteger(y))
      throw createArgumentError('toWorld', 'cell', 'a point of integers', cell, RangeError);
    const { origin, cellSize } = this.#frame;
    return { x: origin.x + (x + 0.5) * cellSize, y: origin.y + (y + 0.5) * cellSize };
  }

  /** @internal Checks `radius`, and returns all that an index is built for from now on, in cells. */
  requestIndex(radius: number | undefined, call: string): number[] {
    this.#indexer.requestRadius(readRadius(radius, call) / this.cellSize);
    return this.#indexer.radii;
  }

  /** The grid's `prepare`, with an index for bodies of `radius` too. */
  prepare(options?: RadiusOptions): void {
    checkNoOptions(arguments[1], 'prepare');
    checkOptions(options, ['radius'], 'prepare');
    this.requestIndex(options?.radius, 'prepare');
    this.#grid.prepare();
  }

  /** The grid's `prepareAsync`, with an index for bodies of `radius` too. */
  async prepareAsync(options?: RadiusOptions & PrepareOptions): Promise<void> {
    const call = 'prepareAsync';
    checkNoOptions(arguments[1], call);
    const allowedKeys = ['radius', 'signal', 'onProgress', 'ms'];
    const { radius, ...prepareOptions } = copyOptions(options, allowedKeys, call);
    this.requestIndex(radius, call);
    return this.#grid.prepareAsync(prepareOptions);
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'WorldGrid';
  }
}
