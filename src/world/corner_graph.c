/* The lifecycle of a grid's corner graphs, and their record of its edits. */
#include "world/corner_graph.h"

/* Older graphs are dropped, unless they have landmarks or are building them. */
enum { MAX_UNPREPARED_GRAPHS = 8 };
/* Consecutive edited cells share one rectangle, up to this width and height. */
enum { MAX_MERGED_SIDE = 8 };

void visit_corner_graph(BlockVisitor *visitor, void *block) {
  /* A loop, as recursion along `next` would have no bound on its use of the stack. */
  for (CornerGraph *graph = block, *next; graph; graph = next) {
    id_set_visit(visitor, &graph->keys);
    visit_block(visitor, &graph->points.items);
    visit_block(visitor, &graph->nodes.items);
    visit_block(visitor, &graph->edges.items);
    visit_visibility_scan(visitor, &graph->scan);
    visit_block(visitor, &graph->landmarks.open);
    visit_block(visitor, &graph->landmarks.rows.items);
    visit_object(visitor, &graph->builder, graph->visit_builder);
    if (visitor->action != FREE_BLOCKS) visit_block(visitor, &graph->next);
    next = graph->next;
    if (visitor->action == FREE_BLOCKS && graph != block) ws_free(graph);
  }
}

NOINLINE uint32_t add_corner_node(CornerGraph *graph, const Body *body, uint32_t key) {
  uint32_t count = graph->nodes.count;
  if (!LIST_RESERVE(graph->nodes, count + 1) || !LIST_RESERVE(graph->points, count + 1))
    return NONE;
  uint32_t index = id_set_add(&graph->keys, key);
  if (index != count) return index;
  graph->nodes.items[graph->nodes.count++] = (CornerNode){};
  graph->points.items[graph->points.count++] = get_node_point(body, key);
  return index;
}

CornerGraph *create_corner_graph(const Body *body) {
  WsGrid *grid = body->grid;
  if (!edit_log_reserve(&grid->edit_log, grid->cell_count, grid->version)) return nullptr;
  CornerGraph *graph = ws_alloc_zeroed(1, sizeof *graph);
  if (!graph) return nullptr;
  graph->radius = body->radius;
  graph->log_position = grid->edit_log.count;
  clear_corner_edges(graph);
  if (add_corner_node(graph, body, NODE_START) == START_INDEX &&
      add_corner_node(graph, body, NODE_GOAL) == GOAL_INDEX)
    return graph;
  free_object(graph, visit_corner_graph);
  return nullptr;
}

void clear_corner_edges(CornerGraph *graph) {
  for (uint32_t i = 0; i < graph->nodes.count; i++)
    graph->nodes.items[i].spans[0] = graph->nodes.items[i].spans[1] = (EdgeSpan){};
  graph->edges.count = 0;
  graph->edit_count = EDIT_RING_CAPACITY + 1;
}

Rect get_edited_rect(const Body *body, uint32_t cell) {
  return grid_expand_rect(body->grid, get_cell_rect(grid_get_point(body->grid, cell)),
                          (int32_t)body->size - 1, 0);
}

Rect read_edited_rect(const Body *body, uint64_t *position) {
  const EditLog *log = &body->grid->edit_log;
  int32_t max_side = MAX_MERGED_SIDE + (int32_t)body->size;
  Rect rect = get_edited_rect(body, edit_log_get_entry(log, *position) >> 1);
  while (++*position < log->count) {
    Rect merged =
        enclose_rect(rect, get_edited_rect(body, edit_log_get_entry(log, *position) >> 1));
    if (merged.right - merged.left > max_side || merged.bottom - merged.top > max_side) break;
    rect = merged;
  }
  return rect;
}

static void replay_edits(CornerGraph *graph, const Body *body) {
  const EditLog *log = &body->grid->edit_log;
  if (!edit_log_can_replay(log, graph->log_position) || graph->edit_count > INT32_MAX) {
    clear_corner_edges(graph);
    graph->log_position = log->count;
  }
  while (graph->log_position < log->count)
    graph->edits[graph->edit_count++ % EDIT_RING_CAPACITY] =
        pack_rect(read_edited_rect(body, &graph->log_position));
}

CornerGraph *find_corner_graph(const Body *body) {
  CornerGraph *graph = body->grid->corner_graphs.object;
  while (graph && graph->radius != body->radius) graph = graph->next;
  return graph;
}

/* Unlinks the graph for `radius` from the list at `link`, or else frees the oldest if the list is
 * full. */
static CornerGraph *take_corner_graph(CornerGraph **link, double radius) {
  CornerGraph **oldest_link = nullptr;
  uint32_t unprepared_count = 0;
  for (; *link && (*link)->radius != radius; link = &(*link)->next)
    if (!(*link)->landmarks.open && !(*link)->builder &&
        ++unprepared_count >= MAX_UNPREPARED_GRAPHS)
      oldest_link = link;
  if (!*link && oldest_link) link = oldest_link;
  CornerGraph *graph = *link;
  if (!graph) return nullptr;
  *link = graph->next;
  graph->next = nullptr;
  if (graph->radius == radius) return graph;
  free_object(graph, visit_corner_graph);
  return nullptr;
}

CornerGraph *get_corner_graph(const Body *body) {
  Attachment *attachment = &body->grid->corner_graphs;
  CornerGraph *first = attachment->object, *graph = take_corner_graph(&first, body->radius);
  if (!graph) graph = create_corner_graph(body);
  *attachment = (Attachment){graph ? graph : first, visit_corner_graph};
  if (!graph) return nullptr;
  graph->next = first;
  graph->scan.has_failed = false;
  replay_edits(graph, body);
  return graph;
}
