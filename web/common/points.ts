import { MAX_MAGNITUDE } from './checks.js';
import { createArgumentError, type ParameterName } from './errors.js';

/** x is the column and y is the row. */
export interface Point {
  x: number;
  y: number;
}

export type PointLike = Readonly<Point> | readonly number[];

export function toPoint(value: PointLike, call: string, name: ParameterName): Point {
  const isPair = Array.isArray(value) && value.length === 2;
  const x = isPair ? value[0] : (value as Point | undefined)?.x;
  const y = isPair ? value[1] : (value as Point | undefined)?.y;
  if (typeof x === 'number' && typeof y === 'number') return { x, y };
  throw createArgumentError(call, name, 'a point, as { x, y } or [x, y]', value);
}

/** `toPoint` for real coordinates, which must be finite. */
export function toFinitePoint(value: PointLike, call: string, name: ParameterName): Point {
  const point = toPoint(value, call, name);
  if (Math.abs(point.x) <= MAX_MAGNITUDE && Math.abs(point.y) <= MAX_MAGNITUDE) return point;
  const expected = `a point with finite coordinates from ${-MAX_MAGNITUDE} to ${MAX_MAGNITUDE}`;
  throw createArgumentError(call, name, expected, point, RangeError);
}
