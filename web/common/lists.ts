// Reads list arguments, within length limits.
import { createArgumentError, formatArgumentMessage, type ParameterName } from './errors.js';
import type { PointLike } from './points.js';
import { isIterable } from './type-guards.js';

/** The maximum length of an array or a `Set`. */
const MAX_LIST_LENGTH = 2 ** 25;
/** The maximum number of entries read from an iterable of unknown length, which may be endless. */
export const MAX_ITERATED_LENGTH = 2 ** 21;

export const createLengthError = (call: string, name: ParameterName, limit: number): RangeError =>
  new RangeError(
    formatArgumentMessage(call, name, `within the limit of ${limit} entries`, 'a longer list'),
  );

/** Returns an array as it is, and copies any other iterable. `itemType` describes the entries. */
export function checkList<T>(
  value: Iterable<T>,
  call: string,
  name: ParameterName,
  itemType: string,
): readonly T[] {
  if (Array.isArray(value)) {
    if (value.length > MAX_LIST_LENGTH) throw createLengthError(call, name, MAX_LIST_LENGTH);
    return value;
  }
  if (!isIterable(value)) throw createArgumentError(call, name, `an array of ${itemType}`, value);
  const limit = value instanceof Set ? MAX_LIST_LENGTH : MAX_ITERATED_LENGTH;
  const list: T[] = [];
  for (const item of value) if (list.push(item) > limit) throw createLengthError(call, name, limit);
  return list;
}

/** `Array.map`, but a hole is `undefined`, and nothing is allocated ahead of the first invalid item. */
export function mapList<T, R>(list: readonly T[], convert: (item: T, index: number) => R): R[] {
  const results: R[] = [];
  for (let i = 0; i < list.length; i++) results.push(convert(list[i], i));
  return results;
}

/** Checks an entry of the `pairs` of `findPaths`. */
export function checkPair(
  pair: unknown,
  call: string,
  name: ParameterName,
): [PointLike, PointLike] {
  if (Array.isArray(pair) && pair.length === 2) return pair as [PointLike, PointLike];
  throw createArgumentError(call, name, '[from, to]', pair);
}
