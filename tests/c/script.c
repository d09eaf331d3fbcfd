#include "script.h"

#include "saved_bytes.h"

[[noreturn]] void fail_check(const char *file, int line, const char *condition) {
  (void)fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
  abort();
}

WsContext *create_context(void) {
  WsContext *context;
  RETRY_NULL(context, ws_context_create());
  ws_context_set_host(context, (WsHost){.transfer = transfer_saved_bytes});
  return context;
}

uint64_t run_script(WsContext *context, const uint8_t *bytes, size_t size) {
  static void (*const runners[])(Script *) = {run_grid_script,  run_grid_script,  run_grid_script,
                                              run_world_script, run_world_script, run_graph_script,
                                              run_states_script};
  Script script = {.context = context, .bytes = bytes, .remaining_bytes = size};
  DRAW_ELEMENT(&script, runners)(&script);
  return script.hash;
}

uint32_t draw_integer(Script *script, uint32_t limit) {
  uint32_t value = 0;
  for (int bytes = limit > 256 ? 2 : 1; bytes > 0 && script->remaining_bytes > 0;
       bytes--, script->remaining_bytes--) {
    value = value << 8 | *script->bytes++;
  }
  return value % limit;
}

void hash_output(Script *script, const void *output, size_t size) {
  const uint8_t *bytes = output;
  for (size_t i = 0; i < size; i++) script->hash = (script->hash ^ bytes[i]) * 0x100000001b3 + 1;
}

void draw_search_options(Script *script, WsSearchOptions *options, bool allows_bfs,
                         bool allows_jps) {
  uint32_t algorithm =
      draw_one_in(script, 2) ? draw_integer(script, WS_ALGORITHM_JPS + 1) : WS_ALGORITHM_AUTO;
  if (algorithm == WS_ALGORITHM_BFS && !allows_bfs) algorithm = WS_ALGORITHM_DIJKSTRA;
  if (algorithm == WS_ALGORITHM_JPS && !allows_jps) algorithm = WS_ALGORITHM_ASTAR;
  options->algorithm = algorithm;
  bool takes_weight = algorithm <= WS_ALGORITHM_ASTAR || algorithm == WS_ALGORITHM_JPS;
  if (takes_weight && draw_one_in(script, 8)) options->weight = 1 + draw_integer(script, 16) / 4.0;
  if (draw_one_in(script, 8)) options->max_cost = draw_integer(script, 256) / 4.0;
}

void check_search_result(const WsPath *path, const WsSearchOptions *options, WsStatus status,
                         double path_cost, double optimal_cost) {
  bool is_bfs = options->algorithm == WS_ALGORITHM_BFS;
  if (status == WS_NOT_FOUND) {
    CHECK(isinf(optimal_cost) || optimal_cost > options->max_cost ||
          (is_bfs && isfinite(options->max_cost)));
    return;
  }
  CHECK(status == WS_OK && isfinite(optimal_cost));
  CHECK(is_close_to(path->cost, path_cost));
  CHECK(path->cost <= options->max_cost * (1 + 1e-6));
  if (path->is_optimal) CHECK(is_close_to(path->cost, optimal_cost));
  if (is_bfs || options->algorithm == WS_ALGORITHM_GREEDY) return;
  CHECK(path->cost <= optimal_cost * options->weight * (1 + 1e-9));
  if (options->weight == 1 && options->heuristic == WS_HEURISTIC_DEFAULT) CHECK(path->is_optimal);
}

static void check_open_list(WsSearch *search, bool has_headings) {
  WsIdList nodes;
  if (handle_out_of_memory(ws_search_list_seen(search, &nodes))) return;
  uint32_t open_count = 0;
  for (uint32_t i = 0; i < nodes.count; i++) {
    open_count += (nodes.ids[i] & 3) == WS_STATE_OPEN;
  }
  if (handle_out_of_memory(ws_search_list_open(search, &nodes))) return;
  CHECK(nodes.count == open_count);
  /* With turn costs a cell can be closed for one heading and open for another. */
  if (open_count == 0 || has_headings) return;
  WsNodeScores scores;
  CHECK(handle_out_of_memory(ws_search_inspect(search, nodes.ids[0], &scores)) ||
        scores.state == WS_STATE_OPEN);
}

WsStatus repair_search(Script *script, WsSearch *search, bool may_pause) {
  static const uint32_t budgets[] = {WS_NO_LIMIT, 1, 5};
  uint32_t steps = DRAW_ELEMENT(script, budgets);
  WsStatus status;
  do RETRY(status, ws_search_repair(search, steps));
  while (status == WS_RUNNING && !(may_pause && draw_one_in(script, 2)));
  CHECK(status == WS_OK || ws_search_run(search, 1, false, &script->path) == WS_STALE);
  return status;
}

WsStatus advance_search(Script *script, WsSearch *search, bool has_headings) {
  static const uint32_t budgets[] = {WS_NO_LIMIT, 1, 1, 3, 20};
  uint32_t steps = DRAW_ELEMENT(script, budgets);
  WsStatus status;
  RETRY(status, ws_search_run(search, steps, steps > 3, &script->path));
  if (status != WS_RUNNING) return status;
  CHECK(steps != WS_NO_LIMIT);
  WsExpansion expansion;
  if (steps == 1 && !handle_out_of_memory(ws_search_get_last_expansion(search, &expansion))) {
    hash_output(script, &expansion.scores.node, sizeof expansion.scores.node);
  }
  if (draw_one_in(script, 2)) check_open_list(search, has_headings);
  return status;
}

uint32_t draw_work_budget(Script *script) {
  static const uint32_t budgets[] = {WS_NO_LIMIT, WS_NO_LIMIT, WS_NO_LIMIT, 0, 1, 3000, 100000};
  return DRAW_ELEMENT(script, budgets);
}

bool should_continue_preparing(WsStatus status, uint32_t work, double progress,
                               uint32_t index_bytes, bool *is_first_build) {
  if (handle_out_of_memory(status) || work == 0) return false;
  /* The first build may have begun before edits that suspend its index. */
  if (status == WS_OK && index_bytes == 0 && *is_first_build) {
    *is_first_build = false;
    return true;
  }
  if (status == WS_RUNNING)
    CHECK(progress >= 0 && progress <= 1);
  else
    CHECK(status == WS_OK && index_bytes > 0);
  return status == WS_RUNNING && work == WS_NO_LIMIT;
}

static long remaining_successes = -1;
static bool is_failure_persistent, is_failing, has_failed;

void inject_allocation_failure(long success_count, bool is_persistent) {
  remaining_successes = success_count;
  is_failure_persistent = is_persistent;
  is_failing = has_failed = false;
}

bool has_allocation_failed() { return has_failed; }

bool handle_out_of_memory(int32_t status) {
  if (status != WS_OUT_OF_MEMORY) return false;
  CHECK(has_failed);
  is_failing = false;
  return true;
}

void *fallible_realloc(void *block, size_t size) {
  bool should_fail = remaining_successes == 0;
  if (remaining_successes >= 0) remaining_successes--;
  if (!should_fail && !is_failing) return realloc(block, size);
  has_failed = true;
  is_failing = is_failure_persistent;
  return nullptr;
}
