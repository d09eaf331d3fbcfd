import type { FlowField, Point } from 'waystar';
import { Camera, describeCell, onNextFrame, Transport } from 'waystar/view';
import { findNearestCell, type Level } from '../shared/boards.js';
import { findElement, setText } from '../shared/dom.js';
import { History } from './history.js';
import { addOpenListListeners, showCell, showOpenList } from './inspector.js';
import { Pane } from './pane.js';
import { createPaneQuery } from './pane-query.js';
import { PathPreviewWorker } from './path-preview-worker.js';
import { readLayers, readSearchConfigs, readTool, syncSettingsWithGrid } from './settings.js';

const SEARCH_MS_PER_FRAME = 3;
/** Work that cannot be time-sliced is deferred until there has been no redraw for this long. */
const DEBOUNCE_MS = 120;
/** On maps up to this many cells, the flow field and the open list are updated without deferral. */
const MAX_SMALL_MAP_CELLS = 20_000;

/** Synchronises the panes, the transport and the inspector with the level and the settings. */
export class PlaygroundController {
  readonly history: History;
  readonly camera = new Camera();
  readonly #scheduleRedraw = onNextFrame(() => this.#renderFrame());
  readonly transport = new Transport(this.#scheduleRedraw);
  /** One for each pane. The second is idle if it would compute the same path as the first. */
  readonly #pathPreviews = [0, 1].map(() => new PathPreviewWorker(this.#scheduleRedraw));
  readonly #panes: Pane[];
  /** The pane whose search the inspector shows. */
  activePane: Pane;
  #cursor: Point | null = null;
  #field?: FlowField;
  #isStale = true;
  #isMeasured = false;
  #openListKey = '';
  #debounceTimer = 0;

  constructor(level: Level) {
    this.history = new History(level);
    const firstPane = findElement('.pane');
    const secondPane = firstPane.cloneNode(true) as HTMLElement;
    findElement('canvas', secondPane).ariaLabel = 'Map with the second search';
    firstPane.after(secondPane);
    this.#panes = [firstPane, secondPane].map((element, i) => this.#createPane(element, i));
    this.activePane = this.#panes[0];
    findElement('#transport').append(this.transport.element);
    addOpenListListeners((cell) => this.#setCursor(cell));
    this.update();
  }

  get level(): Level {
    return this.history.level;
  }

  /** Call after the level or any setting has changed. */
  update(): void {
    syncSettingsWithGrid(this.level.grid);
    const layers = readLayers();
    const paneCount = readSearchConfigs().length;
    this.#panes.forEach((pane, i) => {
      pane.element.hidden = i >= paneCount;
      if (layers.join() !== [...pane.view.layers].join()) pane.view.layers = layers;
    });
    if (this.activePane.element.hidden) this.activePane = this.#panes[0];
    if (this.#cursor && !this.level.grid.contains(this.#cursor)) this.#cursor = null;
    this.#field = undefined;
    this.#updateHistoryButtons();
    this.#invalidateSearches();
  }

  loadLevel(level: Level): void {
    this.#endGestures();
    this.history.replaceLevel(level);
    this.update();
  }

  navigateHistory(direction: 'undo' | 'redo'): void {
    this.#endGestures();
    this.history[direction]();
    this.update();
  }

  #endGestures(): void {
    for (const { editor } of this.#panes) editor.end();
  }

  #createPane(element: HTMLElement, index: number): Pane {
    const { history } = this;
    return new Pane(element, this.camera, {
      navigable: true,
      board: () => history.level,
      tool: readTool,
      get radius() {
        return findElement<HTMLInputElement>('#brush').valueAsNumber;
      },
      onBegin: () => history.beginTransaction(),
      onPaint: (cell, cost) => history.recordPaint(cell, cost),
      onChange: () => {
        this.transport.seek(Infinity);
        this.#invalidateSearches();
      },
      onEnd: () => {
        history.commitTransaction();
        this.#updateHistoryButtons();
        this.#scheduleRedraw();
      },
      onPoint: (cell) => {
        this.activePane = this.#panes[index];
        this.#setCursor(cell);
      },
    });
  }

