import { checkBoolean, checkNumber, MAX_MAGNITUDE } from '../common/checks.js';
import { checkOptions } from '../common/options.js';
import { type PointLike, toFinitePoint } from '../common/points.js';
import { readCells, type Size } from '../grid/cells.js';
import type { WorldFrame, WorldPathQuery } from '../wasm/world-operations.js';

export interface WorldGridOptions {
  /** The side of a cell in world units. The default is 1. */
  cellSize?: number;
  /** The top left corner of cell (0, 0). The default is (0, 0). */
  origin?: PointLike;
}

export interface RadiusOptions {
  /** Of the body, in world units. The default is 0. */
  radius?: number;
}

export interface WorldPathOptions extends RadiusOptions {
  /** Moves an end that is blocked, and a goal that cannot be reached, to the nearest point possible. */
  closest?: boolean;
  /** Cells that are walls for this query alone. Never applies to those under the body at the start. */
  avoid?: PointLike | Iterable<PointLike>;
  /** Returns `null` rather than a path whose `cost` is higher. */
  maxCost?: number;
}

export interface FillShapeOptions {
  /** Also sets the cells that are nearer than this to the shape, in world units. */
  margin?: number;
}

export const WORLD_PATH_OPTIONS = ['radius', 'closest', 'avoid', 'maxCost'];

/** With a smaller one, the square of a distance in cells could overflow. */
const MIN_CELL_SIZE = 1e-50;
const NO_CELLS: readonly number[] = [];

export function readFrame(options: WorldGridOptions | undefined): WorldFrame {
  const call = 'WorldGrid';
  checkOptions(options, ['cellSize', 'origin'], call);
  const { cellSize = 1, origin = [0, 0] } = options ?? {};
  checkNumber(cellSize, call, 'options.cellSize', MIN_CELL_SIZE, MAX_MAGNITUDE);
  return { cellSize, origin: Object.freeze(toFinitePoint(origin, call, 'options.origin')) };
}

export const readRadius = (radius: unknown, call: string): number =>
  radius === undefined ? 0 : checkNumber(radius, call, 'options.radius', 0);

/** Checks `options`, and returns a query with both ends at the origin. */
export function readPathOptions(
  frame: WorldFrame,
  grid: Size,
  options: WorldPathOptions | undefined,
  call: string,
): WorldPathQuery {
  checkOptions(options, WORLD_PATH_OPTIONS, call);
  const { radius, closest = false, avoid, maxCost = Infinity } = options ?? {};
  return {
    frame,
    from: frame.origin,
    to: frame.origin,
    radius: readRadius(radius, call),
    maxCost: checkNumber(maxCost, call, 'options.maxCost', 0, Infinity),
    avoid: avoid === undefined ? NO_CELLS : readCells(grid, avoid, call, 'options.avoid'),
    closest: checkBoolean(closest, call, 'options.closest'),
  };
}
