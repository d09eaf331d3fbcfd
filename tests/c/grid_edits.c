#include <string.h>

#include "grid_fixture.h"
#include "saved_bytes.h"

/* The first UNIFORM_COST_COUNT entries keep a grid uniform, which exercises the fast paths. */
static constexpr float COSTS[] = {1, 1, 1, INFINITY, 2, 5, 0.1F, 0.001F, 1e6F, 3.7F};
static constexpr int UNIFORM_COST_COUNT = 4;
static_assert(UNIFORM_COST_COUNT <= ARRAY_LENGTH(COSTS));

static float draw_cost(Script *script, bool is_uniform) {
  return COSTS[draw_integer(script, is_uniform ? UNIFORM_COST_COUNT : ARRAY_LENGTH(COSTS))];
}

/* An edit that runs out of memory must change nothing, so the model then stays as it is. */
static bool check_edit_applied(GridFixture *fixture, WsStatus status) {
  if (handle_out_of_memory(status)) return false;
  CHECK(status == WS_OK || status == WS_UNCHANGED);
  fixture->is_edited_since_pause |= status == WS_OK;
  return true;
}

void set_cell_cost(GridFixture *fixture, uint32_t cell, float cost) {
  uint32_t width = (uint32_t)fixture->model.width;
  if (check_edit_applied(fixture,
                         ws_grid_fill(fixture->grid, cell % width, cell / width, 1, 1, cost)))
    fixture->model.costs[cell] = cost;
}

static void fill_rectangle(GridFixture *fixture, bool is_uniform) {
  GridModel *model = &fixture->model;
  uint32_t cell = draw_cell(fixture), grid_width = (uint32_t)model->width;
  uint32_t x = cell % grid_width, y = cell / grid_width, width = 1, height = 1;
  if (draw_one_in(fixture->script, 3)) width += draw_integer(fixture->script, grid_width - x);
  if (draw_one_in(fixture->script, 3))
    height += draw_integer(fixture->script, (uint32_t)model->height - y);
  float cost = draw_cost(fixture->script, is_uniform);
  if (!check_edit_applied(fixture, ws_grid_fill(fixture->grid, x, y, width, height, cost))) return;
  for (uint32_t i = 0; i < width * height; i++)
    model->costs[cell + i / width * grid_width + i % width] = cost;
}

static void set_costs(GridFixture *fixture, bool is_uniform) {
  static const float invalid_costs[] = {0, -1, NAN, -INFINITY};
  GridModel edited = fixture->model;
  for (uint32_t write_count = draw_integer(fixture->script, 8); write_count > 0; write_count--) {
    uint32_t cell = draw_cell(fixture);
    edited.costs[cell] = draw_cost(fixture->script, is_uniform);
  }
  if (draw_one_in(fixture->script, 8))
    for (uint32_t cell = 0; cell < get_cell_count(fixture); cell += 2) edited.costs[cell] = 1;
  bool is_invalid = draw_one_in(fixture->script, 6);
  uint32_t invalid_cell = draw_cell(fixture);
  if (is_invalid) edited.costs[invalid_cell] = DRAW_ELEMENT(fixture->script, invalid_costs);
  WsBadCost bad_cost;
  WsStatus status = ws_grid_set_costs(fixture->grid, edited.costs, &bad_cost);
  if (is_invalid)
    CHECK(status == WS_REJECTED && bad_cost.cell == invalid_cell);
  else if (check_edit_applied(fixture, status))
    fixture->model = edited;
}

static void set_move(GridFixture *fixture) {
  uint32_t from = draw_cell(fixture);
  int direction =
      (int)draw_integer(fixture->script, (uint32_t)model_get_direction_count(&fixture->model));
  int to = model_get_neighbor(&fixture->model, (int)from, direction);
  bool is_allowed = draw_one_in(fixture->script, 4);
  if (to >= 0 && check_edit_applied(
                     fixture, ws_grid_set_move(fixture->grid, from, (uint32_t)to, is_allowed))) {
    fixture->model.forbidden[from][direction] = !is_allowed;
  }
}

static void set_link(GridFixture *fixture) {
  static const double costs[] = {1, 0, 0.25, 7, INFINITY};
  GridModel *model = &fixture->model;
  Link link;
  link.from = draw_cell(fixture);
  link.to = draw_cell(fixture);
  if (model->link_count > 0 && draw_one_in(fixture->script, 3)) link = model->links[0];
  link.cost = DRAW_ELEMENT(fixture->script, costs);
  int slot = 0;
  while (slot < model->link_count &&
         (model->links[slot].from != link.from || model->links[slot].to != link.to)) {
    slot++;
  }
  if (slot == MAX_MODEL_LINKS || link.from == link.to) return;
  if (!check_edit_applied(fixture, ws_grid_set_link(fixture->grid, link.from, link.to, link.cost)))
    return;
  model->links[slot] = link;
  model->link_count += slot == model->link_count;
}

static void prepare_grid(GridFixture *fixture) {
  uint32_t work = draw_work_budget(fixture->script);
  WsStatus status;
  double progress = NAN;
  bool is_first_build = true;
  do status = ws_grid_prepare(fixture->grid, work, &progress);
  while (should_continue_preparing(status, work, progress, ws_grid_measure_index(fixture->grid),
                                   &is_first_build));
}

