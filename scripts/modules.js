// The WebAssembly modules, and the functions that each exports.
import { posix } from 'node:path';

/** A module has the header src/include/waystar/NAME.h and the wrapper web/wasm/NAME-handle.ts. */
export const MODULE_NAMES = ['grid', 'graph', 'states'];

/** The headers whose functions any module may export. */
const SHARED_HEADERS = ['common.h', 'search.h'];

/** A module's patch has the header NAME.h, the sources src/NAME and the exports ws_NAME_*. The code
 * that only those need is embedded apart, so that a bundler can drop it.
 * @type {Record<string, string>} */
export const PATCH_NAMES = { grid: 'world' };

/** The file that embeds a module. @param {string} name */
export const getModuleFileName = (name) => `${name}-module.generated.ts`;

/** The `ws_` identifiers in a module's wrapper and in the files that it imports, transitively.
 * @param {string} name @param {(file: string) => string} readText */
export function listCalledFunctions(name, readText) {
  const files = new Set([`web/wasm/${name}-handle.ts`]);
  /** @type {Set<string>} */
  const functionNames = new Set();
  for (const file of files) {
    const text = readText(file);
    for (const [functionName] of text.matchAll(/(?<=\.)ws_\w+/g)) functionNames.add(functionName);
    for (const [, path] of text.matchAll(/^import (?!type )[^;]*'(\..+)\.js';/gm)) {
      if (!path.endsWith('.generated')) files.add(posix.join(posix.dirname(file), `${path}.ts`));
    }
  }
  return [...functionNames].sort();
}

/** Every function of the module's own headers, and the shared functions that its wrapper calls.
 * @param {string} name @param {{ name: string, header: string }[]} functions The WS_API functions.
 * @param {string[]} calledNames */
export function selectExports(name, functions, calledNames) {
  const ownHeaders = [name, PATCH_NAMES[name]].filter(Boolean).map((part) => `${part}.h`);
  const exportNames = functions
    .filter(
      (declaration) =>
        ownHeaders.includes(declaration.header) ||
        (SHARED_HEADERS.includes(declaration.header) && calledNames.includes(declaration.name)),
    )
    .map((declaration) => declaration.name);
  const missingNames = calledNames.filter((calledName) => !exportNames.includes(calledName));
  if (missingNames.length > 0) {
    throw new Error(
      `The wrapper of the ${name} module calls ${missingNames.join(', ')}; expected only WS_API ` +
        `functions of ${[...SHARED_HEADERS, ...ownHeaders].join(', ')}.`,
    );
  }
  return exportNames;
}
