/* The functions of waystar/world.h. Cases are drawn and checked in cells, and converted to a drawn
 * frame for each call. */
#include <string.h>

#include "grid_fixture.h"
#include "saved_bytes.h"

static constexpr int MAX_POLYGON_POINTS = 6;
/* The library's paths keep a small distance from walls, which adds to their cost. */
static constexpr double COST_TOLERANCE = 1e-6;

static WsWorldFrame draw_frame(Script *script) {
  static const WsWorldFrame frames[] = {{{0, 0}, 1}, {{-40, 8}, 16}, {{1.7, -0.1}, 0.3}};
  return DRAW_ELEMENT(script, frames);
}

/* Half of the radii are the grid's usual one, so that queries reuse its cache and its index. */
static double draw_radius(GridFixture *fixture) {
  static const double radii[] = {0, 0, 0, 0, 0, 0.1, 0.25, 0.3, 0.45, 0.5, 0.5, 0.75, 1, 1.3, 2.5};
  uint32_t index = draw_one_in(fixture->script, 2) ? draw_integer(fixture->script, 256)
                                                   : fixture->default_radius_index;
  return radii[index % ARRAY_LENGTH(radii)];
}

static WsVector convert_to_frame(WsWorldFrame frame, WsVector point) {
  return (WsVector){frame.origin.x + point.x * frame.cell_size,
                    frame.origin.y + point.y * frame.cell_size};
}

static WsVector convert_to_cells(WsWorldFrame frame, WsVector point) {
  return (WsVector){(point.x - frame.origin.x) / frame.cell_size,
                    (point.y - frame.origin.y) / frame.cell_size};
}

static WsWorldSegment create_world_segment(WsWorldFrame frame, Segment segment, double radius) {
  return (WsWorldSegment){frame, convert_to_frame(frame, segment.from),
                          convert_to_frame(frame, segment.to), radius * frame.cell_size};
}

/* The center of a unit of `size` whose position is `cell`. */
static WsVector get_unit_center(const GridModel *model, uint32_t cell, uint32_t size) {
  div_t position = div((int)cell, model->width);
  return (WsVector){position.rem + size / 2.0, position.quot + size / 2.0};
}

/* Edges, corners and centers of cells are frequent, and some points are off the map. */
static WsVector draw_point(GridFixture *fixture) {
  static const double offsets[] = {0, 0, 0.5, 0.5, -0.5, -0.5, 0.25, -0.25, 0.125, -0.375, 3, -3};
  WsVector point = get_unit_center(&fixture->model, draw_cell(fixture), 1);
  point.x += DRAW_ELEMENT(fixture->script, offsets);
  point.y += DRAW_ELEMENT(fixture->script, offsets);
  return point;
}

static bool has_forbidden_move(const GridModel *model) {
  return memchr(model->forbidden, true, sizeof model->forbidden);
}

/* The lowest and the highest cost of an open cell. */
typedef struct CostRange {
  double min, max;
} CostRange;

static CostRange compute_cost_range(const GridModel *model) {
  CostRange range = {INFINITY, 0};
  for (int cell = 0; cell < model->width * model->height; cell++) {
    double cost = model->costs[cell];
    if (isfinite(cost)) range = (CostRange){fmin(range.min, cost), fmax(range.max, cost)};
  }
  return range;
}

/* Whether every search returns a shortest path for a square body. */
static bool is_uniform(const GridModel *model) {
  CostRange range = compute_cost_range(model);
  return range.min >= range.max && !has_forbidden_move(model);
}

static bool is_at_most(double actual, double limit) {
  return actual <= limit + COST_TOLERANCE * (1 + limit);
}

static void draw_world_case(GridFixture *fixture, WorldCase *world_case) {
  Script *script = fixture->script;
  QueryCase *grid_case = &world_case->grid_case;
  WsGridPathQuery *grid_query = &grid_case->query;
  draw_query_case(fixture, grid_case, AVOID);
  grid_query->goals.count = 1;
  world_case->radius = draw_radius(fixture);
  uint32_t size = grid_query->unit.size = (uint32_t)fmax(1, ceil(2 * world_case->radius));
  world_case->ends = (Segment){get_unit_center(&fixture->model, grid_query->start, size),
                               get_unit_center(&fixture->model, grid_case->goals[0], size)};
  world_case->has_centered_ends = draw_one_in(script, 2);
  if (!world_case->has_centered_ends) {
    world_case->ends.from = draw_point(fixture);
    world_case->ends.to = draw_point(fixture);
  }
  WsWorldPathQuery *query = &world_case->query;
  query->ends = create_world_segment(draw_frame(script), world_case->ends, world_case->radius);
  query->avoid = grid_query->unit.avoid;
  query->max_cost = draw_one_in(script, 6) ? draw_integer(script, 128) / 4.0 : INFINITY;
  query->allows_partial = draw_one_in(script, 3);
}

