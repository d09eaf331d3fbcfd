/* Finds the nodes that a shortest path can reach in one straight segment from a point: the convex
 * corners to which the segment is tangent, pinches and the ends of links. Of several corners on one
 * ray, only the nearest is found. The relation is symmetric between nodes. */
#ifndef WS_WORLD_VISIBILITY_SCAN_H
#define WS_WORLD_VISIBILITY_SCAN_H

#include "world/body.h"

/* The rays whose dx / dy is strictly between the two slopes. */
typedef struct Cone {
  double min_slope, max_slope;
  int32_t row; /* the next that it enters */
} Cone;

#define FULL_CONE ((Cone){0, INFINITY, 0})

typedef struct VisibilityScan {
  IdList keys; /* of the nodes found, possibly with repeats */
  LIST(Cone) pending_cones;
  uint32_t row_count; /* cumulative, as a measure of work; testing for a node counts as several */
  bool has_failed;
} VisibilityScan;

/* Appends to `keys` the nodes in `cone` of the quadrant of `signs` from `origin`, and on the axes
 * that bound `cone`. The body must fit at `origin`. Returns the farthest cell, by axis, on which
 * the result depends. */
Point scan_quadrant(VisibilityScan *scan, const Body *body, WsVector origin, Point signs,
                    Cone cone);
/* The same for all four quadrants. Returns the cells on which the result depends. */
Rect scan_all_quadrants(VisibilityScan *scan, const Body *body, WsVector origin);
void visit_visibility_scan(BlockVisitor *visitor, VisibilityScan *scan);

#endif
