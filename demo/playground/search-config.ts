import type { Grid, PathOptions } from 'waystar';

export const ALGORITHMS = {
  astar: 'A*',
  dijkstra: 'Dijkstra',
  bfs: 'Breadth-first',
  greedy: 'Greedy best-first',
  jps: 'Jump point search',
  auto: 'Automatic (fastest)',
  anyangle: 'Any angle',
} as const;

export const HEURISTICS = {
  auto: 'Fitted to the moves',
  manhattan: 'Manhattan',
  octile: 'Octile',
  chebyshev: 'Chebyshev',
  euclidean: 'Euclidean',
  zero: 'Zero',
} as const;

export const MAX_WEIGHT = 5;
/** In cells. */
export const MAX_RADIUS = 3;

/** The settings of a search from cell to cell, including any that the grid or algorithm ignores. */
export interface GridSearchConfig {
  algorithm: Exclude<keyof typeof ALGORITHMS, 'anyangle'>;
  heuristic: keyof typeof HEURISTICS;
  weight: number;
}

export interface AnyAngleConfig {
  algorithm: 'anyangle';
  radius: number;
}

/** The search settings of one pane. */
export type SearchConfig = GridSearchConfig | AnyAngleConfig;

const SQUARE_GRID_SETTINGS = ['jps', 'anyangle', 'manhattan', 'octile', 'chebyshev'];

export const isAnyAngle = (config: SearchConfig | PathOptions): config is AnyAngleConfig =>
  config.algorithm === 'anyangle';
export const isHexGrid = ({ moves }: Grid) => typeof moves === 'string';
export const isSettingSupported = (setting: string, grid: Grid) =>
  !(isHexGrid(grid) && SQUARE_GRID_SETTINGS.includes(setting));
export const usesHeuristic = (algorithm?: string) =>
  algorithm !== 'dijkstra' && algorithm !== 'bfs' && algorithm !== 'anyangle';
export const usesWeight = (algorithm?: string) =>
  usesHeuristic(algorithm) && algorithm !== 'greedy';

/** Converts a config to options, omitting the settings that `grid` or the algorithm cannot use. */
export function toPathOptions(
  { heuristic, weight, ...config }: GridSearchConfig,
  grid: Grid,
): PathOptions {
  const algorithm = isSettingSupported(config.algorithm, grid) ? config.algorithm : 'astar';
  const hasExplicitHeuristic =
    usesHeuristic(algorithm) && heuristic !== 'auto' && isSettingSupported(heuristic, grid);
  return {
    algorithm,
    ...(hasExplicitHeuristic && { heuristic }),
    ...(usesWeight(algorithm) && weight !== 1 && { weight }),
  };
}

export function formatTitle({ algorithm = 'auto', heuristic, weight }: PathOptions): string {
  const heuristicLabels = typeof heuristic === 'string' ? [HEURISTICS[heuristic]] : [];
  return [ALGORITHMS[algorithm], ...heuristicLabels, ...(weight ? [`weight ${weight}`] : [])].join(
    ', ',
  );
}

/** Explains why a path found with these options has `optimal: false`. */
export function explainSuboptimality({ algorithm, weight }: PathOptions): string {
  if (algorithm === 'bfs') return 'Breadth-first counts steps and ignores their cost.';
  if (algorithm === 'greedy') return 'Greedy search ignores the cost so far.';
  if (weight) return `A weight of ${weight} makes the heuristic overestimate.`;
  return 'This heuristic overestimates with these moves.';
}
