/* Keeps an index a lower bound on the grid: no step or link may cost less than in the index. Edits
 * that raise a cost need only be counted. The edges that an edit makes cheaper go into the core. */
#include "grid/index/grid_index.h"
#include "grid/model/edge_overrides.h"
#include "index/index_builder.h"

/* With more than 1 / MAX_LOWERED_SHARE of the cells lowered, no core would fit. */
static constexpr uint32_t MAX_LOWERED_SHARE = 16;

/* Adds `sign` to increased_count if `cost` is above the indexed cost of `cell`, or to
 * decreased_count if it is below. */
NOINLINE static void update_change_counts(GridIndex *index, uint32_t cell, float cost,
                                          uint32_t sign) {
  float indexed_cost = get_indexed_cost(index, cell);
  index->base.increased_count += sign * (cost > indexed_cost);
  index->base.decreased_count += sign * (cost < indexed_cost);
}

static bool is_lowered(const GridIndex *index, uint32_t cell) {
  return index->grid->costs[cell] < get_indexed_cost(index, cell);
}

/* Whether `edge`, which the grid has now, may be cheaper than at the build or have been missing. */
static bool may_be_lowered(const GridIndex *index, uint32_t cell, const Edge *edge) {
  const IdSet *lowered_ids = &index->base.lowered_ids;
  uint32_t d = edge->via[OUT] % SINGLE_STEP_PREFIX, horizontal_neighbor = cell + (uint32_t)DX[d];
  bool passes_new_corner = d >= SOUTH_EAST && (is_lowered(index, horizontal_neighbor) ||
                                               is_lowered(index, edge->to - (uint32_t)DX[d]));
  return passes_new_corner || is_lowered(index, cell) || is_lowered(index, edge->to) ||
         (id_set_find(lowered_ids, cell) != NONE && id_set_find(lowered_ids, edge->to) != NONE);
}

static bool is_core_usable(const GridIndex *index) {
  return index->base.hierarchy.ranks && !index->base.is_suspended;
}

/* Makes `cell` a node of a subgoal graph, joined to the nodes that it reached at the build. */
static bool add_subgoal(GridIndex *index, uint32_t cell, EdgeList *edges) {
  if (!index->has_subgoal_graph || get_indexed_cost(index, cell) == INFINITY ||
      hierarchy_find_rank(&index->base.hierarchy, cell) != NONE)
    return true;
  if (!graph_view_list_edges(&index->base.hierarchy.view, cell, edges)) return false;
  for (uint32_t i = 0; i < edges->count; i++) index_add_edge(&index->base, cell, &edges->items[i]);
  set_subgoal(index, cell, true);
  return true;
}

static bool add_lowered_edges(GridIndex *index, uint32_t cell, HierarchyQuery *query) {
  EdgeList *edges = &query->ends[OUT];
  if (!graph_view_list_edges(&index->base.landmarks.view, cell, edges)) return false;
  for (uint32_t i = 0; i < edges->count && is_core_usable(index); i++) {
    Edge edge = edges->items[i];
    if (!may_be_lowered(index, cell, &edge)) continue;
    if (!add_subgoal(index, cell, &query->ends[IN]) ||
        !add_subgoal(index, edge.to, &query->ends[IN]))
      return false;
    /* In a subgoal graph, a `via` of 0 already stands for two runs. */
    if (index->has_subgoal_graph && !edge.via[OUT])
      edge.via[OUT] = edge.via[IN] = EMPTY_PACKED_STEPS;
    index_add_edge(&index->base, cell, &edge);
  }
  return true;
}

/* Adds the lowered edges of `cell` and its neighbors, which include the diagonals around it. */
static void update_core_around(GridIndex *index, uint32_t cell) {
  const WsGrid *grid = index->grid;
  if (!is_core_usable(index)) return;
  HierarchyQuery *query = get_hierarchy_query(grid->context);
  Rect rect = grid_expand_rect(grid, get_cell_rect(grid_get_point(grid, cell)), 1, 1);
  for (int32_t y = rect.top; y < rect.bottom; y++) {
    for (int32_t x = rect.left; x < rect.right; x++) {
      uint32_t neighbor = grid_get_cell(grid, x, y);
      if (grid_is_open(grid, neighbor) && !(query && add_lowered_edges(index, neighbor, query)))
        index_clear_core(&index->base, true);
    }
  }
}

