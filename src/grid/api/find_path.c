#include "grid/api/indexed_path.h"
#include "grid/derived/cheap_cells.h"
#include "grid/path/direct_path.h"

ALWAYS_INLINE WsStatus find_cheapest_path(WsGrid *grid, const WsGridPathQuery *query,
                                          WsPath *path) {
  uint32_t features = get_features(grid, query);
  WsStatus status = WS_RUNNING;
  if (supports_features(IMMEDIATE_DIRECT_PATH, features)) {
    bool has_shortcuts = get_cheap_cells(grid)->count | grid->overrides.link_count;
    status = find_direct_path(grid, query->start, query->goals.ids[0], path);
    if (status == WS_OK && has_shortcuts &&
        !is_direct_path_shortest(grid, query->start, query->goals.ids[0]))
      status = WS_RUNNING;
  }
  path->is_optimal = query->options.weight == 1;
  path->is_partial = false;
  if (status != WS_RUNNING) return status;
  if (grid->indexes.ready && supports_features(INDEXED_SEARCH, features))
    return find_indexed_path(grid, query, features, path);
  return search_run_to_completion((WsSearch *)grid_search_create(grid, query, MODE_PATH), path);
}

/* A line has more turns than the path that it would replace. */
static bool should_follow_lines(const WsGridPathQuery *query) {
  return query->follows_lines && query->unit.turn_cost == 0;
}

WsStatus ws_grid_find_path(WsGrid *grid, const WsGridPathQuery *query, WsPath *path) {
  WsStatus status = find_cheapest_path(grid, query, path);
  if (LIKELY(!should_follow_lines(query)) || status != WS_OK) return status;
  GridSearch *search = grid_search_create(grid, query, MODE_PATH);
  if (!search || !follow_straight_lines(search, path)) status = WS_OUT_OF_MEMORY;
  grid_search_recycle(search);
  return status;
}

WsSearch *ws_grid_create_search(WsGrid *grid, const WsGridPathQuery *query) {
  GridSearch *search = grid_search_create(grid, query, MODE_PATH);
  if (!search) return nullptr;
  search->base.is_pausable = true;
  search->follows_lines = should_follow_lines(query);
  return &search->base;
}
