import { accessSync, constants, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readNativeTimes } from './native.js';
import { publishSuites, sectionPublishers } from './publish.js';
import { formatTable, Report } from './report.js';
import { loadScenarios } from './scenarios.js';

/**
 * The argument of a suite. A suite is a file in suites/ that exports `runSuite(context)`, which may
 * be async, and `isOptIn = true` if it runs only when --only names it.
 * @typedef {object} SuiteContext
 * @property {import('./scenarios.js').Scenario[]} scenarios
 * @property {string | undefined} mapDirectory Undefined if the maps are generated.
 * @property {(name: string) => boolean} matchesFilter Whether `name` matches the --maps filter.
 * @property {boolean} quick Use fewer queries and shorter timings.
 * @property {boolean} waystarOnly Do not time the peers. A result whose figure is NaN is dropped.
 * @property {boolean} write The results are written to the docs, so no suite may be skipped.
 * @property {number} ms The duration of one timing; pass it to `timeCalls`.
 * @property {import('./native.js').NativeTimes | undefined} nativeTimes From --native.
 * @property {Report} report
 */

const suiteNames = readdirSync(new URL('suites', import.meta.url)).map((file) =>
  basename(file, '.js'),
);

const usage = `npm run bench -- [directory of Moving AI maps] [options]

  --only a,b     Run these suites: ${suiteNames.join(', ')}
  --maps a,b     Use the maps, or cases of cliffs, whose names contain one of these
  --quick        Fewer queries and shorter timings
  --alone        Time only waystar, for tuning
  --json FILE    Write the tables and results to FILE, to compare two runs
  --native FILE  Compare the world suite with the times of RayScan and Polyanya in FILE
  --write        Put the figures of a full run, --only survey or --only world in docs/performance.md
`;

/** @param {string} message @returns {never} */
function exitWithUsage(message) {
  console.error(`${message}\n\n${usage}`);
  process.exit(2);
}

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        only: { type: 'string' },
        maps: { type: 'string', default: '' },
        quick: { type: 'boolean', default: false },
        alone: { type: 'boolean', default: false },
        json: { type: 'string' },
        native: { type: 'string' },
        write: { type: 'boolean', default: false },
      },
    });
    // npm runs scripts from the package's directory, and stores the caller's in INIT_CWD.
    const callerDirectory = process.env.INIT_CWD ?? '';
    const mapDirectory = positionals[0] && resolve(callerDirectory, positionals[0]);
    const json = values.json && resolve(callerDirectory, values.json);
    // Reject an unwritable directory now, before the suites run.
    if (json) accessSync(dirname(json), constants.W_OK);
    const only = values.only?.split(',');
    const { alone: waystarOnly, maps, native, ...options } = values;
    /** @param {string} name */
    const matchesFilter = (name) => maps.split(',').some((part) => name.includes(part));
    const scenarios = loadScenarios(mapDirectory).filter(({ name }) => matchesFilter(name));
    if (native !== undefined && !only?.includes('world'))
      throw new Error('--native applies to the world suite, so --only must name it.');
    const mapNames = scenarios.map(({ name }) => name);
    const nativeTimes =
      native === undefined
        ? undefined
        : readNativeTimes(resolve(callerDirectory, native), mapNames);
    return {
      ...options,
      waystarOnly,
      only,
      json,
      mapDirectory,
      maps,
      matchesFilter,
      scenarios,
      nativeTimes,
    };
  } catch (error) {
    exitWithUsage(/** @type {Error} */ (error).message);
  }
}

const { only, maps, json, ...settings } = readArguments();
const { quick, waystarOnly, write, mapDirectory, scenarios } = settings;
const publish = only ? sectionPublishers.get(only.join()) : publishSuites;
const usesScenarios = !only?.every((name) => name === 'survey' || name === 'cliffs');
if (scenarios.length === 0 && usesScenarios) exitWithUsage(`No map's name contains ${maps}.`);
for (const name of only ?? [])
  if (!suiteNames.includes(name)) exitWithUsage(`No suite is named ${name}.`);
if (write && (quick || waystarOnly || maps || !publish)) {
  exitWithUsage('--write takes a full run, so that the docs never show part of one.');
}
if (!mapDirectory && usesScenarios)
  console.log('No directory of Moving AI maps was given: using GENERATED maps.\n');

const report = new Report();
/** @type {SuiteContext} */
const context = { ...settings, ms: quick ? 50 : 250, report };
for (const name of only ?? suiteNames) {
  const suite = await import(`./suites/${name}.js`);
  if (suite.isOptIn && !only) continue;
  globalThis.gc?.();
  const start = performance.now();
  await suite.runSuite(context);
  console.log(`(${name} took ${((performance.now() - start) / 1000).toFixed(1)} s)\n`);
}
if (report.results.length > 0) console.log(formatTable(report.getSummary()));
if (json) {
  const { tables, results } = report;
  writeFileSync(json, `${JSON.stringify({ tables, results }, null, 2)}\n`);
}
if (write) publish?.(context);
