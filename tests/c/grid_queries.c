#include <string.h>

#include "grid_fixture.h"
#include "saved_bytes.h"

void draw_query_case(GridFixture *fixture, QueryCase *query_case, unsigned options) {
  Script *script = fixture->script;
  const GridModel *model = &fixture->model;
  WsGridPathQuery *query = &query_case->query;
  *query_case = (QueryCase){.facing = NO_DIRECTION, .has_start = true};
  *query = ws_get_default_grid_path_query(draw_cell(fixture), (WsIdList){query_case->goals, 0});
  query->unit.avoid.ids = query_case->avoid;
  query->unit.stop_at.ids = query_case->stop_at;
  query->goals.count = draw_one_in(script, 6) ? 1 + draw_integer(script, MAX_MODEL_POINTS) : 1;
  if (options & AVOID && draw_one_in(script, 6))
    query->unit.avoid.count = 1 + draw_integer(script, MAX_MODEL_POINTS);
  for (uint32_t i = 0; i < query->goals.count; i++) query_case->goals[i] = draw_cell(fixture);
  for (uint32_t i = 0; i < query->unit.avoid.count; i++) query_case->avoid[i] = draw_cell(fixture);
  if (options & STOPS && draw_one_in(script, 6)) query->unit.stop_at.count = MAX_MODEL_POINTS;
  for (uint32_t i = 0; i < query->unit.stop_at.count; i++)
    query_case->stop_at[i] = draw_cell(fixture);
  if (options & SIZE && model->moves <= WS_MOVES_8 && draw_one_in(script, 8))
    query->unit.size += draw_integer(script, 3);
  if (options & WITHIN && draw_one_in(script, 8)) query->within = (int32_t)draw_integer(script, 12);
  if (options & CLOSEST) query->allows_partial = draw_one_in(script, 8);
  if (!(options & TURNS && draw_one_in(script, 8))) return;
  query->unit.turn_cost = 0.5 + draw_integer(script, 4);
  int start = (int)query->start, width = model->width;
  int direction = (int)draw_integer(script, (uint32_t)model_get_direction_count(model));
  int neighbor = model_get_neighbor(model, start, direction);
  if (neighbor < 0 || draw_one_in(script, 2)) return;
  query_case->facing = direction;
  query->unit.facing =
      ws_grid_get_heading(fixture->grid, query->start, neighbor % width - start % width,
                          neighbor / width - start / width);
}

static void draw_path_query(GridFixture *fixture, QueryCase *query_case) {
  draw_query_case(fixture, query_case, AVOID | STOPS | SIZE | WITHIN | TURNS | CLOSEST);
  bool has_no_turn_cost = query_case->query.unit.turn_cost == 0;
  bool supports_jps = fixture->model.moves <= WS_MOVES_8 &&
                      fixture->model.diagonal_cost <= WS_MAX_JUMP_DIAGONAL_COST;
  draw_search_options(fixture->script, &query_case->query.options, has_no_turn_cost,
                      has_no_turn_cost && supports_jps);
  query_case->query.follows_lines = draw_one_in(fixture->script, 4);
}

static double get_optimal_cost(const GridModel *model, const QueryCase *query_case, uint32_t from) {
  double costs[MAX_MODEL_CELLS];
  model_compute_costs(model, query_case, (int)from, costs);
  return model_get_min_goal_cost(model, query_case, costs);
}

static uint32_t path_cells[MAX_MODEL_CELLS * 9], path_length;

static void check_path(GridFixture *fixture, const QueryCase *query_case, WsStatus status) {
  const GridModel *model = &fixture->model;
  const WsPath *path = &fixture->script->path;
  double costs[MAX_MODEL_CELLS], path_cost = 0;
  model_compute_costs(model, query_case, (int)query_case->query.start, costs);
  double optimal_cost = model_get_min_goal_cost(model, query_case, costs);
  if (status == WS_OK) {
    path_cost = model_validate_path(model, query_case, path->nodes.ids, path->nodes.count,
                                    path_cells, &path_length);
    hash_output(fixture->script, path->nodes.ids, path->nodes.count * sizeof(uint32_t));
    uint32_t end = path_cells[path_length - 1], step_count = 0;
    for (uint32_t i = 0; i < path->cost_run_count; i++) step_count += path->cost_runs[i].step_count;
    CHECK(step_count == path_length - 1);
    CHECK(model_is_goal(model, query_case, (int)end) == !path->is_partial);
    if (path->is_partial) {
      CHECK(query_case->query.allows_partial);
      check_search_result(path, &query_case->query.options, WS_NOT_FOUND, 0, optimal_cost);
      optimal_cost = costs[end];
    }
  }
  check_search_result(path, &query_case->query.options, status, path_cost, optimal_cost);
}

