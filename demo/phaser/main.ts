import Phaser from 'phaser';
import { type DynamicFlowField, type Point, WALL, WorldGrid, type WorldPath } from 'waystar';
import { fromTiled } from 'waystar/formats';

const FRAMES = { hero: 5, slime: 6, gem: 7 };

/** In pixels per second, on cells of cost 1. */
const HERO_SPEED = 190;
const SLIME_SPEED = 60;
/** In pixels. */
const HERO_RADIUS = 12;

function setStatus(text: string): void {
  const status = document.getElementById('status') as HTMLElement;
  // Screen readers announce every write, even of the same text.
  if (status.textContent !== text) status.textContent = text;
}

const isColliding = (a: Point, b: Point) => Phaser.Math.Distance.BetweenPoints(a, b) < 20;

class ChaseScene extends Phaser.Scene {
  #world!: WorldGrid;
  #hero!: Phaser.GameObjects.Image;
  #slimes: Phaser.GameObjects.Image[] = [];
  #gems: Phaser.GameObjects.Image[] = [];
  #path: WorldPath | null = null;
  #distanceOnPath = 0;
  #heroFlowField!: DynamicFlowField;
  #pathGraphics!: Phaser.GameObjects.Graphics;
  #state: 'waiting' | 'playing' | 'over' = 'waiting';

  preload(): void {
    this.load.tilemapTiledJSON('level', new URL('./level.tmj?no-inline', import.meta.url).href);
    const tiles = new URL('./tiles.svg?no-inline', import.meta.url).href;
    this.load.spritesheet('tiles', tiles, { frameWidth: 32 });
  }

  async create(): Promise<void> {
    this.#state = 'waiting';
    const { grid } = await fromTiled(this.cache.tilemap.get('level').data, {
      costs: ({ properties }) => (properties.solid ? WALL : (properties.cost ?? 1)),
      combine: 'top', // The top layer's tile sets the cost, so bridges override water.
      moves: 8,
    });

    const map = this.make.tilemap({ key: 'level' });
    map.addTilesetImage('tiles');
    for (const { name } of map.layers) map.createLayer(name, 'tiles');
    this.#pathGraphics = this.add.graphics();
    const spawnActors = (kind: keyof typeof FRAMES) =>
      (map.filterObjects('Actors', ({ type }) => type === kind) ?? []).map(({ x = 0, y = 0 }) =>
        this.add.image(x, y, 'tiles', FRAMES[kind]).setName(kind),
      );
    this.#gems = spawnActors('gem');
    this.#slimes = spawnActors('slime');
    [this.#hero] = spawnActors('hero');
    this.#world = new WorldGrid(grid, { cellSize: map.tileWidth });
    this.#heroFlowField = grid.createDynamicFlowField(this.#getCell(this.#hero));

    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) => {
      if (this.#state === 'over') return this.scene.restart();
      // With `closest`, a click on water or a wall leads to the nearest point where the hero fits.
      const options = { radius: HERO_RADIUS, closest: true };
      this.#path = this.#world.findPath(this.#hero, [worldX, worldY], options);
      this.#distanceOnPath = 0;
      this.#state = 'playing';
    });
    setStatus(`${this.#gems.length} gems to collect. Click to start.`);
  }

  override update(_time: number, ms: number): void {
    if (this.#state !== 'playing' || !this.#path) return;
    const getStepLength = (actor: Point, speed: number) =>
      (speed * ms) / 1000 / this.#world.grid.get(this.#getCell(actor));
    this.#distanceOnPath += getStepLength(this.#hero, HERO_SPEED);
    this.#hero.copyPosition(this.#path.getPointAt(this.#distanceOnPath));
    this.#heroFlowField.setGoals(this.#getCell(this.#hero));
    this.#heroFlowField.update();
    for (const slime of this.#slimes) {
      const nextCell = this.#heroFlowField.next(this.#getCell(slime));
      const target = nextCell ? this.#world.toWorld(nextCell) : this.#hero;
      const step = new Phaser.Math.Vector2(target).subtract(slime);
      slime.copyPosition(step.limit(getStepLength(slime, SLIME_SPEED)).add(slime));
    }

    this.#pathGraphics.clear().fillStyle(0xffffff, 0.8);
    for (let distance = this.#path.length; distance > this.#distanceOnPath; distance -= 20) {
      const { x, y } = this.#path.getPointAt(distance);
      this.#pathGraphics.fillCircle(x, y, 3);
    }
    for (const gem of this.#gems) if (isColliding(gem, this.#hero)) gem.setVisible(false);
    const remainingGemCount = this.#gems.filter((gem) => gem.visible).length;
    const isCaught = this.#slimes.some((slime) => isColliding(slime, this.#hero));
    if (isCaught || !remainingGemCount) {
      this.#state = 'over';
      setStatus(`${remainingGemCount ? 'Caught!' : 'You have every gem!'} Click to play again.`);
    } else {
      setStatus(`${remainingGemCount} to go.`);
    }
  }

  /** No actor leaves the map, so `toCell` never returns null. */
  #getCell(actor: Point): Point {
    return this.#world.toCell(actor) as Point;
  }
}

const game = new Phaser.Game({
  scene: ChaseScene,
  scale: { parent: 'game', width: 768, height: 480, mode: Phaser.Scale.FIT },
  audio: { noAudio: true },
  banner: false,
});

// Exposed for the browser console and the tests.
Object.assign(window, { game });
