/* Builds the landmarks of a corner graph in slices. The build fills a new graph from a copy of the
 * bitboard, so edits do not restart it, and that graph then replaces the one in use. */
#include "grid/derived/clearance.h"
#include "world/corner_landmarks.h"
#include "world/departures.h"
#include "world/world_search.h"

/* In approximate nanoseconds. Work is counted, so that every machine builds the same index. */
enum { WORK_PER_CELL = 15, WORK_PER_NODE = 60, WORK_PER_EDGE = 6, WORK_PER_SCANNED_ROW = 12 };
static constexpr double MAX_WORK_PER_CELL = 2e4;
static constexpr double MIN_WORK_LIMIT = 1e8;
static constexpr double MAX_WORK = 15e9;
/* Each pass extends the dead ends that are known by at least one edge. */
enum { REACH_PASS_COUNT = 4 };
enum { MAX_NODE_COUNT = 1 << 22 };
/* Bounds the rounding error in a difference of two lengths, as a fraction of the longest. */
static constexpr float MARGIN_FACTOR = 0x1p-18F;

typedef struct SourcePath {
  double length; /* negated once it is final */
  uint32_t parent;
  bool is_transfer;
} SourcePath;

typedef struct CornerLandmarkBuilder {
  CornerGraph *graph;
  SourcePath *paths; /* by node, from the latest landmark */
  BucketQueue queue;
  int32_t listed_row_count;
  uint32_t landmark_count, completed_count;
  uint32_t reach_step_count; /* one for each node in each pass */
  double work;
} CornerLandmarkBuilder;

static void visit_landmark_builder(BlockVisitor *visitor, void *block) {
  CornerLandmarkBuilder *builder = block;
  visit_object(visitor, &builder->graph, visit_corner_graph);
  visit_block(visitor, &builder->paths);
  queue_visit(visitor, &builder->queue);
}

static void discard_builder(CornerGraph *graph) {
  visit_object(FREE_VISITOR, &graph->builder, visit_landmark_builder);
}

static bool create_builder(CornerGraph *owner, const Body *body) {
  WsGrid *grid = body->grid;
  owner->visit_builder = visit_landmark_builder;
  CornerLandmarkBuilder *builder = owner->builder = ws_alloc_zeroed(1, sizeof *builder);
  CornerGraph *graph = builder ? builder->graph = create_corner_graph(body) : nullptr;
  if (!graph) return false;
  graph->prepared_position = grid->edit_log.count;
  graph->landmarks = (CornerLandmarks){.open = ws_alloc(grid->layout.bytes, 1),
                                       .cell_cost = grid->min_cost.cost,
                                       .link_version = grid->overrides.link_version,
                                       .log_position = grid->edit_log.count};
  if (graph->landmarks.open) memcpy(graph->landmarks.open, body->open, grid->layout.bytes);
  return graph->landmarks.open && queue_add_ring(&builder->queue);
}

static WsStatus list_row_nodes(CornerLandmarkBuilder *builder, const Body *body) {
  const WsGrid *grid = body->grid;
  CornerGraph *graph = builder->graph;
  int32_t y = builder->listed_row_count++;
  builder->work += WORK_PER_CELL * grid->width;
  for (int32_t x = 0; x < grid->width; x++) {
    uint32_t window =
        bitboard_get_window(&grid->layout, body->open, get_east_bit_index(&grid->layout, x, y));
    if (!is_position_open(body, x, y)) continue;
    for (uint32_t kind = window == WINDOW_COUNT - 1 ? NODE_CENTER : 0; kind <= NODE_CENTER;
         kind++) {
      uint32_t key = get_node_key(grid_get_cell(grid, x, y), kind);
      if (get_node_type(body, key) && add_corner_node(graph, body, key) == NONE)
        return WS_OUT_OF_MEMORY;
    }
  }
  uint32_t count = graph->nodes.count;
  if (count > MAX_NODE_COUNT) return WS_OVER_LIMIT;
  if (builder->listed_row_count < grid->height) return WS_RUNNING;
  if (count == END_COUNT) return WS_OVER_LIMIT;
  builder->paths = ws_alloc(count, sizeof *builder->paths);
  if (!builder->paths || !LIST_RESERVE(graph->landmarks.rows, count)) return WS_OUT_OF_MEMORY;
  while (graph->landmarks.rows.count < count)
    clear_landmark_row(&graph->landmarks.rows.items[graph->landmarks.rows.count++]);
  return WS_RUNNING;
}

