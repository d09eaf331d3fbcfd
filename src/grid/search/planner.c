/* Plans a grid search: selects the strategy for a query, and the fallback if no path is found. */
#include "grid/derived/components.h"
#include "grid/derived/cost_cache.h"
#include "grid/derived/reachability.h"
#include "grid/search/grid_search.h"
#include "search/repair.h"

/* Jumps stop at marked goal cells. Marking more than this could cost more than a neighbor search.
 */
static constexpr uint32_t MAX_MARKED_GOAL_CELLS = 1024;

static void set_view_applied(GridSearch *search, bool is_applied) {
  unit_view_set_applied(&search->view, search->grid, is_applied);
}

static bool can_use_jump_search(const GridSearch *search) {
  return may_use_fast_path(search, JUMP_PRUNING) && search->has_goal_cell_set &&
         search->base.progress.attempt != TARGET_ALL_REACHABLE;
}

static SearchStrategy select_strategy(GridSearch *search) {
  const WsGrid *grid = search->grid;
  const WsSearch *base = &search->base;
  /* The cells within a jump are not stored, so they cannot be repaired. */
  bool can_jump = can_use_jump_search(search) && !base->progress.is_edited;
  if (base->options.algorithm == WS_ALGORITHM_JPS)
    return can_jump ? STRATEGY_JUMP_POINTS : STRATEGY_NEIGHBORS;
  if (search->features & NAMED_STRATEGY) return STRATEGY_NEIGHBORS;
  if (!base->is_pausable && has_optimal_direct_path(search)) return STRATEGY_DIRECT_PATH;
  /* Uniform-cost areas have many ties. Delta stepping expands them all; A* and JPS do not. Without
   * jumps, that matters only where the heuristic is close to the true cost. */
  if (grid_is_mostly_uniform(grid) &&
      !(base->progress.is_edited && cost_cache_get_typical_cost(grid) > 1.5 * grid->min_cost.cost))
    return can_jump && !base->progress.is_jump_search_disabled &&
                   search->goal_cells.ids.count <= MAX_MARKED_GOAL_CELLS
               ? STRATEGY_JUMP_POINTS
               : STRATEGY_NEIGHBORS;
  /* Delta stepping is faster than A* only with successor pruning. */
  bool is_pruning_enabled = grid_supports_jump_search(grid) && !grid->overrides.blocked_move_count;
  return is_pruning_enabled && base->is_optimal && base->goal != NONE &&
                 !base->lower_bound.is_tight && supports_delta_stepping(search)
             ? STRATEGY_DELTA_STEPPING
             : STRATEGY_NEIGHBORS;
}

/* An explicit algorithm has no bias if callers observe its g, or if it is inexact, as its cost
 * would then differ from that of the stepped search. */
static bool needs_diagonal_bias(const GridSearch *search) {
  const WsSearchOptions *options = &search->base.options;
  if (!grid_has_free_diagonals(search->grid)) return false;
  bool may_overestimate = options->weight > 1 || options->heuristic == WS_HEURISTIC_MANHATTAN ||
                          options->heuristic == WS_HEURISTIC_EUCLIDEAN ||
                          options->heuristic == WS_HEURISTIC_USER;
  return options->algorithm == WS_ALGORITHM_AUTO ||
         (!search->is_pruning_disabled && !may_overestimate &&
          options->algorithm != WS_ALGORITHM_BFS && options->algorithm != WS_ALGORITHM_GREEDY);
}

double get_search_bias(const GridSearch *search) {
  double bias = needs_diagonal_bias(search) ? get_diagonal_bias(search->grid) : 0;
  if (!search->base.node_shift) return bias;
  /* A tiny turn cost also breaks ties, and takes precedence over the bias. */
  return search->search_mode == MODE_PATH ? MIN(bias, search->turn_cost * 0x1p-14) : 0;
}

static void configure_grid_search(GridSearch *search) {
  WsGrid *grid = search->grid;
  WsSearch *base = &search->base;
  WsAlgorithm algorithm = base->options.algorithm;
  bool is_uninformed = algorithm == WS_ALGORITHM_DIJKSTRA || algorithm == WS_ALGORITHM_BFS;
  double bias = get_search_bias(search);
  for (uint32_t d = SOUTH_EAST; d < DIRECTION_COUNT; d++) search->view.step_biases[d] = bias;
  init_heuristic(&search->heuristic, grid,
                 is_uninformed ? WS_HEURISTIC_ZERO : base->options.heuristic, bias, search->area,
                 base->start);
  bool has_equal_step_costs = grid_is_uniform(grid) && !grid->overrides.link_count &&
                              (grid->moves != WS_MOVES_8 || grid->lengths[SOUTH_EAST] == 1);
  search_configure(base, search->heuristic.is_consistent || is_uninformed, has_equal_step_costs);
  /* Without links and turns, every sum is a multiple of the last bit of the cheapest cost. */
  if (bias > 0 && !grid->overrides.link_count && !base->node_shift)
    base->g_quantum = 0x1p-23 * floor_to_power_of_two(grid->min_cost.cost);
}

