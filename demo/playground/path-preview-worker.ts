import type { Grid, Point } from 'waystar';
import type { GridWorker, WorldWorker } from 'waystar/worker';
import type { Level } from '../shared/boards.js';
import { coalesceCalls } from '../shared/coalesce.js';
import { createAnyAngleQuery, findBestPathIndex, toScenePoints } from './any-angle-query.js';

/** Computes paths in a worker, to display while a search takes more than one frame. */
export class PathPreviewWorker {
  #level?: Level;
  #radius?: number;
  #state?: {
    grid: Grid;
    isAnyAngle: boolean;
    gridWorker?: GridWorker;
    worldWorker?: WorldWorker;
    points?: Point[];
  };
  readonly #onResult: () => void;
  readonly #requestPath = coalesceCalls(() => this.#computePath());

  constructor(onResult: () => void) {
    this.#onResult = onResult;
  }

  /** The latest path computed for the level's grid. It may lag the level by a few frames. */
  get points(): Point[] | undefined {
    return this.#isStateCurrent ? this.#state?.points : undefined;
  }

  /**
   * Requests an optimal grid path for `level` or, if `radius` is defined, an any-angle path. If
   * `level` is undefined, closes the worker.
   */
  setLevel(level: Level | undefined, radius?: number): void {
    this.#level = level;
    this.#radius = radius;
    this.#requestPath();
  }

  get #isStateCurrent(): boolean {
    const isAnyAngle = this.#radius !== undefined;
    return this.#state?.grid === this.#level?.grid && this.#state?.isAnyAngle === isAnyAngle;
  }

  async #computePath(): Promise<void> {
    const [level, radius] = [this.#level, this.#radius];
    if (!this.#isStateCurrent) {
      (this.#state?.gridWorker ?? this.#state?.worldWorker)?.close();
      this.#state = undefined;
    }
    if (!level) return;
    const { GridWorker } = await import('waystar/worker');
    this.#state ??= { grid: level.grid, isAnyAngle: radius !== undefined };
    const state = this.#state;
    if (radius === undefined) {
      state.gridWorker ??= await GridWorker.from(level.grid);
      state.points = (await state.gridWorker.findPath(level.start, level.goals))?.points;
    } else {
      const { world, pairs, options } = createAnyAngleQuery(level, radius);
      state.worldWorker ??= await GridWorker.from(world);
      const paths = await state.worldWorker.findPaths(pairs, options);
      state.points = toScenePoints(paths[findBestPathIndex(paths)]);
    }
    this.#onResult();
  }
}
