// biome-ignore-all lint/complexity/noArguments: a declared surplus parameter would show in the types

import { checkInteger, checkNumber } from '../common/checks.js';
import { getMemberName } from '../common/errors.js';
import { checkList, checkPair } from '../common/lists.js';
import { checkNoOptions, checkOptions, copyOptions } from '../common/options.js';
import { type Point, type PointLike, toFinitePoint } from '../common/points.js';
import { createHeuristicReport, type HeuristicReport } from '../search/heuristic-report.js';
import { type NodeIds, Search } from '../search/search.js';
import { GridHandle } from '../wasm/grid-handle.js';
import { createQuery, type Query } from '../wasm/query.js';
import { createCellCostError } from './cell-cost.js';
import { getCellPoint, readCell, readCells } from './cells.js';
import { DynamicFlowField } from './dynamic-flow-field.js';
import { FlowField } from './flow-field.js';
import type { GridSnapshot } from './grid-changes.js';
import {
  checkFlatCosts,
  type GridData,
  type RowOptions,
  readRowData,
  readTextData,
  type TextOptions,
} from './grid-data.js';
import { GridModel } from './grid-model.js';
import { type GridOptions, readGridRules } from './grid-options.js';
import { checkGridSize } from './limits.js';
import { Path } from './path.js';
import { type PathLike, readUnitPath } from './path-like.js';
import {
  applyHeuristic,
  applyPathOptions,
  checkUnitSize,
  type FindFirstBlockedOptions,
  FLOW_FIELD_OPTIONS,
  type FlowFieldOptions,
  type Heuristic,
  type NearestOpenOptions,
  PATH_OPTIONS,
  type PathOptions,
  RANGE_OPTIONS,
  type RangeOptions,
  readUnitSize,
  type SizeOptions,
  type SmoothOptions,
} from './path-options.js';
import { Range } from './range.js';
import { type SmoothPath, smoothPath } from './smooth.js';

/** One goal, or several of which the cheapest to reach is used. */
export type Goals = PointLike | Iterable<PointLike>;
export type GridSearch = Search<Point, Path, PointLike>;

/** The cells, of a checked size, that a factory passes to the constructor. Callers cannot create one. */
class InitialCells {
  constructor(
    readonly call: string,
    readonly costs?: ArrayLike<number>,
    readonly saved?: Uint8Array,
  ) {}
}

/** A map of cells, each holding the cost of entering it. */
export class Grid extends GridModel {
  readonly #width: number;
  readonly #handle: GridHandle;

  /** Every cell costs 1. */
  constructor(width: number, height: number, options?: GridOptions);
  /** @internal */
  constructor(width: number, height: number, options: GridOptions | undefined, cells: InitialCells);
  constructor(width: number, height: number, options?: GridOptions) {
    const cells = arguments[3] instanceof InitialCells ? arguments[3] : undefined;
    const call = cells?.call ?? 'Grid';
    if (!cells) {
      checkNoOptions(arguments[3], call);
      checkGridSize(width, height, call);
    }
    const rules = readGridRules(call, options);
    const { movesCode, cornersCode, diagonalCost } = rules;
    const shape = { width, height, movesCode, cornersCode, diagonalCost };
    const handle = new GridHandle(shape, cells?.saved);
    const invalid = cells?.saved ? undefined : handle.load(cells?.costs);
    if (invalid) throw createCellCostError(invalid.cost, call, 'costs', width, invalid.cell);
    super(handle, width, height, rules);
    this.#width = width;
    this.#handle = handle;
  }

  /** `.` costs 1 and `#` is a wall. Shared indentation and blank lines at the ends are dropped. */
  static fromText(text: string, options?: TextOptions): Grid {
    checkNoOptions(arguments[2], 'Grid.fromText');
    return Grid.fromData(readTextData(text, options, 'Grid.fromText'), 'Grid.fromText');
  }

  /** From `rows[y][x]` of any type, which `options.costs` converts to costs. */
  static fromRows<T>(rows: ArrayLike<ArrayLike<T>>, options: RowOptions<T>): Grid {
    checkNoOptions(arguments[2], 'Grid.fromRows');
    return Grid.fromData(readRowData(rows, options, 'Grid.fromRows'), 'Grid.fromRows');
  }

  /** @internal `call` is the public function that errors name. */
  static fromData({ width, height, costs, options }: GridData, call: string): Grid {
    return new Grid(width, height, options, new InitialCells(call, costs));
  }

  /** From a flat, row-major array of costs. */
  static fromCosts(
    width: number,
    height: number,
    costs: ArrayLike<number>,
    options?: GridOptions,
  ): Grid {
    checkNoOptions(arguments[4], 'Grid.fromCosts');
    checkFlatCosts(width, height, costs, 'Grid.fromCosts');
    return new Grid(width, height, options, new InitialCells('Grid.fromCosts', costs));
  }