static void test_find_path(GridFixture *fixture) {
  QueryCase query_case;
  draw_path_query(fixture, &query_case);
  WsStatus status;
  RETRY(status, ws_grid_find_path(fixture->grid, &query_case.query, &fixture->script->path));
  check_path(fixture, &query_case, status);
}

/* `follows_lines` never changes the cost of a path. */
static void test_follows_lines(GridFixture *fixture) {
  QueryCase query_case;
  draw_path_query(fixture, &query_case);
  WsPath *path = &fixture->script->path;
  WsStatus statuses[2];
  double costs[2];
  for (int follows_lines = 0; follows_lines < 2; follows_lines++) {
    query_case.query.follows_lines = follows_lines;
    RETRY(statuses[follows_lines], ws_grid_find_path(fixture->grid, &query_case.query, path));
    check_path(fixture, &query_case, statuses[follows_lines]);
    costs[follows_lines] = statuses[follows_lines] == WS_OK ? path->cost : INFINITY;
  }
  CHECK(statuses[0] == statuses[1] && is_close_to(costs[1], costs[0]));
}

static void test_smooth(GridFixture *fixture) {
  QueryCase query_case;
  draw_query_case(fixture, &query_case, 0);
  WsStatus status;
  RETRY(status, ws_grid_find_path(fixture->grid, &query_case.query, &fixture->script->path));
  check_path(fixture, &query_case, status);
  if (status != WS_OK || fixture->model.moves > WS_MOVES_8) return;
  WsSmoothQuery query = {query_case.query.unit, {path_cells, path_length}};
  WsPolyline polyline;
  RETRY(status, ws_grid_smooth(fixture->grid, &query, &polyline));
  CHECK(status == WS_OK && polyline.cost <= fixture->script->path.cost * (1 + 1e-9));
  uint32_t first = polyline.cells.ids[0], last = polyline.cells.ids[polyline.cells.count - 1];
  CHECK(first == path_cells[0] && last == path_cells[path_length - 1]);
  if (ws_grid_find_line_of_sight(fixture->grid, first, last, 1) != WS_OK) return;
  CHECK(isfinite(fixture->model.costs[first]) && isfinite(fixture->model.costs[last]));
}

static void test_find_first_blocked(GridFixture *fixture) {
  QueryCase query_case;
  draw_query_case(fixture, &query_case, AVOID | STOPS | SIZE);
  WsStatus status;
  RETRY(status, ws_grid_find_path(fixture->grid, &query_case.query, &fixture->script->path));
  check_path(fixture, &query_case, status);
  if (status != WS_OK) return;
  WsSmoothQuery query = {query_case.query.unit, {path_cells, path_length}};
  uint32_t start_index = draw_integer(fixture->script, path_length), index;
  RETRY(status, ws_grid_find_first_blocked(fixture->grid, &query, start_index, &index));
  CHECK(status == WS_NOT_FOUND);
  if (query.unit.size > 1 || start_index + 1 == path_length) return;
  query.unit.avoid = (WsIdList){&path_cells[path_length - 1], 1};
  RETRY(status, ws_grid_find_first_blocked(fixture->grid, &query, start_index, &index));
  CHECK(status == WS_OK && index == path_length - 1);
}

static void test_paused_search(GridFixture *fixture) {
  if (!fixture->paused_search) {
    draw_path_query(fixture, &fixture->paused_case);
    RETRY_NULL(fixture->paused_search,
               ws_grid_create_search(fixture->grid, &fixture->paused_case.query));
    fixture->is_edited_since_pause = false;
  }
  if (!draw_one_in(fixture->script, 8)) {
    fixture->is_edited_since_pause =
        repair_search(fixture->script, fixture->paused_search, true) == WS_RUNNING;
    if (fixture->is_edited_since_pause) return;
  }
  WsStatus status = advance_search(fixture->script, fixture->paused_search,
                                   fixture->paused_case.query.unit.turn_cost > 0);
  CHECK((status == WS_STALE) == fixture->is_edited_since_pause);
  if (status == WS_RUNNING) return;
  if (status != WS_STALE) check_path(fixture, &fixture->paused_case, status);
  ws_search_destroy(fixture->paused_search);
  fixture->paused_search = nullptr;
}

