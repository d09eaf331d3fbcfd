/* The positions at which a square body fits.
 *
 * A body that is wider than size - 1 cells, and at most `size`, fits where a grid unit of that size
 * does, apart from a margin of `inset` along the positions where the unit does not. So any radius
 * reduces to a point that keeps less than half a cell from the clear bits of one bitboard. All
 * geometry is in that position space, where a cell's side is 1.
 *
 * The body is BODY_TOLERANCE smaller than requested, or that much larger if it is a point. Gaps of
 * exactly its width and ends that touch a wall then need no special case, and a point cannot pass
 * between walls that touch. Coordinates are multiples of COORDINATE_QUANTUM, so their differences
 * are exact. */
#ifndef WS_WORLD_BODY_H
#define WS_WORLD_BODY_H

#include "grid/model/edge_overrides.h"
#include "waystar/world.h"

constexpr double COORDINATE_QUANTUM = 0x1p-34;
constexpr double BODY_TOLERANCE = 0x1p-30;
/* Points that are nearer than this count as the same. */
constexpr double POINT_TOLERANCE = 4 * BODY_TOLERANCE;

typedef struct Body {
  WsGrid *grid;
  const Bitboard *open; /* for a unit of `size` */
  double radius;        /* in cells, as requested */
  double inset;         /* above 0 and below 1/2 */
  uint32_t size;
  bool can_squeeze; /* it is a point, and may pass between two walls that touch at a corner */
  bool can_cut;     /* it can follow a diagonal step that passes one wall */
} Body;

/* A node's key is cell << NODE_KIND_BITS | kind. The kinds below NODE_CENTER are the cell's
 * corners, moved inwards by the inset: NODE_RIGHT and NODE_BOTTOM select one. */
enum { NODE_KIND_BITS = 3, NODE_KIND_MASK = (1 << NODE_KIND_BITS) - 1 };
enum { NODE_RIGHT = 1, NODE_BOTTOM = 2, NODE_CENTER = 4, NODE_START = 5, NODE_GOAL = 6 };

/* The caller sets `open`. */
Body create_body(WsGrid *grid, double radius);
WsVector quantize_point(WsVector point);

ALWAYS_INLINE double clamp_value(double value, double low, double high) {
  return MAX(low, MIN(value, high));
}

ALWAYS_INLINE WsVector subtract_vectors(WsVector a, WsVector b) {
  return (WsVector){a.x - b.x, a.y - b.y};
}

/* `from` plus `factor` times `offset`. */
ALWAYS_INLINE WsVector advance_point(WsVector from, WsVector offset, double factor) {
  return (WsVector){from.x + offset.x * factor, from.y + offset.y * factor};
}

ALWAYS_INLINE double get_distance(WsVector a, WsVector b) {
  WsVector offset = subtract_vectors(a, b);
  return sqrt(offset.x * offset.x + offset.y * offset.y);
}

/* The world's `point` in the position space of a body of `size`. */
WsVector convert_from_world(const WsWorldFrame *frame, uint32_t size, WsVector point);
WsVector convert_to_world(const WsWorldFrame *frame, uint32_t size, WsVector point);

ALWAYS_INLINE bool is_position_open(const Body *body, int32_t x, int32_t y) {
  return bitboard_get_cell(&body->grid->layout, body->open, x, y);
}

/* `point` must be on the grid. */
ALWAYS_INLINE uint32_t get_containing_cell(const WsGrid *grid, WsVector point) {
  return grid_get_cell(grid, (int32_t)point.x, (int32_t)point.y);
}

ALWAYS_INLINE uint32_t get_node_key(uint32_t cell, uint32_t kind) {
  return cell << NODE_KIND_BITS | kind;
}

/* The direction, by axis, from the center of a cell to its corner node `key`. */
ALWAYS_INLINE Point get_corner_signs(uint32_t key) {
  return (Point){key & NODE_RIGHT ? 1 : -1, key & NODE_BOTTOM ? 1 : -1};
}

/* The key of the corner node of `cell` that lies in the direction of `signs`. */
ALWAYS_INLINE uint32_t get_corner_key(uint32_t cell, Point signs) {
  return get_node_key(cell, (signs.x > 0 ? NODE_RIGHT : 0) | (signs.y > 0 ? NODE_BOTTOM : 0));
}

/* For a corner node or a center. */
WsVector get_node_point(const Body *body, uint32_t key);

typedef enum NodeType {
  NOT_A_NODE,
  CONVEX_CORNER, /* of one wall */
  PINCH,         /* between two walls that touch, for a body that can squeeze */
  LINK_END
} NodeType;

/* What the corner node or center `key` is on the present map. */
NodeType get_node_type(const Body *body, uint32_t key);
/* Whether the body can follow the legal step in `direction` from `cell`. */
bool can_follow_step(const Body *body, uint32_t cell, uint32_t direction);
/* Whether the body fits at every point from `from` to `to`. It cannot pass a pinch. */
bool is_segment_clear(const Body *body, WsVector from, WsVector to);

#endif
