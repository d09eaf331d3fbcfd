import assert from 'node:assert/strict';
import { GridModel } from './grid-model.js';
import { cheapestCost } from './grid-oracle.js';
import { createCellLocator } from './site.js';
import { createShareLink, parseShareLink } from './site-links.js';
import { readClipboard, waitForText, waitUntil } from './site-pages.js';

export const EMPTY_MAP = ['.........', '.........', '.S.....E.', '.........', '.........'];

/** Opens the playground on the map `rows`, and waits for the first query to be timed. */
export async function openPlayground(openPage, t, rows, fields, options) {
  const page = await openPage(t, createShareLink(rows, fields), options);
  const canvas = page.locator('canvas').first();
  await waitForText(page, '.time', /s$/);
  return {
    page,
    canvas,
    locateCell: await createCellLocator(canvas, [rows[0].length, rows.length]),
  };
}

export async function copyShareLink(page) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.click('#share');
  return waitUntil(async () => {
    const link = await readClipboard(page);
    assert.match(link, /#v=[12]&/);
    return link;
  });
}

export async function assertOracleCost(page) {
  const { width, height, costs, rules, start, goals } = parseShareLink(await copyShareLink(page));
  const cost = cheapestCost(new GridModel(width, height, costs, rules), start, goals);
  assert.ok(cost > 0 && cost < Infinity);
  await waitForText(page, '.cost', String(Number(cost.toFixed(2))));
}
