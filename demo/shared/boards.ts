import { Grid, type GridOptions, type Point, WALL } from 'waystar';
import type { Board } from 'waystar/view';
import { createRandom, GENERATORS, getRandomInt, type MapKind } from './terrain.js';

/** A board whose `start` is defined. */
export type Level = Board & { start: Point };

export const createRandomSeed = () => getRandomInt(2 ** 31, Math.random);

export function getMovementRules({ moves, corners }: Grid): GridOptions {
  return moves === 8 ? { moves, corners } : { moves };
}

export function indexToPoint(index: number, { width }: Grid): Point {
  return { x: index % width, y: Math.floor(index / width) };
}

/** Rounds a fractional point to a cell. A point on the map's far edge gives the last cell. */
export function findNearestCell({ x, y }: Point, { width, height }: Grid): Point {
  return { x: Math.min(Math.round(x), width - 1), y: Math.min(Math.round(y), height - 1) };
}

/** Returns the indices of the cells whose cost satisfies `predicate`. */
export function findCellIndices(
  costs: ArrayLike<number>,
  predicate: (cost: number) => boolean,
): number[] {
  const indices = [];
  for (let i = 0; i < costs.length; i++) if (predicate(costs[i])) indices.push(i);
  return indices;
}

/** Returns the cell indices of the connected component that holds the most sampled cells. */
export function findMainComponent(grid: Grid): number[] {
  const walkableIndices = findCellIndices(grid.toCosts(), (cost) => cost !== WALL);
  if (walkableIndices.length === 0) throw new RangeError('Every cell of this map is a wall.');
  const sample = Array.from({ length: 24 }, (_, i) =>
    indexToPoint(walkableIndices[Math.floor(((i + 0.5) * walkableIndices.length) / 24)], grid),
  );
  const connectedCounts = sample.map((a) => sample.filter((b) => grid.connected(a, b)).length);
  const { costs } = grid.flowField(sample[connectedCounts.indexOf(Math.max(...connectedCounts))]);
  return findCellIndices(costs, Number.isFinite);
}

/** Creates a level with the start and the goal far apart in the main component of `grid`. */
export function createLevel(grid: Grid): Level {
  const component = findMainComponent(grid);
  const findNearestCell = (xFraction: number, yFraction: number) => {
    const [x, y] = [xFraction * grid.width, yFraction * grid.height];
    const getSquaredDistance = (i: number) =>
      ((i % grid.width) - x) ** 2 + (Math.floor(i / grid.width) - y) ** 2;
    return indexToPoint(
      component.reduce((a, b) => (getSquaredDistance(b) < getSquaredDistance(a) ? b : a)),
      grid,
    );
  };
  return { grid, start: findNearestCell(0.12, 0.75), goals: [findNearestCell(0.86, 0.22)] };
}

export function generateGrid(
  kind: MapKind,
  width: number,
  height: number,
  rules: GridOptions,
  seed = createRandomSeed(),
): Grid {
  return Grid.fromCosts(width, height, GENERATORS[kind](width, height, createRandom(seed)), rules);
}
