/* The options and results of any search, and searches that pause. */
#ifndef WAYSTAR_SEARCH_H
#define WAYSTAR_SEARCH_H

#include "waystar/common.h"

/* After its grid or graph is destroyed, a search may only be measured, saved, bound or destroyed.
 */
typedef struct WsSearch WsSearch;

typedef enum WsAlgorithm {
  WS_ALGORITHM_AUTO,
  WS_ALGORITHM_ASTAR,
  WS_ALGORITHM_DIJKSTRA,
  WS_ALGORITHM_BFS,
  WS_ALGORITHM_GREEDY,
  WS_ALGORITHM_JPS,
} WsAlgorithm;

typedef enum WsHeuristic {
  WS_HEURISTIC_DEFAULT,
  WS_HEURISTIC_MANHATTAN,
  WS_HEURISTIC_OCTILE,
  WS_HEURISTIC_CHEBYSHEV,
  WS_HEURISTIC_EUCLIDEAN,
  WS_HEURISTIC_ZERO,
  WS_HEURISTIC_USER, /* WsHost.call_heuristic */
} WsHeuristic;

typedef enum WsNodeState { WS_STATE_UNSEEN, WS_STATE_OPEN, WS_STATE_CLOSED } WsNodeState;

/* The relative error that storing a cell's cost as float32 can add to a sum. */
constexpr double WS_FLOAT32_ERROR = 0x1.01p-24;

constexpr double WS_DEFAULT_WEIGHT = 1;
constexpr double WS_DEFAULT_MAX_COST = __builtin_inf();

typedef struct WsSearchOptions {
  double weight;   /* of the heuristic; at least 1 */
  double max_cost; /* of the path */
  WsAlgorithm algorithm;
  WsHeuristic heuristic;
} WsSearchOptions;

WsSearchOptions ws_get_default_search_options(void);

/* Consecutive steps of a grid path that cost the same, apart from being straight or diagonal. A
 * link, and a step that includes a turn cost, is a run of its own. */
typedef struct WsCostRun {
  double straight_cost;
  double diagonal_cost;
  uint32_t step_count;
} WsCostRun;

typedef struct WsPath {
  double cost;
  /* On a grid, waypoints: see WS_WAYPOINT_BITS. In a world, the indices of the waypoints that are
   * reached by a link. */
  WsIdList nodes;
  uint32_t expanded_count;
  bool is_optimal;
  bool is_partial; /* it ends at the closest cell, and not at a goal */
  /* For a world only. */
  double length;
  const double *coordinates; /* the x and y of each waypoint */
  uint32_t waypoint_count;
  /* For a grid only. */
  const WsCostRun *cost_runs;
  uint32_t cost_run_count;
  double max_float32_cost; /* upper bound on the part of a path cost with WS_FLOAT32_ERROR */
} WsPath;

typedef struct WsNodeScores {
  double g, h, f;
  uint32_t node;
  int32_t parent; /* -1 if it has none */
  WsNodeState state;
} WsNodeScores;

typedef struct WsExpansion {
  WsNodeScores scores; /* of the expanded node */
  WsIdList opened;     /* node << 1, plus 1 if the node had been seen before */
} WsExpansion;

/* An overestimate if `next` is -1, and otherwise an edge on which the heuristic is inconsistent. */
typedef struct WsViolation {
  double h;
  double next_h;
  double cost; /* of the edge, or of the cheapest path if `next` is -1 */
  uint32_t node;
  int32_t next;
} WsViolation;

typedef struct WsViolationList {
  const WsViolation *items;
  uint32_t count;
} WsViolationList;

/* `search` may be nullptr. */
WS_API void ws_search_destroy(WsSearch *search);

/* Continues `search`, and returns WS_RUNNING, WS_OK or WS_NOT_FOUND. After a failure the next run
 * starts again.
 *   step_count   The maximum number of nodes to expand.
 *   may_overrun  Allows up to 127 more, so that the order of expansion ignores `step_count`.
 *   path         Filled by the run that finds it. `expanded_count` is set by every run. */
[[nodiscard]] WS_API WsStatus ws_search_run(WsSearch *search, uint32_t step_count, bool may_overrun,
                                            WsPath *path);

/* Adapts `search` to the edits of its grid or graph, keeping the nodes that they did not affect.
 * Returns WS_OK once it can be run or inspected again, or WS_RUNNING after invalidating
 * `step_count` nodes. Edits are logged from the first call on, so call it before the first run too.
 * The search starts again after a failure, after an edit that was not logged, or if it had
 * finished. */
[[nodiscard]] WS_API WsStatus ws_search_repair(WsSearch *search, uint32_t step_count);

typedef struct WsFrozenNodes {
  WsIdList nodes;
  uint32_t first_index; /* how many nodes earlier calls listed; 0 after a restart or a repair */
} WsFrozenNodes;

/* Stores the heuristic of the nodes that `search` has seen since the last call, and lists them in
 * `frozen`. Once it has finished and all are stored, edits to its graph do not change their scores.
 * Calling it after each run spreads the work. */
[[nodiscard]] WS_API WsStatus ws_search_freeze(WsSearch *search, WsFrozenNodes *frozen);

/* Fills `expansion` after a run of `search` for one step, or after the successors of one state. */
[[nodiscard]] WS_API WsStatus ws_search_get_last_expansion(WsSearch *search,
                                                           WsExpansion *expansion);
/* Fills `scores` for `node` of `search`. */
[[nodiscard]] WS_API WsStatus ws_search_inspect(WsSearch *search, uint32_t node,
                                                WsNodeScores *scores);
/* Fills `nodes` with the open nodes of `search`, in the order of expansion. */
[[nodiscard]] WS_API WsStatus ws_search_list_open(WsSearch *search, WsIdList *nodes);
/* Fills `nodes` with node << 2 | WsNodeState for every node that `search` has seen. */
[[nodiscard]] WS_API WsStatus ws_search_list_seen(WsSearch *search, WsIdList *nodes);

/* Returns the workspace of a paused `search` to its context. Call it before ws_search_save. */
WS_API void ws_search_compact(WsSearch *search);
/* The bytes that saving `search` transfers. Before ws_search_compact, it is an estimate. */
WS_API uint32_t ws_search_measure(WsSearch *search);
/* Writes `search` to WsHost.transfer. */
WS_API void ws_search_save(WsSearch *search);
/* Reads a search into `context` from WsHost.transfer. */
[[nodiscard]] WS_API WsSearch *ws_search_restore(WsContext *context);
/* Points `search` at `space`, its WsGrid or WsGraph, after either has been restored. */
WS_API void ws_search_bind(WsSearch *search, void *space);

#endif
