#include "graph/graph_search.h"

#include "graph/edge_bounds.h"
#include "search/best_first.h"
#include "search/heuristic_check.h"
#include "search/repair.h"

/* With more than MAX_HEURISTIC_GOALS goals, the heuristic is the distance to their bounding box. */
enum { MAX_HEURISTIC_GOALS = 8, SPAN_IN_EDGES = 64 };
/* Pausable searches on smaller graphs do not skip chains, so that callers can observe every
 * node. */
enum { MIN_NODES_FOR_CHAIN_SKIPPING = 4096 };

typedef struct GraphSearch {
  WsSearch base;
  WsGraph *graph;
  uint32_t directions; /* ARC_IN searches backwards from the goals */
  bool skips_chains;
  double cost_per_length;
  Position goal_box_min, goal_box_max;
  Position goal_positions[MAX_HEURISTIC_GOALS]; /* as they were when the search was planned */
  IdSet goal_set;
} GraphSearch;

static GraphSearch *as_graph_search(WsSearch *search) { return (GraphSearch *)search; }

OPTIMIZE_SIZE NOINLINE static double evaluate_heuristic(WsSearch *base, uint32_t node) {
  const GraphSearch *search = as_graph_search(base);
  if (base->options.heuristic == WS_HEURISTIC_USER) return call_user_heuristic(base, node);
  Position position = search->graph->positions.items[node];
  Position nearest_in_box = {MIN(MAX(position.x, search->goal_box_min.x), search->goal_box_max.x),
                             MIN(MAX(position.y, search->goal_box_min.y), search->goal_box_max.y)};
  double min_distance = base->goals.count > MAX_HEURISTIC_GOALS
                            ? get_euclidean_distance(position, nearest_in_box)
                            : INFINITY;
  for (uint32_t i = 0; base->goals.count <= MAX_HEURISTIC_GOALS && i < base->goals.count; i++) {
    double distance = get_euclidean_distance(position, search->goal_positions[i]);
    if (distance < min_distance) min_distance = distance;
  }
  double bound =
      base->lower_bound.evaluate ? base->lower_bound.evaluate(base->lower_bound.data, node) : 0;
  return min_distance < INFINITY ? MAX(search->cost_per_length * min_distance, bound) : bound;
}

ALWAYS_INLINE bool is_goal(WsSearch *base, uint32_t node) {
  const GraphSearch *search = as_graph_search(base);
  return node == base->goal ||
         (UNLIKELY(search->goal_set.ids.count) && id_set_find(&search->goal_set, node) != NONE);
}

/* Most nodes of a road network have degree 2. If `node` does and is neither the start nor the goal,
 * returns its arc that does not lead to `previous_node`; otherwise nullptr. */
ALWAYS_INLINE const Arc *get_next_chain_arc(WsSearch *base, uint32_t node, uint32_t previous_node) {
  const Adjacency *edges = &as_graph_search(base)->graph->edges;
  if (edges->nodes.items[node].count != 2 || node == base->goal || node == base->start)
    return nullptr;
  const Arc *arcs = adjacency_get_arcs(edges, node);
  return arcs + (arcs[0].to == previous_node);
}

/* Follows a chain of degree-2 nodes and opens only the node at its end, with the last chain node as
 * its parent. */
ALWAYS_INLINE void follow_chain(WsSearch *base, uint32_t from, double g, const Arc *arc) {
  const GraphSearch *search = as_graph_search(base);
  g += arc->cost;
  for (const Arc *next; (next = get_next_chain_arc(base, arc->to, from)); arc = next) {
    if (!(next->directions & ARC_OUT)) return;
    from = arc->to;
    g += next->cost;
  }
  uint32_t end = arc->to;
  if (search->graph->edges.nodes.items[end].count == 1 && end != base->goal) return;
  const Position *positions = search->graph->positions.items;
  if (UNLIKELY(!search_can_use_fast_path(base) || base->lower_bound.evaluate ||
               search->cost_per_length == 0))
    relax_edge(base, end, g, pack_parent_link(from, DIRECTION_EDGE));
  else if (g * base->rounding_factor < base->workspace.nodes.g[end])
    search_open_node_fast(base, end, g,
                          search->cost_per_length *
                              get_euclidean_distance(positions[end], search->goal_box_min),
                          pack_parent_link(from, DIRECTION_EDGE), QUEUE_ALL_NODES);
}

