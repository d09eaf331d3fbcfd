#include "world/departures.h"

#include "world/notch.h"
#include "world/span_validation.h"

/* A bend this far the wrong way still counts as taut. Otherwise, of two paths whose lengths differ
 * by less than their rounding, the one that was kept could exclude the other's continuation. */
static constexpr int32_t ANGLE_TOLERANCE = 2;
/* A scan goes this far beyond the angle that is needed, as a later path may need more. */
static constexpr uint32_t SCAN_MARGIN = RIGHT_ANGLE / 16;
/* All cached edges are dropped once there are more than this many for each cell. */
enum { MAX_EDGES_PER_CELL = 8, MIN_EDGE_LIMIT = 1 << 18, MAX_EDGE_LIMIT = 1 << 25 };

/* See CornerEdge.angle. `side` is the index of an EdgeSpan. */
ALWAYS_INLINE uint16_t get_angle(WsVector offset, uint32_t side) {
  double width = fabs(offset.x), height = fabs(offset.y);
  return (uint16_t)(int32_t)((side ? height : width) / (width + height) * RIGHT_ANGLE);
}

/* Writes the edges after the cached ones. */
NOINLINE bool list_scanned_edges(CornerGraph *graph, const Body *body, Departures *departures) {
  const IdList *keys = &graph->scan.keys;
  if (graph->scan.has_failed || !LIST_RESERVE(graph->edges, graph->edges.count + keys->count + 1))
    return false;
  CornerEdge *edges = graph->edges.items + graph->edges.count;
  for (uint32_t i = 0; i < keys->count; i++) {
    edges[i] =
        (CornerEdge){add_corner_node(graph, body, keys->items[i]), 0, UNLIMITED_REACH, false};
    if (edges[i].to == NONE) return false;
  }
  departures->edges = edges;
  departures->end = edges + keys->count;
  return true;
}

/* The key decides ties, so that the order does not depend on how much of a quadrant was scanned. */
ALWAYS_INLINE bool is_edge_after(const uint32_t *keys, CornerEdge a, CornerEdge b) {
  return UNLIKELY(a.angle == b.angle) ? keys[a.to] > keys[b.to] : a.angle > b.angle;
}

/* Shellsort, as most lists are short. */
static void sort_edges(const uint32_t *keys, CornerEdge *edges, uint32_t count) {
  for (uint32_t gap = count / 8 | 1; gap; gap = gap == 1 ? 0 : gap / 3 | 1) {
    for (uint32_t i = gap; i < count; i++) {
      CornerEdge edge = edges[i];
      uint32_t j = i;
      for (; j >= gap && is_edge_after(keys, edges[j - gap], edge); j -= gap)
        edges[j] = edges[j - gap];
      edges[j] = edge;
    }
  }
}

/* Scans `sector` of the node at `index` up to `max_angle`, and caches that unless `avoided_rects`
 * affect it. */
NOINLINE static bool scan_span(CornerGraph *graph, const Body *body, uint32_t index,
                               const Sector *sector, uint32_t max_angle,
                               const PackedRectList *avoided_rects, Departures *departures) {
  uint32_t edge_limit = MAX(MAX_EDGES_PER_CELL * body->grid->cell_count, MIN_EDGE_LIMIT);
  if (graph->edges.count > MIN(edge_limit, MAX_EDGE_LIMIT)) clear_corner_edges(graph);
  WsVector point = sector->origin;
  uint32_t side = sector->side;
  graph->scan.keys.count = 0;
  Point far_cell =
      scan_quadrant(&graph->scan, body, point, sector->signs, get_sector_cone(sector, max_angle));
  if (!list_scanned_edges(graph, body, departures)) return false;
  CornerEdge *edges = graph->edges.items + graph->edges.count;
  uint32_t count = graph->scan.keys.count;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t key = graph->scan.keys.items[i];
    WsVector heading = subtract_vectors(graph->points.items[edges[i].to], point);
    edges[i].angle = get_angle(heading, side);
    if (body->grid->overrides.link_count ||
        (body->can_squeeze && get_node_type(body, key) == PINCH) ||
        !is_notch_corner(body, key, heading))
      continue;
    double reach = get_distance((WsVector){}, heading) + 2 * NOTCH_SIZE;
    edges[i].reach = (uint16_t)(int32_t)reach;
    edges[i].is_notch = true;
  }
  sort_edges(graph->keys.ids.items, edges, count);

  CornerNode *node = &graph->nodes.items[index];
  departures->rect = get_span_rect(point, far_cell);
  if (count > UINT16_MAX || overlaps_any_rect(departures->rect, avoided_rects)) return true;
  uint32_t first = node->spans[side].first;
  if (count <= node->spans[side].count) {
    memcpy(graph->edges.items + first, edges, count * sizeof *edges);
  } else {
    first = graph->edges.count;
    graph->edges.count += count;
  }
  node->spans[side] = (EdgeSpan){first,
                                 (uint16_t)count,
                                 (uint16_t)max_angle,
                                 graph->edit_count,
                                 (int16_t)far_cell.x,
                                 (int16_t)far_cell.y};
  return true;
}

