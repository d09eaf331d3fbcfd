// Adds optional code to the grid module, on its first use.
import { compile, decode, type EncodedModule } from './compile.js';
import { GRID_MODULE } from './grid-module.generated.js';
import { getCache } from './object-cache.js';

/** Restores the functions that scripts/split-module.js left out of a module. */
export interface ModulePatch {
  /** For each change, the byte counts to keep, to remove, and to insert. */
  edits: number[];
  insertedBytes: EncodedModule;
}

let isPatched = false;

function applyPatch(
  base: Uint8Array,
  { edits, insertedBytes }: ModulePatch,
): Uint8Array<ArrayBuffer> {
  const inserted = decode(insertedBytes);
  const bytes = new Uint8Array(base.length + inserted.length);
  let [length, baseOffset, insertedOffset] = [0, 0, 0];
  const append = (source: Uint8Array, offset: number, count: number): void => {
    bytes.set(source.subarray(offset, offset + count), length);
    length += count;
  };
  for (let i = 0; i < edits.length; i += 3) {
    append(base, baseOffset, edits[i]);
    append(inserted, insertedOffset, edits[i + 2]);
    baseOffset += edits[i] + edits[i + 1];
    insertedOffset += edits[i + 2];
  }
  append(base, baseOffset, base.length - baseOffset);
  return bytes.subarray(0, length);
}

/** Moves every grid and search to an instance of the module with `patch`, unless that was done. */
export function patchGridModule(patch: ModulePatch): void {
  if (isPatched) return;
  isPatched = getCache(GRID_MODULE).replaceModule(compile(applyPatch(decode(GRID_MODULE), patch)));
  if (!isPatched) throw new TypeError('The first WorldGrid cannot be made inside a heuristic.');
}
