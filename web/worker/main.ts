// The program that runs in each thread.
import { Grid } from '../grid/grid.js';
import { findWorldPaths, patchGridModule, requestWorldIndexes } from '../world/remote-queries.js';
import { getNodeThreads } from './node-threads.js';
import { packPaths } from './path-batch.js';
import type { Reply, Request } from './protocol.js';

const port = getNodeThreads()?.parentPort;
let grid: Grid;

function sendReply(reply: Reply, transfer: Transferable[] = []): void {
  if (port) port.postMessage(reply, transfer);
  else postMessage(reply, { transfer });
}

function runRequest(request: Exclude<Request, { kind: 'edit' }>): void {
  if (request.kind === 'load') {
    if (request.patch) patchGridModule(request.patch);
    grid = Grid.fromSnapshot(request.snapshot);
    sendReply({});
  } else if (request.kind === 'prepare') {
    requestWorldIndexes(grid, request.radii);
    grid.prepare();
    sendReply({});
  } else if (request.kind === 'findWorldPaths') {
    sendReply({ value: findWorldPaths(grid, request.queries) });
  } else if (request.kind === 'flowField') {
    const field = grid.flowField(...(request.args as Parameters<Grid['flowField']>)).pack();
    const buffers = Object.values(field.data).map(({ buffer }) => buffer);
    sendReply({ value: field }, buffers);
  } else {
    const paths =
      request.kind === 'findPaths'
        ? grid.findPathSlice(...(request.args as Parameters<Grid['findPathSlice']>))
        : [grid.findPath(...(request.args as Parameters<Grid['findPath']>))];
    const batch = packPaths(paths);
    sendReply({ value: batch }, [batch.numbers.buffer]);
  }
}

function handleRequest(request: Request): void {
  if (request.kind === 'edit') {
    // A failure here is left to crash the thread, which would otherwise search an outdated map.
    for (const change of request.changes) grid.applyChange(change);
    return;
  }
  try {
    runRequest(request);
  } catch (error) {
    const { name, message } = error as Error;
    sendReply({ error: { name, message } });
  }
}

if (port) port.on('message', handleRequest);
else addEventListener('message', ({ data }) => handleRequest(data));
