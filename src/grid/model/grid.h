/* A grid's cells, and everything derived from them. */
#ifndef WS_GRID_MODEL_GRID_H
#define WS_GRID_MODEL_GRID_H

#include <math.h>

#include "base/adjacency.h"
#include "base/id_set.h"
#include "grid/model/bitboard.h"
#include "index/index.h"
#include "search/edit_log.h"
#include "search/search.h"

typedef struct MinCost {
  float cost;
  uint32_t count; /* of cells with that cost */
} MinCost;

typedef struct RowCostRange {
  MinCost min_cost;
  float max_cost; /* of the open cells, or 0 */
} RowCostRange;

/* A few cells may cost much less than all others. Heuristics treat them as they do links, so that
 * they do not weaken the bound everywhere. */
enum { MAX_CHEAP_CELLS = 16 };
typedef struct CheapCells {
  float base_cost; /* no other cell costs less */
  uint32_t count;
  uint32_t cells[MAX_CHEAP_CELLS];
  bool is_current;
} CheapCells;

enum { LOG2_LINK_FILTER_BITS = 11, LINK_FILTER_BITS = 1 << LOG2_LINK_FILTER_BITS };

/* The cells with a forbidden move or a link. An override index is an index into `cells`. */
typedef struct EdgeOverrides {
  IdSet cells;
  uint8_t *blocked_directions; /* outgoing mask per cell; nullptr until a move is forbidden */
  Adjacency links;
  uint32_t blocked_move_count, one_way_blocked_count, link_count;
  struct LinkGroups
      *link_groups; /* the heuristic's summary of the links; allocated with the first link */
  bool are_link_groups_current;
  uint32_t link_version;                       /* increases with each edit of a link */
  uint32_t link_filter[LINK_FILTER_BITS / 32]; /* a Bloom filter of the ends of the links */
} EdgeOverrides;

typedef struct Component {
  uint32_t parent; /* union-find */
  uint32_t first_edge, visit_stamp;
  uint32_t cell_count; /* if is_connected: the size when labeled, plus cells opened since */
  bool is_connected;   /* false if the component may have been split */
} Component;

typedef struct ComponentEdge {
  uint32_t to, next;
} ComponentEdge;

/* Labels such that cells joined by two-way steps share a union-find root. Built lazily. */
typedef struct Components {
  uint32_t *labels;
  LIST(Component) entries;
  LIST(ComponentEdge) edges; /* one-way steps and links between components */
  uint32_t visit_stamp, visited_source;
  uint32_t search_work; /* spent by ws_grid_find_connection on searches since the last edit */
  bool are_edges_current, are_edge_endpoints_labeled;
} Components;

/* The positions at which a unit of size x size cells fits. */
typedef struct Clearance {
  Bitboard *bitboard;
  /* By position, the steps that are forbidden for any cell of the unit. nullptr if none is. */
  uint8_t *unit_blocked_directions;
  uint32_t size;
  uint32_t update_work; /* cells read by incremental updates since the last use */
} Clearance;

/* The number of valid costs before and after the cells, so that loops may read eight at a time. */
constexpr uint32_t COST_PADDING = 8;

/* A cell's row is computed by multiplying by row_reciprocal, which is exact with this many fraction
 * bits. */
constexpr uint32_t ROW_RECIPROCAL_BITS = 39;
static_assert((uint64_t)WS_MAX_CELLS * WS_MAX_SIDE <= 1ULL << ROW_RECIPROCAL_BITS);

struct WsGrid {
  float *costs; /* within padded_costs */
  Bitboard *open;
  /* Cells within one step of a cost change or of an edge override. Jumps stop at them. */
  Bitboard *boundary_mask;
  const MoveRules *rules;
  BitboardLayout layout;
  int32_t width, height;
  uint32_t cell_count;
  uint64_t row_reciprocal;
  int32_t parity_x, parity_y; /* 1 on the axis whose lines are staggered */
  int32_t offsets[DIRECTION_COUNT];
  double lengths[DIRECTION_COUNT];
  WsMoves moves;
  WsCorners corners;
  uint32_t version;

  MinCost min_cost;
  float max_cell_cost; /* of the open cells, or 0 */
  RowCostRange *row_cost_ranges;
  CheapCells cheap_cells; /* see get_cheap_cells */
  uint32_t open_count, boundary_count;
  uint64_t log_cost_sum; /* of the open cells */

  EdgeOverrides overrides;
  Components components;
  Indexes indexes;
  EditLog edit_log; /* of cells; an edit to a move or a link records both ends */
  LIST(Clearance) clearances;
  Attachment corner_graphs;       /* see world/corner_graph.h */
  uint32_t active_callback_count; /* user heuristic calls in progress */
  float *padded_costs;
  WsContext *context;
};

typedef struct Point {
  int32_t x, y;
} Point;

ALWAYS_INLINE Point grid_get_point(const WsGrid *grid, uint32_t cell) {
  ASSERT(cell < grid->cell_count);
  int32_t y = (int32_t)(cell * grid->row_reciprocal >> ROW_RECIPROCAL_BITS);
  return (Point){(int32_t)cell - y * grid->width, y};
}

ALWAYS_INLINE uint32_t grid_get_cell(const WsGrid *grid, int32_t x, int32_t y) {
  return (uint32_t)(y * grid->width + x);
}

