import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid, WALL, WorldGrid } from 'waystar';
import { GridWorker } from 'waystar/worker';

const MAP = `
  .....
  ..#..
  ..#..`;
const createWorld = () => new WorldGrid(Grid.fromText(MAP), { cellSize: 10, origin: [-10, -20] });
const ENDS = [
  [0, 0],
  [30, 0],
];
const WAYPOINTS = [
  { x: 0, y: 0 },
  { x: 10, y: -10 },
  { x: 20, y: -10 },
  { x: 30, y: 0 },
];

// This must be the first test: it covers the move of existing objects to the patched module.
test('grids and paused searches that predate the first WorldGrid keep working', () => {
  const grid = Grid.fromText(MAP);
  grid.prepare();
  const search = grid.search([0, 2], [4, 2]);
  search.run({ steps: 3 });
  const field = grid.createDynamicFlowField([4, 2]);
  field.update();
  const heuristic = () => new WorldGrid(grid).cellSize;
  assert.throws(() => grid.findPath([0, 0], [4, 2], { heuristic }), /inside a heuristic/);
  assert.equal(new WorldGrid(grid).findPath([0, 0], [4, 0]).length, 4);
  assert.deepEqual([search.run(), search.path.cost, grid.prepared], ['found', 8, true]);
  grid.set([2, 1], 1);
  assert.deepEqual([field.update(), field.cost([0, 2])], ['ready', 6]);
});

test('a path is plain data, and getPointAt follows it', () => {
  const path = createWorld().findPath(...ENDS);
  const length = 10 + 2 * Math.sqrt(200);
  const expected = {
    waypoints: WAYPOINTS,
    length,
    cost: length / 10,
    optimal: true,
    partial: false,
    expanded: 4,
    linkIndices: [],
  };
  for (const copy of [{ ...path }, structuredClone(path), JSON.parse(JSON.stringify(path))])
    assert.deepEqual(copy, expected);
  path.waypoints.shift();
  assert.deepEqual(
    [-5, 0, length / 2, length, Infinity].map((distance) => path.getPointAt(distance)),
    [WAYPOINTS[0], WAYPOINTS[0], { x: 15, y: -10 }, WAYPOINTS[3], WAYPOINTS[3]],
  );
});

test('a link adds its cost and no length', () => {
  const world = createWorld();
  world.grid.link([1, 2], [3, 2], 0.25);
  const path = world.findPath([-5, 5], [35, 5]);
  assert.deepEqual([path.length, path.cost, path.linkIndices], [20, 2.25, [2]]);
  assert.deepEqual(
    [9, 10, 11].map((distance) => path.getPointAt(distance).x),
    [4, 25, 26],
  );
});

test('toCell and toWorld convert between points and cells', () => {
  const world = createWorld();
  assert.deepEqual(
    [
      [-10, -20],
      [9.9, 0],
      [40, 0],
      [-10.1, 0],
    ].map((point) => world.toCell(point)),
    [{ x: 0, y: 0 }, { x: 1, y: 2 }, null, null],
  );
  assert.deepEqual(world.toWorld([1, 2]), { x: 5, y: 5 });
});

test('a search steps through the cells beside the corners', () => {
  const search = createWorld().search(...ENDS);
  const steps = [...search];
  assert.deepEqual(
    steps.map(({ node }) => [node.x, node.y]),
    [
      [1, 2],
      [1, 0],
      [3, 0],
      [4, 2],
    ],
  );
  assert.ok(Math.abs(steps.at(-1).g - search.path.cost) < 1e-6);
  assert.deepEqual(search.inspect([3, 0]).parent, { x: 1, y: 0 });
  assert.deepEqual(search.path.waypoints, WAYPOINTS);
});

test('every step is on the grid when a search goes on from corners to cells', () => {
  const grid = Grid.fromText('.5.\n#5.\n...', { moves: 8, costs: { 5: 5 } });
  const search = new WorldGrid(grid).search([0.5, 0.5], [2.5, 2.5]);
  for (const { node, g } of search) assert.ok(grid.contains(node) && g < Infinity);
  assert.equal(search.status, 'found');
});

