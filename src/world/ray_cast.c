/* Sweeps a disc along a segment. A wall blocks it only if they overlap by more than
 * POINT_TOLERANCE, but the distance returned is that of the exact contact. */
#include "world/ray_cast.h"

#include "world/cell_walk.h"

typedef struct Ray {
  const WsGrid *grid;
  WsVector origin, direction; /* `direction` has length 1 */
  double radius;
  double length; /* lowered to each hit */
  bool has_hit;
} Ray;

typedef struct Interval {
  double low, high;
} Interval;

static bool is_wall(const WsGrid *grid, int32_t x, int32_t y) {
  return !grid_contains(grid, x, y) || !bitboard_get_cell(&grid->layout, grid->open, x, y);
}

/* Narrows `distances` to those at which one coordinate of a ray is strictly within `bounds`. */
NOINLINE static Interval clip_to_slab(Interval distances, double origin, double direction,
                                      Interval bounds) {
  if (direction == 0) return origin > bounds.low && origin < bounds.high ? distances : (Interval){};
  double first = (bounds.low - origin) / direction, second = (bounds.high - origin) / direction;
  return (Interval){MAX(distances.low, MIN(first, second)),
                    MIN(distances.high, MAX(first, second))};
}

/* The distance at which the ray enters `rect` enlarged by `margin`, or INFINITY. */
static double find_box_entry(const Ray *ray, Rect rect, WsVector margin) {
  Interval distances = clip_to_slab((Interval){0, INFINITY}, ray->origin.x, ray->direction.x,
                                    (Interval){rect.left - margin.x, rect.right + margin.x});
  distances = clip_to_slab(distances, ray->origin.y, ray->direction.y,
                           (Interval){rect.top - margin.y, rect.bottom + margin.y});
  return distances.low < distances.high ? distances.low : INFINITY;
}

/* The distance along the ray to the point nearest `point`, as x, and from there to `point`, as y.
 */
static WsVector project_point(const Ray *ray, int32_t x, int32_t y) {
  WsVector offset = subtract_vectors((WsVector){x, y}, ray->origin), direction = ray->direction;
  return (WsVector){offset.x * direction.x + offset.y * direction.y,
                    fabs(offset.x * direction.y - offset.y * direction.x)};
}

/* The distance at which the ray comes nearer than `radius` to `rect`, or INFINITY. A negative
 * `radius` is a depth inside it. */
NOINLINE static double find_entry(const Ray *ray, Rect rect, double radius) {
  double entry = find_box_entry(ray, rect, (WsVector){radius, MIN(radius, 0)});
  if (radius <= 0) return entry;
  double vertical_entry = find_box_entry(ray, rect, (WsVector){0, radius});
  entry = MIN(entry, vertical_entry);
  for (uint32_t i = 0; i < 4; i++) {
    WsVector corner =
        project_point(ray, i & 1 ? rect.right : rect.left, i & 2 ? rect.bottom : rect.top);
    if (corner.y >= radius) continue;
    double half_chord = sqrt(radius * radius - corner.y * corner.y);
    if (corner.x + half_chord > 0) entry = MIN(entry, MAX(corner.x - half_chord, 0));
  }
  return entry;
}

static void record_hit(Ray *ray, double distance) {
  ray->length = MIN(ray->length, distance);
  ray->has_hit = true;
}

static void test_rect(Ray *ray, Rect rect) {
  if (find_entry(ray, rect, ray->radius - POINT_TOLERANCE) <= ray->length)
    record_hit(ray, find_entry(ray, rect, ray->radius));
}

