import { type Point, WorldGrid, type WorldPath, type WorldPathOptions } from 'waystar';
import type { Level } from '../shared/boards.js';

/** The arguments of `findPaths` for a level, in world units of one cell. */
export interface AnyAngleQuery {
  world: WorldGrid;
  /** The centres of the start and of a goal, for each goal. */
  pairs: [Point, Point][];
  options: WorldPathOptions;
}

export function createAnyAngleQuery({ grid, start, goals }: Level, radius: number): AnyAngleQuery {
  const world = new WorldGrid(grid);
  return {
    world,
    pairs: goals.map((goal) => [world.toWorld(start), world.toWorld(goal)]),
    // Above a radius of 0.5, the body does not fit at the centre of a cell beside a wall.
    options: { radius, closest: true },
  };
}

/** Returns the index of the cheapest complete path, or else of the cheapest partial one, or 0. */
export function findBestPathIndex(paths: readonly (WorldPath | null)[]): number {
  const [best] = paths
    .filter((path) => path !== null)
    .sort((a, b) => Number(a.partial) - Number(b.partial) || a.cost - b.cost);
  return best ? paths.indexOf(best) : 0;
}

/** Converts waypoints to a scene's coordinates, in which the centres of cells are integers. */
export function toScenePoints(path: WorldPath | null | undefined): Point[] | undefined {
  return path?.waypoints.map(({ x, y }) => ({ x: x - 0.5, y: y - 0.5 }));
}