test('a distant costly cell does not lengthen a path', () => {
  const world = createWorld();
  world.grid.set([0, 0], 9);
  const { waypoints, optimal } = world.findPath(...ENDS);
  assert.deepEqual([waypoints, optimal], [WAYPOINTS, false]);
});

test('workers give the same paths, and see edits', async () => {
  const world = createWorld();
  using worker = await GridWorker.from(world, { workers: 2 });
  const options = { radius: 3, closest: true };
  const path = await worker.findPath(...ENDS, options);
  assert.deepEqual(path.toJSON(), world.findPath(...ENDS, options).toJSON());
  assert.deepEqual(path.getPointAt(7), world.findPath(...ENDS, options).getPointAt(7));
  await worker.prepare({ radius: 3 });
  world.fillShape({ x: 15, y: -15, radius: 1 }, WALL);
  const paths = await worker.findPaths([
    ENDS,
    [
      [0, 0],
      [0, -10],
    ],
  ]);
  assert.deepEqual(
    paths.map((other) => other?.length),
    [undefined, 10],
  );
  await assert.rejects(worker.findPath([Number.NaN, 0], [0, 0]), /findPath: from must be/);
  await assert.rejects(worker.findPath(...ENDS, { signal: AbortSignal.abort() }), {
    name: 'AbortError',
  });
});

test('bad input gets an error that names it, and changes nothing', () => {
  const world = createWorld();
  const { grid } = world;
  const { version } = grid;
  const cases = [
    [
      () => new WorldGrid(new Grid(2, 2, { moves: 'hex-odd-r' })),
      /grid\.moves .* hexes; received "hex-odd-r"/,
    ],
    [() => new WorldGrid({}), /grid must be a Grid/],
    [() => new WorldGrid(grid, { cellSize: 0 }), /options\.cellSize .*; received 0/],
    [() => new WorldGrid(grid, { origin: [Infinity, 0] }), /options\.origin .* finite/],
    [() => world.findPath([Number.NaN, 0], [0, 0]), /from .* finite .*NaN/],
    [() => world.findPath([0, 0], { x: 0, y: -Infinity }), /to .* finite/],
    [() => world.findPath(...ENDS, { radius: -1 }), /options\.radius .*; received -1/],
    [() => world.findPath(...ENDS, { avoid: [[0.5, 0]] }), /options\.avoid\[0\] must be a cell/],
    [() => world.findPath(...ENDS, { size: 2 }), /the key "size"/],
    [() => world.findPaths([ENDS, 7]), /pairs\[1\] must be \[from, to\]/],
    [() => world.search(...ENDS, { maxCost: -1 }), /search: options\.maxCost/],
    [() => world.castRay(...ENDS, { radius: Number.NaN }), /castRay: options\.radius/],
    [() => world.fillShape({ x: 0, y: 0 }, WALL), /shape must be \{ x, y, width, height \}/],
    [() => world.fillShape({ x: 0, y: 0, width: -1, height: 1 }, WALL), /shape\.width/],
    [
      () =>
        world.fillShape(
          {
            points: [
              [0, 0],
              [9, 9],
            ],
          },
          WALL,
        ),
      /at least 3 points/,
    ],
    [
      () =>
        world.fillShape(
          {
            points: [
              [0, 0],
              [9, 9],
              [0, Number.NaN],
            ],
          },
          WALL,
        ),
      /shape\.points\[2\]/,
    ],
    [() => world.fillShape({ x: 0, y: 0, radius: 9 }, 0), /fillShape: cost/],
    [() => world.fillShape({ x: 0, y: 0, radius: 9 }, WALL, { margin: -1 }), /options\.margin/],
    [() => world.toWorld([0.5, 0]), /cell must be a point of integers/],
    [() => world.prepare({ radius: -1 }), /prepare: options\.radius/],
    [() => world.findPath(...ENDS).getPointAt(Number.NaN), /getPointAt: distance/],
    [() => grid.findNearestOpen([0, 0], { reachableFrom: [9, 9] }), /options\.reachableFrom/],
    [() => grid.findPath([0, 0], [1, 0], { tieBreak: 'straight' }), /"runs", "line"/],
  ];
  for (const [call, pattern] of cases) assert.throws(call, pattern);
  assert.equal(grid.version, version);
  grid.dispose();
  assert.throws(() => world.findPath(...ENDS), /disposed of/);
});
