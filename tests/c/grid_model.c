#include "grid_model.h"

typedef struct Point {
  int x, y;
} Point;

static const Point SQUARE_OFFSETS[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                       {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
static const Point AXIAL_OFFSETS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {-1, 1}, {1, -1}};

static bool is_hex(const GridModel *model) { return model->moves >= WS_MOVES_HEX_ODD_R; }

static Point get_point(const GridModel *model, int cell) {
  return (Point){cell % model->width, cell / model->width};
}

static int get_cell(const GridModel *model, int x, int y) {
  bool is_inside = x >= 0 && y >= 0 && x < model->width && y < model->height;
  return is_inside ? y * model->width + x : -1;
}

/* Offset to axial coordinates with a sign of -1, and back with 1. Squares stay as they are. */
static Point shear_coordinates(const GridModel *model, Point point, int sign) {
  WsMoves moves = model->moves;
  int is_even = moves == WS_MOVES_HEX_EVEN_R || moves == WS_MOVES_HEX_EVEN_Q;
  if (moves >= WS_MOVES_HEX_ODD_Q)
    point.y += sign * (int)floor((point.x + is_even) / 2.0);
  else if (is_hex(model))
    point.x += sign * (int)floor((point.y + is_even) / 2.0);
  return point;
}

int model_get_direction_count(const GridModel *model) {
  return is_hex(model) ? 6 : model->moves == WS_MOVES_8 ? 8 : 4;
}

int model_get_neighbor(const GridModel *model, int cell, int direction) {
  Point step = (is_hex(model) ? AXIAL_OFFSETS : SQUARE_OFFSETS)[direction];
  Point from = shear_coordinates(model, get_point(model, cell), -1);
  Point to = shear_coordinates(model, (Point){from.x + step.x, from.y + step.y}, 1);
  return get_cell(model, to.x, to.y);
}

static bool covers_stop_cell(const GridModel *model, const QueryCase *query_case, int cell) {
  const WsUnit *unit = &query_case->query.unit;
  Point position = get_point(model, cell);
  for (uint32_t i = 0; i < unit->stop_at.count; i++) {
    Point stop = get_point(model, (int)query_case->stop_at[i]);
    if ((uint32_t)(stop.x - position.x) < unit->size &&
        (uint32_t)(stop.y - position.y) < unit->size)
      return true;
  }
  return false;
}

static bool is_avoided(const GridModel *model, const QueryCase *query_case, int cell) {
  Point position = get_point(model, cell), start = get_point(model, (int)query_case->query.start);
  uint32_t size = query_case->query.unit.size;
  bool is_under_start =
      (uint32_t)(position.x - start.x) < size && (uint32_t)(position.y - start.y) < size;
  if (query_case->has_start && is_under_start) return false;
  for (uint32_t i = 0; i < query_case->query.unit.avoid.count; i++) {
    if (query_case->avoid[i] == (uint32_t)cell) return true;
  }
  return false;
}

/* Whether the unit fits here, and may leave in `direction` unless that is NO_DIRECTION. */
static bool can_unit_occupy(const GridModel *model, const QueryCase *query_case, int cell,
                            int direction) {
  if (cell < 0) return false;
  Point position = get_point(model, cell);
  int size = (int)query_case->query.unit.size;
  for (int i = 0; i < size * size; i++) {
    int covered = get_cell(model, position.x + i % size, position.y + i / size);
    if (covered < 0 || isinf(model->costs[covered]) || is_avoided(model, query_case, covered))
      return false;
    if (direction != NO_DIRECTION && model->forbidden[covered][direction]) return false;
  }
  return true;
}

bool model_can_occupy(const GridModel *model, const QueryCase *query_case, int cell) {
  return can_unit_occupy(model, query_case, cell, NO_DIRECTION);
}

double model_measure_distance(const GridModel *model, int cell, double x, double y) {
  Point from = shear_coordinates(model, get_point(model, cell), -1);
  if (!is_hex(model)) return hypot(from.x - x, from.y - y);
  Point to = shear_coordinates(model, (Point){(int)x, (int)y}, -1);
  int dx = to.x - from.x, dy = to.y - from.y;
  return sqrt(dx * dx + dx * dy + dy * dy);
}

static double get_step_cost(const GridModel *model, const QueryCase *query_case, int from,
                            int direction) {
  int to = model_get_neighbor(model, from, direction);
  if (to < 0) return INFINITY;
  if (!can_unit_occupy(model, query_case, from, direction) ||
      !can_unit_occupy(model, query_case, to, NO_DIRECTION))
    return INFINITY;
  if (is_hex(model) || direction < 4) return model->costs[to];
  Point a = get_point(model, from), b = get_point(model, to);
  int open_sides = can_unit_occupy(model, query_case, get_cell(model, a.x, b.y), NO_DIRECTION) +
                   can_unit_occupy(model, query_case, get_cell(model, b.x, a.y), NO_DIRECTION);
  int required_open_sides =
      model->corners == WS_CORNERS_AVOID ? 2 : model->corners == WS_CORNERS_CUT;
  return open_sides >= required_open_sides ? model->costs[to] * model->diagonal_cost : INFINITY;
}

static double get_turn_cost(const QueryCase *query_case, int facing, int direction) {
  return facing == NO_DIRECTION || facing == direction ? 0 : query_case->query.unit.turn_cost;
}

static double get_link_cost(const GridModel *model, const QueryCase *query_case, int from, int to) {
  for (int i = 0; i < model->link_count; i++) {
    Link link = model->links[i];
    if (link.from != (uint32_t)from || link.to != (uint32_t)to) continue;
    return can_unit_occupy(model, query_case, to, NO_DIRECTION) ? link.cost : INFINITY;
  }
  return INFINITY;
}

/* Bellman and Ford's method with a queue, over states of cell * FACING_COUNT + facing. */
static constexpr int FACING_COUNT = NO_DIRECTION + 1;
static constexpr int STATE_COUNT = MAX_MODEL_CELLS * FACING_COUNT;
static double best_costs[STATE_COUNT];
static int queue[STATE_COUNT], queue_head, queue_length;
static bool is_queued[STATE_COUNT];

static void relax_state(const QueryCase *query_case, int cell, int facing, double cost) {
  if (isinf(cost)) return;
  CHECK(cell >= 0 && facing >= 0);
  int state = cell * FACING_COUNT + (query_case->query.unit.turn_cost > 0 ? facing : NO_DIRECTION);
  if (cost >= best_costs[state]) return;
  best_costs[state] = cost;
  if (!is_queued[state]) queue[(queue_head + queue_length++) % STATE_COUNT] = state;
  is_queued[state] = true;
}

void model_compute_costs(const GridModel *model, const QueryCase *query_case, int from,
                         double costs[MAX_MODEL_CELLS]) {
  int cells = model->width * model->height;
  for (int state = 0; state < cells * FACING_COUNT; state++) best_costs[state] = INFINITY;
  for (int cell = 0; cell < cells; cell++) costs[cell] = INFINITY;
  if (can_unit_occupy(model, query_case, from, NO_DIRECTION))
    relax_state(query_case, from, query_case->facing, 0);
  while (queue_length > 0) {
    int state = queue[queue_head], cell = state / FACING_COUNT, facing = state % FACING_COUNT;
    queue_head = (queue_head + 1) % STATE_COUNT;
    queue_length--;
    is_queued[state] = false;
    costs[cell] = fmin(costs[cell], best_costs[state]);
    if (cell != from && covers_stop_cell(model, query_case, cell)) continue;
    for (int direction = 0; direction < model_get_direction_count(model); direction++) {
      double cost = get_step_cost(model, query_case, cell, direction) +
                    get_turn_cost(query_case, facing, direction);
      relax_state(query_case, model_get_neighbor(model, cell, direction), direction,
                  best_costs[state] + cost);
    }
    for (int i = 0; i < model->link_count; i++) {
      int to = (int)model->links[i].to;
      relax_state(query_case, to, facing,
                  best_costs[state] + get_link_cost(model, query_case, cell, to));
    }
  }
}

static int get_step_distance(const GridModel *model, int from, int to) {
  Point a = shear_coordinates(model, get_point(model, from), -1),
        b = shear_coordinates(model, get_point(model, to), -1);
  int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
  if (is_hex(model)) return (dx + dy + abs(a.x - b.x + a.y - b.y)) / 2;
  return model->moves == WS_MOVES_4 ? dx + dy : dx > dy ? dx : dy;
}

bool model_is_goal(const GridModel *model, const QueryCase *query_case, int cell) {
  int within = query_case->query.within, side = within < 0 ? 1 : (int)query_case->query.unit.size;
  for (uint32_t i = 0; i < query_case->query.goals.count; i++) {
    for (int part = 0; part < side * side; part++) {
      int covered = cell + part / side * model->width + part % side;
      if (get_step_distance(model, covered, (int)query_case->goals[i]) <= (within < 0 ? 0 : within))
        return true;
    }
  }
  return false;
}

double model_get_min_goal_cost(const GridModel *model, const QueryCase *query_case,
                               const double costs[MAX_MODEL_CELLS]) {
  double min_cost = INFINITY;
  for (int cell = 0; cell < model->width * model->height; cell++) {
    if (costs[cell] < min_cost && model_is_goal(model, query_case, cell)) min_cost = costs[cell];
  }
  return min_cost;
}

static int get_sign(int value) { return (value > 0) - (value < 0); }

double model_validate_path(const GridModel *model, const QueryCase *query_case,
                           const uint32_t *waypoints, uint32_t waypoint_count, uint32_t *cells,
                           uint32_t *cell_count) {
  const uint32_t mask = (1 << WS_WAYPOINT_BITS) - 1;
  int cell = (int)query_case->query.start, facing = query_case->facing;
  double cost = 0;
  *cell_count = 0;
  cells[(*cell_count)++] = (uint32_t)cell;
  CHECK(waypoint_count > 0);
  for (uint32_t i = 0; i < waypoint_count; i++) {
    Point waypoint = {(int)(waypoints[i] & mask), (int)(waypoints[i] >> WS_WAYPOINT_BITS & mask)};
    int end = get_cell(model, waypoint.x, waypoint.y);
    CHECK(end >= 0 && (i > 0 || end == cell));
    if (waypoints[i] & WS_WAYPOINT_LINKED) {
      cost += get_link_cost(model, query_case, cell, end);
      cells[(*cell_count)++] = (uint32_t)(cell = end);
    }
    while (cell != end) {
      Point position = get_point(model, cell);
      int next = get_cell(model, position.x + get_sign(waypoint.x - position.x),
                          position.y + get_sign(waypoint.y - position.y));
      int direction = model_get_direction_count(model) - 1;
      while (direction >= 0 && model_get_neighbor(model, cell, direction) != next) direction--;
      CHECK(direction >= 0);
      cost += get_step_cost(model, query_case, cell, direction) +
              get_turn_cost(query_case, facing, direction);
      facing = direction;
      cells[(*cell_count)++] = (uint32_t)(cell = next);
    }
  }
  for (uint32_t i = 1; i + 1 < *cell_count; i++)
    CHECK(!covers_stop_cell(model, query_case, (int)cells[i]));
  CHECK(isfinite(cost));
  return cost;
}
