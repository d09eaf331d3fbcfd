// A bundle that imports one space holds none of the others' JavaScript.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** For each export, property names and strings that only its own code contains. */
const MARKERS = {
  Grid: ['hex-odd-r', 'manhattan', '"turnCost"', 'waypoints', 'pathFrom', 'pathTo', 'p{RI}'],
  Graph: ['addEdge', 'fromAdjacency', '"oneWay"'],
  solve: ['maxStates', 'isGoal'],
};

const WORLD_MARKERS = ['getPointAt', 'insertedBytes:{'];

for (const name of [...Object.keys(MARKERS), 'WorldGrid']) {
  test(`import { ${name} } bundles no other space`, () => {
    const [{ text }] = buildSync({
      stdin: {
        contents: `export { ${name} } from 'waystar';`,
        resolveDir: fileURLToPath(new URL('.', import.meta.url)),
      },
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
    }).outputFiles;
    const allMarkers = [...Object.values(MARKERS).flat(), ...WORLD_MARKERS];
    assert.deepEqual(
      allMarkers.filter((marker) => text.includes(marker)),
      MARKERS[name] ?? [...MARKERS.Grid, ...WORLD_MARKERS],
    );
  });
}
