/* Turns a path of cells into any-angle segments, one part between links at a time. */
#include "grid/path/path_encoder.h"
#include "world/cell_walk.h"
#include "world/world_search.h"

/* Appends the vertex at `point`, at `cell_cost` for each unit of length from the last. */
static bool append_vertex(Polyline *polyline, WsVector point, double cell_cost) {
  double length =
      polyline->count ? get_distance(polyline->items[polyline->count - 1].point, point) : 0;
  return (polyline->count && length == 0) ||
         LIST_PUSH(*polyline, ((PathVertex){.point = point, .cost = length * cell_cost}));
}

/* Appends the step in `direction` into `cell`, by way of any corner that it passes. */
static bool append_step(const Body *body, Polyline *polyline, uint32_t cell, uint32_t direction) {
  const WsGrid *grid = body->grid;
  Point point = grid_get_point(grid, cell), signs = {DX[direction], DY[direction]};
  uint32_t back_key = get_corner_key(cell, (Point){-signs.x, -signs.y});
  bool is_row_open = direction < SOUTH_EAST || is_position_open(body, point.x - signs.x, point.y);
  bool is_column_open =
      direction < SOUTH_EAST || is_position_open(body, point.x, point.y - signs.y);
  uint32_t keys[3], count = 0;
  if (!is_row_open && !is_column_open) {
    keys[count++] =
        get_corner_key(grid_get_neighbor(grid, cell, reverse_direction(direction)), signs);
    keys[count++] = back_key;
  } else if (!is_row_open || !is_column_open) {
    uint32_t side_direction = is_row_open ? get_direction(-signs.x, 0) : get_direction(0, -signs.y);
    uint32_t kind = (back_key & NODE_KIND_MASK) ^ (is_row_open ? NODE_RIGHT : NODE_BOTTOM);
    keys[count++] = get_node_key(grid_get_neighbor(grid, cell, side_direction), kind);
  }
  keys[count++] = get_node_key(cell, NODE_CENTER);
  for (uint32_t i = 0; i < count; i++)
    if (!append_vertex(polyline, get_node_point(body, keys[i]), grid->costs[cell])) return false;
  return true;
}

/* Fills `polyline` with the part of search->path from `first` up to `end`, at the grid's costs. */
static bool list_walked_vertices(const WorldSearch *search, uint32_t first, uint32_t end,
                                 Polyline *polyline) {
  const Body *body = &search->body;
  const uint32_t *steps = search->path.items;
  uint32_t first_cell = get_link_parent(steps[first]), last_cell = get_link_parent(steps[end - 1]);
  double last_cost = body->grid->costs[last_cell];
  polyline->count = 0;
  bool succeeded =
      (first || append_vertex(polyline, get_anchor(&search->start, first_cell), 0)) &&
      append_vertex(polyline, get_node_point(body, get_node_key(first_cell, NODE_CENTER)),
                    last_cost);
  for (uint32_t i = first + 1; succeeded && i < end; i++)
    succeeded =
        append_step(body, polyline, get_link_parent(steps[i]), get_link_direction(steps[i]));
  return succeeded && (end < search->path.count ||
                       append_vertex(polyline, get_anchor(&search->goal, last_cell), last_cost));
}

static double sum_costs(const Polyline *polyline) {
  double cost = 0;
  for (uint32_t i = 0; i < polyline->count; i++) cost += polyline->items[i].cost;
  return cost;
}

/* Fills `walk` with the tightened part of search->path from `first` up to `end`. */
static bool tighten_walk(const WorldSearch *search, uint32_t first, uint32_t end, Polyline *walk,
                         Polyline *scratch) {
  const WsGrid *grid = search->body.grid;
  if (!list_walked_vertices(search, first, end, walk)) return false;
  double grid_cost = sum_costs(walk);
  if (walk->count < 2) return true;
  if (!tighten_segments(search, walk, scratch)) return false;
  /* A step pays for the cell that it enters, so the first cell is charged at the cost of the last.
   */
  PathVertex *vertices = walk->items;
  vertices[1].cost += walk_cells(grid, nullptr, vertices[0].point, vertices[1].point).first_length *
                      ((double)grid->costs[get_link_parent(search->path.items[end - 1])] -
                       grid->costs[get_link_parent(search->path.items[first])]);
  if (search->body.radius > 0 && grid->corners != WS_CORNERS_AVOID) return true;
  /* Where the body can follow the grid's steps, they bound its cost. A diagonal step out of a
   * costly cell can cost less on the grid than its length in that cell. */
  return sum_costs(walk) <= grid_cost * MERGE_FACTOR ||
         list_walked_vertices(search, first, end, walk);
}

bool tighten_cell_path(WorldSearch *search) {
  const uint32_t *steps = search->path.items;
  Polyline walk = {}, scratch = {}, *output = &search->polyline;
  bool succeeded = true;
  output->count = 0;
  for (uint32_t first = 0, end; succeeded && first < search->path.count; first = end) {
    end = find_next_link(&search->path, first);
    succeeded = tighten_walk(search, first, end, &walk, &scratch) &&
                LIST_RESERVE(*output, output->count + walk.count);
    if (!succeeded) break;
    walk.items[0].is_linked = first;
    if (first)
      walk.items[0].cost = get_link_cost(search->body.grid, get_link_parent(steps[first - 1]),
                                         get_link_parent(steps[first]));
    memcpy(output->items + output->count, walk.items, walk.count * sizeof *walk.items);
    output->count += walk.count;
  }
  ws_free(walk.items);
  ws_free(scratch.items);
  return succeeded;
}
