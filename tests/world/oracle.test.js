import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatValue, forSeeds, withErrorContext } from '../support/property.js';
import { assertClose, WorldFixture } from '../support/world-fixture.js';
import { getDistance } from '../support/world-oracle.js';

/** Ends where a square body fits or nothing does, so that the oracle's answer is the only one. */
function pickQuery(fixture, radius) {
  const { random } = fixture;
  const bare = fixture.createOracle(radius);
  const pickEnd = (oracle) => {
    const point = fixture.pickFittingPoint(oracle);
    const fitsOnlyRound = !oracle.isClear(point) && bare.measureClearance(point) > radius - 1e-6;
    return fitsOnlyRound && radius > 0 ? { x: -1, y: 0 } : point;
  };
  const from = pickEnd(bare);
  const avoid = random.chance(0.25) ? random.some(1, 5, () => fixture.pickCell()) : [];
  return { from, to: pickEnd(fixture.createOracle(radius, avoid, from)), avoid };
}

/** Checks `path` against the map as it is now. */
function checkShortestPath(fixture, path, { from, to, avoid }, radius) {
  const oracle = fixture.createOracle(radius, avoid, from);
  const expectedCost = oracle.measureFrom(from, fixture.cellCosts[0])(to);
  const describe = () => `${fixture.describe()}\n${formatValue({ from, to, avoid, radius, path })}`;
  withErrorContext(describe, () => {
    const fitsOnlyRound = (point) =>
      !oracle.isClear(point) && oracle.measureClearance(point) > radius - 1e-6;
    if (path && radius > 0 && [from, to].some(fitsOnlyRound))
      return fixture.checkSegments(path, oracle);
    assertClose(path?.cost ?? Infinity, expectedCost);
    if (!path) return;
    assertClose(fixture.checkSegments(path, oracle), expectedCost);
    assert.deepEqual(path.waypoints[0], fixture.toWorld(from));
    assertClose(getDistance(path.waypoints.at(-1), fixture.toWorld(to)), 0);
    assert.deepEqual([path.optimal, path.partial], [radius === 0, false]);
  });
  return expectedCost;
}

test('paths are shortest, through edits, avoided cells, links and prepare', () => {
  let foundCount = 0;
  forSeeds(250, (random) => {
    const fixture = new WorldFixture(random);
    const radii = [fixture.pickRadius(), fixture.pickRadius()];
    for (let i = 0; i < 10; i++) {
      const radius = random.pick(radii);
      if (random.chance(0.15)) fixture.world.prepare({ radius: radius * fixture.world.cellSize });
      if (random.chance(0.4)) for (let count = random.int(1, 3); count--;) fixture.edit();
      const query = pickQuery(fixture, radius);
      const [from, to, options] = fixture.toArguments(query.from, query.to, {
        radius,
        avoid: query.avoid,
      });
      const path = fixture.world.findPath(from, to, options);
      const cost = checkShortestPath(fixture, path, query, radius);
      if (!path) continue;
      foundCount++;
      assertClose(fixture.world.findPath(from, to, { ...options, maxCost: path.cost }).cost, cost);
      if (cost > 0.01)
        assert.equal(fixture.world.findPath(from, to, { ...options, maxCost: cost * 0.999 }), null);
    }
  });
  assert.ok(foundCount > 0);
});

test('a sliced search ends with a shortest path on the map as it then is', () => {
  forSeeds(400, (random) => {
    const fixture = new WorldFixture(random);
    const radius = fixture.pickRadius();
    const query = pickQuery(fixture, radius);
    const search = fixture.world.search(
      ...fixture.toArguments(query.from, query.to, { radius, avoid: query.avoid }),
    );
    for (let slice = 0; search.run({ steps: random.int(1, 6) }) === 'running'; slice++) {
      if (slice < 30 && random.chance(0.7)) fixture.edit();
      // Other queries share the cached graph.
      if (random.chance(0.3))
        fixture.world.findPath(
          ...fixture.toArguments(fixture.pickPoint(), fixture.pickPoint(), { radius }),
        );
    }
    checkShortestPath(fixture, search.path, query, radius);
  });
});

/** Every point of a lattice that includes all the nearest positions of the tests below. */
function listSamples({ map }, radius, target) {
  const listCoordinates = (length, targetCoordinate) => [
    targetCoordinate,
    ...Array.from({ length: length + 1 }, (_, line) => [line - radius, line + radius]).flat(),
  ];
  return listCoordinates(map.width, target.x).flatMap((x) =>
    listCoordinates(map.height, target.y).map((y) => ({ x, y })),
  );
}

