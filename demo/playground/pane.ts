import {
  type Camera,
  Editor,
  type EditorHost,
  formatCost,
  GridView,
  type Scene,
} from 'waystar/view';
import { findElement, formatCount, formatTime, setText } from '../shared/dom.js';
import { drawBody } from './body-overlay.js';
import type { PaneQuery } from './pane-query.js';

/** Each round repeats the query for this long, because one query is below the timer resolution. */
const MIN_ROUND_MS = 2;
const MAX_ROUNDS = 4;
const MEASUREMENT_TIMEOUT_MS = 30;

/** One search on the level, with its canvas and statistics. */
export class Pane {
  readonly element: HTMLElement;
  readonly view: GridView;
  readonly editor: Editor;
  trial?: ReturnType<PaneQuery['createTrial']>;
  query?: PaneQuery;

  constructor(element: HTMLElement, camera: Camera, host: EditorHost) {
    this.element = element;
    this.view = new GridView(findElement('canvas', element), { camera });
    this.editor = new Editor(this.view, host);
  }

  restartSearch(query: PaneQuery): void {
    this.trial?.dispose();
    this.trial = query.createTrial();
    this.query = query;
    setText('h2', query.title, this.element);
    setText('.time', '…', this.element);
  }

  /**
   * Advances to `step` for `ms` milliseconds and draws. `pendingScene` is applied while `step` is
   * Infinity and the search is unfinished. Returns true if no work remains.
   */
  advanceAndDraw(
    step: number,
    ms: number,
    sceneOverrides: Partial<Scene>,
    pendingScene: Partial<Scene>,
  ): boolean {
    const { trial, element } = this;
    if (!trial) return true;
    const isDone = trial.seek(step, ms);
    const isPending = step === Infinity && !trial.stepper.finished;
    this.#drawScene({ ...trial.scene, ...sceneOverrides, ...(isPending && pendingScene) });

    const { path, expanded } = trial.stepper.fullSearch;
    const { kind, text } = trial.verdict;
    const reason = path && !path.optimal && this.query?.suboptimalityReason;
    setText('.cost', path ? formatCost(path.cost) : isDone ? '–' : '…', element);
    setText('.expanded', formatCount(expanded), element);
    setText('.verdict', reason ? `${text} ${reason}` : text, element);
    findElement('.verdict', element).className = `verdict ${kind}`;
    return isDone;
  }

  #drawScene(scene: Scene): void {
    const radius = this.query?.radius;
    const points = scene.path ?? (scene.start ? [scene.start] : []);
    const showsBody = radius && this.view.layers.has('path');
    this.view.draw(
      showsBody ? { ...scene, overlay: (frame) => drawBody(frame, points, radius) } : scene,
    );
  }

  /** Measures `findPath` without stepping or drawing. */
  measureQueryTime(): void {
    let minMs = Infinity;
    const startTime = performance.now();
    // The first round may include compilation, so further rounds run until the timeout.
    for (
      let round = 0;
      round < MAX_ROUNDS && performance.now() - startTime < MEASUREMENT_TIMEOUT_MS;
      round++
    ) {
      const roundStartTime = performance.now();
      let runCount = 0;
      do {
        this.query?.run();
        runCount++;
      } while (performance.now() - roundStartTime < MIN_ROUND_MS);
      minMs = Math.min(minMs, (performance.now() - roundStartTime) / runCount);
    }
    setText('.time', formatTime(minMs), this.element);
  }
}
