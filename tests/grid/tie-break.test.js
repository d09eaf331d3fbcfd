import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid, WALL } from 'waystar';
import { ALL_MOVES, getCellCenter } from '../support/cell-centers.js';
import { forSeeds } from '../support/property.js';
import { getDistanceToSegment } from '../support/world-oracle.js';

/** The farthest that a cell of `path` is from the polyline through `corners`. */
function measureDeviation(grid, path, corners) {
  const getCenter = (cell) => getCellCenter(grid.moves, cell);
  const line = corners.map(getCenter);
  const measureDistance = (cell) =>
    Math.min(...line.slice(1).map((end, i) => getDistanceToSegment(getCenter(cell), line[i], end)));
  return Math.max(...path.points.map(measureDistance));
}

test("'line' keeps to the straight line across open ground", () => {
  forSeeds(200, (random) => {
    const grid = new Grid(60, 50, { moves: random.pick(ALL_MOVES) });
    if (random.chance(0.2)) grid.prepare();
    const ends = [0, 1].map(() => ({ x: random.int(1, 58), y: random.int(1, 48) }));
    const search = grid.search(...ends, { tieBreak: 'line' });
    search.run({ ms: 1000 });
    for (const path of [grid.findPath(...ends, { tieBreak: 'line' }), search.path]) {
      assert.ok(measureDeviation(grid, path, ends) <= 0.71);
      assert.equal(path.cost, grid.findPath(...ends).cost);
    }
  });
});

test("'line' keeps to the straight lines through a corner that it must pass", () => {
  forSeeds(200, (random) => {
    const grid = new Grid(80, 60, { moves: random.pick(ALL_MOVES) });
    const tip = { x: random.int(25, 55), y: random.int(20, 40) };
    grid.fill({ x: tip.x, y: tip.y + 1, width: 1, height: 59 - tip.y }, WALL);
    const from = { x: random.int(1, 15), y: random.int(tip.y + 8, 58) };
    const to = { x: random.int(65, 78), y: random.int(tip.y + 8, 58) };
    const deviation = measureDeviation(grid, grid.findPath(from, to, { tieBreak: 'line' }), [
      from,
      tip,
      to,
    ]);
    assert.ok(deviation <= 2, `${grid.moves}: ${deviation}`);
  });
});