test('closest moves each end to the nearest point that is possible', () => {
  forSeeds(200, (random) => {
    const fixture = new WorldFixture(random, { maxSide: 9 });
    const radius = fixture.pickRadius();
    const pickEnd = () => ({
      x: random.next() * (fixture.map.width + 4) - 2,
      y: random.next() * (fixture.map.height + 4) - 2,
    });
    const [from, to] = [pickEnd(), pickEnd()];
    const oracle = fixture.createOracle(radius);
    const pathArguments = fixture.toArguments(from, to, { radius, closest: true });
    const search = fixture.world.search(...pathArguments);
    search.run();
    for (const path of [fixture.world.findPath(...pathArguments), search.path]) {
      const describe = () => `${fixture.describe()}\n${formatValue({ from, to, radius, path })}`;
      withErrorContext(describe, () => {
        const getLeastDistance = (target, isPossible) =>
          getDistance(
            target,
            listSamples(fixture, radius, target)
              .sort((a, b) => getDistance(a, target) - getDistance(b, target))
              .find(isPossible) ?? { x: Infinity, y: 0 },
          );
        const startDistance = getLeastDistance(from, (point) => oracle.isClear(point));
        assert.equal(path === null, startDistance === Infinity);
        if (!path) return;
        const cost = fixture.checkSegments(path, oracle);
        const [start, goal] = [0, -1].map((index) => fixture.toCells(path.waypoints.at(index)));
        assert.equal(path.partial, getDistance(goal, to) > 1e-6);
        // An end where only a round body fits stays where it is.
        if (!oracle.isClear(start) || !oracle.isClear(goal)) return;
        const getCost = oracle.measureFrom(start, fixture.cellCosts[0]);
        assertClose(getDistance(start, from), startDistance, 'from the start');
        assertClose(
          getDistance(goal, to),
          getLeastDistance(to, (point) => getCost(point) < Infinity),
          'from the goal',
        );
        assertClose(cost, getCost(goal));
      });
    }
  });
});

test('closest with maxCost stays within it, and gets no farther than it starts', () => {
  forSeeds(300, (random) => {
    const fixture = new WorldFixture(random, random.chance(0.5) ? { cellCosts: [1, 1, 1, 4] } : {});
    const radius = fixture.pickRadius();
    const oracle = fixture.createOracle(radius);
    const [from, to] = [fixture.pickFittingPoint(oracle), fixture.pickPoint()];
    if (!oracle.isClear(from)) return;
    const maxCost = random.pick([0, 0.3, 2, 5, 11]);
    const path = fixture.world.findPath(
      ...fixture.toArguments(from, to, { radius, closest: true, maxCost }),
    );
    withErrorContext(
      () => `${fixture.describe()}\n${formatValue({ from, to, radius, maxCost, path })}`,
      () => {
        fixture.checkSegments(path, oracle);
        assert.ok(path.cost <= maxCost + 1e-6);
        const goal = fixture.toCells(path.waypoints.at(-1));
        assert.equal(path.partial, getDistance(goal, to) > 1e-6);
        assert.ok(getDistance(goal, to) <= getDistance(from, to) + 1e-6);
      },
    );
  });
});

test('where costs vary, a path has clearance and costs no more than the grid path', () => {
  forSeeds(300, (random) => {
    const cellCosts = random.pick([
      [1, 2, 5],
      [1, 1, 1, 1, 1, 9],
      [1, 1, 0.5, 3],
    ]);
    const fixture = new WorldFixture(random, { cellCosts });
    const { grid, world } = fixture;
    if (random.chance(0.3)) grid.prepare();
    for (let i = 0; i < 6; i++) {
      const radius = fixture.pickRadius();
      const oracle = fixture.createOracle(radius);
      const cells = [fixture.pickCell(), fixture.pickCell()];
      const isCentered = radius === 0 && random.chance(0.7);
      const { from, to } = isCentered
        ? { from: oracle.getLinkPoint(cells[0]), to: oracle.getLinkPoint(cells[1]) }
        : pickQuery(fixture, radius);
      const pathArguments = fixture.toArguments(from, to, { radius });
      const search = world.search(...pathArguments);
      search.run();
      for (const path of [world.findPath(...pathArguments), search.path]) {
        withErrorContext(
          () => `${fixture.describe()}\n${formatValue({ from, to, radius, path })}`,
          () => {
            assert.equal(path === null, oracle.measureFrom(from)(to) === Infinity);
            if (!path) return;
            const cost = fixture.checkSegments(path, oracle);
            const maxCost = fixture.checkSegments(path, oracle, Math.max);
            // The first cell of each part is charged as on the grid.
            const allowance = 1.5 * (1 + path.linkIndices.length) * Math.max(...cellCosts);
            if (radius <= 0.5)
              assert.ok(
                path.cost >= 0.8 * cost - allowance && path.cost <= maxCost + allowance,
                `${cost}`,
              );
            if (isCentered) assert.ok(path.cost <= grid.findPath(...cells).cost + 1e-6);
          },
        );
      }
      const cost = world.findPath(...pathArguments)?.cost;
      if (cost !== undefined) {
        const [start, goal, options] = pathArguments;
        assert.equal(world.findPath(start, goal, { ...options, maxCost: cost }).cost, cost);
      }
      fixture.edit();
    }
  });
});

test('a sliced search where costs vary follows edits', () => {
  forSeeds(200, (random) => {
    const fixture = new WorldFixture(random, {
      cellCosts: random.pick([
        [1, 2, 5],
        [1, 1, 1, 9],
      ]),
    });
    const radius = fixture.pickRadius();
    const { from, to } = pickQuery(fixture, radius);
    const search = fixture.world.search(...fixture.toArguments(from, to, { radius }));
    for (let slice = 0; search.run({ steps: random.int(1, 9) }) === 'running'; slice++)
      if (slice < 30) fixture.edit();
    const oracle = fixture.createOracle(radius);
    withErrorContext(
      () => `${fixture.describe()}\n${formatValue({ from, to, radius, path: search.path })}`,
      () => {
        if (search.path) fixture.checkSegments(search.path, oracle);
        else assert.equal(oracle.measureFrom(from)(to), Infinity);
      },
    );
  });
});
