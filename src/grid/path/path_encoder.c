#include "grid/path/path_encoder.h"

#include <stdlib.h>

#include "grid/model/edge_overrides.h"

bool path_encoder_begin(PathEncoder *encoder, const WsGrid *grid, uint32_t start,
                        uint32_t max_segment_count) {
  WsContext *context = grid->context;
  if (!LIST_RESERVE(context->output_ids, max_segment_count + 1)) return false;
  *encoder = (PathEncoder){.grid = grid,
                           .cost_runs = &context->output_cost_runs,
                           .last_waypoint = context->output_ids.items,
                           .position = grid_get_point(grid, start),
                           .heading = NONE};
  encoder->cost_runs->count = 0;
  *encoder->last_waypoint = (uint32_t)encode_waypoint(encoder->position);
  return true;
}

NOINLINE void path_encoder_add_cost_run(PathEncoder *encoder, double cell_cost, double extra_cost,
                                        uint32_t step_count) {
  WsCostRun run = {cell_cost + extra_cost,
                   cell_cost * encoder->grid->lengths[SOUTH_EAST] + extra_cost, step_count};
  encoder->has_failed |= !LIST_PUSH(*encoder->cost_runs, run);
  encoder->run_cell_cost = extra_cost == 0 && !encoder->has_failed ? cell_cost : 0;
}

ALWAYS_INLINE void extend_path(PathEncoder *encoder, Point to) {
  const WsGrid *grid = encoder->grid;
  Point delta = subtract_points(to, encoder->position);
  if (!(delta.x | delta.y)) return;
  uint32_t direction = get_direction(delta.x, delta.y);
  uint32_t heading = grid_get_heading(grid, encoder->position.x, encoder->position.y, direction);
  bool is_same_run = (heading == encoder->heading) & encoder->can_extend_run;
  encoder->turn_count += (heading != encoder->heading) & (encoder->heading != NONE);
  /* A straight hex line is not straight in x and y, so every cell is stored as a waypoint. */
  if (UNLIKELY(grid_is_hex(grid)) && is_same_run)
    *encoder->last_waypoint++ |= WS_WAYPOINT_COLLINEAR;
  encoder->last_waypoint += !is_same_run;
  *encoder->last_waypoint = (uint32_t)encode_waypoint(to);
  encoder->position = to;
  encoder->heading = heading;
  encoder->can_extend_run = true;
}

NOINLINE void path_encoder_extend(PathEncoder *encoder, Point to) { extend_path(encoder, to); }

NOINLINE void path_encoder_add_run(PathEncoder *encoder, Point to) {
  const WsGrid *grid = encoder->grid;
  Point delta = subtract_points(to, encoder->position);
  uint32_t step_count = (uint32_t)MAX(abs(delta.x), abs(delta.y)),
           previous_turn_count = encoder->turn_count;
  if (!step_count) return;
  double cell_cost = grid_get_open_cost(grid, grid_get_cell(grid, to.x, to.y));
  encoder->cost += cell_cost * grid->lengths[get_direction(delta.x, delta.y)] * step_count;
  extend_path(encoder, to);
  if (UNLIKELY(encoder->turn_cost > 0) && encoder->turn_count > previous_turn_count) {
    path_encoder_add_cost_run(encoder, cell_cost, encoder->turn_cost, 1);
    if (!--step_count) return;
  }
  path_encoder_add_step_costs(encoder, cell_cost, step_count);
}

Point get_jump_corner(const WsGrid *grid, Point from, Point to) {
  if (grid->moves == WS_MOVES_4) return (Point){from.x, to.y};
  Point delta = subtract_points(to, from);
  int32_t step_count = MIN(abs(delta.x), abs(delta.y));
  return (Point){from.x + (delta.x < 0 ? -step_count : step_count),
                 from.y + (delta.y < 0 ? -step_count : step_count)};
}

void path_encoder_add_jump(PathEncoder *encoder, Point to) {
  path_encoder_add_run(encoder, get_jump_corner(encoder->grid, encoder->position, to));
  path_encoder_add_run(encoder, to);
}

void path_encoder_add_link(PathEncoder *encoder, uint32_t to) {
  double cost = get_link_cost(
      encoder->grid, grid_get_cell(encoder->grid, encoder->position.x, encoder->position.y), to);
  encoder->cost += cost;
  path_encoder_add_cost_run(encoder, 0, cost, 1);
  encoder->position = grid_get_point(encoder->grid, to);
  *++encoder->last_waypoint = (uint32_t)encode_waypoint(encoder->position) | WS_WAYPOINT_LINKED;
  encoder->can_extend_run = false;
}

bool path_encoder_finish(const PathEncoder *encoder, WsPath *path) {
  const IdList *waypoints = &encoder->grid->context->output_ids;
  path->nodes =
      (WsIdList){waypoints->items, (uint32_t)(encoder->last_waypoint - waypoints->items) + 1};
  ASSERT(path->nodes.count <= waypoints->capacity);
  path->cost = encoder->cost + encoder->turn_count * encoder->turn_cost;
  path->max_float32_cost = get_grid_precision(encoder->grid).max_float32_cost;
  path->cost_runs = encoder->cost_runs->items;
  path->cost_run_count = encoder->cost_runs->count;
  return !encoder->has_failed;
}

OPTIMIZE_SIZE bool decode_path_steps(const WsGrid *grid, WsIdList waypoints, IdList *steps) {
  steps->count = 0;
  for (uint32_t i = 0, cell = NONE; i < waypoints.count; i++) {
    Point point = decode_waypoint(waypoints.ids[i]);
    Point span = subtract_points(point, decode_waypoint(waypoints.ids[i ? i - 1 : 0]));
    uint32_t end = grid_get_cell(grid, point.x, point.y);
    uint32_t direction = !i                                      ? DIRECTION_START
                         : waypoints.ids[i] & WS_WAYPOINT_LINKED ? DIRECTION_EDGE
                                                                 : get_direction(span.x, span.y);
    do {
      cell = direction < DIRECTION_COUNT ? grid_get_neighbor(grid, cell, direction) : end;
      if (!LIST_PUSH(*steps, pack_parent_link(cell, direction))) return false;
    } while (cell != end);
  }
  return true;
}
