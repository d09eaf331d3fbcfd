/* Square and hexagonal grids. A cell is y * width + x. Every `grid` parameter is the grid that the
 * call reads or edits. */
#ifndef WAYSTAR_GRID_H
#define WAYSTAR_GRID_H

#include "waystar/search.h"

typedef struct WsGrid WsGrid;

constexpr int32_t WS_MAX_SIDE = 1 << 14;
constexpr int32_t WS_MAX_CELLS = 1 << 25;
/* At a diagonal cost of 2, ties make the pruning rules of jump point search lose paths. */
constexpr double WS_MAX_JUMP_DIAGONAL_COST = 1.99;

typedef enum WsMoves {
  WS_MOVES_4,
  WS_MOVES_8,
  WS_MOVES_HEX_ODD_R,
  WS_MOVES_HEX_EVEN_R,
  WS_MOVES_HEX_ODD_Q,
  WS_MOVES_HEX_EVEN_Q,
} WsMoves;

typedef enum WsCorners { WS_CORNERS_AVOID, WS_CORNERS_CUT, WS_CORNERS_SQUEEZE } WsCorners;

/* A waypoint is x | y << WS_WAYPOINT_BITS, plus flags. The cells between two waypoints lie on a
 * straight or diagonal line. */
constexpr int32_t WS_WAYPOINT_BITS = 14;
constexpr int32_t WS_WAYPOINT_LINKED = 1 << 28;    /* reached by a link, so no cells lie between */
constexpr int32_t WS_WAYPOINT_COLLINEAR = 1 << 29; /* not a turn */
static_assert(WS_MAX_SIDE <= 1 << WS_WAYPOINT_BITS &&
              1 << 2 * WS_WAYPOINT_BITS <= WS_WAYPOINT_LINKED);

constexpr int32_t WS_HEADING_LINK = 8; /* headings 0 to 7 are steps */
constexpr int32_t WS_HEADING_NONE = -1;
/* For `within`: the unit's position, and not any other cell of it, must be on a goal. */
constexpr int32_t WS_WITHIN_NONE = -1;
constexpr int32_t WS_DEFAULT_SIZE = 1;

/* ---- Lifecycle ---- */

/* Allocates a grid. Write every cell's cost to ws_grid_get_costs, then call ws_grid_load.
 *   context        Owns the working memory of the grid's queries.
 *   width, height  Up to WS_MAX_SIDE each, and WS_MAX_CELLS together.
 *   moves          The neighbors of a cell.
 *   corners        Whether a diagonal step may pass a wall. For WS_MOVES_8 only.
 *   diagonal_cost  The length of a diagonal step, from 1 to 2. For WS_MOVES_8 only. */
[[nodiscard]] WS_API WsGrid *ws_grid_create(WsContext *context, uint32_t width, uint32_t height,
                                            WsMoves moves, WsCorners corners, double diagonal_cost);
WS_API void ws_grid_destroy(WsGrid *grid);
/* Row-major costs, INFINITY for a wall. Write them only before ws_grid_load. */
WS_API float *ws_grid_get_costs(WsGrid *grid);

/* A cost that is not above 0. */
typedef struct WsBadCost {
  double cost;
  uint32_t cell;
} WsBadCost;

/* Derives all other data from the costs, links and forbidden moves. It completes a new grid, and
 * repairs one whose last call was terminated. WS_REJECTED fills `bad_cost`, and the grid may then
 * only be destroyed. */
[[nodiscard]] WS_API WsStatus ws_grid_load(WsGrid *grid, WsBadCost *bad_cost);

/* The bytes that ws_grid_save transfers with the same `is_model_only`. */
WS_API uint32_t ws_grid_measure(WsGrid *grid, bool is_model_only);
/* Writes the grid to WsHost.transfer. `is_model_only` leaves out the index and other caches. */
WS_API void ws_grid_save(WsGrid *grid, bool is_model_only);
/* Reads a grid into `context` from WsHost.transfer. */
[[nodiscard]] WS_API WsGrid *ws_grid_restore(WsContext *context);

/* ---- Edits, which return WS_OK or WS_UNCHANGED ---- */

/* Gives `cost` to the rectangle of `width` by `height` cells whose top left is (`x`, `y`). */
[[nodiscard]] WS_API WsStatus ws_grid_fill(WsGrid *grid, uint32_t x, uint32_t y, uint32_t width,
                                           uint32_t height, float cost);