static bool init_node_store(GridSearch *search) {
  WsSearch *base = &search->base;
  if (search->strategy == STRATEGY_DELTA_STEPPING) configure_delta_stepping(search);
  return search_begin_or_resume(base, search->grid->cell_count << base->node_shift,
                                get_queue_span(search) + 2 * search->turn_cost);
}

static bool open_start_nodes(GridSearch *search) {
  WsSearch *base = &search->base;
  if (!init_node_store(search)) return false;
  if (search->search_mode == MODE_RANGE) prefetch_range(search);
  int32_t facing = base->node_shift ? search->facing : 0;
  /* Links preserve the heading, so with links and no `facing` all eight start headings are opened.
   */
  uint32_t headings = facing >= 0 ? 1U << facing : search->grid->overrides.link_count ? 0xFF : 1;
  FOR_EACH_DIRECTION(heading, headings) {
    search_open_start(base, base->start << base->node_shift | heading);
  }
  return true;
}

static bool begin_flow_field(GridSearch *search) {
  WsSearch *base = &search->base;
  /* The count would overflow in a field that is repaired for hours. */
  if (base->progress.has_begun)
    base->progress.expanded_count = 0;
  else if (base->block_states)
    memset(base->block_states, BLOCK_CHANGED, get_block_count(search->grid));
  if (supports_delta_stepping(search)) search->strategy = STRATEGY_DELTA_STEPPING;
  return init_node_store(search) && collect_goal_cells(search, 0);
}

static bool plan_search(GridSearch *search) {
  WsSearch *base = &search->base;
  SearchProgress *progress = &base->progress;
  bool targets_fallback_goals = progress->attempt == TARGET_FALLBACK_GOALS ||
                                progress->attempt == TARGET_FALLBACK_GOALS_RETRY;
  bool had_jumps = search->strategy == STRATEGY_JUMP_POINTS;
  double previous_bias = search->view.step_biases[SOUTH_EAST];
  search->strategy = STRATEGY_NEIGHBORS;
  search->is_pruning_enabled = false;
  if (base->is_pausable) {
    base->precision = get_grid_precision(search->grid);
    search->features = update_grid_features(search->features, search->grid, search->view.size);
  }
  if (!unit_view_build(&search->view, search->grid) ||
      (targets_fallback_goals && !find_fallback_goals(search)))
    return false;
  search->area =
      targets_fallback_goals ? (GoalArea){&search->fallback_goals, 0, 0} : get_goal_area(search);
  search->closest.measured_count = 0;
  configure_grid_search(search);
  if (progress->has_begun && (had_jumps || search->view.step_biases[SOUTH_EAST] != previous_bias)) {
    progress->status = WS_STALE;
    return true;
  }
  if (search->search_mode == MODE_FLOW_FIELD) return begin_flow_field(search);
  if (!collect_goal_cells(search, 0)) return false;

  /* Stepped searches skip the component check, so that callers can observe the failed search. */
  bool may_be_reachable =
      search->search_mode == MODE_RANGE || progress->attempt == TARGET_ALL_REACHABLE ||
      (progress->has_begun && base->allows_partial) ||
      (base->is_pausable ? search->goal_cells.ids.count || !search->has_goal_cell_set
                         : may_reach_any_goal(search));
  if (!may_be_reachable || !can_unit_occupy(search, base->start)) {
    progress->status = WS_NOT_FOUND;
    return true;
  }
  search->strategy = select_strategy(search);
  search->is_pruning_enabled = !search->is_pruning_disabled && base->is_optimal &&
                               !base->is_breadth_first && can_use_jump_search(search);
  if (search->strategy == STRATEGY_DIRECT_PATH) {
    progress->status = WS_OK;
    progress->expanded_count++;
    return true;
  }
  if (search->strategy == STRATEGY_JUMP_POINTS) {
    /* A jump point closed too early would keep the directions of the wrong parent. */
    base->can_reopen |= !base->is_optimal;
    search->jumped_cell_count = search->jump_point_count = 0;
    search->is_jump_search_provisional = base->allows_partial &&
                                         base->options.algorithm == WS_ALGORITHM_AUTO &&
                                         !targets_fallback_goals;
    if (!unit_view_mark_cells(&search->view, search->grid, &search->goal_cells.ids)) return false;
  }
  if (base->lower_bound.evaluate)
    add_lower_bound(&search->heuristic, search->grid, base->lower_bound, base->start);
  return open_start_nodes(search);
}