static WsVector get_waypoint(const WorldCase *world_case, const WsPath *path, size_t index) {
  return convert_to_cells(
      world_case->query.ends.frame,
      (WsVector){path->coordinates[2 * index], path->coordinates[2 * index + 1]});
}

static double get_segment_link_cost(const GridModel *model, Segment segment, uint32_t size) {
  for (int i = 0; i < model->link_count; i++) {
    Link link = model->links[i];
    if (measure_distance(segment.from, get_unit_center(model, link.from, size)) <
            CONTACT_TOLERANCE &&
        measure_distance(segment.to, get_unit_center(model, link.to, size)) < CONTACT_TOLERANCE)
      return link.cost;
  }
  return INFINITY;
}

/* Makes walls of the avoided cells, except those that a square body at `start` touches. */
static void block_avoided_cells(GridModel *model, const WorldCase *world_case, WsVector start) {
  for (uint32_t i = 0; i < world_case->query.avoid.count; i++) {
    uint32_t cell = world_case->query.avoid.ids[i];
    WsVector center = get_unit_center(model, cell, 1);
    if (fmax(fabs(center.x - start.x), fabs(center.y - start.y)) >
        0.5 + world_case->radius + CONTACT_TOLERANCE)
      model->costs[cell] = INFINITY;
  }
}

/* Checks the ends, segments, links, length and cost of `path`. */
static void check_waypoints(GridFixture *fixture, const WorldCase *world_case, const WsPath *path) {
  const WsWorldPathQuery *query = &world_case->query;
  CHECK(path->waypoint_count > 0);
  hash_output(fixture->script, path->coordinates, path->waypoint_count * sizeof(WsVector));
  WsVector start = get_waypoint(world_case, path, 0);
  WsVector end = get_waypoint(world_case, path, path->waypoint_count - 1);
  CHECK(query->allows_partial ||
        (!path->is_partial && measure_distance(start, world_case->ends.from) < CONTACT_TOLERANCE));
  CHECK(path->is_partial || measure_distance(end, world_case->ends.to) < CONTACT_TOLERANCE);

  GridModel model = fixture->model;
  block_avoided_cells(&model, world_case, start);
  CHECK(model_is_segment_clear(&model, (Segment){start, start}, world_case->radius));
  double length = 0, link_cost = 0;
  uint32_t link_count = 0;
  for (uint32_t i = 1; i < path->waypoint_count; i++) {
    Segment segment = {get_waypoint(world_case, path, i - 1), get_waypoint(world_case, path, i)};
    if (link_count < path->nodes.count && path->nodes.ids[link_count] == i) {
      link_cost += get_segment_link_cost(&model, segment, world_case->grid_case.query.unit.size);
      link_count++;
    } else {
      CHECK(model_is_segment_clear(&model, segment, world_case->radius));
      length += measure_distance(segment.from, segment.to);
    }
  }
  CHECK(link_count == path->nodes.count && isfinite(link_cost));
  CHECK(fabs(path->length / query->ends.frame.cell_size - length) < CONTACT_TOLERANCE);
  CHECK(is_at_most(path->cost, query->max_cost));
  CHECK(path->is_optimal || world_case->radius > 0 || !is_uniform(&fixture->model));
  CHECK(!path->is_optimal || world_case->radius == 0);
  CostRange range = compute_cost_range(&fixture->model);
  if (range.min == range.max)
    CHECK(fabs(path->cost - (length * range.min + link_cost)) <=
          COST_TOLERANCE * (range.min + path->cost));
}

/* The cost of the cheapest grid path of `grid_case`, if diagonal steps follow `corners`. */
static double compute_grid_cost(GridModel model, const QueryCase *grid_case, WsCorners corners) {
  double costs[MAX_MODEL_CELLS];
  model.corners = corners;
  model_compute_costs(&model, grid_case, (int)grid_case->query.start, costs);
  return costs[grid_case->goals[0]];
}