/* Replaces every cell's cost with that in `costs`. WS_REJECTED fills `bad_cost`. */
[[nodiscard]] WS_API WsStatus ws_grid_set_costs(WsGrid *grid, const float *costs,
                                                WsBadCost *bad_cost);
/* Sets whether the step from `from` to `to` `is_allowed`. WS_REJECTED if there is no such step. */
[[nodiscard]] WS_API WsStatus ws_grid_set_move(WsGrid *grid, uint32_t from, uint32_t to,
                                               bool is_allowed);
/* Sets the `cost` of the one-way link from `from` to `to`. INFINITY removes it. */
[[nodiscard]] WS_API WsStatus ws_grid_set_link(WsGrid *grid, uint32_t from, uint32_t to,
                                               double cost);

/* ---- Index ---- */

/* Continues building or repairing an index that speeds up later paths. It reads a snapshot of the
 * grid from its first call, and the finished index follows any later edits. work      About how
 * many nanoseconds to spend. 0 discards an unfinished index. progress  Set to the fraction done if
 * the status is WS_RUNNING. */
[[nodiscard]] WS_API WsStatus ws_grid_prepare(WsGrid *grid, uint32_t work, double *progress);
/* The size of the index in bytes, or 0 if none is in use. */
WS_API uint32_t ws_grid_measure_index(const WsGrid *grid);

/* ---- Queries ---- */

/* What moves, and the rules that apply to it in one query. */
typedef struct WsUnit {
  double turn_cost; /* for paths and ranges: added at each change of heading */
  WsIdList avoid;   /* cells treated as walls, unless the unit covers them at its start */
  WsIdList stop_at; /* a unit that covers one of these cells cannot move on, except at its start */
  uint32_t size;    /* it covers size x size cells, right and down from its position */
  int32_t facing;   /* at the start: a result of ws_grid_get_heading, or WS_HEADING_NONE */
} WsUnit;

WsUnit ws_get_default_unit(void);

/* The heading of the step from `cell` by (`dx`, `dy`), or WS_HEADING_NONE if there is none. */
WS_API int32_t ws_grid_get_heading(const WsGrid *grid, uint32_t cell, int32_t dx, int32_t dy);

typedef struct WsGridPathQuery {
  WsSearchOptions options;
  WsUnit unit;
  WsIdList goals;
  uint32_t start;
  int32_t within; /* maximum steps from a goal to the nearest cell of the unit, or WS_WITHIN_NONE */
  bool allows_partial;      /* if no goal can be reached, end at the closest cell that can */
  bool is_pruning_disabled; /* open every neighbor, even those that no cheapest path needs */
  /* Of equally cheap paths, prefer one that follows straight lines. Ignored with a turn cost. */
  bool follows_lines;
} WsGridPathQuery;

/* A query from `start` to `goals`, with the default for every option. */
WsGridPathQuery ws_get_default_grid_path_query(uint32_t start, WsIdList goals);

/* Answers `query`. WS_OK fills `path`, and WS_NOT_FOUND only its `expanded_count`. */
[[nodiscard]] WS_API WsStatus ws_grid_find_path(WsGrid *grid, const WsGridPathQuery *query,
                                                WsPath *path);
/* A paused search for `query`. */
[[nodiscard]] WS_API WsSearch *ws_grid_create_search(WsGrid *grid, const WsGridPathQuery *query);

typedef struct WsFlowFieldQuery {
  WsUnit unit;
  WsIdList goals;
  double max_cost; /* cells from which the goals cost more are left unreachable */
  int32_t within;  /* as in WsGridPathQuery */
} WsFlowFieldQuery;

/* The arrays are indexed by cell. */
typedef struct WsFlowField {
  double max_float32_cost;   /* as in WsPath */
  const double *costs;       /* INFINITY where no goal can be reached */
  const int32_t *next_cells; /* -1 at a goal, and where no goal can be reached */
  const uint8_t *headings;   /* of the step to the next cell, or else WS_HEADING_LINK */
  WsSearch *search;          /* owns `costs` and `next_cells`; the caller destroys it */
} WsFlowField;

/* Fills `field` with the cheapest next step from every cell to the goals of `query`. */
[[nodiscard]] WS_API WsStatus ws_grid_build_flow_field(WsGrid *grid, const WsFlowFieldQuery *query,
                                                       WsFlowField *field);

/* A flow field for `query`, as a paused search. It is ready when ws_search_run returns
 * WS_NOT_FOUND, and ws_search_repair makes it follow edits, also after that. */
