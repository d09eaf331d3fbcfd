import type { Point, PointLike, WorldPath, WorldSearch } from 'waystar';
import { formatCost, type Scene, Stepper, type Verdict } from 'waystar/view';
import type { Level } from '../shared/boards.js';
import {
  type AnyAngleQuery,
  createAnyAngleQuery,
  findBestPathIndex,
  toScenePoints,
} from './any-angle-query.js';

/** The counterpart of `Trial` for a `WorldGrid`. It shows the search to the cheapest goal. */
export class AnyAngleTrial {
  stepper: Stepper<Point, WorldPath, PointLike>;
  readonly #level: Level;
  readonly #query: AnyAngleQuery;
  /** With several goals, the paths to those that have been searched. */
  readonly #goalPaths: (WorldPath | null)[] = [];
  #goalSearch?: WorldSearch;

  constructor(level: Level, radius: number) {
    this.#level = { ...level };
    this.#query = createAnyAngleQuery(level, radius);
    this.stepper = new Stepper(() => this.#createSearch(0));
  }

  /** Advances to `step` for about `ms` milliseconds. Returns true if no work remains. */
  seek(step: number, ms: number): boolean {
    const deadline = performance.now() + ms;
    return this.#selectGoal(deadline) && this.stepper.seek(step, deadline);
  }

  /** The scene at the step last passed to `seek`. */
  get scene(): Scene {
    const { search, fullSearch, current } = this.stepper;
    const scene = { ...this.#level, search };
    if (search === fullSearch) return { ...scene, path: toScenePoints(fullSearch.path) };
    return { ...scene, trail: listAncestors(search, current) };
  }

  get verdict(): Verdict {
    const { finished, fullSearch } = this.stepper;
    const { path } = fullSearch;
    if (!finished) return { kind: 'searching', text: 'Searching…' };
    if (!path) return { kind: 'unreachable', text: 'The body fits nowhere on this map.' };
    if (path.partial) {
      const text = 'The body cannot reach the goal, so it stops at the nearest point.';
      return { kind: 'unreachable', text };
    }
    const length = `${formatCost(path.length)} cells long`;
    if (path.optimal)
      return { kind: 'guaranteed', text: `The shortest path, guaranteed: ${length}.` };
    const cause = this.#query.options.radius ? 'with a radius' : 'on mixed terrain';
    return { kind: 'cheapest', text: `${length}. Not guaranteed to be the cheapest ${cause}.` };
  }

  dispose(): void {
    this.stepper.dispose();
    this.#goalSearch?.dispose();
  }

  #createSearch(goalIndex: number): WorldSearch {
    const { world, pairs, options } = this.#query;
    return world.search(...pairs[goalIndex], options);
  }

  /** A world search has one goal, so each goal is searched in turn. Returns true when all are. */
  #selectGoal(deadline: number): boolean {
    const paths = this.#goalPaths;
    const goalCount = this.#query.pairs.length;
    if (goalCount === 1 || paths.length === goalCount) return true;
    while (paths.length < goalCount) {
      const ms = deadline - performance.now();
      if (ms <= 0) return false;
      this.#goalSearch ??= this.#createSearch(paths.length);
      if (this.#goalSearch.run({ ms }) === 'running') return false;
      paths.push(this.#goalSearch.path);
      this.#goalSearch.dispose();
      this.#goalSearch = undefined;
    }
    const goalIndex = findBestPathIndex(paths);
    this.stepper.dispose();
    this.stepper = new Stepper(() => this.#createSearch(goalIndex));
    return true;
  }
}

/** Lists the cells from the start to `node`. Corners can share a cell, so it stops at a repeat. */
function listAncestors(search: WorldSearch, node: Point | null | undefined): Point[] {
  const cells = new Map<string, Point>();
  for (let cell = node; cell; cell = search.inspect(cell).parent) {
    const key = `${cell.x},${cell.y}`;
    if (cells.has(key)) break;
    cells.set(key, cell);
  }
  return [...cells.values()].reverse();
}