/* Compares a result whose ends are the centers of a unit with the grid paths of that unit. */
static void check_against_grid_cost(const GridModel *model, const WorldCase *world_case,
                                    WsStatus status, const WsPath *path) {
  const QueryCase *grid_case = &world_case->grid_case;
  /* The start moves if the unit does not fit there. */
  if (!model_can_occupy(model, grid_case, (int)grid_case->query.start)) {
    CHECK(world_case->query.allows_partial || status == WS_NOT_FOUND || world_case->radius > 0.5);
    return;
  }
  bool is_complete = status == WS_OK && !path->is_partial;
  CHECK(status == WS_OK || !world_case->query.allows_partial);
  double cost = compute_grid_cost(*model, grid_case, model->corners);
  /* A round body also fits at some points where its unit does not. */
  if (model_can_occupy(model, grid_case, (int)grid_case->goals[0]))
    CHECK(!is_complete || isfinite(cost));
  /* A body with a radius must go around the corners that a diagonal step cuts. */
  bool must_avoid_corners = world_case->radius > 0 && model->corners != WS_CORNERS_AVOID;
  if (must_avoid_corners) cost = compute_grid_cost(*model, grid_case, WS_CORNERS_AVOID);
  CHECK(is_complete || isinf(cost) || isfinite(world_case->query.max_cost));
  if (must_avoid_corners && !is_uniform(model)) return;
  /* In the world a diagonal costs its length, whatever `diagonal_cost` is. */
  if (model->moves == WS_MOVES_8) cost *= fmax(1, sqrt(2) / model->diagonal_cost);
  CHECK(is_complete ? is_at_most(path->cost, cost) : is_at_most(world_case->query.max_cost, cost));
}

static void check_world_path(GridFixture *fixture, const WorldCase *world_case, WsStatus status,
                             const WsPath *path) {
  CHECK(status == WS_OK || status == WS_NOT_FOUND);
  if (status == WS_OK) check_waypoints(fixture, world_case, path);
  if (world_case->has_centered_ends)
    check_against_grid_cost(&fixture->model, world_case, status, path);
}

/* Checks the script's latest result, and compares it with that of a blocking search on `grid`. */
static void compare_with_blocking_search(GridFixture *fixture, const WorldCase *world_case,
                                         WsStatus status, WsGrid *grid) {
  const WsPath *path = &fixture->script->path;
  check_world_path(fixture, world_case, status, path);
  WsPath expected;
  WsStatus expected_status;
  RETRY(expected_status, ws_world_find_path(grid, &world_case->query, &expected));
  check_world_path(fixture, world_case, expected_status, &expected);
  bool has_unique_cost = is_uniform(&fixture->model);
  /* Elsewhere two valid paths may lie on either side of `max_cost`. */
  if (!has_unique_cost && isfinite(world_case->query.max_cost)) return;
  CHECK(status == expected_status);
  if (status != WS_OK) return;
  CHECK(path->is_partial == expected.is_partial);
  /* A partial path may end at any of several equally near points. */
  if (has_unique_cost && !path->is_partial)
    CHECK(is_at_most(path->cost, expected.cost) && is_at_most(expected.cost, path->cost));
}

/* Cached edges and the index must not change a result, so a copy without them gives the same. */
static void test_find_world_path(GridFixture *fixture) {
  WorldCase world_case;
  draw_world_case(fixture, &world_case);
  begin_save(ws_grid_measure(fixture->grid, true));
  ws_grid_save(fixture->grid, true);
  WsGrid *copy;
  RETRY_NULL(copy, (begin_restore(), ws_grid_restore(fixture->script->context)));
  end_restore();
  WsStatus status;
  RETRY(status, ws_world_find_path(fixture->grid, &world_case.query, &fixture->script->path));
  compare_with_blocking_search(fixture, &world_case, status, copy);
  ws_grid_destroy(copy);
}

static void test_paused_world_search(GridFixture *fixture) {
  Script *script = fixture->script;
  if (!fixture->world_search) {
    draw_world_case(fixture, &fixture->world_case);
    RETRY_NULL(fixture->world_search,
               ws_world_create_search(fixture->grid, &fixture->world_case.query));
  }
  if (draw_one_in(script, 4)) replace_with_copy(script, &fixture->world_search);
  if (repair_search(script, fixture->world_search, true) == WS_RUNNING) return;
  WsStatus status = advance_search(script, fixture->world_search, true);
  if (status == WS_RUNNING) return;
  compare_with_blocking_search(fixture, &fixture->world_case, status, fixture->grid);
  ws_search_destroy(fixture->world_search);
  fixture->world_search = nullptr;
}

