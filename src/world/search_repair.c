/* What search/repair.c needs to know about a paused search in world coordinates.
 *
 * In a search of corners, a parent step counts as legal only while it is an edge of the tangent
 * graph. That graph is symmetric, so a scan from a node finds all its children and possible
 * parents.
 */
#include "grid/derived/unit_steps.h"
#include "grid/search/grid_search.h"
#include "world/span_validation.h"
#include "world/world_search.h"

enum { MAX_EDITED_RECTS = 32 };
/* Half the relative width of a cone around one ray. */
static constexpr double CONE_MARGIN = 0x1p-16;

static bool append_key_cells(const IdList *keys, IdList *cells) {
  for (uint32_t i = 0; i < keys->count; i++)
    if (!LIST_PUSH(*cells, keys->items[i] >> NODE_KIND_BITS)) return false;
  return true;
}

/* Merges the edits that the repair has yet to replay, with the one that it is replaying. */
static uint32_t list_edited_rects(const WorldSearch *search, PackedRect rects[MAX_EDITED_RECTS]) {
  const Body *body = &search->body;
  uint32_t count = 0;
  for (uint64_t position = search->base.repair.log_position - 1;
       position < body->grid->edit_log.count;) {
    Rect rect = read_edited_rect(body, &position);
    /* The last rectangle encloses all that do not fit. */
    if (count == MAX_EDITED_RECTS) rect = enclose_rect(rect, unpack_rect(rects[--count]));
    rects[count++] = pack_rect(rect);
  }
  return count;
}

/* The nodes whose expansion depended on any edit, and those whose parent step passes one. */
static bool append_affected_cells(WorldSearch *search, IdList *cells) {
  const WsGrid *grid = search->body.grid;
  if (search->repaired_position == grid->edit_log.count) return true;
  search->repaired_position = grid->edit_log.count;
  PackedRect rects[MAX_EDITED_RECTS];
  PackedRectList edits = {rects, list_edited_rects(search, rects), 0};
  for (uint32_t i = 0; i < search->expanded_rects.count; i++) {
    const ExpandedRect *expanded = &search->expanded_rects.items[i];
    if (!overlaps_any_rect(unpack_rect(expanded->rect), &edits)) continue;
    if (!LIST_PUSH(*cells, expanded->cell)) return false;
    /* The node is expanded again, if at all, and then gets a new record. */
    search->expanded_rects.items[i--] =
        search->expanded_rects.items[--search->expanded_rects.count];
  }
  const NodeStore *nodes = &search->base.workspace.nodes;
  for (uint32_t i = 0; i < nodes->seen.ids.count; i++) {
    uint32_t child = nodes->seen.ids.items[i] >> NODE_KIND_BITS;
    uint32_t parent_link = nodes->parent_link[nodes_get_nth_slot(nodes, i)];
    if (parent_link == DIRECTION_START) continue;
    Rect step = enclose_cell(get_cell_rect(grid_get_point(grid, child)),
                             grid_get_point(grid, get_link_parent(parent_link) >> NODE_KIND_BITS));
    if (overlaps_any_rect(grid_expand_rect(grid, step, 1, 1), &edits) && !LIST_PUSH(*cells, child))
      return false;
  }
  return LIST_PUSH(*cells, search->goal.cells[0]);
}

/* The nodes that an unreached node in `cell` sees. */
static bool append_visible_cells(WorldSearch *search, uint32_t cell, IdList *cells) {
  for (uint32_t kind = 0; kind <= NODE_CENTER; kind++) {
    uint32_t key = get_node_key(cell, kind);
    if (nodes_get_signed_g(&search->base.workspace.nodes, key) != UNREACHED) continue;
    search->graph->scan.keys.count = 0;
    if (get_node_type(&search->body, key))
      scan_all_quadrants(&search->graph->scan, &search->body, get_node_point(&search->body, key));
    if (search->graph->scan.has_failed || !append_key_cells(&search->graph->scan.keys, cells))
      return false;
  }
  if (cell != search->goal.cells[0]) return true;
  scan_from_end(search, &search->goal);
  return append_key_cells(&search->graph->scan.keys, cells) && !search->graph->scan.has_failed;
}