static void draw_model(Script *script, GridModel *model, bool is_uniform) {
  static const int sides[] = {1, 2, 3, 5, 8, 9, 13, 17, 25, 32, 55, 56, 57, 63, 64, 65, 113, 129};
  static const double diagonals[] = {1.4142135623730951, 1.4142135623730951, 1, 1.4, 1.99, 2};
  int first_side = DRAW_ELEMENT(script, sides), max_side = MAX_MODEL_CELLS / first_side;
  int second_side = 1 + (int)draw_integer(script, (uint32_t)(max_side < 24 ? max_side : 24));
  bool is_wide = draw_one_in(script, 2);
  model->width = is_wide ? first_side : second_side;
  model->height = is_wide ? second_side : first_side;
  model->moves = draw_integer(script, draw_one_in(script, 3) ? WS_MOVES_HEX_EVEN_Q + 1 : 2);
  model->corners = model->moves == WS_MOVES_8 ? draw_integer(script, 3) : WS_CORNERS_AVOID;
  model->diagonal_cost =
      model->moves == WS_MOVES_8 ? DRAW_ELEMENT(script, diagonals) : diagonals[0];
  /* Cells come from a generator, so that a short script can still produce a dense map. */
  uint32_t state = draw_integer(script, 65536), changed_sixteenths = draw_integer(script, 17);
  for (int cell = 0; cell < first_side * second_side; cell++) {
    state = state * 1664525 + 1013904223;
    float other_cost =
        COSTS[(state >> 12) % (is_uniform ? UNIFORM_COST_COUNT : ARRAY_LENGTH(COSTS))];
    model->costs[cell] = state >> 28 < changed_sixteenths ? other_cost : 1;
  }
}

static WsGrid *load_grid(WsContext *context, const GridModel *model) {
  WsGrid *grid;
  RETRY_NULL(grid, ws_grid_create(context, (uint32_t)model->width, (uint32_t)model->height,
                                  model->moves, model->corners, model->diagonal_cost));
  memcpy(ws_grid_get_costs(grid), model->costs, sizeof(float) * model->width * model->height);
  CHECK(ws_grid_load(grid, &(WsBadCost){}) == WS_OK);
  return grid;
}

/* Replaces the grid with a saved and restored copy, sometimes without its caches. */
static void save_and_restore_grid(GridFixture *fixture) {
  bool is_model_only = draw_one_in(fixture->script, 4);
  begin_save(ws_grid_measure(fixture->grid, is_model_only));
  ws_grid_save(fixture->grid, is_model_only);
  ws_grid_destroy(fixture->grid);
  RETRY_NULL(fixture->grid, (begin_restore(), ws_grid_restore(fixture->script->context)));
  end_restore();
  if (fixture->paused_search) ws_search_bind(fixture->paused_search, fixture->grid);
  if (fixture->dynamic_field) ws_search_bind(fixture->dynamic_field, fixture->grid);
  if (fixture->world_search) ws_search_bind(fixture->world_search, fixture->grid);
}

static void run_edits_and_queries(Script *script, void (*run_query)(GridFixture *)) {
  GridFixture fixture = {.script = script, .default_radius_index = draw_integer(script, 256)};
  bool is_uniform = !draw_one_in(script, 2), skips_edge_overrides = !draw_one_in(script, 3),
       uses_index = draw_one_in(script, 3);
  draw_model(script, &fixture.model, is_uniform);
  fixture.grid = load_grid(script->context, &fixture.model);
  while (script->remaining_bytes > 0) {
    uint32_t action = draw_integer(script, 16);
    if (action < 3)
      fill_rectangle(&fixture, is_uniform && action > 0);
    else if (action == 3)
      set_costs(&fixture, is_uniform);
    else if (action == 4 && !skips_edge_overrides)
      set_move(&fixture);
    else if (action == 5 && !skips_edge_overrides)
      set_link(&fixture);
    else if (action < 8 && uses_index)
      prepare_grid(&fixture);
    else if (action == 8 && draw_one_in(script, 4))
      save_and_restore_grid(&fixture);
    else
      run_query(&fixture);
    size_t bytes = get_cell_count(&fixture) * sizeof(float);
    CHECK(memcmp(ws_grid_get_costs(fixture.grid), fixture.model.costs, bytes) == 0);
  }
  ws_grid_destroy(fixture.grid);
  if (fixture.paused_search) ws_search_destroy(fixture.paused_search);
  ws_search_destroy(fixture.dynamic_field);
  ws_search_destroy(fixture.world_search);
}

void run_grid_script(Script *script) { run_edits_and_queries(script, run_grid_query); }

/* World queries borrow the grid's bitboards and components, so grid queries run between them. */
static void run_mixed_query(GridFixture *fixture) {
  (draw_one_in(fixture->script, 8) ? run_grid_query : run_world_query)(fixture);
}

void run_world_script(Script *script) { run_edits_and_queries(script, run_mixed_query); }