/* Random edits seldom touch a path, so this puts a wall on one after a paused search has begun,
 * and after a blocking one has cached its edges. */
static void test_wall_on_path(GridFixture *fixture) {
  Script *script = fixture->script;
  WorldCase world_case;
  draw_world_case(fixture, &world_case);
  WsPath *path = &script->path;
  WsStatus status;
  RETRY(status, ws_world_find_path(fixture->grid, &world_case.query, path));
  check_world_path(fixture, &world_case, status, path);
  if (status != WS_OK || path->waypoint_count < 2) return;
  uint32_t index = draw_integer(script, path->waypoint_count - 1);
  WsVector from = get_waypoint(&world_case, path, index),
           to = get_waypoint(&world_case, path, index + 1);
  int x = (int)fmin((from.x + to.x) / 2, fixture->model.width - 1);
  int y = (int)fmin((from.y + to.y) / 2, fixture->model.height - 1);
  uint32_t step_count = 1 + draw_integer(script, path->expanded_count + 1);

  WsSearch *search;
  RETRY_NULL(search, ws_world_create_search(fixture->grid, &world_case.query));
  repair_search(script, search, false);
  RETRY(status, ws_search_run(search, step_count, false, path));
  set_cell_cost(fixture, (uint32_t)(y * fixture->model.width + x), INFINITY);
  if (status != WS_RUNNING) {
    RETRY(status, ws_world_find_path(fixture->grid, &world_case.query, path));
  } else {
    repair_search(script, search, false);
    RETRY(status, ws_search_run(search, WS_NO_LIMIT, true, path));
  }
  compare_with_blocking_search(fixture, &world_case, status, fixture->grid);
  ws_search_destroy(search);
}

/* A build that is left unfinished continues in a later call, after other edits and queries. */
static void test_prepare_world(GridFixture *fixture) {
  double radius = draw_radius(fixture), progress = NAN;
  uint32_t work = draw_work_budget(fixture->script);
  WsStatus status;
  RETRY(status, ws_world_prepare(fixture->grid, radius, work, &progress));
  if (status == WS_RUNNING)
    CHECK(work > 0 && work != WS_NO_LIMIT && progress >= 0 && progress <= 1);
  else
    CHECK(status == WS_UNCHANGED || (status == WS_OK && work > 0));
  test_find_world_path(fixture);
}

static void test_cast_ray(GridFixture *fixture) {
  const GridModel *model = &fixture->model;
  WsWorldFrame frame = draw_frame(fixture->script);
  double radius = draw_radius(fixture);
  Segment ray;
  ray.from = draw_point(fixture);
  ray.to = draw_point(fixture);
  /* A diagonal from a center or a corner passes through corners, where walls may touch. */
  if (draw_one_in(fixture->script, 2))
    ray.to.y = ray.from.y + copysign(ray.to.x - ray.from.x, ray.to.y - ray.from.y);
  WsWorldSegment segment = create_world_segment(frame, ray, radius);
  WsVector hit;
  WsStatus status = ws_world_cast_ray(fixture->grid, &segment, &hit);
  bool is_clear = model_is_segment_clear(model, ray, radius);
  CHECK(status == (is_clear ? WS_NOT_FOUND : WS_OK) ||
        (status == WS_OK && has_forbidden_move(model)));
  if (status != WS_OK) return;
  hash_output(fixture->script, &hit, sizeof hit);
  hit = convert_to_cells(frame, hit);
  CHECK(measure_distance_to_segment(hit, ray) < CONTACT_TOLERANCE);
  CHECK(measure_distance(ray.from, hit) < CONTACT_TOLERANCE ||
        model_is_segment_clear(model, (Segment){ray.from, hit}, radius));
  /* The body touches a wall, or else its center is on the edge that a forbidden move crosses. */
  bool is_on_edge = fmin(fabs(hit.x - rint(hit.x)), fabs(hit.y - rint(hit.y))) < CONTACT_TOLERANCE;
  CHECK(!model_is_segment_clear(model, (Segment){hit, hit}, radius + 10 * CONTACT_TOLERANCE) ||
        (is_on_edge && has_forbidden_move(model)));
}

