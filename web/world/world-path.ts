// biome-ignore-all lint/complexity/noArguments: a declared surplus parameter would show in the types

import { checkNumber } from '../common/checks.js';
import { InspectableBase } from '../common/inspectable.js';
import { checkNoOptions } from '../common/options.js';
import type { Point } from '../common/points.js';
import type { WorldPathResult } from '../wasm/world-operations.js';

/** Straight segments in world coordinates. No later search or edit changes it. */
export class WorldPath extends InspectableBase {
  /** The start, each bend, both ends of each link, and the goal. */
  declare readonly waypoints: Point[];
  /** In world units. Links add nothing to it. */
  declare readonly length: number;
  /** In the grid's units, in which crossing a cell straight costs that cell's cost. */
  declare readonly cost: number;
  /** Whether no path is cheaper. That is guaranteed with no `radius`, where all cells cost the same. */
  declare readonly optimal: boolean;
  /** Whether it stops short of the goal, with `closest`. */
  declare readonly partial: boolean;
  /** Nodes expanded. */
  declare readonly expanded: number;
  /** The indices of the waypoints that are reached by a link, and not by a segment. */
  declare readonly linkIndices: number[];
  readonly #coordinates: number[];
  readonly #linkIndices: number[];
  /** From the start to each waypoint. */
  #distances: number[] | undefined;

  /** @internal */
  constructor(result: WorldPathResult) {
    super();
    const { coordinates, linkIndices } = result;
    const waypoints = new Array<Point>(coordinates.length / 2);
    for (let i = 0; i < waypoints.length; i++)
      waypoints[i] = { x: coordinates[2 * i], y: coordinates[2 * i + 1] };
    this.#coordinates = coordinates;
    this.#linkIndices = linkIndices;
    this.waypoints = waypoints;
    this.length = result.length;
    this.cost = result.cost;
    this.optimal = result.optimal;
    this.partial = result.partial;
    this.expanded = result.expanded;
    this.linkIndices = linkIndices.length ? [...linkIndices] : [];
  }

  #measureDistances(): number[] {
    const coordinates = this.#coordinates;
    const linkIndices = new Set(this.#linkIndices);
    const distances = [0];
    for (let i = 1; 2 * i < coordinates.length; i++) {
      const dx = coordinates[2 * i] - coordinates[2 * i - 2];
      const dy = coordinates[2 * i + 1] - coordinates[2 * i - 1];
      // Unlike Math.hypot, this rounds in the same way on every engine.
      distances.push(distances[i - 1] + (linkIndices.has(i) ? 0 : Math.sqrt(dx * dx + dy * dy)));
    }
    return distances;
  }

  /** The point that is `distance` along the path, clamped to its ends. At a link, it is the exit. */
  getPointAt(distance: number): Point {
    checkNoOptions(arguments[1], 'getPointAt');
    checkNumber(distance, 'getPointAt', 'distance', -Infinity, Infinity);
    this.#distances ??= this.#measureDistances();
    const distances = this.#distances;
    let index = 0;
    for (let end = distances.length; index + 1 < end;) {
      const middle = (index + end) >> 1;
      if (distances[middle] <= distance) index = middle;
      else end = middle;
    }
    const coordinates = this.#coordinates;
    const x = coordinates[2 * index];
    const y = coordinates[2 * index + 1];
    if (distance <= 0 || index + 1 === distances.length) return { x, y };
    const fraction = (distance - distances[index]) / (distances[index + 1] - distances[index]);
    return {
      x: x + (coordinates[2 * index + 2] - x) * fraction,
      y: y + (coordinates[2 * index + 3] - y) * fraction,
    };
  }

  /** The path as a plain object. */
  override toJSON(): Omit<WorldPath, 'getPointAt' | 'toJSON'> {
    return { ...this };
  }

  /** @internal Also stops Vue from wrapping it in a proxy, on which private fields throw. */
  get [Symbol.toStringTag](): string {
    return 'WorldPath';
  }
}
