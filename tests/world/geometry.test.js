// castRay, fillShape, and ends where only a round body fits.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid, WALL, WorldGrid } from 'waystar';
import { formatValue, forSeeds, withErrorContext } from '../support/property.js';
import { assertClose, WorldFixture } from '../support/world-fixture.js';
import { getDistance, getDistanceToSegment, interpolate } from '../support/world-oracle.js';

test('castRay stops at the first contact, and only if there is one', () => {
  forSeeds(400, (random) => {
    const fixture = new WorldFixture(random);
    const radius = fixture.pickRadius();
    const oracle = fixture.createOracle(radius);
    const isClear = (a, b) =>
      radius > 0 ? oracle.measureClearance(a, b) > radius - 1e-7 : oracle.isClear(a, b);
    for (let i = 0; i < 10; i++) {
      const from = fixture.pickFittingPoint(oracle);
      const to = random.chance(0.1) ? { x: -3, y: 30 * random.next() } : fixture.pickPoint(radius);
      const worldHit = fixture.world.castRay(...fixture.toArguments(from, to, { radius }));
      withErrorContext(
        () => `${fixture.describe()}\n${formatValue({ from, to, radius, worldHit })}`,
        () => {
          assert.equal(worldHit === null, isClear(from, to));
          if (!worldHit) return;
          const hit = fixture.toCells(worldHit);
          assertClose(getDistanceToSegment(hit, from, to), 0);
          if (!isClear(from, from)) return assertClose(getDistance(hit, from), 0);
          assert.ok(isClear(from, hit), 'nothing comes before the hit');
          const fraction = (getDistance(from, hit) + 0.01) / getDistance(from, to);
          assert.ok(!isClear(from, interpolate(from, to, fraction)), 'the hit blocks it');
        },
      );
    }
  });
});

test('no segment of a path is blocked for castRay with the same radius', () => {
  forSeeds(300, (random) => {
    const fixture = new WorldFixture(random, random.chance(0.4) ? { cellCosts: [1, 3] } : {});
    const [from, to, options] = fixture.toArguments(fixture.pickPoint(), fixture.pickPoint(), {
      radius: fixture.pickRadius(),
    });
    const path = fixture.world.findPath(from, to, { ...options, closest: true });
    path?.waypoints.forEach((point, i) => {
      const previous = path.linkIndices.includes(i) ? point : (path.waypoints[i - 1] ?? point);
      assert.equal(fixture.world.castRay(previous, point, options), null);
    });
  });
});

test('a forbidden move blocks paths and rays in its direction only', () => {
  const grid = new Grid(4, 3);
  for (const y of [0, 1]) grid.setMove([1, y], [2, y], false);
  const world = new WorldGrid(grid, { cellSize: 10 });
  assert.deepEqual(world.castRay([5, 5], [35, 5]), { x: 20, y: 5 });
  assert.equal(world.castRay([35, 5], [5, 5]), null);
  const back = world.findPath([35, 5], [5, 5]);
  assert.deepEqual([back.length, back.optimal], [30, true]);
  const path = world.findPath([5, 5], [35, 5]);
  assert.ok(Math.abs(path.length / (2 * Math.hypot(15, 15)) - 1) < 0.03, `${path.length}`);
  assert.ok(path.waypoints.some(({ y }) => y >= 20));
  grid.setMove([1, 2], [2, 2], false);
  assert.equal(world.findPath([5, 5], [35, 5]), null);
  const end = world.findPath([5, 5], [35, 5], { closest: true }).waypoints.at(-1);
  assertClose(end.x, 20);
  assert.equal(world.findPath(end, [35, 5]), null);
});

test('a round body may start and end nearer to a corner than a square one fits', () => {
  const world = new WorldGrid(Grid.fromText('....\n.#..\n....\n....'));
  const nearCorner = { x: 2.3, y: 2.3 };
  const there = world.findPath(nearCorner, [3.5, 0.5], { radius: 0.4 });
  const back = world.findPath([3.5, 0.5], nearCorner, { radius: 0.4 });
  assert.deepEqual(
    [there.waypoints[0], back.waypoints.at(-1), back.partial],
    [nearCorner, nearCorner, false],
  );
  assert.equal(world.findPath(nearCorner, [3.5, 0.5], { radius: 0.43 }), null);
});

test('a point passes between walls that touch only with corners: squeeze', () => {
  const findLength = (corners, radius) =>
    new WorldGrid(Grid.fromText('.#\n#.', { moves: 8, corners })).findPath([0.5, 0.5], [1.5, 1.5], {
      radius,
    })?.length;
  assertClose(findLength('squeeze', 0), Math.SQRT2);
  assert.deepEqual(
    [findLength('squeeze', 0.01), findLength('cut', 0), findLength('avoid', 0)],
    [undefined, undefined, undefined],
  );
});

