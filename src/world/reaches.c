/* Most edges of a tangent graph are dead ends: every taut path that starts with one soon stops at a
 * wall (Oh and Leong 2017). A search skips an edge whose longest such path, its reach, is shorter
 * than the remaining distance to the goal. */
#include "world/corner_landmarks.h"
#include "world/departures.h"

enum { WORK_PER_LOOKUP = 25 };

static bool list_continuations(CornerGraph *graph, const Body *body, uint32_t index, WsVector from,
                               Departures *departures) {
  return list_departures(graph, body, index, &(Arrival){.from = from, .needs_full_scan = true},
                         &(PackedRectList){}, departures);
}

/* A bound on the length of a taut path that leaves `point` by `departures`, or ends in their rect.
 */
static double get_remaining_reach(WsVector point, const Departures *departures) {
  Rect rect = departures->rect;
  double reach =
      get_distance((WsVector){}, (WsVector){MAX(point.x - rect.left, rect.right - point.x),
                                            MAX(point.y - rect.top, rect.bottom - point.y)});
  if (departures->transfers) return UNLIMITED_REACH;
  for (const CornerEdge *edge = departures->edges;
       edge != departures->end && edge->angle <= departures->max_angle && reach < UNLIMITED_REACH;
       edge++)
    reach = MAX(reach, edge->reach);
  return reach;
}

bool lower_edge_reaches(CornerGraph *graph, const Body *body, uint32_t index, double *work) {
  for (uint32_t side = 0; side < 2; side++) {
    /* A scan for a continuation may move the edges or drop them, so they are read by index. */
    for (uint32_t i = 0; i < graph->nodes.items[index].spans[side].count; i++) {
      CornerEdge edge = graph->edges.items[graph->nodes.items[index].spans[side].first + i];
      if (edge.reach < UNLIMITED_REACH) continue;
      WsVector from = graph->points.items[index], to = graph->points.items[edge.to];
      Departures departures;
      if (!list_continuations(graph, body, edge.to, from, &departures)) return false;
      double reach = get_distance(from, to) + get_remaining_reach(to, &departures) + 1;
      EdgeSpan span = graph->nodes.items[index].spans[side];
      if (i < span.count)
        graph->edges.items[span.first + i].reach = (uint16_t)MIN(reach, UNLIMITED_REACH);
      *work += WORK_PER_LOOKUP;
    }
  }
  return true;
}
