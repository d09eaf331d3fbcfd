// A link's fragment holds URL parameters. Its versions are described in docs/view.md.
import { Grid, type GridOptions, type Point, WALL } from 'waystar';
import { getMovementRules, type Level } from '../shared/boards.js';
import { toShortestDecimal } from '../shared/code-generator.js';
import { checkSize, MAX_GOALS } from './limits.js';
import {
  ALGORITHMS,
  HEURISTICS,
  isAnyAngle,
  MAX_RADIUS,
  MAX_WEIGHT,
  type SearchConfig,
} from './search-config.js';

const VERSIONS = ['1', '2'];
const MAX_COSTS = 256;

export interface LinkState {
  level: Level;
  /** One config for each pane. */
  searchConfigs: SearchConfig[];
}

export async function writeLink({ level, searchConfigs }: LinkState): Promise<string> {
  const { grid, start, goals } = level;
  const palette = new Map<number, number>();
  const cells = Uint8Array.from(grid.toCosts(), (cost) => {
    if (!palette.has(cost)) palette.set(cost, palette.size);
    return palette.get(cost) ?? 0;
  });
  if (palette.size > MAX_COSTS || goals.length > MAX_GOALS) {
    throw new RangeError(`A link holds up to ${MAX_COSTS} different costs and ${MAX_GOALS} goals.`);
  }
  const compressed = new Blob([cells]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const fields = {
    v: getMinimumVersion(searchConfigs),
    size: `${grid.width}x${grid.height}`,
    ...getMovementRules(grid),
    ends: [start, ...goals].map(({ x, y }) => `${x}x${y}`).join('_'),
    search: searchConfigs.map(formatSearchConfig).join('_'),
    costs: [...palette.keys()]
      .map((cost) => (cost === WALL ? 'wall' : toShortestDecimal(cost)))
      .join('_'),
    cells: toBase64Url(bytes),
  };
  return `#${new URLSearchParams(Object.entries(fields).map(([key, value]) => [key, `${value}`]))}`;
}

/** Throws a RangeError or TypeError that names what is wrong with the link. */
export async function readLink(fragment: string): Promise<LinkState> {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  const getField = (name: string) => {
    const text = fields.get(name);
    if (text === null) throw new RangeError(`The link has no "${name}". Was it cut short?`);
    return text;
  };
  const getListField = (name: string, maxLength: number) => {
    const items = getField(name).split('_', maxLength + 1);
    if (items.length > maxLength) throw createFieldError(name);
    return items;
  };
  const version = getField('v');
  if (!VERSIONS.includes(version)) {
    throw new RangeError(
      `The link is of version "${version.slice(0, 20)}"; this page reads versions ${VERSIONS.join(' and ')}.`,
    );
  }
  const { x: width, y: height } = parsePair(getField('size'), 'size');
  checkSize(width, height);
  const [start, ...goals] = getListField('ends', MAX_GOALS + 1).map((endpoint) =>
    parsePair(endpoint, 'ends'),
  );
  const searchConfigs = getListField('search', 2).map(parseSearchConfig);
  if (Number(version) < getMinimumVersion(searchConfigs)) throw createFieldError('search');
  const palette = getListField('costs', MAX_COSTS).map((cost) =>
    cost === 'wall' ? WALL : Number(cost),
  );
  const moves = getField('moves');
  const rules = {
    moves: /^\d$/.test(moves) ? Number(moves) : moves,
    corners: fields.get('corners') ?? undefined,
  };
  const cells = await inflateCells(getField('cells'), width * height);
  if (cells.some((index) => index >= palette.length)) throw createFieldError('costs');
  const costs = new Float32Array(cells).map((index) => palette[index]);
  const grid = Grid.fromCosts(width, height, costs, rules as GridOptions);
  if (goals.length === 0 || ![start, ...goals].every((endpoint) => grid.contains(endpoint))) {
    throw createFieldError('ends');
  }
  return { level: { grid, start, goals }, searchConfigs };
}

const createFieldError = (name: string) =>
  new RangeError(`The link's "${name}" is damaged or cut short.`);

function parsePair(text: string, name: string): Point {
  const match = /^(\d{1,9})x(\d{1,9})$/.exec(text);
  if (!match) throw createFieldError(name);
  return { x: Number(match[1]), y: Number(match[2]) };
}

const getMinimumVersion = (configs: SearchConfig[]) => (configs.some(isAnyAngle) ? 2 : 1);

function formatSearchConfig(config: SearchConfig): string {
  if (isAnyAngle(config)) return `${config.algorithm}-${config.radius}`;
  return `${config.algorithm}-${config.heuristic}-${config.weight}`;
}

function parseSearchConfig(text: string): SearchConfig {
  if (text.startsWith('anyangle-')) {
    const radius = Number(/^anyangle-(\d(?:\.\d\d?)?)$/.exec(text)?.[1]);
    if (!(radius <= MAX_RADIUS)) throw createFieldError('search');
    return { algorithm: 'anyangle', radius };
  }
  const [, algorithm, heuristic, weightText] = /^([a-z]+)-([a-z]+)-([\d.]+)$/.exec(text) ?? [];
  const weight = Number(weightText);
  const isKnown = Object.hasOwn(ALGORITHMS, algorithm) && Object.hasOwn(HEURISTICS, heuristic);
  if (!isKnown || !(weight >= 1 && weight <= MAX_WEIGHT)) throw createFieldError('search');
  return { algorithm, heuristic, weight } as SearchConfig;
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Decompresses exactly `length` bytes. Throws as soon as the output exceeds `length`. */
async function inflateCells(text: string, length: number): Promise<Uint8Array> {
  const cells = new Uint8Array(length);
  let outputLength = 0;
  try {
    const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (char) => char.charCodeAt(0));
    let inputOffset = 0;
    // Input is chunked because browsers decompress a whole chunk regardless of backpressure.
    const source = new ReadableStream({
      pull(stream) {
        if (inputOffset >= bytes.length) return stream.close();
        stream.enqueue(bytes.subarray(inputOffset, inputOffset + 4096));
        inputOffset += 4096;
      },
    });
    const sink = new WritableStream<Uint8Array>({
      write(chunk) {
        cells.set(chunk, outputLength);
        outputLength += chunk.length;
      },
    });
    await source.pipeThrough(new DecompressionStream('deflate')).pipeTo(sink);
  } catch {
    throw createFieldError('cells');
  }
  if (outputLength !== length) throw createFieldError('cells');
  return cells;
}
