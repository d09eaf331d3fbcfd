// What a worker does with the checked arguments that the `WorldGrid` on the main thread sends.
import type { Grid } from '../grid/grid.js';
import { getWorldIndexer } from '../wasm/world-indexer.js';
import {
  findWorldPath,
  type WorldPathQuery,
  type WorldPathResult,
} from '../wasm/world-operations.js';

export { type ModulePatch, patchGridModule } from '../wasm/module-patch.js';
export type { WorldPathQuery, WorldPathResult };

export const findWorldPaths = (grid: Grid, queries: WorldPathQuery[]): (WorldPathResult | null)[] =>
  queries.map((query) => findWorldPath(grid.getHandle(), query));

/** Makes `grid.prepare` build an any-angle index for each of `radii`, which are in cells. */
export function requestWorldIndexes(grid: Grid, radii: number[]): void {
  for (const radius of radii) getWorldIndexer(grid.getHandle()).requestRadius(radius);
}