  #updateHistoryButtons(): void {
    findElement<HTMLButtonElement>('#undo').disabled = !this.history.canUndo;
    findElement<HTMLButtonElement>('#redo').disabled = !this.history.canRedo;
  }

  #setCursor(cell: Point | null): void {
    this.#cursor = cell;
    this.#scheduleRedraw();
  }

  #invalidateSearches(): void {
    this.#isStale = true;
    findElement('main').ariaBusy = 'true';
    this.#scheduleRedraw();
  }

  get #visiblePanes(): Pane[] {
    return this.#panes.filter(({ element }) => !element.hidden);
  }

  #getPathPreview(paneIndex: number): PathPreviewWorker {
    const hasSameRadius = this.#panes[paneIndex].query?.radius === this.#panes[0].query?.radius;
    return this.#pathPreviews[hasSameRadius ? 0 : paneIndex];
  }

  #renderFrame(): boolean {
    const { level, transport } = this;
    const panes = this.#visiblePanes;
    const isSmallMap = level.grid.width * level.grid.height <= MAX_SMALL_MAP_CELLS;
    const isDragging = panes.some(({ editor }) => editor.hasGesture);
    const shouldSearch = isSmallMap || !isDragging;
    if (this.#isStale) {
      readSearchConfigs().forEach((config, i) => {
        panes[i].restartSearch(createPaneQuery(level, config));
      });
      this.#pathPreviews.forEach((preview, i) => {
        const isNeeded = !isSmallMap && i < panes.length && this.#getPathPreview(i) === preview;
        preview.setLevel(isNeeded ? level : undefined, this.#panes[i].query?.radius);
      });
      if (isSmallMap) this.#refreshField();
      else showOpenList(undefined);
      this.#isStale = this.#isMeasured = false;
      this.#openListKey = '';
    }
    const sceneOverrides = { cursor: this.#cursor, field: this.#field };
    // On a large map every drag event restarts the search, so the worker's path is drawn instead.
    const getPendingScene = (paneIndex: number) => ({
      trail: this.#getPathPreview(paneIndex).points,
      ...(shouldSearch ? {} : { search: undefined }),
    });
    const ms = shouldSearch ? SEARCH_MS_PER_FRAME / panes.length : 0;
    const isDone = panes
      .map((pane, i) => pane.advanceAndDraw(transport.step, ms, sceneOverrides, getPendingScene(i)))
      .every(Boolean);
    transport.total = Math.max(
      ...panes.map(({ trial }) => trial?.stepper.fullSearch.expanded ?? 0),
    );
    this.#updateInspector(isSmallMap);

    clearTimeout(this.#debounceTimer);
    if (isDone && !isDragging) {
      if (isSmallMap && !this.#isMeasured && transport.playing) this.#runDeferredWork();
      else this.#debounceTimer = window.setTimeout(() => this.#runDeferredWork(), DEBOUNCE_MS);
    }
    return shouldSearch && !isDone;
  }

  #updateInspector(includeOpenList: boolean): void {
    const { trial } = this.activePane;
    if (!trial) return;
    const { scene, stepper } = trial;
    const cursor = this.#cursor;
    const pathEnd = scene.path?.at(-1);
    const isPartial = stepper.fullSearch.path?.partial;
    if (cursor) showCell(scene, cursor, 'Cell');
    else if (stepper.current) showCell(scene, stepper.current, 'Expanded');
    else
      showCell(scene, pathEnd && findNearestCell(pathEnd, scene.grid), isPartial ? 'End' : 'Goal');
    setText('#readout', cursor ? describeCell(scene, cursor) : '');

    const openListKey = `${this.#panes.indexOf(this.activePane)} ${stepper.search.expanded}`;
    if (!includeOpenList || openListKey === this.#openListKey) return;
    this.#openListKey = openListKey;
    showOpenList(stepper.search);
  }

  #refreshField(): void {
    const { grid, goals } = this.level;
    this.#field = readLayers().includes('field') ? grid.flowField(goals) : undefined;
  }

  #runDeferredWork(): void {
    if (this.#isStale) return;
    this.#updateInspector(true);
    if (this.#isMeasured) return;
    this.#isMeasured = true;
    for (const pane of this.#visiblePanes) pane.measureQueryTime();
    this.#refreshField();
    if (this.#field) this.#scheduleRedraw();
    findElement('main').ariaBusy = 'false';
  }
}
