import { Grid, type Path, WALL } from 'waystar';
import { fromImage, fromTiled } from 'waystar/formats';
import { GridWorker } from 'waystar/worker';
import 'waystar/view';

export async function plan(level: object, picture: ImageData): Promise<Path | null> {
  const { grid, toCell } = await fromTiled(level, {
    costs: ({ properties }) => (properties.solid ? WALL : (properties.cost ?? 1)),
  });
  fromImage(picture, { costs: ({ r }) => 1 + r });
  // @ts-expect-error: 6 is not a kind of move
  new Grid(1, 1, { moves: 6 });
  const worker = await GridWorker.from(grid);
  // @ts-expect-error: a function can't be sent to a worker
  await worker.findPath([0, 0], [1, 1], { heuristic: () => 0 });
  return worker.findPath([0, 0], toCell([5, 5]) ?? [], { signal: AbortSignal.timeout(9) });
}
