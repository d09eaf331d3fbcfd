/* The state of a grid search, and the functions that its strategies share. */
#ifndef WS_GRID_SEARCH_GRID_SEARCH_H
#define WS_GRID_SEARCH_GRID_SEARCH_H

#include "grid/derived/unit_steps.h"
#include "grid/model/point_tree.h"
#include "grid/search/fast_paths.h"
#include "grid/search/heuristic.h"
#include "index/guided_search.h"

typedef enum SearchMode { MODE_PATH, MODE_FLOW_FIELD, MODE_RANGE } SearchMode;

/* The successive targets of a query with `allows_partial`. Fallback goals are tried twice, because
 * the first failure refines the component labels. */
typedef enum TargetSet {
  TARGET_GOALS,
  TARGET_FALLBACK_GOALS,
  TARGET_FALLBACK_GOALS_RETRY,
  TARGET_ALL_REACHABLE
} TargetSet;

typedef enum SearchStrategy {
  STRATEGY_NEIGHBORS,
  STRATEGY_DELTA_STEPPING,
  STRATEGY_JUMP_POINTS,
  STRATEGY_DIRECT_PATH
} SearchStrategy;

/* Bounds on the extra work of delta stepping; see delta_stepping_control.c. */
typedef struct DeltaSteppingControl {
  double width;                /* of a bucket, in key units */
  double key;                  /* of the current bucket, also during an exact phase */
  double exact_key;            /* every node with a lower f was closed in exact order */
  uint32_t overfull_threshold; /* expansion count above which the current bucket is overfull */
  uint32_t exact_phase_end; /* expansion count at which to review the exact phase; 0 outside one */
  uint32_t refill_count;    /* closed flow field cells overwritten by straight runs */
  uint32_t discounted_expansion_count; /* expansions wasted by wider buckets or earlier attempts */
} DeltaSteppingControl;

/* The seen nodes that are nearest to a goal, for `allows_partial`. */
typedef struct ClosestNodes {
  IdList nodes;
  int64_t distance;
  uint32_t measured_count; /* of the seen nodes */
} ClosestNodes;

typedef struct GridSearch {
  WsSearch base;
  WsGrid *grid;
  UnitView view;
  uint32_t features; /* a set of Feature */
  double turn_cost;
  int32_t facing, within;
  bool is_pruning_disabled;
  bool follows_lines; /* for a paused search; see follow_straight_lines */
  SearchMode search_mode;
  SearchStrategy strategy;
  bool needs_goal_test;            /* nodes other than base.goal may be goals or range items */
  bool has_goal_cell_set;          /* `goal_cells` is complete; if false, `goal_tree` is queried */
  bool is_jump_search_provisional; /* see review_jump_search */
  uint32_t jumped_cell_count;      /* total length of the jumps to the expanded nodes */
  uint32_t jump_point_count;
  bool is_pruning_enabled; /* neighbor expansion opens only jump point successors */
  Heuristic heuristic;
  IdSet goal_cells;
  IdList fallback_goals;      /* replace unreachable goals, with `allows_partial` */
  IdList indexed_goals;       /* a copy of `goal_cells` that planning leaves alone */
  LIST(KnownSuffix) suffixes; /* of the path in the index; see HierarchyGuide */
  GoalArea area;              /* its `goals` is valid only while the search is planned */
  PointTree goal_tree;
  ClosestNodes closest;
  DeltaSteppingControl delta_stepping;
  struct BucketBatch *batch; /* set while expand_bucket_batches runs */
  IdList path;
  StepList steps;
  uint32_t range_item_count; /* WsRangeItem items written so far */
  double *unbiased_costs;    /* of a dynamic flow field with a diagonal bias, by cell */
} GridSearch;

constexpr uint32_t HEADING_BITS = 3;
static_assert((uint64_t)WS_MAX_CELLS << HEADING_BITS << DIRECTION_BITS <= 1ULL << 32,
              "a parent link must fit any node in 32 bits");

ALWAYS_INLINE GridSearch *as_grid_search(WsSearch *search) { return (GridSearch *)search; }

/* The length of WsSearch.block_states. */
ALWAYS_INLINE uint32_t get_block_count(const WsGrid *grid) {
  return ((grid->cell_count - 1) >> BLOCK_BITS) + 1;
}

ALWAYS_INLINE bool can_unit_occupy(const GridSearch *search, uint32_t cell) {
  return unit_view_fits(&search->view, search->grid, cell);
}

/* Whether a path may continue through `node`, which has been seen. */
ALWAYS_INLINE bool may_expand_node(const GridSearch *search, uint32_t node) {
  const NodeStore *nodes = &search->base.workspace.nodes;
  return !unit_view_must_stop(&search->view, search->grid, node >> search->base.node_shift) ||
         get_link_direction(nodes->parent_link[nodes_get_slot(nodes, node)]) == DIRECTION_START;
}

ALWAYS_INLINE bool may_use_fast_path(const GridSearch *search, FastPath fast_path) {
  return supports_features(fast_path, search->features);
}

ALWAYS_INLINE GoalArea get_goal_area(const GridSearch *search) {
  if (search->within == WS_WITHIN_NONE) return (GoalArea){&search->base.goals, 0, 0};
  return (GoalArea){&search->base.goals, search->within, (int32_t)search->view.size - 1};
}

/* planner.c */
GridSearch *grid_search_create(WsGrid *grid, const WsGridPathQuery *query, SearchMode search_mode);
void grid_search_recycle(GridSearch *search);
/* What `search` adds to each diagonal step; see get_diagonal_bias. */
double get_search_bias(const GridSearch *search);
/* Runs a flow field or range search until its queue is empty. */
bool grid_search_run_to_completion(GridSearch *search);

