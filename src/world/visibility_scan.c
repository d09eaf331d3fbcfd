/* Shadowcasting on the bitboards, one row at a time. Each quadrant is mirrored so that x and y
 * increase along its rays. A wall casts the shadow of its cell enlarged by the inset, and the two
 * corners that bound that shadow are the tangent ones.
 *
 * Slopes are correctly rounded quotients of exact differences. Rounding can therefore only turn a
 * strict order into a tie, which hides a node behind a nearer corner on almost the same ray. */
#include "world/visibility_scan.h"

typedef struct Quadrant {
  VisibilityScan *scan;
  const Body *body;
  const Bitboard *open; /* these four are copied from `body`, so that they stay in registers */
  double inset;
  bool has_links, can_squeeze;
  WsVector origin;
  Point signs;
  Point first_cell;   /* the grid's cell for the mirrored (0, 0) */
  Point extent;       /* the largest mirrored x and y that matter */
  uint32_t first_bit; /* of the mirrored (0, 0) */
  int32_t bits_per_row;
} Quadrant;

static constexpr uint64_t FIND_OPEN = 0;
static constexpr uint64_t FIND_BLOCKED = ~0ULL;

/* The first index from `index` on, or `limit`, at which the lines that start at the bits `line` and
 * `other_line` are both open (FIND_OPEN) or are not (FIND_BLOCKED). */
ALWAYS_INLINE int32_t find_in_lines(const Bitboard *open, uint32_t line, uint32_t other_line,
                                    int32_t index, int32_t limit, uint64_t inversion) {
  for (; index < limit; index += BITBOARD_WORD_CELLS) {
    uint32_t bit_index = line + (uint32_t)index;
    uint64_t word =
        load_word(open + bit_index / 8) & load_word(open + (other_line + (uint32_t)index) / 8);
    word = (word ^ inversion) >> bit_index % 8;
    if (LIKELY(word)) return MIN(index + __builtin_ctzll(word), limit);
  }
  return limit;
}

NOINLINE static int32_t find_in_line(const Bitboard *open, uint32_t line, int32_t index,
                                     int32_t limit, uint64_t inversion) {
  return find_in_lines(open, line, line, index, limit, inversion);
}

ALWAYS_INLINE uint32_t get_row_bit(const Quadrant *quadrant, int32_t y) {
  return quadrant->first_bit + (uint32_t)(y * quadrant->bits_per_row);
}

/* The key of the node of `kind` in the cell (`x`, `y`), all three mirrored. */
ALWAYS_INLINE uint32_t get_mirrored_key(const Quadrant *quadrant, int32_t x, int32_t y,
                                        uint32_t kind) {
  Point signs = quadrant->signs;
  uint32_t cell = grid_get_cell(quadrant->body->grid, quadrant->first_cell.x + x * signs.x,
                                quadrant->first_cell.y + y * signs.y);
  return kind == NODE_CENTER ? get_node_key(cell, kind)
                             : get_corner_key(cell, (Point){-signs.x, -signs.y}) ^ kind;
}

NOINLINE static void add_node(const Quadrant *quadrant, int32_t x, int32_t y, uint32_t kind) {
  VisibilityScan *scan = quadrant->scan;
  scan->has_failed |= !LIST_PUSH(scan->keys, get_mirrored_key(quadrant, x, y, kind));
}

NOINLINE static bool add_node_if_present(const Quadrant *quadrant, int32_t x, int32_t y,
                                         uint32_t kind) {
  quadrant->scan->row_count += 4;
  bool is_present = get_node_type(quadrant->body, get_mirrored_key(quadrant, x, y, kind));
  if (is_present) add_node(quadrant, x, y, kind);
  return is_present;
}

/* Adds the ends of links that `cone` contains, in the open cells from `x` to `end` of row `y`. */
COLD NOINLINE static void add_link_ends(const Quadrant *quadrant, Cone cone, int32_t x, int32_t end,
                                        int32_t y) {
  const Bitboard *boundary_mask = quadrant->body->grid->boundary_mask;
  WsVector origin = quadrant->origin;
  if (y + 0.5 <= origin.y) return;
  for (; (x = find_in_line(boundary_mask, get_row_bit(quadrant, y), x, end, FIND_OPEN)) < end;
       x++) {
    double slope = (x + 0.5 - origin.x) / (y + 0.5 - origin.y);
    if (slope > cone.min_slope && slope < cone.max_slope)
      add_node_if_present(quadrant, x, y, NODE_CENTER);
  }
}

/* Takes `cone` across the part of its row that no other row blocks. The cells from `first` to `end`
 * are open there. With `is_walled`, the one at `end` is not. */
