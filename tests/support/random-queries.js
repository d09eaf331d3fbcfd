import { toPoint, toPoints } from './grid-model.js';
import { cheapestCost } from './grid-oracle.js';

/** Options that say which paths are allowed and what they cost. */
export const RULE_OPTIONS = ['avoid', 'stopAt', 'within', 'closest', 'size', 'turnCost', 'maxCost'];
/** Every option of findPath; 'method' stands for `algorithm`, `heuristic` and `weight`. */
export const ALL_OPTIONS = [...RULE_OPTIONS, 'goals', 'method', 'tieBreak'];

export const FIELD_OPTIONS = ['goals', 'avoid', 'stopAt', 'within', 'size', 'maxCost'];

/** A query `{ from, to, options }` that uses each of `features` with the given probability. */
export function createRandomQuery(random, fixture, features = ALL_OPTIONS, probability = 0.25) {
  const { model } = fixture;
  const shouldUse = (feature) => features.includes(feature) && random.chance(probability);
  const from = fixture.pickEndpoint(random);
  const to = shouldUse('goals')
    ? random.some(0, 5, () => fixture.pickEndpoint(random))
    : fixture.pickEndpoint(random);
  const options = {};
  if (shouldUse('avoid')) {
    options.avoid = random.some(0, 8, () => fixture.pickEndpoint(random));
    if (random.chance(0.3)) options.avoid.push(from);
  }
  if (shouldUse('stopAt')) {
    options.stopAt = random.some(0, 24, () => fixture.pickEndpoint(random));
    if (random.chance(0.3)) options.stopAt.push(from, ...toPoints(to));
  }
  if (shouldUse('within')) options.within = random.int(0, 4);
  if (shouldUse('closest')) options.closest = true;
  if (shouldUse('size')) options.size = model.isHex ? 1 : random.pick([1, 2, 2, 2, 3]);
  if (shouldUse('turnCost')) {
    options.turnCost = random.pick([0.01, 0.5, 1, 3, 1000]);
    const start = toPoint(from);
    const facedPoint = random.pick(model.listAdjacentUnbounded(start));
    if (random.chance(0.5)) options.facing = [facedPoint.x - start.x, facedPoint.y - start.y];
  }
  if (shouldUse('maxCost')) {
    const optimalCost = cheapestCost(model, from, to, options);
    const scale = optimalCost < Infinity ? optimalCost : 6 * fixture.drawCost();
    options.maxCost = scale * random.pick([0, 0.5, 0.99, 1, 1, 1.01, 1.3, 3]);
  }
  if (shouldUse('method')) Object.assign(options, createRandomMethod(random, model, options));
  if (shouldUse('tieBreak')) options.tieBreak = 'line';
  return { from, to, options };
}

/** An `algorithm`, `heuristic` and `weight` that are valid together, for `model` and `options`. */
function createRandomMethod(random, model, { turnCost }) {
  const algorithms = ['auto', 'astar', 'astar', 'dijkstra', 'greedy'];
  if (!turnCost) algorithms.push('bfs');
  if (!turnCost && !model.isHex && model.diagonalCost <= 1.99) algorithms.push('jps', 'jps');
  const method = { algorithm: random.pick(algorithms) };
  if (method.algorithm === 'dijkstra' || method.algorithm === 'bfs') return method;
  if (random.chance(0.35)) {
    const squareHeuristics = model.isHex ? [] : ['manhattan', 'octile', 'chebyshev'];
    const arbitraryHeuristic = ({ x, y }, goal) => (x * 7 + y * 13 + goal.x) % 11;
    method.heuristic = random.pick(['zero', 'euclidean', arbitraryHeuristic, ...squareHeuristics]);
  }
  if (method.algorithm !== 'greedy' && random.chance(0.3)) {
    method.weight = random.pick([1, 1.1, 1.5, 4]);
  }
  return method;
}
