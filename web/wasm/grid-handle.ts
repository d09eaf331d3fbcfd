import * as abi from './abi.generated.js';
import { GridHistory } from './grid-history.js';
import { GRID_MODULE } from './grid-module.generated.js';
import * as operations from './grid-operations.js';
import type { WasmInstance } from './instance.js';
import type { ObjectType } from './object-cache.js';
import { PausedField } from './paused-field.js';
import { PausedSearch } from './paused-search.js';
import type { Query } from './query.js';
import {
  type FlowFieldData,
  type GridPathResult,
  RangeItems,
  type RawViolation,
  readFlowField,
  readGridPathResult,
  readViolations,
} from './results.js';
import { SpaceHandle } from './space-handle.js';
import { addTerminationHandler, terminationHandlers } from './termination.js';
import type { WorldIndexer } from './world-indexer.js';
import type { DisconnectQuery, NearestOpenQuery, UnitPath } from './write-query.js';

export interface BadCost {
  cell: number;
  cost: number;
}

export interface GridShape {
  width: number;
  height: number;
  movesCode: number;
  cornersCode: number;
  diagonalCost: number;
}

const BYTES_PER_CELL = 5;
/** A history with more changes than one for this many cells is as large as a copy. */
const CELLS_PER_LOGGED_CHANGE = 8;
/**
 * After an edit, a copy of the grid may replace the nodes of a finished search. It may be this many
 * times as large as they are: more until an edit has first needed a copy, as most never do.
 */
const MAX_FIRST_COPY_RATIO = 256;
const MAX_COPY_RATIO = 4;

const GRID: ObjectType = {
  weight: 1,
  measure: (core, pointer) => core.ws_grid_measure(pointer, false),
  save: (core, pointer) => core.ws_grid_save(pointer, false),
  restore: (core, context) => core.ws_grid_restore(context),
  destroy: (core, pointer) => core.ws_grid_destroy(pointer),
  repair: ({ core, result }, pointer) => core.ws_grid_load(pointer, result) === abi.OK,
};

export class GridHandle extends SpaceHandle {
  /** Set by the first `WorldGrid` on this grid. */
  worldIndexer: WorldIndexer | undefined;
  readonly #shape: GridShape;
  readonly #cellCount: number;
  /** The index of the first cost in `instance.f32`, as of `#locatedCount` loads of the entry. */
  #firstCost = 0;
  #locatedCount = 0;
  /** The array that a running `edit` has handed out. */
  #editedCells: Float32Array | undefined;
  #history: GridHistory | undefined;
  #maxCopyRatio = MAX_FIRST_COPY_RATIO;

  /** `saved` is the result of `save`. Without it, the grid must be completed by `load`. */
  constructor(shape: GridShape, saved?: Uint8Array) {
    const { width, height, movesCode, cornersCode, diagonalCost } = shape;
    super(GRID_MODULE, 'grid', GRID, width * height * BYTES_PER_CELL, (instance) =>
      saved
        ? instance.copyIn(saved, instance.core.ws_grid_restore)
        : instance.core.ws_grid_create(
            instance.context,
            width,
            height,
            movesCode,
            cornersCode,
            diagonalCost,
          ),
    );
    this.#shape = shape;
    this.#cellCount = width * height;
  }

  override checkReadable(): void {
    super.checkReadable();
    if (!this.#editedCells) return;
    throw new TypeError('Inside edit(), use the cells; call this grid after the callback returns.');
  }

  /** The index of the first cost in `instance.f32`. */
  #locateCosts(): number {
    const { entry } = this;
    if (this.#locatedCount !== entry.loadCount || !entry.pointer || entry.isMeasured) {
      const pointer = this.locate();
      this.#firstCost = this.instance.core.ws_grid_get_costs(pointer) >> 2;
      this.#locatedCount = entry.loadCount;
    }
    return this.#firstCost;
  }

  #getCells(): Float32Array {
    const first = this.#locateCosts();
    this.instance.refreshViews();
    return this.instance.f32.subarray(first, first + this.#cellCount);
  }