bool list_adjacent_world_cells(WsSearch *base, uint32_t cell, bool is_edited, IdList *cells) {
  WorldSearch *search = as_world_search(base);
  if (!append_adjacent_cells(search->body.grid, cell, search->body.size, is_edited, cells))
    return false;
  if (search->is_on_cells) return true;
  if (is_edited) return append_affected_cells(search, cells);
  bool succeeded = acquire_grid(search) && append_visible_cells(search, cell, cells);
  release_grid(search);
  return succeeded && LIST_PUSH(*cells, search->start.cells[0]) &&
         LIST_PUSH(*cells, search->goal.cells[0]);
}

/* Whether a scan from `origin` finds the node `key`. Only the rays near it are scanned. */
static bool is_edge_present(WorldSearch *search, WsVector origin, uint32_t key) {
  VisibilityScan *scan = &search->graph->scan;
  WsVector offset = subtract_vectors(get_node_point(&search->body, key), origin);
  double slope = offset.y == 0 ? INFINITY : fabs(offset.x / offset.y);
  scan->keys.count = 0;
  scan_quadrant(scan, &search->body, origin, (Point){offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1},
                (Cone){slope * (1 - CONE_MARGIN), slope * (1 + CONE_MARGIN), 0});
  if (scan->has_failed) search->base.failure = WS_OUT_OF_MEMORY;
  for (uint32_t i = 0; i < scan->keys.count; i++)
    if (scan->keys.items[i] == key) return true;
  return false;
}

/* For a step that is a segment, in a search of corners. */
static bool is_corner_step_legal(WorldSearch *search, uint32_t parent, uint32_t node) {
  const PathEnd *start = &search->start;
  bool is_to_goal = node == search->base.goal;
  if ((parent & NODE_KIND_MASK) == NODE_START)
    return is_to_goal ? is_goal_visible(search)
                      : is_edge_present(search, start->anchors[0], node) ||
                            is_edge_present(search, start->anchors[start->anchor_count - 1], node);
  WsVector origin = get_node_point(&search->body, parent);
  return get_node_type(&search->body, parent) &&
         (is_to_goal ? can_see_goal(search, origin) : is_edge_present(search, origin, node));
}

static bool is_start_node(const WorldSearch *search, uint32_t node) {
  return search->is_on_cells ? is_end_cell(&search->start, node)
                             : (node & NODE_KIND_MASK) == NODE_START;
}

double get_world_parent_step_cost(WsSearch *base, uint32_t node, uint32_t parent_link) {
  WorldSearch *search = as_world_search(base);
  const Body *body = &search->body;
  const WsGrid *grid = body->grid;
  uint32_t parent = get_link_parent(parent_link), direction = get_link_direction(parent_link);
  uint32_t from = parent >> base->node_shift, to = node >> base->node_shift;
  if (direction == DIRECTION_START) return is_start_node(search, node) ? 0 : INFINITY;
  if (!unit_view_fits(&search->view, grid, from) || !unit_view_fits(&search->view, grid, to))
    return INFINITY;
  if (direction == DIRECTION_EDGE && (search->is_on_cells || node & NODE_CENTER))
    return get_link_cost(grid, from, to);
  if (direction == DIRECTION_EDGE) return get_node_type(body, node) == PINCH ? 0 : INFINITY;
  if (search->is_on_cells) {
    uint32_t allowed = get_unit_directions(&search->view, grid, grid_get_point(grid, from));
    return allowed >> direction & 1 && can_follow_step(body, from, direction)
               ? get_walked_step_cost(grid, (Step){0, to, direction})
               : INFINITY;
  }
  if (!is_corner_step_legal(search, parent, node)) return INFINITY;
  return get_distance(get_search_point(search, parent), get_search_point(search, node)) *
         search->cell_cost;
}
