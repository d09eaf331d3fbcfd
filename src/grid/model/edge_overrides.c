#include "grid/model/edge_overrides.h"

bool has_active_override(const WsGrid *grid, uint32_t cell) {
  uint32_t override_index = find_override_index(grid, cell);
  return override_index != NONE && (get_blocked_directions(grid, cell) ||
                                    grid->overrides.links.nodes.items[override_index].count);
}

NOINLINE __attribute__((flatten)) uint32_t get_allowed_directions(const WsGrid *grid,
                                                                  const Bitboard *open,
                                                                  Point position,
                                                                  const uint8_t *blocked_directions,
                                                                  EdgeDirection edge_direction) {
  uint32_t directions = grid_get_legal_directions(grid, open, position.x, position.y);
  if (!blocked_directions) return directions;
  const uint8_t *cell_mask = blocked_directions + grid_get_cell(grid, position.x, position.y);
  if (edge_direction & EDGE_OUTGOING) directions &= ~(uint32_t)*cell_mask;
  FOR_EACH_DIRECTION(d, edge_direction & EDGE_INCOMING ? directions : 0) {
    directions &= ~((cell_mask[grid->offsets[d]] >> reverse_direction(d) & 1U) << d);
  }
  return directions;
}

uint32_t get_one_way_entries(const WsGrid *grid, uint32_t cell) {
  Point position = grid_get_point(grid, cell);
  uint32_t window = 0, entries = 0;
  FOR_EACH_DIRECTION(d, 0xFF) {
    uint32_t neighbor = grid_get_neighbor(grid, cell, d);
    if (!grid_contains(grid, position.x + DX[d], position.y + DY[d]) ||
        !grid_is_open(grid, neighbor))
      continue;
    window |= 1U << get_window_bit(d);
    entries |= (~get_blocked_directions(grid, neighbor) >> reverse_direction(d) & 1) << d;
  }
  return entries & get_blocked_directions(grid, cell) &
         grid->rules->legal[grid_get_parity(grid, position.x, position.y)][window];
}

NOINLINE Arc *find_link(const WsGrid *grid, uint32_t from, uint32_t to, uint32_t *owner) {
  uint32_t source = find_override_index(grid, from), target = find_override_index(grid, to);
  if (source == NONE || target == NONE) return nullptr;
  EdgeLookup lookup = adjacency_create_lookup(&grid->overrides.links, source, target);
  *owner = lookup.node;
  FOR_EACH_ARC(link, &grid->overrides.links, lookup.node) {
    if (arc_matches(link, lookup)) return link;
  }
  return nullptr;
}

double get_link_cost(const WsGrid *grid, uint32_t from, uint32_t to) {
  uint32_t owner;
  const Arc *link = find_link(grid, from, to, &owner);
  return link ? link->cost : INFINITY;
}

NOINLINE uint32_t add_override_cell(WsGrid *grid, uint32_t cell) {
  EdgeOverrides *overrides = &grid->overrides;
  uint32_t max_node_count = overrides->cells.ids.count + 1;
  if (!adjacency_add_nodes(&overrides->links, max_node_count)) return NONE;
  return id_set_add(&overrides->cells, cell);
}

void compact_edge_overrides(WsGrid *grid) {
  EdgeOverrides *overrides = &grid->overrides;
  IdList *cells = &overrides->cells.ids;
  if (cells->count <= 16 + 2 * (overrides->blocked_move_count + 2 * overrides->link_count)) return;
  uint32_t kept_count = 0;
  for (uint32_t override_index = 0; override_index < cells->count; override_index++) {
    if (!get_blocked_directions(grid, cells->items[override_index]) &&
        !overrides->links.nodes.items[override_index].count)
      continue;
    adjacency_move_node(&overrides->links, override_index, kept_count);
    cells->items[kept_count++] = cells->items[override_index];
  }
  cells->count = overrides->links.nodes.count = kept_count;
  id_set_rebuild_table(&overrides->cells);
}

bool append_link_partners(const WsGrid *grid, uint32_t cell, IdList *cells) {
  uint32_t override_index = find_link_owner(grid, cell);
  if (override_index == NONE) return true;
  FOR_EACH_ARC(link, &grid->overrides.links, override_index) {
    if (!LIST_PUSH(*cells, get_override_cell(grid, link->to))) return false;
  }
  return true;
}