  getCost(cell: number): number {
    if (this.#editedCells) return this.#editedCells[cell];
    const index = this.#locateCosts() + cell;
    return this.instance.f32[index] ?? this.#getCells()[cell];
  }

  copyCosts(): Float32Array {
    return (this.#editedCells ?? this.#getCells()).slice();
  }

  /** The cells, links and forbidden moves, in a form that is valid for this build only. */
  save(): Uint8Array<ArrayBuffer> {
    const pointer = this.locate();
    const { core } = this.instance;
    return this.instance.copyOut(core.ws_grid_measure(pointer, true), () =>
      core.ws_grid_save(pointer, true),
    );
  }

  /** Returns a function that makes a copy of the grid as it is now. */
  retainVersion(): () => GridHandle {
    this.#history ??= new GridHistory();
    const history = this.#history;
    const position = history.cells.length;
    const { version } = this;
    return () => {
      const copy = new GridHandle(this.#shape, history.saved ?? this.save());
      if (version !== this.version) copy.edit((costs) => history.undo(position, costs));
      return copy;
    };
  }

  /** Comes before an edit that the history cannot undo. */
  #closeHistory(): void {
    if (!this.#history) return;
    this.checkWritable();
    this.#history.saved = this.save();
    this.#history = undefined;
    this.#maxCopyRatio = MAX_COPY_RATIO;
  }

  #logFill(history: GridHistory, x: number, y: number, width: number, height: number): void {
    if (history.cells.length + width * height > this.#cellCount / CELLS_PER_LOGGED_CHANGE) {
      this.#closeHistory();
      return;
    }
    for (let row = y; row < y + height; row++) {
      for (let cell = row * this.#shape.width + x, end = cell + width; cell < end; cell++) {
        history.oldCosts[history.cells.length] = this.getCost(cell);
        history.cells.push(cell);
      }
    }
  }

  static #readBadCost(instance: WasmInstance, status: number): BadCost | undefined {
    if (status !== abi.REJECTED) return undefined;
    return {
      cell: instance.readInt(abi.BAD_COST_CELL),
      cost: instance.readFloat(abi.BAD_COST_COST),
    };
  }

  /** Completes a new grid, whose cells otherwise cost 1. If a cost is bad, it is disposed of. */
  load(costs: ArrayLike<number> | undefined): BadCost | undefined {
    if (costs) this.#getCells().set(costs);
    else this.#getCells().fill(1);
    const pointer = this.locate();
    const { instance } = this;
    const bad = GridHandle.#readBadCost(
      instance,
      instance.check(instance.core.ws_grid_load(pointer, instance.result)),
    );
    if (bad) this.dispose();
    return bad;
  }

  /**
   * Applies what `callback` writes to a copy of the costs, unless it throws or a cost is bad.
   * `compare` gets the costs before and after, and must not use any other object.
   */
  edit(
    callback: (cells: Float32Array) => void,
    compare?: (before: Float32Array, after: Float32Array) => void,
  ): BadCost | undefined {
    this.checkWritable();
    this.#closeHistory();
    return this.instance.withTemporaryArray(this.#cellCount, (cells) => {
      cells.set(this.#getCells());
      const handlerCount = addTerminationHandler(() => {
        this.#editedCells = undefined;
      });
      this.#editedCells = cells;
      try {
        callback(cells);
      } finally {
        this.#editedCells = undefined;
        terminationHandlers.length = handlerCount;
      }
      compare?.(this.#getCells(), cells);
      const pointer = this.beginEdit();
      const { instance } = this;
      const address = instance.reserveListBuffer(cells.byteLength);
      instance.f32.set(cells, address >> 2);
      const status = instance.core.ws_grid_set_costs(pointer, address, instance.result);
      this.endEdit(status);
      return GridHandle.#readBadCost(instance, status);
    });
  }

  fill(x: number, y: number, width: number, height: number, cost: number): boolean {
    if (this.#history) {
      this.checkWritable();
      this.#logFill(this.#history, x, y, width, height);
    }
    const pointer = this.beginEdit();
    return this.endEdit(this.instance.core.ws_grid_fill(pointer, x, y, width, height, cost));
  }

  getHeading(cell: number, dx: number, dy: number): number {
    const pointer = this.locate();
    return this.instance.core.ws_grid_get_heading(pointer, cell, dx, dy);
  }

  setMove(from: number, to: number, allowed: boolean): boolean {
    this.#closeHistory();
    const pointer = this.beginEdit();
    return this.endEdit(this.instance.core.ws_grid_set_move(pointer, from, to, allowed));
  }

  setLink(from: number, to: number, cost: number): boolean {
    this.#closeHistory();
    const pointer = this.beginEdit();
    return this.endEdit(this.instance.core.ws_grid_set_link(pointer, from, to, cost));
  }

  protected build(pointer: number, work: number): number {
    const { instance } = this;
    const buildCellIndex = () => instance.core.ws_grid_prepare(pointer, work, instance.result);
    return this.worldIndexer?.build(instance, pointer, work, buildCellIndex) ?? buildCellIndex();
  }

  get indexBytes(): number {
    const pointer = this.locate();
    return this.instance.core.ws_grid_measure_index(pointer);
  }

  #readPath(query: Query): GridPathResult {
    const { instance } = this;
    query.maxFloat32Cost = instance.readFloat(abi.PATH_MAX_FLOAT32_COST);
    return readGridPathResult(instance);
  }