static void test_rasterize(GridFixture *fixture) {
  static const double margins[] = {0, 0, 0, 0.25, 0.5, 1, 2.3};
  Script *script = fixture->script;
  uint32_t width = (uint32_t)fixture->model.width, height = (uint32_t)fixture->model.height;
  WsWorldFrame frame = draw_frame(script);
  WsVector points[MAX_POLYGON_POINTS], world_points[MAX_POLYGON_POINTS];
  uint32_t point_count = 1 + draw_integer(script, MAX_POLYGON_POINTS);
  for (uint32_t i = 0; i < point_count; i++) {
    points[i] = draw_point(fixture);
    world_points[i] = convert_to_frame(frame, points[i]);
  }
  double margin = DRAW_ELEMENT(script, margins);
  WsShape shape = {frame, margin * frame.cell_size, world_points, point_count};
  WsIdList rects;
  WsStatus status;
  RETRY(status, ws_world_rasterize(fixture->grid, &shape, &rects));
  CHECK(status == WS_OK && rects.count % 4 == 0);
  int cover_counts[MAX_MODEL_CELLS] = {};
  for (uint32_t i = 0; i < rects.count; i += 4) {
    uint32_t x = rects.ids[i], y = rects.ids[i + 1];
    uint32_t column_count = rects.ids[i + 2], row_count = rects.ids[i + 3];
    CHECK(column_count > 0 && row_count > 0);
    CHECK(x + column_count <= width && y + row_count <= height);
    for (uint32_t j = 0; j < column_count * row_count; j++)
      cover_counts[(y + j / column_count) * width + x + j % column_count]++;
  }
  for (uint32_t cell = 0; cell < width * height; cell++) {
    bool is_covered =
        compute_winding_number(points, point_count, get_unit_center(&fixture->model, cell, 1)) != 0;
    for (uint32_t i = 0; i < point_count; i++)
      is_covered |= overlaps_cell_interior((Segment){points[i], points[(i + 1) % point_count]},
                                           margin, (int)(cell % width), (int)(cell / width));
    CHECK(cover_counts[cell] == is_covered);
  }
}

static void test_find_nearest_open(GridFixture *fixture) {
  const GridModel *model = &fixture->model;
  QueryCase query_case;
  draw_query_case(fixture, &query_case, SIZE);
  WsVector point = draw_point(fixture);
  if (model->moves > WS_MOVES_8) point = (WsVector){floor(point.x), floor(point.y)};
  bool has_source = draw_one_in(fixture->script, 2);
  WsNearestOpenQuery query = {point, query_case.query.unit.size,
                              has_source ? (int32_t)query_case.query.start : -1};
  double costs[MAX_MODEL_CELLS], distances[MAX_MODEL_CELLS], min_distance = INFINITY;
  if (has_source) model_compute_costs(model, &query_case, query.source, costs);
  for (int cell = 0; cell < model->width * model->height; cell++) {
    bool is_candidate =
        has_source ? isfinite(costs[cell]) : model_can_occupy(model, &query_case, cell);
    distances[cell] =
        is_candidate ? model_measure_distance(model, cell, point.x, point.y) : INFINITY;
    min_distance = fmin(min_distance, distances[cell]);
  }
  uint32_t cell;
  WsStatus status;
  RETRY(status, ws_grid_find_nearest_open(fixture->grid, &query, &cell));
  CHECK(status == (isinf(min_distance) ? WS_NOT_FOUND : WS_OK));
  if (status != WS_OK) return;
  hash_output(fixture->script, &cell, sizeof cell);
  CHECK(cell < get_cell_count(fixture) && is_close_to(distances[cell], min_distance));
}

void run_world_query(GridFixture *fixture) {
  static void (*const query_tests[])(GridFixture *) = {
      test_find_world_path,     test_find_world_path,
      test_paused_world_search, test_paused_world_search,
      test_paused_world_search, test_paused_world_search,
      test_prepare_world,       test_cast_ray,
      test_rasterize,           test_find_nearest_open,
      test_wall_on_path,        test_wall_on_path};
  if (fixture->model.moves > WS_MOVES_8)
    test_find_nearest_open(fixture);
  else
    DRAW_ELEMENT(fixture->script, query_tests)(fixture);
}
