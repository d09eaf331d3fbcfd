import { type FlowField, type Grid, type Point, WALL } from '../index.js';
import { Bitmap } from './bitmap.js';
import type { CellSearch, Frame, Layer, Scene } from './scene.js';
import { type CellColoring, drawShapes } from './shapes.js';
import { formatColor, packColor, type Theme } from './theme.js';

/** Cells smaller than this, in CSS pixels, are drawn as a bitmap instead of as shapes. */
const MIN_SHAPE_CELL_SIZE = 7;
/** With more visible cells than this, they are drawn as a bitmap. */
const MAX_SHAPE_COUNT = 5000;
const FIELD_BAND_COUNT = 24;
/** The value of an open cell in `search.states()`. */
const OPEN_STATE = 1;

interface CellLayer extends CellColoring {
  bitmap?: Bitmap;
}

/** Draws the layers that fill whole cells, and caches each until its source changes. */
export class CellPainter {
  readonly #theme: Theme;
  readonly #layers: ReadonlySet<Layer>;
  readonly #floorCost: number;
  #terrain?: CellLayer & { grid: Grid; version: number };
  #states?: CellLayer & { search: CellSearch; cacheKey: string };
  #field?: CellLayer & { field: FlowField };

  constructor(theme: Theme, layers: ReadonlySet<Layer>, floorCost: number) {
    this.#theme = theme;
    this.#layers = layers;
    this.#floorCost = floorCost;
  }

  draw(frame: Frame, { grid, field, search }: Scene): void {
    const layers = this.#layers;
    const terrain = layers.has('terrain') ? this.#getTerrainLayer(grid) : undefined;
    const cellLayers = [
      terrain,
      field && layers.has('field') ? this.#getFieldLayer(field) : undefined,
      search && (layers.has('open') || layers.has('closed'))
        ? this.#getStateLayer(search, grid)
        : undefined,
    ].filter((cellLayer) => cellLayer !== undefined);
    const hasAnnotations = layers.has('numbers') || layers.has('arrows');
    const { scale, visibleCount } = frame.projection;
    if (scale < MIN_SHAPE_CELL_SIZE * frame.ratio || visibleCount > MAX_SHAPE_COUNT)
      drawBitmaps(frame, cellLayers);
    else
      drawShapes(frame, cellLayers, terrain?.values, hasAnnotations ? Infinity : this.#floorCost);
  }

  /** Calls `grid.set`, and applies the same edit to the cached terrain layer. */
  paint(grid: Grid, cell: Point, cost: number): void {
    const terrain = this.#terrain;
    const isCacheCurrent = terrain?.grid === grid && terrain.version === grid.version;
    grid.set(cell, cost);
    if (!isCacheCurrent) return;
    const index = cell.y * grid.width + cell.x;
    terrain.values[index] = cost;
    terrain.version = grid.version;
    terrain.bitmap?.markDirty(index);
  }

  #getTerrainLayer(grid: Grid): CellLayer {
    const { version } = grid;
    if (this.#terrain?.grid === grid && this.#terrain.version === version) return this.#terrain;
    const { wall: wallColor, dear: highCostColor, cheap: lowCostColor } = this.#theme;
    const getColor = (cost: number) => {
      if (cost === WALL) return packColor(wallColor);
      const log2CostRatio = Math.log2(cost / this.#floorCost);
      if (log2CostRatio > 0)
        return packColor(highCostColor, Math.min(0.85, 0.04 + 0.17 * log2CostRatio));
      return packColor(lowCostColor, Math.min(1, -log2CostRatio));
    };
    this.#terrain = { ...this.#terrain, grid, version, values: grid.toCosts(), getColor };
    return this.#terrain;
  }

  #getStateLayer(search: CellSearch, grid: Grid): CellLayer {
    const cacheKey = `${search.expanded} ${search.status} ${grid.version}`;
    if (this.#states?.search === search && this.#states.cacheKey === cacheKey) return this.#states;
    const colors = [
      0,
      this.#layers.has('open') ? packColor(this.#theme.open) : 0,
      this.#layers.has('closed') ? packColor(this.#theme.closed, 0.36) : 0,
    ];
    const getColor = (state: number) => colors[state];
    const insetValue = this.#layers.has('numbers') ? undefined : OPEN_STATE;
    this.#states = {
      ...this.#states,
      search,
      cacheKey,
      values: search.states(),
      getColor,
      insetValue,
    };
    return this.#states;
  }

  #getFieldLayer(field: FlowField): CellLayer {
    if (this.#field?.field === field) return this.#field;
    // Opacity decreases with cost, and alternates between bands to show contours.
    const colors = Array.from({ length: FIELD_BAND_COUNT + 2 }, (_, band) =>
      band
        ? packColor(this.#theme.field, 0.5 - (0.42 * band) / FIELD_BAND_COUNT + (band & 1) * 0.05)
        : 0,
    );
    const getColor = (band: number) => colors[band];
    this.#field = { ...this.#field, field, values: quantizeCosts(field.costs), getColor };
    return this.#field;
  }
}

/** Returns each cell's band index: from 1 at a goal, or 0 if no goal is reachable. */
function quantizeCosts(costs: Float64Array): Uint8Array {
  let maxCost = 0;
  for (let i = 0; i < costs.length; i++) {
    if (costs[i] > maxCost && costs[i] !== Infinity) maxCost = costs[i];
  }
  const bandsPerCost = FIELD_BAND_COUNT / (maxCost || 1);
  const bands = new Uint8Array(costs.length);
  for (let i = 0; i < costs.length; i++) {
    if (costs[i] !== Infinity) bands[i] = 1 + costs[i] * bandsPerCost;
  }
  return bands;
}

function drawBitmaps({ context, projection, theme }: Frame, cellLayers: CellLayer[]): void {
  const { layout, origin, scale } = projection;
  context.fillStyle = formatColor(theme.floor);
  context.fillRect(origin.x, origin.y, layout.width * scale, layout.height * scale);
  for (const cellLayer of cellLayers) {
    cellLayer.bitmap ??= new Bitmap(layout.columns, layout.rows);
    cellLayer.bitmap.update(cellLayer.values, cellLayer.getColor);
    cellLayer.bitmap.draw(context, projection);
  }
}
