// Splits a module into a base, in which the functions that only some exports need are empty, and a
// patch that restores them. Both forms have the same data, table and function indices, so an object
// that was saved by one can be restored by the other. web/wasm/module-patch.ts applies the patch.
import binaryen from 'binaryen';

const CODE_SECTION_ID = 10;
/** No locals, `unreachable`, `end`, after their byte count. */
const EMPTY_BODY = [3, 0x00, 0x00, 0x0b];

/** For each function that `module` defines, whether only the optional exports reach it.
 * @param {binaryen.Module} module It must have its function names.
 * @param {(name: string) => boolean} isOptionalExport
 * @param {Set<string>} optionalCallbacks Functions whose addresses only optional code takes. */
export function findOptionalFunctions(module, isOptionalExport, optionalCallbacks) {
  const bodies = new Map(
    Array.from({ length: module.getNumFunctions() }, (_, i) =>
      binaryen.getFunctionInfo(module.getFunctionByIndex(i)),
    )
      .filter(({ body }) => body)
      .map(({ name, body }) => [name, binaryen.emitText(body)]),
  );
  const exportedNames = Array.from({ length: module.getNumExports() }, (_, i) =>
    binaryen.getExportInfo(module.getExportByIndex(i)),
  )
    .filter(({ name }) => !isOptionalExport(name))
    .map(({ value }) => value);
  const { data: tableNames } = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0));
  const requiredNames = new Set([
    binaryen.getFunctionInfo(module.getStart()).name,
    ...exportedNames,
    ...tableNames.filter((name) => !optionalCallbacks.has(name)),
  ]);
  for (const name of requiredNames) {
    for (const [, callee] of bodies.get(name)?.matchAll(/\(call \$(\S+?)\)*\s/g) ?? [])
      requiredNames.add(callee);
  }
  return [...bodies.keys()].map((name) => !requiredNames.has(name));
}

/** @param {Uint8Array} bytes @param {number} offset */
function readUnsigned(bytes, offset) {
  let value = 0;
  let end = offset;
  do value += (bytes[end] & 0x7f) * 2 ** (7 * (end - offset));
  while (bytes[end++] & 0x80);
  return { value, end };
}

/** @param {number} value @returns {number[]} */
const encodeUnsigned = (value) =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...encodeUnsigned(value >> 7)];

/** `edits` has three byte counts for each change to `base`: to keep, to remove, and to insert from
 * `insertedBytes`.
 * @param {Uint8Array} bytes @param {boolean[]} isOptional By function. */
export function splitModule(bytes, isOptional) {
  let sectionStart = 8;
  let sectionSize = readUnsigned(bytes, sectionStart + 1);
  while (bytes[sectionStart] !== CODE_SECTION_ID) {
    sectionStart = sectionSize.end + sectionSize.value;
    sectionSize = readUnsigned(bytes, sectionStart + 1);
  }
  const functionCount = readUnsigned(bytes, sectionSize.end);
  if (functionCount.value !== isOptional.length)
    throw new Error(
      `The module has ${functionCount.value} functions; expected ${isOptional.length}.`,
    );

  /** @type {{ start: number, end: number, replacement: number[] }[]} */
  const ranges = [];
  let removedCount = 0;
  for (let i = 0, start = functionCount.end; i < isOptional.length; i++) {
    const bodySize = readUnsigned(bytes, start);
    const end = bodySize.end + bodySize.value;
    if (isOptional[i]) {
      ranges.push({ start, end, replacement: EMPTY_BODY });
      removedCount += end - start - EMPTY_BODY.length;
    }
    start = end;
  }
  const replacement = encodeUnsigned(sectionSize.value - removedCount);
  ranges.unshift({ start: sectionStart + 1, end: sectionSize.end, replacement });

  const keptParts = ranges.map(({ start }, i) => bytes.subarray(ranges[i - 1]?.end ?? 0, start));
  return {
    base: Buffer.concat([
      ...ranges.flatMap((range, i) => [keptParts[i], Uint8Array.from(range.replacement)]),
      bytes.subarray(ranges[ranges.length - 1].end),
    ]),
    edits: ranges.flatMap((range, i) => [
      keptParts[i].length,
      range.replacement.length,
      range.end - range.start,
    ]),
    insertedBytes: Buffer.concat(ranges.map(({ start, end }) => bytes.subarray(start, end))),
  };
}