/** Negative inside the polygon, by the non-zero rule. */
function getSignedDistance(point, points) {
  const edges = points.map((end, i) => [points.at(i - 1), end]);
  const getAngle = ([a, b]) =>
    Math.atan2(
      (a.x - point.x) * (b.y - point.y) - (a.y - point.y) * (b.x - point.x),
      (a.x - point.x) * (b.x - point.x) + (a.y - point.y) * (b.y - point.y),
    );
  const isInside = Math.abs(edges.reduce((sum, edge) => sum + getAngle(edge), 0)) > 3;
  return (
    Math.min(...edges.map(([a, b]) => getDistanceToSegment(point, a, b))) * (isInside ? -1 : 1)
  );
}

test('fillShape sets the cells that a shape and its margin overlap', () => {
  const SAMPLE_COUNT = 8;
  forSeeds(150, (random) => {
    const world = new WorldGrid(new Grid(9, 7), { cellSize: 4, origin: [-6, 2] });
    const pickPoint = () => ({ x: -14 + 50 * random.next(), y: -6 + 44 * random.next() });
    const { x, y } = pickPoint();
    const [width, height, radius] = [20, 20, 12].map((limit) => limit * random.next());
    const points = random.some(3, 7, pickPoint);
    const corners = [0, 1, 3, 2].map((i) => ({ x: x + (i & 1) * width, y: y + (i >> 1) * height }));
    const [shape, measureDistance] = random.pick([
      [{ x, y, radius }, (point) => getDistance(point, { x, y }) - radius],
      [{ x, y, width, height }, (point) => getSignedDistance(point, corners)],
      [{ points }, (point) => getSignedDistance(point, points)],
    ]);
    const margin = random.pick([0, 0, 1.5, 7]);
    world.fillShape(shape, 3, { margin });
    world.grid.toCosts().forEach((cost, cell) => {
      let distance = Infinity;
      for (let i = 0; i <= SAMPLE_COUNT; i++) {
        for (let j = 0; j <= SAMPLE_COUNT; j++) {
          const sample = {
            x: -6 + 4 * ((cell % 9) + i / SAMPLE_COUNT),
            y: 2 + 4 * (Math.floor(cell / 9) + j / SAMPLE_COUNT),
          };
          distance = Math.min(distance, measureDistance(sample));
        }
      }
      // Each point of the cell is within 0.36 of a sample.
      assert.ok(
        cost === 3 ? distance < margin + 0.36 : distance >= margin,
        `cell ${cell} of ${formatValue({ shape, margin })}`,
      );
    });
  });
});

test('fillShape leaves the cells that a shape only touches', () => {
  const listWalls = (shape, options) => {
    const world = new WorldGrid(new Grid(6, 6), { cellSize: 0.1 });
    world.fillShape(shape, WALL, options);
    return [...world.grid.toCosts().keys()].filter(
      (cell) => world.grid.get([cell % 6, Math.floor(cell / 6)]) === WALL,
    );
  };
  assert.deepEqual(listWalls({ x: 0.1, y: 0.3, width: 0.2, height: 0.1 }), [19, 20]);
  assert.deepEqual(listWalls({ x: 0.3, y: 0.3, radius: 0.1 }), [14, 15, 20, 21]);
  assert.deepEqual(
    listWalls({
      points: [
        [0, 0],
        [0.2, 0],
        [0, 0.2],
      ],
    }),
    [0, 1, 6],
  );
  assert.deepEqual(listWalls({ x: 0.25, y: 0.25, width: 0, height: 0.2 }), []);
  assert.deepEqual(listWalls({ x: 0.25, y: 0.25, radius: 0 }, { margin: 0.05 }), [14]);
  assert.deepEqual(listWalls({ x: 5, y: 5, radius: 1 }), []);
  assert.equal(listWalls({ x: -1e30, y: -1e30, width: 3e30, height: 3e30 }).length, 36);
});

test('a distant point moves to the nearest, as a near one does', () => {
  const world = new WorldGrid(new Grid(10, 10));
  assert.deepEqual(world.grid.findNearestOpen([1e9, 5]), { x: 9, y: 5 });
  assert.deepEqual(world.findPath([1, 1], [1e30, 9], { closest: true }).waypoints[1], {
    x: 10,
    y: 9,
  });
});

test('a body does not cut a corner through a costly cell', () => {
  const grid = Grid.fromText('....\n..#.\n.X..\n....', {
    moves: 8,
    corners: 'cut',
    costs: { X: 1000 },
  });
  assert.ok(new WorldGrid(grid).findPath([1.5, 1.5], [2.5, 2.5], { radius: 0.3 }).cost < 5);
});
