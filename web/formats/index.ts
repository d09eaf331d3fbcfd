export { type Color, fromImage, type ImageOptions, type Pixels } from './image.js';
export { fromMovingAI, type MovingAIOptions, parseScenarios, type Scenario } from './moving-ai.js';
export { fromTiled, type TiledGrid, type TiledOptions } from './tiled.js';
export type { TiledTile } from './tiled-tiles.js';
