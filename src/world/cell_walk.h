/* Follows a segment from cell to cell, for the costs and the forbidden moves on it. */
#ifndef WS_WORLD_CELL_WALK_H
#define WS_WORLD_CELL_WALK_H

#include "world/body.h"

/* Covers the rounding of walk_cells, so that collinear segments always merge. */
constexpr double MERGE_FACTOR = 1 + 0x1p-36;

typedef struct CellWalk {
  double cost;             /* the sum of each cell's cost times the length in it */
  double first_length;     /* in the first cell */
  double blocked_fraction; /* of the segment, before its first forbidden move; INFINITY if none */
} CellWalk;

/* `from` and `to` must be on the grid. `blocked_directions` is by cell, or nullptr. */
CellWalk walk_cells(const WsGrid *grid, const uint8_t *blocked_directions, WsVector from,
                    WsVector to);

#endif