/* The links out of the center `key`, or the step through the pinch `key`. */
COLD NOINLINE static bool list_transfers(CornerGraph *graph, const Body *body, uint32_t key,
                                         Departures *departures) {
  const WsGrid *grid = body->grid;
  StepList *transfers = departures->transfers = &grid->context->scratch_steps;
  uint32_t cell = key >> NODE_KIND_BITS;
  transfers->count = 0;
  if (!(key & NODE_CENTER)) {
    Point signs = get_corner_signs(key);
    uint32_t opposite_cell = grid_get_neighbor(grid, cell, get_direction(signs.x, signs.y));
    uint32_t to =
        add_corner_node(graph, body, get_corner_key(opposite_cell, (Point){-signs.x, -signs.y}));
    return to != NONE && LIST_PUSH(*transfers, ((Step){0, to, DIRECTION_EDGE}));
  }
  uint32_t owner = find_link_owner(grid, cell);
  if (owner == NONE) return true;
  FOR_EACH_ARC(link, &grid->overrides.links, owner) {
    uint32_t exit_key = get_node_key(get_override_cell(grid, link->to), NODE_CENTER);
    if (!(link->directions & ARC_OUT) || !get_node_type(body, exit_key)) continue;
    uint32_t to = add_corner_node(graph, body, exit_key);
    if (to == NONE || !LIST_PUSH(*transfers, ((Step){link->cost, to, DIRECTION_EDGE})))
      return false;
  }
  return true;
}

bool list_departures(CornerGraph *graph, const Body *body, uint32_t index, const Arrival *arrival,
                     const PackedRectList *avoided_rects, Departures *departures) {
  WsVector point = graph->points.items[index];
  /* The point tells the kind of the node, and reading its key would be another cache miss. */
  WsVector offset = {point.x - floor(point.x), point.y - floor(point.y)};
  Point signs = {offset.x > 0.5 ? 1 : -1, offset.y > 0.5 ? 1 : -1};
  bool is_center = offset.x == 0.5;
  const uint32_t *key = &graph->keys.ids.items[index];
  uint32_t side = 0;
  departures->edges = departures->end = nullptr;
  departures->transfers = nullptr;
  departures->max_angle = RIGHT_ANGLE;
  bool is_convex =
      !is_center && (LIKELY(!body->can_squeeze) || get_node_type(body, *key) == CONVEX_CORNER);
  if (UNLIKELY(!is_convex)) {
    departures->rect = get_span_rect(point, (Point){(int32_t)point.x, (int32_t)point.y});
    if (!list_transfers(graph, body, *key, departures)) return false;
    /* Walking on from a point that was reached by walking is never shortest. */
    if (!arrival->is_transfer && !arrival->is_source) return true;
  }
  if (UNLIKELY(arrival->is_source || is_center)) {
    graph->scan.keys.count = 0;
    departures->rect = scan_all_quadrants(&graph->scan, body, point);
    return list_scanned_edges(graph, body, departures);
  }
  if (LIKELY(is_convex)) {
    WsVector heading = subtract_vectors(point, arrival->from);
    side = heading.x * signs.x > heading.y * signs.y;
    departures->max_angle = MIN(get_angle(heading, side) + ANGLE_TOLERANCE, RIGHT_ANGLE);
  }
  EdgeSpan *span = &graph->nodes.items[index].spans[side];
  uint32_t required_angle = arrival->needs_full_scan ? RIGHT_ANGLE : departures->max_angle;
  if (UNLIKELY(span->edit_count != graph->edit_count || span->max_angle < required_angle ||
               avoided_rects->count)) {
    Sector sector = {
        point, {side ? signs.x : -signs.x, side || !is_convex ? -signs.y : signs.y}, side};
    if (span->max_angle < required_angle ||
        !revalidate_span(graph, body, span, &sector, avoided_rects))
      return scan_span(graph, body, index, &sector, MIN(required_angle + SCAN_MARGIN, RIGHT_ANGLE),
                       avoided_rects, departures);
  }
  departures->rect = get_span_rect(point, (Point){span->far_x, span->far_y});
  departures->edges = graph->edges.items + span->first;
  departures->end = departures->edges + span->count;
  return true;
}
