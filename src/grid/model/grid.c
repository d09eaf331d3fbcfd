#include "grid/model/grid.h"

/* Sums of float32 costs differ by at least 2^-23 of the power of two below the minimum cost, or are
 * equal. The bias of 2^-33 reaches that difference only after 1,024 extra diagonals. */
double get_diagonal_bias(const WsGrid *grid) {
  return grid_has_free_diagonals(grid) && grid->open_count
             ? 0x1p-33 * floor_to_power_of_two(grid->min_cost.cost)
             : 0;
}

Rect get_cell_rect(Point point) { return (Rect){point.x, point.y, point.x + 1, point.y + 1}; }

NOINLINE Rect grid_expand_rect(const WsGrid *grid, Rect rect, int32_t before, int32_t after) {
  return (Rect){MAX(rect.left - before, 0), MAX(rect.top - before, 0),
                MIN(rect.right + after, grid->width), MIN(rect.bottom + after, grid->height)};
}

NOINLINE uint32_t grid_find_direction(const WsGrid *grid, Point from, int32_t dx, int32_t dy) {
  FOR_EACH_DIRECTION(d, grid->rules->steps[grid_get_parity(grid, from.x, from.y)]) {
    if (DX[d] == dx && DY[d] == dy) return d;
  }
  return NONE;
}

NOINLINE Point grid_get_center(const WsGrid *grid, Point point) {
  int32_t diagonal_steps =
      (int32_t)(grid->rules->steps[grid_get_parity(grid, point.x, point.y)]) >> SOUTH_EAST;
  if (grid->parity_y) point.x = 2 * point.x + (diagonal_steps & 1);
  if (grid->parity_x) point.y = 2 * point.y + (diagonal_steps & 1);
  return point;
}

int64_t grid_compute_dot_product(const WsGrid *grid, Point a, Point b) {
  return (int64_t)a.x * b.x * (1 + 2 * grid->parity_x) +
         (int64_t)a.y * b.y * (1 + 2 * grid->parity_y);
}
