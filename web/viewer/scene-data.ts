export type Triple = [number, number, number];

/** Where the camera stands, what it looks at, and its vertical field of view in degrees. */
export interface View {
  eye: Triple;
  target: Triple;
  fov: number;
}

/** What Python hands over. */
export interface SceneData {
  glb: string; // base64
  view: View;
  centre: Triple;
  radius: number; // of the sphere that needs shadows
  haze: [number, number]; // the distances at which it starts and is full
}
