// The core's queries in world coordinates.
import * as abi from './abi.generated.js';
import type { GridHandle } from './grid-handle.js';
import type { WasmInstance } from './instance.js';
import { PausedSearch } from './paused-search.js';
import { createQuery } from './query.js';
import type { Operation } from './space-handle.js';
import { writeIds } from './write-query.js';

interface Vector {
  readonly x: number;
  readonly y: number;
}

export interface WorldFrame {
  readonly origin: Vector;
  readonly cellSize: number;
}

export interface WorldSegment {
  frame: WorldFrame;
  from: Vector;
  to: Vector;
  radius: number;
}

export interface WorldPathQuery extends WorldSegment {
  maxCost: number;
  avoid: readonly number[];
  closest: boolean;
}

/** The points inside a polygon, or nearer to it than `margin`. */
export interface ShapeQuery {
  frame: WorldFrame;
  points: Vector[];
  margin: number;
}

export interface WorldPathResult {
  /** The x and y of each waypoint. */
  coordinates: number[];
  /** The indices of the waypoints that are reached by a link. */
  linkIndices: number[];
  length: number;
  cost: number;
  expanded: number;
  optimal: boolean;
  partial: boolean;
}

function writeVector(f64: Float64Array, address: number, { x, y }: Vector): void {
  f64[(address + abi.VECTOR_X) >> 3] = x;
  f64[(address + abi.VECTOR_Y) >> 3] = y;
}

function writeFrame(f64: Float64Array, address: number, frame: WorldFrame): void {
  writeVector(f64, address + abi.WORLD_FRAME_ORIGIN, frame.origin);
  f64[(address + abi.WORLD_FRAME_CELL_SIZE) >> 3] = frame.cellSize;
}

function writeSegment(f64: Float64Array, address: number, segment: WorldSegment): void {
  writeFrame(f64, address + abi.WORLD_SEGMENT_FRAME, segment.frame);
  writeVector(f64, address + abi.WORLD_SEGMENT_FROM, segment.from);
  writeVector(f64, address + abi.WORLD_SEGMENT_TO, segment.to);
  f64[(address + abi.WORLD_SEGMENT_RADIUS) >> 3] = segment.radius;
}

function writePathQuery(instance: WasmInstance, query: WorldPathQuery): void {
  const address = instance.reserveListBuffer(4 * query.avoid.length);
  const { u8, i32, f64, query: struct } = instance;
  writeSegment(f64, struct + abi.WORLD_PATH_QUERY_ENDS, query);
  writeIds(i32, struct + abi.WORLD_PATH_QUERY_AVOID, query.avoid, address);
  f64[(struct + abi.WORLD_PATH_QUERY_MAX_COST) >> 3] = query.maxCost;
  u8[struct + abi.WORLD_PATH_QUERY_ALLOWS_PARTIAL] = query.closest ? 1 : 0;
}

function readPath(instance: WasmInstance): WorldPathResult {
  const { f64 } = instance;
  const first = instance.readInt(abi.PATH_COORDINATES) >> 3;
  const count = 2 * instance.readInt(abi.PATH_WAYPOINT_COUNT);
  const coordinates = new Array<number>(count);
  for (let i = 0; i < count; i++) coordinates[i] = f64[first + i];
  return {
    coordinates,
    linkIndices: instance.readIds(abi.PATH_NODES),
    length: instance.readFloat(abi.PATH_LENGTH),
    cost: instance.readFloat(abi.PATH_COST),
    expanded: instance.readInt(abi.PATH_EXPANDED_COUNT),
    optimal: instance.readFlag(abi.PATH_IS_OPTIMAL),
    partial: instance.readFlag(abi.PATH_IS_PARTIAL),
  };
}

const FIND_PATH: Operation<WorldPathQuery> = {
  write: writePathQuery,
  call: ({ core, query, result }, grid) => core.ws_world_find_path(grid, query, result),
};

const CAST_RAY: Operation<WorldSegment> = {
  write(instance, segment) {
    instance.refreshViews();
    writeSegment(instance.f64, instance.query, segment);
  },
  call: ({ core, query, result }, grid) => core.ws_world_cast_ray(grid, query, result),
};

const RASTERIZE: Operation<ShapeQuery> = {
  write(instance, { frame, points, margin }) {
    const address = instance.reserveListBuffer(points.length * abi.VECTOR_BYTES);
    const { i32, f64, query: struct } = instance;
    for (let i = 0; i < points.length; i++)
      writeVector(f64, address + i * abi.VECTOR_BYTES, points[i]);
    writeFrame(f64, struct + abi.SHAPE_FRAME, frame);
    f64[(struct + abi.SHAPE_MARGIN) >> 3] = margin;
    i32[(struct + abi.SHAPE_POINTS) >> 2] = address;
    i32[(struct + abi.SHAPE_POINT_COUNT) >> 2] = points.length;
  },
  call: ({ core, query, result }, grid) => core.ws_world_rasterize(grid, query, result),
};

export function findWorldPath(grid: GridHandle, query: WorldPathQuery): WorldPathResult | null {
  return grid.runQuery(FIND_PATH, query) === abi.OK ? readPath(grid.instance) : null;
}

export function createWorldSearch(
  grid: GridHandle,
  worldQuery: WorldPathQuery,
): PausedSearch<WorldPathResult> {
  // The ends are points, which no edit renumbers, so the query of cells is only a constant.
  const cellQuery = createQuery(0, []);
  return new PausedSearch(grid, {
    create: {
      write: (instance) => writePathQuery(instance, worldQuery),
      call: ({ core, query }, pointer) => core.ws_world_create_search(pointer, query),
    },
    createQuery: () => cellQuery,
    read: readPath,
  });
}

export function castRay(grid: GridHandle, segment: WorldSegment): Vector | null {
  if (grid.runQuery(CAST_RAY, segment) !== abi.OK) return null;
  return { x: grid.instance.readFloat(abi.VECTOR_X), y: grid.instance.readFloat(abi.VECTOR_Y) };
}

/** The x, y, width and height of each rectangle of cells that the shape overlaps. */
export function rasterizeShape(grid: GridHandle, shape: ShapeQuery): number[] {
  grid.runQuery(RASTERIZE, shape);
  return grid.instance.readIds();
}
