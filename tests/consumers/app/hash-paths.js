// Runs in every engine, so it imports by path and uses nothing but the language.
import { Graph, Grid, solve, WALL, WorldGrid } from './node_modules/waystar/dist/index.js';
import { createRandom } from './random.js';

const RULES = [
  { moves: 4 },
  { moves: 8 },
  { moves: 8, corners: 'cut', diagonalCost: 1.4 },
  { moves: 'hex-odd-r' },
  { moves: 'hex-even-q' },
];
const OPTIONS = [
  {},
  { algorithm: 'astar', heuristic: 'euclidean' },
  { algorithm: 'greedy' },
  { weight: 1.7 },
  { turnCost: 0.3 },
  { tieBreak: 'line' },
  { closest: true, maxCost: 20 },
];

/** Results that are repaired after edits to `grid`. */
function* generateRepairedResults(random, grid, pickPoint, drawCost) {
  const edit = () => grid.set(pickPoint(), random.chance(0.5) ? WALL : drawCost());
  const field = grid.createDynamicFlowField([pickPoint(), pickPoint()]);
  for (const options of OPTIONS) {
    const search = grid.search(pickPoint(), pickPoint(), options);
    while (search.run({ steps: 100 }) === 'running') edit();
    yield search.path;
    field.update({ steps: 600 });
    for (let i = 0; i < 10; i++) edit();
    yield [...field.nextCells];
    yield search.path && grid.findFirstBlocked(search.path);
  }
}

function* generateWorldResults(random, grid, drawCost) {
  const world = new WorldGrid(grid, { cellSize: 0.7, origin: [-3, 1.1] });
  const pickPoint = () => [-3 + 33 * random.next(), 1.1 + 28 * random.next()];
  for (let i = 0; i < 24; i++) {
    const options = { radius: random.pick([0, 0, 0.2, 0.35, 0.5]), closest: true };
    if (i === 12) world.prepare();
    const path = world.findPath(pickPoint(), pickPoint(), options);
    yield path;
    yield path?.getPointAt(path.length / 3);
    yield world.castRay(pickPoint(), pickPoint(), { radius: options.radius });
    if (i % 4 > 0) continue;
    const search = world.search(pickPoint(), pickPoint(), options);
    for (let slice = 0; search.run({ steps: 40 }) === 'running'; slice++) {
      const [x, y] = pickPoint();
      if (slice < 3) world.fillShape({ x, y, radius: 0.4 }, random.chance(0.5) ? WALL : drawCost());
    }
    yield search.path;
  }
}

function* generateGridResults(random, rules, drawCost) {
  const costs = Array.from({ length: 48 * 40 }, () => (random.chance(0.2) ? WALL : drawCost()));
  const grid = Grid.fromCosts(48, 40, costs, rules);
  const pickPoint = () => [random.int(0, 47), random.int(0, 39)];
  for (const options of OPTIONS) {
    for (let i = 0; i < 10; i++) yield grid.findPath(pickPoint(), pickPoint(), options);
  }
  yield [...grid.flowField(pickPoint()).nextCells];
  yield grid.range(pickPoint(), 9).points;
  if (typeof rules.moves === 'number') yield grid.smooth(grid.findPath(pickPoint(), pickPoint()));
  if (typeof rules.moves === 'number') yield* generateWorldResults(random, grid.clone(), drawCost);
  grid.prepare();
  for (let i = 0; i < 10; i++) yield grid.findPath(pickPoint(), pickPoint());
  yield* generateRepairedResults(random, grid, pickPoint, drawCost);
}

function* generateResults(random) {
  for (const rules of RULES) {
    yield* generateGridResults(random, rules, () => 1);
    yield* generateGridResults(random, rules, () => 0.1 + 5 * random.next());
  }
  const graph = new Graph();
  const pickNode = () => random.int(0, 199);
  for (let i = 0; i < 200; i++) graph.addNode(i, { x: 99 * random.next(), y: 99 * random.next() });
  for (let i = 0; i < 500; i++) graph.addEdge(pickNode(), pickNode());
  for (let i = 0; i < 50; i++) yield graph.findPath(pickNode(), pickNode());
  const search = graph.search(pickNode(), pickNode(), { algorithm: 'dijkstra' });
  while (search.run({ steps: 10 }) === 'running') graph.addEdge(pickNode(), pickNode());
  yield search.path;
  const neighbors = (n) => [n + 1, 2 * n].map((next) => [next, 1]);
  yield solve({ start: 1, neighbors, isGoal: (n) => n === 1000 });
}

/** "found:hash": the number of non-null results, and an FNV-1a hash of them all, costs included. */
export function hashPaths(seed) {
  let hash = 0x811c9dc5;
  let foundCount = 0;
  for (const result of generateResults(createRandom(seed))) {
    if (result) foundCount++;
    for (const char of JSON.stringify(result))
      hash = Math.imul(hash ^ char.charCodeAt(0), 0x1000193);
  }
  return `${foundCount}:${(hash >>> 0).toString(16)}`;
}
