import {
  type Mesh,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshLambertMaterial,
  type MeshStandardMaterial,
  type Texture,
  Vector2,
} from "three";
import type { Mirror } from "./mirror";
import { type Patch, patched } from "./patching";
import gaitSource from "./shaders/gait.glsl";
import groundSource from "./shaders/ground.glsl";
import noiseSource from "./shaders/noise.glsl";
import shadingSource from "./shaders/shading.glsl";
import windSource from "./shaders/wind.glsl";
import { LAMPS } from "./sky";
import { waterMaterial } from "./water";

/** A mesh's `extras` in the file. */
export interface Extras {
  sway?: number;
  gait?: "idle" | "swim" | "hover";
  roam?: number;
  tinted?: [number, number]; // the ground's size, if its colour is taken from the ground
  family?: number | string;
  level?: number;
  optional?: boolean;
}

const GAITS = { idle: 1, swim: 2, hover: 3 };

function wind(sway: number): Patch {
  const move = `vec3 wind = seedscapeWind(motion, position, instanceMatrix[3].xyz, sway, time);
    transformed += wind * sway * breeze * mat3(instanceMatrix) / length(instanceMatrix[0].xyz);`;
  return {
    name: "wind",
    uniforms: { sway: { value: sway } },
    vertex: [
      `uniform float time, sway, breeze;\nattribute vec2 motion;\n${windSource}`,
      { begin_vertex: move },
    ],
  };
}

function gait(kind: number, roam: number): Patch {
  const call = (normal: string) =>
    `seedscapeGait(position, motion.x, gait.x, gait.y, instanceMatrix[3].xyz, time, ${normal});`;
  return {
    name: "gait",
    uniforms: { gait: { value: new Vector2(kind, roam) } },
    vertex: [
      `uniform float time;\nuniform vec2 gait;\nattribute vec2 motion;\n${gaitSource}`,
      {
        beginnormal_vertex: call("objectNormal"),
        begin_vertex: `vec3 spare = normal;\ntransformed = ${call("spare")}`,
      },
    ],
  };
}

function groundTint(ground: Texture, size: [number, number]): Patch {
  return {
    name: "tint",
    uniforms: { ground: { value: ground }, groundSize: { value: new Vector2(...size) } },
    vertex: [
      `uniform sampler2D ground;\nuniform vec2 groundSize;\n${shadingSource}`,
      {
        color_vertex:
          "vColor.rgb = seedscapeGrass(vColor.rgb, texture2D(ground, instanceMatrix[3].xz / groundSize).rgb);",
      },
    ],
  };
}

const TRANSLUCENCY: Patch = {
  name: "translucency",
  fragment: [
    shadingSource,
    { normal_fragment_maps: "normal = seedscapeTranslucent(normal, viewMatrix[1].xyz);" },
  ],
};

const WINDOWS: Patch = {
  name: "windows",
  vertex: ["attribute vec2 motion;\nvarying float pane;", { begin_vertex: "pane = motion.y;" }],
  fragment: ["varying float pane;", { emissivemap_fragment: "totalEmissiveRadiance *= pane;" }],
};

const GRAIN: Patch = {
  name: "grain",
  vertex: [
    "attribute vec2 motion;\nvarying vec2 cover;\nvarying vec3 place;",
    { begin_vertex: "cover = motion;\nplace = position;" },
  ],
  fragment: [
    `varying vec2 cover;\nvarying vec3 place;\n${noiseSource}\n${groundSource}\n${shadingSource}`,
    {
      color_fragment:
        "diffuseColor.rgb = seedscapeGround(diffuseColor.rgb, place, cover, length(vViewPosition));",
      normal_fragment_maps: `vec3 facet = normalize(cross(dFdx(vViewPosition), dFdy(vViewPosition)));
        normal = seedscapeFaceted(normal, facet, cover.x);`,
    },
  ],
};

/** Gives a mesh from the file the viewer's matte finish, wind, gaits and water. */
export function applyMaterial(
  mesh: Mesh,
  extras: Extras,
  mirror: Mirror,
  ground: Texture | null,
): void {
  const loaded = mesh.material as MeshStandardMaterial | MeshBasicMaterial;
  const motion = mesh.geometry.getAttribute("uv1");
  if (motion) mesh.geometry.setAttribute("motion", motion);
  mesh.receiveShadow = true;
  const role: string = loaded.userData.role;
  if (role === "water") {
    mesh.material = waterMaterial(mirror);
    mirror.hidden.push(mesh);
    return;
  }
  const moves: Patch[] = [];
  if (extras.gait) moves.push(gait(GAITS[extras.gait], extras.roam ?? 0));
  if (extras.sway && motion) moves.push(wind(extras.sway));
  const looks: Patch[] = [];
  if (role === "petals") looks.push(TRANSLUCENCY);
  if (role === "panels") looks.push(WINDOWS);
  if (role === "ground" || role === "outland") looks.push(GRAIN);
  if (extras.tinted && ground) looks.push(groundTint(ground, extras.tinted));

  const { map, alphaTest, side, vertexColors } = loaded;
  if (map) map.anisotropy = 4;
  const Finish = loaded instanceof MeshBasicMaterial ? MeshBasicMaterial : MeshLambertMaterial;
  const finish = new Finish({ map, alphaTest, side, vertexColors });
  if (role === "window" || role === "panels") Object.assign(finish, { emissive: LAMPS });
  mesh.material = patched(finish, ...moves, ...looks);
  mesh.castShadow = !["grass", "outland", "surroundings"].includes(role);
  mesh.customDepthMaterial = patched(new MeshDepthMaterial({ map, alphaTest }), ...moves);
  // Crossed cards would shade each other in hard quarters.
  if (role === "impostor") mesh.receiveShadow = false;
}
