/* A* on the tangent graph, along taut paths only. */
#include "search/best_first.h"
#include "search/repair.h"
#include "world/departures.h"
#include "world/world_search.h"

/* Below this, landmarks save less than the scan from the goal that they need. */
static constexpr double MIN_DETOUR_SUM = 256;

ALWAYS_INLINE uint32_t get_search_node(const WorldSearch *search, uint32_t index) {
  return UNLIKELY(search->base.is_pausable) ? search->graph->keys.ids.items[index] : index;
}

NOINLINE bool can_see_goal(const WorldSearch *search, WsVector point) {
  const PathEnd *goal = &search->goal;
  return is_segment_clear(&search->body, point, goal->anchors[0]) ||
         (goal->anchor_count > 1 && is_segment_clear(&search->body, point, goal->anchors[1]));
}

bool is_goal_visible(const WorldSearch *search) {
  const PathEnd *start = &search->start;
  return can_see_goal(search, start->anchors[0]) ||
         (start->anchor_count > 1 && can_see_goal(search, start->anchors[1]));
}

OPTIMIZE_SIZE NOINLINE Rect scan_from_end(WorldSearch *search, const PathEnd *end) {
  VisibilityScan *scan = &search->graph->scan;
  scan->keys.count = 0;
  Rect rect = scan_all_quadrants(scan, &search->body, end->anchors[0]);
  if (end->anchor_count == 1) return rect;
  scan_all_quadrants(scan, &search->body, end->anchors[1]);
  return (Rect){0, 0, search->body.grid->width, search->body.grid->height};
}

OPTIMIZE_SIZE static void measure_goal_lengths(WorldSearch *search) {
  const WsGrid *grid = search->body.grid;
  GoalLengths *lengths = &search->goal_lengths;
  clear_landmark_row(&lengths->lower);
  lower_landmark_row(search->graph, &search->body, search->goal.anchors[0], &lengths->lower);
  lengths->upper = lengths->lower;
  /* Links are one-way, so being far from a landmark gives no bound on the cost back to it. */
  if (grid->overrides.link_count) clear_landmark_row(&lengths->upper);
}

OPTIMIZE_SIZE bool begin_corner_search(WorldSearch *search) {
  WsSearch *base = &search->base;
  if (!bind_corner_graph(search)) return false;
  CornerGraph *graph = search->graph;
  search->uses_landmarks = search->has_index && search->goal.anchor_count == 1 &&
                           graph->landmarks.detour_sum >= MIN_DETOUR_SUM;
  search->uses_reaches = search->has_index && !search->avoided_rects.count &&
                         graph->prepared_position == search->body.grid->edit_log.count;
  if (search->uses_landmarks) measure_goal_lengths(search);
  if (!base->progress.has_begun) search->expanded_rects.count = 0;
  uint32_t node_count =
      base->is_pausable ? search->body.grid->cell_count << NODE_KIND_BITS : graph->nodes.capacity;
  if (graph->scan.has_failed ||
      !search_begin_or_resume(base, node_count, TYPICAL_EDGE_LENGTH * search->cell_cost))
    return false;
  base->goal = base->is_pausable ? get_node_key(search->goal.cells[0], NODE_GOAL) : GOAL_INDEX;
  search_open_start(base, base->is_pausable ? get_node_key(search->start.cells[0], NODE_START)
                                            : START_INDEX);
  return true;
}

ALWAYS_INLINE void relax_corner_edges(WorldSearch *search, const Departures *departures,
                                      WsVector point, double g, uint32_t parent_link) {
  WsSearch *base = &search->base;
  const CornerGraph *graph = search->graph;
  const WsVector *points = graph->points.items;
  double cell_cost = search->cell_cost;
  /* The key of the node is g + h, so this is a lower bound on the remaining length. */
  double min_length = (base->workspace.queue.min_key - g) / cell_cost - 1;
  int32_t min_reach = (int32_t)MIN(min_length, UNLIMITED_REACH);
  bool uses_reaches = search->uses_reaches;
  bool is_dense = !base->is_pausable && search_can_use_fast_path(base);
  uint32_t max_angle = departures->max_angle;
  for (const CornerEdge *edge = departures->edges, *end = departures->end;
       edge != end && edge->angle <= max_angle; edge++) {
    if ((edge->reach < min_reach) & (edge->is_notch | uses_reaches)) continue;
    uint32_t index = edge->to;
    double cost = g + get_distance(point, points[index]) * cell_cost;
    if (UNLIKELY(!is_dense)) {
      relax_edge(base, get_search_node(search, index), cost, parent_link);
    } else if (cost * base->rounding_factor < fabs(base->workspace.nodes.g[index])) {
      double h = estimate_remaining_cost(search, points[index]);
      if (search->uses_landmarks) {
        double bound =
            get_landmark_bound(&graph->landmarks, &search->goal_lengths, index) * cell_cost;
        h = float64x2_max((Float64x2){h, h}, (Float64x2){bound, bound})[0];
      }
      search_open_node_fast(base, index, cost, h, parent_link, QUEUE_ALL_NODES);
    }
  }
}

