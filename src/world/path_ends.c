/* Where a path in world coordinates starts and ends. */
#include "grid/derived/reachability.h"
#include "world/nearest.h"
#include "world/ray_cast.h"
#include "world/world_search.h"

/* In cells: to compare the candidates for an end within max_cost. The best is then located exactly.
 */
static constexpr double CANDIDATE_PRECISION = 1.0 / 16;

/* Whether the body overlaps the avoided `cell` at `point`. */
static bool overlaps_cell(const Body *body, WsVector point, uint32_t cell) {
  Rect rect = get_edited_rect(body, cell);
  return point.x > rect.left - body->inset && point.x < rect.right + body->inset &&
         point.y > rect.top - body->inset && point.y < rect.bottom + body->inset;
}

/* Near a corner, a round body fits where the square one does not. Whether it fits from the
 * requested end to the anchor. */
static bool has_round_approach(const WorldSearch *search, const PathEnd *end) {
  const Body *body = &search->body;
  for (uint32_t i = 0; end == &search->goal && i < search->view.avoid.count; i++)
    if (overlaps_cell(body, end->requested, search->view.avoid.items[i])) return false;
  const WsWorldFrame cell_frame = {.cell_size = 1};
  return get_distance(end->requested, end->anchors[0]) < body->radius / 2 &&
         cast_round_body(body->grid, convert_to_world(&cell_frame, body->size, end->requested),
                         convert_to_world(&cell_frame, body->size, end->anchors[0]),
                         body->radius) == INFINITY;
}

/* Adds the anchor on the other side, if the first is at a pinch. */
static void add_opposite_anchor(const Body *body, PathEnd *end) {
  WsVector anchor = end->anchors[0], vertex = {rint(anchor.x), rint(anchor.y)};
  if (body->radius > POINT_TOLERANCE || get_distance(anchor, vertex) > POINT_TOLERANCE) return;
  Body squeezing_body = *body;
  squeezing_body.can_squeeze = true;
  WsVector offset = subtract_vectors(vertex, anchor);
  uint32_t key = get_corner_key(end->cells[0], (Point){offset.x > 0, offset.y > 0});
  if (get_node_type(&squeezing_body, key) != PINCH) return;
  end->anchors[1] = advance_point(vertex, offset, 1);
  end->cells[end->anchor_count++] = get_containing_cell(body->grid, end->anchors[1]);
}

NOINLINE static void resolve_end(WorldSearch *search, PathEnd *end, WsVector world_point,
                                 const ReachableSet *reachable) {
  const Body *body = &search->body;
  bool may_move = search->base.allows_partial;
  WsVector point =
      limit_magnitude(body->grid, convert_from_world(&search->ends.frame, body->size, world_point));
  *end = (PathEnd){.requested = point, .anchors = {point}};
  if (!move_to_nearest_fit(body, reachable,
                           may_move ? INFINITY : body->radius / 2 + POINT_TOLERANCE, end->anchors))
    return;
  end->is_moved =
      get_distance(point, end->anchors[0]) >= POINT_TOLERANCE && !has_round_approach(search, end);
  if (end->is_moved && !may_move) return;
  end->cells[end->anchor_count++] = get_containing_cell(body->grid, end->anchors[0]);
  add_opposite_anchor(body, end);
}

static bool apply_avoided_cells(WorldSearch *search) {
  Body *body = &search->body;
  const PathEnd *start = &search->start;
  WsUnit unit = ws_get_default_unit();
  unit.size = body->size;
  search->avoided_rects.count = 0;
  if (!unit_view_init(&search->view, body->grid, &unit, NONE)) return false;
  for (uint32_t i = 0; i < search->avoid.count; i++) {
    uint32_t cell = search->avoid.items[i];
    bool is_exempt = !start->is_moved && overlaps_cell(body, start->requested, cell);
    for (uint32_t j = 0; j < start->anchor_count; j++)
      is_exempt |= overlaps_cell(body, start->anchors[j], cell);
    if (!is_exempt && !(LIST_PUSH(search->view.avoid, cell) &&
                        LIST_PUSH(search->avoided_rects, pack_rect(get_edited_rect(body, cell)))))
      return false;
  }
  if (!unit_view_build(&search->view, body->grid)) return false;
  body->open = search->view.open;
  return true;
}

bool may_join_ends(const WorldSearch *search) {
  for (uint32_t i = 0; i < search->start.anchor_count; i++)
    for (uint32_t j = 0; j < search->goal.anchor_count; j++)
      if (may_reach_cell(search->body.grid, search->start.cells[i], search->goal.cells[j]))
        return true;
  return false;
}

