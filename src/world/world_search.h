/* The state of a search in world coordinates, and the functions that its parts share.
 *
 * Where the cheapest cost covers most of the map, it searches the tangent graph for a shortest
 * path. Otherwise, or if that path crosses a costlier cell or a forbidden move, it searches the
 * cells and tightens the result.
 *
 * A search of cells numbers its nodes by cell. A paused search of corners numbers them by key,
 * which stays valid whatever happens to the graph between slices. A blocking one uses the graph's
 * indices, which are dense. */
#ifndef WS_WORLD_WORLD_SEARCH_H
#define WS_WORLD_WORLD_SEARCH_H

#include "grid/derived/unit_view.h"
#include "world/corner_landmarks.h"

/* The start or the goal, in position space. */
typedef struct PathEnd {
  WsVector requested;
  /* Where the body fits. At a pinch there is one on each side. */
  WsVector anchors[2];
  uint32_t cells[2];     /* of the anchors */
  uint32_t anchor_count; /* 0 if the end is impossible */
  bool is_moved;         /* the path ends at the anchor, and does not go on to `requested` */
} PathEnd;

typedef struct PathVertex {
  WsVector point;
  double cost; /* of the segment or link that ends here */
  bool is_linked;
  bool is_converged; /* tightening found no improvement, and its neighbors are unchanged since */
} PathVertex;
typedef LIST(PathVertex) Polyline;

/* A path that takes a link costs at least the distance to `entrances`, plus `remaining_cost`. */
typedef struct LinkBound {
  Rect entrances;
  double remaining_cost; /* INFINITY if no link is cheaper than walking */
} LinkBound;

typedef struct ExpandedRect {
  PackedRect rect; /* the cells on which the expansion depended */
  uint32_t cell;
} ExpandedRect;

typedef struct WorldSearch {
  WsSearch base;
  WsWorldSegment ends;
  IdList avoid;
  Body body;
  UnitView view; /* without the avoided cells that the body overlaps at its start */
  PackedRectList avoided_rects;
  PathEnd start, goal;
  double cell_cost;     /* the lowest on the grid */
  double max_node_cost; /* max_cost less the segment from the requested start to its anchor */
  bool is_on_cells;
  bool
      has_crossed_terrain; /* a costlier cell or a forbidden move, so the search goes on in cells */
  bool is_goal_reachable;  /* the goal was chosen among the reachable positions */
  LinkBound link_bound;

  /* For a search of corners. */
  CornerGraph *graph; /* set only during a call */
  bool has_index;     /* see are_landmarks_usable */
  bool uses_landmarks;
  bool uses_reaches; /* they are valid only on the map that was prepared */
  GoalLengths goal_lengths;
  LIST(ExpandedRect) expanded_rects; /* of a paused search */
  uint64_t repaired_position;        /* of the edit log, up to which those have been checked */

  IdList path;
  Polyline polyline;
} WorldSearch;

ALWAYS_INLINE WorldSearch *as_world_search(WsSearch *search) { return (WorldSearch *)search; }

ALWAYS_INLINE bool prefers_corner_search(const WsGrid *grid) {
  return grid->min_cost.count >= grid->open_count / 2;
}

ALWAYS_INLINE bool is_end_cell(const PathEnd *end, uint32_t cell) {
  return cell == end->cells[0] || cell == end->cells[end->anchor_count - 1];
}

/* The anchor of `end` in `cell`. */
ALWAYS_INLINE WsVector get_anchor(const PathEnd *end, uint32_t cell) {
  return end->anchors[end->anchor_count > 1 && end->cells[1] == cell];
}

