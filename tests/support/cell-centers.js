const CENTERS = new Map([
  [4, (cell) => cell],
  [8, (cell) => cell],
  ['hex-odd-r', ({ x, y }) => ({ x: x + (y & 1) / 2, y: (y * Math.sqrt(3)) / 2 })],
  ['hex-even-r', ({ x, y }) => ({ x: x - (y & 1) / 2, y: (y * Math.sqrt(3)) / 2 })],
  ['hex-odd-q', ({ x, y }) => ({ x: (x * Math.sqrt(3)) / 2, y: y + (x & 1) / 2 })],
  ['hex-even-q', ({ x, y }) => ({ x: (x * Math.sqrt(3)) / 2, y: y - (x & 1) / 2 })],
]);

export const ALL_MOVES = [...CENTERS.keys()];

/** In units of the distance between two neighbours. */
export const getCellCenter = (moves, cell) => CENTERS.get(moves)(cell);
