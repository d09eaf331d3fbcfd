import * as abi from './abi.generated.js';
import type { HeuristicCallback } from './instance.js';

/** A checked query, with cells and nodes as numbers. */
export interface Query {
  start: number;
  goals: readonly number[];
  avoid: readonly number[];
  stopAt: readonly number[];
  algorithm: number;
  heuristic: number;
  callHeuristic: HeuristicCallback | undefined;
  weight: number;
  maxCost: number;
  turnCost: number;
  /** `WITHIN_NONE` if the unit's point must be on a goal. */
  within: number;
  size: number;
  closest: boolean;
  isPruningDisabled: boolean;
  followsLines: boolean;
  facing: number;
  /** Set by a grid's answer: the most of a path's cost that was rounded to float32. */
  maxFloat32Cost: number;
}

const NO_IDS: readonly number[] = [];

export function createQuery(start: number, goals: readonly number[]): Query {
  return {
    start,
    goals,
    avoid: NO_IDS,
    stopAt: NO_IDS,
    algorithm: abi.ALGORITHM_AUTO,
    heuristic: abi.HEURISTIC_DEFAULT,
    callHeuristic: undefined,
    weight: abi.DEFAULT_WEIGHT,
    maxCost: abi.DEFAULT_MAX_COST,
    turnCost: 0,
    within: abi.WITHIN_NONE,
    size: abi.DEFAULT_SIZE,
    closest: false,
    isPruningDisabled: false,
    followsLines: false,
    facing: abi.HEADING_NONE,
    maxFloat32Cost: 0,
  };
}
