#include "graph/graph_index.h"

#include "graph/edge_bounds.h"
#include "index/index_builder.h"

enum { SPAN_IN_EDGES = 16 };

static bool select_node(void *edges, uint32_t node) {
  (void)edges, (void)node;
  return true;
}

static bool list_node_edges(void *adjacency, uint32_t node, EdgeList *edges) {
  FOR_EACH_ARC(arc, (Adjacency *)adjacency, node) {
    if (!edges_add_arc(edges, arc->to, arc)) return false;
  }
  return true;
}

void graph_index_bind(Index *index, Adjacency *edges) {
  index->hierarchy.view.self = index->landmarks.view.self = edges;
}

static void visit_snapshot(BlockVisitor *visitor, void *edges) { adjacency_visit(visitor, edges); }

COLD static void create_index(IndexBuilder *builder, void *space) {
  WsGraph *graph = space;
  const EdgeBounds *bounds = get_edge_bounds(graph);
  builder->snapshot = copy_object(&graph->edges, sizeof graph->edges, visit_snapshot);
  builder->visit_snapshot = visit_snapshot;
  Index *index = builder->index = ws_alloc_zeroed(1, sizeof *index);
  if (!index) return;
  double max_bytes =
      TARGET_BYTES_PER_NODE * ((double)graph_get_node_count(graph) + graph->edges.edge_count) +
      BASE_BYTE_BUDGET;
  index->max_bytes = (uint32_t)MIN(max_bytes, INT32_MAX);
  builder->landmark_builder.span =
      SPAN_IN_EDGES * bounds->total_cost / MAX(graph->edges.edge_count, 1);
  index->hierarchy.view = index->landmarks.view =
      (GraphView){.self = builder->snapshot,
                  .id_count = graph_get_node_count(graph),
                  .select_node = select_node,
                  .list_edges = list_node_edges,
                  .max_redundant_cost = INFINITY,
                  .compares_exactly = needs_exact_comparison(bounds)};
  builder->is_repair =
      builder->is_repair && index->hierarchy.view.compares_exactly ==
                                graph->indexes.ready->hierarchy.view.compares_exactly;
}

static void add_arc_to_core(Index *index, uint32_t node, const Arc *arc) {
  Edge edge = get_arc_edge(arc->to, arc);
  index_add_edge(index, node, &edge);
}

COLD static void adopt_index(void *space) {
  WsGraph *graph = space;
  Index *index = graph->indexes.ready;
  graph_index_bind(index, &graph->edges);
  for (uint32_t i = 0; i < index->lowered_ids.ids.count; i++) {
    uint32_t node = index->lowered_ids.ids.items[i];
    FOR_EACH_ARC(arc, &graph->edges, node) {
      if (id_set_find(&index->lowered_ids, arc->to) < i) add_arc_to_core(index, node, arc);
    }
  }
}

void ws_graph_repair(WsGraph *graph) {
  indexes_recover(&graph->indexes);
  if (graph->indexes.ready) adopt_index(graph);
}

void graph_index_record_arc(WsGraph *graph, uint32_t node, const Arc *arc, bool is_decrease) {
  indexes_record_edge(&graph->indexes, node, arc->to, is_decrease);
  if (is_decrease && graph->indexes.ready) add_arc_to_core(graph->indexes.ready, node, arc);
}

IndexSource get_graph_index_source(WsGraph *graph) {
  return (IndexSource){.context = graph->context,
                       .space = graph,
                       .create_index = create_index,
                       .adopt_index = adopt_index};
}

WsStatus ws_graph_prepare(WsGraph *graph, uint32_t work, double *progress) {
  IndexSource source = get_graph_index_source(graph);
  return indexes_build(&graph->indexes, &source, work, progress);
}

uint32_t ws_graph_measure_index(const WsGraph *graph) {
  return indexes_get_byte_count(&graph->indexes);
}
