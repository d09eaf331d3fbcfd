/* The successors of a node of a corner graph. */
#ifndef WS_WORLD_DEPARTURES_H
#define WS_WORLD_DEPARTURES_H

#include "world/corner_graph.h"

/* How a path arrives at a node. */
typedef struct Arrival {
  WsVector from;    /* the previous point */
  bool is_transfer; /* by a link, or through a pinch */
  bool is_source;   /* it starts there, so it may leave in any direction */
  /* Scan whole quadrants. Otherwise Departures.rect depends on what earlier calls have cached. */
  bool needs_full_scan;
} Arrival;

/* The ways in which a shortest path can leave a node. They are valid until the next call. */
typedef struct Departures {
  const CornerEdge *edges, *end;
  uint32_t max_angle;  /* edges with a larger angle would not be taut */
  StepList *transfers; /* nullptr if there are none; `to` is the index of a node */
  Rect rect; /* the cells on which they depend, which include all that the node sees that way */
} Departures;

/* Fills `departures` for the node at `index`. `avoided_rects` lists where body->open differs from
 * the grid. */
[[nodiscard]] bool list_departures(CornerGraph *graph, const Body *body, uint32_t index,
                                   const Arrival *arrival, const PackedRectList *avoided_rects,
                                   Departures *departures);

/* Fills `departures` with an edge to each node in graph->scan.keys. */
[[nodiscard]] bool list_scanned_edges(CornerGraph *graph, const Body *body, Departures *departures);

#endif
