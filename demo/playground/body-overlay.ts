import type { Point } from 'waystar';
import type { Frame } from 'waystar/view';

/** Draws the area that a body of `radius` cells sweeps, and its outline at each of `points`. */
export function drawBody(frame: Frame, points: readonly Point[], radius: number): void {
  const { context, projection, theme, ratio } = frame;
  const pixels = points.map((point) => projection.toPixel(point));
  const pixelRadius = radius * projection.scale;
  context.save();
  context.strokeStyle = `rgb(${theme.path.join(' ')})`;
  context.lineCap = context.lineJoin = 'round';

  context.beginPath();
  for (const { x, y } of pixels) context.lineTo(x, y);
  context.globalAlpha = 0.2;
  context.lineWidth = 2 * pixelRadius;
  context.stroke();

  context.beginPath();
  for (const { x, y } of pixels) {
    context.moveTo(x + pixelRadius, y);
    context.arc(x, y, pixelRadius, 0, 2 * Math.PI);
  }
  context.globalAlpha = 0.8;
  context.lineWidth = 1.25 * ratio;
  context.stroke();
  context.restore();
}
