/* The index of a corner graph: the exact lengths from a few distant corners to every node. By the
 * triangle inequality, their differences are a heuristic (Goldberg and Harrelson 2005).
 *
 * They describe the map as it was when the build began. That stays a lower bound after new walls
 * and with avoided cells, but not once a position has opened or a link has changed. */
#ifndef WS_WORLD_CORNER_LANDMARKS_H
#define WS_WORLD_CORNER_LANDMARKS_H

#include "world/corner_graph.h"

/* The length to a point that a landmark cannot reach, and the limit of any other. */
constexpr float MAX_LANDMARK_LENGTH = 1e20F;

typedef struct GoalLengths {
  LandmarkRow lower, upper; /* bounds on the row of the goal */
} GoalLengths;

/* Whether `graph` has landmarks that give a lower bound. body->open must have no avoided cells. */
bool are_landmarks_usable(CornerGraph *graph, const Body *body);
/* Lowers `row` to the lengths to `point`, by way of the nodes that it sees on the landmarks' map.
 */
void lower_landmark_row(CornerGraph *graph, const Body *body, WsVector point, LandmarkRow *row);
void clear_landmark_row(LandmarkRow *row);
/* Adds the rows of the nodes that have appeared since the build. */
[[nodiscard]] bool extend_landmark_rows(CornerGraph *graph, const Body *body);

/* reaches.c: lowers the reach of each edge of the node at `index` by those of its successors. Adds
 * about the nanoseconds that it took to `work`. */
[[nodiscard]] bool lower_edge_reaches(CornerGraph *graph, const Body *body, uint32_t index,
                                      double *work);

ALWAYS_INLINE double get_landmark_bound(const CornerLandmarks *landmarks, const GoalLengths *goal,
                                        uint32_t index) {
  const Float32x4 *row = landmarks->rows.items[index].vectors;
  Float32x4 bounds = {};
#pragma GCC unroll 8
  for (uint32_t i = 0; i < LANDMARK_VECTOR_COUNT; i++)
    bounds = float32x4_max(
        bounds, float32x4_max(goal->lower.vectors[i] - row[i], row[i] - goal->upper.vectors[i]));
  bounds = float32x4_max(bounds, __builtin_shufflevector(bounds, bounds, 2, 3, 0, 1));
  bounds = float32x4_max(bounds, __builtin_shufflevector(bounds, bounds, 1, 0, 3, 2));
  return bounds[0] - landmarks->margin;
}

#endif
