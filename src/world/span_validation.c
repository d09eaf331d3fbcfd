/* A scan that would read no changed cell gives the same result as before. The rectangle of a span
 * rules out most changes. For another, only the rays that could meet it are scanned. */
#include "world/span_validation.h"

/* A ray depends on the cells that are up to this far from it. */
static constexpr double RAY_MARGIN = NOTCH_SIZE + 1;
/* Scanning the whole quadrant takes as long as a probe for about this many cells of its rectangle.
 */
enum { CELLS_PER_PROBE = 256, MAX_PROBE_COUNT = 8 };

typedef struct SpanCheck {
  VisibilityScan *scan;
  const Body *body;
  const Sector *sector;
  uint32_t max_angle;
  uint64_t overlap_probe;
  int32_t remaining_probe_count;
} SpanCheck;

Cone get_sector_cone(const Sector *sector, uint32_t max_angle) {
  if (max_angle + 2 >= RIGHT_ANGLE) return FULL_CONE;
  double tangent = (max_angle + 2.0) / (RIGHT_ANGLE - max_angle - 2);
  return sector->side ? (Cone){1 / tangent, INFINITY, 0} : (Cone){0, tangent, 0};
}

NOINLINE bool overlaps_any_rect(Rect rect, const PackedRectList *others) {
  uint64_t probe = create_overlap_probe(rect);
  if (others->count > EDIT_RING_CAPACITY) return true;
  for (uint32_t i = 0; i < others->count; i++)
    if (do_rects_overlap(probe, others->items[i])) return true;
  return false;
}

OPTIMIZE_SIZE NOINLINE static bool may_reach_rect(SpanCheck *check, PackedRect packed_rect) {
  Rect rect = unpack_rect(packed_rect);
  WsVector point = check->sector->origin;
  Point signs = check->sector->signs;
  WsVector near = {(signs.x > 0 ? rect.left - point.x : point.x - rect.right) - RAY_MARGIN,
                   (signs.y > 0 ? rect.top - point.y : point.y - rect.bottom) - RAY_MARGIN};
  WsVector far = {near.x + (rect.right - rect.left) + 2 * RAY_MARGIN,
                  near.y + (rect.bottom - rect.top) + 2 * RAY_MARGIN};
  Cone cone = {near.x > 0 ? near.x / far.y : 0, near.y > 0 ? far.x / near.y : INFINITY, 0};
  Cone scanned = get_sector_cone(check->sector, check->max_angle);
  cone = (Cone){MAX(cone.min_slope, scanned.min_slope), MIN(cone.max_slope, scanned.max_slope), 0};
  if (cone.min_slope >= cone.max_slope) return false;
  if (check->remaining_probe_count-- <= 0) return true;
  check->scan->keys.count = 0;
  Point far_cell = scan_quadrant(check->scan, check->body, point, signs, cone);
  return check->scan->has_failed ||
         do_rects_overlap(create_overlap_probe(get_span_rect(point, far_cell)), packed_rect);
}

ALWAYS_INLINE bool depends_on_rect(SpanCheck *check, PackedRect rect) {
  return UNLIKELY(do_rects_overlap(check->overlap_probe, rect)) && may_reach_rect(check, rect);
}

NOINLINE bool revalidate_span(CornerGraph *graph, const Body *body, EdgeSpan *span,
                              const Sector *sector, const PackedRectList *avoided_rects) {
  if (graph->edit_count - span->edit_count > EDIT_RING_CAPACITY ||
      avoided_rects->count > EDIT_RING_CAPACITY)
    return false;
  Rect rect = get_span_rect(sector->origin, (Point){span->far_x, span->far_y});
  int32_t probe_count = (rect.right - rect.left) * (rect.bottom - rect.top) / CELLS_PER_PROBE;
  SpanCheck check = {&graph->scan,
                     body,
                     sector,
                     span->max_angle,
                     create_overlap_probe(rect),
                     MIN(probe_count, MAX_PROBE_COUNT)};
  /* These come first, as an avoided cell could hide an edit. */
  for (uint32_t i = 0; i < avoided_rects->count; i++)
    if (depends_on_rect(&check, avoided_rects->items[i])) return false;
  /* So could a later edit, so none is recorded unless all pass. */
  for (uint32_t i = span->edit_count; i < graph->edit_count; i++)
    if (depends_on_rect(&check, graph->edits[i % EDIT_RING_CAPACITY])) return false;
  span->edit_count = graph->edit_count;
  return true;
}