  findPath(query: Query): GridPathResult | null {
    const status = this.runQuery(operations.FIND_PATH, query, query.callHeuristic);
    return status === abi.OK ? this.#readPath(query) : null;
  }

  search(query: Query): PausedSearch<GridPathResult> {
    return new PausedSearch(this, {
      create: operations.CREATE_SEARCH,
      createQuery: () => query,
      read: () => this.#readPath(query),
      retainSpace: (byteCount) =>
        this.entry.byteCount > this.#maxCopyRatio * byteCount ? undefined : this.retainVersion(),
    });
  }

  flowField(query: Query): FlowFieldData {
    this.runQuery(operations.BUILD_FLOW_FIELD, query);
    const { instance } = this;
    try {
      query.maxFloat32Cost = instance.readFloat(abi.FLOW_FIELD_MAX_FLOAT32_COST);
      return readFlowField(instance, this.#cellCount);
    } finally {
      instance.core.ws_search_destroy(instance.readInt(abi.FLOW_FIELD_SEARCH));
    }
  }

  createDynamicFlowField(query: Query): PausedField {
    return new PausedField(this, query);
  }

  range(query: Query): RangeItems {
    this.runQuery(operations.FIND_RANGE, query);
    query.maxFloat32Cost = this.instance.readFloat(abi.RANGE_MAX_FLOAT32_COST);
    return new RangeItems(this.instance);
  }

  connected(from: number, to: number, size: number): boolean {
    const pointer = this.enter();
    const { instance } = this;
    return (
      instance.check(instance.core.ws_grid_find_connection(pointer, from, to, size)) === abi.OK
    );
  }

  wouldDisconnect(query: DisconnectQuery): boolean {
    return this.runQuery(operations.FIND_DISCONNECTION, query) === abi.OK;
  }

  /** -1 if there is no such cell. */
  findNearestOpen(query: NearestOpenQuery): number {
    const status = this.runQuery(operations.FIND_NEAREST_OPEN, query);
    return status === abi.OK ? this.instance.readInt(0) : -1;
  }

  neighbors(cell: number): number[] {
    const pointer = this.enter();
    const { instance } = this;
    instance.check(instance.core.ws_grid_list_neighbors(pointer, cell, instance.result));
    return instance.readIds();
  }

  lineOfSight(from: number, to: number, size: number): boolean {
    const pointer = this.enter();
    const { instance } = this;
    return (
      instance.check(instance.core.ws_grid_find_line_of_sight(pointer, from, to, size)) === abi.OK
    );
  }

  /** The cells kept and their cost, or the index of a cell that the unit cannot step into. */
  smooth(path: UnitPath): { cells: number[]; cost: number } | number {
    const status = this.runQuery(operations.SMOOTH, path);
    const { instance } = this;
    if (status === abi.REJECTED) return instance.readInt(abi.POLYLINE_REJECTED_INDEX);
    return {
      cells: instance.readIds(abi.POLYLINE_CELLS),
      cost: instance.readFloat(abi.POLYLINE_COST),
    };
  }

  /** -1 if no cell is blocked. */
  findFirstBlocked({ unit, cells }: UnitPath, startIndex: number): number {
    const status = this.runQuery(operations.FIND_FIRST_BLOCKED, { unit, cells, startIndex });
    return status === abi.OK ? this.instance.readInt(0) : -1;
  }

  checkHeuristic(query: Query): RawViolation[] {
    this.runQuery(operations.CHECK_HEURISTIC, query, query.callHeuristic);
    return readViolations(this.instance);
  }
}
