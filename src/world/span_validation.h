/* Whether a cached list of edges is still what a scan would give. */
#ifndef WS_WORLD_SPAN_VALIDATION_H
#define WS_WORLD_SPAN_VALIDATION_H

#include "world/corner_graph.h"
#include "world/notch.h"

/* The cells on which a scan from `point`, and the notches of its corners, depend if scan_quadrant
 * returned `far_cell`. */
ALWAYS_INLINE Rect get_span_rect(WsVector point, Point far_cell) {
  int32_t x = (int32_t)point.x, y = (int32_t)point.y;
  far_cell.x += far_cell.x > x ? NOTCH_SIZE - 1 : 1 - NOTCH_SIZE;
  far_cell.y += far_cell.y > y ? NOTCH_SIZE - 1 : 1 - NOTCH_SIZE;
  return enclose_cell((Rect){x - 1, y - 1, x + 2, y + 2}, far_cell);
}

/* A quadrant of a node, as far as a span covers it. */
typedef struct Sector {
  WsVector origin;
  Point signs;
  uint32_t side; /* the index of the span */
} Sector;

/* The rays of `sector` whose CornerEdge.angle is at most `max_angle`. */
Cone get_sector_cone(const Sector *sector, uint32_t max_angle);
/* A list that is longer than the ring of edits counts as overlapping every rectangle. */
bool overlaps_any_rect(Rect rect, const PackedRectList *others);
/* For the `span` of `sector`. `avoided_rects` lists where body->open
 * differs from the grid. Records the edits that were found not to matter. */
bool revalidate_span(CornerGraph *graph, const Body *body, EdgeSpan *span, const Sector *sector,
                     const PackedRectList *avoided_rects);

#endif
