import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { root } from './setup.js';

/** The gzipped size that a program may gain by importing each export of 'waystar' alone. */
export const BUDGETS_KB = { Grid: 64, Graph: 32, solve: 16 };
/** The tests fail above these. Where one exceeds its budget, the benchmark reports the miss, and the
 * limit only stops further growth from going unnoticed.
 * @type {Record<string, number>} */
export const LIMITS_KB = { ...BUDGETS_KB, Grid: 80, Graph: 38, WorldGrid: 105 };

/** The gzipped size of a tree-shaken, minified bundle of one export, in units of 1,000 bytes.
 * @param {string} exportName */
export function measureImportKb(exportName) {
  const { outputFiles } = buildSync({
    stdin: { contents: `export { ${exportName} } from 'waystar';`, resolveDir: root },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
}
