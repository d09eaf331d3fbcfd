/* Checks a path from an index against the unit and the grid as it is, and reuses its valid end. */
#include <stdlib.h>

#include "grid/path/direct_path.h"
#include "grid/path/path_encoder.h"
#include "grid/search/grid_search.h"

bool are_runs_clear(const GridSearch *search, const WsPath *path) {
  for (const uint32_t *waypoint = path->nodes.ids + 1;
       waypoint < path->nodes.ids + path->nodes.count; waypoint++)
    if ((*waypoint & WS_WAYPOINT_LINKED) ||
        !is_run_clear(search->grid, search->view.open, decode_waypoint(waypoint[-1]),
                      decode_waypoint(*waypoint)))
      return false;
  return true;
}

/* The cost of the step in direction `d` into `to`, with its bias. INFINITY if the unit cannot take
 * it. */
ALWAYS_INLINE double get_step_cost(const GridSearch *search, Point from, Point to, uint32_t d,
                                   double bias) {
  const WsGrid *grid = search->grid;
  const UnitView *view = &search->view;
  uint32_t source = grid_get_cell(grid, from.x, from.y), target = grid_get_cell(grid, to.x, to.y);
  if (source != search->base.start && unit_view_must_stop(view, grid, source)) return INFINITY;
  if (d == DIRECTION_EDGE)
    return can_unit_occupy(search, target) ? get_link_cost(grid, source, target) : INFINITY;
  uint32_t allowed = get_unit_directions(view, grid, from);
  return allowed >> d & 1 ? grid->costs[target] * grid->lengths[d] + (d < SOUTH_EAST ? 0 : bias)
                          : INFINITY;
}

double list_suffixes(GridSearch *search, const WsPath *path, double bias) {
  double cost = 0;
  for (uint32_t i = path->nodes.count - 1; i; i--) {
    Point position = decode_waypoint(path->nodes.ids[i]),
          first = decode_waypoint(path->nodes.ids[i - 1]);
    Point delta = subtract_points(position, first);
    bool is_link = path->nodes.ids[i] & WS_WAYPOINT_LINKED;
    uint32_t d = is_link ? DIRECTION_EDGE : get_direction(delta.x, delta.y),
             count = is_link ? 1 : (uint32_t)MAX(abs(delta.x), abs(delta.y));
    if (!LIST_RESERVE(search->suffixes, search->suffixes.count + count)) return NAN;
    for (; count; count--) {
      Point previous = is_link ? first : (Point){position.x - DX[d], position.y - DY[d]};
      search->suffixes.items[search->suffixes.count++] =
          (KnownSuffix){cost, grid_get_cell(search->grid, position.x, position.y), d};
      cost += get_step_cost(search, previous, position, d, bias);
      if (cost == INFINITY) return cost;
      position = previous;
    }
  }
  return cost;
}

bool report_joined_path(WsSearch *base, uint32_t index, WsPath *path) {
  GridSearch *search = as_grid_search(base);
  base->progress.end_node = search->suffixes.items[index].node;
  unit_view_set_applied(&search->view, search->grid, true);
  bool is_traced = trace_grid_path(search);
  unit_view_set_applied(&search->view, search->grid, false);
  while (is_traced && index--)
    is_traced = LIST_PUSH(search->path, pack_parent_link(search->suffixes.items[index].node,
                                                         search->suffixes.items[index].direction));
  return is_traced && report_grid_path(base, path);
}
