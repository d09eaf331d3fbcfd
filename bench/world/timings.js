// Timings of waystar's any-angle queries, in microseconds per query.
import { WALL, WorldGrid } from 'waystar';
import { toGrid } from '../adapter.js';
import { expect, formatQuery } from '../check.js';
import { Dijkstra } from '../dijkstra.js';
import { sampleOpenCells, toPoint, withCells } from '../maps.js';
import { createTiming, getMedian, timeOnce } from '../measure.js';
import { createWorldChecker, expectPath } from './check.js';
import { rules } from './queries.js';

/**
 * @import { CostMap, Point } from '../maps.js'
 * @import { Waypoints } from './check.js'
 * @import { WorldQuery } from './queries.js'
 */

const MIN_FIRST_PASS_COUNT = 3;
const EDITED_CELL_COUNT = 20_000;

/** @param {WorldGrid} world @param {{ radius: number }} [options]
 * @returns {(query: WorldQuery) => Waypoints} */
const createFinder =
  (world, options) =>
  ({ from, to }) =>
    world.findPath(from, to, options)?.waypoints;

/** @param {WorldGrid} world @param {CostMap} map @param {WorldQuery[]} queries
 * @param {{ radius: number }} [options] */
export const createQueryTiming = (world, map, queries, options) =>
  createTiming(queries, createFinder(world, options), createWorldChecker(map, options?.radius));

/** The first pass over `queries` on a new grid, which has no cached visibility edges. The engine
 * warms up on another grid for `ms`, and then the pass repeats on new grids for `ms`.
 * @param {CostMap} map @param {WorldQuery[]} queries @param {number} ms */
export function timeFirstPass(map, queries, ms) {
  using warmUpGrid = toGrid(map, rules);
  createQueryTiming(new WorldGrid(warmUpGrid), map, queries)(ms, false);
  const check = createWorldChecker(map);
  const timePass = () => {
    using grid = toGrid(map, rules);
    const findWaypoints = createFinder(new WorldGrid(grid));
    const [passMs, paths] = timeOnce(() => queries.map(findWaypoints));
    for (const [i, waypoints] of paths.entries()) check(waypoints, queries[i]);
    return passMs;
  };
  const passTimes = [];
  const end = performance.now() + ms;
  while (passTimes.length < MIN_FIRST_PASS_COUNT || performance.now() < end)
    passTimes.push(timePass());
  return (1000 * getMedian(passTimes)) / queries.length;
}

/** Distinct open cells in seeded random order, excluding the ends of `queries`.
 * @param {CostMap} map @param {WorldQuery[]} queries */
function sampleEditedCells(map, queries) {
  /** @param {Point[]} cells */
  const toIndexSet = (cells) => new Set(cells.map(({ x, y }) => y * map.width + x));
  const ends = toIndexSet(queries.flatMap(({ cells }) => [cells.from, cells.to]));
  return [...toIndexSet(sampleOpenCells(map, EDITED_CELL_COUNT, 23))]
    .filter((index) => !ends.has(index))
    .map((index) => toPoint(index, map.width));
}

/** Compares `waypoints` with the path that a new grid finds on `editedMap`.
 * @param {CostMap} editedMap @param {WorldQuery} query @param {Waypoints} waypoints */
function expectPathAfterEdit(editedMap, query, waypoints) {
  if (!waypoints) {
    const cost = new Dijkstra(editedMap, rules).findCost(query.cells.from, query.cells.to);
    expect(cost === Infinity, `a path from ${formatQuery(query)} after an edit`);
    return;
  }
  using grid = toGrid(editedMap, rules);
  const length = new WorldGrid(grid).findPath(query.from, query.to)?.length ?? Infinity;
  const minLength = Math.max(length, query.length);
  expectPath(editedMap, query, waypoints, { minLength, maxLength: length });
}

/** Each query follows one `set`, which alternately adds a wall and removes it. The sequence of cells
 * continues across passes. `world` must not be shared with another timing.
 * @param {WorldGrid} world @param {CostMap} map @param {WorldQuery[]} queries */
export function createEditTiming(world, map, queries) {
  const cells = sampleEditedCells(map, queries);
  const findWaypoints = createFinder(world);
  const check = createWorldChecker(map);
  let cellIndex = 0;
  let hasWall = false;
  /** @param {WorldQuery} query */
  const editAndFindWaypoints = (query) => {
    hasWall = !hasWall;
    if (hasWall) cellIndex = (cellIndex + 1) % cells.length;
    world.grid.set(cells[cellIndex], hasWall ? WALL : 1);
    return findWaypoints(query);
  };
  return createTiming(queries, editAndFindWaypoints, (waypoints, query) => {
    if (hasWall) expectPathAfterEdit(withCells(map, [cells[cellIndex]], WALL), query, waypoints);
    else check(waypoints, query);
  });
}
