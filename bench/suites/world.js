// Any-angle paths in world coordinates.
import { WorldGrid } from 'waystar';
import { toGrid } from '../adapter.js';
import { reportPerMap, sampleQueries } from '../comparison.js';
import { getMedian, sampleEvenly, timeInterleaved, timeOnce } from '../measure.js';
import { compareWithGridPaths } from '../world/grid-comparison.js';
import { compareWithMeshes } from '../world/mesh-comparison.js';
import { loadWorldQueries, rules } from '../world/queries.js';
import { createEditTiming, createQueryTiming, timeFirstPass } from '../world/timings.js';

/**
 * @import { SuiteContext } from '../run.js'
 * @import { Scenario } from '../scenarios.js'
 * @import { QuerySource, WorldQuery } from '../world/queries.js'
 */

/** Its figures have their own section in the docs. */
export const isOptIn = true;

const BUILD_COUNT = 3;
const radiusOptions = { radius: 0.3 };

/** Median milliseconds to build the any-angle index on a grid that is already prepared.
 * @param {Scenario} scenario */
function timeIndexBuild(scenario) {
  const timeBuild = () => {
    using grid = toGrid(scenario, rules);
    grid.prepare();
    return timeOnce(() => new WorldGrid(grid).prepare())[0];
  };
  return getMedian(Array.from({ length: BUILD_COUNT }, timeBuild));
}

/** Microseconds per query with and without an index, and the milliseconds to build the index.
 * @param {Scenario} scenario @param {WorldQuery[]} queries @param {number} ms */
function timeQueries(scenario, queries, ms) {
  const firstPass = timeFirstPass(scenario, queries, ms);
  using grid = toGrid(scenario, rules);
  const laterPasses = createQueryTiming(new WorldGrid(grid), scenario, queries)(ms, true);
  using preparedGrid = toGrid(scenario, rules);
  const world = new WorldGrid(preparedGrid);
  world.prepare();
  const prepared = createQueryTiming(world, scenario, queries)(ms, true);
  return { firstPass, laterPasses, prepared, buildMs: timeIndexBuild(scenario) };
}

/** @param {SuiteContext} context @param {QuerySource} getQueries */
function compareWithNative(context, getQueries) {
  const { nativeTimes, report } = context;
  const ratios = [
    { job: 'First pass: speed-up over native RayScan' },
    { job: 'Later passes: speed-up over native RayScan', atLeast: 2 },
    { job: 'Prepared: speed-up over native Polyanya', atLeast: 5 },
  ];
  const columns = ['Unprepared, first pass', 'Unprepared, later passes', 'Prepared', 'Build, ms'];
  if (nativeTimes) columns.push('RayScan', 'Polyanya', ...ratios.map(({ job }) => job));
  else console.log('No --native FILE: the ratios to RayScan and Polyanya are left out.\n');
  const means = reportPerMap(context, 'Any-angle (µs a query)', columns, (scenario) => {
    const times = timeQueries(scenario, getQueries(scenario), context.ms);
    const { firstPass, laterPasses, prepared, buildMs } = times;
    const row = [firstPass, laterPasses, prepared, buildMs];
    if (!nativeTimes) return row;
    const rayScan = nativeTimes.RayScan[scenario.name];
    const polyanya = nativeTimes.Polyanya[scenario.name];
    row.push(rayScan, polyanya, rayScan / firstPass, rayScan / laterPasses, polyanya / prepared);
    return row;
  });
  for (const [i, column] of columns.slice(0, 3).entries())
    report.addResult({ job: `Any-angle: ${column.toLowerCase()}`, unit: 'µs', figure: means[i] });
  report.addResult({ job: 'Any-angle: building the index', unit: 'ms', figure: means[3] });
  if (!nativeTimes) return;
  for (const ratio of ratios)
    report.addResult({ ...ratio, figure: means[columns.indexOf(ratio.job)] });
}

/** @param {Scenario} scenario @param {WorldQuery[]} queries @param {number} ms */
function measureOverheads(scenario, queries, ms) {
  // Each timing has its own grid, so that none invalidates the cached edges of another.
  const worlds = Array.from({ length: 5 }, () => new WorldGrid(toGrid(scenario, rules)));
  worlds[3].prepare();
  worlds[4].prepare(radiusOptions);
  const [alone, withRadius, withEdit, prepared, preparedWithRadius] = timeInterleaved(
    [
      createQueryTiming(worlds[0], scenario, queries),
      createQueryTiming(worlds[1], scenario, queries, radiusOptions),
      createEditTiming(worlds[2], scenario, queries),
      createQueryTiming(worlds[3], scenario, queries),
      createQueryTiming(worlds[4], scenario, queries, radiusOptions),
    ],
    ms,
  );
  for (const { grid } of worlds) grid.dispose();
  return [withRadius / alone, preparedWithRadius / prepared, withEdit / alone];
}

/** @param {SuiteContext} context @param {QuerySource} getQueries */
function compareOverheads(context, getQueries) {
  const radiusLabel = `Radius ${radiusOptions.radius}`;
  const columns = [
    `${radiusLabel}, unprepared`,
    `${radiusLabel}, prepared`,
    'One edit and a query, unprepared',
  ];
  const title = 'Any-angle, over the query alone';
  const means = reportPerMap(context, title, columns, (scenario) =>
    measureOverheads(scenario, getQueries(scenario), context.ms),
  );
  columns.forEach((column, i) => {
    const job = `${column}, over the any-angle query alone`;
    context.report.addResult({ job, atMost: 1.5, figure: means[i] });
  });
}

/** @param {SuiteContext} context */
export function runSuite(context) {
  const queriesByMap = Object.fromEntries(
    context.scenarios.map((scenario) => [scenario.name, loadWorldQueries(context, scenario)]),
  );
  /** @type {QuerySource} */
  const getAllQueries = ({ name }) => queriesByMap[name];
  /** @type {QuerySource} */
  const getSampledQueries = (scenario) =>
    sampleEvenly(getAllQueries(scenario), sampleQueries(context, scenario).length);
  // The native times are for all the queries, so even --quick runs all of them here.
  compareWithNative(context, getAllQueries);
  compareOverheads(context, getAllQueries);
  compareWithGridPaths(context, getSampledQueries);
  if (!context.waystarOnly) compareWithMeshes(context, getSampledQueries);
}
