/* Lowers the cost of a polyline where costs vary. Shortcuts between its vertices come first. A
 * local search then removes, moves and splits each remaining corner. */
#include "base/bisection.h"
#include "world/cell_walk.h"
#include "world/world_search.h"

enum { MAX_PASS_COUNT = 5 };
/* In cells. A corner moves in steps that are this long, or a power of two longer. */
static constexpr double MIN_MOVE = 1.0 / 16;
/* A move or a split must save the cost of this length in the cheapest cell. */
static constexpr double MIN_MOVE_SAVING = 0.002;
static constexpr double MIN_SPLIT_SAVING = 0.02;

typedef struct Bend {
  const WorldSearch *search;
  WsVector before, point, after;
  double cost_in, cost_out;
} Bend;

static CellWalk walk_segment(const WorldSearch *search, WsVector from, WsVector to) {
  return walk_cells(search->body.grid, search->view.unit_blocked_directions, from, to);
}

/* INFINITY if the segment is blocked, or certain to cost more than `limit`. */
NOINLINE static double measure_segment(const WorldSearch *search, WsVector from, WsVector to,
                                       double limit) {
  if (get_distance(from, to) * search->cell_cost > limit ||
      !is_segment_clear(&search->body, from, to))
    return INFINITY;
  CellWalk walk = walk_segment(search, from, to);
  return walk.blocked_fraction < INFINITY ? INFINITY : walk.cost;
}

/* Moves the bend to `point` if it then costs less than `limit`. */
NOINLINE static bool try_move(Bend *bend, WsVector point, double limit) {
  const WorldSearch *search = bend->search;
  double max_cost_in = limit - get_distance(point, bend->after) * search->cell_cost;
  double cost_in = measure_segment(search, bend->before, point, max_cost_in);
  if (cost_in >= max_cost_in) return false;
  double cost_out = measure_segment(search, point, bend->after, limit - cost_in);
  if (cost_in + cost_out >= limit) return false;
  *bend = (Bend){search, bend->before, point, bend->after, cost_in, cost_out};
  return true;
}

static WsVector move_towards(WsVector from, WsVector to, double distance) {
  return advance_point(from, subtract_vectors(to, from), distance / get_distance(from, to));
}

/* Moves the bend towards `target` in steps that double while they save cost, and then halve. */
static bool slide_bend(Bend *bend, WsVector target) {
  bool has_moved = false, is_growing = true;
  for (uint32_t multiple = 1; multiple; multiple = is_growing ? 2 * multiple : multiple / 2) {
    double step = multiple * MIN_MOVE;
    double limit = bend->cost_in + bend->cost_out - MIN_MOVE_SAVING * bend->search->cell_cost;
    bool is_improved = step < get_distance(bend->point, target) &&
                       try_move(bend, move_towards(bend->point, target, step), limit);
    has_moved |= is_improved;
    is_growing &= is_improved;
  }
  return has_moved;
}

static bool move_bend(Bend *bend) {
  const Body *body = &bend->search->body;
  bool has_moved = slide_bend(bend, bend->before);
  has_moved |= slide_bend(bend, bend->after);
  FOR_EACH_DIRECTION(d, STRAIGHT_DIRECTIONS) {
    has_moved |=
        slide_bend(bend, advance_point(bend->point, (WsVector){DX[d], DY[d]}, WS_MAX_SIDE));
  }
  /* The best point is usually a corner of a wall or of a costlier cell, which sliding only nears.
   */
  uint32_t cell = get_containing_cell(body->grid, bend->point);
  for (uint32_t kind = 0; kind < NODE_CENTER; kind++) {
    WsVector corner = get_node_point(body, get_node_key(cell, kind));
    if (get_distance(corner, bend->point) < 0.75)
      has_moved |= try_move(bend, corner, (bend->cost_in + bend->cost_out) / MERGE_FACTOR);
  }
  return has_moved;
}

/* Cuts the bend at equal distances along both segments. If that is cheaper, `added` gets the first
 * of the two new bends, and `bend` becomes the second. */
