/* A search is consistent with its space if each reached node's parent step is legal and costs no
 * more than its g implies, and each closed node has relaxed its steps. A repair restores that, much
 * as Ramalingam and Reps (1996) do:
 *
 * 1. Near each logged edit, a node whose parent step is illegal or costs more becomes UNREACHED.
 * 2. So do its descendants.
 * 3. The other closed nodes near an edit, or adjacent to an unreached node, are reopened.
 *
 * Ordinary expansion then does the rest, with all its options and pruning. An unreached node keeps
 * its parent link while that step is legal. The links stay acyclic, because nothing is expanded
 * until no reached node has an unreached parent. */
#include "search/repair.h"

#include "search/best_first.h"

/* Once the seen nodes divided by this are invalid, all are invalidated at once. Invalidating one
 * node takes several times as long as expanding it in a field. */
enum { FIELD_INVALIDATION_DIVISOR = 64, SEARCH_INVALIDATION_DIVISOR = 2 };
/* Added to the limits on a repair's work, which would otherwise be tiny in a small space. */
enum { MIN_INVALIDATION_LIMIT = 64, MIN_REPLAY_LIMIT = 4096 };

bool search_begin_or_resume(WsSearch *search, uint32_t node_count, double key_span) {
  if (!search->progress.has_begun) return search_begin(search, node_count, key_span);
  NodeStore *nodes = &search->workspace.nodes;
  search->repair.key_span = key_span;
  search->workspace.node_count = node_count;
  /* The extra eighth keeps a graph that gains a node at each edit from copying the store. */
  return nodes->is_sparse || node_count <= nodes->capacity ||
         nodes_reserve(nodes, node_count + node_count / 8);
}

/* Visits the nodes that SearchOperations.list_adjacent gives for `source`, which is a logged id if
 * `is_edited` and else an unreached node. Each is invalidated or reopened. */
static bool review_adjacent_nodes(WsSearch *search, uint32_t source, bool is_edited) {
  Repair *repair = &search->repair;
  const NodeStore *nodes = &search->workspace.nodes;
  uint32_t shift = search->node_shift;
  repair->adjacent_ids.count = 0;
  if (!search->operations->list_adjacent(search, is_edited ? source : source >> shift, is_edited,
                                         &repair->adjacent_ids))
    return false;
  for (uint32_t i = 0, count = repair->adjacent_ids.count << shift; i < count; i++) {
    uint32_t node = repair->adjacent_ids.items[i >> shift] << shift | (i & ((1U << shift) - 1));
    uint32_t slot = nodes->is_sparse ? nodes_get_slot(nodes, node) : node;
    if (slot == NONE) continue;
    double g = nodes->g[slot];
    if (g >= (is_edited ? INFINITY : UNREACHED)) continue;
    uint32_t parent_link = nodes->parent_link[slot], parent = parent_link >> DIRECTION_BITS;
    bool has_parent = parent_link != DIRECTION_START, is_invalid = has_parent && parent == source;
    if (is_edited) {
      double cost = search->operations->get_parent_step_cost(search, node, parent_link);
      is_invalid = cost == INFINITY;
      if (is_invalid) {
        nodes->parent_link[slot] = DIRECTION_START;
        mark_node_changed(search->block_states, node);
      } else if (has_parent) {
        is_invalid =
            fabs(nodes_get_signed_g(nodes, parent)) + (search->is_breadth_first ? 1 : cost) >
            fabs(g) * search->rounding_factor;
      }
      if (g == UNREACHED) continue;
    }
    if (!is_invalid && !signbit(g)) continue;
    nodes->g[slot] = is_invalid ? UNREACHED : -g;
    IdList *list = is_invalid ? &repair->unreached_nodes : &repair->reopened_nodes;
    if (!LIST_PUSH(*list, node)) return false;
  }
  return true;
}

/* Plans the search for the space as it is now, and opens its start nodes. With a `log`, replays its
 * new entries. WS_STALE if the search must start again. */
static WsStatus replan_search(WsSearch *search, const EditLog *log) {
  Repair *repair = &search->repair;
  /* Delta stepping may have closed nodes before their g was final. */
  bool could_reopen = search->can_reopen;
  if (!search->operations->begin(search)) return WS_OUT_OF_MEMORY;
  search->can_reopen |= could_reopen;
  WsStatus status = search->progress.status == WS_RUNNING ? WS_OK : WS_STALE;
  uint32_t reviewed_count = 0;
  while (log && status == WS_OK && repair->log_position < log->count) {
    if (!review_adjacent_nodes(search, edit_log_get_entry(log, repair->log_position++) >> 1, true))
      status = WS_OUT_OF_MEMORY;
    reviewed_count += repair->adjacent_ids.count;
    if (reviewed_count > search->workspace.node_count + MIN_REPLAY_LIMIT) status = WS_STALE;
  }
  search->operations->advance(search, 0);
  return status;
}

static WsStatus begin_repair(WsSearch *search, const EditLog *log) {
  SearchProgress *progress = &search->progress;
  uint64_t first = search->repair.log_position;
  bool had_cost_fallen = progress->has_cost_fallen;
  if (!progress->has_begun || (progress->status != WS_RUNNING && !search->block_states))
    return WS_STALE;
  progress->is_edited = true;
  if (!edit_log_can_replay(log, first)) return WS_STALE;
  for (uint64_t position = first; position < log->count; position++)
    progress->has_cost_fallen |= edit_log_get_entry(log, position) & 1;
  /* The search may have ignored cheaper paths to closed nodes, or excluded nodes by g + h. After
   * one restart it does neither. */
  if (progress->has_cost_fallen != had_cost_fallen && !search->is_breadth_first &&
      search->h_weight > 0 && (!search->is_optimal || search->cost_limit < INFINITY))
    return WS_STALE;
  progress->status = WS_RUNNING;
  progress->attempt = 0;
  search->workspace.is_finished = false;
  search->frozen_heuristics.count = 0;
  search->repair.is_pending = true;
  if (!workspace_resume(get_workspace_pool(search), &search->workspace)) return WS_OUT_OF_MEMORY;
  return replan_search(search, log);
}

