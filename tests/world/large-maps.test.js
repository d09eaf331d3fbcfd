// Maps that are too large for the oracle: published lengths, and agreement with a new grid.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid, WALL, WorldGrid } from 'waystar';
import { fromMovingAI } from 'waystar/formats';
import { hasData, readData } from '../support/data.js';
import { forSeeds } from '../support/property.js';
import { createRandom } from '../support/random.js';
import { assertClose } from '../support/world-fixture.js';

test('every published any-angle length is found, before and after prepare', (t) => {
  if (!hasData(t, 'any-angle')) return t.skip('the other tests of this file cover generated maps');
  for (const [name, rows] of Object.entries(JSON.parse(readData('any-angle/lengths.json')))) {
    const world = new WorldGrid(fromMovingAI(readData(`maps/${name}.map`)));
    for (const isPrepared of [false, true]) {
      if (isPrepared) world.prepare();
      for (const [x, y, goalX, goalY, expected] of rows) {
        const { length } = world.findPath([x + 0.5, y + 0.5], [goalX + 0.5, goalY + 0.5]);
        assert.ok(Math.abs(length - expected) < 1e-4, `${name}: ${length} is not ${expected}`);
      }
    }
  }
});

function createScatteredWorld(random, side = 130) {
  const rules = random.pick([{}, { moves: 8, corners: 'squeeze' }]);
  const world = new WorldGrid(new Grid(side + random.int(0, 9), side - random.int(0, 9), rules));
  const pickPoint = () => ({
    x: world.grid.width * random.next(),
    y: world.grid.height * random.next(),
  });
  const addShape = (cost) =>
    world.fillShape(
      random.pick([
        { ...pickPoint(), radius: 5 * random.next() },
        { ...pickPoint(), width: random.int(1, 50), height: 1 },
        { ...pickPoint(), width: 1, height: random.int(1, 50) },
      ]),
      cost,
    );
  for (let count = random.pick([12, 50, 90]); count--;) addShape(WALL);
  return { world, pickPoint, addShape };
}

test('cached edges and indexes never change a length, whatever is edited or avoided', () => {
  forSeeds(12, (random) => {
    const { world, pickPoint, addShape } = createScatteredWorld(random);
    const radius = random.pick([0, 0, 0.4, 1.2]);
    for (let i = 0; i < 60; i++) {
      if (i % 20 === 5) world.prepare({ radius });
      if (i % 20 > 10 || i % 20 < 4) addShape(random.chance(0.8) ? WALL : 1);
      const avoid = random.some(0, random.pick([0, 8, 400]), () => world.toCell(pickPoint()));
      const query = [pickPoint(), pickPoint(), { radius, avoid }];
      const path = world.findPath(...query);
      const expected = new WorldGrid(world.grid.clone()).findPath(...query);
      assertClose(path?.length ?? Infinity, expected?.length ?? Infinity);
      // Without an index, even the choice among equal paths is the same.
      if (i < 5) assert.deepEqual(path?.toJSON(), expected?.toJSON());
    }
  });
});

test('prepare lowers the number of expansions, whether it comes before or after the WorldGrid', () => {
  const random = createRandom(3);
  const costs = Array.from({ length: 200 * 200 }, (_, i) =>
    (i % 10 === 0 || (i / 200) % 10 < 1) && random.chance(0.93) ? WALL : 1,
  );
  const pairs = Array.from({ length: 30 }, () =>
    [0, 1].map(() => [10 * random.int(0, 19) + 5, 10 * random.int(0, 19) + 5]),
  );
  const countExpansions = (world, options) =>
    world.findPaths(pairs, options).reduce((sum, path) => sum + (path?.expanded ?? 0), 0);
  const [first, second] = [0, 1].map(() => Grid.fromCosts(200, 200, costs));
  const world = new WorldGrid(first);
  const options = [{}, { radius: 0.3 }];
  const unpreparedCounts = options.map((option) => countExpansions(world, option));
  first.prepare();
  second.prepare();
  const isFaster = (other, i) => countExpansions(other, options[i]) < 0.6 * unpreparedCounts[i];
  const laterWorld = new WorldGrid(second);
  assert.deepEqual([isFaster(world, 0), isFaster(world, 1)], [true, true]);
  assert.deepEqual([isFaster(laterWorld, 0), isFaster(laterWorld, 1)], [true, false]);
  laterWorld.prepare({ radius: 0.3 });
  assert.ok(isFaster(laterWorld, 1));
  first.set([15, 15], WALL);
  assert.ok(countExpansions(world) < 0.8 * unpreparedCounts[0], 'a new wall keeps the index');
});

test('prepareAsync and a sliced search both finish on a map that keeps changing', async () => {
  const random = createRandom(5);
  const { world, pickPoint, addShape } = createScatteredWorld(random, 200);
  for (let i = 0; i < 150; i++) addShape(WALL);
  const fractions = [];
  const onProgress = (fraction) => fractions.push(fraction) && addShape(random.pick([WALL, 1]));
  await world.prepareAsync({ ms: 0.5, onProgress });
  assert.equal(fractions.at(-1), 1);

  const query = [[1, 1], [199, 190], { closest: true }];
  const search = world.search(...query);
  const steps = Math.ceil(new WorldGrid(world.grid.clone()).findPath(...query).expanded / 20) + 1;
  let sliceCount = 0;
  for (; search.run({ steps }) === 'running' && sliceCount < 400; sliceCount++)
    if (sliceCount % 2) world.grid.set(world.toCell(pickPoint()), WALL);
  assert.equal(search.status, 'found');
  assertClose(search.path.length, world.findPath(...query).length);
});

test('a goal that the body cannot reach does not cost a search of every corner', () => {
  const random = createRandom(7);
  const costs = Array.from({ length: 600 * 600 }, () => (random.chance(0.003) ? WALL : 1));
  const world = new WorldGrid(Grid.fromCosts(600, 600, costs));
  world.fillShape({ x: 500, y: 500, width: 20, height: 20 }, WALL);
  world.fillShape({ x: 502, y: 502, width: 16, height: 16 }, 1);
  world.fillShape({ x: 500, y: 510, width: 2, height: 1 }, 1);
  const path = world.findPath([20, 20], [510, 510], { radius: 0.7, closest: true });
  const cornerCount = 4 * costs.filter((cost) => cost === WALL).length;
  assert.ok(path.partial && path.expanded < cornerCount / 3, `${path.expanded} of ${cornerCount}`);
});
