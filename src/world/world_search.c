/* Plans a search in world coordinates, and the further attempts if it finds no path. */
#include "world/world_search.h"

#include "grid/derived/clearance.h"
#include "grid/derived/reachability.h"

/* Once a blocking search of corners has done this much work for each cell of the grid, in scanned
 * rows, it checks that the goal can be reached at all. */
static constexpr double WORK_BEFORE_CHECK = 0.5;
enum { WORK_PER_EXPANSION = 8, EXPANSIONS_PER_BATCH = 64 };

static bool has_terrain(const WsGrid *grid) {
  return !grid_is_uniform(grid) || grid->overrides.blocked_move_count;
}

static LinkBound compute_link_bound(const WorldSearch *search) {
  const WsGrid *grid = search->body.grid;
  LinkBound bound = {{INT32_MAX, INT32_MAX, 0, 0}, INFINITY};
  for (uint32_t owner = 0; grid->overrides.link_count && owner < grid->overrides.cells.ids.count;
       owner++) {
    uint32_t from = get_override_cell(grid, owner);
    FOR_EACH_ARC(link, &grid->overrides.links, owner) {
      WsVector entrance = get_node_point(&search->body, get_node_key(from, NODE_CENTER));
      WsVector exit = get_node_point(&search->body,
                                     get_node_key(get_override_cell(grid, link->to), NODE_CENTER));
      if (!(link->directions & ARC_OUT) ||
          link->cost >= get_distance(entrance, exit) * search->cell_cost)
        continue;
      double cost = link->cost + get_distance(exit, search->goal.anchors[0]) * search->cell_cost;
      bound = (LinkBound){enclose_cell(bound.entrances, grid_get_point(grid, from)),
                          MIN(bound.remaining_cost, cost)};
    }
  }
  return bound;
}

static double get_max_path_cost(const WorldSearch *search) {
  return get_cost_limit(search->base.precision, search->base.options.max_cost) +
         2 * POINT_TOLERANCE * search->cell_cost;
}

static void configure_world_search(WorldSearch *search) {
  WsSearch *base = &search->base;
  const WsGrid *grid = search->body.grid;
  base->precision = get_grid_precision(grid);
  base->node_shift = base->is_pausable && !search->is_on_cells ? NODE_KIND_BITS : 0;
  search->cell_cost = grid->min_cost.cost;
  search->link_bound = compute_link_bound(search);
  search->max_node_cost = base->options.max_cost - get_approach_cost(search, &search->start);
  search_configure(base, true, false);
  base->cost_limit = get_max_path_cost(search);
  /* max_cost limits the tightened path. This bounds the steps through the cells that it crosses. */
  if (search->is_on_cells)
    base->cost_limit += grid->max_cell_cost * (2 * base->cost_limit / search->cell_cost +
                                               4.0 * (1 + grid->overrides.link_count));
  base->is_optimal = !search->is_on_cells && grid_is_uniform(grid) && search->body.radius == 0;
  /* Landmarks are inconsistent within their margin, and a new corner can lower a closed node's g.
   */
  base->can_reopen = true;
}

static bool are_ends_equal(const PathEnd *a, const PathEnd *b) {
  return a->anchor_count == b->anchor_count && get_distance(a->anchors[0], b->anchors[0]) == 0;
}

/* Checks the polyline of a finished search, and returns its status. */
static WsStatus validate_polyline(WorldSearch *search) {
  if (!search->is_on_cells && has_terrain(search->body.grid) && crosses_terrain(search)) {
    search->has_crossed_terrain = true;
    return WS_NOT_FOUND;
  }
  return search->base.options.max_cost == INFINITY ||
                 get_polyline_cost(search) <= get_max_path_cost(search)
             ? WS_OK
             : WS_NOT_FOUND;
}

/* Turns search->path into the result. */
static WsStatus finish_path(WorldSearch *search) {
  if (!(search->is_on_cells ? tighten_cell_path(search) : build_corner_polyline(search)))
    return WS_OUT_OF_MEMORY;
  return validate_polyline(search);
}