/* A search backwards from the goals of `query`, or nullptr if memory runs out. */
GridSearch *create_flow_field_search(WsGrid *grid, const WsFlowFieldQuery *query);
/* A finished search backwards from the goals of `query`, or nullptr if memory runs out. */
GridSearch *compute_flow_field(WsGrid *grid, const WsFlowFieldQuery *query);

/* goal_set.c */
/* Lists the cells if that is fast for a plain search, or if there are at most `max_cell_count`. */
bool collect_goal_cells(GridSearch *search, uint32_t max_cell_count);
bool may_reach_any_goal(GridSearch *search);
bool test_goal_node(GridSearch *search, uint32_t node);

/* closest.c */
bool find_fallback_goals(GridSearch *search);
/* Updates `closest` with the nodes seen since the last call. */
bool update_closest_nodes(GridSearch *search);
/* Returns the node in closest.nodes with the lowest g. */
uint32_t select_closest_node(const GridSearch *search);

/* neighbor_expansion.c, jump_point_search.c */
/* Expands one node with the generic step function. */
void expand_general_node(WsSearch *base, uint32_t node, double g, uint32_t parent_link);
/* Expands one node of a jump search by single steps. */
void expand_boundary_cell(GridSearch *search, uint32_t cell, double g, uint32_t parent_link);
void advance_neighbor_search(GridSearch *search, uint32_t budget);
void advance_jump_search(GridSearch *search, uint32_t budget);

/* SearchOperations.get_parent_step_cost */
double get_grid_parent_step_cost(WsSearch *base, uint32_t node, uint32_t parent_link);

/* adjacent_cells.c: SearchOperations.list_adjacent, for a unit of `size` and for a grid search */
bool append_adjacent_cells(const WsGrid *grid, uint32_t cell, uint32_t size, bool is_edited,
                           IdList *cells);
bool list_adjacent_cells(WsSearch *base, uint32_t cell, bool is_edited, IdList *cells);

/* delta_stepping.c: returns early if a bucket is overfull or re-expansions are excessive */
void expand_bucket_batches(GridSearch *search, uint32_t budget);

/* delta_stepping_control.c */
bool supports_delta_stepping(const GridSearch *search);
void configure_delta_stepping(GridSearch *search);
/* The range of keys that the queue's ring should cover. */
double get_queue_span(const GridSearch *search);
void advance_delta_stepping(GridSearch *search, uint32_t budget);

/* An exact phase makes the path depend on the order of expansion. That order depends on the
 * `step_count` passed to ws_search_run, so a search with pruning disabled has no exact phase. Nor
 * has a repaired search, whose closed nodes are not ordered by f. */
ALWAYS_INLINE bool allows_exact_phase(const GridSearch *search) {
  return search->search_mode == MODE_PATH && !search->is_pruning_disabled &&
         !search->base.progress.is_edited;
}

ALWAYS_INLINE bool is_bucket_overfull(const GridSearch *search) {
  return search->base.progress.expanded_count > search->delta_stepping.overfull_threshold &&
         allows_exact_phase(search);
}

/* Whether too many nodes have been expanded more than once. */
ALWAYS_INLINE bool has_excess_reexpansions(const GridSearch *search) {
  uint32_t seen_count = search->base.workspace.nodes.seen.ids.count;
  return search->base.progress.expanded_count >
         search->delta_stepping.discounted_expansion_count + seen_count + seen_count / 16 + 32;
}

/* path_extraction.c */
bool has_optimal_direct_path(const GridSearch *search);
/* Stores the path to progress.end_node in search->path. The view must be applied. */
bool trace_grid_path(GridSearch *search);
bool report_grid_path(WsSearch *base, WsPath *path);

/* line_tie_break.c */
/* Replaces `path`, which the unit of `search` can follow, with one of the same cost that keeps to
 * the straight lines between its corners. The view must be reverted. */
[[nodiscard]] bool follow_straight_lines(GridSearch *search, WsPath *path);

/* field_export.c */
/* Rewrites the g and the parent links of `count` cells from `first_cell` into the arrays of a
 * WsFlowField. Only closed cells get a next cell. The arrays are padded to a multiple of 4. */
void export_field_cells(const WsGrid *grid, uint32_t first_cell, uint32_t count, double *costs,
                        uint32_t *parent_links, uint8_t *headings);

/* known_path.c. The first two require the view to be applied. */
/* A fast test that the unit can take every step of `path`, which may fail even so. Requires
 * JUMP_PRUNING. */
bool are_runs_clear(const GridSearch *search, const WsPath *path);
/* Follows `path` backwards while the unit can take its steps, and lists the cells in `suffixes`.
 * Returns its cost for the unit, with `bias` for each diagonal, or NaN if memory runs out. */
double list_suffixes(GridSearch *search, const WsPath *path, double bias);
/* See HierarchyGuide. */
bool report_joined_path(WsSearch *base, uint32_t index, WsPath *path);

/* field_costs.c */
/* Makes the entries of `costs` for `cells` the true costs along the field's parent links. Those
 * with a positive sign must already be. */
[[nodiscard]] bool sum_field_costs(const GridSearch *search, double *costs, WsIdList cells);
/* Replaces the g of each cell in a finished flow field with its true cost. */
[[nodiscard]] bool remove_field_bias(GridSearch *search);

/* range_listing.c */
/* Prefetches the nodes of a small range, so that cache misses on a large grid overlap. */
void prefetch_range(const GridSearch *search);
void append_range_item(GridSearch *search, uint32_t node);

ALWAYS_INLINE bool is_grid_goal(WsSearch *base, uint32_t node) {
  GridSearch *search = as_grid_search(base);
  return node == base->goal || (UNLIKELY(search->needs_goal_test) && test_goal_node(search, node));
}

#endif
