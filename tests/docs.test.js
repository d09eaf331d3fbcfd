import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { listCodeNames, listPublicMembers } from './support/public-names.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const readPage = (page) => readFileSync(join(root, page), 'utf8');
const pages = [
  ...readdirSync(root),
  ...readdirSync(join(root, 'docs'), { recursive: true }).map((name) => join('docs', name)),
].filter((name) => name.endsWith('.md'));

const FENCE = /^ *```(.*)\n([\s\S]*?)^ *```$/gm;

/** A page's examples. A block marked `js continue` extends the one before it. */
function extractExamples(text) {
  const examples = [];
  for (const { 1: kind, 2: code, index } of text.matchAll(FENCE)) {
    const line = text.slice(0, index).split('\n').length;
    if (kind === 'js') examples.push({ line, code });
    else if (kind === 'js continue') examples.at(-1).code += code;
    else if (/^(js|javascript|ts|typescript)\b/.test(kind) && kind !== 'js browser') {
      throw new Error(`Line ${line}: no test would run a block marked "${kind}"`);
    }
  }
  return examples;
}

/** Turns each line `expression; // => value` into an assertion. */
function addAssertions(code) {
  const asserted = code.replace(/^(.+); *\/\/ => (.+)$/gm, 'assertEqual($1, $2\n);');
  assert.doesNotMatch(asserted, /\/\/ =>/, 'a result must follow its expression on one line');
  return `import { deepStrictEqual as assertEqual } from 'node:assert';\n${asserted}`;
}

/** Runs code from inside the package, where 'waystar' resolves to the build. */
async function runExample(name, code) {
  const file = join(root, 'build/docs', `${name.replace(/\W/g, '-')}.js`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, addAssertions(code));
  await promisify(execFile)(process.execPath, [file], { cwd: root, timeout: 60_000 });
}

describe('every example runs and gives the results it shows', { concurrency: 2 }, () => {
  for (const page of pages) {
    for (const { line, code } of extractExamples(readPage(page))) {
      test(`${page}:${line}`, () => runExample(`${page}:${line}`, code));
    }
  }
});

test('an example that shows a wrong result fails', async () => {
  const [{ code }] = extractExamples(
    '```js\nconst a = 1;\n```\n```js continue\n[a]; // => [2]\n```',
  );
  await assert.rejects(runExample('wrong', code), /AssertionError/);
});

/** The reference pages of each entry point, by its directory in web/. */
const REFERENCE_PAGES = {
  '.': [
    'api',
    'grids',
    'paths',
    'grid-queries',
    'world',
    'searches',
    'graphs',
    'prepare',
    'puzzles',
    'limits',
  ],
  formats: ['formats'],
  worker: ['workers'],
  view: ['view'],
};
/** Members that the language or the DOM defines. */
const IMPLICIT_MEMBERS = /^(constructor|prototype|name|toJSON|observedAttributes|\w+Callback)$/;

for (const [directory, names] of Object.entries(REFERENCE_PAGES)) {
  const entry = posix.join('waystar', directory);
  test(`the reference names every export of ${entry}, and every member of its types`, async () => {
    const reference = names.map((name) => readPage(`docs/${name}.md`).replace(FENCE, ''));
    const codeNames = listCodeNames(reference.join('\n'));
    const entries = Object.keys(REFERENCE_PAGES).map((each) => posix.join(each, 'index'));
    const members = listPublicMembers(entries).filter(({ module }) => {
      const moduleDirectory = posix.dirname(module);
      return directory === (moduleDirectory in REFERENCE_PAGES ? moduleDirectory : '.');
    });
    assert.ok(members.length > 5, 'the declarations were parsed');
    const missing = [
      ...Object.keys(await import(entry)).filter((name) => !codeNames.has(name)),
      ...members
        .filter(({ member }) => !codeNames.has(member) && !IMPLICIT_MEMBERS.test(member))
        .map(({ owner, member }) => `${owner}.${member}`),
    ];
    assert.deepEqual(missing, []);
  });
}

test('prose between two code spans, and a string in one, name no member', () => {
  const names = listCodeNames("`grid.get(cell)` is the cost, unlike `{ combine: 'top' }`");
  assert.deepEqual([...names], ['grid', 'get', 'cell', 'combine']);
});

test('every link between pages leads to a file and a heading', () => {
  const getAnchor = ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-');
  for (const page of pages) {
    const prose = readPage(page).replace(FENCE, '');
    for (const [, file, anchor] of prose.matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(root, target)), `${page} links to ${file}`);
      if (!anchor) continue;
      const anchors = [...readPage(target).matchAll(/^#+ (.+)$/gm)].map(getAnchor);
      assert.ok(anchors.includes(anchor), `${page} links to ${file}#${anchor}`);
    }
  }
});
