import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';
import { Grid, WALL, WorldGrid } from 'waystar';
import { fuzz, mutateText } from '../support/fuzz.js';
import { HEX_LAYOUTS } from '../support/grid-model.js';
import { createRandom } from '../support/random.js';
import { createShareLink, parseShareLink } from '../support/site-links.js';
import { importSiteModule } from './import-module.js';

const { readLink, writeLink } = await importSiteModule('playground/share.ts');
const [FIXTURE, V2_FIXTURE] = [1, 2].map((version) =>
  readFileSync(new URL(`../fixtures/share-link-v${version}.txt`, import.meta.url), 'utf8').trim(),
);

const toComparable = ({ level: { grid, start, goals }, searchConfigs }) => ({
  rules: [grid.width, grid.height, grid.moves, grid.corners],
  costs: [...grid.toCosts()],
  ends: [start, ...goals],
  searchConfigs,
});

test('the version 1 fixture decodes to its level and search settings', async () => {
  assert.deepEqual(toComparable(await readLink(FIXTURE)), {
    rules: [3, 2, 8, 'cut'],
    costs: [1, WALL, 1, 0.5, 5, 1],
    ends: [
      { x: 0, y: 0 },
      { x: 2, y: 0 },
      { x: 2, y: 1 },
    ],
    searchConfigs: [
      { algorithm: 'astar', heuristic: 'manhattan', weight: 1.5 },
      { algorithm: 'dijkstra', heuristic: 'auto', weight: 1 },
    ],
  });
});

test('the version 2 fixture decodes to the same level with an any-angle search', async () => {
  assert.deepEqual(toComparable(await readLink(V2_FIXTURE)), {
    ...toComparable(await readLink(FIXTURE)),
    searchConfigs: [
      { algorithm: 'anyangle', radius: 0.35 },
      { algorithm: 'dijkstra', heuristic: 'auto', weight: 1 },
    ],
  });
});

test('writeLink uses the lowest version that holds the settings', async () => {
  const removeCells = (link) => link.replace(/&cells=.*/, '');
  for (const link of [FIXTURE, V2_FIXTURE])
    assert.equal(removeCells(await writeLink(await readLink(link))), removeCells(link));
});

test('random levels round-trip through a link, and match the documented format', async () => {
  const random = createRandom(1);
  for (let i = 0; i < 40; i++) {
    const [width, height] = [random.int(1, 40), random.int(1, 40)];
    const palette = [WALL, ...random.some(1, 9, () => 10 ** (random.next() * 9 - 3))];
    const costs = Float32Array.from({ length: width * height }, () => random.pick(palette));
    const grid = Grid.fromCosts(width, height, costs, {
      moves: random.pick([4, 8, ...HEX_LAYOUTS]),
    });
    const [start, ...goals] = random.some(2, 5, () => ({
      x: random.int(0, width - 1),
      y: random.int(0, height - 1),
    }));
    const linkState = {
      level: { grid, start, goals },
      searchConfigs: [{ algorithm: 'jps', heuristic: 'zero', weight: 2.5 }],
    };
    const link = await writeLink(linkState);
    assert.deepEqual(toComparable(await readLink(link)), toComparable(linkState));
    assert.deepEqual(Float32Array.from(parseShareLink(link).costs), costs);
  }
});

test('an invalid link is rejected with an error that names the cause', async () => {
  const oversizedCells = deflateSync(new Uint8Array(2 ** 26)).toString('base64url');
  for (const [fields, expectedMessage] of [
    [{ v: 3 }, /version "3"; this page reads versions 1 and 2/],
    [{ v: 1, search: 'anyangle-0.4' }, /"search"/],
    [{ v: 2, search: 'anyangle-3.05' }, /"search"/],
    [{ v: 2, search: 'anyangle-' }, /"search"/],
    [{ v: 2, search: 'anyangle-auto-1' }, /"search"/],
    [{ size: '16384x16384' }, /up to 2048 cells a side/],
    [{ size: '4x1' }, /"cells"/],
    [{ cells: oversizedCells }, /"cells"/],
    [{ ends: '0x0' }, /"ends"/],
    [{ ends: '0x0_3x0' }, /"ends"/],
    [{ costs: '1' }, /"costs"/],
    [{ costs: '1_0' }, /cost/],
    [{ search: 'constructor-auto-1' }, /"search"/],
    [{ search: 'astar-auto-0.5' }, /"search"/],
    [{ moves: 5 }, /moves/],
  ]) {
    await assert.rejects(readLink(createShareLink(['S#E'], fields)), expectedMessage);
  }
  for (let end = 1; end < FIXTURE.length; end++) {
    await assert.rejects(readLink(FIXTURE.slice(0, end)), RangeError);
  }
});

test('writeLink rejects a map with more than 256 distinct costs', async () => {
  const grid = Grid.fromCosts(
    257,
    1,
    Array.from({ length: 257 }, (_, i) => i + 1),
  );
  const level = { grid, start: { x: 0, y: 0 }, goals: [{ x: 1, y: 0 }] };
  await assert.rejects(writeLink({ level, searchConfigs: [] }), /up to 256 different costs/);
});

/** Also mutates the decompressed cells, because the checksum rejects edits to compressed data. */
function mutateLink(random, link, words) {
  if (random.chance(0.75)) return mutateText(random, link, words);
  return link.replace(/(?<=cells=)[\w-]+/, (compressed) => {
    let cells = '';
    try {
      cells = inflateSync(Buffer.from(compressed, 'base64url')).toString('latin1');
    } catch {
      return compressed;
    }
    return deflateSync(Buffer.from(mutateText(random, cells, ['\x01', '\x02']), 'latin1')).toString(
      'base64url',
    );
  });
}

test('a mutated link is rejected, or decodes to a searchable level that round-trips', async (t) => {
  const { toPathOptions } = await importSiteModule('playground/search-config.ts');
  await fuzz(t, {
    samples: [
      FIXTURE,
      V2_FIXTURE,
      createShareLink(['S.#.', '5.#E', '....']),
      createShareLink(['S5', '.E'], { moves: 'hex-odd-q', search: 'jps-octile-5' }),
    ],
    words: [
      '&',
      '=',
      '_',
      '-',
      'x',
      '.',
      'wall',
      'e9',
      'e-46',
      'Infinity',
      '&corners=squeeze',
      '__proto__',
    ],
    mutate: mutateLink,
    read: readLink,
    async check(linkState) {
      const { grid, start, goals } = linkState.level;
      for (const config of linkState.searchConfigs) {
        if (config.algorithm !== 'anyangle')
          grid.findPath(start, goals, toPathOptions(config, grid));
        else if (typeof grid.moves === 'number')
          new WorldGrid(grid).findPath(start, goals[0], { radius: config.radius });
      }
      assert.deepEqual(
        toComparable(await readLink(await writeLink(linkState))),
        toComparable(linkState),
      );
    },
  });
});
