/* Lists the cells that a shape overlaps, one row at a time. A cell is covered if it is nearer than
 * the margin to an edge, or if the winding number at its center is not 0. */
#include "world/body.h"

/* Differences between each cell of a row and the one before. */
typedef struct RowDelta {
  int32_t winding, edge_count;
} RowDelta;

typedef struct Raster {
  RowDelta *deltas; /* by x - bounds.left, and one more */
  Rect bounds;
  double margin;
  double left, right; /* the extent of the present edge in the present row */
} Raster;

static int32_t clamp_index(double index, int32_t low, int32_t high) {
  return (int32_t)clamp_value(index, low, high);
}

static void extend_row(Raster *raster, double x) {
  raster->left = MIN(raster->left, x);
  raster->right = MAX(raster->right, x);
}

static double get_x_at(WsVector top, WsVector bottom, double y) {
  return top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
}

/* Extends the row by the part of a segment between `min_y` and `max_y`. */
static void add_segment(Raster *raster, WsVector top, WsVector bottom, double min_y, double max_y) {
  if (bottom.y < min_y || top.y > max_y) return;
  extend_row(raster, top.y < min_y ? get_x_at(top, bottom, min_y) : top.x);
  extend_row(raster, bottom.y > max_y ? get_x_at(top, bottom, max_y) : bottom.x);
}

/* The points within the margin of an edge are bounded by two discs and two parallel segments. */
static void add_edge(Raster *raster, WsVector from, WsVector to, int32_t y) {
  Rect bounds = raster->bounds;
  WsVector top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
  double margin = raster->margin, min_y = y + POINT_TOLERANCE, max_y = y + 1 - POINT_TOLERANCE;
  if (bottom.y + margin < min_y || top.y - margin > max_y) return;
  if (top.y <= y + 0.5 && bottom.y > y + 0.5) {
    int32_t x = clamp_index(ceil(get_x_at(top, bottom, y + 0.5) - 0.5), bounds.left, bounds.right);
    raster->deltas[x - bounds.left].winding += from.y < to.y ? 1 : -1;
  }
  raster->left = INFINITY;
  raster->right = -INFINITY;
  double length = get_distance(top, bottom);
  WsVector normal = {bottom.y - top.y, top.x - bottom.x};
  for (int32_t side = -1; side <= 1; side += 2) {
    double factor = length > 0 ? side * margin / length : 0;
    add_segment(raster, advance_point(top, normal, factor), advance_point(bottom, normal, factor),
                min_y, max_y);
    WsVector center = side < 0 ? top : bottom;
    double gap = MAX(MAX(min_y - center.y, center.y - max_y), 0);
    if (gap > margin) continue;
    extend_row(raster, center.x - sqrt(margin * margin - gap * gap));
    extend_row(raster, center.x + sqrt(margin * margin - gap * gap));
  }
  int32_t first = clamp_index(floor(raster->left + POINT_TOLERANCE), bounds.left, bounds.right);
  int32_t end = clamp_index(ceil(raster->right - POINT_TOLERANCE), bounds.left, bounds.right);
  if (first >= end) return;
  raster->deltas[first - bounds.left].edge_count++;
  raster->deltas[end - bounds.left].edge_count--;
}

/* Appends a run of cells to `rects`, or extends the last rectangle if the run lies just below it.
 */
static bool append_run(IdList *rects, uint32_t x, uint32_t y, uint32_t width) {
  if (!LIST_RESERVE(*rects, rects->count + 4)) return false;
  uint32_t *end = rects->items + rects->count;
  if (rects->count && end[-4] == x && end[-2] == width && end[-3] + end[-1] == y) {
    end[-1]++;
  } else {
    memcpy(end, (uint32_t[]){x, y, width, 1}, 4 * sizeof *end);
    rects->count += 4;
  }
  return true;
}

static bool append_row(const Raster *raster, int32_t y, IdList *rects) {
  RowDelta sum = {};
  for (int32_t x = raster->bounds.left, first = x; x <= raster->bounds.right; x++) {
    RowDelta *delta = &raster->deltas[x - raster->bounds.left];
    sum = (RowDelta){sum.winding + delta->winding, sum.edge_count + delta->edge_count};
    *delta = (RowDelta){};
    if (sum.winding || sum.edge_count) continue;
    if (x > first && !append_run(rects, (uint32_t)first, (uint32_t)y, (uint32_t)(x - first)))
      return false;
    first = x + 1;
  }
  return true;
}

WsStatus ws_world_rasterize(WsGrid *grid, const WsShape *shape, WsIdList *rects) {
  uint32_t count = shape->point_count;
  WsVector *points = reserve_output_items(grid->context, count, sizeof *points);
  if (!points) return WS_OUT_OF_MEMORY;
  double margin = shape->margin / shape->frame.cell_size;
  WsVector low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  for (uint32_t i = 0; i < count; i++) {
    WsVector point = points[i] = convert_from_world(&shape->frame, 1, shape->points[i]);
    low = (WsVector){MIN(low.x, point.x - margin), MIN(low.y, point.y - margin)};
    high = (WsVector){MAX(high.x, point.x + margin), MAX(high.y, point.y + margin)};
  }
  Rect bounds = {
      clamp_index(floor(low.x), 0, grid->width), clamp_index(floor(low.y), 0, grid->height),
      clamp_index(ceil(high.x), 0, grid->width), clamp_index(ceil(high.y), 0, grid->height)};
  Raster raster = {.deltas =
                       ws_alloc_zeroed((size_t)(bounds.right - bounds.left) + 1, sizeof(RowDelta)),
                   .bounds = bounds,
                   .margin = margin};
  IdList *output = &grid->context->output_ids;
  output->count = 0;
  bool succeeded = raster.deltas;
  for (int32_t y = bounds.top; succeeded && y < bounds.bottom; y++) {
    for (uint32_t i = 0; i < count; i++)
      add_edge(&raster, points[i ? i - 1 : count - 1], points[i], y);
    succeeded = append_row(&raster, y, output);
  }
  ws_free(raster.deltas);
  *rects = id_list_view(output);
  return succeeded ? WS_OK : WS_OUT_OF_MEMORY;
}
