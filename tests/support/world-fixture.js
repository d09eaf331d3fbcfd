// A random WorldGrid beside a plain description of it, and the checks of its paths.
import assert from 'node:assert/strict';
import { Grid, WALL, WorldGrid } from 'waystar';
import { getDistance, WorldOracle } from './world-oracle.js';

const TOLERANCE = 1e-6;

export function assertClose(actual, expected, message = '') {
  const isClose = actual === expected || Math.abs(actual - expected) <= TOLERANCE * (1 + expected);
  assert.ok(
    isClose && (expected < Infinity || actual === expected),
    `${actual} is not ${expected} ${message}`,
  );
}

export class WorldFixture {
  /** `cellCosts` are those that open cells may have. */
  constructor(random, { cellCosts = [random.pick([1, 1, 0.5, 3])], maxSide = 14 } = {}) {
    this.random = random;
    this.cellCosts = cellCosts;
    const [width, height] = [random.int(1, maxSide), random.int(1, maxSide)];
    const rules = random.pick([
      {},
      { moves: 8 },
      { moves: 8, corners: 'cut' },
      { moves: 8, corners: 'squeeze' },
    ]);
    const density = random.pick([0.03, 0.1, 0.2, 0.35]);
    const costs = Array.from({ length: width * height }, () =>
      random.chance(density) ? WALL : random.pick(cellCosts),
    );
    this.map = { width, height, costs, canSqueeze: rules.corners === 'squeeze', links: [] };
    this.grid = Grid.fromCosts(width, height, costs, rules);
    this.world = new WorldGrid(
      this.grid,
      random.pick([{}, { cellSize: 16, origin: [-40, 8] }, { cellSize: 0.3, origin: [1.7, -0.1] }]),
    );
    if (random.chance(0.25)) for (let count = random.int(1, 4); count--;) this.editLink();
  }

  pickCell() {
    return {
      x: this.random.int(0, this.map.width - 1),
      y: this.random.int(0, this.map.height - 1),
    };
  }

  pickRadius() {
    return this.random.pick([0, 0, 0, 0, 0.25, 0.3, 0.5, 0.5, 0.75, 1, 1.3, this.random.next()]);
  }

  /** In cells. Edges, corners, centres and points at `radius` from an edge are frequent. */
  pickPoint(radius = 0) {
    const pickOffset = () => this.random.pick([0, 0.5, 1, radius, 1 - radius, this.random.next()]);
    const { x, y } = this.pickCell();
    return { x: x + pickOffset(), y: y + pickOffset() };
  }

  /** Like `pickPoint`, but it tries a few times to find one where the body of `oracle` fits. */
  pickFittingPoint(oracle) {
    let point = this.pickPoint(oracle.radius);
    for (let i = 0; i < 20 && !oracle.isClear(point); i++) point = this.pickPoint(oracle.radius);
    return point;
  }

  editLink() {
    const { random, map } = this;
    const { from, to } =
      map.links.length > 0 && random.chance(0.3)
        ? random.pick(map.links)
        : { from: this.pickCell(), to: this.pickCell() };
    map.links = map.links.filter(
      (link) => getDistance(link.from, from) + getDistance(link.to, to) > 0,
    );
    if (random.chance(0.2)) return this.grid.unlink(from, to);
    const cost = random.pick([0, 1, 2.5, 9]);
    this.grid.link(from, to, cost);
    if (getDistance(from, to) > 0) map.links.push({ from, to, cost });
  }

  edit() {
    const { random, map } = this;
    if (map.links.length > 0 && random.chance(0.2)) return this.editLink();
    const cell = this.pickCell();
    const cost = random.chance(0.5) ? WALL : random.pick(this.cellCosts);
    map.costs[cell.y * map.width + cell.x] = cost;
    this.grid.set(cell, cost);
  }

  /** The oracle of a query from `start` that avoids the cells of `avoid`. */
  createOracle(radius, avoid = [], start = undefined) {
    const costs = [...this.map.costs];
    const isUnderStart = ({ x, y }) =>
      Math.max(Math.abs(x + 0.5 - start.x), Math.abs(y + 0.5 - start.y)) <
      0.5 + radius + (radius ? -1e-7 : 1e-7);
    for (const cell of avoid)
      if (!isUnderStart(cell)) costs[cell.y * this.map.width + cell.x] = WALL;
    return new WorldOracle({ ...this.map, costs }, radius);
  }

  toWorld({ x, y }) {
    const { origin, cellSize } = this.world;
    return { x: origin.x + x * cellSize, y: origin.y + y * cellSize };
  }

  toCells({ x, y }) {
    const { origin, cellSize } = this.world;
    return { x: (x - origin.x) / cellSize, y: (y - origin.y) / cellSize };
  }

  /** The arguments of `findPath`, from points and a radius in cells. */
  toArguments(from, to, options) {
    const radius = (options.radius ?? 0) * this.world.cellSize;
    return [this.toWorld(from), this.toWorld(to), { ...options, radius }];
  }

  /** Checks each segment and link of `path`. Returns the sum of its costs along the way. */
  checkSegments(path, oracle, selectEdgeCost = Math.min) {
    const points = path.waypoints.map((point) => this.toCells(point));
    let [length, cost] = [0, 0];
    assert.ok(oracle.measureClearance(points[0]) >= oracle.radius - TOLERANCE, 'the start fits');
    points.slice(1).forEach((to, i) => {
      const from = points[i];
      if (path.linkIndices.includes(i + 1)) {
        const isAt = (cell, point) => getDistance(oracle.getLinkPoint(cell), point) < TOLERANCE;
        const link = this.map.links.find((other) => isAt(other.from, from) && isAt(other.to, to));
        assert.ok(link, `waypoint ${i + 1} is reached by a link`);
        cost += link.cost;
        return;
      }
      assert.ok(getDistance(from, to) > 1e-9, `waypoint ${i + 1} differs from the one before`);
      if (oracle.radius === 0) assert.ok(oracle.isClear(from, to), `segment ${i} is clear`);
      else
        assert.ok(
          oracle.measureClearance(from, to) >= oracle.radius - 1e-7,
          `segment ${i} has clearance`,
        );
      length += getDistance(from, to);
      cost += oracle.integrateCost(from, to, selectEdgeCost);
    });
    assertClose(path.length / this.world.cellSize, length, 'in length');
    return cost;
  }

  describe() {
    const { width, costs, links } = this.map;
    const rows = Array.from({ length: this.map.height }, (_, y) =>
      costs
        .slice(y * width, (y + 1) * width)
        .map((cost) => (cost === WALL ? '#' : cost === this.cellCosts[0] ? '.' : cost))
        .join(''),
    );
    const { moves, corners } = this.grid;
    return `${rows.join('\n')}\n${JSON.stringify({ moves, corners, links, cellSize: this.world.cellSize })}`;
  }
}