void replace_with_copy(Script *script, WsSearch **search) {
  if (!*search) return;
  ws_search_compact(*search);
  begin_save(ws_search_measure(*search));
  ws_search_save(*search);
  ws_search_destroy(*search);
  RETRY_NULL(*search, (begin_restore(), ws_search_restore(script->context)));
  end_restore();
}

static void save_and_restore_search(GridFixture *fixture) {
  replace_with_copy(fixture->script, &fixture->paused_search);
  replace_with_copy(fixture->script, &fixture->dynamic_field);
}

static WsFlowFieldQuery draw_field_query(GridFixture *fixture, QueryCase *query_case) {
  draw_query_case(fixture, query_case, AVOID | STOPS | SIZE | WITHIN);
  query_case->has_start = false;
  const WsGridPathQuery *query = &query_case->query;
  return (WsFlowFieldQuery){query->unit, query->goals, INFINITY, query->within};
}

/* Follows a field from a drawn cell. Unless it `is_ready`, its costs and its end are not checked.
 */
static void check_field(GridFixture *fixture, const QueryCase *query_case, const double *costs,
                        const int32_t *next, bool is_ready) {
  hash_output(fixture->script, next, get_cell_count(fixture) * sizeof *next);
  uint32_t from = draw_cell(fixture), steps = 0;
  CHECK(!is_ready || is_close_to(costs[from], get_optimal_cost(&fixture->model, query_case, from)));
  for (; next[from] >= 0; from = (uint32_t)next[from]) {
    CHECK(steps++ < get_cell_count(fixture) && isfinite(fixture->model.costs[next[from]]));
    CHECK(!is_ready || costs[next[from]] <= costs[from]);
  }
  if (is_ready)
    CHECK(isinf(costs[from]) ? steps == 0 : model_is_goal(&fixture->model, query_case, (int)from));
}

static void test_flow_field(GridFixture *fixture) {
  QueryCase query_case;
  WsFlowFieldQuery query = draw_field_query(fixture, &query_case);
  WsFlowField field;
  WsStatus status;
  RETRY(status, ws_grid_build_flow_field(fixture->grid, &query, &field));
  check_field(fixture, &query_case, field.costs, field.next_cells, true);
  ws_search_destroy(field.search);
}

static void export_dynamic_field(GridFixture *fixture) {
  WsFieldChunk chunk;
  for (uint32_t cell = 0;; cell = chunk.first_cell + chunk.cell_count) {
    WsStatus status;
    RETRY(status, ws_grid_export_field_changes(fixture->dynamic_field, cell, &chunk));
    if (status == WS_NOT_FOUND) return;
    memcpy(fixture->field_costs + chunk.first_cell, chunk.field.costs,
           chunk.cell_count * sizeof(double));
    memcpy(fixture->field_next_cells + chunk.first_cell, chunk.field.next_cells,
           chunk.cell_count * sizeof(int32_t));
  }
}

static void test_dynamic_flow_field(GridFixture *fixture) {
  static const uint32_t budgets[] = {WS_NO_LIMIT, WS_NO_LIMIT, 0, 30};
  Script *script = fixture->script;
  if (!fixture->dynamic_field) {
    WsFlowFieldQuery query = draw_field_query(fixture, &fixture->field_case);
    RETRY_NULL(fixture->dynamic_field, ws_grid_create_dynamic_flow_field(fixture->grid, &query));
  }
  uint32_t steps = DRAW_ELEMENT(script, budgets);
  WsStatus status = repair_search(script, fixture->dynamic_field, true);
  if (status == WS_OK)
    RETRY(status, ws_search_run(fixture->dynamic_field, steps, true, &script->path));
  export_dynamic_field(fixture);
  check_field(fixture, &fixture->field_case, fixture->field_costs, fixture->field_next_cells,
              status == WS_NOT_FOUND);
}

