export type { Point, PointLike } from './common/points.js';
export { Graph, type GraphPath } from './graph/graph.js';
export type { GraphArrays } from './graph/graph-arrays.js';
export type { GraphHeuristic, GraphPathOptions } from './graph/graph-options.js';
export { WALL } from './grid/cell-cost.js';
export type { Rect } from './grid/cells.js';
export type { DynamicFlowField, FieldStatus } from './grid/dynamic-flow-field.js';
export type { FlowField } from './grid/flow-field.js';
export { type Goals, Grid, type GridSearch } from './grid/grid.js';
export type { CostTable, RowOptions, TextOptions } from './grid/grid-data.js';
export type { Corners, GridOptions, Moves } from './grid/grid-options.js';
export { MAX_CELLS, MAX_SIDE } from './grid/limits.js';
export type { Path } from './grid/path.js';
export type { PathLike } from './grid/path-like.js';
export type {
  FindFirstBlockedOptions,
  FlowFieldOptions,
  Heuristic,
  NearestOpenOptions,
  PathOptions,
  RangeOptions,
  SizeOptions,
  SmoothOptions,
  TieBreak,
} from './grid/path-options.js';
export type { Range } from './grid/range.js';
export type { SmoothPath } from './grid/smooth.js';
export { findMarks } from './grid/text-map.js';
export type { Budget } from './search/budget.js';
export type { HeuristicReport, Violation } from './search/heuristic-report.js';
export type { PrepareOptions } from './search/prepare.js';
export type { NodeInfo, NodeState, Search, SearchStatus, Step } from './search/search.js';
export type { Algorithm } from './search/search-options.js';
export {
  type AllSolutions,
  type Problem,
  type Solution,
  StateLimitError,
} from './states/problem.js';
export { searchStates, solve } from './states/solve.js';
export type { Circle, Polygon, Shape } from './world/shapes.js';
export { WorldGrid, type WorldSearch } from './world/world-grid.js';
export type {
  FillShapeOptions,
  RadiusOptions,
  WorldGridOptions,
  WorldPathOptions,
} from './world/world-options.js';
export type { WorldPath } from './world/world-path.js';
