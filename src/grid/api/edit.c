/* Grid edits. A small edit updates the derived data cell by cell; a large edit rebuilds it. */
#include "base/simd.h"
#include "grid/derived/clearance.h"
#include "grid/derived/components.h"
#include "grid/derived/cost_cache.h"
#include "grid/derived/validators.h"
#include "grid/index/grid_index.h"
#include "grid/model/edge_overrides.h"
#include "grid/search/heuristic.h"
#include "index/index_builder.h"

static bool is_incremental_edit(const WsGrid *grid, uint32_t cells) {
  return cells <= 16 + grid->cell_count / 64;
}

NOINLINE static WsStatus commit_grid_edit(WsGrid *grid) {
  grid->indexes.is_edge_edit_pending = false;
  grid->version++;
  components_record_edit(grid);
  VALIDATE(validate_bitboards(grid));
  VALIDATE(validate_components(grid));
  return WS_OK;
}

NOINLINE static void set_cell(WsGrid *grid, uint32_t cell, float cost) {
  Point point = grid_get_point(grid, cell);
  bool was_open = grid_is_open(grid, cell), is_open = cost < INFINITY;
  float old_cost = grid->costs[cell];
  edit_log_record(&grid->edit_log, cell, cost < grid->costs[cell]);
  cost_cache_set_cost(grid, point, cost);
  grid_index_record_cost(grid, cell, old_cost);
  if (is_open == was_open) return;
  update_clearances(grid, point);
  if (is_open)
    components_add_cell(grid, point);
  else
    components_remove_cell(grid, point);
}

static void rebuild_derived_data(WsGrid *grid) {
  cost_cache_rebuild(grid);
  edit_log_record_bulk_edit(&grid->edit_log);
  grid_index_record_all_costs(grid);
  free_clearances(grid);
  free_components(grid);
}

WsStatus ws_grid_fill(WsGrid *grid, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                      float cost) {
  bool is_incremental = is_incremental_edit(grid, width * height), has_changed = false;
  for (uint32_t row = y; row < y + height; row++) {
    uint32_t first = grid_get_cell(grid, (int32_t)x, (int32_t)row);
    for (uint32_t cell = first; cell < first + width; cell++) {
      if (grid->costs[cell] == cost) continue;
      has_changed = true;
      if (is_incremental)
        set_cell(grid, cell, cost);
      else
        grid->costs[cell] = cost;
    }
  }
  if (!has_changed) return WS_UNCHANGED;
  if (!is_incremental) rebuild_derived_data(grid);
  return commit_grid_edit(grid);
}

static WsStatus check_cost(const float *costs, uint32_t cell, WsBadCost *bad_cost) {
  if (costs[cell] > 0) return WS_OK;
  *bad_cost = (WsBadCost){costs[cell], cell};
  return WS_REJECTED;
}

NOINLINE static WsStatus check_costs(const float *costs, uint32_t count, WsBadCost *bad_cost) {
  uint32_t cell = 0;
  Int32x4 invalid = {};
  for (; cell + INT32X4_LANES <= count; cell += INT32X4_LANES) {
    Int32x4 bits = *(const Int32x4 *)(costs + cell);
    invalid |= (bits <= 0) | (bits > WALL_COST_BITS);
  }
  for (cell = int32x4_get_bitmask(invalid) ? 0 : cell; cell < count; cell++)
    if (check_cost(costs, cell, bad_cost) != WS_OK) return WS_REJECTED;
  return WS_OK;
}

WsStatus ws_grid_load(WsGrid *grid, WsBadCost *bad_cost) {
  if (check_costs(grid->costs, grid->cell_count, bad_cost) != WS_OK) return WS_REJECTED;
  if (grid->version) {
    /* A terminated query leaves its goal cells set in the boundary mask. */
    memset(grid->boundary_mask, 0, grid->layout.bytes);
    grid->boundary_count = grid->active_callback_count = 0;
    indexes_recover(&grid->indexes);
    grid->corner_graphs = (Attachment){}; /* leaked, as a reallocation may have been under way */
    if (grid->indexes.ready) grid_index_bind(get_grid_index(grid), grid);
  }
  grid->version = MAX(grid->version, 1);
  rebuild_derived_data(grid);
  return WS_OK;
}

/* Returns false if too many cells changed for an incremental edit, or if allocation fails. */
NOINLINE static bool list_changed_cells(const WsGrid *grid, const float *costs, IdList *cells) {
  constexpr uint32_t CHUNK_SIZE = 4 * INT32X4_LANES;
  const float *current = grid->costs;
  cells->count = 0;
  for (uint32_t first = 0, count = grid->cell_count; first < count; first += CHUNK_SIZE) {
    const Int32x4 *a = (const Int32x4 *)(costs + first), *b = (const Int32x4 *)(current + first);
    if (first + CHUNK_SIZE <= count &&
        !int32x4_get_bitmask(((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])) != 0))
      continue;
    for (uint32_t cell = first; cell < MIN(first + CHUNK_SIZE, count); cell++)
      if (costs[cell] != current[cell] && !LIST_PUSH(*cells, cell)) return false;
    if (!is_incremental_edit(grid, cells->count)) return false;
  }
  return true;
}

