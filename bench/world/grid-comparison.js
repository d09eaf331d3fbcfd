// Compares any-angle paths and `tieBreak: 'line'` with the default 8-way path.
import { WorldGrid } from 'waystar';
import { createPathChecker, timeWaypoints, toGrid } from '../adapter.js';
import { expandWaypoints, expect, formatQuery } from '../check.js';
import { reportPerMap } from '../comparison.js';
import { withPatches } from '../maps.js';
import { createTiming, timeCalls, timeInterleaved } from '../measure.js';
import { expectPath, LENGTH_TOLERANCE } from './check.js';
import { rules } from './queries.js';

/**
 * @import { CostMap } from '../maps.js'
 * @import { SuiteContext } from '../run.js'
 * @import { QuerySource, WorldQuery } from './queries.js'
 */

/** The time and the total cost of any-angle paths, each over that of 8-way paths.
 * @param {CostMap} map @param {WorldQuery[]} queries @param {number} ms */
function measureWeightedPaths(map, queries, ms) {
  using grid = toGrid(map, rules);
  const cellQueries = queries.map(({ cells }) => cells);
  const gridTime = timeWaypoints(grid, cellQueries, createPathChecker(map, rules), ms);
  const gridCosts = cellQueries.map(({ from, to }) => grid.findPath(from, to)?.cost ?? NaN);
  const world = new WorldGrid(grid);
  let totalCost = 0;
  /** @param {WorldQuery} query */
  const findPath = ({ from, to }) => {
    const path = world.findPath(from, to);
    return { waypoints: path?.waypoints, cost: path?.cost ?? Infinity };
  };
  const worldTime = timeCalls(queries, findPath, {
    ms,
    check({ waypoints, cost }, query, i) {
      // No cell costs less than 1, so the cost is an upper bound on the length.
      expectPath(map, query, waypoints, { minLength: query.length, maxLength: cost });
      expect(
        cost <= gridCosts[i] + LENGTH_TOLERANCE,
        `the path from ${formatQuery(query)} to cost at most ${gridCosts[i]}, not ${cost}`,
      );
      totalCost += cost;
    },
  });
  return [worldTime / gridTime, totalCost / gridCosts.reduce((sum, cost) => sum + cost)];
}

/** The time with `tieBreak: 'line'` over the time without.
 * @param {CostMap} map @param {WorldQuery[]} queries @param {number} ms */
function measureLineTieBreak(map, queries, ms) {
  using grid = toGrid(map, rules);
  const cellQueries = queries.map(({ cells, gridLength }) => ({ ...cells, cost: gridLength }));
  const check = createPathChecker(map, rules);
  const [defaultTime, lineTime] = timeInterleaved(
    [undefined, /** @type {const} */ ({ tieBreak: 'line' })].map((options) =>
      createTiming(
        cellQueries,
        ({ from, to }) => grid.findPath(from, to, options)?.waypoints,
        (waypoints, query) => check(expandWaypoints(waypoints), query),
      ),
    ),
    ms,
  );
  return lineTime / defaultTime;
}

/** @param {SuiteContext} context @param {QuerySource} getQueries */
export function compareWithGridPaths(context, getQueries) {
  const columns = [
    'Any-angle, costs 1–5: time',
    'Any-angle, costs 1–5: cost',
    "tieBreak: 'line', uniform: time",
  ];
  const means = reportPerMap(context, 'Over the default 8-way path', columns, (scenario) => [
    ...measureWeightedPaths(withPatches(scenario), getQueries(scenario), context.ms),
    measureLineTieBreak(scenario, getQueries(scenario), context.ms),
  ]);
  for (const [i, column] of columns.entries())
    context.report.addResult({ job: `${column} over the default 8-way path`, figure: means[i] });
}
