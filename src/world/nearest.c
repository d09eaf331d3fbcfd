#include "world/nearest.h"

#include "grid/derived/components.h"
#include "grid/derived/reachability.h"
#include "grid/derived/unit_steps.h"

/* A path stops this far from a forbidden move, so that the next one starts on the same side. */
static constexpr double FORBIDDEN_EDGE_MARGIN = 0x1p-24;
static constexpr double MAX_DISTANCE = 1 << 22;

WsVector limit_magnitude(const WsGrid *grid, WsVector point) {
  WsVector nearest = {clamp_value(point.x, 0, grid->width), clamp_value(point.y, 0, grid->height)};
  double distance = get_distance(nearest, point);
  return distance > MAX_DISTANCE
             ? advance_point(nearest, subtract_vectors(point, nearest), MAX_DISTANCE / distance)
             : point;
}

/* Sets the bit of `cell`, and pushes it unless that was set already. */
static bool visit_cell(const WsGrid *grid, Bitboard *flooded, uint32_t cell) {
  Point point = grid_get_point(grid, cell);
  uint32_t bit_index = get_east_bit_index(&grid->layout, point.x, point.y);
  if (bitboard_get_bit(flooded, bit_index)) return true;
  bitboard_set_bit(flooded, bit_index, true);
  return LIST_PUSH(grid->context->scratch_ids, cell);
}

bool find_reachable_set(ReachableSet *set, const Body *body, const UnitView *view,
                        WsIdList sources) {
  WsGrid *grid = body->grid;
  *set = (ReachableSet){sources, nullptr};
  bool moves_as_on_grid = body->size == 1 && !view->avoid.count && body->can_cut &&
                          (body->can_squeeze || grid->corners != WS_CORNERS_SQUEEZE);
  if (moves_as_on_grid) {
    for (uint32_t i = 0; i < sources.count; i++)
      if (!resolve_reachability(grid, sources.ids[i], sources.ids[i])) return false;
    return true;
  }
  IdList *stack = &grid->context->scratch_ids;
  StepList *steps = &grid->context->scratch_steps;
  set->flooded = ws_alloc_zeroed(grid->layout.bytes, 1);
  bool succeeded = set->flooded;
  stack->count = 0;
  for (uint32_t i = 0; succeeded && i < sources.count; i++)
    succeeded = visit_cell(grid, set->flooded, sources.ids[i]);
  while (succeeded && stack->count) {
    uint32_t cell = stack->items[--stack->count];
    succeeded = list_unit_steps(view, grid, cell, EDGE_OUTGOING, steps);
    for (uint32_t i = 0; succeeded && i < steps->count; i++)
      if (can_follow_step(body, cell, steps->items[i].direction))
        succeeded = visit_cell(grid, set->flooded, steps->items[i].to);
  }
  return succeeded;
}

bool is_reachable(const ReachableSet *set, WsGrid *grid, Point cell) {
  if (set->flooded) return bitboard_get_cell(&grid->layout, set->flooded, cell.x, cell.y);
  for (uint32_t i = 0; i < set->sources.count; i++)
    if (may_reach_cell(grid, set->sources.ids[i], grid_get_cell(grid, cell.x, cell.y))) return true;
  return false;
}

typedef struct NearestSearch {
  const Body *body;
  const ReachableSet *reachable;
  /* Calls update_nearest for the open `cell`, with distances that are at least those to its square.
   */
  void (*measure_cell)(struct NearestSearch *search, Point cell);
  WsVector target, nearest;
  double distance; /* to `nearest`, or at first the limit */
  bool is_found;
} NearestSearch;

static void update_nearest(NearestSearch *search, WsVector point, double distance) {
  if (!(distance < search->distance)) return;
  search->nearest = point;
  search->distance = distance;
  search->is_found = true;
}

/* Whether the square of the cell (`x`, `y`) is on the grid, and nearer than the best point. */
static bool may_be_nearer(const NearestSearch *search, int32_t x, int32_t y) {
  WsVector target = search->target;
  return grid_contains(search->body->grid, x, y) &&
         get_distance(target, (WsVector){clamp_value(target.x, x, x + 1),
                                         clamp_value(target.y, y, y + 1)}) < search->distance;
}