ALWAYS_INLINE void expand_node(WsSearch *base, uint32_t node, double g, uint32_t parent_link) {
  const GraphSearch *search = as_graph_search(base);
  FOR_EACH_ARC(arc, &search->graph->edges, node) {
    if (!(arc->directions & search->directions)) continue;
    if (!search->skips_chains)
      relax_step(base, node, g, (Step){arc->cost, arc->to, DIRECTION_EDGE});
    else if (arc->to != get_link_parent(parent_link) ||
             get_link_direction(parent_link) == DIRECTION_START)
      follow_chain(base, node, g, arc);
  }
}

static void advance_search(WsSearch *base, uint32_t budget) {
  run_best_first(base, budget, is_goal, expand_node, QUEUE_ALL_NODES);
}

OPTIMIZE_SIZE static bool initialize_goals(GraphSearch *search, bool *may_be_reachable) {
  WsSearch *base = &search->base;
  WsGraph *graph = search->graph;
  base->goal = base->goals.count == 1 ? base->goals.items[0] : NONE;
  search->goal_box_min = (Position){INFINITY, INFINITY};
  search->goal_box_max = (Position){-INFINITY, -INFINITY};
  for (uint32_t i = 0; i < base->goals.count; i++) {
    uint32_t goal = base->goals.items[i];
    Position position = graph->positions.items[goal];
    if (i < MAX_HEURISTIC_GOALS) search->goal_positions[i] = position;
    search->goal_box_min = (Position){MIN(position.x, search->goal_box_min.x),
                                      MIN(position.y, search->goal_box_min.y)};
    search->goal_box_max = (Position){MAX(position.x, search->goal_box_max.x),
                                      MAX(position.y, search->goal_box_max.y)};
    *may_be_reachable |= base->is_pausable || graph_find_component(graph, goal) ==
                                                  graph_find_component(graph, base->start);
    if (base->goal == NONE && id_set_add(&search->goal_set, goal) == NONE) return false;
  }
  return true;
}

OPTIMIZE_SIZE static bool begin_search(WsSearch *base) {
  GraphSearch *search = as_graph_search(base);
  /* The nodes within a chain are not stored, so they cannot be repaired. */
  if (base->progress.has_begun && search->skips_chains) {
    base->progress.status = WS_STALE;
    return true;
  }
  base->precision = get_graph_precision(search->graph);
  const EdgeBounds *bounds = get_edge_bounds(search->graph);
  bool is_backward = search->directions == ARC_IN, may_be_reachable = is_backward;
  bool is_uninformed = base->options.algorithm == WS_ALGORITHM_DIJKSTRA ||
                       base->options.heuristic == WS_HEURISTIC_ZERO;
  search->cost_per_length = is_uninformed || bounds->cost_per_length == UNBOUNDED_COST_PER_LENGTH
                                ? 0
                                : bounds->cost_per_length;
  search_configure(base, base->options.heuristic != WS_HEURISTIC_USER,
                   bounds->min_edge_cost >= bounds->max_edge_cost);
  if (needs_exact_comparison(bounds)) search_disable_tolerances(base);
  id_set_clear(&search->goal_set);
  base->goal = NONE;
  if (!is_backward && !initialize_goals(search, &may_be_reachable)) return false;
  bool allows_fast_paths = is_default_strategy(&base->options) && base->goal != NONE;
  search->skips_chains =
      allows_fast_paths && !base->progress.is_edited &&
      (!base->is_pausable || graph_get_node_count(search->graph) >= MIN_NODES_FOR_CHAIN_SKIPPING);
  /* A goal whose edges were removed may have no position. */
  if (base->goal != NONE && search->goal_box_min.x == INFINITY) search->cost_per_length = 0;
  if (!may_be_reachable) {
    base->progress.status = WS_NOT_FOUND;
    return true;
  }
  double key_span = SPAN_IN_EDGES * bounds->total_cost / MAX(search->graph->edges.edge_count, 1);
  if (!search_begin_or_resume(base, graph_get_node_count(search->graph), key_span)) return false;
  search_open_start(base, base->start);
  return true;
}

static bool report_path(WsSearch *base, WsPath *path) {
  const GraphSearch *search = as_graph_search(base);
  IdList *nodes = &base->context->output_ids;
  nodes->count = 0;
  for (uint32_t node = base->progress.end_node, successor = NONE;;) {
    if (!LIST_PUSH(*nodes, node)) return false;
    if (node == base->start) break;
    const Arc *backward_arc =
        search->skips_chains ? get_next_chain_arc(base, node, successor) : nullptr;
    successor = node;
    node =
        backward_arc
            ? backward_arc->to
            : get_link_parent(
                  base->workspace.nodes.parent_link[nodes_get_slot(&base->workspace.nodes, node)]);
  }
  id_list_reverse(nodes);
  *path = (WsPath){.cost = graph_get_path_cost(search->graph, id_list_view(nodes)),
                   .nodes = id_list_view(nodes)};
  return true;
}