static void clear_core(GridIndex *index) {
  const IdList *added_cells = &index->base.hierarchy.core.added_ids.ids;
  for (uint32_t i = 0; index->has_subgoal_graph && i < added_cells->count; i++)
    set_subgoal(index, added_cells->items[i], false);
  index_clear_core(&index->base, false);
}

void grid_index_record_cost(WsGrid *grid, uint32_t cell, float old_cost) {
  GridIndex *index = get_grid_index(grid);
  if (!index) return;
  bool had_lowered_cells = index->base.decreased_count;
  update_change_counts(index, cell, old_cost, NONE);
  update_change_counts(index, cell, grid->costs[cell], 1);
  if (index->base.decreased_count || index->base.has_lowered_edges) {
    if (grid->costs[cell] < old_cost) update_core_around(index, cell);
  } else if (had_lowered_cells && index->base.is_suspended) {
    grid_index_record_all_costs(grid);
  } else if (had_lowered_cells) {
    clear_core(index);
  }
}

COLD void grid_index_record_all_costs(WsGrid *grid) {
  GridIndex *index = get_grid_index(grid);
  if (!index) return;
  Index *base = &index->base;
  base->increased_count = base->decreased_count = 0;
  for (uint32_t cell = 0; cell < grid->cell_count; cell++)
    update_change_counts(index, cell, grid->costs[cell], 1);
  index_clear_core(base, (base->has_untracked_edits && base->has_lowered_edges) ||
                             base->decreased_count > grid->open_count / MAX_LOWERED_SHARE + 16);
  if (index->has_subgoal_graph && base->hierarchy.ranks) {
    memcpy(index->non_subgoals, index->open, grid->layout.bytes);
    for (uint32_t rank = 0; rank < base->hierarchy.numbering.count; rank++)
      set_subgoal(index, base->hierarchy.ids[rank], true);
  }
  for (uint32_t cell = 0; base->decreased_count && cell < grid->cell_count && is_core_usable(index);
       cell++)
    if (is_lowered(index, cell)) update_core_around(index, cell);
  for (uint32_t i = 0; i < base->lowered_ids.ids.count; i++)
    update_core_around(index, base->lowered_ids.ids.items[i]);
}

void grid_index_record_edge(WsGrid *grid, uint32_t from, uint32_t to, bool is_decrease) {
  indexes_record_edge(&grid->indexes, from, to, is_decrease);
  if (is_decrease && grid->indexes.ready) update_core_around(get_grid_index(grid), from);
}

/* Appends `cell`, and the other ends of its edges that are longer than a step. */
static bool list_cell_and_far_ends(const GridIndex *index, uint32_t cell, EdgeList *edges,
                                   IdList *cells) {
  const WsGrid *grid = index->grid;
  edges->count = 0;
  if (index->has_subgoal_graph && grid_is_open(grid, cell) &&
      !subgoal_graph_list_edges((void *)index, cell, edges))
    return false;
  for (uint32_t i = 0; i < edges->count; i++)
    if (!LIST_PUSH(*cells, edges->items[i].to)) return false;
  return append_link_partners(grid, cell, cells) && LIST_PUSH(*cells, cell);
}

bool list_changed_edge_ends(const GridIndex *old, const GridIndex *index, IdList *cells) {
  const WsGrid *grid = index->grid;
  HierarchyQuery *query = get_hierarchy_query(grid->context);
  if (!query) return false;
  for (uint32_t cell = 0; cell < grid->cell_count; cell++) {
    if (LIKELY(grid->costs[cell] == get_indexed_cost(old, cell))) continue;
    Rect rect = grid_expand_rect(grid, get_cell_rect(grid_get_point(grid, cell)), 1, 1);
    for (int32_t y = rect.top; y < rect.bottom; y++)
      for (int32_t x = rect.left; x < rect.right; x++)
        if (!list_cell_and_far_ends(index, grid_get_cell(grid, x, y), &query->ends[OUT], cells))
          return false;
  }
  return true;
}