ALWAYS_INLINE void cross_row(Quadrant *quadrant, Cone *cone, int32_t first, int32_t end,
                             bool is_walled) {
  int32_t y = cone->row++;
  quadrant->extent.x = MAX(quadrant->extent.x, end);
  if (UNLIKELY(quadrant->has_links)) add_link_ends(quadrant, *cone, first, end, y);
  if (!is_walled) return;
  double slope =
      (end - quadrant->inset - quadrant->origin.x) / (y + 1 - quadrant->inset - quadrant->origin.y);
  if (UNLIKELY(quadrant->can_squeeze) && slope > cone->min_slope && slope < cone->max_slope)
    add_node_if_present(quadrant, end - 1, y, NODE_RIGHT | NODE_BOTTOM);
  cone->max_slope = MIN(cone->max_slope, slope);
}

/* The first row from cone.row on in which a wall may touch `cone`. This loop takes most rows. */
ALWAYS_INLINE int32_t skip_open_rows(Quadrant *quadrant, Cone cone) {
  const Bitboard *open = quadrant->open;
  double inset = quadrant->inset, top = cone.row - inset - quadrant->origin.y;
  double left = quadrant->origin.x - inset, right = quadrant->origin.x + inset + cone.max_slope;
  uint32_t row = get_row_bit(quadrant, cone.row), bits_per_row = (uint32_t)quadrant->bits_per_row;
  int32_t y = cone.row;
  for (;; y++, top++, row += bits_per_row) {
    int32_t first = (int32_t)(left + cone.min_slope * top);
    uint32_t bit_index = row + (uint32_t)first;
    uint64_t word =
        load_word(open + bit_index / 8) & load_word(open + (bit_index - bits_per_row) / 8);
    if (first + __builtin_ctzll(~(word >> bit_index % 8) | 1ULL << 63) <=
        right + cone.max_slope * top)
      break;
  }
  if (y > cone.row)
    quadrant->extent.x = MAX(quadrant->extent.x, (int32_t)(right + cone.max_slope * (top - 1)) + 1);
  return y;
}

/* Follows `cone` until walls end it. Where they split it, the other parts become pending. */
ALWAYS_INLINE void trace_cone(Quadrant *quadrant, Cone cone) {
  VisibilityScan *scan = quadrant->scan;
  const Bitboard *open = quadrant->open;
  WsVector origin = quadrant->origin;
  double inset = quadrant->inset, width = quadrant->body->grid->width;
  int32_t y = cone.row, first_row = y;
  for (; cone.min_slope < cone.max_slope; y++) {
    if (LIKELY(!quadrant->has_links) && y > origin.y + 1)
      cone.row = y = skip_open_rows(quadrant, cone);
    /* Between `top` and `bottom`, the walls of this row and of the previous one both block. */
    double top = y - inset - origin.y, bottom = y + inset - origin.y;
    double right = origin.x + cone.max_slope * (top + 1) + inset;
    top = MAX(top, 0);
    int32_t first = (int32_t)(origin.x + cone.min_slope * top - inset);
    int32_t limit = (int32_t)MIN(right, width) + 1;
    uint32_t row = get_row_bit(quadrant, y), previous_row = get_row_bit(quadrant, y - 1);
    Cone next = {};
    int32_t start = first, end = find_in_lines(open, row, previous_row, first, limit, FIND_BLOCKED);
    for (Cone part = cone;;) {
      if (end > start) {
        int32_t wall = end;
        if (end < limit && bitboard_get_bit(open, row + (uint32_t)end)) {
          double slope = (end - inset - origin.x) / bottom;
          if (slope > part.min_slope && slope < part.max_slope)
            add_node(quadrant, end - 1, y, NODE_RIGHT);
          part.max_slope = MIN(part.max_slope, slope);
          wall = find_in_lines(open, row, row, end, limit, FIND_BLOCKED);
        }
        cross_row(quadrant, &part, start, wall, wall < limit);
        if (part.min_slope < part.max_slope) {
          if (next.row) scan->has_failed |= !LIST_PUSH(scan->pending_cones, next);
          next = part;
        }
      }
      start = find_in_lines(open, row, previous_row, end, limit, FIND_OPEN);
      if (start == limit) break;
      double slope = (start + inset - origin.x) / top;
      if (!(slope < cone.max_slope)) break;
      if (slope > cone.min_slope) add_node(quadrant, start, y - 1, NODE_BOTTOM);
      part = (Cone){MAX(slope, cone.min_slope), cone.max_slope, y};
      end = find_in_lines(open, row, previous_row, start, limit, FIND_BLOCKED);
    }
    cone = next;
  }
  quadrant->extent.y = MAX(quadrant->extent.y, y);
  scan->row_count += (uint32_t)(y - first_row);
}

/* The ray along the x axis, or with `is_vertical` along the y axis. It can meet a corner only if it
 * runs at the inset from the next line of cells, and the end of a link only through the centers. */
