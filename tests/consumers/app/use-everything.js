import { Grid, WALL } from 'waystar';
import { fromTiled } from 'waystar/formats';
import { GridWorker } from 'waystar/worker';

/** Tiles 1, 2, 3 over 1, 1, 1. */
const layer = {
  width: 3,
  height: 2,
  compression: 'zlib',
  data: 'eJxjZGBgYGJgYGBmYGBgRMIAAKAACg==',
};
const map = {
  orientation: 'orthogonal',
  width: 3,
  height: 2,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [{ firstgid: 1 }],
  layers: [{ type: 'tilelayer', ...layer }],
};

/** Resolves to [5, 6, 4]. */
export async function useEverything() {
  const { grid } = await fromTiled(map, { costs: ({ gid }) => gid });
  if (!(grid instanceof Grid)) throw new Error('The entry points do not share one core.');
  const direct = grid.findPath([0, 0], [2, 0]);
  const worker = await GridWorker.from(grid);
  grid.set([1, 0], WALL);
  const detour = await worker.findPath([0, 0], [2, 0]);
  const field = await worker.flowField([0, 0]);
  worker.close();
  return [direct.cost, detour.cost, field.cost([2, 0])];
}
