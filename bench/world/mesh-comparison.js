// Compares unprepared any-angle queries with the npm navigation mesh libraries.
import { WorldGrid } from 'waystar';
import { toGrid } from '../adapter.js';
import { expect, formatQuery } from '../check.js';
import { reportPerMap } from '../comparison.js';
import { getSpeedup, timeCalls } from '../measure.js';
import { LENGTH_TOLERANCE, measureLegalPath } from './check.js';
import { meshAdapters } from './peers.js';
import { rules } from './queries.js';
import { createQueryTiming, timeFirstPass } from './timings.js';

/**
 * @import { CostMap } from '../maps.js'
 * @import { SuiteContext } from '../run.js'
 * @import { QuerySource, WorldQuery } from './queries.js'
 */

/** @param {number[]} values */
const getMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A query fails if its path is missing, incomplete or blocked. Excess is over the other queries.
 * @param {import('./peers.js').MeshAdapter} adapter @param {CostMap} map
 * @param {WorldQuery[]} queries @param {number} ms */
function measurePeer({ name, createFinder }, map, queries, ms) {
  const { findPath, getPoints } = createFinder(map);
  /** @type {number[]} */
  const excesses = [];
  const time = timeCalls(queries, findPath, {
    ms,
    check(output, query) {
      const length = measureLegalPath(map, query, getPoints(output, query));
      if (Number.isNaN(length)) return;
      expect(
        length >= query.length - LENGTH_TOLERANCE,
        `${name}'s path from ${formatQuery(query)} to be at least ${query.length}, not ${length}`,
      );
      excesses.push(length > query.length + LENGTH_TOLERANCE ? length / query.length - 1 : 0);
    },
  });
  const failureShare = 1 - excesses.length / queries.length;
  return { time, percentages: [100 * getMean(excesses), 100 * failureShare] };
}

/** @param {SuiteContext} context @param {QuerySource} getQueries */
export function compareWithMeshes(context, getQueries) {
  const { report, scenarios, ms } = context;
  const names = meshAdapters.map(({ name }) => name);
  const passes = ['first pass', 'later passes'];
  const columns = [
    ...passes.map((pass) => `waystar, ${pass}`),
    ...names,
    ...passes.map((pass) => `Speed-up, ${pass}`),
  ];
  /** @type {{ speedups: number[], percentages: number[] }[]} */
  const rows = [];
  const title = 'Any-angle, unprepared, against navigation meshes (µs a query)';
  const means = reportPerMap(context, title, columns, (scenario) => {
    const queries = getQueries(scenario);
    using grid = toGrid(scenario, rules);
    const times = [
      timeFirstPass(scenario, queries, ms),
      createQueryTiming(new WorldGrid(grid), scenario, queries)(ms, true),
    ];
    const peers = meshAdapters.map((adapter) => measurePeer(adapter, scenario, queries, ms));
    const peerTimes = peers.map(({ time }) => time);
    const speedups = times.map((time) => getSpeedup(time, peerTimes));
    rows.push({ speedups, percentages: peers.flatMap(({ percentages }) => percentages) });
    return [...times, ...peerTimes, ...speedups];
  });
  passes.forEach((pass, i) => {
    const job = `Any-angle, unprepared, ${pass}`;
    const against = `faster of ${names.join(' and ')}`;
    report.addResult({ job, against, figure: means[columns.indexOf(`Speed-up, ${pass}`)] });
    const figure = Math.min(...rows.map(({ speedups }) => speedups[i]));
    report.addResult({ job: `${job}: least speed-up on any map`, atLeast: 1, figure });
  });

  const qualityColumns = names.flatMap((name) => [
    `${name}: mean excess length`,
    `${name}: failed queries`,
  ]);
  const qualityMeans = qualityColumns.map((_, i) =>
    getMean(rows.map(({ percentages }) => percentages[i])),
  );
  report.addTable(
    'Paths of the navigation meshes (%)',
    ['Map', ...qualityColumns],
    [
      ...scenarios.map(({ name }, i) => [name, ...rows[i].percentages]),
      ['Arithmetic mean', ...qualityMeans],
    ],
  );
  for (const [i, job] of qualityColumns.entries())
    report.addResult({ job, unit: '%', figure: qualityMeans[i] });
}
