/* Any-angle movement in world coordinates, on a square grid. Every `grid` parameter is the grid
 * that the call reads. Coordinates and radii are finite, and radii are at least 0. */
#ifndef WAYSTAR_WORLD_H
#define WAYSTAR_WORLD_H

#include "waystar/grid.h"

typedef struct WsVector {
  double x;
  double y;
} WsVector;

/* Cell (0, 0) spans `origin` to `origin` + `cell_size`. */
typedef struct WsWorldFrame {
  WsVector origin;
  double cell_size;
} WsWorldFrame;

/* A body that moves from one point to another. */
typedef struct WsWorldSegment {
  WsWorldFrame frame;
  WsVector from;
  WsVector to;
  double radius;
} WsWorldSegment;

typedef struct WsWorldPathQuery {
  WsWorldSegment ends;
  double max_cost;     /* in the units of the grid's costs */
  WsIdList avoid;      /* cells treated as walls, unless the body overlaps them at its start */
  bool allows_partial; /* move each end to the nearest point that is possible */
} WsWorldPathQuery;

/* Answers `query`. WS_OK fills `path`, and WS_NOT_FOUND only its `expanded_count`. */
[[nodiscard]] WS_API WsStatus ws_world_find_path(WsGrid *grid, const WsWorldPathQuery *query,
                                                 WsPath *path);
/* A paused search for `query`. It reports each node as the cell that contains it. */
[[nodiscard]] WS_API WsSearch *ws_world_create_search(WsGrid *grid, const WsWorldPathQuery *query);

/* Continues building an index that speeds up later paths of a body whose `radius` is in cells.
 * `work` and `progress` are as for ws_grid_prepare, and a `work` of 0 applies to every radius. */
[[nodiscard]] WS_API WsStatus ws_world_prepare(WsGrid *grid, double radius, uint32_t work,
                                               double *progress);

/* Sets `hit` to the first point of `segment` at which its round body is blocked, or returns
 * WS_NOT_FOUND. */
[[nodiscard]] WS_API WsStatus ws_world_cast_ray(WsGrid *grid, const WsWorldSegment *segment,
                                                WsVector *hit);

/* The points inside a polygon, by the non-zero winding rule, or nearer to it than `margin`. */
typedef struct WsShape {
  WsWorldFrame frame;
  double margin;
  const WsVector *points;
  uint32_t point_count; /* at least 1 */
} WsShape;

/* Fills `rects` with the x, y, width and height of rectangles that together hold the cells whose
 * interiors `shape` overlaps. */
[[nodiscard]] WS_API WsStatus ws_world_rasterize(WsGrid *grid, const WsShape *shape,
                                                 WsIdList *rects);

typedef struct WsNearestOpenQuery {
  WsVector point; /* as a column and a row, which may be off the grid */
  uint32_t size;  /* as in WsUnit */
  int32_t source; /* a cell from which the result must be reachable, or -1 */
} WsNearestOpenQuery;

/* Sets `cell` to the nearest at which the unit of `query` fits, or returns WS_NOT_FOUND. `grid` may
 * be hexagonal. */
[[nodiscard]] WS_API WsStatus ws_grid_find_nearest_open(WsGrid *grid,
                                                        const WsNearestOpenQuery *query,
                                                        uint32_t *cell);

#endif
