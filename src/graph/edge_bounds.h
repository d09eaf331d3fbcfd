/* Maintains a graph's EdgeBounds across edits. They are stored per block of nodes, so that
 * recomputing them after a removal reads only the changed blocks. */
#ifndef WS_GRAPH_EDGE_BOUNDS_H
#define WS_GRAPH_EDGE_BOUNDS_H

#include "graph/graph.h"

/* The cost_per_length of edges with no length. It is finite, so that no heuristic is 0 times
 * infinity. */
constexpr double UNBOUNDED_COST_PER_LENGTH = 1e100;

[[nodiscard]] bool reserve_edge_bounds(WsGraph *graph, uint32_t node_count);
/* Call after adding an edge, or after changing its cost or the position of an end. */
void include_edge(WsGraph *graph, uint32_t node, const Arc *arc);
/* Call before removing an edge, or before such a change. */
void exclude_edge(WsGraph *graph, uint32_t node, const Arc *arc);
/* cost_per_length is exact. min_edge_cost and max_edge_cost may still cover removed edges. */
const EdgeBounds *get_edge_bounds(WsGraph *graph);

/* Whether sums that differ by rounding alone are too large for a tolerance. */
ALWAYS_INLINE bool needs_exact_comparison(const EdgeBounds *bounds) {
  return bounds->total_cost >= MIN_EXACTLY_COMPARED_COST;
}

#endif