static void test_wall(Ray *ray, int32_t x, int32_t y) {
  const WsGrid *grid = ray->grid;
  test_rect(ray, (Rect){x, y, x + 1, y + 1});
  if (ray->radius > 2 * POINT_TOLERANCE) return;
  /* A point could otherwise pass along the edge between two walls, or between two that touch. */
  bool has_wall_right = is_wall(grid, x + 1, y), has_wall_below = is_wall(grid, x, y + 1);
  if (has_wall_right) test_rect(ray, (Rect){x, y, x + 2, y + 1});
  if (has_wall_below)
    test_rect(ray, (Rect){x, y, x + 1 + (has_wall_right && is_wall(grid, x + 1, y + 1)), y + 2});
  for (int32_t dx = -1; dx <= 1 && grid->corners != WS_CORNERS_SQUEEZE; dx += 2) {
    if (has_wall_below || is_wall(grid, x + dx, y) || !is_wall(grid, x + dx, y + 1)) continue;
    WsVector pinch = project_point(ray, x + (dx > 0), y + 1);
    if (pinch.y < 2 * POINT_TOLERANCE && pinch.x > 2 * POINT_TOLERANCE &&
        pinch.x < ray->length - 2 * POINT_TOLERANCE)
      record_hit(ray, pinch.x);
  }
}

/* The index of the cell at `coordinate`, or of the first one off an axis of `length` cells. */
static int32_t get_clamped_index(double coordinate, int32_t length) {
  return (int32_t)floor(clamp_value(coordinate, -1, length));
}

static WsVector get_direction_vector(WsVector from, WsVector to) {
  WsVector span = subtract_vectors(to, from);
  double length = get_distance(from, to);
  return length > 0 ? (WsVector){span.x / length, span.y / length} : (WsVector){1, 0};
}

double cast_round_body(const WsGrid *grid, WsVector from, WsVector to, double radius) {
  double margin = radius - POINT_TOLERANCE, extent = radius + 2 * POINT_TOLERANCE;
  if (from.x < margin || from.y < margin || from.x > grid->width - margin ||
      from.y > grid->height - margin)
    return 0;
  Ray ray = {grid, from, get_direction_vector(from, to), radius, get_distance(from, to), false};
  int32_t dx = ray.direction.x < 0 ? -1 : 1, dy = ray.direction.y < 0 ? -1 : 1;
  for (int32_t y = get_clamped_index(from.y - dy * extent, grid->height);
       y >= -1 && y <= grid->height; y += dy) {
    Interval distances =
        clip_to_slab((Interval){0, INFINITY}, from.y, ray.direction.y,
                     (Interval){y - extent - POINT_TOLERANCE, y + 1 + extent + POINT_TOLERANCE});
    if (distances.low > ray.length || distances.low >= distances.high) break;
    int32_t x =
        get_clamped_index(from.x + distances.low * ray.direction.x - dx * extent, grid->width);
    for (bool is_last = false; !is_last; x += dx) {
      if (is_wall(grid, x, y)) test_wall(&ray, x, y);
      double end_x = from.x + MIN(distances.high, ray.length) * ray.direction.x + dx * extent;
      is_last = (x - get_clamped_index(end_x, grid->width)) * dx >= 0;
    }
  }
  return ray.has_hit ? ray.length : INFINITY;
}

static WsVector move_onto_grid(const WsGrid *grid, WsVector point) {
  return (WsVector){clamp_value(point.x, 0, grid->width - BODY_TOLERANCE),
                    clamp_value(point.y, 0, grid->height - BODY_TOLERANCE)};
}

WsStatus ws_world_cast_ray(WsGrid *grid, const WsWorldSegment *segment, WsVector *hit) {
  const WsWorldFrame *frame = &segment->frame;
  WsVector from = convert_from_world(frame, 1, segment->from),
           to = convert_from_world(frame, 1, segment->to);
  WsVector direction = get_direction_vector(from, to);
  double distance = cast_round_body(grid, from, to, segment->radius / frame->cell_size);
  if (grid->overrides.blocked_move_count && distance > 0) {
    WsVector end = distance < INFINITY ? advance_point(from, direction, distance) : to;
    CellWalk walk = walk_cells(grid, get_cell_blocked_masks(grid), move_onto_grid(grid, from),
                               move_onto_grid(grid, end));
    if (walk.blocked_fraction < INFINITY)
      distance = walk.blocked_fraction * get_distance(from, end);
  }
  if (distance == INFINITY) return WS_NOT_FOUND;
  *hit = advance_point(segment->from, direction, distance * frame->cell_size);
  return WS_OK;
}
