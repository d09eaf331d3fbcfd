/* The index gives a lower bound, even after edits. So if the graph still has its path at that cost,
 * no search is needed. Otherwise the bound is the heuristic. */
#include "graph/edge_bounds.h"
#include "graph/graph_index.h"
#include "graph/graph_search.h"
#include "index/gradual_repair.h"
#include "index/guided_search.h"
#include "index/hierarchy/query.h"

/* A guided search may take about this many nanoseconds for each node, which is a fraction of the
 * plain search's worst case, and then gives way to it. */
static constexpr double MAX_WORK_PER_NODE = 32;
static constexpr double BASE_MAX_WORK = 50000;
/* A low estimate of a plain search's nanoseconds for each edge of its path. */
static constexpr double SAVED_WORK_PER_EDGE = 500;
/* With many goals, a plain search may reach one in less time than a lookup takes. */
static constexpr uint32_t MIN_GOALS_FOR_BRIEF_SEARCH = 16;
static constexpr uint32_t EXPANSIONS_PER_GOAL = 4;

/* WS_RUNNING unless the path in the hierarchy is a cheapest one in the graph. */
static WsStatus look_up_path(WsGraph *graph, const WsGraphPathQuery *query, HierarchyQuery *lookup,
                             WsPath *path) {
  const Index *index = graph->indexes.ready;
  double cost_limit = get_cost_limit(get_graph_precision(graph), query->options.max_cost);
  if (!hierarchy_set_ends(lookup, OUT, (WsIdList){&query->start, 1})) return WS_OUT_OF_MEMORY;
  WsStatus status = hierarchy_search_endpoints(&index->hierarchy, lookup, cost_limit, path);
  if (status != WS_OK) return status;
  IdList *nodes = &graph->context->output_ids;
  if (!LIST_RESERVE(*nodes, lookup->hops.count)) return WS_OUT_OF_MEMORY;
  nodes->count = lookup->hops.count;
  for (uint32_t i = 0; i < nodes->count; i++) nodes->items[i] = lookup->hops.items[i].id;
  path->nodes = id_list_view(nodes);
  path->is_optimal = query->options.weight == 1;
  path->is_partial = false;
  if (is_index_current(index)) return WS_OK;
  double lower_bound = path->cost;
  path->cost = graph_get_path_cost(graph, path->nodes);
  if (path->cost > lower_bound) return WS_RUNNING;
  indexes_record_lookup(&graph->indexes, path->expanded_count, SAVED_WORK_PER_EDGE * nodes->count);
  return WS_OK;
}

static WsStatus search_with_index(WsGraph *graph, const WsGraphPathQuery *query, WsSearch **search,
                                  WsPath *path) {
  const Hierarchy *hierarchy = indexes_get_hierarchy(&graph->indexes);
  const Landmarks *landmarks = indexes_get_landmarks(&graph->indexes);
  bool has_hierarchy = hierarchy && hierarchy_find_rank(hierarchy, query->start) != NONE;
  HierarchyQuery *lookup = has_hierarchy ? get_hierarchy_query(graph->context) : nullptr;
  WsStatus status = WS_RUNNING;
  if (has_hierarchy && query->goals.count >= MIN_GOALS_FOR_BRIEF_SEARCH) {
    *search = graph_search_create(graph, query, ARC_OUT);
    status = *search ? search_briefly(*search, EXPANSIONS_PER_GOAL * query->goals.count, path)
                     : WS_OUT_OF_MEMORY;
  }
  if (has_hierarchy && status == WS_RUNNING)
    status = lookup && hierarchy_set_ends(lookup, IN, query->goals)
                 ? look_up_path(graph, query, lookup, path)
                 : WS_OUT_OF_MEMORY;
  if (status != WS_RUNNING) return status;
  if (!*search) *search = graph_search_create(graph, query, ARC_OUT);
  if (!*search) return WS_OUT_OF_MEMORY;
  if (landmarks && query->goals.count == 1)
    return search_with_landmarks(*search, landmarks, query->goals.ids[0], path);
  if (!has_hierarchy || needs_exact_comparison(get_edge_bounds(graph))) return WS_RUNNING;
  HierarchyGuide guide = {.indexes = &graph->indexes,
                          .query = lookup,
                          .evaluate = get_id_potential,
                          .scale = 1,
                          .max_work =
                              BASE_MAX_WORK + MAX_WORK_PER_NODE * graph_get_node_count(graph)};
  return search_with_hierarchy(*search, &guide, path);
}

WsStatus ws_graph_find_path(WsGraph *graph, const WsGraphPathQuery *query, WsPath *path) {
  if (!graph->indexes.ready || !is_default_strategy(&query->options))
    return search_run_to_completion(graph_search_create(graph, query, ARC_OUT), path);
  if (graph->indexes.repair_budget.due_work > 0) {
    IndexSource source = get_graph_index_source(graph);
    indexes_run_due_repair(&graph->indexes, &source);
  }
  WsSearch *search = nullptr;
  WsStatus status = search_with_index(graph, query, &search, path);
  return finish_indexed_query(&graph->indexes, search, status, path);
}
