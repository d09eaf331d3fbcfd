#include "world/cell_walk.h"

#include <stdlib.h>

/* Two crossings at fractions this close are one, through a corner. */
static constexpr double CORNER_TOLERANCE = 0x1p-40;

NOINLINE CellWalk walk_cells(const WsGrid *grid, const uint8_t *blocked_directions, WsVector from,
                             WsVector to) {
  WsVector span = subtract_vectors(to, from);
  Point first = {(int32_t)from.x, (int32_t)from.y};
  Point remaining = {abs((int32_t)to.x - first.x), abs((int32_t)to.y - first.y)};
  Point signs = {span.x > 0 ? 1 : -1, span.y > 0 ? 1 : -1};
  WsVector stride = {1 / fabs(span.x), 1 / fabs(span.y)};
  /* The fractions at which the segment next crosses a vertical and a horizontal edge. */
  WsVector next = {remaining.x ? fabs(first.x + (span.x > 0) - from.x) * stride.x : INFINITY,
                   remaining.y ? fabs(first.y + (span.y > 0) - from.y) * stride.y : INFINITY};
  double length = get_distance(from, to), fraction = 0, mean_cost = 0;
  CellWalk walk = {0, length * MIN(MIN(next.x, next.y), 1), INFINITY};
  uint32_t cell = grid_get_cell(grid, first.x, first.y);
  while (remaining.x | remaining.y) {
    bool crosses_x = next.x <= next.y + CORNER_TOLERANCE;
    bool crosses_y =
        !crosses_x || (next.y <= next.x + CORNER_TOLERANCE && grid->moves == WS_MOVES_8);
    double crossing = MIN(next.x, next.y);
    if (crossing > fraction) mean_cost += (crossing - fraction) * grid->costs[cell];
    fraction = MAX(fraction, crossing);
    Point step = {crosses_x * signs.x, crosses_y * signs.y};
    if (UNLIKELY(blocked_directions) &&
        blocked_directions[cell] >> get_direction(step.x, step.y) & 1)
      walk.blocked_fraction = MIN(walk.blocked_fraction, fraction);
    cell += (uint32_t)(step.y * grid->width + step.x);
    if (crosses_x) next.x = --remaining.x ? next.x + stride.x : INFINITY;
    if (crosses_y) next.y = --remaining.y ? next.y + stride.y : INFINITY;
  }
  walk.cost = (fraction < 1 ? mean_cost + (1 - fraction) * grid->costs[cell] : mean_cost) * length;
  return walk;
}
