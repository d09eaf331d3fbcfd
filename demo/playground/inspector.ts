import { type Point, WALL } from 'waystar';
import { formatCost, type Scene } from 'waystar/view';
import { createTableRow, findElement, formatCount, setText } from '../shared/dom.js';

const MAX_LISTED_NODES = 12;

const formatCell = ({ x, y }: Point) => `${x}, ${y}`;

/** Shows the search state, scores and parent of `cell`. */
export function showCell(scene: Scene, cell: Point | null | undefined, caption: string): void {
  const node = cell ? scene.search?.inspect(cell) : undefined;
  const reachedNode = node?.state === 'unseen' ? undefined : node;
  const cost = cell ? scene.grid.get(cell) : WALL;
  setText('#cell-title', cell ? `${caption} ${formatCell(cell)}` : 'Cell');
  setText(
    '#cell-state',
    !cell
      ? 'Point at a cell.'
      : cost === WALL
        ? 'Wall'
        : `${node?.state}, costs ${formatCost(cost)} to enter`,
  );
  for (const key of ['g', 'h', 'f'] as const)
    setText(`#cell-${key}`, reachedNode ? formatCost(reachedNode[key]) : '–');
  setText('#cell-parent', reachedNode?.parent ? formatCell(reachedNode.parent) : '–');
}

/** Lists the first nodes of the open list. Each row stores its cell in `data-cell` for hovering. */
export function showOpenList(search: Scene['search']): void {
  const openCells = search?.open ?? [];
  const rows = search
    ? openCells.slice(0, MAX_LISTED_NODES).map((cell) => {
        const { g, h, f } = search.inspect(cell);
        const row = createTableRow([
          formatCell(cell),
          ...[g, h, f].map((score) => score.toFixed(1)),
        ]);
        row.dataset.cell = JSON.stringify(cell);
        return row;
      })
    : [];
  findElement('#open-rows').replaceChildren(...rows);
  setText('#open-count', search ? formatCount(openCells.length) : '…');
  setText(
    '#open-more',
    openCells.length > MAX_LISTED_NODES
      ? `and ${formatCount(openCells.length - MAX_LISTED_NODES)} more`
      : '',
  );
}

export function addOpenListListeners(onPoint: (cell: Point | null) => void): void {
  const rows = findElement('#open-rows');
  rows.onpointerleave = () => onPoint(null);
  rows.onpointerover = ({ target }) =>
    onPoint(JSON.parse((target as Element).closest('tr')?.dataset.cell ?? 'null'));
}
