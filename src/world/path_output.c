/* Converts the polyline of a search into the caller's waypoints. */
#include "world/cell_walk.h"
#include "world/world_search.h"

bool build_corner_polyline(WorldSearch *search) {
  const WsGrid *grid = search->body.grid;
  const IdList *path = &search->path;
  if (!LIST_RESERVE(search->polyline, path->count + 2)) return false;
  PathVertex *vertices = search->polyline.items;
  vertices[0] = (PathVertex){.point = search->start.anchors[0]};
  uint32_t count = search->polyline.count = MAX(path->count, 1) + 1;
  for (uint32_t i = 1; i < count; i++) {
    WsVector previous = vertices[i - 1].point;
    WsVector point = i < path->count ? get_search_point(search, get_link_parent(path->items[i]))
                                     : search->goal.anchors[0];
    double length = get_distance(previous, point);
    /* The other kind of transfer, through a pinch, is shorter than any link. */
    bool is_linked =
        i < path->count && get_link_direction(path->items[i]) == DIRECTION_EDGE && length > 0.5;
    double cost = is_linked ? get_link_cost(grid, get_containing_cell(grid, previous),
                                            get_containing_cell(grid, point))
                            : length * search->cell_cost;
    vertices[i] = (PathVertex){point, cost, is_linked, false};
  }
  return true;
}

bool crosses_terrain(const WorldSearch *search) {
  const PathVertex *vertices = search->polyline.items;
  for (uint32_t i = 1; i < search->polyline.count; i++) {
    if (vertices[i].is_linked) continue;
    CellWalk walk = walk_cells(search->body.grid, search->view.unit_blocked_directions,
                               vertices[i - 1].point, vertices[i].point);
    if (walk.blocked_fraction < INFINITY || walk.cost > vertices[i].cost * MERGE_FACTOR)
      return true;
  }
  return false;
}

double get_approach_cost(const WorldSearch *search, const PathEnd *end) {
  double length = get_distance(end->requested, end->anchors[0]);
  return end->is_moved || length < 2 * POINT_TOLERANCE
             ? 0
             : length * search->body.grid->costs[end->cells[0]];
}

double get_polyline_cost(const WorldSearch *search) {
  double cost =
      get_approach_cost(search, &search->start) + get_approach_cost(search, &search->goal);
  for (uint32_t i = 0; i < search->polyline.count; i++) cost += search->polyline.items[i].cost;
  return cost;
}

/* Removes BODY_TOLERANCE from a coordinate that lies at the inset from the edge of a cell. */
ALWAYS_INLINE double snap_coordinate(const Body *body, double coordinate) {
  double edge = rint(coordinate), offset = coordinate - edge;
  if (fabs(fabs(offset) - body->inset) > BODY_TOLERANCE) return coordinate;
  return edge + copysign(body->radius - (body->size - 1) / 2.0, offset);
}

typedef struct WaypointWriter {
  WsVector *points;
  uint32_t count;
  uint32_t fixed_count; /* the points up to the last link, which may not be replaced */
  double tolerance;
} WaypointWriter;

/* Appends `point`, in place of the last if that is no bend. */
ALWAYS_INLINE void write_waypoint(WaypointWriter *writer, WsVector point) {
  WsVector *end = writer->points + writer->count;
  double tolerance = writer->tolerance;
  while (writer->count > writer->fixed_count) {
    WsVector span = subtract_vectors(point, end[-2]), offset = subtract_vectors(end[-1], end[-2]);
    if (fabs(span.x * offset.y - span.y * offset.x) > tolerance * (fabs(span.x) + fabs(span.y)) ||
        get_distance(end[-1], end[-2]) + get_distance(end[-1], point) >
            get_distance(end[-2], point) + 4 * tolerance)
      break;
    end--, writer->count--;
  }
  if (fabs(point.x - end[-1].x) + fabs(point.y - end[-1].y) > tolerance)
    writer->points[writer->count++] = point;
}

bool report_world_path(WsSearch *base, WsPath *path) {
  const WorldSearch *search = as_world_search(base);
  const Body *body = &search->body;
  const WsWorldSegment *ends = &search->ends;
  const Polyline *polyline = &search->polyline;
  IdList *link_indices = &base->context->output_ids;
  WsVector *points = reserve_output_items(base->context, polyline->count + 2, sizeof *points);
  if (!points) return false;
  WaypointWriter writer = {points, 1, 1, POINT_TOLERANCE * ends->frame.cell_size};
  double link_cost = 0;
  link_indices->count = 0;
  points[0] = ends->from;
  for (uint32_t i = 0; i < polyline->count; i++) {
    const PathVertex *vertex = &polyline->items[i];
    WsVector point = convert_to_world(
        &ends->frame, body->size,
        (WsVector){snap_coordinate(body, vertex->point.x), snap_coordinate(body, vertex->point.y)});
    if (!i && search->start.is_moved) points[0] = point;
    if (!vertex->is_linked) {
      write_waypoint(&writer, point);
      continue;
    }
    if (!LIST_PUSH(*link_indices, writer.count)) return false;
    link_cost += vertex->cost;
    points[writer.count++] = point;
    writer.fixed_count = writer.count;
  }
  if (!search->goal.is_moved) write_waypoint(&writer, ends->to);

  double length = 0;
  for (uint32_t i = 1, link = 0; i < writer.count; i++) {
    bool is_linked = link < link_indices->count && link_indices->items[link] == i;
    link += is_linked;
    if (!is_linked) length += get_distance(points[i - 1], points[i]);
  }
  path->length = length;
  path->cost = search->is_on_cells ? get_polyline_cost(search)
                                   : length / ends->frame.cell_size * search->cell_cost + link_cost;
  path->coordinates = (const double *)points;
  path->waypoint_count = writer.count;
  path->nodes = id_list_view(link_indices);
  path->is_partial = search->goal.is_moved;
  return true;
}
