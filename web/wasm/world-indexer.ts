import * as abi from './abi.generated.js';
import type { WasmInstance } from './instance.js';

/** Beyond the radii that were requested, an index is built for this many of the latest used. */
const MAX_RECENT_RADII = 4;

/** Extends a grid's `prepare` to the any-angle index of each radius. Radii are in cells. */
export class WorldIndexer {
  readonly #requestedRadii = new Set([0]);
  #recentRadii: number[] = [];
  /** Those of the build that is under way. */
  #buildRadii: number[] | undefined;
  /** The index in `#buildRadii` of the one being built, or -1 for the index of the cells. */
  #stage = -1;

  get radii(): number[] {
    return [...new Set([...this.#requestedRadii, ...this.#recentRadii])];
  }

  requestRadius(radius: number): void {
    this.#requestedRadii.add(radius);
    this.#buildRadii?.push(radius);
  }

  recordRadius(radius: number): void {
    if (radius === 0 || radius === this.#recentRadii[0]) return;
    const olderRadii = this.#recentRadii.filter((other) => other !== radius);
    this.#recentRadii = [radius, ...olderRadii.slice(0, MAX_RECENT_RADII - 1)];
  }

  /** Like `ws_grid_prepare`, which `buildCellIndex` calls, but for all the indexes in turn. */
  build(instance: WasmInstance, grid: number, work: number, buildCellIndex: () => number): number {
    const { core, result } = instance;
    if (work === 0) {
      this.#buildRadii = undefined;
      core.ws_world_prepare(grid, 0, 0, result);
      return buildCellIndex();
    }
    if (!this.#buildRadii) this.#stage = -1;
    this.#buildRadii ??= this.radii;
    const radii = this.#buildRadii;
    const status =
      this.#stage < 0
        ? buildCellIndex()
        : core.ws_world_prepare(grid, radii[this.#stage], work, result);
    if (status < 0) return status;
    if (status !== abi.RUNNING && ++this.#stage === radii.length) {
      this.#buildRadii = undefined;
      return abi.OK;
    }
    instance.refreshViews();
    const stageProgress = status === abi.RUNNING ? instance.readFloat(0) : 0;
    instance.f64[result >> 3] = (this.#stage + 1 + stageProgress) / (radii.length + 1);
    return abi.RUNNING;
  }
}

/** Attaches one to `grid` on first use. */
export function getWorldIndexer(grid: { worldIndexer: WorldIndexer | undefined }): WorldIndexer {
  grid.worldIndexer ??= new WorldIndexer();
  return grid.worldIndexer;
}
