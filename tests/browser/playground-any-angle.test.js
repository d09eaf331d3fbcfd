import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCellLocator, serveSite } from '../support/site.js';
import {
  assertAccessible,
  captureCanvas,
  readClipboard,
  readNumber,
  readPixelColor,
  runCode,
  setUpBrowser,
  startDrag,
  waitForText,
  waitUntil,
} from '../support/site-pages.js';
import { copyShareLink, openPlayground } from '../support/site-playground.js';

const openPage = setUpBrowser(serveSite);
const WALL_MAP = ['.........', '.........', '....#....', '.S..#..E.', '....#....'];
const RADIUS_SLIDER = '#search-a [name=radius]';

const openAnyAngle = (t, rows, radius) =>
  openPlayground(openPage, t, rows, { v: 2, moves: 8, search: `anyangle-${radius}` });
const formatCost = (cost) => String(Number(cost.toFixed(2)));
/** The length of the path over the wall of `WALL_MAP`, with that wall grown by `radius`. */
const getDetourLength = (radius) => 2 * Math.hypot(2.5 - radius, 1.5 + radius) + 1 + 2 * radius;

/** The body's translucent band is drawn over the path, which can round its colour by 1. */
function assertPathColor(color) {
  const isNear = [0xc4, 0x17, 0x5c].every((expected, i) => Math.abs(color[i] - expected) <= 1);
  assert.ok(isNear, `expected the path's colour; received ${color}`);
}

async function runGeneratedCode(page) {
  await page.click('#code');
  await page.click('#copy');
  await waitForText(page, '#copied', 'Copied.');
  await page.keyboard.press('Escape');
  return runCode(await readClipboard(page));
}

test('the path bends at wall corners, and the radius slider widens the detour and the body', async (t) => {
  const { page, canvas, locateCell } = await openPlayground(openPage, t, WALL_MAP);
  assert.ok(await page.isDisabled(RADIUS_SLIDER));
  await page.selectOption('#search-a [name=algorithm]', 'anyangle');
  for (const name of ['heuristic', 'weight'])
    assert.ok(await page.isDisabled(`#search-a [name=${name}]`));
  await page.fill(RADIUS_SLIDER, '0');
  await waitForText(page, '.cost', formatCost(getDetourLength(0)));
  await waitForText(page, '.verdict', /^The shortest path, guaranteed/);
  assertPathColor(await readPixelColor(canvas, locateCell(2.25, 2.25)));
  const readBandColor = () => readPixelColor(canvas, locateCell(4, 0.7));
  assert.deepEqual(await readBandColor(), [255, 255, 255]);

  await page.fill(RADIUS_SLIDER, '0.5');
  await waitForText(page, '.cost', formatCost(getDetourLength(0.5)));
  await waitForText(page, '.pane h2', 'Any angle, radius 0.5');
  await waitForText(page, '.time', /^[\d.]+ [µm]s$/);
  assertPathColor(await readPixelColor(canvas, locateCell(4, 1)));
  const [red, green] = await readBandColor();
  assert.ok(red > green + 20, 'the body tints the floor beside the path');
  await page.uncheck('[name=layer][value=path]');
  await waitUntil(async () => assert.deepEqual(await readBandColor(), [255, 255, 255]));
  await assertAccessible(page);

  await page.fill(RADIUS_SLIDER, '1.05');
  await waitForText(page, '.verdict', /^The body cannot reach the goal/);
  await page.fill(RADIUS_SLIDER, '3');
  await waitForText(page, '.verdict', 'The body fits nowhere on this map.');
});

test('an any-angle search steps, scrubs backwards and plays', async (t) => {
  const { page, canvas } = await openAnyAngle(t, WALL_MAP, 0);
  const stepCount = await readNumber(page, '.expanded');
  await page.getByLabel('Step', { exact: true }).fill('1');
  await waitForText(page, '#cell-title', 'Expanded 1, 3');
  const firstStepImage = await captureCanvas(canvas);
  await page.getByLabel('Step forward').click();
  await waitForText(page, '#cell-title', 'Expanded 3, 1');
  await waitForText(page, '#cell-g', formatCost(Math.hypot(2.5, 1.5)));
  await page.getByLabel('Step back').click();
  await waitUntil(async () => assert.equal(await captureCanvas(canvas), firstStepImage));
  await page.getByLabel('Play', { exact: true }).click();
  await waitForText(page, '#count', `${stepCount} / ${stepCount}`);
  await waitForText(page, '#cell-title', 'Goal 7, 3');
});

