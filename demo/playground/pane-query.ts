import { Trial } from 'waystar/view';
import type { Level } from '../shared/boards.js';
import { generateQueryCode, generateWorldQueryCode } from '../shared/code-generator.js';
import { createAnyAngleQuery } from './any-angle-query.js';
import { AnyAngleTrial } from './any-angle-trial.js';
import {
  ALGORITHMS,
  type AnyAngleConfig,
  explainSuboptimality,
  formatTitle,
  type GridSearchConfig,
  isAnyAngle,
  type SearchConfig,
  toPathOptions,
} from './search-config.js';

/** What differs between a search from cell to cell and one at any angle. */
export interface PaneQuery {
  title: string;
  /** Of the body, in cells. Defined only for a search at any angle. */
  radius?: number;
  /** Follows the verdict if the path has `optimal: false`. */
  suboptimalityReason?: string;
  createTrial(): Trial | AnyAngleTrial;
  /** Runs the query to completion, without stepping. */
  run(): void;
  /** Returns a program that prints the path. `setup` holds the import and the map text. */
  generateCode(): { setup: string; query: string };
}

export function createPaneQuery(level: Level, config: SearchConfig): PaneQuery {
  return isAnyAngle(config)
    ? createWorldPaneQuery(level, config)
    : createGridPaneQuery(level, config);
}

function createGridPaneQuery(level: Level, config: GridSearchConfig): PaneQuery {
  const options = toPathOptions(config, level.grid);
  return {
    title: formatTitle(options),
    suboptimalityReason: explainSuboptimality(options),
    createTrial: () => new Trial(level, options),
    run: () => level.grid.findPath(level.start, level.goals, options),
    generateCode() {
      const { setup, query } = generateQueryCode(level, options);
      return { setup, query: `${query}console.log(path?.cost, path?.points);\n` };
    },
  };
}

function createWorldPaneQuery(level: Level, { algorithm, radius }: AnyAngleConfig): PaneQuery {
  const { world, pairs, options } = createAnyAngleQuery(level, radius);
  return {
    title: `${ALGORITHMS[algorithm]}, radius ${radius}`,
    radius,
    createTrial: () => new AnyAngleTrial(level, radius),
    run: () => world.findPaths(pairs, options),
    generateCode() {
      const { setup, query } = generateWorldQueryCode(level, pairs, options);
      return { setup, query: `${query}console.log(path?.cost, path?.waypoints);\n` };
    },
  };
}