WsStatus ws_grid_set_costs(WsGrid *grid, const float *costs, WsBadCost *bad_cost) {
  IdList *cells = &grid->context->scratch_ids;
  if (!list_changed_cells(grid, costs, cells)) {
    if (check_costs(costs, grid->cell_count, bad_cost) != WS_OK) return WS_REJECTED;
    memcpy(grid->costs, costs, grid->cell_count * sizeof *costs);
    rebuild_derived_data(grid);
    return commit_grid_edit(grid);
  }
  for (uint32_t i = 0; i < cells->count; i++)
    if (check_cost(costs, cells->items[i], bad_cost) != WS_OK) return WS_REJECTED;
  for (uint32_t i = 0; i < cells->count; i++)
    set_cell(grid, cells->items[i], costs[cells->items[i]]);
  return cells->count ? commit_grid_edit(grid) : WS_UNCHANGED;
}

static void record_edge_edit(WsGrid *grid, uint32_t from, uint32_t to, bool is_decrease) {
  edit_log_record(&grid->edit_log, from, is_decrease);
  edit_log_record(&grid->edit_log, to, is_decrease);
  cost_cache_update_boundary(grid, grid_get_point(grid, from));
  cost_cache_update_boundary(grid, grid_get_point(grid, to));
  grid_index_record_edge(grid, from, to, is_decrease);
}

WsStatus ws_grid_set_move(WsGrid *grid, uint32_t from, uint32_t to, bool is_allowed) {
  Point start = grid_get_point(grid, from), step = subtract_points(grid_get_point(grid, to), start);
  uint32_t d = grid_find_direction(grid, start, step.x, step.y);
  if (d == NONE) return WS_REJECTED;
  if ((get_blocked_directions(grid, from) >> d & 1) != is_allowed) return WS_UNCHANGED;
  if (!grid->overrides.blocked_directions)
    grid->overrides.blocked_directions = ws_alloc_zeroed(grid->cell_count, 1);
  if (!grid->overrides.blocked_directions || add_override_cell(grid, from) == NONE)
    return WS_OUT_OF_MEMORY;
  bool is_reverse_allowed = !(get_blocked_directions(grid, to) >> reverse_direction(d) & 1);
  grid->indexes.is_edge_edit_pending = true;
  grid->overrides.blocked_directions[from] ^= (uint8_t)(1U << d);
  grid->overrides.blocked_move_count += is_allowed ? NONE : 1;
  grid->overrides.one_way_blocked_count += is_allowed == is_reverse_allowed ? NONE : 1;
  record_edge_edit(grid, from, to, is_allowed);
  update_clearances(grid, start);
  if (is_allowed)
    merge_adjacent_components(grid, start);
  else
    invalidate_component(grid, from);
  compact_edge_overrides(grid);
  return commit_grid_edit(grid);
}

static bool add_link(WsGrid *grid, uint32_t from, uint32_t to, double cost) {
  EdgeOverrides *overrides = &grid->overrides;
  if (!overrides->link_groups) overrides->link_groups = ws_alloc(1, sizeof(LinkGroups));
  if (!overrides->link_groups) return false;
  if (!overrides->link_count) memset(overrides->link_filter, 0, sizeof overrides->link_filter);
  for (uint32_t i = 0; i < 2; i++) {
    uint32_t bit = get_link_filter_bit(i ? to : from);
    overrides->link_filter[bit / 32] |= 1U << bit % 32;
  }
  uint32_t source = add_override_cell(grid, from), target = add_override_cell(grid, to);
  return source != NONE && target != NONE &&
         adjacency_add_edge(&overrides->links, source,
                            (Arc){.cost = cost, .to = target, .directions = ARC_OUT});
}

WsStatus ws_grid_set_link(WsGrid *grid, uint32_t from, uint32_t to, double cost) {
  EdgeOverrides *overrides = &grid->overrides;
  uint32_t owner;
  Arc *link = find_link(grid, from, to, &owner);
  double previous_cost = link ? link->cost : INFINITY;
  if (cost == previous_cost || from == to) return WS_UNCHANGED;
  grid->indexes.is_edge_edit_pending = true;
  if (!link) {
    if (!add_link(grid, from, to, cost)) return WS_OUT_OF_MEMORY;
  } else if (cost < INFINITY) {
    adjacency_set_cost(&overrides->links, link, cost);
  } else {
    adjacency_remove_edge(&overrides->links, owner, link);
  }
  overrides->link_count = overrides->links.edge_count;
  overrides->are_link_groups_current = false;
  overrides->link_version++;
  record_edge_edit(grid, from, to, cost < previous_cost);
  compact_edge_overrides(grid);
  return commit_grid_edit(grid);
}
