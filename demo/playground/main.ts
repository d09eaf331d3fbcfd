import { Grid } from 'waystar';
import { createLevel, generateGrid, type Level } from '../shared/boards.js';
import {
  copyToClipboard,
  defineColorProperties,
  findElement,
  getErrorMessage,
  prefersReducedMotion,
  setText,
} from '../shared/dom.js';
import { highlightCode } from '../shared/highlight.js';
import type { MapKind } from '../shared/terrain.js';
import { PlaygroundController } from './controller.js';
import { readRules, readSearchConfigs, writeSearchConfigs } from './settings.js';
import { type LinkState, readLink, writeLink } from './share.js';

const narrowScreenQuery = matchMedia('(width < 700px)');
/** These seeds put obstacles between the start and the goal. */
const INITIAL_SEED = narrowScreenQuery.matches ? 8 : 7;
/** Map code longer than this many characters is copied but not displayed. */
const MAX_PREVIEW_LENGTH = 6000;

/** Below a `size` of 256 the aspect ratio follows the screen. Larger maps are square. */
function generateLevel(mapKind: MapKind, seed?: number) {
  const size = Number(findElement<HTMLSelectElement>('#size').value);
  const roundToOdd = (side: number) => Math.round(side) | 1;
  const [width, height] =
    size >= 256
      ? [size, size]
      : narrowScreenQuery.matches
        ? [roundToOdd(size * 0.5), roundToOdd(size * 0.56)]
        : [roundToOdd(size), roundToOdd(size * 0.7)];
  return createLevel(generateGrid(mapKind, width, height, readRules(), seed));
}

function showNotice(text: string, isError = false): void {
  findElement('#notice').hidden = !text;
  findElement('#notice').classList.toggle('error', isError);
  setText('#notice-text', text);
}

/** Runs `work` and shows the message that it returns or, if it throws, that `action` failed. */
async function runWithNotice(action: string, work: () => Promise<string>): Promise<void> {
  try {
    showNotice(await work());
  } catch (error) {
    showNotice(`Couldn't ${action}. ${getErrorMessage(error)}`, true);
  }
}

defineColorProperties();
const controller = new PlaygroundController(
  (await readLevelFromUrl()) ?? generateLevel('wilds', INITIAL_SEED),
);

function showNewLevel(level: Level): void {
  controller.loadLevel(level);
  controller.camera.reset();
  controller.transport.seek(Infinity);
}

/** Returns the level in the URL fragment, if any, and applies its search settings to the form. */
async function readLevelFromUrl(): Promise<Level | undefined> {
  let linkState: LinkState | undefined;
  if (!location.hash) return undefined;
  await runWithNotice('open the link', async () => {
    linkState = await readLink(location.hash);
    writeSearchConfigs(linkState.searchConfigs);
    return '';
  });
  return linkState?.level;
}

async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  const { selectMapFile, loadMapFiles } = await import('./files.js');
  const { name } = selectMapFile(files);
  await runWithNotice(`open ${name}`, async () => {
    const { level, note = '' } = await loadMapFiles(files, readRules());
    showNewLevel(level);
    return `Opened ${name}, ${level.grid.width} × ${level.grid.height}. ${note}`;
  });
}

findElement('#search').oninput = findElement('#layers').oninput = () => controller.update();
findElement('#movement').oninput = () => {
  const { grid } = controller.level;
  const updatedGrid = Grid.fromCosts(grid.width, grid.height, grid.toCosts(), readRules());
  controller.loadLevel({ ...controller.level, grid: updatedGrid });
};
findElement('#brush').oninput = ({ target }) =>
  setText('#brush-size', String(2 * (target as HTMLInputElement).valueAsNumber + 1));

let mapKind: MapKind = 'wilds';
findElement('#size').onchange = () => showNewLevel(generateLevel(mapKind));
for (const button of document.querySelectorAll<HTMLButtonElement>('#generators button')) {
  button.onclick = () => {
    mapKind = button.value as MapKind;
    showNotice('');
    showNewLevel(generateLevel(mapKind));
  };
}

findElement('#undo').onclick = () => controller.navigateHistory('undo');
findElement('#redo').onclick = () => controller.navigateHistory('redo');
findElement('#zoom-in').onclick = () => controller.activePane.view.zoomBy(1.5);
findElement('#zoom-out').onclick = () => controller.activePane.view.zoomBy(1 / 1.5);
findElement('#zoom-fit').onclick = () => controller.camera.reset();
findElement('#dismiss').onclick = findElement('#panes').onpointerdown = () => showNotice('');
addEventListener('keydown', (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  controller.navigateHistory(key === 'y' || event.shiftKey ? 'redo' : 'undo');
});

const fileInput = findElement<HTMLInputElement>('#file');
findElement('#open').onclick = () => fileInput.click();
fileInput.onchange = async () => {
  await openFiles([...(fileInput.files ?? [])]);
  fileInput.value = '';
};
addEventListener('dragover', (event) => {
  event.preventDefault();
  document.body.classList.add('dropping');
});
addEventListener('dragleave', () => document.body.classList.remove('dropping'));
addEventListener('drop', (event) => {
  event.preventDefault();
  document.body.classList.remove('dropping');
  openFiles([...(event.dataTransfer?.files ?? [])]);
});

findElement('#share').onclick = () =>
  runWithNotice('make a link', async () => {
    const link = await writeLink({ level: controller.level, searchConfigs: readSearchConfigs() });
    history.replaceState(null, '', link);
    return (await copyToClipboard(location.href))
      ? 'Link copied.'
      : 'The link is in the address bar.';
  });

findElement('#code').onclick = () => {
  const code = controller.activePane.query?.generateCode();
  if (!code) return;
  const { setup, query: queryCode } = code;
  const fitsPreview = setup.length <= MAX_PREVIEW_LENGTH;
  highlightCode(
    findElement('#code-text'),
    `${fitsPreview ? setup : '// The map is too long to show, but is copied too.\n'}\n${queryCode}`,
  );
  setText('#copied', '');
  findElement('#copy').onclick = async () =>
    setText(
      '#copied',
      (await copyToClipboard(`${setup}\n${queryCode}`))
        ? 'Copied.'
        : 'The browser refused to copy.',
    );
  findElement<HTMLDialogElement>('dialog').showModal();
};

addEventListener('hashchange', async () => {
  const level = await readLevelFromUrl();
  if (level) showNewLevel(level);
});
if (!location.hash && !prefersReducedMotion()) controller.transport.play();
