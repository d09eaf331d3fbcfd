/* Replaces parts of a path with digital straight lines of the same cost. Passes from either end
 * alternate: the first ends each line past a corner, and the next pulls that end back to it. */
#include <stdlib.h>

#include "base/bisection.h"
#include "grid/path/path_encoder.h"
#include "grid/search/grid_search.h"

enum { PASS_COUNT = 3 };

typedef struct LinePath {
  const WsGrid *grid;
  const UnitView *view;
  uint32_t *steps; /* as from decode_path_steps */
  uint32_t *line;  /* the steps of the latest line */
} LinePath;

static int64_t compute_cross_product(Point a, Point b) {
  return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* The two steps that are nearest in angle to `span` on either side, as offsets between centers. */
static void find_bracketing_steps(const WsGrid *grid, Point from, Point span, Point offsets[2]) {
  offsets[0] = offsets[1] = (Point){};
  FOR_EACH_DIRECTION(d, grid->rules->steps[grid_get_parity(grid, from.x, from.y)]) {
    Point offset = subtract_points(grid_get_center(grid, (Point){from.x + DX[d], from.y + DY[d]}),
                                   grid_get_center(grid, from));
    int64_t side = compute_cross_product(span, offset);
    if (grid_compute_dot_product(grid, span, offset) <= 0) continue;
    bool is_unset[] = {!(offsets[0].x | offsets[0].y), !(offsets[1].x | offsets[1].y)};
    if (side <= 0 && (is_unset[0] || compute_cross_product(offsets[0], offset) > 0))
      offsets[0] = offset;
    if (side >= 0 && (is_unset[1] || compute_cross_product(offsets[1], offset) < 0))
      offsets[1] = offset;
  }
}

ALWAYS_INLINE double get_step_cost(const WsGrid *grid, uint32_t step) {
  return grid_get_open_cost(grid, get_link_parent(step)) * grid->lengths[get_link_direction(step)];
}

/* Writes the line between the cells at `first` and `last` to path->line. False unless it is legal,
 * and has as many steps and the same cost as the path between them. */
NOINLINE static bool trace_line(const LinePath *path, uint32_t first, uint32_t last) {
  const WsGrid *grid = path->grid;
  uint32_t cell = get_link_parent(path->steps[first]), end = get_link_parent(path->steps[last]);
  Point point = grid_get_point(grid, cell), center = grid_get_center(grid, point), offsets[2];
  Point span = subtract_points(grid_get_center(grid, grid_get_point(grid, end)), center);
  /* A line of another length would not end there. */
  if (get_step_distance(grid, point, grid_get_point(grid, end)) != last - first) return false;
  find_bracketing_steps(grid, point, span, offsets);
  int64_t errors[] = {compute_cross_product(span, offsets[0]),
                      compute_cross_product(span, offsets[1])};
  int64_t error = 0;
  double line_cost = 0, path_cost = 0;
  for (uint32_t i = first + 1; i <= last; i++) {
    bool side = llabs(error + errors[1]) < llabs(error + errors[0]);
    error += errors[side];
    center = (Point){center.x + offsets[side].x, center.y + offsets[side].y};
    Point next = {center.x >> grid->parity_y, center.y >> grid->parity_x};
    uint32_t direction = get_direction(next.x - point.x, next.y - point.y);
    const UnitView *view = path->view;
    uint32_t allowed = get_unit_directions(view, grid, point);
    if (!(allowed >> direction & 1) || (i > first + 1 && unit_view_must_stop(view, grid, cell)))
      return false;
    point = next;
    cell = grid_get_neighbor(grid, cell, direction);
    path->line[i] = pack_parent_link(cell, direction);
  }
  for (uint32_t i = first + 1; i <= last; i++) {
    line_cost += get_step_cost(grid, path->line[i]);
    path_cost += get_step_cost(grid, path->steps[i]);
  }
  return fabs(line_cost - path_cost) <= get_rounding_error(path_cost, last - first);
}

/* Straightens the steps from the index `from` to `to`, which may be the lower, and have no link. */
static void straighten_steps(const LinePath *path, uint32_t from, uint32_t to) {
  int32_t sign = from < to ? 1 : -1;
  for (uint32_t remaining; (remaining = (to - from) * (uint32_t)sign);) {
    Bisection bisection = bisection_begin(1, remaining);
    while (bisection_advance(&bisection)) {
      uint32_t first = sign > 0 ? from : from - bisection.index;
      bisection_record(&bisection, trace_line(path, first, first + bisection.index));
    }
    uint32_t valid_count = bisection.valid_index;
    uint32_t first = sign > 0 ? from : from - valid_count;
    if (valid_count > 1 && trace_line(path, first, first + valid_count))
      memcpy(path->steps + first + 1, path->line + first + 1, valid_count * sizeof *path->steps);
    from += valid_count * (uint32_t)sign;
  }
}

static bool encode_steps(const WsGrid *grid, const IdList *steps, WsPath *path) {
  PathEncoder encoder;
  if (!path_encoder_begin(&encoder, grid, get_link_parent(steps->items[0]), steps->count))
    return false;
  for (uint32_t i = 1; i < steps->count; i++) {
    uint32_t cell = get_link_parent(steps->items[i]);
    if (get_link_direction(steps->items[i]) == DIRECTION_EDGE)
      path_encoder_add_link(&encoder, cell);
    else
      path_encoder_add_run(&encoder, grid_get_point(grid, cell));
  }
  /* The same costs in another order may round differently. */
  encoder.cost = path->cost;
  return path_encoder_finish(&encoder, path);
}

bool follow_straight_lines(GridSearch *search, WsPath *path) {
  WsGrid *grid = search->grid;
  IdList *steps = &search->path;
  if (!decode_path_steps(grid, path->nodes, steps)) return false;
  uint32_t *line = reserve_output_items(grid->context, steps->count, sizeof *line);
  bool succeeded = line && unit_view_build(&search->view, grid);
  LinePath line_path = {grid, &search->view, steps->items, line};
  for (uint32_t first = 0, end; succeeded && first < steps->count; first = end) {
    end = find_next_link(steps, first);
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
      straighten_steps(&line_path, pass % 2 ? end - 1 : first, pass % 2 ? first : end - 1);
  }
  unit_view_set_applied(&search->view, grid, false);
  return succeeded && encode_steps(grid, steps, path);
}
