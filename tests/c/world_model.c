#include "world_model.h"

typedef struct Box {
  double left, top, right, bottom;
} Box;

/* Its sign is the side of `segment` on which `point` lies. */
static double compute_cross_product(Segment segment, WsVector point) {
  return (segment.to.x - segment.from.x) * (point.y - segment.from.y) -
         (segment.to.y - segment.from.y) * (point.x - segment.from.x);
}

double measure_distance_to_segment(WsVector point, Segment segment) {
  WsVector from = segment.from, span = {segment.to.x - from.x, segment.to.y - from.y};
  double squared_length = span.x * span.x + span.y * span.y;
  double dot_product = (point.x - from.x) * span.x + (point.y - from.y) * span.y;
  double fraction = squared_length > 0 ? fmax(0, fmin(dot_product / squared_length, 1)) : 0;
  return measure_distance(point,
                          (WsVector){from.x + span.x * fraction, from.y + span.y * fraction});
}

static WsVector get_box_corner(Box box, int index) {
  return (WsVector){index & 1 ? box.right : box.left, index & 2 ? box.bottom : box.top};
}

static double measure_distance_to_box(WsVector point, Box box) {
  return measure_distance(point, (WsVector){fmax(box.left, fmin(point.x, box.right)),
                                            fmax(box.top, fmin(point.y, box.bottom))});
}

/* By the separating axis theorem. */
static bool intersects_box(Segment segment, Box box) {
  WsVector from = segment.from, to = segment.to;
  if (fmax(from.x, to.x) < box.left || fmin(from.x, to.x) > box.right ||
      fmax(from.y, to.y) < box.top || fmin(from.y, to.y) > box.bottom)
    return false;
  int side_sum = 0;
  for (int i = 0; i < 4; i++) {
    double side = compute_cross_product(segment, get_box_corner(box, i));
    side_sum += (side > 0) - (side < 0);
  }
  return abs(side_sum) < 4;
}

static bool overlaps_box(Segment segment, double radius, Box box) {
  const double inset = CONTACT_TOLERANCE;
  box = (Box){box.left + inset, box.top + inset, box.right - inset, box.bottom - inset};
  if (intersects_box(segment, box)) return true;
  if (radius == 0) return false;
  double distance =
      fmin(measure_distance_to_box(segment.from, box), measure_distance_to_box(segment.to, box));
  for (int i = 0; i < 4; i++)
    distance = fmin(distance, measure_distance_to_segment(get_box_corner(box, i), segment));
  return distance < radius;
}

bool overlaps_cell_interior(Segment segment, double radius, int x, int y) {
  return overlaps_box(segment, radius, (Box){x, y, x + 1, y + 1});
}

static bool is_wall(const GridModel *model, int x, int y) {
  return x < 0 || y < 0 || x >= model->width || y >= model->height ||
         isinf(model->costs[y * model->width + x]);
}

static bool is_inside_map(const GridModel *model, WsVector point) {
  return fmin(fmin(point.x, model->width - point.x), fmin(point.y, model->height - point.y)) >
         -CONTACT_TOLERANCE;
}

static bool passes_through_point(Segment segment, WsVector point) {
  return measure_distance_to_segment(point, segment) < CONTACT_TOLERANCE &&
         measure_distance(point, segment.from) > CONTACT_TOLERANCE &&
         measure_distance(point, segment.to) > CONTACT_TOLERANCE;
}

/* Whether the wall (`x`, `y`) blocks a point, together with a wall to its right or below it. */
static bool is_blocked_between_walls(const GridModel *model, Segment segment, int x, int y) {
  bool has_wall_right = is_wall(model, x + 1, y), has_wall_below = is_wall(model, x, y + 1);
  int width = has_wall_right && is_wall(model, x + 1, y + 1) ? 2 : 1;
  if (has_wall_right && overlaps_box(segment, 0, (Box){x, y, x + 2, y + 1})) return true;
  if (has_wall_below) return overlaps_box(segment, 0, (Box){x, y, x + width, y + 2});
  if (model->corners == WS_CORNERS_SQUEEZE) return false;
  return (is_wall(model, x - 1, y + 1) && passes_through_point(segment, (WsVector){x, y + 1})) ||
         (is_wall(model, x + 1, y + 1) && passes_through_point(segment, (WsVector){x + 1, y + 1}));
}

bool model_is_segment_clear(const GridModel *model, Segment segment, double radius) {
  if (!is_inside_map(model, segment.from) || !is_inside_map(model, segment.to)) return false;
  WsVector from = segment.from, to = segment.to;
  double margin = radius + 2;
  int left = (int)fmax(fmin(from.x, to.x) - margin, -1),
      top = (int)fmax(fmin(from.y, to.y) - margin, -1);
  int right = (int)fmin(fmax(from.x, to.x) + margin, model->width);
  int bottom = (int)fmin(fmax(from.y, to.y) + margin, model->height);
  for (int y = top; y <= bottom; y++) {
    for (int x = left; x <= right; x++) {
      if (is_wall(model, x, y) && (overlaps_cell_interior(segment, radius, x, y) ||
                                   (radius == 0 && is_blocked_between_walls(model, segment, x, y))))
        return false;
    }
  }
  return true;
}

int compute_winding_number(const WsVector *points, uint32_t point_count, WsVector point) {
  int winding_number = 0;
  for (uint32_t i = 0; i < point_count; i++) {
    Segment edge = {points[i], points[(i + 1) % point_count]};
    double side = compute_cross_product(edge, point);
    winding_number += edge.from.y <= point.y && edge.to.y > point.y && side > 0;
    winding_number -= edge.from.y > point.y && edge.to.y <= point.y && side < 0;
  }
  return winding_number;
}
