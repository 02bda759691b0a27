import type { Hour, Light } from "./hours";

export type Triple = [number, number, number];

/** Where the camera stands, what it looks at, and its vertical field of view in degrees. */
export interface View {
  eye: Triple;
  target: Triple;
  fov: number;
}

export interface Fall {
  foot: Triple;
  width: number;
  height: number;
}

/** outputs/lighting.py says what each value means. */
export interface Lighting {
  to_moon: Triple;
  sunward: [number, number];
  haze: [start: number, full: number, curve: number];
  ambient: number;
  sun: number;
  bounce: string;
  shadow_opacity: number;
  is_snowy: boolean;
  weather: number;
  clearing: Triple;
  water_tint: Triple;
  stain: number;
  farthest: number;
  noon: Light;
}

/** Deflated arrays and meshes, and pictures: each in base64, by a name that stands for its content. */
export type Packs = Record<string, string>;

/** One mesh at each of its levels of detail, and its places. Both are names of packs. */
export interface GroupData {
  lods: string[]; // finest first
  places: string[];
  fixed?: boolean; // it is always drawn
  optional?: boolean; // bank growth and animals, which the light tier halves
  planted?: boolean; // some of it was put where it is, as a crop is
  edited?: boolean; // it is left out while the land is drawn from its grids
  solid?: boolean; // it bears a walker, or stands in the way
  girth?: number; // the radius of a trunk or boulder that a walker goes round
  crown?: number; // of what stands on a site: a plant's width, or else 0
}

export interface TerrainData {
  points: [columns: number, rows: number];
  size: [east: number, south: number];
  step: number; // metres to a unit of the tiles
  tile: number; // points along a side
  tiles: string[];
}

/** The uniforms of ground.glsl and lawn.glsl, by name. */
export interface GroundData {
  maps: Record<string, string>;
  colours: Record<string, Triple>;
  snow_height: number;
  sea_level: number | null;
}

/** Some of a scene's layers, with the packs that the viewer lacks for them. */
export type Patch = Partial<SceneData> & { packs: Packs };

/** What Python hands over. */
export interface SceneData {
  packs: Packs;
  things: GroupData[];
  terrain?: TerrainData;
  land?: GroupData[];
  ground?: GroundData;
  views: Record<string, View>;
  view: string;
  hour?: Hour; // if one was asked for
  centre: Triple;
  radius: number; // of the sphere that needs shadows
  lighting: Lighting;
  site?: { falls: Fall[]; pools: Triple[] };
}