/* Tries to answer a blocking query with no search of its own. WS_RUNNING if it needs one. */
static WsStatus find_immediate_path(WorldSearch *search) {
  WsSearch *base = &search->base;
  WsStatus status = WS_RUNNING;
  if (search->is_on_cells) {
    if (search->start.anchor_count == 1) status = find_cells_on_grid(search);
  } else if (is_goal_visible(search) &&
             estimate_remaining_cost(search, search->start.anchors[0]) >=
                 get_distance(search->start.anchors[0], search->goal.anchors[0]) *
                     search->cell_cost) {
    search->path.count = 0;
    base->progress.expanded_count++;
    status = WS_OK;
  }
  if (status == WS_OK) status = finish_path(search);
  /* The nearest point within max_cost is chosen among the nodes of a search. */
  bool needs_nodes =
      status == WS_NOT_FOUND && base->allows_partial && base->options.max_cost < INFINITY;
  return needs_nodes ? WS_RUNNING : status;
}

static WsStatus plan_world_search(WorldSearch *search) {
  WsSearch *base = &search->base;
  Body *body = &search->body;
  WsGrid *grid = body->grid;
  PathEnd previous_start = search->start, previous_goal = search->goal;
  bool was_on_cells = search->is_on_cells, could_cut = body->can_cut;
  double previous_cell_cost = search->cell_cost;
  *body = create_body(grid, search->ends.radius / search->ends.frame.cell_size);
  body->open = get_clearance(grid, body->size).bitboard;
  if (!body->open) return WS_OUT_OF_MEMORY;
  search->has_crossed_terrain &= has_terrain(grid);
  search->is_on_cells = search->has_crossed_terrain || !prefers_corner_search(grid);
  CornerGraph *graph = base->is_pausable ? nullptr : find_corner_graph(body);
  search->has_index = graph && are_landmarks_usable(graph, body);
  if (!resolve_ends(search)) return WS_OUT_OF_MEMORY;
  if (!search->goal.anchor_count) return WS_NOT_FOUND;
  configure_world_search(search);
  if (base->progress.has_begun &&
      (was_on_cells != search->is_on_cells || could_cut != body->can_cut ||
       (!was_on_cells && previous_cell_cost != search->cell_cost) ||
       !are_ends_equal(&previous_start, &search->start) ||
       !are_ends_equal(&previous_goal, &search->goal)))
    return WS_STALE;
  if (!base->is_pausable) {
    WsStatus status = may_join_ends(search) ? find_immediate_path(search) : WS_NOT_FOUND;
    if (status != WS_RUNNING) return status;
  }
  return (search->is_on_cells ? begin_cell_search(search) : begin_corner_search(search))
             ? WS_RUNNING
             : WS_OUT_OF_MEMORY;
}

static bool begin_world_search(WsSearch *base) {
  WsStatus status = plan_world_search(as_world_search(base));
  if (status == WS_OUT_OF_MEMORY)
    release_grid(as_world_search(base));
  else
    base->progress.status = status;
  return status != WS_OUT_OF_MEMORY;
}

static WsStatus trace_path(WorldSearch *search) {
  return search_trace_path(&search->base, &search->path) ? finish_path(search) : WS_OUT_OF_MEMORY;
}

/* Exhausting the corners of a large map takes far longer than a flood fill. */
static void run_corner_search(WorldSearch *search) {
  WsSearch *base = &search->base;
  double remaining_work =
      search->is_goal_reachable ? INFINITY : WORK_BEFORE_CHECK * search->body.grid->cell_count;
  while (base->progress.status == WS_RUNNING && !base->failure &&
         !base->workspace.queue.has_failed) {
    if (remaining_work < 0) {
      WsStatus status = check_goal_reachability(search);
      if (status != WS_OK) base->progress.status = status;
      remaining_work = INFINITY;
      continue;
    }
    search->graph->scan.row_count = 0;
    advance_corner_search(search, EXPANSIONS_PER_BATCH);
    remaining_work -=
        search->graph->scan.row_count + (double)WORK_PER_EXPANSION * EXPANSIONS_PER_BATCH;
  }
}

static void advance_world_search(WsSearch *base, uint32_t budget) {
  WorldSearch *search = as_world_search(base);
  if (budget && !acquire_grid(search)) {
    base->failure = WS_OUT_OF_MEMORY;
  } else if (budget) {
    if (search->is_on_cells)
      advance_cell_search(search, budget);
    else if (base->is_pausable)
      advance_corner_search(search, budget);
    else
      run_corner_search(search);
    if (base->progress.status == WS_OK && !base->workspace.queue.has_failed)
      base->progress.status = trace_path(search);
  }
  release_grid(search);
}

/* Ends the path at the nearest point within max_cost. WS_RUNNING if that needs a search of cells.
 */
