// Checks of any-angle paths, with geometry that is independent of the library's.
import { expect, formatQuery } from '../check.js';
import { isSamePoint } from '../maps.js';

/**
 * @import { CostMap, Point, Query } from '../maps.js'
 * @import { WorldQuery } from './queries.js'
 * @typedef {readonly Point[] | null | undefined} Waypoints
 */

export const LENGTH_TOLERANCE = 1e-4;
const EPSILON = 1e-6;
/** With a radius, a path may be this factor longer than the shortest for a square body. */
const RADIUS_LENGTH_FACTOR = 1.01;

/** @param {Point} a @param {Point} b */
export const getDistance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** @param {number} value @param {number} min @param {number} max */
const clampValue = (value, min, max) => Math.min(Math.max(value, min), max);

/** Cells off the map are walls. @param {CostMap} map @param {number} x @param {number} y */
const isWall = ({ width, height, costs }, x, y) =>
  x < 0 || y < 0 || x >= width || y >= height || costs[y * width + x] === Infinity;

/** @param {Point} point @param {Point} a @param {Point} b */
function getSegmentDistance(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const projection = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const fraction = clampValue(projection, 0, 1);
  return getDistance(point, { x: a.x + fraction * dx, y: a.y + fraction * dy });
}

/** Whether the segment from `a` to `b` enters the interior of the box from `min` to `max`.
 * @param {Point} a @param {Point} b @param {Point} min @param {Point} max */
function intersectsBox(a, b, min, max) {
  let [entry, exit] = [0, 1];
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    const fractions = [min[axis] + EPSILON, max[axis] - EPSILON].map(
      (bound) => (bound - a[axis]) / (b[axis] - a[axis]),
    );
    entry = Math.max(entry, Math.min(...fractions));
    exit = Math.min(exit, Math.max(...fractions));
  }
  return entry <= exit;
}

/** Whether the wall at (`x`, `y`) blocks a body of `radius` on the segment from `a` to `b`.
 * @param {CostMap} map @param {number} x @param {number} y @param {Point} a @param {Point} b
 * @param {number} radius */
function isBlockedByWall(map, x, y, a, b, radius) {
  // Each box includes the adjacent wall, so that the edge between two walls blocks too.
  const right = x + (isWall(map, x + 1, y) ? 2 : 1);
  const bottom = y + (isWall(map, x, y + 1) ? 2 : 1);
  if (intersectsBox(a, b, { x, y }, { x: right, y: y + 1 })) return true;
  if (intersectsBox(a, b, { x, y }, { x: x + 1, y: bottom })) return true;
  for (const dx of [0, 1]) {
    for (const dy of [0, 1]) {
      const touchesDiagonalWall = isWall(map, x + 2 * dx - 1, y + 2 * dy - 1);
      const minDistance = Math.max(radius - EPSILON, touchesDiagonalWall ? EPSILON : 0);
      if (getSegmentDistance({ x: x + dx, y: y + dy }, a, b) < minDistance) return true;
    }
  }
  return [a, b].some((end) => {
    const nearest = { x: clampValue(end.x, x, x + 1), y: clampValue(end.y, y, y + 1) };
    return getDistance(end, nearest) < radius - EPSILON;
  });
}

/** @param {CostMap} map @param {Point} a @param {Point} b @param {number} radius */
function isSegmentClear(map, a, b, radius) {
  const margin = radius + EPSILON;
  const [minX, maxX] = [Math.min(a.x, b.x), Math.max(a.x, b.x)];
  /** @param {number} x */
  const getY = (x) => a.y + ((clampValue(x, minX, maxX) - a.x) * (b.y - a.y)) / (b.x - a.x);
  for (let x = Math.floor(minX - margin); x <= maxX + margin; x++) {
    const yBounds = a.x === b.x ? [a.y, b.y] : [getY(x - margin), getY(x + 1 + margin)];
    const maxY = Math.max(...yBounds) + margin;
    for (let y = Math.floor(Math.min(...yBounds) - margin); y <= maxY; y++) {
      if (isWall(map, x, y) && isBlockedByWall(map, x, y, a, b, radius)) return false;
    }
  }
  return true;
}

/** The length of `waypoints`, or NaN unless they join the ends of `query` clear of every wall.
 * @param {CostMap} map @param {Query} query @param {Waypoints} waypoints */
export function measureLegalPath(map, { from, to }, waypoints, radius = 0) {
  if (!waypoints?.length) return NaN;
  if (!isSamePoint(waypoints[0], from) || !isSamePoint(waypoints[waypoints.length - 1], to))
    return NaN;
  let length = 0;
  for (let i = 1; i < waypoints.length; i++) {
    if (!isSegmentClear(map, waypoints[i - 1], waypoints[i], radius)) return NaN;
    length += getDistance(waypoints[i - 1], waypoints[i]);
  }
  return length;
}

/** Throws unless `waypoints` is a legal path with a length in the given range.
 * @param {CostMap} map @param {Query} query @param {Waypoints} waypoints
 * @param {{ minLength: number, maxLength: number, radius?: number }} bounds */
export function expectPath(map, query, waypoints, { minLength, maxLength, radius = 0 }) {
  const length = measureLegalPath(map, query, waypoints, radius);
  const subject = `path from ${formatQuery(query)} with radius ${radius}`;
  expect(!Number.isNaN(length), `a legal ${subject}`);
  expect(
    length >= minLength - LENGTH_TOLERANCE && length <= maxLength + LENGTH_TOLERANCE,
    `the ${subject} to have a length from ${minLength} to ${maxLength}, not ${length}`,
  );
  return length;
}

/** Returns a check that a path is a shortest one. With a `radius`, which must be at most 0.5, the
 * upper bound is the 8-way path, as such a body fits along it.
 * @param {CostMap} map @returns {(waypoints: Waypoints, query: WorldQuery) => void} */
export const createWorldChecker =
  (map, radius = 0) =>
  (waypoints, query) => {
    const maxLength = radius > 0 ? RADIUS_LENGTH_FACTOR * query.gridLength : query.length;
    expectPath(map, query, waypoints, { minLength: query.length, maxLength, radius });
  };
