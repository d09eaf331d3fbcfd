import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HEX_LAYOUTS } from '../support/grid-model.js';
import { serveSite } from '../support/site.js';
import { parseShareLink } from '../support/site-links.js';
import {
  assertAccessible,
  captureCanvas,
  dispatchTouches,
  dragMouse,
  PHONE_OPTIONS,
  readNumber,
  readPixelColor,
  setUpBrowser,
  startDrag,
  waitForText,
  waitUntil,
} from '../support/site-pages.js';
import {
  assertOracleCost,
  copyShareLink,
  EMPTY_MAP,
  openPlayground,
} from '../support/site-playground.js';

const openPage = setUpBrowser(serveSite);
const WEIGHTED_MAP = ['.........', '...555...', '.S.555.E.', '...555...', '...555...'];

test('the path updates during painting and dragging, and undo reverts each gesture', async (t) => {
  const { page, canvas, locateCell } = await openPlayground(openPage, t, EMPTY_MAP);
  await waitForText(page, '.cost', '6');
  await startDrag(page, locateCell(4, 0), locateCell(4, 3));
  await waitForText(page, '.cost', '10');
  await page.mouse.up();
  assert.deepEqual(await readPixelColor(canvas, locateCell(4, 1)), [0x2b, 0x32, 0x45]);
  await startDrag(page, locateCell(7, 2), locateCell(7, 0));
  await waitForText(page, '.cost', '12');
  await page.mouse.up();
  await page.mouse.click(...locateCell(4, 4));
  await waitForText(page, '.verdict', 'No path reaches the goal.');
  for (const cost of ['12', '10', '6']) {
    await page.keyboard.press('Control+z');
    await waitForText(page, '.cost', cost);
  }
  assert.ok(await page.isDisabled('#undo'));
  await page.click('#redo');
  await waitForText(page, '.cost', '10');
  await page.mouse.click(...locateCell(4, 2));
  await waitForText(page, '.cost', '6');
});

test('painted terrain adds to the cost, and the cheapest of several goals is chosen', async (t) => {
  const { page, locateCell } = await openPlayground(openPage, t, EMPTY_MAP);
  await page.getByLabel('Wood').check();
  await dragMouse(page, locateCell(4, 0), locateCell(4, 4));
  await waitForText(page, '.cost', '10');
  await page.getByLabel('Goals').check();
  await page.mouse.click(...locateCell(0, 0));
  await waitForText(page, '.cost', '3');
  await page.mouse.click(...locateCell(0, 0));
  await waitForText(page, '.cost', '10');
});

test('keyboard input moves the start and goal and paints cells', async (t) => {
  const { page, canvas } = await openPlayground(openPage, t, EMPTY_MAP);
  const pressKeys = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  await canvas.focus();
  await pressKeys('Space ArrowRight Space');
  await waitForText(page, '.cost', '5');
  await pressKeys('ArrowRight Space');
  await waitForText(page, '.cost', '7');
  await waitForText(page, '#readout', '(3, 2) wall');
  await pressKeys('ArrowRight ArrowUp Shift+ArrowUp');
  await pressKeys('ArrowRight ArrowRight e');
  await waitForText(page, '.cost', '8');
});

test('touch input paints, drags markers and zooms', async (t) => {
  const { page, canvas, locateCell } = await openPlayground(
    openPage,
    t,
    EMPTY_MAP,
    {},
    PHONE_OPTIONS,
  );
  await dispatchTouches(page, [locateCell(4, 0)], [locateCell(4, 1)], [locateCell(4, 3)]);
  await waitForText(page, '.cost', '10');
  await dispatchTouches(page, [locateCell(7, 2)], [locateCell(7, 1)], [locateCell(7, 0)]);
  await waitForText(page, '.cost', '12');
  const linkBeforePinch = parseShareLink(await copyShareLink(page));
  await page.evaluate(() => scrollTo(0, 0));
  const imageBeforePinch = await captureCanvas(canvas);
  await dispatchTouches(
    page,
    [locateCell(3, 2), locateCell(5, 2)],
    [locateCell(2, 2), locateCell(6, 2)],
    [locateCell(0, 2), locateCell(8, 2)],
  );
  await page.touchscreen.tap(...locateCell(4, 2));
  await waitForText(page, '#readout', /^\(4, 2\)/);
  await page.click('#undo');
  assert.notEqual(await captureCanvas(canvas), imageBeforePinch);
  assert.deepEqual(
    parseShareLink(await copyShareLink(page)),
    linkBeforePinch,
    'a pinch paints nothing',
  );
});

test('the wheel zooms about the pointer, and the pan tool moves the map', async (t) => {
  const { page, locateCell } = await openPlayground(openPage, t, [
    'S'.padEnd(31, '.'),
    ...Array(19).fill('.'.repeat(31)),
    'E'.padStart(31, '.'),
  ]);
  await page.mouse.move(...locateCell(10, 10));
  await page.mouse.wheel(0, -Math.log(3) / 0.002);
  await waitUntil(async () => {
    await page.mouse.move(...locateCell(16, 10));
    assert.equal(await page.textContent('#cell-title'), 'Cell 12, 10');
  });
  await page.getByLabel('Pan').check();
  await dragMouse(page, locateCell(16, 10), locateCell(10, 10));
  await page.mouse.move(...locateCell(13, 10));
  await waitForText(page, '#cell-title', 'Cell 13, 10');
  await page.click('#zoom-fit');
  await page.mouse.move(...locateCell(16, 10));
  await waitForText(page, '#cell-title', 'Cell 16, 10');
});

