// The direction of dependencies between directories, for imports, includes and symbols alike.
import { posix } from 'node:path';

const SEARCH_LAYERS = ['src/include/waystar', 'src/base', 'src/search'];
const INDEX_LAYERS = [...SEARCH_LAYERS, 'src/index', 'src/index/hierarchy'];
const GRID_DATA_LAYERS = [...INDEX_LAYERS, 'src/grid/model', 'src/grid/derived', 'src/grid/path'];

/** What each directory may depend on besides itself. A subdirectory needs a row of its own, unless
 * a row ends in `/**`. `node` is Node's built-in modules, and `packages` is anything from npm. */
const LAYERS = new Map([
  ['src/include/waystar', []],
  ['src/base', ['src/include/waystar']],
  ['src/search', ['src/include/waystar', 'src/base']],
  ['src/index/hierarchy', [...SEARCH_LAYERS, 'src/index']],
  ['src/index', INDEX_LAYERS],
  ['src/states', SEARCH_LAYERS],
  ['src/graph', INDEX_LAYERS],
  ['src/grid/model', INDEX_LAYERS],
  ['src/grid/derived', [...INDEX_LAYERS, 'src/grid/model']],
  ['src/grid/path', [...INDEX_LAYERS, 'src/grid/model']],
  ['src/grid/search', GRID_DATA_LAYERS],
  ['src/grid/index', GRID_DATA_LAYERS],
  ['src/grid/api', [...GRID_DATA_LAYERS, 'src/grid/search', 'src/grid/index']],
  ['src/world', [...GRID_DATA_LAYERS, 'src/grid/search', 'src/grid/api']],
  ['web/wasm', []],
  ['web/common', []],
  ['web/search', ['web/common', 'web/wasm']],
  ['web/grid', ['web/common', 'web/search', 'web/wasm']],
  ['web/world', ['web/common', 'web/search', 'web/grid', 'web/wasm']],
  ['web/graph', ['web/common', 'web/search', 'web/wasm']],
  ['web/states', ['web/common', 'web/search', 'web/wasm']],
  [
    'web',
    ['web/common', 'web/search', 'web/grid', 'web/world', 'web/graph', 'web/states', 'web/wasm'],
  ],
  ['web/formats', ['web', 'web/common', 'web/grid']],
  ['web/view', ['web', 'web/common', 'web/grid']],
  ['web/worker', ['web/common', 'web/grid', 'web/world', 'node']],
  ['demo/**', ['node', 'packages']],
]);

/** @param {string} file A path from the project's root. */
export const getLayer = (file) =>
  LAYERS.keys().find((layer) => layer.endsWith('/**') && posix.matchesGlob(file, layer)) ??
  posix.dirname(file);

/** @typedef {object} Dependency
 * @property {string} layer
 * @property {string} description What the file does, such as "import ./grid.js".
 * @property {string} [file] Set if the dependency must not be part of a cycle.
 * @property {string} [symbol] Shown beside `file` in a cycle. */

/** One message for each dependency that LAYERS forbids or that closes a cycle.
 * @param {Map<string, Dependency[]>} dependenciesByFile */
export function findDependencyViolations(dependenciesByFile) {
  /** @type {string[]} */
  const violations = [];
  const visitedFiles = new Set();
  /** @param {string} file @param {{ file: string, label: string }[]} stack The path to `file`. */
  const visitFile = (file, stack) => {
    const dependencies = dependenciesByFile.get(file);
    if (!dependencies || visitedFiles.has(file)) return;
    const cycleStart = stack.findIndex((edge) => edge.file === file);
    if (cycleStart >= 0) {
      const labels = stack.slice(cycleStart).map(({ label }) => label);
      violations.push(`cycle: ${[file, ...labels].join(' → ')}`);
      return;
    }
    const ownLayer = getLayer(file);
    const allowedLayers = LAYERS.get(ownLayer);
    if (!allowedLayers) violations.push(`${file}: add ${ownLayer} to LAYERS in scripts/layers.js`);
    for (const { layer, description, file: target, symbol } of dependencies) {
      if (allowedLayers && layer !== ownLayer && !allowedLayers.includes(layer)) {
        violations.push(`${file} may not ${description}`);
      }
      if (target)
        visitFile(target, [...stack, { file, label: symbol ? `${target} (${symbol})` : target }]);
    }
    visitedFiles.add(file);
  };
  for (const file of dependenciesByFile.keys()) visitFile(file, []);
  return violations;
}
