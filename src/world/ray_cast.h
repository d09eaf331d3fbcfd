#ifndef WS_WORLD_RAY_CAST_H
#define WS_WORLD_RAY_CAST_H

#include "world/body.h"

/* How far a round body of `radius` can move from `from` towards `to` before a wall or the edge of
 * the map blocks it, or INFINITY if none does. All are in cells. Touching does not block. */
double cast_round_body(const WsGrid *grid, WsVector from, WsVector to, double radius);

#endif