test('every step can be shown of a search that restarts on mixed terrain', async (t) => {
  const { page } = await openAnyAngle(t, ['S5.', '#5.', '..E'], 0);
  await waitForText(page, '.verdict', /on mixed terrain/);
  const stepCount = await readNumber(page, '.expanded');
  for (let step = 0; step < stepCount; step++) {
    await page.getByLabel('Step', { exact: true }).fill(String(step));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.match(await page.textContent('#cell-title'), /^(Cell|Expanded [0-2], [0-2])$/);
  }
});

test('a share link and the generated code reproduce the query', async (t) => {
  const { page } = await openAnyAngle(t, WALL_MAP, 0);
  await page.fill(RADIUS_SLIDER, '0.35');
  await page.check('#compare');
  const expectedCost = formatCost(getDetourLength(0.35));
  assert.equal(formatCost(Number.parseFloat(await runGeneratedCode(page))), expectedCost);
  const link = await copyShareLink(page);
  assert.match(link, /#v=2&.*&search=anyangle-0\.35_dijkstra-auto-1&/);
  const linkedPage = await openPage(t, link);
  await waitForText(linkedPage, '.cost', expectedCost);
  await waitForText(linkedPage.locator('.pane').nth(1), 'h2', 'Dijkstra');
  assert.equal(await linkedPage.inputValue(RADIUS_SLIDER), '0.35');
});

test('the page and the generated code choose the cheapest goal that can be reached', async (t) => {
  const { page } = await openAnyAngle(
    t,
    ['E#......E', '##.......', 'S........', '....E....'],
    0.25,
  );
  const expectedCost = formatCost(Math.hypot(4, 1));
  await waitForText(page, '.cost', expectedCost);
  await waitForText(page, '#cell-title', 'Goal 4, 3');
  assert.equal(formatCost(Number.parseFloat(await runGeneratedCode(page))), expectedCost);
});

test('a hex grid disables any-angle mode, also when a link asks for it', async (t) => {
  const { page } = await openAnyAngle(t, WALL_MAP, 0.4);
  await page.getByLabel('Hex').check();
  const fields = { v: 2, moves: 'hex-odd-r', search: 'anyangle-0.4' };
  const { page: linkedPage } = await openPlayground(openPage, t, WALL_MAP, fields);
  for (const hexPage of [page, linkedPage]) {
    await waitForText(hexPage, '.pane h2', 'A*');
    assert.ok(await hexPage.isDisabled(RADIUS_SLIDER));
    assert.ok(await hexPage.$eval('#search-a [value=anyangle]', (option) => option.disabled));
  }
});

test('on a large map a worker previews the any-angle path during a drag', async (t) => {
  const rows = Array(150).fill('.'.repeat(150));
  rows[10] = 'S'.padStart(11, '.').padEnd(150, '.');
  rows[140] = 'E'.padStart(141, '.').padEnd(150, '.');
  // With a second goal the page's own search cannot finish during a drag.
  rows[149] = 'E'.padStart(150, '.');
  const { page, canvas } = await openAnyAngle(t, rows, 0);
  const locateCell = await createCellLocator(canvas, [150, 150]);
  await startDrag(page, locateCell(140, 140), locateCell(140, 70));
  // The preview is dotted, so several points near the middle of the straight line are sampled.
  await waitUntil(async () => {
    const colors = [];
    for (let fraction = 0.48; fraction < 0.52; fraction += 0.003)
      colors.push(
        await readPixelColor(canvas, locateCell(10 + 130 * fraction, 10 + 60 * fraction)),
      );
    assert.ok(colors.some(([red, green]) => red > green + 60));
  });
  await waitForText(page, '.verdict', 'Searching…');
  await page.mouse.up();
  await waitForText(page, '.cost', formatCost(Math.hypot(130, 60)));
});
