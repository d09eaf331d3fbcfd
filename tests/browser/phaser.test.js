import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChromium, serve } from '../support/browser.js';

const root = fileURLToPath(new URL('../../demo', import.meta.url));
const level = JSON.parse(readFileSync(join(root, 'phaser/level.tmj'), 'utf8'));
const outDir = mkdtempSync(join(tmpdir(), 'waystar-phaser-'));
await build({ root, logLevel: 'error', build: { outDir } });
const server = await serve(outDir, { base: '/some/directory/' });
const browser = await launchChromium();
after(async () => {
  await Promise.all([browser.close(), server.close()]);
  rmSync(outDir, { recursive: true });
});

/** Reads the tile ids directly: the top tile must be grass (1), mud (2) or a bridge (5). */
function isWalkable({ x, y }) {
  const index = Math.floor(y / 32) * level.width + Math.floor(x / 32);
  const [ground, upper] = level.layers.slice(0, 2).map(({ data }) => data[index]);
  return [1, 2, 5].includes(upper || ground);
}

/** Samples the outline of the hero, whose radius is 12 pixels, 0.01 pixels inside it. */
function isBodyClear({ x, y }) {
  return Array.from({ length: 32 }, (_, i) => (i * Math.PI) / 16).every((angle) =>
    isWalkable({ x: x + 11.99 * Math.cos(angle), y: y + 11.99 * Math.sin(angle) }),
  );
}

const getDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The default `tolerance` is one pixel of the 360-pixel viewport along each axis, in game pixels. */
function assertNear(actual, expected, tolerance = 3.5) {
  assert.ok(getDistance(actual, expected) <= tolerance, JSON.stringify({ actual, expected }));
}

/** Opens the game with its loop paused, so that only `runFrames` advances time. */
async function openGame(t, viewport) {
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`${server.url}phaser/`);
  await page.getByText('6 gems to collect').waitFor();
  await page.evaluate(() => game.loop.sleep());
  return {
    page,
    getStatus: () => page.getByRole('status').textContent(),
    async clickCell(column, row) {
      const canvas = page.locator('canvas');
      const cellSize = (await canvas.boundingBox()).width / level.width;
      await canvas.click({ position: { x: (column + 0.5) * cellSize, y: (row + 0.5) * cellSize } });
    },
    /** Simulates `seconds` at 50 frames per second, and returns the actors' positions per frame. */
    runFrames: (seconds) =>
      page.evaluate((seconds) => {
        const [scene] = game.scene.scenes;
        const getPositions = (name) =>
          scene.children.getAll('name', name).map(({ x, y }) => ({ x, y }));
        return Array.from({ length: 50 * seconds }, () => {
          game.headlessStep(performance.now(), 20);
          return { hero: getPositions('hero')[0], slimes: getPositions('slime') };
        });
      }, seconds),
  };
}

for (const viewport of [
  { width: 1000, height: 800 },
  { width: 360, height: 640 },
]) {
  test(`a click moves the hero around a wall to a gem at viewport width ${viewport.width}`, async (t) => {
    const { clickCell, runFrames, getStatus } = await openGame(t, viewport);
    await clickCell(10, 2);
    const frames = await runFrames(2);
    assert.ok(frames.every(({ hero }) => isBodyClear(hero)));
    assertNear(frames.at(-1).hero, { x: 10.5 * 32, y: 2.5 * 32 });
    assert.match(await getStatus(), /^[45] to go/);
  });
}

test('the hero moves straight to the clicked pixel, and turns at once on another click', async (t) => {
  const { clickCell, runFrames } = await openGame(t);
  await clickCell(5.3, 4.2);
  const frames = await runFrames(0.4);
  const [start, turn] = [{ x: 80, y: 80 }, frames.at(-1).hero];
  assert.ok(Math.abs(getDistance(start, turn) - 0.4 * 190) < 1e-6);
  const slope = (4.7 * 32 - start.y) / (5.8 * 32 - start.x);
  for (const { hero } of frames)
    assertNear(hero, { x: hero.x, y: start.y + slope * (hero.x - start.x) });
  await clickCell(1.3, 4.4);
  const laterFrames = await runFrames(1);
  assert.ok(Math.abs(getDistance(turn, laterFrames[0].hero) - 0.02 * 190) < 1e-6);
  assertNear(laterFrames.at(-1).hero, { x: 1.8 * 32, y: 4.9 * 32 });
});

test('mud divides the speed of the hero by its cost', async (t) => {
  const { clickCell, runFrames } = await openGame(t);
  await clickCell(6, 8);
  const frames = await runFrames(2.5);
  const speeds = frames
    .slice(1)
    .map(({ hero }, i) => Math.round(50 * getDistance(hero, frames[i].hero)));
  assert.equal(speeds[0], 190);
  assert.ok(speeds.filter((speed) => speed === Math.round(190 / 3)).length > 10, speeds.join());
});

test('slimes cross the bridges and catch a stationary hero, and a click restarts the game', async (t) => {
  const { page, clickCell, runFrames, getStatus } = await openGame(t);
  await clickCell(0, 2);
  const frames = await runFrames(30);
  assert.equal(frames.at(-1).hero.x, 32 + 12, 'the hero stops at its radius from the wall');
  assertNear(frames.at(-1).hero, { x: 32 + 12, y: 2.5 * 32 });
  assert.ok(frames.every(({ slimes }) => slimes.length === 3 && slimes.every(isWalkable)));
  assert.ok(frames.at(-1).slimes.every(({ x }) => x < 14 * 32));
  assert.match(await getStatus(), /^Caught/);
  await clickCell(5, 5);
  await runFrames(0.1);
  await page.getByText('6 gems to collect').waitFor();
});