/* Visits the cells outwards from the target, by rows. */
static void find_nearest_point(NearestSearch *search) {
  const Body *body = search->body;
  Point first = {(int32_t)clamp_value(search->target.x, 0, body->grid->width - 1),
                 (int32_t)clamp_value(search->target.y, 0, body->grid->height - 1)};
  for (int32_t offset = 0; may_be_nearer(search, first.x, first.y + offset) ||
                           may_be_nearer(search, first.x, first.y - offset);
       offset = offset > 0 ? -offset : 1 - offset) {
    for (int32_t dx = 1, y = first.y + offset; dx >= -1; dx -= 2) {
      for (int32_t x = first.x + MIN(dx, 0); may_be_nearer(search, x, y); x += dx)
        if (is_position_open(body, x, y) &&
            (!search->reachable || is_reachable(search->reachable, body->grid, (Point){x, y})))
          search->measure_cell(search, (Point){x, y});
    }
  }
}

/* The body fits in the middle of `cell`, and in each of the eight parts around that whose adjacent
 * cells are open. */
static void measure_fitting_parts(NearestSearch *search, Point cell) {
  const Body *body = search->body;
  const BitboardLayout *layout = &body->grid->layout;
  uint32_t window =
      bitboard_get_window(layout, body->open, get_east_bit_index(layout, cell.x, cell.y));
  double margin = 0;
  FOR_EACH_DIRECTION(d, search->reachable && body->grid->overrides.blocked_move_count ? 0xFF : 0) {
    Point neighbor = {cell.x + DX[d], cell.y + DY[d]};
    if (is_position_open(body, neighbor.x, neighbor.y) &&
        !is_reachable(search->reachable, body->grid, neighbor))
      margin = FORBIDDEN_EDGE_MARGIN;
  }
  /* The far edge belongs to the next cell. */
  double inset = MAX(body->inset, margin);
  const double bounds[] = {margin, inset, 1 - inset, 1 - MAX(margin, COORDINATE_QUANTUM)};
  for (uint32_t i = 0; i < 9 && search->distance > 0; i++) {
    uint32_t column = (i + 1) % 3, row = (i / 3 + 1) % 3;
    uint32_t required = 1U << (3 * row + column) | 1U << (3 * row + 1) | 1U << (3 + column);
    if (~window & required) continue;
    WsVector point = {
        clamp_value(search->target.x, cell.x + bounds[column], cell.x + bounds[column + 1]),
        clamp_value(search->target.y, cell.y + bounds[row], cell.y + bounds[row + 1])};
    update_nearest(search, point, get_distance(point, search->target));
  }
}

bool move_to_nearest_fit(const Body *body, const ReachableSet *reachable, double max_distance,
                         WsVector *point) {
  NearestSearch search = {
      body, reachable, measure_fitting_parts, quantize_point(*point), *point, max_distance, false};
  find_nearest_point(&search);
  *point = search.nearest;
  return search.is_found;
}

static void measure_center(NearestSearch *search, Point cell) {
  const WsGrid *grid = search->body->grid;
  WsVector center = {cell.x + 0.5, cell.y + 0.5}, target = search->target;
  if (!grid_is_hex(grid)) {
    update_nearest(search, center, get_distance(center, target));
    return;
  }
  Point target_cell = {(int32_t)floor(target.x), (int32_t)floor(target.y)};
  Point offset = subtract_points(grid_get_center(grid, cell), grid_get_center(grid, target_cell));
  /* In units of the distance between two lines of hexes. */
  update_nearest(search, center, sqrt((double)grid_compute_dot_product(grid, offset, offset) / 3));
}

WsStatus ws_grid_find_nearest_open(WsGrid *grid, const WsNearestOpenQuery *query, uint32_t *cell) {
  WsUnit unit = ws_get_default_unit();
  unit.size = query->size;
  UnitView view = {};
  ReachableSet reachable = {};
  uint32_t source = (uint32_t)query->source;
  WsVector target = limit_magnitude(grid, (WsVector){query->point.x + 0.5, query->point.y + 0.5});
  if (grid_is_hex(grid)) target = (WsVector){floor(target.x) + 0.5, floor(target.y) + 0.5};
  bool succeeded = unit_view_init(&view, grid, &unit, NONE) && unit_view_bind(&view, grid);
  Body body = {
      .grid = grid, .open = view.open, .size = unit.size, .can_squeeze = true, .can_cut = true};
  NearestSearch search = {&body, nullptr, measure_center, target, {}, INFINITY, false};
  if (succeeded && source != NONE) {
    search.reachable = &reachable;
    if (unit_view_fits(&view, grid, source))
      succeeded = find_reachable_set(&reachable, &body, &view, (WsIdList){&source, 1});
    else
      search.distance = 0;
  }
  if (succeeded) find_nearest_point(&search);
  ws_free(reachable.flooded);
  unit_view_visit(FREE_VISITOR, &view);
  *cell = get_containing_cell(grid, search.nearest);
  return !succeeded ? WS_OUT_OF_MEMORY : search.is_found ? WS_OK : WS_NOT_FOUND;
}
