/* Unoptimized geometry on a GridModel, in which a cell's side is 1. */
#ifndef TESTS_WORLD_MODEL_H
#define TESTS_WORLD_MODEL_H

#include "grid_model.h"
#include "waystar/world.h"

/* An overlap of less than this many cells counts as contact. */
constexpr double CONTACT_TOLERANCE = 1e-7;

typedef struct Segment {
  WsVector from, to;
} Segment;

static inline double measure_distance(WsVector a, WsVector b) {
  return hypot(a.x - b.x, a.y - b.y);
}

double measure_distance_to_segment(WsVector point, Segment segment);
/* Whether a disc of `radius` that moves along `segment` overlaps the interior of cell (`x`, `y`).
 */
bool overlaps_cell_interior(Segment segment, double radius, int x, int y);
/* Whether a disc of `radius` can move along `segment`. Forbidden moves are ignored. */
bool model_is_segment_clear(const GridModel *model, Segment segment, double radius);
int compute_winding_number(const WsVector *points, uint32_t point_count, WsVector point);

#endif