static bool begin_search(WsSearch *base) {
  if (plan_search(as_grid_search(base))) return true;
  set_view_applied(as_grid_search(base), false);
  return false;
}

static void finish_slice(GridSearch *search) {
  WsSearch *base = &search->base;
  if (base->workspace.queue.has_failed || base->failure) return;
  if (base->progress.status == WS_OK) {
    base->workspace.queue.has_failed = !trace_grid_path(search);
  } else if (base->is_pausable && base->allows_partial && !base->progress.is_edited &&
             search->strategy != STRATEGY_JUMP_POINTS) {
    /* Otherwise the last slice would have to measure every node. After a repair it must, as the
     * order of the seen nodes does not tell which were reached again. */
    base->workspace.queue.has_failed = !update_closest_nodes(search);
  }
}

static void advance_search(WsSearch *base, uint32_t budget) {
  GridSearch *search = as_grid_search(base);
  if (!search->view.is_applied && !unit_view_bind(&search->view, search->grid)) {
    base->failure = WS_OUT_OF_MEMORY;
  } else if (budget) {
    set_view_applied(search, true);
    if (search->strategy == STRATEGY_JUMP_POINTS)
      advance_jump_search(search, budget);
    else if (search->strategy == STRATEGY_DELTA_STEPPING)
      advance_delta_stepping(search, budget);
    else
      advance_neighbor_search(search, budget);
    finish_slice(search);
  }
  set_view_applied(search, false);
}

static double evaluate_heuristic(WsSearch *base, uint32_t node) {
  GridSearch *search = as_grid_search(base);
  uint32_t cell = node >> base->node_shift;
  if (base->options.heuristic != WS_HEURISTIC_USER) {
    Point position = grid_get_point(search->grid, cell);
    return evaluate_cell_heuristic(&search->heuristic, search->grid, position.x, position.y);
  }
  bool was_applied = search->view.is_applied;
  set_view_applied(search, false);
  search->grid->active_callback_count++;
  double h = call_user_heuristic(base, cell);
  search->grid->active_callback_count--;
  set_view_applied(search, was_applied);
  return h;
}

/* Labels the components of the start and goals after a failed search, so that the next such query
 * fails immediately. Skips the flood fill if max_cost may be the cause, or if the
 * options of the unit ended the search early. */
static void label_components(GridSearch *search) {
  const WsSearch *base = &search->base;
  bool is_constrained = search->features & (AVOIDED_CELLS | LARGE_UNIT | STOP_CELLS);
  if (base->is_pausable || base->options.max_cost < INFINITY ||
      (is_constrained && base->progress.expanded_count < 256))
    return;
  for (uint32_t i = 0; i < search->goal_cells.ids.count; i++)
    if (!resolve_reachability(search->grid, base->start, search->goal_cells.ids.items[i])) return;
  /* Otherwise each enclosed component near the goal would need its own failed search. */
  if (base->allows_partial && search->grid->components.labels)
    relabel_component(search->grid, base->start, NONE);
}

static WsStatus recover_search(WsSearch *base) {
  GridSearch *search = as_grid_search(base);
  SearchProgress *progress = &base->progress;
  bool has_seen_nodes = base->workspace.nodes.seen.ids.count;
  if (search->search_mode != MODE_PATH) return WS_NOT_FOUND;
  if (has_seen_nodes) label_components(search);
  if (!base->allows_partial || !base->goals.count) return WS_NOT_FOUND;
  if (has_seen_nodes && search->strategy != STRATEGY_JUMP_POINTS) {
    progress->attempt = TARGET_ALL_REACHABLE;
    if (!update_closest_nodes(search)) return WS_OUT_OF_MEMORY;
    progress->end_node = select_closest_node(search);
    set_view_applied(search, true);
    bool is_traced = trace_grid_path(search);
    set_view_applied(search, false);
    return is_traced ? WS_OK : WS_OUT_OF_MEMORY;
  }
  if (progress->attempt == TARGET_ALL_REACHABLE) return WS_NOT_FOUND;
  bool can_use_fallback_goals = !base->is_pausable &&
                                base->options.heuristic != WS_HEURISTIC_USER &&
                                can_unit_occupy(search, base->start) && !may_reach_any_goal(search);
  progress->attempt = can_use_fallback_goals ? progress->attempt + 1 : TARGET_ALL_REACHABLE;
  return WS_RUNNING;
}