OPTIMIZE_SIZE static bool list_steps(WsSearch *base, uint32_t node, StepList *list) {
  list->count = 0;
  FOR_EACH_ARC(arc, &as_graph_search(base)->graph->edges, node) {
    if ((arc->directions & ARC_OUT) &&
        !LIST_PUSH(*list, ((Step){arc->cost, arc->to, DIRECTION_EDGE})))
      return false;
  }
  return true;
}

OPTIMIZE_SIZE static void visit_search(BlockVisitor *visitor, WsSearch *base) {
  id_set_visit(visitor, &as_graph_search(base)->goal_set);
}

static void bind_search(WsSearch *base, void *space) {
  WsGraph *graph = space;
  as_graph_search(base)->graph = graph;
  base->space_version = &graph->version;
}

OPTIMIZE_SIZE static EditLog *get_edit_log(WsSearch *base, uint32_t *id_count) {
  WsGraph *graph = as_graph_search(base)->graph;
  *id_count = graph_get_node_count(graph);
  return &graph->edit_log;
}

OPTIMIZE_SIZE static bool list_adjacent(WsSearch *base, uint32_t node, bool is_edited,
                                        IdList *ids) {
  if (is_edited) return LIST_PUSH(*ids, node);
  FOR_EACH_ARC(arc, &as_graph_search(base)->graph->edges, node) {
    if (!LIST_PUSH(*ids, arc->to)) return false;
  }
  return true;
}

OPTIMIZE_SIZE static double get_parent_step_cost(WsSearch *base, uint32_t node,
                                                 uint32_t parent_link) {
  if (parent_link == DIRECTION_START) return 0;
  return adjacency_get_cost(&as_graph_search(base)->graph->edges, get_link_parent(parent_link),
                            node);
}

static const SearchOperations GRAPH_SEARCH = {
    .begin = begin_search,
    .advance = advance_search,
    .evaluate_heuristic = evaluate_heuristic,
    .report = report_path,
    .list_steps = list_steps,
    .visit = visit_search,
    .bind = bind_search,
    .get_edit_log = get_edit_log,
    .list_adjacent = list_adjacent,
    .get_parent_step_cost = get_parent_step_cost,
};

NOINLINE WsSearch *graph_search_create(WsGraph *graph, const WsGraphPathQuery *query,
                                       uint32_t directions) {
  WsSearch *base = search_create(graph->context, sizeof(GraphSearch), &GRAPH_SEARCH,
                                 &query->options, &graph->version);
  if (!base || !id_list_assign(&base->goals, query->goals)) {
    ws_search_destroy(base);
    return nullptr;
  }
  as_graph_search(base)->graph = graph;
  as_graph_search(base)->directions = directions;
  base->start = query->start;
  return base;
}

WsSearch *ws_graph_create_search(WsGraph *graph, const WsGraphPathQuery *query) {
  WsSearch *search = graph_search_create(graph, query, ARC_OUT);
  if (search) search->is_pausable = true;
  return search;
}

static bool node_exists(const WsSearch *base, uint32_t node) {
  return !((const GraphSearch *)base)->graph->node_records.items[node].is_removed;
}

OPTIMIZE_SIZE WsStatus ws_graph_check_heuristic(WsGraph *graph, uint32_t goal,
                                                WsHeuristic heuristic,
                                                WsViolationList *violations) {
  WsGraphPathQuery query = {ws_get_default_search_options(), {&goal, 1}, goal};
  query.options.algorithm = WS_ALGORITHM_DIJKSTRA;
  query.options.heuristic = heuristic;
  WsSearch *search = graph_search_create(graph, &query, ARC_IN);
  if (!search) return WS_OUT_OF_MEMORY;
  WsStatus status = ws_search_run(search, WS_NO_LIMIT, true, &(WsPath){});
  if (status == WS_NOT_FOUND) {
    as_graph_search(search)->goal_positions[0] = graph->positions.items[goal];
    if (heuristic == WS_HEURISTIC_DEFAULT &&
        graph->bounds.cost_per_length < UNBOUNDED_COST_PER_LENGTH)
      as_graph_search(search)->cost_per_length = graph->bounds.cost_per_length;
    status = find_heuristic_violations(search, search, node_exists, violations);
  }
  search_recycle(search);
  return status;
}
