export const MAX_SIDE = 2048;
export const MAX_GOALS = 1000;

export function checkSize(width: number, height: number): void {
  if (width > MAX_SIDE || height > MAX_SIDE) {
    throw new RangeError(
      `The map is ${width} × ${height}, and the playground shows up to ${MAX_SIDE} cells a side.`,
    );
  }
}
