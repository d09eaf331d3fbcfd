// The messages between the main thread and a worker. Each request but 'edit' gets one reply.
import type { GridChange, GridSnapshot } from '../grid/grid-changes.js';
import type { ModulePatch, WorldPathQuery } from '../world/remote-queries.js';

export type QueryKind = 'findPath' | 'findPaths' | 'flowField';

export type Request =
  | { kind: 'load'; snapshot: GridSnapshot; patch: ModulePatch | undefined }
  | { kind: 'edit'; changes: GridChange[] }
  /** `radii` are those of the any-angle indexes, in cells. */
  | { kind: 'prepare'; radii: number[] }
  | { kind: 'findWorldPaths'; queries: WorldPathQuery[] }
  | { kind: QueryKind; args: unknown[] };

/** Errors are sent as text, as Safari can't clone them. */
export type Reply = { value?: unknown } | { error: { name: string; message: string } };