/* The node that is farthest from the earlier landmarks, among those that the same ones reach as a
 * sample does. Each component thus gets landmarks in proportion to its nodes. */
static uint32_t select_landmark(const CornerLandmarkBuilder *builder) {
  const LandmarkRow *rows = builder->graph->landmarks.rows.items;
  uint32_t count = builder->graph->landmarks.rows.count, column = 0;
  uint32_t fraction = (builder->landmark_count + 1) * 0x9E3779B1U;
  uint32_t best = END_COUNT + (uint32_t)((uint64_t)fraction * (count - END_COUNT) >> 32);
  while (column < builder->landmark_count && rows[best].lengths[column] == MAX_LANDMARK_LENGTH)
    column++;
  float max_length = 0;
  for (uint32_t index = END_COUNT; index < count; index++) {
    float length = rows[index].lengths[column];
    if (length == MAX_LANDMARK_LENGTH) continue;
    for (uint32_t i = 0; i < builder->landmark_count; i++)
      length = MIN(length, rows[index].lengths[i]);
    if (length > max_length) best = index, max_length = length;
  }
  return best;
}

static void relax_node(CornerLandmarkBuilder *builder, uint32_t index, SourcePath path) {
  /* A link that was added during the build may lead to a node that was not listed. */
  if (index >= builder->graph->landmarks.rows.count ||
      !(path.length < builder->paths[index].length))
    return;
  builder->paths[index] = path;
  queue_push(&builder->queue, path.length, index);
}

static void begin_landmark(CornerLandmarkBuilder *builder) {
  CornerLandmarks *landmarks = &builder->graph->landmarks;
  uint32_t source = select_landmark(builder);
  landmarks->points[builder->landmark_count++] = builder->graph->points.items[source];
  for (uint32_t i = 0; i < landmarks->rows.count; i++) builder->paths[i].length = INFINITY;
  builder->work += (double)LANDMARK_COUNT * landmarks->rows.count;
  queue_reset(&builder->queue, 0, TYPICAL_EDGE_LENGTH);
  relax_node(builder, source, (SourcePath){0, source, false});
}

/* One step of Dijkstra's algorithm along taut paths. */
static bool settle_node(CornerLandmarkBuilder *builder, const Body *body, uint32_t index) {
  CornerGraph *graph = builder->graph;
  SourcePath path = builder->paths[index];
  if (signbit(path.length)) return true;
  builder->paths[index].length = -path.length;
  graph->landmarks.rows.items[index].lengths[builder->landmark_count - 1] =
      (float)MIN(path.length, MAX_LANDMARK_LENGTH);
  Arrival arrival = {graph->points.items[path.parent], path.is_transfer, path.parent == index,
                     true};
  Departures departures;
  if (!list_departures(graph, body, index, &arrival, &(PackedRectList){}, &departures))
    return false;
  const WsVector *points = graph->points.items;
  for (const CornerEdge *edge = departures.edges;
       edge != departures.end && edge->angle <= departures.max_angle; edge++) {
    double length = path.length + get_distance(points[index], points[edge->to]);
    relax_node(builder, edge->to, (SourcePath){length, index, false});
    builder->work += WORK_PER_EDGE;
  }
  for (uint32_t i = 0; departures.transfers && i < departures.transfers->count; i++) {
    Step transfer = departures.transfers->items[i];
    relax_node(builder, transfer.to,
               (SourcePath){path.length + transfer.cost / graph->landmarks.cell_cost, index, true});
    builder->work += WORK_PER_EDGE;
  }
  return true;
}

/* The shortest path to a corner need not be tangent to it, as those of settle_node are. */
static void complete_row(CornerLandmarkBuilder *builder, const Body *body) {
  CornerGraph *graph = builder->graph;
  uint32_t index = END_COUNT + builder->completed_count++;
  LandmarkRow *row = &graph->landmarks.rows.items[index];
  lower_landmark_row(graph, body, graph->points.items[index], row);
  builder->work += (double)WORK_PER_NODE * (graph->scan.keys.count / 4.0 + 4);
  CornerLandmarks *landmarks = &graph->landmarks;
  float map_extent = (float)(body->grid->width + body->grid->height);
  double path_length = 0, straight_length = 0;
  for (uint32_t i = 0; i < LANDMARK_COUNT; i++) {
    if (row->lengths[i] == MAX_LANDMARK_LENGTH) continue;
    landmarks->margin = MAX(landmarks->margin, (row->lengths[i] + map_extent) * MARGIN_FACTOR);
    path_length += row->lengths[i];
    straight_length += get_distance(landmarks->points[i], graph->points.items[index]);
  }
  if (path_length > 0) landmarks->detour_sum += fabs(1 - straight_length / path_length);
}

