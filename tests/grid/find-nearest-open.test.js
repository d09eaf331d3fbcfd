import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid, WALL } from 'waystar';
import { getCellCenter } from '../support/cell-centers.js';
import { forSeeds } from '../support/property.js';
import { assertClose } from '../support/world-fixture.js';
import { getDistance } from '../support/world-oracle.js';

test('findNearestOpen gives the nearest cell where the unit fits, and can get to', () => {
  forSeeds(300, (random) => {
    const moves = random.pick([4, 8, 'hex-odd-r', 'hex-even-q']);
    const [width, height] = [random.int(1, 12), random.int(1, 12)];
    const density = random.pick([0.2, 0.5, 0.9]);
    const costs = Array.from({ length: width * height }, () => (random.chance(density) ? WALL : 1));
    const grid = Grid.fromCosts(width, height, costs, { moves });
    const cells = costs.map((_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
    if (random.chance(0.3)) grid.link(random.pick(cells), random.pick(cells), 1);
    const size = typeof moves === 'number' ? random.pick([1, 1, 2]) : 1;
    const reachableFrom = random.chance(0.5) ? random.pick(cells) : undefined;
    const point = { x: random.int(-5, width + 5), y: random.int(-5, height + 5) };
    const isCandidate = (cell) => grid.findPath(reachableFrom ?? cell, cell, { size }) !== null;
    const measureDistance = (cell) =>
      getDistance(getCellCenter(moves, cell), getCellCenter(moves, point));
    const nearest = grid.findNearestOpen(point, { size, reachableFrom });
    assertClose(
      nearest ? measureDistance(nearest) : Infinity,
      Math.min(...cells.filter(isCandidate).map(measureDistance)),
    );
    assert.ok(!nearest || isCandidate(nearest));
  });
});
