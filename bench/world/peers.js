// Adapters for the npm navigation mesh libraries. Their meshes cover the open cells exactly.
import * as navcat from 'navcat';
import navmeshPackage from 'navmesh';
import { isSamePoint } from '../maps.js';
import { getCorners, mergeOpenCells } from './rectangles.js';

/**
 * @import { Finder } from '../adapter.js'
 * @import { CostMap, Point } from '../maps.js'
 * @import { Rectangle } from './rectangles.js'
 * @typedef {{ name: string, createFinder: (map: CostMap) => Finder }} MeshAdapter
 */

/** navcat stores a neighbour's index in the bits below this flag, which limits a tile's polygons. */
const MAX_TILE_POLYGONS = navcat.POLY_NEIS_FLAG_EXT_LINK - 1;
const SMALL_TILE_SIZE = 256;

/** @type {MeshAdapter} */
const navmeshAdapter = {
  name: 'navmesh',
  createFinder(map) {
    const mesh = new navmeshPackage.NavMesh(mergeOpenCells(map).map(getCorners));
    return {
      findPath: ({ from, to }) => mesh.findPath(from, to),
      getPoints: (points) => points,
    };
  },
};

/** navcat joins polygons only by whole edges, so each has a vertex wherever a neighbour has a corner.
 * @param {Rectangle[]} rectangles @param {number} mapWidth */
function createPolygons(rectangles, mapWidth) {
  /** @param {Point} point */
  const getKey = ({ x, y }) => y * (mapWidth + 1) + x;
  /** @type {number[]} */
  const vertices = [];
  /** @type {Map<number, number>} */
  const vertexIndices = new Map();
  for (const corner of rectangles.flatMap(getCorners)) {
    if (vertexIndices.has(getKey(corner))) continue;
    vertexIndices.set(getKey(corner), vertexIndices.size);
    vertices.push(corner.x, 0, corner.y);
  }
  const polygons = rectangles.map((rectangle) => {
    const corners = getCorners(rectangle).reverse();
    const indices = corners.flatMap((corner, i) => {
      const end = corners[(i + 1) % corners.length];
      const edgeIndices = [];
      for (const point = { ...corner }; !isSamePoint(point, end);) {
        const index = vertexIndices.get(getKey(point));
        if (index !== undefined) edgeIndices.push(index);
        point.x += Math.sign(end.x - point.x);
        point.y += Math.sign(end.y - point.y);
      }
      return edgeIndices;
    });
    return { vertices: indices, flags: 1, area: 0 };
  });
  return { polygons, vertices };
}

/** @param {CostMap} map @param {number} tileX @param {number} tileY @param {number} tileSize */
function buildNavcatTile(map, tileX, tileY, tileSize) {
  const [left, top] = [tileX * tileSize, tileY * tileSize];
  const right = Math.min(left + tileSize, map.width);
  const bottom = Math.min(top + tileSize, map.height);
  const rectangles = mergeOpenCells(map, { left, top, right, bottom });
  const { polygons, vertices } = createPolygons(rectangles, map.width);
  /** @type {navcat.NavMeshTile['bounds']} */
  const bounds = [left, 0, top, right, 1, bottom];
  // Any positive border size makes navcat mark the edges on `bounds` as portals to other tiles.
  const borderSize = 1;
  const tilePolygons = navcat.polygonsToNavMeshTilePolys(polygons, vertices, borderSize, bounds);
  return navcat.buildTile({
    ...tilePolygons,
    ...navcat.polysToTileDetailMesh(tilePolygons.polys),
    bounds,
    tileX,
    tileY,
    tileLayer: 0,
    cellSize: 0.25,
    cellHeight: 0.25,
    walkableHeight: 1,
    walkableRadius: 0,
    walkableClimb: 0.5,
  });
}

/** One tile if the polygons fit in it, as tile borders split polygons. @param {CostMap} map */
function buildNavcatMesh(map) {
  const fitsOneTile = mergeOpenCells(map).length <= MAX_TILE_POLYGONS;
  const tileSize = fitsOneTile ? Math.max(map.width, map.height) : SMALL_TILE_SIZE;
  const mesh = navcat.createNavMesh();
  mesh.tileWidth = mesh.tileHeight = tileSize;
  for (let tileY = 0; tileY * tileSize < map.height; tileY++) {
    for (let tileX = 0; tileX * tileSize < map.width; tileX++)
      navcat.addTile(mesh, buildNavcatTile(map, tileX, tileY, tileSize));
  }
  return mesh;
}

/** Its `findPath` has no limit on nodes or points. @type {MeshAdapter} */
const navcatAdapter = {
  name: 'navcat',
  createFinder(map) {
    const mesh = buildNavcatMesh(map);
    /** @type {navcat.Vec3} */
    const halfExtents = [0.1, 0.1, 0.1];
    const filter = navcat.DEFAULT_QUERY_FILTER;
    return {
      findPath: ({ from, to }) =>
        navcat.findPath(mesh, [from.x, 0, from.y], [to.x, 0, to.y], halfExtents, filter).path,
      /** Bends are cell corners, but navcat quantizes those on tile borders to 1/255 of an edge.
       * They are rounded, so that this error does not count as a blocked path.
       * @param {navcat.StraightPathPoint[]} path */
      getPoints: (path) =>
        path.map(({ position: [x, , y] }, i) =>
          i > 0 && i < path.length - 1 ? { x: Math.round(x), y: Math.round(y) } : { x, y },
        ),
    };
  },
};

export const meshAdapters = [navmeshAdapter, navcatAdapter];