test('comparison panes report whether each search is optimal, and why not', async (t) => {
  const { page } = await openPlayground(openPage, t, WEIGHTED_MAP);
  await waitForText(page, '.verdict', 'The cheapest path, guaranteed.');
  await page.check('#compare');
  const secondPane = page.locator('.pane').nth(1);
  await waitForText(secondPane, 'h2', 'Dijkstra');
  await waitForText(secondPane, '.cost', '10');
  assert.ok((await readNumber(secondPane, '.expanded')) > (await readNumber(page, '.expanded')));
  await waitForText(secondPane, '.time', /^[\d.]+ [µm]s$/);
  await page.selectOption('#search-b [name=algorithm]', 'bfs');
  await waitForText(
    secondPane,
    '.verdict',
    /^Not the cheapest path: 8 more than 10 \(\+80%\)\. Breadth-first/,
  );
  assert.ok(await page.isDisabled('#search-b [name=heuristic]'));
  await page.fill('#search-a [name=weight]', '1.2');
  await waitForText(
    page,
    '.verdict',
    /^The cheapest path on this map, but not guaranteed\. A weight of 1\.2/,
  );
  await assertAccessible(page);
});

test('every enabled combination of settings runs without error', async (t) => {
  const { page } = await openPlayground(openPage, t, WEIGHTED_MAP);
  const displayedCosts = await page.evaluate(async () => {
    const [algorithm, heuristic] = document.querySelectorAll('#search-a select');
    const getEnabledValues = (select) =>
      [...select.options].filter((o) => !o.disabled).map((o) => o.value);
    const setControl = (control, value) => {
      control.value = value;
      control.dispatchEvent(new Event('input', { bubbles: true }));
    };
    const costs = [];
    setControl(document.querySelector('[name=weight]'), 2);
    for (const moves of document.querySelectorAll('[name=moves]')) {
      moves.click();
      for (const algorithmName of getEnabledValues(algorithm)) {
        for (const heuristicName of getEnabledValues(heuristic)) {
          setControl(algorithm, algorithmName);
          setControl(heuristic, heuristicName);
          await new Promise(requestAnimationFrame);
          costs.push(document.querySelector('.cost').textContent);
        }
      }
    }
    return costs;
  });
  assert.equal(displayedCosts.length, 7 * 6 * 2 + 5 * 3);
  assert.ok(
    displayedCosts.filter(Number).length > displayedCosts.length / 2,
    displayedCosts.join(),
  );
});

test('each corner rule and hex layout gives the oracle’s cost', async (t) => {
  const { page } = await openPlayground(
    openPage,
    t,
    ['S.#....', '.#.....', '#..#.#.', '....#.E', '.#.....'],
    {
      moves: 8,
    },
  );
  await waitForText(page, '.verdict', 'No path reaches the goal.');
  await page.selectOption('#corners', 'squeeze');
  await assertOracleCost(page);
  await page.click('text=Wilds');
  for (const corners of ['avoid', 'cut']) {
    await page.selectOption('#corners', corners);
    await assertOracleCost(page);
  }
  await page.getByLabel('Hex').check();
  for (const layout of HEX_LAYOUTS) {
    await page.selectOption('#hex-layout', layout);
    await page.click('text=Rooms');
    await assertOracleCost(page);
    assert.equal(parseShareLink(await copyShareLink(page)).rules.moves, layout);
  }
});

test('a search plays, steps and scrubs backwards, with its scores and open list', async (t) => {
  const { page, canvas, locateCell } = await openPlayground(openPage, t, WEIGHTED_MAP);
  const stepCount = await readNumber(page, '.expanded');
  const slider = page.getByLabel('Step', { exact: true });
  await slider.fill('1');
  await waitForText(page, '#open-count', '4');
  assert.deepEqual(await page.locator('#open-rows tr').first().locator('td').allTextContents(), [
    '2, 2',
    '1.0',
    '5.0',
    '6.0',
  ]);
  const firstStepImage = await captureCanvas(canvas);
  await page.getByLabel('Step forward').click();
  await waitForText(page, '#cell-title', 'Expanded 2, 2');
  await page.mouse.move(...locateCell(3, 2));
  await waitForText(page, '#readout', '(3, 2) open · g 6 · h 4 · f 10 · parent (2, 2)');
  assert.deepEqual(await page.locator('#inspector dd').allTextContents(), ['6', '4', '10']);
  await page.getByLabel('Step back').click();
  await waitUntil(async () => assert.equal(await captureCanvas(canvas), firstStepImage));

  await page.getByLabel('Speed').selectOption('0.02');
  await page.getByLabel('Play', { exact: true }).click();
  await page.getByLabel('Pause').click();
  assert.ok(Number(await slider.inputValue()) < stepCount);
  await page.getByLabel('Speed').selectOption('4');
  await page.getByLabel('Play', { exact: true }).click();
  await waitForText(page, '#count', `${stepCount} / ${stepCount}`);
  await waitForText(page, '#cell-title', 'Goal 7, 2');
});
