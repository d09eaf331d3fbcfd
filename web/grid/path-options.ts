import { checkBoolean, checkChoice, checkInteger, checkNumber } from '../common/checks.js';
import { createArgumentError } from '../common/errors.js';
import { bindMethod, checkOptions } from '../common/options.js';
import { type Point, type PointLike, toPoint } from '../common/points.js';
import {
  applySearchOptions,
  createAlgorithmError,
  type SearchOptions,
} from '../search/search-options.js';
import { setUserHeuristic } from '../search/user-heuristic.js';
import * as abi from '../wasm/abi.generated.js';
import type { GridHandle } from '../wasm/grid-handle.js';
import type { Query } from '../wasm/query.js';
import { getCellPoint, readCells, type Size } from './cells.js';
import type { Moves } from './grid-options.js';

type HeuristicName = 'manhattan' | 'octile' | 'chebyshev' | 'euclidean' | 'zero';
export type TieBreak = 'runs' | 'line';
export type Heuristic = HeuristicName | ((point: Point, goal: Point) => number);

export interface PathOptions extends SearchOptions {
  /** By default derived from the moves. Named ones are scaled by the cheapest cell. */
  heuristic?: Heuristic;
  /** Cells that are walls for this query alone. Never applies to the start. */
  avoid?: PointLike | Iterable<PointLike>;
  /** Cells that can be entered but not left, such as zones of control. Never applies to the start. */
  stopAt?: PointLike | Iterable<PointLike>;
  /** Stops once any cell of the unit is at most this many moves from the goal, ignoring walls. */
  within?: number;
  /** If the goal cannot be reached, goes to the reachable cell nearest to it. */
  closest?: boolean;
  /** The unit covers size × size cells, and its point is the top-left one. */
  size?: number;
  /** Added at each change of direction. */
  turnCost?: number;
  /** The direction at the start, as `[dx, dy]`. Needs `turnCost`. */
  facing?: PointLike;
  /** Of equally cheap paths: one with long straight `'runs'`, or one that follows a `'line'`. */
  tieBreak?: TieBreak;
}

export type FlowFieldOptions = Pick<
  PathOptions,
  'avoid' | 'stopAt' | 'size' | 'within' | 'maxCost'
>;
export type RangeOptions = Pick<PathOptions, 'avoid' | 'stopAt' | 'size' | 'turnCost' | 'facing'>;
export type SizeOptions = Pick<PathOptions, 'size'>;
export type SmoothOptions = Pick<PathOptions, 'avoid' | 'stopAt' | 'size'>;

export interface NearestOpenOptions extends SizeOptions {
  /** Only the cells that have a path from this one count. */
  reachableFrom?: PointLike;
}

export interface FindFirstBlockedOptions {
  /** The index in `points` that the unit has reached. Earlier steps are not checked. */
  startIndex?: number;
}

// A bundler cannot drop a top-level spread, so these lists and tables are written in full.
export const SMOOTH_OPTIONS = ['avoid', 'stopAt', 'size'];
export const FLOW_FIELD_OPTIONS = ['avoid', 'stopAt', 'size', 'within', 'maxCost'];
export const RANGE_OPTIONS = ['avoid', 'stopAt', 'size', 'turnCost', 'facing'];
export const PATH_OPTIONS = [
  'algorithm',
  'heuristic',
  'weight',
  'maxCost',
  'avoid',
  'stopAt',
  'size',
  'turnCost',
  'facing',
  'within',
  'closest',
  'tieBreak',
];

const TIE_BREAKS = new Map<TieBreak, boolean>([
  ['runs', false],
  ['line', true],
]);

const HEX_HEURISTICS = new Map<HeuristicName, number>([
  ['euclidean', abi.HEURISTIC_EUCLIDEAN],
  ['zero', abi.HEURISTIC_ZERO],
]);

const HEURISTICS = new Map<HeuristicName, number>([
  ['manhattan', abi.HEURISTIC_MANHATTAN],
  ['octile', abi.HEURISTIC_OCTILE],
  ['chebyshev', abi.HEURISTIC_CHEBYSHEV],
  ['euclidean', abi.HEURISTIC_EUCLIDEAN],
  ['zero', abi.HEURISTIC_ZERO],
]);

export interface GridGeometry extends Size {
  readonly moves: Moves;
  readonly diagonalCost: number;
}

const isHex = (grid: GridGeometry): boolean => typeof grid.moves === 'string';

