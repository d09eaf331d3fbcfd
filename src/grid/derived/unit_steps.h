/* The generic step function, which defines the moves of a unit and their costs. The fast paths
 * give the same results for the features that they support; see grid/search/fast_paths.h. */
#ifndef WS_GRID_DERIVED_UNIT_STEPS_H
#define WS_GRID_DERIVED_UNIT_STEPS_H

#include "grid/derived/unit_view.h"
#include "grid/model/edge_overrides.h"

/* The directions in which the unit may leave `position`. It makes no call unless a move is
 * forbidden.
 */
ALWAYS_INLINE uint32_t get_unit_directions(const UnitView *view, const WsGrid *grid,
                                           Point position) {
  return view->unit_blocked_directions
             ? get_allowed_directions(grid, view->open, position, view->unit_blocked_directions,
                                      EDGE_OUTGOING)
             : grid_get_legal_directions(grid, view->open, position.x, position.y);
}

/* Replaces `steps` with the steps and links out of `cell`, or into it if `edge_direction` is
 * EDGE_INCOMING. */
[[nodiscard]] bool list_unit_steps(const UnitView *view, const WsGrid *grid, uint32_t cell,
                                   EdgeDirection edge_direction, StepList *steps);

/* Fills `step` with the cheapest step to the cell at `index` of `path` from the one before.
 * WS_REJECTED if the unit has none. */
[[nodiscard]] WsStatus find_path_step(const UnitView *view, const WsGrid *grid, WsIdList path,
                                      uint32_t index, Step *step);

#endif
