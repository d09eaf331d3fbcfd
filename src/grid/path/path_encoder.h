/* Encodes a path as the waypoint list returned to the caller, and accumulates its cost. */
#ifndef WS_GRID_PATH_PATH_ENCODER_H
#define WS_GRID_PATH_PATH_ENCODER_H

#include "grid/model/grid.h"

typedef struct PathEncoder {
  const WsGrid *grid;
  CostRunList *cost_runs;
  uint32_t *last_waypoint;
  Point position;
  uint32_t heading; /* of the latest step, or NONE */
  uint32_t turn_count;
  bool can_extend_run; /* the last waypoint ends a run, which the next run may extend */
  bool has_failed;
  double cost; /* excluding turn costs */
  double turn_cost;
  double run_cell_cost; /* of the last WsCostRun, or 0 if no step may be appended to it */
} PathEncoder;

/* Waypoints add as vectors do, so `point` may also be an offset. */
ALWAYS_INLINE int32_t encode_waypoint(Point point) {
  return point.x + point.y * (1 << WS_WAYPOINT_BITS);
}

ALWAYS_INLINE Point decode_waypoint(uint32_t waypoint) {
  constexpr uint32_t MASK = (1 << WS_WAYPOINT_BITS) - 1;
  return (Point){(int32_t)(waypoint & MASK), (int32_t)(waypoint >> WS_WAYPOINT_BITS & MASK)};
}

/* Reserves capacity for `max_segment_count` calls of path_encoder_add_run and
 * path_encoder_add_link. */
bool path_encoder_begin(PathEncoder *encoder, const WsGrid *grid, uint32_t start,
                        uint32_t max_segment_count);
/* A straight or diagonal run into cells that all cost the same; on hexes, one step. */
void path_encoder_add_run(PathEncoder *encoder, Point to);
/* Two runs: diagonal then straight, or with four moves vertical then horizontal. */
void path_encoder_add_jump(PathEncoder *encoder, Point to);
void path_encoder_add_link(PathEncoder *encoder, uint32_t to);
/* Like path_encoder_add_run, but the caller adds the step costs, so the cells may differ in cost.
 */
void path_encoder_extend(PathEncoder *encoder, Point to);
void path_encoder_add_cost_run(PathEncoder *encoder, double cell_cost, double extra_cost,
                               uint32_t step_count);

/* Adds steps into cells of one cost to the cost runs. */
ALWAYS_INLINE void path_encoder_add_step_costs(PathEncoder *encoder, double cell_cost,
                                               uint32_t step_count) {
  if (LIKELY(cell_cost == encoder->run_cell_cost))
    encoder->cost_runs->items[encoder->cost_runs->count - 1].step_count += step_count;
  else
    path_encoder_add_cost_run(encoder, cell_cost, 0, step_count);
}

/* Sets the lists, the cost and max_float32_cost in `path`. False if memory ran out. */
[[nodiscard]] bool path_encoder_finish(const PathEncoder *encoder, WsPath *path);

/* Replaces `steps` with pack_parent_link(cell, direction of the step into it) for each cell of the
 * path through `waypoints`. */
[[nodiscard]] bool decode_path_steps(const WsGrid *grid, WsIdList waypoints, IdList *steps);

/* The index of the first of those `steps` after `index` that is a link, or else their count. */
ALWAYS_INLINE uint32_t find_next_link(const IdList *steps, uint32_t index) {
  do index++;
  while (index < steps->count && get_link_direction(steps->items[index]) != DIRECTION_EDGE);
  return index;
}

/* The point between the two runs of path_encoder_add_jump. */
Point get_jump_corner(const WsGrid *grid, Point from, Point to);

#endif
