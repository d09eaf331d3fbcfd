/* What a search holds of its grid during one call: the bitboard, and the corner graph. */
#include "world/world_search.h"

bool bind_corner_graph(WorldSearch *search) {
  CornerGraph *graph = search->graph = get_corner_graph(&search->body);
  if (!graph) return false;
  graph->points.items[START_INDEX] = search->start.anchors[0];
  graph->points.items[GOAL_INDEX] = search->goal.anchors[0];
  return true;
}

bool acquire_grid(WorldSearch *search) {
  if (search->view.is_applied) return true;
  if (!unit_view_bind(&search->view, search->body.grid)) return false;
  unit_view_set_applied(&search->view, search->body.grid, true);
  search->body.open = search->view.open;
  return search->is_on_cells || bind_corner_graph(search);
}

void release_grid(WorldSearch *search) {
  unit_view_set_applied(&search->view, search->body.grid, false);
  search->graph = nullptr;
}