  readonly #getPoint = (cell: number): Point => getCellPoint(this.#width, cell);

  #createQuery(
    start: number,
    goals: number[],
    options: PathOptions | undefined,
    allowedKeys: string[],
    call: string,
  ): Query {
    const query = createQuery(start, goals);
    if (options !== undefined)
      applyPathOptions(query, this, this.#handle, options, allowedKeys, call);
    return query;
  }

  #createPathQuery(
    from: PointLike,
    to: Goals,
    options: PathOptions | undefined,
    call: string,
  ): Query {
    const start = readCell(this, from, call, 'from');
    return this.#createQuery(start, readCells(this, to, call, 'to'), options, PATH_OPTIONS, call);
  }

  #runPathQuery(query: Query): Path | null {
    const result = this.#handle.findPath(query);
    return result && new Path(result, query, this.#width);
  }

  /** With default options, a cheapest path; `null` if there is none. */
  findPath(from: PointLike, to: Goals, options?: PathOptions): Path | null {
    checkNoOptions(arguments[3], 'findPath');
    return this.#runPathQuery(this.#createPathQuery(from, to, options, 'findPath'));
  }

  /** A path for each `[from, to]` pair. */
  findPaths(
    pairs: Iterable<readonly [PointLike, Goals] | readonly PointLike[]>,
    options?: PathOptions,
  ): (Path | null)[] {
    checkNoOptions(arguments[2], 'findPaths');
    return this.findPathSlice(pairs, 0, options);
  }

  /** @internal `findPaths` for the pairs from `firstIndex` on, of a list that errors refer to. */
  findPathSlice(
    pairs: Iterable<unknown>,
    firstIndex: number,
    options?: PathOptions,
  ): (Path | null)[] {
    const call = 'findPaths';
    const { avoid = [], stopAt = [], ...otherOptions } = copyOptions(options, PATH_OPTIONS, call);
    const avoidedCells = readCells(this, avoid, call, 'options.avoid');
    const stopCells = readCells(this, stopAt, call, 'options.stopAt');
    const queries: Query[] = [];
    const pairName = () => `pairs[${firstIndex + queries.length}]`;
    const fromName = getMemberName(pairName, 0);
    const toName = getMemberName(pairName, 1);
    for (const pair of checkList(pairs, call, 'pairs', '[from, to]')) {
      const [from, to] = checkPair(pair, call, pairName);
      const start = readCell(this, from, call, fromName);
      const goals = readCells(this, to, call, toName);
      const query = this.#createQuery(start, goals, options && otherOptions, PATH_OPTIONS, call);
      query.avoid = avoidedCells;
      query.stopAt = stopCells;
      queries.push(query);
    }
    return queries.map((query) => this.#runPathQuery(query));
  }

  /** A search to step through, or to spread over frames. */
  search(from: PointLike, to: Goals, options?: PathOptions): GridSearch {
    checkNoOptions(arguments[3], 'search');
    const query = this.#createPathQuery(from, to, options, 'search');
    const stepper = this.#handle.search(query);
    let path: Path | null = null;
    stepper.onFinish = (result) => {
      path = result && new Path(result, query, this.#width);
    };
    return new Search(stepper, this.createNodeIds(), () => path);
  }

  /** @internal The nodes of a search are cells. */
  createNodeIds(): NodeIds<Point, PointLike> {
    return {
      getIdCount: () => this.#width * this.height,
      getId: (point) => readCell(this, point, 'inspect', 'node'),
      getNode: this.#getPoint,
    };
  }

  /** @internal */
  getHandle(): GridHandle {
    return this.#handle;
  }

  /** The path to the nearest goal from every cell. */
  flowField(goals: Goals, options?: FlowFieldOptions): FlowField {
    checkNoOptions(arguments[2], 'flowField');
    const cells = readCells(this, goals, 'flowField', 'goals');
    const query = this.#createQuery(0, cells, options, FLOW_FIELD_OPTIONS, 'flowField');
    return new FlowField(this.#handle.flowField(query), this, query);
  }

  /** A flow field that follows this grid's edits. Its `update` computes and repairs it. */
  createDynamicFlowField(goals: Goals, options?: FlowFieldOptions): DynamicFlowField {
    const call = 'createDynamicFlowField';
    checkNoOptions(arguments[2], call);
    const cells = readCells(this, goals, call, 'goals');
    const query = this.#createQuery(0, cells, options, FLOW_FIELD_OPTIONS, call);
    return new DynamicFlowField(this.#handle.createDynamicFlowField(query), this, query);
  }

  /** The index in `path.points` of the first point that its unit can no longer step to, or -1. */
  findFirstBlocked(path: PathLike, options?: FindFirstBlockedOptions): number {
    const call = 'findFirstBlocked';
    checkNoOptions(arguments[2], call);
    checkOptions(options, ['startIndex'], call);
    const { startIndex = 0 } = options ?? {};
    const unitPath = readUnitPath(this, path, call, 'a path');
    checkInteger(startIndex, call, 'options.startIndex', 0, unitPath.cells.length - 1);
    return this.#handle.findFirstBlocked(unitPath, startIndex);
  }

  /** The cells that cost at most `budget` to reach. */
  range(from: PointLike, budget: number, options?: RangeOptions): Range {
    checkNoOptions(arguments[3], 'range');
    const start = readCell(this, from, 'range', 'from');
    const query = this.#createQuery(start, [], options, RANGE_OPTIONS, 'range');
    query.maxCost = checkNumber(budget, 'range', 'budget', 0, Infinity);
    return new Range(this, this.#handle.range(query), query);
  }

  /** Whether a path leads from one cell to the other. */
  connected(from: PointLike, to: PointLike, options?: SizeOptions): boolean {
    const call = 'connected';
    checkNoOptions(arguments[3], call);
    const size = readUnitSize(options, this, call);
    return this.#handle.connected(
      readCell(this, from, call, 'from'),
      readCell(this, to, call, 'to'),
      size,
    );
  }

  /** Whether walls on `cells` would disconnect any of `froms` that can now reach `to`. */
  wouldDisconnect(
    cells: PointLike | Iterable<PointLike>,
    froms: PointLike | Iterable<PointLike>,
    to: PointLike,
    options?: SizeOptions,
  ): boolean {
    const call = 'wouldDisconnect';
    checkNoOptions(arguments[4], call);
    return this.#handle.wouldDisconnect({
      goal: readCell(this, to, call, 'to'),
      starts: readCells(this, froms, call, 'froms'),
      walls: readCells(this, cells, call, 'cells'),
      size: readUnitSize(options, this, call),
    });
  }

  /** The cell nearest to `point`, which may be off the grid, where the unit fits; `null` if none. */
  findNearestOpen(point: PointLike, options?: NearestOpenOptions): Point | null {
    const call = 'findNearestOpen';
    checkNoOptions(arguments[2], call);
    checkOptions(options, ['size', 'reachableFrom'], call);
    const { size = 1, reachableFrom } = options ?? {};
    const cell = this.#handle.findNearestOpen({
      ...toFinitePoint(point, call, 'point'),
      size: checkUnitSize(size, this, call),
      source:
        reachableFrom === undefined
          ? -1
          : readCell(this, reachableFrom, call, 'options.reachableFrom'),
    });
    return cell < 0 ? null : this.#getPoint(cell);
  }

  /** The cells that one step or link leads to. */
  neighbors(point: PointLike): Point[] {
    checkNoOptions(arguments[1], 'neighbors');
    return this.#handle.neighbors(readCell(this, point, 'neighbors', 'point')).map(this.#getPoint);
  }

  /** Whether the segment between two cells' centres crosses no wall and obeys the corner rule. */
  lineOfSight(from: PointLike, to: PointLike, options?: SizeOptions): boolean {
    const call = 'lineOfSight';
    checkNoOptions(arguments[3], call);
    const size = readUnitSize(options, this, call);
    return this.#handle.lineOfSight(
      readCell(this, from, call, 'from'),
      readCell(this, to, call, 'to'),
      size,
    );
  }

  /** Any-angle segments that never cost more. The options default to those the path was found with. */
  smooth(path: PathLike, options?: SmoothOptions): SmoothPath;
  smooth(path: PathLike | null, options?: SmoothOptions): SmoothPath | null;
  smooth(path: PathLike | null, options?: SmoothOptions): SmoothPath | null {
    checkNoOptions(arguments[2], 'smooth');
    return path === null ? null : smoothPath(this, this.#handle, path, options);
  }

  /** Whether a heuristic is admissible and consistent for this goal, and where it fails. */
  checkHeuristic(goal: PointLike, heuristic?: Heuristic): HeuristicReport<Point> {
    checkNoOptions(arguments[2], 'checkHeuristic');
    const cell = readCell(this, goal, 'checkHeuristic', 'goal');
    const query = createQuery(cell, [cell]);
    if (heuristic !== undefined)
      applyHeuristic(query, this, heuristic, 'checkHeuristic', 'heuristic');
    return createHeuristicReport(this.#handle.checkHeuristic(query), this.#getPoint);
  }

  clone(): Grid {
    checkNoOptions(arguments[0], 'clone');
    return Grid.fromSnapshot(this.createSnapshot());
  }

  /** @internal */
  static fromSnapshot({ width, height, options, saved }: GridSnapshot): Grid {
    return new Grid(width, height, options, new InitialCells('clone', undefined, saved));
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'Grid';
  }
}