static WsStatus invalidate_all_nodes(WsSearch *search) {
  NodeStore nodes = search->workspace.nodes;
  BlockState *block_states = search->block_states;
  uint32_t node_count = search->workspace.node_count, seen_count = nodes.seen.ids.count;
  /* The order in which nodes were seen is scattered in memory, so a large field is read in order.
   */
  bool is_sequential = block_states && seen_count > node_count / 8;
  for (uint32_t i = 0; i < (is_sequential ? node_count : seen_count); i++) {
    uint32_t node = is_sequential ? i : nodes.seen.ids.items[i];
    double *g = &nodes.g[nodes.is_sparse ? i : node];
    if (*g == INFINITY) continue;
    *g = UNREACHED;
    mark_node_changed(block_states, node);
  }
  search->repair.unreached_nodes.count = search->repair.reopened_nodes.count = 0;
  return replan_search(search, nullptr);
}

/* WS_RUNNING if `step_count` nodes were not enough. */
static WsStatus invalidate_descendants(WsSearch *search, uint32_t step_count) {
  Repair *repair = &search->repair;
  uint32_t divisor =
      search->block_states ? FIELD_INVALIDATION_DIVISOR : SEARCH_INVALIDATION_DIVISOR;
  uint32_t limit = search->workspace.nodes.seen.ids.count / divisor + MIN_INVALIDATION_LIMIT;
  while (repair->unreached_nodes.count) {
    if (!step_count--) return WS_RUNNING;
    if (++repair->invalidated_count > limit) return invalidate_all_nodes(search);
    uint32_t node = repair->unreached_nodes.items[--repair->unreached_nodes.count];
    mark_node_changed(search->block_states, node);
    if (!review_adjacent_nodes(search, node, false)) return WS_OUT_OF_MEMORY;
  }
  return WS_OK;
}

/* Queues each open node in repair.reopened_nodes once, and empties that list. */
static void queue_reopened_nodes(WsSearch *search) {
  const NodeStore *nodes = &search->workspace.nodes;
  IdList *open_nodes = &search->repair.reopened_nodes;
  /* Closing each node as it is kept drops its other entries. */
  uint32_t count = 0;
  for (uint32_t i = 0; i < open_nodes->count; i++) {
    double *g = &nodes->g[nodes_get_slot(nodes, open_nodes->items[i])];
    if (signbit(*g) || *g == UNREACHED) continue;
    *g = -*g;
    open_nodes->items[count++] = open_nodes->items[i];
  }
  open_nodes->count = 0;
  /* In reverse, which keeps the order of equal keys. */
  while (count--) {
    uint32_t node = open_nodes->items[count], slot = nodes_get_slot(nodes, node);
    double h = search->h_weight == 0 ? 0 : search->operations->evaluate_heuristic(search, node);
    search_open_node(search, node, -nodes->g[slot], h, nodes->parent_link[slot]);
  }
}

/* Replaces the queue with one entry for each open node, keyed by the present heuristic. */
static bool rebuild_queue(WsSearch *search) {
  BucketQueue *queue = &search->workspace.queue;
  IdList *open_nodes = &search->repair.reopened_nodes;
  /* The reopened nodes pass through the old queue, so that the new ring starts at the lowest key.
   */
  queue_reopened_nodes(search);
  double first_key = 0;
  for (uint32_t node; (node = queue_pop(queue)) != NONE;) {
    if (!open_nodes->count) first_key = queue->min_key;
    if (!LIST_PUSH(*open_nodes, node)) return false;
  }
  if (queue->has_failed) return false;
  queue_reset(queue, first_key, search->repair.key_span);
  queue_reopened_nodes(search);
  return true;
}

WsStatus ws_search_repair(WsSearch *search, uint32_t step_count) {
  Repair *repair = &search->repair;
  SearchProgress *progress = &search->progress;
  uint32_t id_count;
  EditLog *log = search->operations->get_edit_log(search, &id_count);
  WsStatus status = WS_OK;
  search->failure = 0;
  search->is_logging = false;
  if (search->version != *search->space_version)
    status = begin_repair(search, log);
  else if (repair->is_pending && !workspace_resume(get_workspace_pool(search), &search->workspace))
    status = WS_OUT_OF_MEMORY;
  search->version = *search->space_version;
  if (repair->is_pending && status == WS_OK) status = invalidate_descendants(search, step_count);
  if (repair->is_pending && status == WS_OK && !rebuild_queue(search)) status = WS_OUT_OF_MEMORY;
  if (!edit_log_reserve(log, id_count, search->version) || search->failure ||
      search->workspace.queue.has_failed)
    status = WS_OUT_OF_MEMORY;
  repair->log_position = log->count;
  repair->is_pending = status == WS_RUNNING;
  if (!repair->is_pending)
    repair->unreached_nodes.count = repair->reopened_nodes.count = repair->invalidated_count = 0;
  if (status == WS_OUT_OF_MEMORY) return search_reset_after_failure(search);
  workspace_pause(get_workspace_pool(search), &search->workspace);
  if (status != WS_STALE) return status;
  *progress = (SearchProgress){.status = WS_RUNNING,
                               .expanded_count = progress->expanded_count,
                               .is_edited = progress->is_edited,
                               .has_cost_fallen = progress->has_cost_fallen};
  return WS_OK;
}
