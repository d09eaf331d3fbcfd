export { GridWorker, type GridWorkerOptions, type WorkerPathOptions } from './grid-worker.js';
export type { Abortable } from './pool-owner.js';
export type { WorldWorker } from './world-worker.js';
