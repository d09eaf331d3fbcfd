/* The cells that a repair reviews around an edited or unreached cell. */
#include "grid/search/grid_search.h"

bool append_adjacent_cells(const WsGrid *grid, uint32_t cell, uint32_t size, bool is_edited,
                           IdList *cells) {
  /* An edit affects every position at which the unit covers the cell. */
  Rect rect = grid_expand_rect(grid, get_cell_rect(grid_get_point(grid, cell)),
                               is_edited ? (int32_t)size : 1, 1);
  for (int32_t y = rect.top; y < rect.bottom; y++) {
    for (int32_t x = rect.left; x < rect.right; x++) {
      uint32_t adjacent = grid_get_cell(grid, x, y);
      if (!LIST_PUSH(*cells, adjacent) ||
          (grid->overrides.link_count && (is_edited || adjacent == cell) &&
           !append_link_partners(grid, adjacent, cells)))
        return false;
    }
  }
  return true;
}

bool list_adjacent_cells(WsSearch *base, uint32_t cell, bool is_edited, IdList *cells) {
  const GridSearch *search = as_grid_search(base);
  return append_adjacent_cells(search->grid, cell, search->view.size, is_edited, cells);
}
