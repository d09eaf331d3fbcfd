// Writes the query struct of each operation to `instance.query`.
import * as abi from './abi.generated.js';
import type { WasmInstance } from './instance.js';
import type { Query } from './query.js';

export type QueryWriter<Q = Query> = (instance: WasmInstance, query: Q) => void;

/** Every cell of a path, and the unit that follows it. */
export interface UnitPath {
  unit: Query;
  cells: readonly number[];
}

export interface DisconnectQuery {
  walls: readonly number[];
  starts: readonly number[];
  goal: number;
  size: number;
}

export interface NearestOpenQuery {
  x: number;
  y: number;
  size: number;
  /** The cell from which the result must be reachable, or -1. */
  source: number;
}

/** Copies `ids` to `address`, points the WsIdList `list` at them, and returns the next address. */
export function writeIds(
  i32: Int32Array,
  list: number,
  ids: readonly number[],
  address: number,
): number {
  const first = address >> 2;
  for (let i = 0; i < ids.length; i++) i32[first + i] = ids[i];
  i32[(list + abi.ID_LIST_IDS) >> 2] = address;
  i32[(list + abi.ID_LIST_COUNT) >> 2] = ids.length;
  return address + 4 * ids.length;
}

function writeOptions({ i32, f64 }: WasmInstance, options: number, query: Query): void {
  f64[(options + abi.SEARCH_OPTIONS_WEIGHT) >> 3] = query.weight;
  f64[(options + abi.SEARCH_OPTIONS_MAX_COST) >> 3] = query.maxCost;
  i32[(options + abi.SEARCH_OPTIONS_ALGORITHM) >> 2] = query.algorithm;
  i32[(options + abi.SEARCH_OPTIONS_HEURISTIC) >> 2] = query.heuristic;
}

/** Writes the WsUnit at `field`, and returns an address with capacity for `extraIdCount` ids. */
function writeUnit(
  instance: WasmInstance,
  field: number,
  query: Query,
  extraIdCount: number,
): number {
  let address = instance.reserveListBuffer(
    4 * (query.avoid.length + query.stopAt.length + extraIdCount),
  );
  const { i32, f64 } = instance;
  const unit = instance.query + field;
  f64[(unit + abi.UNIT_TURN_COST) >> 3] = query.turnCost;
  i32[(unit + abi.UNIT_SIZE) >> 2] = query.size;
  i32[(unit + abi.UNIT_FACING) >> 2] = query.facing;
  address = writeIds(i32, unit + abi.UNIT_AVOID, query.avoid, address);
  return writeIds(i32, unit + abi.UNIT_STOP_AT, query.stopAt, address);
}

export const writeGridPathQuery: QueryWriter = (instance, query) => {
  const address = writeUnit(instance, abi.GRID_PATH_QUERY_UNIT, query, query.goals.length);
  const { u8, i32, query: struct } = instance;
  writeOptions(instance, struct + abi.GRID_PATH_QUERY_OPTIONS, query);
  writeIds(i32, struct + abi.GRID_PATH_QUERY_GOALS, query.goals, address);
  i32[(struct + abi.GRID_PATH_QUERY_START) >> 2] = query.start;
  i32[(struct + abi.GRID_PATH_QUERY_WITHIN) >> 2] = query.within;
  u8[struct + abi.GRID_PATH_QUERY_ALLOWS_PARTIAL] = query.closest ? 1 : 0;
  u8[struct + abi.GRID_PATH_QUERY_IS_PRUNING_DISABLED] = query.isPruningDisabled ? 1 : 0;
  u8[struct + abi.GRID_PATH_QUERY_FOLLOWS_LINES] = query.followsLines ? 1 : 0;
};

export const writeFlowFieldQuery: QueryWriter = (instance, query) => {
  const address = writeUnit(instance, abi.FLOW_FIELD_QUERY_UNIT, query, query.goals.length);
  const { i32, f64, query: struct } = instance;
  writeIds(i32, struct + abi.FLOW_FIELD_QUERY_GOALS, query.goals, address);
  f64[(struct + abi.FLOW_FIELD_QUERY_MAX_COST) >> 3] = query.maxCost;
  i32[(struct + abi.FLOW_FIELD_QUERY_WITHIN) >> 2] = query.within;
};

export const writeRangeQuery: QueryWriter = (instance, query) => {
  writeUnit(instance, abi.RANGE_QUERY_UNIT, query, 0);
  instance.f64[(instance.query + abi.RANGE_QUERY_MAX_COST) >> 3] = query.maxCost;
  instance.i32[(instance.query + abi.RANGE_QUERY_START) >> 2] = query.start;
};

export const writeSmoothQuery: QueryWriter<UnitPath> = (instance, { unit, cells }) => {
  const address = writeUnit(instance, abi.SMOOTH_QUERY_UNIT, unit, cells.length);
  writeIds(instance.i32, instance.query + abi.SMOOTH_QUERY_CELLS, cells, address);
};

export const writeDisconnectQuery: QueryWriter<DisconnectQuery> = (instance, query) => {
  let address = instance.reserveListBuffer(4 * (query.walls.length + query.starts.length));
  const { i32, query: struct } = instance;
  address = writeIds(i32, struct + abi.DISCONNECT_QUERY_WALLS, query.walls, address);
  writeIds(i32, struct + abi.DISCONNECT_QUERY_STARTS, query.starts, address);
  i32[(struct + abi.DISCONNECT_QUERY_GOAL) >> 2] = query.goal;
  i32[(struct + abi.DISCONNECT_QUERY_SIZE) >> 2] = query.size;
};

export const writeNearestOpenQuery: QueryWriter<NearestOpenQuery> = (instance, query) => {
  instance.refreshViews();
  const { i32, f64, query: struct } = instance;
  f64[(struct + abi.NEAREST_OPEN_QUERY_POINT + abi.VECTOR_X) >> 3] = query.x;
  f64[(struct + abi.NEAREST_OPEN_QUERY_POINT + abi.VECTOR_Y) >> 3] = query.y;
  i32[(struct + abi.NEAREST_OPEN_QUERY_SIZE) >> 2] = query.size;
  i32[(struct + abi.NEAREST_OPEN_QUERY_SOURCE) >> 2] = query.source;
};

export const writeGraphPathQuery: QueryWriter = (instance, query) => {
  const address = instance.reserveListBuffer(4 * query.goals.length);
  const { i32, query: struct } = instance;
  writeOptions(instance, struct + abi.GRAPH_PATH_QUERY_OPTIONS, query);
  writeIds(i32, struct + abi.GRAPH_PATH_QUERY_GOALS, query.goals, address);
  i32[(struct + abi.GRAPH_PATH_QUERY_START) >> 2] = query.start;
};
