/* Finds a path from cell to cell that the body can follow, for tightening. */
#include "grid/derived/unit_steps.h"
#include "grid/path/path_encoder.h"
#include "search/best_first.h"
#include "search/repair.h"
#include "world/world_search.h"

/* A diagonal costs its length, whatever the grid's diagonal cost. */
double get_walked_step_cost(const WsGrid *grid, Step step) {
  return step.direction == DIRECTION_EDGE
             ? step.cost
             : grid->costs[step.to] * (step.direction < SOUTH_EAST ? 1 : sqrt(2));
}

static void expand_cell(WsSearch *base, uint32_t cell, double g, uint32_t parent_link) {
  (void)parent_link;
  const WorldSearch *search = as_world_search(base);
  const WsGrid *grid = search->body.grid;
  StepList *steps = &grid->context->scratch_steps;
  if (!list_unit_steps(&search->view, grid, cell, EDGE_OUTGOING, steps)) {
    base->failure = WS_OUT_OF_MEMORY;
    base->budget = 0;
    return;
  }
  for (uint32_t i = 0; i < steps->count; i++) {
    Step step = steps->items[i];
    if (can_follow_step(&search->body, cell, step.direction))
      relax_edge(base, step.to, g + get_walked_step_cost(grid, step),
                 pack_parent_link(cell, step.direction));
  }
}

static bool is_goal_cell(WsSearch *base, uint32_t cell) {
  return is_end_cell(&as_world_search(base)->goal, cell);
}

bool begin_cell_search(WorldSearch *search) {
  WsSearch *base = &search->base;
  const WsGrid *grid = search->body.grid;
  if (!search_begin_or_resume(base, grid->cell_count, 4.0 * grid->max_cell_cost)) return false;
  base->goal = NONE;
  /* The same run may have ended a search of corners, whose nodes have other numbers. */
  if (!base->progress.has_begun) base->progress.last_expanded_node = search->start.cells[0];
  for (uint32_t i = 0; i < search->start.anchor_count; i++)
    search_open_start(base, search->start.cells[i]);
  return true;
}

void advance_cell_search(WorldSearch *search, uint32_t budget) {
  run_best_first_shared(&search->base, budget, is_goal_cell, expand_cell);
}

WsStatus find_cells_on_grid(WorldSearch *search) {
  WsSearch *base = &search->base;
  WsGrid *grid = search->body.grid;
  WsGridPathQuery query = ws_get_default_grid_path_query(
      search->start.cells[0], (WsIdList){search->goal.cells, search->goal.anchor_count});
  query.unit.size = search->body.size;
  query.unit.avoid = id_list_view(&search->view.avoid);
  WsPath path;
  release_grid(search);
  /* A limit can change the choice among equal paths, and so the tightened cost. It therefore only
   * rules out a goal that is too far. */
  query.options.max_cost = base->cost_limit;
  WsStatus status = ws_grid_find_path(grid, &query, &path);
  query.options.max_cost = INFINITY;
  if (status == WS_OK && base->cost_limit < INFINITY)
    status = ws_grid_find_path(grid, &query, &path);
  if (!acquire_grid(search)) return WS_OUT_OF_MEMORY;
  if (status < 0) return status;
  base->progress.expanded_count += path.expanded_count;
  if (status != WS_OK) return status;
  if (!decode_path_steps(grid, path.nodes, &search->path)) return WS_OUT_OF_MEMORY;
  const uint32_t *steps = search->path.items;
  for (uint32_t i = 1; i < search->path.count; i++)
    if (!can_follow_step(&search->body, get_link_parent(steps[i - 1]),
                         get_link_direction(steps[i])))
      return WS_RUNNING;
  return WS_OK;
}
