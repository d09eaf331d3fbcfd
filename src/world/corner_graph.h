/* The tangent graph of a grid for one body, as far as searches have needed it.
 *
 * A shortest path bends only around convex corners, and leaves one in the quadrant in which it was
 * heading. Each corner therefore has two lists of edges, scanned as far as paths have needed them.
 * A list records which cells it depends on, and is scanned again once an edit has touched them.
 * Results never depend on what is cached. */
#ifndef WS_WORLD_CORNER_GRAPH_H
#define WS_WORLD_CORNER_GRAPH_H

#include "base/simd.h"
#include "world/packed_rect.h"
#include "world/visibility_scan.h"

/* The ends of a query are the first two nodes. */
enum { START_INDEX, GOAL_INDEX, END_COUNT };
/* Most edges are shorter than this many cells. It sizes the queues. */
constexpr double TYPICAL_EDGE_LENGTH = 128;
enum { EDIT_RING_CAPACITY = 256 };
enum { LANDMARK_COUNT = 16, LANDMARK_VECTOR_COUNT = LANDMARK_COUNT / 4 };

enum { RIGHT_ANGLE = UINT16_MAX, UNLIMITED_REACH = INT16_MAX };

typedef struct CornerEdge {
  uint32_t to;    /* the index of a node */
  uint16_t angle; /* from the face of the wall; it rises to RIGHT_ANGLE, but not in proportion */
  uint16_t reach : 15;   /* no taut path that starts with this edge is longer; see reaches.c */
  uint16_t is_notch : 1; /* `reach` is from is_notch_corner, so it is valid whenever the edge is */
} CornerEdge;

/* The edges in one quadrant, by increasing angle. */
typedef struct EdgeSpan {
  uint32_t first;
  uint16_t count;
  uint16_t max_angle;   /* up to which the quadrant was scanned */
  uint32_t edit_count;  /* of the graph when it was last known to be valid, or 0 */
  int16_t far_x, far_y; /* the result of scan_quadrant */
} EdgeSpan;

typedef struct CornerNode {
  EdgeSpan spans[2]; /* those that bend towards the vertical face, and the horizontal face */
} CornerNode;

/* The length of a shortest path from each landmark to one point. */
typedef union LandmarkRow {
  float lengths[LANDMARK_COUNT];
  Float32x4 vectors[LANDMARK_VECTOR_COUNT];
} LandmarkRow;

/* See corner_landmarks.h. */
typedef struct CornerLandmarks {
  Bitboard *open;         /* a copy from when the build began; nullptr if there are no landmarks */
  LIST(LandmarkRow) rows; /* by node */
  WsVector points[LANDMARK_COUNT];
  float cell_cost;
  float margin; /* covers the rounding of the lengths */
  /* Over the nodes, the sum of the fraction of the length from the landmarks that is a detour. It
   * estimates how many expansions the landmarks save. */
  double detour_sum;
  uint32_t link_version;
  uint64_t log_position; /* of the grid's edit log when is_suspended was set */
  bool is_suspended;     /* a position has opened since the build began */
} CornerLandmarks;

typedef struct CornerGraph {
  struct CornerGraph *next; /* of the same grid, less recently used */
  double radius;
  IdSet keys;            /* by node */
  LIST(WsVector) points; /* by node; apart from `nodes`, as a search reads many more of them */
  LIST(CornerNode) nodes;
  LIST(CornerEdge) edges;
  VisibilityScan scan;
  CornerLandmarks landmarks;
  struct CornerLandmarkBuilder *builder; /* of a graph that will replace this one */
  BlockLister *visit_builder;
  uint64_t log_position;      /* the first entry of the grid's edit log that `edits` lacks */
  uint64_t prepared_position; /* of that log when the last finished build began, or 0 */
  uint32_t edit_count;
  PackedRect edits[EDIT_RING_CAPACITY];
} CornerGraph;

/* nullptr if memory runs out. */
CornerGraph *create_corner_graph(const Body *body);
/* The grid's graph for `body`, up to date with its edits. It is valid until the next call. nullptr
 * if memory runs out. */
CornerGraph *get_corner_graph(const Body *body);
/* The same if it exists, and otherwise nullptr. Its edges may be out of date. */
CornerGraph *find_corner_graph(const Body *body);
void visit_corner_graph(BlockVisitor *visitor, void *block);
/* The index of the node of `key`, which is added if absent. NONE if memory runs out. */
uint32_t add_corner_node(CornerGraph *graph, const Body *body, uint32_t key);

void clear_corner_edges(CornerGraph *graph);

/* The positions that an edit to `cell` can change for `body`. */
Rect get_edited_rect(const Body *body, uint32_t cell);
/* The same for the entry of the edit log at `position`, and the next ones that are near it.
 * Advances `position` past them. */
Rect read_edited_rect(const Body *body, uint64_t *position);

#endif
