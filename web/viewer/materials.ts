import {
  CustomBlending,
  DoubleSide,
  FrontSide,
  type Mesh,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshLambertMaterial,
  OneFactor,
  type Texture,
  Vector2,
  ZeroFactor,
} from "three";
import { THROUGH_AIR } from "./air";
import type { Ground } from "./ground";
import type { Mirror } from "./mirror";
import { type Patch, patched } from "./patching";
import foliageSource from "./shaders/foliage.glsl";
import gaitSource from "./shaders/gait.glsl";
import jointsSource from "./shaders/joints.glsl";
import rockSource from "./shaders/rock.glsl";
import shadingSource from "./shaders/shading.glsl";
import varietySource from "./shaders/variety.glsl";
import windSource from "./shaders/wind.glsl";
import { LAMPS } from "./sky";
import type { Extras, Finish } from "./unpacking";
import { waterMaterial } from "./water";

// These are drawn last, and in this order, so that less of them is shaded only to be hidden.
const COSTLY = ["ground", "buttress", "outland"];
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

function variety(isWild: boolean): Patch {
  return {
    name: "variety",
    uniforms: { variety: { value: Number(isWild) } },
    vertex: [
      `uniform float variety;\nflat varying vec3 ownTint;\n${varietySource}`,
      {
        begin_vertex: `transformed += seedscapeOwnShape(position, instanceMatrix[3].xyz, variety);
          ownTint = seedscapeOwnTint(instanceMatrix[3].xyz, variety);`,
      },
    ],
    fragment: ["flat varying vec3 ownTint;", { color_fragment: "diffuseColor.rgb *= ownTint;" }],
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

const TRANSLUCENCY: Patch = {
  name: "translucency",
  fragment: [
    shadingSource,
    { normal_fragment_maps: "normal = seedscapeTranslucent(normal, viewMatrix[1].xyz);" },
  ],
};

// Twigs are thinner than a pixel, and would be speckled black and white.
const TWIGS: Patch = { name: "twigs", centroid: true };

const SET_BACK: Patch = {
  name: "set back",
  vertex: [
    shadingSource,
    {
      morphtarget_vertex: `vec3 toLight = vec3(0.0, 0.0, 1.0) * mat3(viewMatrix * instanceMatrix);
        transformed = seedscapeSetBack(transformed, toLight);`,
    },
  ],
};

const stone = ({ uniforms }: Ground): Patch => ({
  name: "stone",
  uniforms: { sea_level: uniforms.sea_level },
  vertex: ["flat varying float footLevel;", { begin_vertex: "footLevel = instanceMatrix[3].y;" }],
  fragment: [
    `uniform float sea_level;\nflat varying float footLevel;\n${jointsSource}\n${rockSource}`,
    {
      normal_fragment_maps: `vec3 facing = normal * mat3(viewMatrix), place = cameraPosition + fromEye;
        diffuseColor.rgb = seedscapeBoulder(diffuseColor.rgb, place, footLevel, length(fromEye), facing);
        diffuseColor.rgb = seedscapeAwash(diffuseColor.rgb, place, footLevel, sea_level);
        normal = mat3(viewMatrix) * facing;`,
    },
  ],
});

function foliage(name: string, tone: string): Patch {
  // A loop, unlike a branch, is skipped by software renderers too. The mirror is too blurred to need it.
  const code = `#if NUM_CLIPPING_PLANES == 0
    vec3 facet = cross(dFdx(fromEye), dFdy(fromEye));
    for (float range = length(fromEye); range < FOLIAGE_REACH.y; range = FOLIAGE_REACH.y) {
      float contrast = sampledDiffuseColor.g / (textureLod(map, vMapUv, MEAN_MIPMAP).g + 0.001);
      vec3 place = cameraPosition + fromEye, facing = normal * mat3(viewMatrix);
      diffuseColor.rgb *= ${tone};
    }
    #endif`;
  return { name, fragment: [foliageSource, { normal_fragment_maps: code }] };
}

const FOLIAGE: Record<string, Patch> = {
  leaves: foliage("leaves", "seedscapeLeaves(contrast, place, facing, normalize(facet), range)"),
  bark: foliage(
    "bark",
    "seedscapeBark(diffuseColor.rgb, contrast, place, facing, -fromEye / range, range)",
  ),
};

// Cut-out edges are smoothed by multisampling, which must leave the canvas itself opaque.
const SMOOTH_CUT = {
  alphaToCoverage: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: ZeroFactor,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
};

const WINDOWS: Patch = {
  name: "windows",
  vertex: ["attribute vec2 motion;\nvarying float pane;", { begin_vertex: "pane = motion.y;" }],
  fragment: ["varying float pane;", { emissivemap_fragment: "totalEmissiveRadiance *= pane;" }],
};

/** Gives a mesh the viewer's matte finish, wind, gaits and water. */
export function applyMaterial(
  mesh: Mesh,
  { role, cutoff: alphaTest, bothSides, unlit }: Finish,
  map: Texture | null,
  extras: Extras,
  mirror: Mirror,
  ground: Ground,
  isWild: boolean,
): void {
  const motion = mesh.geometry.hasAttribute("motion");
  mesh.receiveShadow = true;
  if (role === "water") {
    mesh.material = waterMaterial(mirror);
    mirror.hidden.push(mesh);
    return;
  }
  const moves: Patch[] = [];
  if (extras.gait) moves.push(gait(GAITS[extras.gait], extras.roam ?? 0));
  if (extras.sway && motion) moves.push(wind(extras.sway), variety(isWild));
  const looks: Patch[] = [];
  if (role === "petals") looks.push(TRANSLUCENCY);
  if (FOLIAGE[role] && map && !unlit) looks.push(FOLIAGE[role]);
  if (role === "bark") looks.push(TWIGS);
  if (role === "panels") looks.push(WINDOWS);
  if (role === "solid" && extras.stone) looks.push(stone(ground));
  looks.push(...ground.patches(role));

  const finish = new (unlit ? MeshBasicMaterial : MeshLambertMaterial)({
    map,
    alphaTest,
    side: bothSides ? DoubleSide : FrontSide,
    vertexColors: mesh.geometry.hasAttribute("color"),
  });
  if (role === "leaves") Object.assign(finish, SMOOTH_CUT);
  if (role === "window" || role === "panels") Object.assign(finish, { emissive: LAMPS });
  mesh.material = patched(finish, THROUGH_AIR, ...moves, ...looks);
  mesh.renderOrder = (COSTLY.indexOf(role) + 1) / 10;
  mesh.castShadow = !["grass", "outland", "surroundings"].includes(role);
  if (role === "impostor") moves.push(SET_BACK);
  mesh.customDepthMaterial = patched(new MeshDepthMaterial({ map, alphaTest }), ...moves);
}