static bool list_steps(WsSearch *base, uint32_t node, StepList *list) {
  const GridSearch *search = as_grid_search(base);
  return list_unit_steps(&search->view, search->grid, node, EDGE_OUTGOING, list);
}

static void visit_search(BlockVisitor *visitor, WsSearch *base) {
  GridSearch *search = as_grid_search(base);
  id_set_visit(visitor, &search->goal_cells);
  visit_block(visitor, &search->fallback_goals.items);
  visit_block(visitor, &search->indexed_goals.items);
  visit_block(visitor, &search->suffixes.items);
  unit_view_visit(visitor, &search->view);
  visit_point_tree(visitor, &search->goal_tree);
  visit_block(visitor, &search->closest.nodes.items);
  visit_block(visitor, &search->path.items);
  visit_block(visitor, &search->steps.items);
  visit_block(visitor, &search->unbiased_costs);
}

static void bind_search(WsSearch *base, void *space) {
  WsGrid *grid = space;
  as_grid_search(base)->grid = grid;
  base->space_version = &grid->version;
}

static EditLog *get_edit_log(WsSearch *base, uint32_t *id_count) {
  WsGrid *grid = as_grid_search(base)->grid;
  *id_count = grid->cell_count;
  return &grid->edit_log;
}

static const SearchOperations GRID_SEARCH = {
    .begin = begin_search,
    .advance = advance_search,
    .evaluate_heuristic = evaluate_heuristic,
    .recover = recover_search,
    .report = report_grid_path,
    .list_steps = list_steps,
    .visit = visit_search,
    .bind = bind_search,
    .get_edit_log = get_edit_log,
    .list_adjacent = list_adjacent_cells,
    .get_parent_step_cost = get_grid_parent_step_cost,
};

GridSearch *grid_search_create(WsGrid *grid, const WsGridPathQuery *query, SearchMode search_mode) {
  ASSERT(search_mode == MODE_PATH || query->options.algorithm == WS_ALGORITHM_DIJKSTRA);
  WsSearch *base = search_create(grid->context, sizeof(GridSearch), &GRID_SEARCH, &query->options,
                                 &grid->version);
  GridSearch *search = as_grid_search(base);
  if (!base || !id_list_assign(&base->goals, query->goals) ||
      !unit_view_init(&search->view, grid, &query->unit, query->start)) {
    ws_search_destroy(base);
    return nullptr;
  }
  base->start = query->start;
  base->allows_partial = query->allows_partial;
  base->precision = get_grid_precision(grid);
  base->node_shift = query->unit.turn_cost > 0 ? HEADING_BITS : 0;
  search->grid = grid;
  search->search_mode = search_mode;
  search->features = get_features(grid, query);
  search->turn_cost = query->unit.turn_cost;
  search->facing = query->unit.facing;
  search->within = query->within;
  search->is_pruning_disabled = query->is_pruning_disabled;
  search->follows_lines = false;
  search->goal_tree.nodes.count = 0;
  search->range_item_count = 0;
  return search;
}

void grid_search_recycle(GridSearch *search) {
  if (search) unit_view_trim(&search->view);
  search_recycle((WsSearch *)search);
}

bool grid_search_run_to_completion(GridSearch *search) {
  return search && ws_search_run(&search->base, WS_NO_LIMIT, true, &(WsPath){}) == WS_NOT_FOUND;
}

GridSearch *create_flow_field_search(WsGrid *grid, const WsFlowFieldQuery *query) {
  ASSERT(query->unit.turn_cost == 0);
  WsGridPathQuery backward = ws_get_default_grid_path_query(NONE, query->goals);
  backward.options.algorithm = WS_ALGORITHM_DIJKSTRA;
  backward.options.max_cost = query->max_cost;
  backward.unit = query->unit;
  backward.within = query->within;
  return grid_search_create(grid, &backward, MODE_FLOW_FIELD);
}

GridSearch *compute_flow_field(WsGrid *grid, const WsFlowFieldQuery *query) {
  GridSearch *search = create_flow_field_search(grid, query);
  if (grid_search_run_to_completion(search) && remove_field_bias(search)) return search;
  grid_search_recycle(search);
  return nullptr;
}