NOINLINE static void scan_axis(Quadrant *quadrant, bool is_vertical) {
  const Body *body = quadrant->body;
  const WsGrid *grid = body->grid;
  WsVector origin = quadrant->origin;
  double along = is_vertical ? origin.y : origin.x, across = is_vertical ? origin.x : origin.y;
  int32_t lane = (int32_t)across, index = (int32_t)along;
  double offset = across - lane;
  bool is_central = offset == 0.5 && grid->overrides.link_count;
  if (!is_central && offset != body->inset && offset != 1 - body->inset) return;

  Point signs = quadrant->signs;
  const BitPlane *plane =
      &grid->layout.planes[is_vertical ? get_direction(0, signs.y) : get_direction(signs.x, 0)];
  int32_t bits_per_lane = is_vertical ? plane->bits_per_x * signs.x : plane->bits_per_y * signs.y;
  uint32_t line = get_plane_bit_index(plane, quadrant->first_cell.x, quadrant->first_cell.y) +
                  (uint32_t)(lane * bits_per_lane);
  uint32_t side_line = line + (uint32_t)(offset < 0.5 ? -bits_per_lane : bits_per_lane);
  uint32_t forward_kind = is_vertical ? NODE_BOTTOM : NODE_RIGHT;
  uint32_t kind = is_central ? NODE_CENTER : offset < 0.5 ? 0 : forward_kind ^ 3;
  int32_t end = find_in_line(body->open, line, index, INT16_MAX, FIND_BLOCKED);
  if (is_central) {
    for (index += along > index + 0.5; index < end; index++)
      add_node_if_present(quadrant, is_vertical ? lane : index, is_vertical ? index : lane, kind);
  } else {
    /* Corners lie on the open side of each change along the side line. */
    int32_t change = index - (along < index + body->inset);
    for (bool is_found = false; !is_found && change < end;) {
      bool was_open = bitboard_get_bit(body->open, side_line + (uint32_t)change);
      change =
          find_in_line(body->open, side_line, change, end, was_open ? FIND_BLOCKED : FIND_OPEN);
      bool is_before_change = was_open || change == end;
      index = change - is_before_change;
      is_found =
          (is_before_change ? change - body->inset : change + body->inset) > along &&
          add_node_if_present(quadrant, is_vertical ? lane : index, is_vertical ? index : lane,
                              is_before_change ? kind | forward_kind : kind);
    }
    end = change;
  }
  int32_t *extent = is_vertical ? &quadrant->extent.y : &quadrant->extent.x;
  *extent = MAX(*extent, end);
}

NOINLINE Point scan_quadrant(VisibilityScan *scan, const Body *body, WsVector origin, Point signs,
                             Cone cone) {
  const WsGrid *grid = body->grid;
  const BitPlane *plane = &grid->layout.planes[signs.x > 0 ? EAST : WEST];
  Point first_cell = {signs.x > 0 ? 0 : grid->width - 1, signs.y > 0 ? 0 : grid->height - 1};
  origin = (WsVector){signs.x > 0 ? origin.x : grid->width - origin.x,
                      signs.y > 0 ? origin.y : grid->height - origin.y};
  Point cell = {(int32_t)origin.x, (int32_t)origin.y};
  Quadrant quadrant = {scan,
                       body,
                       body->open,
                       body->inset,
                       grid->overrides.link_count,
                       body->can_squeeze,
                       origin,
                       signs,
                       first_cell,
                       {cell.x + 1, cell.y + 1},
                       get_plane_bit_index(plane, first_cell.x, first_cell.y),
                       plane->bits_per_y * signs.y};
  if (cone.max_slope == INFINITY) scan_axis(&quadrant, false);
  if (cone.min_slope == 0) scan_axis(&quadrant, true);
  cone.row = cell.y;
  if (origin.y >= cell.y + 1 - body->inset) {
    cone.row++;
  } else if (origin.y >= cell.y + body->inset) {
    int32_t wall =
        find_in_line(body->open, get_row_bit(&quadrant, cell.y), cell.x, INT16_MAX, FIND_BLOCKED);
    /* A narrow cone does not reach a distant wall. */
    double right = origin.x + cone.max_slope * (cell.y + 1 - body->inset - origin.y) + body->inset;
    cross_row(&quadrant, &cone, cell.x, wall <= right ? wall : (int32_t)right + 1, wall <= right);
  }
  for (scan->pending_cones.count = 0;;) {
    trace_cone(&quadrant, cone);
    if (!scan->pending_cones.count) break;
    cone = scan->pending_cones.items[--scan->pending_cones.count];
  }
  return (Point){first_cell.x + quadrant.extent.x * signs.x,
                 first_cell.y + quadrant.extent.y * signs.y};
}

NOINLINE Rect scan_all_quadrants(VisibilityScan *scan, const Body *body, WsVector origin) {
  Rect rect = {INT32_MAX, INT32_MAX, 0, 0};
  for (uint32_t kind = 0; kind < NODE_CENTER; kind++)
    rect = enclose_cell(rect, scan_quadrant(scan, body, origin, get_corner_signs(kind), FULL_CONE));
  return rect;
}

void visit_visibility_scan(BlockVisitor *visitor, VisibilityScan *scan) {
  visit_block(visitor, &scan->keys.items);
  visit_block(visitor, &scan->pending_cones.items);
}
