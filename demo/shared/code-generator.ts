import { type Grid, type PathOptions, type Point, WALL, type WorldPathOptions } from 'waystar';
import type { Board } from 'waystar/view';

/** Options whose values are source code and are emitted unquoted, such as a function. */
export type RawOptions = Record<string, string>;

const LINE_WIDTH = 74;

/** Returns the shortest decimal that rounds to the float32 `cost`. */
export function toShortestDecimal(cost: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(cost.toPrecision(digits));
    if (Math.fround(rounded) === cost) return rounded;
  }
  return cost;
}

/** Formats a call whose last argument is an object literal, on one line if it fits. */
function formatCall(callPrefix: string, values: object, rawOptions: RawOptions): string {
  const literals = Object.entries(values).map(([key, value]) => [
    key,
    typeof value === 'string' ? `'${value}'` : String(value),
  ]);
  const fields = Object.entries({ ...Object.fromEntries(literals), ...rawOptions }).map(
    ([key, value]) => `${key}: ${value}`,
  );
  const line = `${callPrefix}, { ${fields.join(', ')} });\n`;
  if (line.length <= LINE_WIDTH) return line;
  return `${callPrefix}, {\n${fields.map((field) => `  ${field},\n`).join('')}});\n`;
}

/** Returns the text rows of `grid`, and a `costs` entry for each non-default character. */
function serializeMap(grid: Grid, floor: number) {
  const charactersByCost = new Map([
    [WALL, '#'],
    [floor, '.'],
  ]);
  const getCharacter = (cost: number) => {
    let character = charactersByCost.get(cost);
    if (!character) {
      const unusedCharacter = '~^abcdefghijklmnopqrstuvwxyz'[charactersByCost.size - 2];
      character = /^\d$/.test(String(cost))
        ? String(cost)
        : (unusedCharacter ?? String.fromCodePoint(0x4e00 + charactersByCost.size));
      charactersByCost.set(cost, character);
    }
    return character;
  };
  const costs = grid.toCosts();
  const rows = Array.from({ length: grid.height }, (_, y) =>
    Array.from(costs.subarray(y * grid.width, (y + 1) * grid.width), getCharacter).join(''),
  );
  const costEntries = [...charactersByCost]
    .filter(([cost, character]) => cost !== WALL && !(cost === 1 && character === '.'))
    .map(([cost, character]) => `'${character}': ${toShortestDecimal(cost)}`);
  return { rows, costEntries };
}

const formatPoint = (point?: Point) => `[${point?.x}, ${point?.y}]`;

/** `setup` imports `importNames` and holds the map text, and `gridCode` creates the grid. */
function generateGridCode({ grid, floor = 1 }: Board, importNames: string) {
  const { rows, costEntries } = serializeMap(grid, floor);
  const rules = {
    moves: grid.moves,
    ...(grid.moves === 8 && grid.corners !== 'avoid' && { corners: grid.corners }),
    ...(grid.moves === 8 &&
      grid.diagonalCost !== Math.SQRT2 && { diagonalCost: grid.diagonalCost }),
  };
  const costs: RawOptions =
    costEntries.length > 0 ? { costs: `{ ${costEntries.join(', ')} }` } : {};
  return {
    setup: `import { ${importNames} } from 'waystar';\n\nconst map = \`\n  ${rows.join('\n  ')}\`;\n`,
    gridCode: formatCall('const grid = Grid.fromText(map', rules, costs),
  };
}

/** Generates a program that runs the board's query. `setup` holds the import and the map text. */
export function generateQueryCode(board: Board, options: PathOptions, rawOptions: RawOptions = {}) {
  const { start, goals } = board;
  const { setup, gridCode } = generateGridCode(board, 'Grid');
  const goalsCode =
    goals.length === 1 ? formatPoint(goals[0]) : `[${goals.map(formatPoint).join(', ')}]`;
  const callPrefix = `const path = grid.findPath(${formatPoint(start)}, ${goalsCode}`;
  return { setup, query: gridCode + formatCall(callPrefix, options, rawOptions) };
}

/** As `generateQueryCode`, for the cheapest any-angle path of the `[from, to]` pairs. */
export function generateWorldQueryCode(board: Board, pairs: Point[][], options: WorldPathOptions) {
  const { setup, gridCode } = generateGridCode(board, 'Grid, WorldGrid');
  const pairCodes = pairs.map((pair) => pair.map(formatPoint).join(', '));
  const pathCode =
    pairs.length === 1
      ? formatCall(`const path = world.findPath(${pairCodes[0]}`, options, {})
      : `const pairs = [\n${pairCodes.map((code) => `  [${code}],\n`).join('')}];\n` +
        formatCall('const paths = world.findPaths(pairs', options, {}) +
        'const [path] = paths\n  .filter(Boolean)\n' +
        '  .sort((a, b) => a.partial - b.partial || a.cost - b.cost);\n';
  return { setup, query: `${gridCode}const world = new WorldGrid(grid);\n${pathCode}` };
}
