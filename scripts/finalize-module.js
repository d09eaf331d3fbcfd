// Reduces a linked module's exports to the public API, and makes it initialize itself.
import binaryen from 'binaryen';

/** A minifier may rename properties that start with an underscore, such as Emscripten's
 * `_initialize`, so that function becomes the module's start function.
 * @param {Uint8Array} bytes @param {string[]} exportNames The functions to export. */
export function finalizeModule(bytes, exportNames) {
  const { Features } = binaryen;
  binaryen.setDebugInfo(true);
  const module = binaryen.readBinary(bytes);
  module.setFeatures(
    Features.BulkMemory |
      Features.BulkMemoryOpt |
      Features.MutableGlobals |
      Features.NontrappingFPToInt |
      Features.SIMD128 |
      Features.SignExt,
  );
  const internalNames = new Map(
    Array.from({ length: module.getNumExports() }, (_, index) => {
      const { name, value } = binaryen.getExportInfo(module.getExportByIndex(index));
      return [name, value];
    }),
  );
  module.setStart(module.getFunction(internalNames.get('_initialize') ?? ''));
  for (const name of internalNames.keys()) {
    if (name !== 'memory' && !exportNames.includes(name)) module.removeExport(name);
  }
  module.runPasses(['remove-unused-module-elements']);
  if (!module.validate()) throw new Error("The module uses a feature that isn't enabled here.");
  return module;
}

/** @param {binaryen.Module} module @param {boolean} keepsNames */
export function emitModule(module, keepsNames) {
  binaryen.setDebugInfo(keepsNames);
  return module.emitBinary();
}
