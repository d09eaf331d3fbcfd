// Compiles the C core into web/wasm/*.generated.ts.
// With --check, rebuilds from scratch, writes nothing, and fails if those files differ.
// With --debug, writes only modules with assertions, to build/wasm-debug.
// With --names, keeps the function names, for a profiler.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generateBindings } from './bindings.js';
import { buildPreset, getBuildDirectory } from './cmake.js';
import { encodeModule } from './embed.js';
import { emitModule, finalizeModule } from './finalize-module.js';
import { ABI_FILE, addHeader, readBuildInputs, readText } from './generated.js';
import {
  getModuleFileName,
  listCalledFunctions,
  MODULE_NAMES,
  PATCH_NAMES,
  selectExports,
} from './modules.js';
import { reportFailure, root } from './setup.js';
import { findOptionalFunctions, splitModule } from './split-module.js';
import { getEmscriptenEnvironment } from './toolchain.js';

const checkOnly = process.argv.includes('--check');
const isDebug = process.argv.includes('--debug');
const preset = isDebug ? 'wasm-debug' : 'wasm';

const keepsNames = isDebug || process.argv.includes('--names');

/** The C functions whose names only the files of a patch define. A file in its directory that also
 * defines an export of the base module is not one of them.
 * @param {string} patchName @param {Record<string, string>} inputs */
function listOwnFunctions(patchName, inputs) {
  const baseExport = new RegExp(`^\\w[^=(;\\n]*\\bws_(?!${patchName}_)`, 'm');
  /** @param {string} file */
  const isInPatch = (file) =>
    file.startsWith(`src/${patchName}/`) && !baseExport.test(inputs[file]);
  /** @param {boolean} isInside */
  const listNames = (isInside) =>
    new Set(
      Object.entries(inputs)
        .filter(([file]) => file.startsWith('src/') && isInPatch(file) === isInside)
        .flatMap(([, text]) =>
          Array.from(text.matchAll(/^\w[^=(;\n]*?(\w+)\(/gm), ([, name]) => name),
        ),
    );
  return listNames(true).difference(listNames(false));
}

/** The source of each file that embeds a part of the module `name`, by the name of the part.
 * @param {string} name @param {string[]} exportNames @param {Record<string, string>} inputs */
function generateModuleSources(name, exportNames, inputs) {
  const linkedBytes = readFileSync(join(getBuildDirectory(preset), `${name}.wasm`));
  const module = finalizeModule(linkedBytes, exportNames);
  const bytes = emitModule(module, keepsNames);
  /** @param {string} part @param {string} type @param {object} value */
  const formatSource = (part, type, value) =>
    `import type { ${type} } from './${type === 'ModulePatch' ? 'module-patch' : 'compile'}.js';\n` +
    `export const ${part.toUpperCase()}_MODULE: ${type} = ${JSON.stringify(value)};`;
  const patchName = PATCH_NAMES[name];
  if (!patchName) return { [name]: formatSource(name, 'EncodedModule', encodeModule(bytes)) };
  const isOptional = findOptionalFunctions(
    module,
    (exportName) => exportName.startsWith(`ws_${patchName}_`),
    listOwnFunctions(patchName, inputs),
  );
  const { base, edits, insertedBytes } = splitModule(bytes, isOptional);
  return {
    [name]: formatSource(name, 'EncodedModule', encodeModule(base)),
    [patchName]: formatSource(patchName, 'ModulePatch', {
      edits,
      insertedBytes: encodeModule(insertedBytes),
    }),
  };
}

function buildWasm() {
  const env = getEmscriptenEnvironment();
  const inputs = readBuildInputs();
  /** @param {string} file @param {string} source */
  const emitFile = (file, source) => {
    const text = addHeader(`${source}\n`, inputs);
    if (!checkOnly) writeFileSync(resolve(root, file), text);
    else if (readText(file) !== text) {
      throw new Error(`${file} differs from a rebuild. Run: npm run build:wasm`);
    }
  };

  const bindings = generateBindings(join(root, 'src/include/waystar'), (input, args) =>
    execFileSync('emcc', ['-std=c23', ...args, '-xc', '-'], {
      env,
      input,
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    }),
  );
  const modules = MODULE_NAMES.map((name) => ({
    name,
    exportNames: selectExports(name, bindings.functions, listCalledFunctions(name, readText)),
  }));
  /** @type {Record<string, string>} */
  const variables = { WAYSTAR_MODULES: MODULE_NAMES.join(';') };
  for (const { name, exportNames } of modules) {
    // Emscripten prefixes each C symbol with an underscore.
    variables[`WAYSTAR_EXPORTS_${name}`] = exportNames.map((symbol) => `_${symbol}`).join(',');
  }
  buildPreset(preset, { env, fresh: checkOnly, variables });

  if (!isDebug) emitFile(ABI_FILE, bindings.source);
  const outputDirectory = isDebug ? getBuildDirectory(preset) : 'web/wasm';
  for (const { name, exportNames } of modules) {
    for (const [part, source] of Object.entries(generateModuleSources(name, exportNames, inputs)))
      emitFile(join(outputDirectory, getModuleFileName(part)), source);
  }
}

try {
  buildWasm();
} catch (error) {
  reportFailure(error);
}