static WsStatus end_within_budget(WorldSearch *search) {
  for (;;) {
    move_goal_within_budget(search);
    WsStatus status = trace_path(search);
    if (status != WS_NOT_FOUND) return status;
    if (!search->is_on_cells && search->has_crossed_terrain) return WS_RUNNING;
    if (search->max_node_cost <= 0) return status;
    /* The g of a cell leaves out the segment to the first center, and around corners. */
    double excess = get_polyline_cost(search) - search->base.options.max_cost;
    search->max_node_cost -= MAX(excess, search->max_node_cost / 16 + search->cell_cost / 16);
  }
}

static WsStatus recover_world_search(WsSearch *base) {
  WorldSearch *search = as_world_search(base);
  const PathEnd *start = &search->start, *goal = &search->goal;
  if (!goal->anchor_count) return WS_NOT_FOUND;
  if (!search->is_on_cells && search->has_crossed_terrain) return WS_RUNNING;
  /* Labels the components, so that the next such query fails at once. */
  if (base->options.max_cost == INFINITY && !base->is_pausable &&
      base->workspace.nodes.seen.ids.count)
    resolve_reachability(search->body.grid, start->cells[0], goal->cells[0]);
  if (!base->allows_partial) return WS_NOT_FOUND;
  if (!search->is_goal_reachable) {
    search->is_goal_reachable = true;
    return WS_RUNNING;
  }
  ASSERT(base->options.max_cost < INFINITY && base->workspace.nodes.seen.ids.count);
  WsStatus status = acquire_grid(search) ? end_within_budget(search) : WS_OUT_OF_MEMORY;
  release_grid(search);
  return status;
}

static double evaluate_world_heuristic(WsSearch *base, uint32_t node) {
  const WorldSearch *search = as_world_search(base);
  double cost = estimate_remaining_cost(search, get_search_point(search, node));
  /* A search of cells ends at the center of the goal's cell. */
  return search->is_on_cells ? MAX(cost - search->cell_cost, 0) : cost;
}

static void visit_world_search(BlockVisitor *visitor, WsSearch *base) {
  WorldSearch *search = as_world_search(base);
  unit_view_visit(visitor, &search->view);
  visit_block(visitor, &search->avoid.items);
  visit_block(visitor, &search->avoided_rects.items);
  visit_block(visitor, &search->expanded_rects.items);
  visit_block(visitor, &search->path.items);
  visit_block(visitor, &search->polyline.items);
}

static void bind_world_search(WsSearch *base, void *space) {
  WsGrid *grid = space;
  as_world_search(base)->body.grid = grid;
  base->space_version = &grid->version;
}

static EditLog *get_world_edit_log(WsSearch *base, uint32_t *id_count) {
  WsGrid *grid = as_world_search(base)->body.grid;
  *id_count = grid->cell_count;
  return &grid->edit_log;
}

static const SearchOperations WORLD_SEARCH = {
    .begin = begin_world_search,
    .advance = advance_world_search,
    .evaluate_heuristic = evaluate_world_heuristic,
    .recover = recover_world_search,
    .report = report_world_path,
    .visit = visit_world_search,
    .bind = bind_world_search,
    .get_edit_log = get_world_edit_log,
    .list_adjacent = list_adjacent_world_cells,
    .get_parent_step_cost = get_world_parent_step_cost,
};

static WsSearch *create_world_search(WsGrid *grid, const WsWorldPathQuery *query,
                                     bool is_pausable) {
  ASSERT(!grid_is_hex(grid));
  WsSearchOptions options = ws_get_default_search_options();
  options.max_cost = query->max_cost;
  WsSearch *base =
      search_create(grid->context, sizeof(WorldSearch), &WORLD_SEARCH, &options, &grid->version);
  WorldSearch *search = as_world_search(base);
  if (!base || !id_list_assign(&search->avoid, query->avoid)) {
    ws_search_destroy(base);
    return nullptr;
  }
  base->is_pausable = is_pausable;
  base->allows_partial = query->allows_partial;
  search->ends = query->ends;
  search->body.grid = grid;
  search->repaired_position = 0;
  search->has_crossed_terrain = false;
  /* Otherwise a blocking search checks that only once it has failed. */
  search->is_goal_reachable = query->allows_partial && (is_pausable || query->max_cost < INFINITY);
  return base;
}

WsStatus ws_world_find_path(WsGrid *grid, const WsWorldPathQuery *query, WsPath *path) {
  return search_run_to_completion(create_world_search(grid, query, false), path);
}

WsSearch *ws_world_create_search(WsGrid *grid, const WsWorldPathQuery *query) {
  return create_world_search(grid, query, true);
}