/* The bound from walking and from the links. */
ALWAYS_INLINE double estimate_remaining_cost(const WorldSearch *search, WsVector point) {
  double cost = get_distance(point, search->goal.anchors[0]) * search->cell_cost;
  if (LIKELY(cost <= search->link_bound.remaining_cost)) return cost;
  Rect rect = search->link_bound.entrances;
  WsVector entrance = {clamp_value(point.x, rect.left + 0.5, rect.right - 0.5),
                       clamp_value(point.y, rect.top + 0.5, rect.bottom - 0.5)};
  return MIN(cost,
             get_distance(point, entrance) * search->cell_cost + search->link_bound.remaining_cost);
}

/* grid_access.c */
/* Sets `graph`, and writes the ends into it. */
[[nodiscard]] bool bind_corner_graph(WorldSearch *search);
/* Applies the view unless it is applied, and then binds the graph of a search of corners. */
[[nodiscard]] bool acquire_grid(WorldSearch *search);
/* Must come before other code uses the grid, also after a failure. */
void release_grid(WorldSearch *search);

/* path_ends.c */
/* Finds the anchors of both ends, and applies the view. Revert that even after a failure. */
[[nodiscard]] bool resolve_ends(WorldSearch *search);
/* False only if the grid's components prove that no path joins the anchors. */
bool may_join_ends(const WorldSearch *search);
/* WS_OK if the body can reach the goal, and else WS_NOT_FOUND. It takes time in proportion to the
 * map.
 */
[[nodiscard]] WsStatus check_goal_reachability(WorldSearch *search);
/* The point of the node that the search calls `node`. */
WsVector get_search_point(const WorldSearch *search, uint32_t node);
/* Moves the goal to the point nearest to the requested one that costs at most max_cost, and sets
 * progress.end_node to the node before it. */
void move_goal_within_budget(WorldSearch *search);

/* corner_search.c */
/* Replaces graph->scan.keys with the nodes that `end` sees, and returns the cells on which they
 * depend. */
Rect scan_from_end(WorldSearch *search, const PathEnd *end);
[[nodiscard]] bool begin_corner_search(WorldSearch *search);
void advance_corner_search(WorldSearch *search, uint32_t budget);
/* Whether the body can move straight to the goal from `point`, and from the start. */
bool can_see_goal(const WorldSearch *search, WsVector point);
bool is_goal_visible(const WorldSearch *search);

/* cell_search.c */
double get_walked_step_cost(const WsGrid *grid, Step step);
/* Fills `path` by way of ws_grid_find_path, with its fast paths and its index. WS_RUNNING if the
 * body cannot follow the result. */
[[nodiscard]] WsStatus find_cells_on_grid(WorldSearch *search);
[[nodiscard]] bool begin_cell_search(WorldSearch *search);
void advance_cell_search(WorldSearch *search, uint32_t budget);

/* search_repair.c: see SearchOperations */
bool list_adjacent_world_cells(WsSearch *base, uint32_t cell, bool is_edited, IdList *cells);
double get_world_parent_step_cost(WsSearch *base, uint32_t node, uint32_t parent_link);

/* tightening.c */
/* `polyline` has no links, and its costs are ignored. `scratch` is working memory. */
[[nodiscard]] bool tighten_segments(const WorldSearch *search, Polyline *polyline,
                                    Polyline *scratch);

/* cell_path.c */
/* Fills `polyline` from `path`, which holds a packed parent link for each cell. */
[[nodiscard]] bool tighten_cell_path(WorldSearch *search);

/* path_output.c */
/* Fills `polyline` from `path`, which holds a packed parent link for each node of the graph. */
[[nodiscard]] bool build_corner_polyline(WorldSearch *search);
/* Whether the polyline of a search of corners costs more than its length implies, or takes a
 * forbidden move. */
bool crosses_terrain(const WorldSearch *search);
/* The cost between the requested point of `end` and its anchor. */
double get_approach_cost(const WorldSearch *search, const PathEnd *end);
/* The cost of `polyline`, and of the segments from it to the requested ends. */
double get_polyline_cost(const WorldSearch *search);
/* SearchOperations.report */
bool report_world_path(WsSearch *base, WsPath *path);

#endif
