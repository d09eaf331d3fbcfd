// The core's queries on a grid, each with the function that writes its struct.
import type { Query } from './query.js';
import type { Operation } from './space-handle.js';
import {
  type DisconnectQuery,
  type NearestOpenQuery,
  type UnitPath,
  writeDisconnectQuery,
  writeFlowFieldQuery,
  writeGridPathQuery,
  writeNearestOpenQuery,
  writeRangeQuery,
  writeSmoothQuery,
} from './write-query.js';

export const FIND_PATH: Operation<Query> = {
  write: writeGridPathQuery,
  call: ({ core, query, result }, grid) => core.ws_grid_find_path(grid, query, result),
};

export const CREATE_SEARCH: Operation<Query> = {
  write: writeGridPathQuery,
  call: ({ core, query }, grid) => core.ws_grid_create_search(grid, query),
};

export const BUILD_FLOW_FIELD: Operation<Query> = {
  write: writeFlowFieldQuery,
  call: ({ core, query, result }, grid) => core.ws_grid_build_flow_field(grid, query, result),
};

export const CREATE_DYNAMIC_FLOW_FIELD: Operation<Query> = {
  write: writeFlowFieldQuery,
  call: ({ core, query }, grid) => core.ws_grid_create_dynamic_flow_field(grid, query),
};

export const FIND_RANGE: Operation<Query> = {
  write: writeRangeQuery,
  call: ({ core, query, result }, grid) => core.ws_grid_find_range(grid, query, result),
};

export const SMOOTH: Operation<UnitPath> = {
  write: writeSmoothQuery,
  call: ({ core, query, result }, grid) => core.ws_grid_smooth(grid, query, result),
};

export const FIND_FIRST_BLOCKED: Operation<UnitPath & { startIndex: number }> = {
  write: writeSmoothQuery,
  call: ({ core, query, result }, grid, { startIndex }) =>
    core.ws_grid_find_first_blocked(grid, query, startIndex, result),
};

export const FIND_DISCONNECTION: Operation<DisconnectQuery> = {
  write: writeDisconnectQuery,
  call: ({ core, query }, grid) => core.ws_grid_find_disconnection(grid, query),
};

export const FIND_NEAREST_OPEN: Operation<NearestOpenQuery> = {
  write: writeNearestOpenQuery,
  call: ({ core, query, result }, grid) => core.ws_grid_find_nearest_open(grid, query, result),
};

export const CHECK_HEURISTIC: Operation<Query> = {
  write() {},
  call: ({ core, result }, grid, { goals, heuristic }) =>
    core.ws_grid_check_heuristic(grid, goals[0], heuristic, result),
};
