// An oracle for movement at any angle: Dijkstra's algorithm on a brute-force visibility graph. All
// coordinates are in cells, and a body is a square whose half-width is `radius`.

const EPSILON = 1e-7;

export const getDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const interpolate = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

export function getDistanceToSegment(point, a, b) {
  const squaredLength = getDistance(a, b) ** 2 || 1;
  const t = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / squaredLength;
  return getDistance(point, interpolate(a, b, Math.max(0, Math.min(t, 1))));
}

/** The fractions of the segment at which it crosses a line of the grid, and 0 and 1, in order. */
export function listCrossings(a, b) {
  const fractions = [0, 1];
  for (const axis of ['x', 'y']) {
    const [low, high] = [Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis])];
    for (let line = Math.ceil(low); line < high; line++)
      fractions.push((line - a[axis]) / (b[axis] - a[axis]));
  }
  return fractions.sort((first, second) => first - second);
}

/** Whether the segment enters the interior of the cell (x, y) enlarged by `margin`. */
function entersBox(a, b, { x, y }, margin) {
  const span = { x: b.x - a.x, y: b.y - a.y };
  const offset = { x: (a.x + b.x) / 2 - x - 0.5, y: (a.y + b.y) / 2 - y - 0.5 };
  const half = 0.5 + margin;
  // The separating axes are x, y and the normal of the segment.
  return (
    Math.abs(offset.x) < half + Math.abs(span.x) / 2 &&
    Math.abs(offset.y) < half + Math.abs(span.y) / 2 &&
    Math.abs(offset.x * span.y - offset.y * span.x) <= half * (Math.abs(span.x) + Math.abs(span.y))
  );
}

export class WorldOracle {
  /** `map` has `width`, `height`, row-major `costs`, `canSqueeze` and `links`, a list of
   * `{ from, to, cost }` with cells. */
  constructor(map, radius = 0) {
    this.map = map;
    this.radius = radius;
    this.walls = [];
    for (let y = -1; y <= map.height; y++) {
      for (let x = -1; x <= map.width; x++) if (this.isWall(x, y)) this.walls.push({ x, y });
    }
    this.pinches = [];
    for (let y = 1; y < map.height; y++) {
      for (let x = 1; x < map.width; x++) {
        const [a, b, c, d] = this.#listWallsAround(x, y);
        if (a === d && b === c && a !== b && !map.canSqueeze) this.pinches.push({ x, y });
      }
    }
  }

  #listWallsAround = (x, y) => [0, 1, 2, 3].map((i) => this.isWall(x - (i & 1), y - (i >> 1)));

  getCost(x, y) {
    const { width, height, costs } = this.map;
    return x >= 0 && y >= 0 && x < width && y < height ? costs[y * width + x] : Infinity;
  }

  isWall(x, y) {
    return this.getCost(x, y) === Infinity;
  }

  /** The cost of an open cell that touches `point`, as `select` chooses, or else `Infinity`. */
  getCostAt({ x, y }, select = Math.min) {
    const costs = [0, 1, 2, 3]
      .map((i) =>
        this.getCost(
          Math.floor(x + (i & 1 ? EPSILON : -EPSILON)),
          Math.floor(y + (i & 2 ? EPSILON : -EPSILON)),
        ),
      )
      .filter(Number.isFinite);
    return costs.length > 0 ? select(...costs) : Infinity;
  }

  /** The sum of cost times length along the segment. `select` applies along an edge. */
  integrateCost(a, b, select = Math.min) {
    const fractions = listCrossings(a, b);
    return fractions.slice(1).reduce((sum, end, i) => {
      const cost = this.getCostAt(interpolate(a, b, (fractions[i] + end) / 2), select);
      return cost === Infinity ? cost : sum + cost * (end - fractions[i]) * getDistance(a, b);
    }, 0);
  }

  isClear(a, b = a) {
    if (this.getCostAt(a) === Infinity || this.getCostAt(b) === Infinity) return false;
    if (this.radius > 0)
      return !this.walls.some((wall) => entersBox(a, b, wall, this.radius - EPSILON));
    const passesPinch = (pinch) =>
      getDistanceToSegment(pinch, a, b) < EPSILON &&
      Math.min(getDistance(pinch, a), getDistance(pinch, b)) > EPSILON;
    return !this.pinches.some(passesPinch) && this.integrateCost(a, b) < Infinity;
  }

  /** The Euclidean distance from the segment to the nearest wall, or to the edge of the map. */
  measureClearance(a, b = a) {
    if (this.getCostAt(a) === Infinity) return 0;
    const getWallDistance = (wall) => {
      if (entersBox(a, b, wall, 0)) return 0;
      const clamp = (value, low) => Math.max(low, Math.min(value, low + 1));
      return Math.min(
        ...[a, b].map((end) =>
          getDistance(end, { x: clamp(end.x, wall.x), y: clamp(end.y, wall.y) }),
        ),
        ...[0, 1, 2, 3].map((i) =>
          getDistanceToSegment({ x: wall.x + (i & 1), y: wall.y + (i >> 1) }, a, b),
        ),
      );
    };
    return Math.min(...this.walls.map(getWallDistance));
  }

  /** Where the body stands to use a link at `cell`. */
  getLinkPoint({ x, y }) {
    const size = Math.max(Math.ceil(2 * this.radius - EPSILON), 1);
    return { x: x + size / 2, y: y + size / 2 };
  }

  #listCorners() {
    const corners = new Map();
    for (const wall of this.walls) {
      for (let i = 0; i < 4; i++) {
        const [dx, dy] = [i & 1 ? 1 : -1, i & 2 ? 1 : -1];
        if (this.isWall(wall.x + dx, wall.y) || this.isWall(wall.x, wall.y + dy)) continue;
        const half = 0.5 + this.radius;
        const corner = { x: wall.x + 0.5 + dx * half, y: wall.y + 0.5 + dy * half };
        const isPinch = this.pinches.some((pinch) => getDistance(pinch, corner) < EPSILON);
        if (!isPinch && this.isClear(corner)) corners.set(`${corner.x},${corner.y}`, corner);
      }
    }
    return [...corners.values()];
  }

  /** Returns a function that gives the lowest cost from `start` to a point, if each cell costs
   * `cellCost`. */
  measureFrom(start, cellCost = 1) {
    const links = this.map.links
      .map(({ from, to, cost }) => ({
        from: this.getLinkPoint(from),
        to: this.getLinkPoint(to),
        cost,
      }))
      .filter(({ from, to }) => this.isClear(from) && this.isClear(to));
    const open = new Map(
      [...this.#listCorners(), ...links.flatMap(({ from, to }) => [from, to])].map((point) => [
        point,
        Infinity,
      ]),
    );
    open.set({ ...start }, this.isClear(start) ? 0 : Infinity);
    const settled = [];
    while (open.size > 0) {
      const [point, cost] = open.entries().reduce((a, b) => (b[1] < a[1] ? b : a));
      if (cost === Infinity) break;
      open.delete(point);
      settled.push({ point, cost });
      for (const [other, otherCost] of open) {
        const walkedCost = cost + cellCost * getDistance(point, other);
        if (walkedCost < otherCost && this.isClear(point, other)) open.set(other, walkedCost);
      }
      for (const link of links) {
        if (link.from === point && cost + link.cost < open.get(link.to))
          open.set(link.to, cost + link.cost);
      }
    }
    return (goal) =>
      settled.reduce((best, { point, cost }) => {
        const total = cost + cellCost * getDistance(point, goal);
        return total < best && this.isClear(point, goal) ? total : best;
      }, Infinity);
  }
}
