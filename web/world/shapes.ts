// Reduces each kind of shape to a polygon and a margin.
import { checkNumber } from '../common/checks.js';
import { createArgumentError, getMemberName } from '../common/errors.js';
import { checkList, createLengthError, mapList } from '../common/lists.js';
import { type Point, type PointLike, toFinitePoint } from '../common/points.js';
import type { Rect } from '../grid/cells.js';

export interface Circle extends Point {
  radius: number;
}

/** It may be concave, or cross itself: the inside is by the non-zero winding rule. */
export interface Polygon {
  points: Iterable<PointLike>;
}

export type Shape = Rect | Circle | Polygon;

const CALL = 'fillShape';
/** Each row of cells tests every edge. */
const MAX_POLYGON_POINTS = 2 ** 16;

function readPolygon({ points }: Polygon): Point[] {
  const name = 'shape.points';
  const list = checkList(points, CALL, name, 'points');
  if (list.length > MAX_POLYGON_POINTS) throw createLengthError(CALL, name, MAX_POLYGON_POINTS);
  if (list.length < 3) throw createArgumentError(CALL, name, 'at least 3 points', list, RangeError);
  return mapList(list, (point, index) => toFinitePoint(point, CALL, getMemberName(name, index)));
}

/** Checks `shape`. It covers what is inside `points`, or nearer to them than `margin`. */
export function readShape(shape: Shape, margin: number): { points: Point[]; margin: number } {
  const { points, radius, width, height } = (shape ?? {}) as Partial<Rect & Circle & Polygon>;
  if (points !== undefined) return { points: readPolygon({ points }), margin };
  if (radius === undefined && width === undefined && height === undefined) {
    const expected = '{ x, y, width, height }, { x, y, radius } or { points }';
    throw createArgumentError(CALL, 'shape', expected, shape);
  }
  const { x, y } = toFinitePoint(shape as Point, CALL, 'shape');
  if (radius !== undefined) {
    const totalRadius = margin + checkNumber(radius, CALL, 'shape.radius', 0);
    return { points: totalRadius > 0 ? [{ x, y }] : [], margin: totalRadius };
  }
  const right = x + checkNumber(width, CALL, 'shape.width', 0);
  const bottom = y + checkNumber(height, CALL, 'shape.height', 0);
  const corners = [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
  return { points: margin > 0 || (right > x && bottom > y) ? corners : [], margin };
}