ALWAYS_INLINE uint32_t grid_get_neighbor(const WsGrid *grid, uint32_t cell, uint32_t direction) {
  return cell + (uint32_t)grid->offsets[direction];
}

ALWAYS_INLINE bool grid_contains(const WsGrid *grid, int32_t x, int32_t y) {
  return (uint32_t)x < (uint32_t)grid->width && (uint32_t)y < (uint32_t)grid->height;
}

ALWAYS_INLINE bool grid_is_open(const WsGrid *grid, uint32_t cell) {
  return grid->costs[cell] < INFINITY;
}

ALWAYS_INLINE bool grid_is_hex(const WsGrid *grid) { return grid->moves > WS_MOVES_8; }

ALWAYS_INLINE bool grid_supports_jump_search(const WsGrid *grid) {
  return grid->moves == WS_MOVES_4 ||
         (grid->moves == WS_MOVES_8 && grid->lengths[SOUTH_EAST] <= WS_MAX_JUMP_DIAGONAL_COST);
}

/* Where a diagonal costs no more than a straight step, equal-cost paths can deviate far from the
 * straight line. */
ALWAYS_INLINE bool grid_has_free_diagonals(const WsGrid *grid) {
  return grid->moves == WS_MOVES_8 && grid->lengths[SOUTH_EAST] == 1;
}

ALWAYS_INLINE CostPrecision get_grid_precision(const WsGrid *grid) {
  return (CostPrecision){2.0 * grid->max_cell_cost * grid->cell_count, grid->cell_count};
}

ALWAYS_INLINE bool grid_is_uniform(const WsGrid *grid) {
  return grid->min_cost.count >= grid->open_count;
}

/* Whether few enough cells lie at a change of cost that jump point search is fast. */
ALWAYS_INLINE bool grid_is_mostly_uniform(const WsGrid *grid) {
  return grid->boundary_count <= grid->open_count / 16;
}

/* An open cell's cost. On a uniform grid it does not read costs[cell], which avoids a cache miss.
 */
ALWAYS_INLINE double grid_get_open_cost(const WsGrid *grid, uint32_t cell) {
  return grid_is_uniform(grid) ? grid->min_cost.cost : grid->costs[cell];
}

ALWAYS_INLINE bool grid_has_overrides(const WsGrid *grid) {
  return grid->overrides.blocked_move_count | grid->overrides.link_count;
}

ALWAYS_INLINE uint32_t grid_get_parity(const WsGrid *grid, int32_t x, int32_t y) {
  return (uint32_t)((x & grid->parity_x) | (y & grid->parity_y));
}

ALWAYS_INLINE uint32_t grid_get_heading(const WsGrid *grid, int32_t x, int32_t y,
                                        uint32_t direction) {
  return grid->rules->heading[grid_get_parity(grid, x, y)][direction];
}

/* The steps that walls and corners allow, in either direction. Forbidden moves are not counted. */
ALWAYS_INLINE uint32_t grid_get_legal_directions(const WsGrid *grid, const Bitboard *open,
                                                 int32_t x, int32_t y) {
  uint32_t window =
      bitboard_get_window(&grid->layout, open, get_east_bit_index(&grid->layout, x, y));
  return grid->rules->legal[grid_get_parity(grid, x, y)][window];
}

/* `rect` expanded by `before` up and left and by `after` down and right, clipped to the grid. */
Rect grid_expand_rect(const WsGrid *grid, Rect rect, int32_t before, int32_t after);
Rect get_cell_rect(Point point);

ALWAYS_INLINE bool is_inside_rect(Point point, Rect rect) {
  return (point.x >= rect.left) & (point.x < rect.right) & (point.y >= rect.top) &
         (point.y < rect.bottom);
}

/* The smallest rectangle that contains both. */
ALWAYS_INLINE Rect enclose_rect(Rect a, Rect b) {
  return (Rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                MAX(a.bottom, b.bottom)};
}

ALWAYS_INLINE Rect enclose_cell(Rect rect, Point point) {
  return enclose_rect(rect, (Rect){point.x, point.y, point.x + 1, point.y + 1});
}

/* The tie-breaking cost added to each diagonal step so that, among equal-cost paths, one with the
 * fewest diagonals is chosen. 0 unless the grid has free diagonals. */
double get_diagonal_bias(const WsGrid *grid);
/* The direction of the step by (dx, dy), or NONE if the grid has no such step at `from`. */
uint32_t grid_find_direction(const WsGrid *grid, Point from, int32_t dx, int32_t dy);

/* Cell centers in integer coordinates, where `grid_compute_dot_product` gives true angles and
 * proportional distances on hexes too. */
Point grid_get_center(const WsGrid *grid, Point point);
int64_t grid_compute_dot_product(const WsGrid *grid, Point a, Point b);

ALWAYS_INLINE Point subtract_points(Point a, Point b) { return (Point){a.x - b.x, a.y - b.y}; }

/* Whether `cell` lies under a unit of `size` at `position`. */
ALWAYS_INLINE bool is_under_unit(const WsGrid *grid, uint32_t position, uint32_t size,
                                 uint32_t cell) {
  Point offset = subtract_points(grid_get_point(grid, cell), grid_get_point(grid, position));
  return (uint32_t)offset.x < size && (uint32_t)offset.y < size;
}

#endif
