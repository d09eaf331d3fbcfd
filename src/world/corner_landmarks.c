#include "world/corner_landmarks.h"

/* A length is replaced only by one that is lower by more than its rounding, so that errors do not
 * accumulate along a path. */
static constexpr float REPLACEMENT_FACTOR = 1 + 0x1p-21F;

static bool has_opened_position(const CornerLandmarks *landmarks, const Body *body) {
  uint64_t opened = 0;
  for (int32_t byte = 0; byte < body->grid->layout.planes[SOUTH].origin / 8; byte += 8)
    opened |= load_word(body->open + byte) & ~load_word(landmarks->open + byte);
  return opened;
}

bool are_landmarks_usable(CornerGraph *graph, const Body *body) {
  CornerLandmarks *landmarks = &graph->landmarks;
  const WsGrid *grid = body->grid;
  const EditLog *log = &grid->edit_log;
  if (!landmarks->open) return false;
  if (landmarks->log_position != log->count) {
    bool may_have_changed =
        landmarks->is_suspended || !edit_log_can_replay(log, landmarks->log_position);
    while (!may_have_changed && landmarks->log_position < log->count)
      may_have_changed = edit_log_get_entry(log, landmarks->log_position++) & 1;
    if (may_have_changed) landmarks->is_suspended = has_opened_position(landmarks, body);
    landmarks->log_position = log->count;
  }
  return !landmarks->is_suspended && landmarks->link_version == grid->overrides.link_version &&
         (landmarks->cell_cost == grid->min_cost.cost || !grid->overrides.link_count);
}

void clear_landmark_row(LandmarkRow *row) {
  for (uint32_t i = 0; i < LANDMARK_COUNT; i++) row->lengths[i] = MAX_LANDMARK_LENGTH;
}

NOINLINE void lower_landmark_row(CornerGraph *graph, const Body *body, WsVector point,
                                 LandmarkRow *row) {
  const CornerLandmarks *landmarks = &graph->landmarks;
  Body original = *body;
  original.open = landmarks->open;
  graph->scan.keys.count = 0;
  /* A node may remain from a time when its position was open. */
  if (!is_segment_clear(&original, point, point)) return;
  Rect visible_rect = scan_all_quadrants(&graph->scan, &original, point);
  for (uint32_t i = 0; i < graph->scan.keys.count; i++) {
    uint32_t index = id_set_find(&graph->keys, graph->scan.keys.items[i]);
    if (index >= landmarks->rows.count) continue;
    float distance = (float)get_distance(graph->points.items[index], point);
    for (uint32_t j = 0; j < LANDMARK_VECTOR_COUNT; j++) {
      Float32x4 lengths = landmarks->rows.items[index].vectors[j] + distance;
      row->vectors[j] = (Float32x4)INT32X4_SELECT(lengths * REPLACEMENT_FACTOR < row->vectors[j],
                                                  (Int32x4)lengths, (Int32x4)row->vectors[j]);
    }
  }
  /* The scan omits a landmark that is visible but not tangent. */
  for (uint32_t i = 0; i < LANDMARK_COUNT; i++) {
    WsVector landmark = landmarks->points[i];
    if (is_inside_rect((Point){(int32_t)landmark.x, (int32_t)landmark.y}, visible_rect) &&
        is_segment_clear(&original, point, landmark))
      row->lengths[i] = MIN(row->lengths[i], (float)get_distance(landmark, point));
  }
}

NOINLINE bool extend_landmark_rows(CornerGraph *graph, const Body *body) {
  CornerLandmarks *landmarks = &graph->landmarks;
  if (!LIST_RESERVE(landmarks->rows, graph->nodes.count)) return false;
  for (; landmarks->rows.count < graph->nodes.count; landmarks->rows.count++) {
    LandmarkRow *row = &landmarks->rows.items[landmarks->rows.count];
    clear_landmark_row(row);
    lower_landmark_row(graph, body, graph->points.items[landmarks->rows.count], row);
    if (graph->scan.has_failed) return false;
  }
  return true;
}
