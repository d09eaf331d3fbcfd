// Prints the milliseconds to import a package and, for waystar, to find a first path. Usage: name
import { expect } from '../check.js';

const name = process.argv[2];
const start = performance.now();
const library = await import(name);
if (name === 'waystar') {
  const { points } = new library.Grid(8, 8).findPath([0, 0], [7, 7]);
  expect(points.length === 15, 'a path of 14 steps');
}
const ms = performance.now() - start;
console.log(JSON.stringify([ms]));
