/* A script is any string of bytes, read as a series of calls on the library. Each result is checked
 * against a reference model. The random tests, allocation tests and fuzzer all run scripts. */
#ifndef TESTS_SCRIPT_H
#define TESTS_SCRIPT_H

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "waystar/graph.h"
#include "waystar/grid.h"
#include "waystar/states.h"

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) ((condition) ? (void)0 : fail_check(__FILE__, __LINE__, #condition))
#define DRAW_ELEMENT(script, array) (array)[draw_integer(script, ARRAY_LENGTH(array))]

typedef struct Script {
  WsContext *context;
  WsPath path; /* the latest result */
  const uint8_t *bytes;
  size_t remaining_bytes;
  uint64_t hash; /* of the results so far */
} Script;

[[noreturn]] void fail_check(const char *file, int line, const char *condition);

/* Runs a script and returns the hash of its results. */
uint64_t run_script(WsContext *context, const uint8_t *bytes, size_t size);
/* A context whose host has the transfer function of saved_bytes.c. */
WsContext *create_context(void);
void run_grid_script(Script *script);
void run_world_script(Script *script);
void run_graph_script(Script *script);
void run_states_script(Script *script);

/* A number below `limit`, or 0 once the script is exhausted. */
uint32_t draw_integer(Script *script, uint32_t limit);
/* True about one time in `denominator`, and never once the script is exhausted. */
static inline bool draw_one_in(Script *script, uint32_t denominator) {
  return draw_integer(script, denominator) == denominator - 1;
}
void hash_output(Script *script, const void *output, size_t size);

static inline bool is_close_to(double actual, double expected) {
  return actual == expected || (isfinite(expected) && fabs(actual - expected) <= 1e-9 * expected);
}

/* Draws the algorithm, weight and maxCost, in the combinations that callers may pass. */
void draw_search_options(Script *script, WsSearchOptions *options, bool allows_bfs,
                         bool allows_jps);
/* Checks `path` against `optimal_cost`. `path_cost` is its path's cost in the model. */
void check_search_result(const WsPath *path, const WsSearchOptions *options, WsStatus status,
                         double path_cost, double optimal_cost);
/* Repairs `search` in slices of a drawn size. Stops early at random if `may_pause`. */
WsStatus repair_search(Script *script, WsSearch *search, bool may_pause);
/* Runs `search` for a drawn number of steps, and sometimes checks its open list. */
WsStatus advance_search(Script *script, WsSearch *search, bool has_headings);

/* Enough work to finish an index, or to leave it half built, or 0 to abandon it. */
uint32_t draw_work_budget(Script *script);
/* Checks the `status` of one prepare call, and returns whether `work` requires another call. */
bool should_continue_preparing(WsStatus status, uint32_t work, double progress,
                               uint32_t index_bytes, bool *is_first_build);

/* ---- Allocation failure ---- */

/* Fails the allocation after the next `success_count`, and with `is_persistent` every later one
 * until the library reports it. A negative count fails none. */
void inject_allocation_failure(long success_count, bool is_persistent);
bool has_allocation_failed();
/* Whether the status is out of memory, which only an injected failure may cause. If so, ends a
 * persistent failure. */
[[nodiscard]] bool handle_out_of_memory(int32_t status);
/* The library is compiled to call this in place of realloc, its one source of memory. */
void *fallible_realloc(void *block, size_t size);

#define RETRY(status, call)                                                                        \
  do (status) = (call);                                                                            \
  while (handle_out_of_memory(status))
#define RETRY_NULL(pointer, call)                                                                  \
  do (pointer) = (call);                                                                           \
  while (!(pointer) && handle_out_of_memory(WS_OUT_OF_MEMORY))

#endif
