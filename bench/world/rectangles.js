// Decomposes the open cells of a map into rectangles, for the navigation meshes.

/**
 * @import { CostMap } from '../maps.js'
 * `right` and `bottom` are exclusive.
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Rectangle
 */

/** The rectangles of navmesh's `buildPolysFromGridMap`, whose time is quadratic in the cell count:
 * each grows from the first uncovered cell, by a column and a row in turn.
 * @param {CostMap} map @param {Rectangle} bounds The part of `map` to cover. */
export function mergeOpenCells(
  { width, height, costs },
  bounds = { left: 0, top: 0, right: width, bottom: height },
) {
  const isUncovered = Uint8Array.from(costs, (cost) => Number(cost !== Infinity));
  /** Covers the cells if all are uncovered and within `bounds`. @param {Rectangle} rectangle */
  const tryCover = ({ left, top, right, bottom }) => {
    if (right > bounds.right || bottom > bounds.bottom) return false;
    for (let y = top; y < bottom; y++) {
      if (isUncovered.subarray(y * width + left, y * width + right).includes(0)) return false;
    }
    for (let y = top; y < bottom; y++) isUncovered.fill(0, y * width + left, y * width + right);
    return true;
  };
  /** @type {Rectangle[]} */
  const rectangles = [];
  for (let top = bounds.top; top < bounds.bottom; top++) {
    for (let left = bounds.left; left < bounds.right; left++) {
      let [right, bottom] = [left + 1, top + 1];
      if (!tryCover({ left, top, right, bottom })) continue;
      for (let hasGrown = true; hasGrown;) {
        const hasNewColumn = tryCover({ left: right, top, right: right + 1, bottom });
        if (hasNewColumn) right++;
        const hasNewRow = tryCover({ left, top: bottom, right, bottom: bottom + 1 });
        if (hasNewRow) bottom++;
        hasGrown = hasNewColumn || hasNewRow;
      }
      rectangles.push({ left, top, right, bottom });
    }
  }
  return rectangles;
}

/** Clockwise from the top left, with y downwards. @param {Rectangle} rectangle */
export const getCorners = ({ left, top, right, bottom }) => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];