static void test_range(GridFixture *fixture) {
  QueryCase query_case;
  draw_query_case(fixture, &query_case, AVOID | STOPS | SIZE | TURNS);
  query_case.query.goals.count = 0;
  double budget = query_case.query.options.max_cost = draw_integer(fixture->script, 64) / 4.0,
         costs[MAX_MODEL_CELLS];
  model_compute_costs(&fixture->model, &query_case, (int)query_case.query.start, costs);
  WsStatus status;
  WsRangeQuery query = {query_case.query.unit, budget, query_case.query.start};
  WsRange range;
  RETRY(status, ws_grid_find_range(fixture->grid, &query, &range));
  const WsRangeItem *items = range.items;
  for (uint32_t i = 0; i < range.count; i++) {
    CHECK(items[i].parent < (int32_t)i && items[i].cost <= budget * (1 + 1e-6));
    CHECK(i == 0 || items[i - 1].cost <= items[i].cost * (1 + 1e-9));
    if (items[i].is_repeat) continue;
    CHECK(is_close_to(items[i].cost, costs[items[i].cell]));
    costs[items[i].cell] = INFINITY;
  }
  for (uint32_t cell = 0; cell < get_cell_count(fixture); cell++) CHECK(costs[cell] > budget);
}

static void test_connected(GridFixture *fixture) {
  QueryCase query_case;
  draw_query_case(fixture, &query_case, SIZE);
  query_case.query.goals.count = 1;
  WsStatus status;
  RETRY(status, ws_grid_find_connection(fixture->grid, query_case.query.start, query_case.goals[0],
                                        query_case.query.unit.size));
  CHECK((status == WS_OK) ==
        !isinf(get_optimal_cost(&fixture->model, &query_case, query_case.query.start)));
}

static void test_would_disconnect(GridFixture *fixture) {
  QueryCase query_case;
  draw_query_case(fixture, &query_case, SIZE);
  query_case.query.unit.avoid.count = 2;
  for (int i = 0; i < 2; i++) query_case.avoid[i] = draw_cell(fixture);
  GridModel blocked_model = fixture->model;
  blocked_model.costs[query_case.avoid[0]] = blocked_model.costs[query_case.avoid[1]] = INFINITY;
  QueryCase reverse_case = {.query = {.unit.size = query_case.query.unit.size,
                                      .within = WS_WITHIN_NONE,
                                      .goals.count = 1},
                            .goals = {query_case.query.start}};
  bool is_disconnected = false;
  for (uint32_t i = 0; i < query_case.query.goals.count; i++) {
    is_disconnected |=
        !isinf(get_optimal_cost(&fixture->model, &reverse_case, query_case.goals[i])) &&
        isinf(get_optimal_cost(&blocked_model, &reverse_case, query_case.goals[i]));
  }
  WsStatus status;
  WsDisconnectQuery query = {query_case.query.unit.avoid, query_case.query.goals,
                             query_case.query.start, query_case.query.unit.size};
  RETRY(status, ws_grid_find_disconnection(fixture->grid, &query));
  CHECK(status == (is_disconnected ? WS_OK : WS_NOT_FOUND));
}

static void test_zero_heuristic(GridFixture *fixture) {
  QueryCase query_case;
  draw_query_case(fixture, &query_case, 0);
  WsViolationList violations;
  WsStatus status;
  RETRY(status, ws_grid_check_heuristic(fixture->grid, query_case.goals[0], WS_HEURISTIC_ZERO,
                                        &violations));
  CHECK(status == WS_OK && violations.count == 0);
}

void run_grid_query(GridFixture *fixture) {
  static void (*const query_tests[])(GridFixture *) = {
      test_find_path,          test_find_path,          test_find_path,
      test_find_path,          test_find_path,          test_smooth,
      test_paused_search,      test_paused_search,      test_paused_search,
      save_and_restore_search, test_flow_field,         test_range,
      test_connected,          test_would_disconnect,   test_zero_heuristic,
      test_dynamic_flow_field, test_dynamic_flow_field, test_find_first_blocked,
      test_follows_lines};
  DRAW_ELEMENT(fixture->script, query_tests)(fixture);
}
