import { formatArgumentMessage } from '../common/errors.js';
import { readTextData } from '../grid/grid-data.js';
import { forEachMark } from '../grid/text-map.js';
import {
  type FlowField,
  findMarks,
  Grid,
  type GridOptions,
  type Point,
  type PointLike,
  type Search,
} from '../index.js';
import type { Projection } from './camera.js';
import type { Theme } from './theme.js';

export const LAYERS = ['terrain', 'field', 'closed', 'open', 'arrows', 'path', 'numbers'] as const;
export type Layer = (typeof LAYERS)[number];
export const DEFAULT_LAYERS: readonly Layer[] = ['terrain', 'closed', 'open', 'path'];

/** A grid with the start and goals of a query. */
export interface Board {
  grid: Grid;
  start?: Point;
  goals: Point[];
  /** The cost that is drawn in the floor colour and that erasing restores. Defaults to 1. */
  floor?: number;
}

/** A search whose nodes are cells: that of a `Grid` or of a `WorldGrid`. */
export type CellSearch = Search<Point, unknown, PointLike>;

/** The input of `GridView.draw`. Only `grid` is required. */
export interface Scene extends Partial<Board> {
  grid: Grid;
  search?: CellSearch;
  field?: FlowField;
  /** On a square grid, its points may be fractional. Integers are the centres of cells. */
  path?: readonly Point[];
  /** A provisional path, drawn dotted. */
  trail?: readonly Point[];
  /** Cells to flag with a cross. */
  flagged?: readonly Point[];
  /** The cell under the pointer or the keyboard cursor. */
  cursor?: Point | null;
  /** A callback that draws above the layers and below the markers. */
  overlay?: (frame: Frame) => void;
}

/** The drawing state passed to layers and overlays. Coordinates are device pixels. */
export interface Frame {
  context: CanvasRenderingContext2D;
  projection: Projection;
  theme: Theme;
  /** Device pixels per CSS pixel. */
  ratio: number;
}

const DIGIT_COSTS = Object.fromEntries([...'123456789'].map((digit) => [digit, Number(digit)]));

/** Reads a text map in which `S` is the start, each `E` a goal, a digit its own cost and `~` 5. */
export function readBoard(
  text: string,
  options: GridOptions & { costs?: Record<string, number> } = {},
): Board {
  const floor = options.costs?.['.'] ?? 1;
  const costs = { ...DIGIT_COSTS, '~': 5 * floor, S: floor, E: floor, ...options.costs };
  let start: Point | undefined;
  let startCount = 0;
  forEachMark(text, 'S', 'readBoard', (x, y) => {
    start ??= { x, y };
    startCount++;
  });
  if (startCount > 1) {
    throw new RangeError(
      formatArgumentMessage(
        'readBoard',
        'text',
        'a map with at most one S',
        `${startCount} starts`,
      ),
    );
  }
  const grid = Grid.fromData(readTextData(text, { ...options, costs }, 'readBoard'), 'readBoard');
  return { grid, start, goals: findMarks(text, 'E'), floor };
}