static bool split_bend(Bend *bend, PathVertex *added) {
  Bend original = *bend;
  double limit = bend->cost_in + bend->cost_out - MIN_SPLIT_SAVING * bend->search->cell_cost;
  double span =
      MIN(get_distance(bend->point, bend->before), get_distance(bend->point, bend->after));
  bool is_split = false;
  for (uint32_t multiple = 4; multiple * MIN_MOVE < span && !is_split; multiple *= 4) {
    double distance = multiple * MIN_MOVE;
    Bend second = original;
    second.before = move_towards(original.point, original.before, distance);
    double cost = measure_segment(bend->search, original.before, second.before, limit);
    is_split =
        try_move(&second, move_towards(original.point, original.after, distance), limit - cost);
    if (!is_split) continue;
    *added = (PathVertex){.point = second.before, .cost = cost};
    *bend = second;
  }
  return is_split;
}

/* Appends what replaces `middle` to `output`, which has capacity for two more, and updates `next`.
 */
static void tighten_bend(const WorldSearch *search, PathVertex middle, PathVertex *next,
                         Polyline *output) {
  PathVertex *previous = &output->items[output->count - 1];
  Bend bend = {search, previous->point, middle.point, next->point, middle.cost, next->cost};
  double limit = (middle.cost + next->cost) * MERGE_FACTOR;
  double direct_cost = measure_segment(search, bend.before, bend.after, limit);
  if (direct_cost <= limit) {
    next->cost = direct_cost;
  } else {
    bool has_changed = move_bend(&bend);
    if (!has_changed && split_bend(&bend, &output->items[output->count])) {
      output->count++;
      has_changed = true;
    }
    output->items[output->count++] = (PathVertex){bend.point, bend.cost_in, false, !has_changed};
    next->cost = bend.cost_out;
    if (!has_changed) return;
  }
  previous->is_converged = next->is_converged = false;
}

/* Keeps the vertices that a shortcut from the previous one cannot skip. */
static void remove_skippable_vertices(const WorldSearch *search, Polyline *polyline) {
  PathVertex *vertices = polyline->items;
  uint32_t count = polyline->count;
  double from_cost = 0;
  for (uint32_t i = 1; i < count; i++) vertices[i].cost += vertices[i - 1].cost;
  polyline->count = 1;
  for (uint32_t valid_index = 1; valid_index < count; valid_index++) {
    WsVector from = vertices[polyline->count - 1].point;
    double cost = vertices[valid_index].cost - from_cost;
    Bisection bisection = bisection_begin(valid_index, count - 1);
    while (bisection_advance(&bisection)) {
      double limit = (vertices[bisection.index].cost - from_cost) * MERGE_FACTOR;
      double shortcut_cost = measure_segment(search, from, vertices[bisection.index].point, limit);
      if (bisection_record(&bisection, shortcut_cost <= limit)) cost = shortcut_cost;
    }
    valid_index = bisection.valid_index;
    from_cost = vertices[valid_index].cost;
    vertices[polyline->count++] = (PathVertex){.point = vertices[valid_index].point, .cost = cost};
  }
}

bool tighten_segments(const WorldSearch *search, Polyline *polyline, Polyline *scratch) {
  for (uint32_t i = 0; i < polyline->count; i++)
    polyline->items[i].cost =
        i ? walk_segment(search, polyline->items[i - 1].point, polyline->items[i].point).cost : 0;
  remove_skippable_vertices(search, polyline);
  for (uint32_t pass = 0; pass < MAX_PASS_COUNT; pass++) {
    if (!LIST_RESERVE(*scratch, 2 * polyline->count)) return false;
    scratch->count = 0;
    for (uint32_t i = 0; i < polyline->count; i++) {
      PathVertex *vertex = &polyline->items[i];
      if (!i || i + 1 == polyline->count || vertex->is_converged)
        scratch->items[scratch->count++] = *vertex;
      else
        tighten_bend(search, *vertex, vertex + 1, scratch);
    }
    Polyline output = *scratch;
    *scratch = *polyline;
    *polyline = output;
  }
  return true;
}
