import type { Hour } from "./hours";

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
  sunward: [number, number];
  haze: [number, number];
  ambient: number;
  sun: number;
  bounce: string;
  shadow_opacity: number;
  is_snowy: boolean;
  weather: number;
}

/** What Python hands over. */
export interface SceneData {
  glb: string; // gzipped, in base64
  /** More GLBs, by their content. Those that the studio holds already come empty. */
  parts: Record<string, string>;
  views: Record<string, View>;
  view: string;
  hour?: Hour; // if one was asked for
  centre: Triple;
  radius: number; // of the sphere that needs shadows
  lighting: Lighting;
  site?: { falls: Fall[]; pools: Triple[] };
}