/** The heading of a step from `cell`, or -1 if the grid has no such step. */
export const getHeading = (handle: GridHandle, cell: number, dx: number, dy: number): number =>
  (dx | 0) === dx && (dy | 0) === dy ? handle.getHeading(cell, dx, dy) : -1;

/** Writes `heuristic`, the argument `name` of `call`, into a query that has its goals. */
export function applyHeuristic(
  query: Query,
  grid: GridGeometry,
  heuristic: Heuristic,
  call: string,
  name: string,
): void {
  if (typeof heuristic === 'function') {
    setUserHeuristic(query, heuristic, (cell) => getCellPoint(grid.width, cell), call, name);
  } else if (isHex(grid)) {
    query.heuristic = checkChoice(heuristic, call, () => `${name} on hexes`, HEX_HEURISTICS);
  } else {
    query.heuristic = checkChoice(heuristic, call, name, HEURISTICS);
  }
}

function applyTurnOptions(
  query: Query,
  handle: GridHandle,
  options: PathOptions,
  call: string,
): void {
  const { turnCost, facing, algorithm } = options;
  if (turnCost === undefined) {
    throw createArgumentError(call, 'options.facing', 'omitted without options.turnCost', facing);
  }
  query.turnCost = checkNumber(turnCost, call, 'options.turnCost', 0);
  if (turnCost && (algorithm === 'bfs' || algorithm === 'jps')) {
    throw createAlgorithmError(call, algorithm, 'turnCost');
  }
  if (facing === undefined) return;
  const { x, y } = toPoint(facing, call, 'options.facing');
  query.facing = getHeading(handle, query.start, x, y);
  if (query.facing < 0) {
    throw createArgumentError(
      call,
      'options.facing',
      'one step from the start, such as [1, 0]',
      facing,
      RangeError,
    );
  }
}

export function checkUnitSize(
  size: number,
  grid: GridGeometry,
  call: string,
  name = 'options.size',
): number {
  if (checkInteger(size, call, name, 1) > 1 && isHex(grid)) {
    throw createArgumentError(call, name, '1 on hexes, as larger units need a square grid', size);
  }
  return Math.min(size, abi.MAX_SIDE + 1);
}

/** The size of the unit, for a call that has no other option. */
export function readUnitSize(
  options: SizeOptions | undefined,
  grid: GridGeometry,
  call: string,
): number {
  if (options === undefined) return 1;
  checkOptions(options, ['size'], call);
  return options.size === undefined ? 1 : checkUnitSize(options.size, grid, call);
}

/** Checks the options and writes them into a query that has its start and goals. */
export function applyPathOptions(
  query: Query,
  grid: GridGeometry,
  handle: GridHandle,
  options: PathOptions,
  allowedKeys: readonly string[],
  call: string,
): void {
  checkOptions(options, allowedKeys, call);
  applySearchOptions(query, options, call);
  const { heuristic, avoid, stopAt, within, closest, size, tieBreak } = options;
  if (heuristic !== undefined) {
    applyHeuristic(query, grid, bindMethod(heuristic, options), call, 'options.heuristic');
  }
  if (avoid !== undefined) query.avoid = readCells(grid, avoid, call, 'options.avoid');
  if (stopAt !== undefined) query.stopAt = readCells(grid, stopAt, call, 'options.stopAt');
  if (closest !== undefined) query.closest = checkBoolean(closest, call, 'options.closest');
  if (within !== undefined) {
    // A larger value is equivalent, and would overflow in the core.
    query.within = Math.min(checkInteger(within, call, 'options.within', 0), 2 * abi.MAX_SIDE);
  }
  if (tieBreak !== undefined)
    query.followsLines = checkChoice(tieBreak, call, 'options.tieBreak', TIE_BREAKS);
  if (size !== undefined) query.size = checkUnitSize(size, grid, call);
  if (options.turnCost !== undefined || options.facing !== undefined) {
    applyTurnOptions(query, handle, options, call);
  }
  if (
    options.algorithm === 'jps' &&
    (isHex(grid) || grid.diagonalCost > abi.MAX_JUMP_DIAGONAL_COST)
  ) {
    throw createAlgorithmError(
      call,
      'jps',
      isHex(grid) ? 'hexes' : `a diagonalCost above ${abi.MAX_JUMP_DIAGONAL_COST}`,
    );
  }
}