bool resolve_ends(WorldSearch *search) {
  Body *body = &search->body;
  const PathEnd *start = &search->start;
  resolve_end(search, &search->start, search->ends.from, nullptr);
  if (!apply_avoided_cells(search)) return false;
  search->goal.anchor_count = 0;
  if (!start->anchor_count) return true;
  if (!search->is_goal_reachable) {
    resolve_end(search, &search->goal, search->ends.to, nullptr);
    if (!search->base.allows_partial || may_join_ends(search)) return true;
    search->is_goal_reachable = true;
  }
  ReachableSet reachable;
  bool succeeded = find_reachable_set(&reachable, body, &search->view,
                                      (WsIdList){start->cells, start->anchor_count});
  if (succeeded) resolve_end(search, &search->goal, search->ends.to, &reachable);
  ws_free(reachable.flooded);
  return succeeded;
}

WsStatus check_goal_reachability(WorldSearch *search) {
  WsGrid *grid = search->body.grid;
  ReachableSet reachable;
  WsStatus status = find_reachable_set(&reachable, &search->body, &search->view,
                                       (WsIdList){search->start.cells, search->start.anchor_count})
                        ? WS_NOT_FOUND
                        : WS_OUT_OF_MEMORY;
  for (uint32_t i = 0; status == WS_NOT_FOUND && i < search->goal.anchor_count; i++)
    if (is_reachable(&reachable, grid, grid_get_point(grid, search->goal.cells[i]))) status = WS_OK;
  ws_free(reachable.flooded);
  return status;
}

WsVector get_search_point(const WorldSearch *search, uint32_t node) {
  if (search->is_on_cells) return get_node_point(&search->body, get_node_key(node, NODE_CENTER));
  if (!search->base.is_pausable) return search->graph->points.items[node];
  return (node & NODE_KIND_MASK) == NODE_START  ? search->start.anchors[0]
         : (node & NODE_KIND_MASK) == NODE_GOAL ? search->goal.anchors[0]
                                                : get_node_point(&search->body, node);
}

/* The points that can be reached in one segment from a node. */
typedef struct Viewpoint {
  const Body *body;
  WsVector origin;
  double max_length; /* that the budget leaves */
} Viewpoint;

/* A point as far from `from` towards `to` as `viewpoint` reaches, to within `precision`. */
static WsVector advance_visible_point(const Viewpoint *viewpoint, WsVector from, WsVector to,
                                      double precision) {
  double length = get_distance(from, to);
  if (length > viewpoint->max_length)
    to = advance_point(from, subtract_vectors(to, from), viewpoint->max_length / length);
  for (WsVector probe = to; get_distance(from, to) > precision;
       probe = advance_point(from, subtract_vectors(to, from), 0.5)) {
    if (get_distance(viewpoint->origin, probe) <= viewpoint->max_length + BODY_TOLERANCE &&
        is_segment_clear(viewpoint->body, viewpoint->origin, probe))
      from = probe;
    else
      to = probe;
  }
  return from;
}

/* The candidates are straight towards `target`, and from there along either axis, which follows a
 * wall that is in the way. */
static WsVector approach_target(const Viewpoint *viewpoint, WsVector target, double precision) {
  WsVector hit = advance_visible_point(viewpoint, viewpoint->origin, target, precision);
  if (get_distance(viewpoint->origin, hit) + precision >= viewpoint->max_length) return hit;
  WsVector first = advance_visible_point(viewpoint, hit, (WsVector){target.x, hit.y}, precision);
  WsVector second = advance_visible_point(viewpoint, hit, (WsVector){hit.x, target.y}, precision);
  return get_distance(first, target) <= get_distance(second, target) ? first : second;
}

void move_goal_within_budget(WorldSearch *search) {
  WsSearch *base = &search->base;
  const NodeStore *nodes = &base->workspace.nodes;
  WsVector target = search->goal.requested;
  Viewpoint best = {&search->body, search->start.anchors[0], 0};
  double min_distance = INFINITY;
  for (uint32_t i = 0; i < nodes->seen.ids.count; i++) {
    uint32_t node = nodes->seen.ids.items[i], slot = nodes_get_nth_slot(nodes, i);
    double g = fabs(nodes->g[slot]);
    if (nodes->parent_link[slot] == DIRECTION_START ? g == UNREACHED : g > search->max_node_cost)
      continue;
    Viewpoint viewpoint = {&search->body, get_search_point(search, node), 0};
    if (!search->is_on_cells)
      viewpoint.max_length = MAX(search->max_node_cost - g, 0) / search->cell_cost;
    else if (nodes->parent_link[slot] == DIRECTION_START)
      viewpoint.origin = get_anchor(&search->start, node);
    if (get_distance(viewpoint.origin, target) - viewpoint.max_length >= min_distance) continue;
    double distance =
        get_distance(approach_target(&viewpoint, target, CANDIDATE_PRECISION), target);
    if (distance >= min_distance) continue;
    min_distance = distance;
    best = viewpoint;
    base->progress.end_node = node;
  }
  search->goal.anchors[0] = approach_target(&best, target, BODY_TOLERANCE / 4);
  search->goal.anchor_count = 1;
  search->goal.is_moved = true;
}
