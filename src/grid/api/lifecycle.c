/* Creating, saving, restoring and destroying a grid. */
#include "grid/api/lifecycle.h"

#include "grid/derived/clearance.h"
#include "grid/derived/components.h"
#include "grid/index/grid_index.h"
#include "index/index_builder.h"

static void set_geometry(WsGrid *grid, uint32_t width, uint32_t height, WsMoves moves,
                         WsCorners corners, double diagonal_cost) {
  grid->width = (int32_t)width;
  grid->height = (int32_t)height;
  grid->cell_count = width * height;
  grid->row_reciprocal = ((1ULL << ROW_RECIPROCAL_BITS) + width - 1) / width;
  grid->moves = moves;
  grid->corners = moves == WS_MOVES_8 ? corners : WS_CORNERS_AVOID;
  grid->parity_x = moves >= WS_MOVES_HEX_ODD_Q;
  grid->parity_y = grid_is_hex(grid) && !grid->parity_x;
  FOR_EACH_DIRECTION(d, 0xFF) {
    grid->offsets[d] = DY[d] * grid->width + DX[d];
    grid->lengths[d] = d < SOUTH_EAST || grid_is_hex(grid) ? 1
                       : moves == WS_MOVES_8               ? diagonal_cost
                                                           : 2;
  }
  bitboard_init_layout(&grid->layout, width, height);
}

WsGrid *ws_grid_create(WsContext *context, uint32_t width, uint32_t height, WsMoves moves,
                       WsCorners corners, double diagonal_cost) {
  WsGrid *grid = ws_alloc_zeroed(1, sizeof *grid);
  if (!grid) return nullptr;
  grid->context = context;
  grid->rules = get_move_rules(context, moves, corners);
  set_geometry(grid, width, height, moves, corners, diagonal_cost);
  grid->padded_costs = ws_alloc(grid->cell_count + 2 * COST_PADDING, sizeof(float));
  grid->row_cost_ranges = ws_alloc(height, sizeof(RowCostRange));
  grid->open = ws_alloc_zeroed(grid->layout.bytes, 1);
  grid->boundary_mask = ws_alloc_zeroed(grid->layout.bytes, 1);
  if (!grid->rules || !grid->padded_costs || !grid->row_cost_ranges || !grid->open ||
      !grid->boundary_mask) {
    ws_grid_destroy(grid);
    return nullptr;
  }
  grid->costs = grid->padded_costs + COST_PADDING;
  for (uint32_t i = 0; i < COST_PADDING; i++)
    grid->padded_costs[i] = grid->costs[grid->cell_count + i] = 1;
  return grid;
}

float *ws_grid_get_costs(WsGrid *grid) { return grid->costs; }

void visit_grid(BlockVisitor *visitor, void *block) {
  WsGrid *grid = block;
  visit_block(visitor, &grid->padded_costs);
  visit_block(visitor, &grid->row_cost_ranges);
  visit_block(visitor, &grid->open);
  visit_block(visitor, &grid->boundary_mask);
  id_set_visit(visitor, &grid->overrides.cells);
  adjacency_visit(visitor, &grid->overrides.links);
  visit_block(visitor, &grid->overrides.blocked_directions);
  visit_block(visitor, &grid->overrides.link_groups);
  indexes_visit(visitor, &grid->indexes);
  visit_block(visitor, &grid->edit_log.entries);
  visit_component_blocks(visitor, &grid->components);
  visit_clearances(visitor, grid);
  visit_object(visitor, &grid->corner_graphs.object, grid->corner_graphs.list_blocks);
}

void ws_grid_destroy(WsGrid *grid) { free_object(grid, visit_grid); }

/* Makes `grid` forget, without freeing it, everything that is built on demand. */
static void detach_caches(WsGrid *grid) {
  grid->indexes = (Indexes){};
  grid->edit_log = (EditLog){};
  grid->components = (Components){};
  grid->clearances = (typeof(grid->clearances)){};
  grid->corner_graphs = (Attachment){};
  grid->active_callback_count = 0;
}

WsGrid *copy_grid_model(const WsGrid *grid) {
  WsGrid model = *grid;
  detach_caches(&model);
  WsGrid *copy = copy_object(&model, sizeof model, visit_grid);
  if (copy) copy->costs = copy->padded_costs + COST_PADDING;
  return copy;
}

NOINLINE static uint32_t apply_to_grid(BlockAction action, WsGrid *grid, bool is_model_only) {
  if (!is_model_only) return apply_to_object(&grid->context->host, action, grid, visit_grid);
  WsGrid original = *grid;
  detach_caches(grid);
  uint32_t byte_count = apply_to_object(&grid->context->host, action, grid, visit_grid);
  *grid = original;
  return byte_count;
}

uint32_t ws_grid_measure(WsGrid *grid, bool is_model_only) {
  return apply_to_grid(MEASURE_BLOCKS, grid, is_model_only);
}

void ws_grid_save(WsGrid *grid, bool is_model_only) {
  apply_to_grid(SAVE_BLOCKS, grid, is_model_only);
}

/* Sets the pointers of a restored grid that own no block. */
static void bind_grid(WsGrid *grid, WsContext *context) {
  grid->context = context;
  grid->costs = grid->padded_costs + COST_PADDING;
  grid->rules = get_move_rules(context, grid->moves, grid->corners);
}

WsGrid *ws_grid_restore(WsContext *context) {
  WsGrid *grid = restore_object(&context->host, visit_grid);
  if (!grid) return nullptr;
  bind_grid(grid, context);
  if (!grid->rules) {
    ws_grid_destroy(grid);
    return nullptr;
  }
  if (grid->indexes.ready) grid_index_bind(get_grid_index(grid), grid);
  IndexBuilder *builder = grid->indexes.builder;
  if (builder) {
    bind_grid(builder->snapshot, context);
    grid_index_bind((GridIndex *)builder->index, builder->snapshot);
  }
  return grid;
}
