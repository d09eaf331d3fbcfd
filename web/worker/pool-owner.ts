import { DisposableBase } from '../common/disposable.js';
import { checkNoOptions } from '../common/options.js';
import type { Pool } from './pool.js';

export interface Abortable {
  /** Rejects the query with the signal's reason, and stops its search. */
  signal?: AbortSignal;
}

/** The base of `GridWorker` and `WorldWorker`. */
export abstract class PoolOwner extends DisposableBase {
  readonly #pool: Pool;

  /** @internal */
  constructor(pool: Pool) {
    super();
    this.#pool = pool;
  }

  /** Terminates the threads and rejects every pending query. The grid is unaffected. */
  close(): void {
    // biome-ignore lint/complexity/noArguments: a declared surplus parameter would show in the types
    checkNoOptions(arguments[0], 'close');
    this.#pool.close(new Error('The GridWorker is closed.'));
  }

  /** @internal What `using` calls. */
  dispose(): void {
    this.close();
  }
}
