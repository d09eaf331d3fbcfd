/* Path smoothing: replaces a subpath with one segment if that has line of sight and costs no more.
 */
#include "base/bisection.h"
#include "grid/derived/unit_steps.h"
#include "grid/path/line_of_sight.h"
#include "grid/path/smoothing.h"

typedef struct PathVertex {
  uint32_t cell;
  bool is_linked;   /* reached by a link, which is never smoothed */
  double cost;      /* from the start */
  double step_cost; /* from the previous vertex */
} PathVertex;

/* The cost of the segment `from`-`to`, or INFINITY if it is blocked or costs more than the subpath.
 */
NOINLINE static double get_shortcut_cost(const WsGrid *grid, const Clearance *unit,
                                         const PathVertex *from, const PathVertex *to) {
  double cost = get_segment_cost(grid, unit, grid_get_point(grid, from->cell),
                                 grid_get_point(grid, to->cell));
  return from->cost + cost <= to->cost * SEGMENT_ROUNDING ? cost : INFINITY;
}

static uint32_t find_farthest_shortcut(const WsGrid *grid, const Clearance *unit,
                                       const PathVertex *vertices, uint32_t from, uint32_t last,
                                       double *cost) {
  Bisection bisection = bisection_begin(from + 1, last);
  *cost = vertices[from + 1].step_cost;
  while (bisection_advance(&bisection)) {
    double shortcut_cost =
        get_shortcut_cost(grid, unit, &vertices[from], &vertices[bisection.index]);
    if (bisection_record(&bisection, shortcut_cost < INFINITY)) *cost = shortcut_cost;
  }
  return bisection.valid_index;
}

NOINLINE static uint32_t smooth_segments(const WsGrid *grid, const Clearance *unit,
                                         PathVertex *vertices, uint32_t count) {
  uint32_t kept_count = 0;
  for (uint32_t from = 0, last = 0;;) {
    last = MAX(last, from + 1);
    while (last + 1 < count && !vertices[last].is_linked && !vertices[last + 1].is_linked) last++;
    PathVertex vertex = vertices[from];
    double cost = 0;
    uint32_t to =
        last < count ? find_farthest_shortcut(grid, unit, vertices, from, last, &cost) : NONE;
    vertices[kept_count++] = vertex;
    if (to == NONE) return kept_count;
    vertices[to].step_cost = cost;
    from = to;
  }
}

static WsStatus build_path_vertices(const UnitView *view, const WsGrid *grid, WsIdList cells,
                                    PathVertex *vertices, uint32_t *rejected_index) {
  vertices[0] = (PathVertex){.cell = cells.ids[0]};
  *rejected_index = 0;
  if (!unit_view_fits(view, grid, vertices[0].cell)) return WS_REJECTED;
  for (uint32_t i = 1; i < cells.count; i++) {
    Step best;
    WsStatus status = find_path_step(view, grid, cells, i, &best);
    *rejected_index = i;
    if (status != WS_OK) return status;
    vertices[i] = (PathVertex){best.to, best.direction == DIRECTION_EDGE,
                               vertices[i - 1].cost + best.cost, best.cost};
  }
  return WS_OK;
}

/* Tightens the polyline through `vertices`, and writes it to `output`. */
static bool report_tightened_path(const WsGrid *grid, const Clearance *unit,
                                  const PathVertex *vertices, uint32_t count, WsPolyline *output) {
  IdList *cells = &grid->context->output_ids;
  WaypointList polyline = {};
  if (!LIST_RESERVE(polyline, count)) return false;
  for (uint32_t i = 0; i < count; i++)
    polyline.items[polyline.count++] =
        (Waypoint){grid_get_point(grid, vertices[i].cell), i ? vertices[i].step_cost : 0,
                   vertices[i].is_linked, false};
  bool succeeded = tighten_polyline(grid, unit, &polyline) && LIST_RESERVE(*cells, polyline.count);
  output->cost = 0;
  cells->count = succeeded ? polyline.count : 0;
  for (uint32_t i = 0; i < cells->count; i++) {
    cells->items[i] = grid_get_cell(grid, polyline.items[i].point.x, polyline.items[i].point.y);
    output->cost += polyline.items[i].cost;
  }
  output->cells = id_list_view(cells);
  ws_free(polyline.items);
  return succeeded;
}

WsStatus ws_grid_smooth(WsGrid *grid, const WsSmoothQuery *query, WsPolyline *polyline) {
  WsIdList cells = query->cells;
  ASSERT(cells.count > 0);
  UnitView view = {};
  PathVertex *vertices = reserve_output_items(grid->context, cells.count, sizeof *vertices);
  WsStatus status = WS_OUT_OF_MEMORY;
  if (vertices && unit_view_init(&view, grid, &query->unit, cells.ids[0]) &&
      unit_view_build(&view, grid))
    status = build_path_vertices(&view, grid, cells, vertices, &polyline->rejected_index);
  /* A new segment must not pass through a position at which the unit would stop. */
  if (status == WS_OK &&
      !unit_view_close_stop_positions(&view, grid, query->unit.stop_at, cells.ids[cells.count - 1]))
    status = WS_OUT_OF_MEMORY;
  Clearance unit = {view.open, (uint8_t *)view.unit_blocked_directions, view.size, 0};
  if (status == WS_OK &&
      !report_tightened_path(grid, &unit, vertices,
                             smooth_segments(grid, &unit, vertices, cells.count), polyline))
    status = WS_OUT_OF_MEMORY;
  unit_view_set_applied(&view, grid, false);
  unit_view_visit(FREE_VISITOR, &view);
  return status;
}
