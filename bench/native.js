// The file of --native: timings of native programs, which are built and run outside this project.
import { readFileSync } from 'node:fs';

/** Microseconds per query, by program and then by map name.
 * @typedef {Record<'RayScan' | 'Polyanya', Record<string, number>>} NativeTimes */

/** Throws unless `file` has a time for both programs on each of `mapNames`.
 * @param {string} file @param {string[]} mapNames @returns {NativeTimes} */
export function readNativeTimes(file, mapNames) {
  const times = JSON.parse(readFileSync(file, 'utf8'));
  for (const program of ['RayScan', 'Polyanya']) {
    for (const name of mapNames) {
      const time = times?.[program]?.[name];
      if (!Number.isFinite(time) || time <= 0) {
        const actual = JSON.stringify(time);
        throw new Error(
          `${program}["${name}"] in ${file} must be a positive number, not ${actual}`,
        );
      }
    }
  }
  return times;
}
