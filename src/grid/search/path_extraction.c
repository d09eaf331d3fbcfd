/* Extracts the path from a finished search. */
#include "grid/path/direct_path.h"
#include "grid/path/path_encoder.h"
#include "grid/search/grid_search.h"

/* A direct path whose cost equals the heuristic is optimal, so no search is needed. */
bool has_optimal_direct_path(const GridSearch *search) {
  const WsGrid *grid = search->grid;
  const WsSearch *base = &search->base;
  if (base->goal == NONE || !may_use_fast_path(search, PLANNED_DIRECT_PATH) ||
      !is_direct_path_cheapest(grid, search->view.open, base->start, base->goal))
    return false;
  Point start = grid_get_point(grid, base->start), goal = grid_get_point(grid, base->goal);
  Point delta = subtract_points(goal, start);
  double cost = get_octile_cost(search->heuristic.major_axis_cost,
                                search->heuristic.minor_axis_cost, delta.x, delta.y);
  return cost <= base->cost_limit &&
         (search->heuristic.is_single_point ||
          cost <= evaluate_cell_heuristic(&search->heuristic, grid, start.x, start.y));
}

/* The direction back to an equally cheap parent: the one that makes no turn, or else the first. */
static uint32_t find_parent_direction(const GridSearch *search, uint32_t cell,
                                      uint32_t next_heading) {
  const WsGrid *grid = search->grid;
  const NodeStore *nodes = &search->base.workspace.nodes;
  Point position = grid_get_point(grid, cell);
  double g = fabs(nodes_get_signed_g(nodes, cell));
  uint32_t first = NONE;
  FOR_EACH_DIRECTION(d,
                     get_allowed_directions(grid, search->view.open, position,
                                            search->view.unit_blocked_directions, EDGE_INCOMING)) {
    uint32_t parent = grid_get_neighbor(grid, cell, d);
    double parent_g = fabs(nodes_get_signed_g(nodes, parent));
    double step = search->base.is_breadth_first
                      ? 1
                      : grid->costs[cell] * grid->lengths[d] + search->view.step_biases[d];
    if (!(parent_g < g && parent_g + step <= g * PATH_COST_TOLERANCE_FACTOR) ||
        !may_expand_node(search, parent))
      continue;
    if (reverse_direction(grid_get_heading(grid, position.x, position.y, d)) == next_heading)
      return d;
    first = MIN(first, d);
  }
  /* The order within a bucket depends on the step budget of each run; the path must not. */
  return search->base.key_step > 0 ? first : NONE;
}

/* Traces the path through equal-cost parents, preferring those that avoid a turn. */
static bool trace_straightened_path(GridSearch *search) {
  const WsGrid *grid = search->grid;
  const NodeStore *nodes = &search->base.workspace.nodes;
  search->path.count = 0;
  for (uint32_t cell = search->base.progress.end_node, next_heading = NONE;;) {
    uint32_t parent_link = nodes->parent_link[nodes_get_slot(nodes, cell)],
             direction = get_link_direction(parent_link);
    bool keeps_parent =
        direction == DIRECTION_START || (direction == next_heading && !grid_is_hex(grid));
    uint32_t parent_direction =
        keeps_parent ? NONE : find_parent_direction(search, cell, next_heading);
    if (parent_direction != NONE) direction = reverse_direction(parent_direction);
    if (!LIST_PUSH(search->path, pack_parent_link(cell, direction))) return false;
    if (direction == DIRECTION_START) break;
    cell = parent_direction == NONE ? get_link_parent(parent_link)
                                    : grid_get_neighbor(grid, cell, parent_direction);
    Point position = grid_get_point(grid, cell);
    next_heading = direction == DIRECTION_EDGE
                       ? NONE
                       : grid_get_heading(grid, position.x, position.y, direction);
  }
  id_list_reverse(&search->path);
  return true;
}

bool trace_grid_path(GridSearch *search) {
  const WsSearch *base = &search->base;
  /* With an explicit algorithm and pruning disabled, the path follows the reported parents. So does
   * an inexact one with pruning, as straightening could give it another cost than when stepped. */
  bool follows_parents = search->strategy == STRATEGY_JUMP_POINTS || base->node_shift ||
                         (base->options.algorithm != WS_ALGORITHM_AUTO &&
                          (search->is_pruning_disabled || !base->is_optimal));
  return follows_parents ? search_trace_path(base, &search->path) : trace_straightened_path(search);
}

bool report_grid_path(WsSearch *base, WsPath *path) {
  GridSearch *search = as_grid_search(base);
  const WsGrid *grid = search->grid;
  IdList *nodes = &search->path;
  bool is_direct = search->strategy == STRATEGY_DIRECT_PATH;
  PathEncoder encoder;
  if (is_direct) nodes->count = 1;
  if (!path_encoder_begin(&encoder, grid, base->start, 2 * nodes->count)) return false;
  encoder.heading = (uint32_t)search->facing;
  encoder.turn_cost = search->turn_cost;
  if (is_direct) path_encoder_add_jump(&encoder, grid_get_point(grid, base->goal));
  for (uint32_t i = 1; i < nodes->count; i++) {
    uint32_t cell = get_link_parent(nodes->items[i]) >> base->node_shift;
    if (get_link_direction(nodes->items[i]) == DIRECTION_EDGE)
      path_encoder_add_link(&encoder, cell);
    else if (search->strategy == STRATEGY_JUMP_POINTS)
      path_encoder_add_jump(&encoder, grid_get_point(grid, cell));
    else
      path_encoder_add_run(&encoder, grid_get_point(grid, cell));
  }
  path->is_partial = base->progress.attempt != TARGET_GOALS;
  return path_encoder_finish(&encoder, path) &&
         (!search->follows_lines || follow_straight_lines(search, path));
}
