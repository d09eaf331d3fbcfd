import type { Point } from '../index.js';
import { strokePath } from './markers.js';
import type { Frame, Layer, Scene } from './scene.js';
import { formatColor, type Rgb } from './theme.js';

// Minimum cell size, in CSS pixels, at which each kind of annotation is drawn.
const MIN_ARROW_CELL_SIZE = 13;
const MIN_SCORE_CELL_SIZE = 20;
const MIN_ALL_SCORES_CELL_SIZE = 40;
/** Always dark, because the fill of open cells is light in both colour schemes. */
const OPEN_CELL_TEXT_COLOR: Rgb = [26, 32, 48];

/** Formats `cost` with at most `digits` decimals and no trailing zeros. */
export function formatCost(cost: number, digits = 2): string {
  return Number.isFinite(cost) ? String(Number(cost.toFixed(digits))) : '∞';
}

/** Draws an arrow from each cell to its parent or, with no search, to the field's next cell. */
export function drawArrows(
  frame: Frame,
  { search, field }: Scene,
  layers: ReadonlySet<Layer>,
): void {
  const [isAtCellEdge, showsOpenLayer] = [layers.has('numbers'), layers.has('open')];
  const { context, projection, theme, ratio } = frame;
  const { scale } = projection;
  if (scale < MIN_ARROW_CELL_SIZE * ratio) return;
  const tipOffset = scale * (isAtCellEdge ? 0.56 : 0.18);
  const headSize = Math.min(scale * 0.13, 4 * ratio);
  const [defaultArrows, openCellArrows] = [new Path2D(), new Path2D()];
  projection.forEachVisible((cell) => {
    const node = search?.inspect(cell);
    const target = node ? node.parent : field?.next(cell);
    if (!target) return;
    const path = showsOpenLayer && node?.state === 'open' ? openCellArrows : defaultArrows;
    const from = projection.toPixel(cell);
    const to = projection.toPixel(target);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const [x, y] = [from.x + dx * tipOffset, from.y + dy * tipOffset];
    path.moveTo(x - (dx + dy) * headSize, y - (dy - dx) * headSize);
    path.lineTo(x, y);
    path.lineTo(x - (dx - dy) * headSize, y - (dy + dx) * headSize);
    if (isAtCellEdge) return;
    path.moveTo(x, y);
    path.lineTo(from.x - dx * tipOffset, from.y - dy * tipOffset);
  });
  strokePath(context, formatColor(theme.text, 0.55), 1.2 * ratio, defaultArrows);
  strokePath(context, formatColor(OPEN_CELL_TEXT_COLOR, 0.7), 1.2 * ratio, openCellArrows);
}

/**
 * Draws f in each reached cell, and g and h if they fit. With no search, draws the field's cost.
 */
export function drawNumbers(frame: Frame, scene: Scene, layers: ReadonlySet<Layer>): void {
  const pathPoints = (layers.has('path') && (scene.path ?? scene.trail)) || [];
  const showsOpenLayer = layers.has('open');
  const { context, projection, theme, ratio } = frame;
  const { scale, layout } = projection;
  if (scale < MIN_SCORE_CELL_SIZE * ratio) return;
  const showsAllScores = scale >= MIN_ALL_SCORES_CELL_SIZE * ratio;
  const pathIndices = new Set(
    pathPoints
      .filter(({ x, y }) => Number.isInteger(x) && Number.isInteger(y))
      .map(({ x, y }) => y * layout.columns + x),
  );
  const primaryLabels: Label[] = [];
  const secondaryLabels: Label[] = [];
  const formatScore = (cost: number) => formatCost(cost, showsAllScores && cost < 100 ? 1 : 0);
  projection.forEachVisible((cell, index) => {
    const { x, y } = projection.toPixel(cell);
    const node = scene.search?.inspect(cell);
    const score = node ? (node.state === 'unseen' ? Infinity : node.f) : scene.field?.cost(cell);
    if (score === undefined || score === Infinity) return;
    const color = formatColor(
      showsOpenLayer && node?.state === 'open' ? OPEN_CELL_TEXT_COLOR : theme.text,
    );
    const hasBackground = pathIndices.has(index);
    primaryLabels.push({
      text: formatScore(score),
      x,
      y,
      color: hasBackground ? formatColor(theme.floor) : color,
      hasBackground,
    });
    if (!node || !showsAllScores) return;
    const [offsetX, top] = [
      scale * (layout.hex ? 0.2 : 0.26),
      y - scale * (layout.hex ? 0.27 : 0.34),
    ];
    secondaryLabels.push({ text: formatScore(node.g), x: x - offsetX, y: top, color });
    secondaryLabels.push({ text: formatScore(node.h), x: x + offsetX, y: top, color });
  });
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  drawLabels(
    frame,
    primaryLabels,
    600,
    Math.min(scale * (showsAllScores ? 0.27 : 0.4), 16 * ratio),
  );
  drawLabels(frame, secondaryLabels, 400, Math.min(scale * 0.2, 12 * ratio));
}

interface Label extends Point {
  text: string;
  color: string;
  /** True for cells on the path, where a background keeps the line from crossing the text. */
  hasBackground?: boolean;
}

function drawLabels(
  { context, theme }: Frame,
  labels: Label[],
  fontWeight: number,
  fontSize: number,
) {
  context.font = `${fontWeight} ${fontSize}px Inter, system-ui, sans-serif`;
  for (const { text, x, y, color, hasBackground } of labels) {
    if (hasBackground) {
      const width = context.measureText(text).width + fontSize * 0.7;
      context.beginPath();
      context.roundRect(x - width / 2, y - fontSize * 0.72, width, fontSize * 1.4, fontSize);
      context.fillStyle = formatColor(theme.path);
      context.fill();
    }
    context.fillStyle = color;
    context.fillText(text, x, y + fontSize * 0.04);
  }
}
