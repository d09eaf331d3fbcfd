/* Edge overrides: forbidden moves and links. */
#ifndef WS_GRID_MODEL_EDGE_OVERRIDES_H
#define WS_GRID_MODEL_EDGE_OVERRIDES_H

#include "grid/model/grid.h"

typedef enum EdgeDirection {
  EDGE_OUTGOING = ARC_OUT,
  EDGE_INCOMING = ARC_IN,
  EDGE_BIDIRECTIONAL = ARC_OUT | ARC_IN
} EdgeDirection;

/* The index of `cell` in overrides.cells, or NONE. */
ALWAYS_INLINE uint32_t find_override_index(const WsGrid *grid, uint32_t cell) {
  return id_set_find(&grid->overrides.cells, cell);
}

ALWAYS_INLINE uint32_t get_override_cell(const WsGrid *grid, uint32_t override_index) {
  return grid->overrides.cells.ids.items[override_index];
}

ALWAYS_INLINE uint32_t get_link_filter_bit(uint32_t cell) {
  return cell * 0x9E3779B1U >> (32 - LOG2_LINK_FILTER_BITS);
}

/* Whether a link may start or end at `cell`. */
ALWAYS_INLINE bool may_have_link(const WsGrid *grid, uint32_t cell) {
  uint32_t bit = get_link_filter_bit(cell);
  if (LIKELY(!grid->overrides.link_count ||
             !(grid->overrides.link_filter[bit / 32] >> bit % 32 & 1)))
    return false;
  Point point = grid_get_point(grid, cell);
  return bitboard_get_cell(&grid->layout, grid->boundary_mask, point.x, point.y);
}

/* The override index of `cell` if it may have a link, and otherwise NONE. */
ALWAYS_INLINE uint32_t find_link_owner(const WsGrid *grid, uint32_t cell) {
  return may_have_link(grid, cell) ? find_override_index(grid, cell) : NONE;
}

/* Whether a forbidden move or a link may touch this cell. */
ALWAYS_INLINE bool is_near_override(const WsGrid *grid, int32_t x, int32_t y) {
  return UNLIKELY(grid_has_overrides(grid)) &&
         bitboard_get_cell(&grid->layout, grid->boundary_mask, x, y);
}

bool has_active_override(const WsGrid *grid, uint32_t cell);
/* The directions in which it is forbidden to leave `cell`. */
ALWAYS_INLINE uint32_t get_blocked_directions(const WsGrid *grid, uint32_t cell) {
  return grid->overrides.blocked_directions ? grid->overrides.blocked_directions[cell] : 0;
}

/* The blocked-direction masks for a unit of size 1, or nullptr if no move is forbidden. */
ALWAYS_INLINE uint8_t *get_cell_blocked_masks(const WsGrid *grid) {
  return grid->overrides.blocked_move_count ? grid->overrides.blocked_directions : nullptr;
}

/* The directions in which a unit may leave `position`, enter it, or both, as `edge_direction`
 * selects. `open` and `blocked_directions` come from the unit's Clearance. */
uint32_t get_allowed_directions(const WsGrid *grid, const Bitboard *open, Point position,
                                const uint8_t *blocked_directions, EdgeDirection edge_direction);
/* The directions from which a cell may be entered, but not left. Reads the costs rather than the
 * `open` bitboard, so a query's avoided cells are ignored. */
uint32_t get_one_way_entries(const WsGrid *grid, uint32_t cell);
/* INFINITY if there is no such link. */
double get_link_cost(const WsGrid *grid, uint32_t from, uint32_t to);
/* One of the link's two arcs, or nullptr. Sets `owner` to the override index whose adjacency list
 * holds the arc. */
Arc *find_link(const WsGrid *grid, uint32_t from, uint32_t to, uint32_t *owner);
/* Appends the other end of each link to or from `cell`. */
[[nodiscard]] bool append_link_partners(const WsGrid *grid, uint32_t cell, IdList *cells);
/* The index of `cell` in overrides.cells, inserting it if absent. NONE if allocation fails. */
uint32_t add_override_cell(WsGrid *grid, uint32_t cell);
/* Removes the cells that have no remaining link or forbidden move, once they are the majority. */
void compact_edge_overrides(WsGrid *grid);

#endif
