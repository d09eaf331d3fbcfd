// Rewrites the figures in docs/performance.md, between its marker comments.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { drawChart } from './chart.js';
import { formatTable } from './report.js';

/** @import { SuiteContext } from './run.js' */

const documentUrl = new URL('../docs/performance.md', import.meta.url);

/** @param {string} name @param {string[]} parts */
function replaceBlock(name, parts) {
  const text = readFileSync(documentUrl, 'utf8');
  const [startMarker, endMarker] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const [start, end] = [text.indexOf(startMarker), text.indexOf(endMarker)];
  if (start < 0 || end < start)
    throw new Error(`${documentUrl} must contain ${startMarker} followed by ${endMarker}`);
  const body = parts.map((part) => part.trim()).join('\n\n');
  writeFileSync(
    documentUrl,
    `${text.slice(0, start)}${startMarker}\n\n${body}\n\n${text.slice(end)}`,
  );
}

function describeMachine() {
  const processors = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  return `Measured on ${processors} (${process.platform}), with Node ${process.versions.node}.`;
}

/** @param {SuiteContext} context */
function describeRun({ scenarios, mapDirectory }) {
  const names = scenarios.map(({ name }) => name).join(', ');
  return `${describeMachine()} ${mapDirectory ? 'Moving AI' : 'Generated'} maps: ${names}.`;
}

/** @param {SuiteContext} context */
export function publishSuites(context) {
  const { report } = context;
  writeFileSync(new URL('performance.svg', documentUrl), drawChart(report.results));
  replaceBlock('summary', [
    describeRun(context),
    '![Speed-ups by job; the table below has the same figures](performance.svg)',
    formatTable(report.getSummary()),
  ]);
  replaceBlock('details', report.tables.map(formatTable));
}

/** @param {SuiteContext} context */
function publishSurvey({ report }) {
  replaceBlock('survey', [describeMachine(), ...report.tables.map(formatTable)]);
}

/** @param {SuiteContext} context */
function publishWorld(context) {
  const summary = { ...context.report.getSummary(), title: 'Any-angle summary' };
  const tables = [summary, ...context.report.tables];
  replaceBlock('world', [describeRun(context), ...tables.map(formatTable)]);
}

/** The publisher of each suite that has its own section. */
export const sectionPublishers = new Map([
  ['survey', publishSurvey],
  ['world', publishWorld],
]);