[[nodiscard]] WS_API WsSearch *ws_grid_create_dynamic_flow_field(WsGrid *grid,
                                                                 const WsFlowFieldQuery *query);

/* Consecutive cells of a dynamic flow field. */
typedef struct WsFieldChunk {
  WsFlowField field; /* its arrays start at `first_cell`, and belong to the context */
  uint32_t first_cell;
  uint32_t cell_count;
} WsFieldChunk;

/* Fills `chunk` with the next cells of `field` that may have changed since they were last exported,
 * or returns WS_NOT_FOUND. `first_cell` is 0 at first, and then the end of the previous chunk. Call
 * it after a run, or after a repair that returned WS_RUNNING. Until the field is ready, a cell that
 * costs INFINITY may keep its earlier next cell. The next cells are legal steps and form no cycle.
 */
[[nodiscard]] WS_API WsStatus ws_grid_export_field_changes(WsSearch *field, uint32_t first_cell,
                                                           WsFieldChunk *chunk);

typedef struct WsRangeQuery {
  WsUnit unit;
  double max_cost;
  uint32_t start;
} WsRangeQuery;

typedef struct WsRangeItem {
  double cost;
  uint32_t cell;
  uint32_t heading;   /* of the step into `cell`; WS_HEADING_LINK for a link or the start */
  int32_t parent;     /* the index of an earlier item, or -1 */
  uint32_t is_repeat; /* an earlier item has this cell, with another heading */
} WsRangeItem;

typedef struct WsRange {
  double max_float32_cost;  /* as in WsPath */
  const WsRangeItem *items; /* cheapest first */
  uint32_t count;
} WsRange;

/* Fills `range` with the cells that cost at most `query->max_cost` to reach. */
[[nodiscard]] WS_API WsStatus ws_grid_find_range(WsGrid *grid, const WsRangeQuery *query,
                                                 WsRange *range);

typedef struct WsSmoothQuery {
  WsUnit unit;
  WsIdList cells; /* every cell of a path, in order; at least one */
} WsSmoothQuery;

typedef struct WsPolyline {
  double cost;
  WsIdList cells;
  uint32_t rejected_index; /* after WS_REJECTED: index of the first cell the unit cannot enter */
} WsPolyline;

/* Fills `polyline` with straight segments that cost no more than the path in `query`. */
[[nodiscard]] WS_API WsStatus ws_grid_smooth(WsGrid *grid, const WsSmoothQuery *query,
                                             WsPolyline *polyline);

/* Sets `index` to that of the first cell of the path in `query`, from `start_index` on, that the
 * unit cannot stand on or step to. WS_NOT_FOUND if there is none. */
[[nodiscard]] WS_API WsStatus ws_grid_find_first_blocked(WsGrid *grid, const WsSmoothQuery *query,
                                                         uint32_t start_index, uint32_t *index);

typedef struct WsDisconnectQuery {
  WsIdList walls; /* cells that would become walls */
  WsIdList starts;
  uint32_t goal;
  uint32_t size; /* as in WsUnit */
} WsDisconnectQuery;

/* WS_OK if a start in `query` has a path to its goal and would have none, else WS_NOT_FOUND. */
[[nodiscard]] WS_API WsStatus ws_grid_find_disconnection(WsGrid *grid,
                                                         const WsDisconnectQuery *query);
/* WS_OK if a unit of `size` has a path from `from` to `to`, else WS_NOT_FOUND. */
[[nodiscard]] WS_API WsStatus ws_grid_find_connection(WsGrid *grid, uint32_t from, uint32_t to,
                                                      uint32_t size);
/* WS_OK if a unit of `size` can move straight from `from` to `to`, else WS_NOT_FOUND. */
[[nodiscard]] WS_API WsStatus ws_grid_find_line_of_sight(WsGrid *grid, uint32_t from, uint32_t to,
                                                         uint32_t size);
/* Fills `neighbors` with the cells that are one step or link from `cell`. */
[[nodiscard]] WS_API WsStatus ws_grid_list_neighbors(WsGrid *grid, uint32_t cell,
                                                     WsIdList *neighbors);
/* Fills `violations` for `heuristic`, as the heuristic of a search for `goal`. */
[[nodiscard]] WS_API WsStatus ws_grid_check_heuristic(WsGrid *grid, uint32_t goal,
                                                      WsHeuristic heuristic,
                                                      WsViolationList *violations);

#endif
