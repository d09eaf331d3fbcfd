/* An unoptimized reference model of a grid's movement rules. */
#ifndef TESTS_GRID_MODEL_H
#define TESTS_GRID_MODEL_H

#include "script.h"

constexpr int MAX_MODEL_CELLS = 640;
constexpr int MAX_MODEL_LINKS = 6;
constexpr int MAX_MODEL_POINTS = 4;
constexpr int NO_DIRECTION = 8;

typedef struct Link {
  uint32_t from, to;
  double cost;
} Link;

typedef struct GridModel {
  int width, height;
  WsMoves moves;
  WsCorners corners;
  double diagonal_cost;
  float costs[MAX_MODEL_CELLS];
  bool forbidden[MAX_MODEL_CELLS][8];
  Link links[MAX_MODEL_LINKS];
  int link_count;
} GridModel;

/* A query with the lists it points to. Directions are the model's own, not the library's. */
typedef struct QueryCase {
  WsGridPathQuery query;
  uint32_t goals[MAX_MODEL_POINTS], avoid[MAX_MODEL_POINTS], stop_at[MAX_MODEL_POINTS];
  int facing;
  bool has_start; /* flow fields have none */
} QueryCase;

int model_get_direction_count(const GridModel *model);
/* The cell one step away, or -1 off the grid. */
int model_get_neighbor(const GridModel *model, int cell, int direction);
/* Whether the unit of `query_case` fits at `cell`. */
bool model_can_occupy(const GridModel *model, const QueryCase *query_case, int cell);
/* From the center of `cell` to that of column `x` and row `y`, which are integers on hexes. */
double model_measure_distance(const GridModel *model, int cell, double x, double y);
/* Sets the cheapest cost from `from` to every cell. */
void model_compute_costs(const GridModel *model, const QueryCase *query_case, int from,
                         double costs[MAX_MODEL_CELLS]);
/* The minimum of `costs` over the goal cells of `query_case`. */
double model_get_min_goal_cost(const GridModel *model, const QueryCase *query_case,
                               const double costs[MAX_MODEL_CELLS]);
bool model_is_goal(const GridModel *model, const QueryCase *query_case, int cell);
/* Returns the cost of the path through `waypoints`, and writes its cells to `cells`. Aborts on an
 * illegal step. */
double model_validate_path(const GridModel *model, const QueryCase *query_case,
                           const uint32_t *waypoints, uint32_t waypoint_count, uint32_t *cells,
                           uint32_t *cell_count);

#endif