OPTIMIZE_SIZE NOINLINE static bool list_start_departures(WorldSearch *search,
                                                         Departures *departures) {
  *departures = (Departures){.rect = scan_from_end(search, &search->start)};
  return list_scanned_edges(search->graph, &search->body, departures);
}

/* Reserves memory for the nodes that a scan has added to the graph. */
OPTIMIZE_SIZE NOINLINE static bool reserve_new_nodes(WorldSearch *search) {
  WsSearch *base = &search->base;
  return (!search->uses_landmarks || extend_landmark_rows(search->graph, &search->body)) &&
         (base->is_pausable ||
          search_begin_or_resume(base, search->graph->nodes.capacity, base->repair.key_span));
}

OPTIMIZE_SIZE NOINLINE static void relax_transfers(WorldSearch *search, const StepList *transfers,
                                                   uint32_t node, double g) {
  for (uint32_t i = 0; i < transfers->count; i++)
    relax_edge(&search->base, get_search_node(search, transfers->items[i].to),
               g + transfers->items[i].cost, pack_parent_link(node, DIRECTION_EDGE));
}

ALWAYS_INLINE void expand_corner(WsSearch *base, uint32_t node, double g, uint32_t parent_link) {
  WorldSearch *search = as_world_search(base);
  CornerGraph *graph = search->graph;
  uint32_t index = node, node_count = graph->nodes.count;
  Departures departures;
  bool succeeded, sees_goal;
  if (UNLIKELY(parent_link == DIRECTION_START)) {
    index = START_INDEX;
    succeeded = list_start_departures(search, &departures);
    sees_goal =
        (base->is_pausable || search->body.grid->overrides.link_count) && is_goal_visible(search);
  } else {
    uint32_t parent = get_link_parent(parent_link);
    if (UNLIKELY(base->is_pausable)) index = add_corner_node(graph, &search->body, node);
    Arrival arrival = {UNLIKELY(base->is_pausable) ? get_search_point(search, parent)
                                                   : graph->points.items[parent],
                       get_link_direction(parent_link) == DIRECTION_EDGE, false, base->is_pausable};
    succeeded = index != NONE && list_departures(graph, &search->body, index, &arrival,
                                                 &search->avoided_rects, &departures);
    WsVector goal = search->goal.anchors[0];
    Point goal_cell = {(int32_t)goal.x, (int32_t)goal.y};
    sees_goal = succeeded && UNLIKELY(is_inside_rect(goal_cell, departures.rect)) &&
                can_see_goal(search, graph->points.items[index]);
  }
  if (UNLIKELY(graph->nodes.count != node_count))
    succeeded = succeeded && reserve_new_nodes(search);
  if (UNLIKELY(base->is_pausable) && succeeded)
    succeeded = LIST_PUSH(search->expanded_rects,
                          ((ExpandedRect){pack_rect(departures.rect), node >> NODE_KIND_BITS}));
  if (UNLIKELY(!succeeded)) {
    base->failure = WS_OUT_OF_MEMORY;
    base->budget = 0;
    return;
  }
  WsVector point = graph->points.items[index];
  parent_link = pack_parent_link(node, 0);
  relax_corner_edges(search, &departures, point, g, parent_link);
  if (UNLIKELY(departures.transfers)) relax_transfers(search, departures.transfers, node, g);
  if (UNLIKELY(sees_goal))
    relax_edge(base, base->goal,
               g + get_distance(point, search->goal.anchors[0]) * search->cell_cost, parent_link);
}

ALWAYS_INLINE bool is_goal_node(WsSearch *base, uint32_t node) { return node == base->goal; }

void advance_corner_search(WorldSearch *search, uint32_t budget) {
  if (reserve_new_nodes(search))
    run_best_first(&search->base, budget, is_goal_node, expand_corner, QUEUE_ALL_NODES);
  else
    search->base.failure = WS_OUT_OF_MEMORY;
}
