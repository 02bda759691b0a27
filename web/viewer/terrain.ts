import { type Ray, Vector3 } from "three";
import type { TerrainData } from "./scene-data";
import type { Arrays } from "./unpacking";

// A ray is marched in steps of at least a cell, and of this fraction of its height above the land.
const MARCH = 0.2;
const MESH_LEEWAY = 0.25; // cells
const BISECTIONS = 12;
const [SPIRAL_STEPS, GOLDEN_ANGLE] = [2000, 2.39996];

/** A site's heights and water as grids, for standing on, pointing at and drawing. */
export class Terrain {
  readonly columns: number;
  readonly rows: number;
  readonly width: number;
  readonly depth: number;
  readonly ground: Float32Array;
  /** The water's surface; the same as the ground where that is dry. */
  readonly surface: Float32Array;
  readonly key: string;

  constructor({ points, size, step, tile, tiles }: TerrainData, tables: Map<string, Arrays>) {
    [this.columns, this.rows] = points;
    [this.width, this.depth] = size;
    this.key = Terrain.keyOf({ size, tiles });
    this.ground = new Float32Array(this.columns * this.rows);
    this.surface = new Float32Array(this.ground.length);
    const across = Math.ceil(this.columns / tile);
    tiles.forEach((name, index) => {
      const { ground = [], depth = [] } = tables.get(name) ?? {};
      const [left, top] = [(index % across) * tile, Math.floor(index / across) * tile];
      const wide = Math.min(tile, this.columns - left);
      for (let own = 0; own < ground.length; own++) {
        const point = (top + Math.floor(own / wide)) * this.columns + left + (own % wide);
        this.ground[point] = (ground[own] ?? 0) * step;
        this.surface[point] = ((ground[own] ?? 0) + (depth[own] ?? 0)) * step;
      }
    });
  }

  static keyOf({ size, tiles }: Pick<TerrainData, "size" | "tiles">): string {
    return `${size} ${tiles}`;
  }

  get cell(): number {
    return this.width / (this.columns - 1);
  }

  /** The ground's simplified mesh may stand this far above the grid, which matters on coarse land. */
  get leeway(): number {
    return this.cell * MESH_LEEWAY;
  }

  holds(x: number, z: number): boolean {
    return x >= 0 && z >= 0 && x <= this.width && z <= this.depth;
  }

  /** Off the land, that of the nearest edge. */
  groundAt(x: number, z: number): number {
    return this.sample(this.ground, x, z);
  }

  surfaceAt(x: number, z: number): number {
    return this.sample(this.surface, x, z);
  }

  /** Where a ray first meets the ground or water, with the land's edges carried on outward. */
  hit(ray: Ray): Vector3 | undefined {
    const point = new Vector3();
    const clearance = (along: number) => ray.at(along, point).y - this.surfaceAt(point.x, point.z);
    const farthest = ray.origin.length() + (this.width + this.depth) * 2;
    let [before, after] = [0, 0];
    for (let gap = clearance(0); gap > 0; gap = clearance(after)) {
      if (after > farthest) return undefined;
      before = after;
      after += Math.max(gap * MARCH, this.cell);
    }
    for (let round = 0; round < BISECTIONS; round++) {
      const middle = (before + after) / 2;
      if (clearance(middle) > 0) before = middle;
      else after = middle;
    }
    return ray.at(after, point);
  }

  /** The nearest dry, open place on a spiral round this one, or else the place itself. */
  dryLandNear(place: Vector3, isOpen: (foot: Vector3) => boolean): Vector3 {
    for (let step = 0; step < SPIRAL_STEPS; step++) {
      const reach = (Math.sqrt(step / SPIRAL_STEPS) * this.width) / 2;
      const [x, z] = [
        place.x + Math.cos(step * GOLDEN_ANGLE) * reach,
        place.z + Math.sin(step * GOLDEN_ANGLE) * reach,
      ];
      const foot = new Vector3(x, this.groundAt(x, z), z);
      if (this.holds(x, z) && this.surfaceAt(x, z) === foot.y && isOpen(foot)) return foot;
    }
    return place;
  }

  private sample(grid: Float32Array, x: number, z: number): number {
    const { columns, rows } = this;
    const across = Math.min(Math.max(x / this.width, 0), 1) * (columns - 1);
    const down = Math.min(Math.max(z / this.depth, 0), 1) * (rows - 1);
    const column = Math.min(Math.floor(across), columns - 2);
    const row = Math.min(Math.floor(down), rows - 2);
    const along = (first: number) =>
      (grid[first] ?? 0) + ((grid[first + 1] ?? 0) - (grid[first] ?? 0)) * (across - column);
    const north = along(row * columns + column);
    return north + (along((row + 1) * columns + column) - north) * (down - row);
  }
}