/* WS_OVER_LIMIT if the build is abandoned. */
static WsStatus run_step(CornerLandmarkBuilder *builder, const Body *body) {
  CornerGraph *graph = builder->graph;
  if (builder->listed_row_count < body->grid->height) return list_row_nodes(builder, body);
  uint32_t index = builder->landmark_count ? queue_pop(&builder->queue) : NONE;
  graph->scan.row_count = 0;
  if (index != NONE) {
    if (!settle_node(builder, body, index)) return WS_OUT_OF_MEMORY;
  } else if (builder->landmark_count < LANDMARK_COUNT) {
    begin_landmark(builder);
  } else if (END_COUNT + builder->completed_count < graph->landmarks.rows.count) {
    complete_row(builder, body);
  } else if (builder->reach_step_count < REACH_PASS_COUNT * builder->completed_count) {
    index = END_COUNT + builder->reach_step_count++ % builder->completed_count;
    if (!lower_edge_reaches(graph, body, index, &builder->work)) return WS_OUT_OF_MEMORY;
  } else {
    return WS_OK;
  }
  builder->work += WORK_PER_NODE + WORK_PER_SCANNED_ROW * (double)graph->scan.row_count;
  if (builder->queue.has_failed || graph->scan.has_failed) return WS_OUT_OF_MEMORY;
  double work_limit = MAX(MAX_WORK_PER_CELL * body->grid->cell_count, MIN_WORK_LIMIT);
  return builder->work > MIN(work_limit, MAX_WORK) ? WS_OVER_LIMIT : WS_RUNNING;
}

static double get_progress(const CornerLandmarkBuilder *builder) {
  double node_count = builder->graph->nodes.count;
  return (builder->landmark_count / (double)LANDMARK_COUNT + builder->completed_count / node_count +
          builder->reach_step_count / node_count / REACH_PASS_COUNT) /
         3;
}

/* Runs the build of `owner`, which is the first of its grid's graphs, for about `work`. */
static WsStatus run_slice(CornerGraph *owner, Body body, uint32_t work) {
  CornerLandmarkBuilder *builder = owner->builder;
  CornerGraph *graph = builder->graph;
  body.open = graph->landmarks.open;
  WsStatus status = WS_RUNNING;
  for (double limit = builder->work + work; status == WS_RUNNING && builder->work < limit;)
    status = run_step(builder, &body);
  if (status == WS_RUNNING) return status;
  if (status == WS_OK) {
    builder->graph = nullptr;
    graph->next = owner->next;
    owner->next = nullptr;
    body.grid->corner_graphs.object = graph;
    free_object(owner, visit_corner_graph);
    return status;
  }
  if (status == WS_OVER_LIMIT) owner->prepared_position = graph->prepared_position;
  discard_builder(owner);
  return status == WS_OVER_LIMIT ? WS_OK : status;
}

WsStatus ws_world_prepare(WsGrid *grid, double radius, uint32_t work, double *progress) {
  if (!work) {
    for (CornerGraph *graph = grid->corner_graphs.object; graph; graph = graph->next)
      discard_builder(graph);
    return WS_UNCHANGED;
  }
  if (!prefers_corner_search(grid)) return WS_UNCHANGED;
  Body body = create_body(grid, radius);
  body.open = get_clearance(grid, body.size).bitboard;
  CornerGraph *graph = body.open ? get_corner_graph(&body) : nullptr;
  if (!graph) return WS_OUT_OF_MEMORY;
  if (!graph->builder) {
    /* A few new walls weaken the landmarks too little to pay for a build. */
    if (edit_log_can_replay(&grid->edit_log, graph->prepared_position) &&
        (!graph->landmarks.open || are_landmarks_usable(graph, &body)))
      return WS_UNCHANGED;
    if (!create_builder(graph, &body)) {
      discard_builder(graph);
      return WS_OUT_OF_MEMORY;
    }
  }
  WsStatus status = run_slice(graph, body, work);
  if (status == WS_RUNNING) *progress = get_progress(graph->builder);
  return status;
}
