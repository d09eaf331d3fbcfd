/* A slanting wall is a staircase, and most taut paths to one of its corners end in the notch behind
 * that corner. A few cells show that, so a search can skip the corner without scanning from it. */
#ifndef WS_WORLD_NOTCH_H
#define WS_WORLD_NOTCH_H

#include "world/body.h"

/* The test reads no cell farther than this from that of the corner, along either axis. */
constexpr int32_t NOTCH_SIZE = 3;

/* Whether the rays from the convex corner `key`, between `heading` and the face of its wall, all
 * end at one wall across that face, within NOTCH_SIZE and before any other corner. */
ALWAYS_INLINE bool is_notch_corner(const Body *body, uint32_t key, WsVector heading) {
  const WsGrid *grid = body->grid;
  Point cell = grid_get_point(grid, key >> NODE_KIND_BITS), signs = get_corner_signs(key);
  bool is_face_horizontal = heading.x * signs.x > heading.y * signs.y;
  int32_t x_step = signs.x, y_step = signs.y * grid->layout.planes[EAST].bits_per_y;
  uint32_t along = (uint32_t)(is_face_horizontal ? x_step : y_step);
  uint32_t across = (uint32_t)(is_face_horizontal ? -y_step : -x_step);
  double run = fabs(is_face_horizontal ? heading.x : heading.y);
  double rise = fabs(is_face_horizontal ? heading.y : heading.x);
  if (rise >= NOTCH_SIZE * run) return false;
  uint32_t first = get_east_bit_index(&grid->layout, cell.x, cell.y) + along;
  for (int32_t length = 1; length < NOTCH_SIZE; length++, first += along) {
    if (bitboard_get_bit(body->open, first - across)) return false;
    if (bitboard_get_bit(body->open, first + along)) continue;
    if (body->can_squeeze && bitboard_get_bit(body->open, first + along - across)) return false;
    /* The rays span this many lanes. Each must end at the same wall, and no other wall may touch
     * them. */
    double spread = rise * length / run + 0x1p-10;
    for (int32_t width = 1; width <= spread + 2 * body->inset; width++) {
      first += across;
      if (width > NOTCH_SIZE || (width <= spread && bitboard_get_bit(body->open, first + along)))
        return false;
      for (int32_t i = 0; i <= length; i++)
        if (!bitboard_get_bit(body->open, first - (uint32_t)i * along)) return false;
    }
    return true;
  }
  return false;
}

#endif
