/* A grid and its reference model. A script applies each edit and query to both. */
#ifndef TESTS_GRID_FIXTURE_H
#define TESTS_GRID_FIXTURE_H

#include "grid_model.h"
#include "world_model.h"

typedef enum Option { AVOID = 1, SIZE = 2, WITHIN = 4, TURNS = 8, CLOSEST = 16, STOPS = 32 } Option;

typedef struct WorldCase {
  WsWorldPathQuery query;
  Segment ends;           /* in cells */
  double radius;          /* in cells */
  QueryCase grid_case;    /* of the smallest unit that contains the body; it owns `query.avoid` */
  bool has_centered_ends; /* `ends` are the centers of that unit at its start and its goal */
} WorldCase;

typedef struct GridFixture {
  Script *script;
  WsGrid *grid;
  GridModel model;
  WsSearch *paused_search;
  QueryCase paused_case;
  bool is_edited_since_pause;
  WsSearch *dynamic_field;
  QueryCase field_case;
  /* The cells of dynamic_field, as exported. */
  double field_costs[MAX_MODEL_CELLS];
  int32_t field_next_cells[MAX_MODEL_CELLS];
  WsSearch *world_search;
  WorldCase world_case;
  uint32_t default_radius_index;
} GridFixture;

static inline uint32_t get_cell_count(const GridFixture *fixture) {
  return (uint32_t)(fixture->model.width * fixture->model.height);
}

static inline uint32_t draw_cell(GridFixture *fixture) {
  return draw_integer(fixture->script, get_cell_count(fixture));
}

/* Draws the start and goals, and enables each of `options` at random. */
void draw_query_case(GridFixture *fixture, QueryCase *query_case, unsigned options);
/* Sets the `cost` of `cell` in the grid and the model, unless memory runs out. */
void set_cell_cost(GridFixture *fixture, uint32_t cell, float cost);
/* Replaces `*search` with a saved and restored copy. */
void replace_with_copy(Script *script, WsSearch **search);

/* Draws a query, runs it and checks the result against the model. */
void run_grid_query(GridFixture *fixture);
/* The same for the functions of waystar/world.h. */
void run_world_query(GridFixture *fixture);

#endif
