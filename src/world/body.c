#include "world/body.h"

static double quantize(double value) {
  return rint(value / COORDINATE_QUANTUM) * COORDINATE_QUANTUM;
}

WsVector quantize_point(WsVector point) { return (WsVector){quantize(point.x), quantize(point.y)}; }

OPTIMIZE_SIZE Body create_body(WsGrid *grid, double radius) {
  radius = MIN(radius, WS_MAX_SIDE);
  double half_width = MAX(quantize(radius) - BODY_TOLERANCE, BODY_TOLERANCE);
  double size = ceil(2 * half_width);
  bool is_point = radius < BODY_TOLERANCE;
  return (Body){.grid = grid,
                .radius = radius,
                .inset = MIN(half_width - (size - 1) / 2, 0.5 - COORDINATE_QUANTUM),
                .size = (uint32_t)size,
                .can_squeeze = is_point && grid->corners == WS_CORNERS_SQUEEZE,
                .can_cut = is_point || !grid->overrides.blocked_move_count};
}

NOINLINE WsVector convert_from_world(const WsWorldFrame *frame, uint32_t size, WsVector point) {
  double shift = (size - 1) / 2.0;
  return (WsVector){(point.x - frame->origin.x) / frame->cell_size - shift,
                    (point.y - frame->origin.y) / frame->cell_size - shift};
}

WsVector convert_to_world(const WsWorldFrame *frame, uint32_t size, WsVector point) {
  double shift = (size - 1) / 2.0;
  return advance_point(frame->origin, (WsVector){point.x + shift, point.y + shift},
                       frame->cell_size);
}

NOINLINE WsVector get_node_point(const Body *body, uint32_t key) {
  Point cell = grid_get_point(body->grid, key >> NODE_KIND_BITS), signs = get_corner_signs(key);
  double offset = key & NODE_CENTER ? 0 : 0.5 - body->inset;
  return (WsVector){cell.x + 0.5 + signs.x * offset, cell.y + 0.5 + signs.y * offset};
}

/* How many of the two cells beside the diagonal from `cell` in the direction of `signs` are open.
 */
static uint32_t count_open_sides(const Body *body, Point cell, Point signs) {
  return (uint32_t)is_position_open(body, cell.x + signs.x, cell.y) +
         is_position_open(body, cell.x, cell.y + signs.y);
}

NOINLINE NodeType get_node_type(const Body *body, uint32_t key) {
  const WsGrid *grid = body->grid;
  Point cell = grid_get_point(grid, key >> NODE_KIND_BITS), signs = get_corner_signs(key);
  if (!is_position_open(body, cell.x, cell.y)) return NOT_A_NODE;
  if (key & NODE_CENTER) {
    uint32_t owner = find_link_owner(grid, key >> NODE_KIND_BITS);
    return owner != NONE && grid->overrides.links.nodes.items[owner].count ? LINK_END : NOT_A_NODE;
  }
  uint32_t open_count = count_open_sides(body, cell, signs);
  if (!is_position_open(body, cell.x + signs.x, cell.y + signs.y))
    return open_count == 2 ? CONVEX_CORNER : NOT_A_NODE;
  return !open_count && body->can_squeeze ? PINCH : NOT_A_NODE;
}

bool can_follow_step(const Body *body, uint32_t cell, uint32_t direction) {
  if (direction < SOUTH_EAST || direction >= DIRECTION_COUNT ||
      body->grid->corners == WS_CORNERS_AVOID)
    return true;
  const WsGrid *grid = body->grid;
  Point point = grid_get_point(grid, cell), signs = {DX[direction], DY[direction]};
  uint32_t open_count = count_open_sides(body, point, signs);
  if (open_count != 1) return open_count || body->can_squeeze;
  if (!body->can_cut || body->radius < BODY_TOLERANCE) return body->can_cut;
  /* The body goes around the wall through the open side, which the step's cost does not include. */
  uint32_t side = is_position_open(body, point.x + signs.x, point.y) ? get_direction(signs.x, 0)
                                                                     : get_direction(0, signs.y);
  return grid->costs[grid_get_neighbor(grid, cell, side)] <=
         MAX(grid->costs[cell], grid->costs[grid_get_neighbor(grid, cell, direction)]);
}

NOINLINE bool is_segment_clear(const Body *body, WsVector from, WsVector to) {
  const WsGrid *grid = body->grid;
  /* The smaller inset absorbs rounding, so that a segment may end at a node or graze one. */
  double inset = body->inset - MIN(body->inset, BODY_TOLERANCE) / 2;
  WsVector top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
  if (!(top.y >= inset && bottom.y <= grid->height - inset && MIN(from.x, to.x) >= inset &&
        MAX(from.x, to.x) <= grid->width - inset))
    return false;
  double slope = (bottom.x - top.x) / (bottom.y - top.y);
  for (int32_t y = (int32_t)(top.y - inset); y - inset < bottom.y; y++) {
    double entry_y = y - inset, exit_y = y + 1 + inset;
    double entry_x = entry_y <= top.y ? top.x : top.x + (entry_y - top.y) * slope;
    double exit_x = exit_y >= bottom.y ? bottom.x : top.x + (exit_y - top.y) * slope;
    int32_t first = (int32_t)(MIN(entry_x, exit_x) - inset);
    int32_t count = (int32_t)ceil(MAX(entry_x, exit_x) + inset) - first;
    uint32_t bit_index = get_east_bit_index(&grid->layout, first - 1, y);
    if (find_clear_bit_distance(body->open, bit_index, count + 1) <= count) return false;
  }
  return true;
}
