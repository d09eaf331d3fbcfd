// The any-angle queries of a map, with their reference lengths.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WorldGrid } from 'waystar';
import { toGrid } from '../adapter.js';
import { Dijkstra } from '../dijkstra.js';
import { sampleEvenly } from '../measure.js';
import { expectPath, getDistance } from './check.js';

/**
 * @import { Point, Query } from '../maps.js'
 * @import { SuiteContext } from '../run.js'
 * @import { Scenario } from '../scenarios.js'
 * `from` and `to` are the centres of `cells`. `length` is that of the shortest any-angle path, and
 * `gridLength` that of the shortest 8-way path.
 * @typedef {{ from: Point, to: Point, cells: Query, length: number,
 *   gridLength: number }} WorldQuery
 * @typedef {(scenario: Scenario) => WorldQuery[]} QuerySource
 */

/** @type {import('../dijkstra.js').Rules} */
export const rules = { moves: 8 };
const QUERY_COUNT = 100;

/** @param {Point} cell */
const toCentre = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** Rows of start x and y, goal x and y, and length; undefined if the map `name` has none.
 * @param {string | undefined} mapDirectory @param {string} name @returns {number[][] | undefined} */
function readLengths(mapDirectory, name) {
  const file = mapDirectory && join(mapDirectory, '../any-angle/lengths.json');
  return file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8'))[name] : undefined;
}

/** @param {SuiteContext} context @param {Scenario} scenario @returns {WorldQuery[]} */
export function loadWorldQueries({ mapDirectory }, scenario) {
  const dijkstra = new Dijkstra(scenario, rules);
  /** @param {Point} from @param {Point} to */
  const createQuery = (from, to) => ({
    from: toCentre(from),
    to: toCentre(to),
    cells: { from, to },
    gridLength: dijkstra.findCost(from, to),
  });
  const rows = readLengths(mapDirectory, scenario.name);
  if (rows) {
    return rows.map(([fromX, fromY, toX, toY, length]) => ({
      ...createQuery({ x: fromX, y: fromY }, { x: toX, y: toY }),
      length,
    }));
  }
  console.log(
    `${scenario.name} is not in any-angle/lengths.json: the reference lengths are waystar's, ` +
      'checked to be legal and no longer than the 8-way paths.',
  );
  using grid = toGrid(scenario, rules);
  const world = new WorldGrid(grid);
  return sampleEvenly(scenario.queries, QUERY_COUNT).map(({ from, to }) => {
    const query = createQuery(from, to);
    const length = expectPath(scenario, query, world.findPath(query.from, query.to)?.waypoints, {
      minLength: getDistance(from, to),
      maxLength: query.gridLength,
    });
    return { ...query, length };
  });
}
