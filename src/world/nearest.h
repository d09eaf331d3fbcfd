/* The nearest position at which a unit or a body fits, and optionally that it can reach. */
#ifndef WS_WORLD_NEAREST_H
#define WS_WORLD_NEAREST_H

#include "grid/derived/unit_view.h"
#include "world/body.h"

/* The positions that can be reached from a few sources. */
typedef struct ReachableSet {
  WsIdList sources;
  Bitboard *flooded; /* only its EAST plane; nullptr if the grid's components give the answer */
} ReachableSet;

/* `view` must be applied, and be that of `body`. Free set->flooded, even after a failure. */
[[nodiscard]] bool find_reachable_set(ReachableSet *set, const Body *body, const UnitView *view,
                                      WsIdList sources);
bool is_reachable(const ReachableSet *set, WsGrid *grid, Point cell);
/* Moves `point` to the nearest at which `body` fits, within `reachable` unless that is nullptr.
 * False if there is none nearer than `max_distance`. */
bool move_to_nearest_fit(const Body *body, const ReachableSet *reachable, double max_distance,
                         WsVector *point);
/* `point`, moved towards `grid` if it is so far that distances from it would lose precision. */
WsVector limit_magnitude(const WsGrid *grid, WsVector point);

#endif
