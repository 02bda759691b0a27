// The maps and colours of a site's ground, which its chunks, its draft and its grass all read.
import { Texture, Vector2, Vector3 } from "three";
import { type Library, sampled } from "./library";
import type { Patch } from "./patching";
import type { SceneData } from "./scene-data";
import buttressSource from "./shaders/buttress.glsl";
import groundSource from "./shaders/ground.glsl";
import jointsSource from "./shaders/joints.glsl";
import meadowSource from "./shaders/meadow.glsl";
import reliefSource from "./shaders/relief.glsl";
import rockSource from "./shaders/rock.glsl";

const map = () =>
  sampled(new Texture<ImageBitmap>(), { repeats: false, smooth: true, mipmaps: true });
const NO_SEA = -1e6; // a level below any rock
const colour = () => ({ value: new Vector3() });

// By role, the code that finds a pixel's colour, its `cover` and the way that it is `facing`.
const SOURCES: Record<string, string> = {
  ground: `vec2 texel = seedscapeRagged(place, land_size, vec2(textureSize(land_colours, 0)));
  vec2 plain = place.xz / land_size;
  diffuseColor.rgb = textureGrad(land_colours, texel, dFdx(plain), dFdy(plain)).rgb;
  vec4 cover = vec4(textureGrad(land_covers, texel, dFdx(plain), dFdy(plain)).rgb, held.x);`,
  outland: "vec4 cover = seedscapeCover(held);",
  buttress: `tone = diffuseColor.rgb * seedscapeButtressTone(foot);
  vec4 cover = seedscapeButtressCover(place, below, radius, facing, tone);
  tone *= seedscapeWornEdges(held, place, length(fromEye), facing);
  diffuseColor.rgb = seedscapeCap(place);`,
};

export class Ground {
  readonly uniforms = {
    land_colours: { value: map() },
    land_covers: { value: Object.assign(map(), { colorSpace: "" }) },
    land_reeds: { value: Object.assign(map(), { colorSpace: "" }) },
    land_size: { value: new Vector2(1, 1) },
    sunward: { value: new Vector2() },
    snow_height: { value: 0 },
    sea_level: { value: NO_SEA },
    stone_colour: colour(),
    cap_colour: colour(),
    snow_colour: colour(),
    straw_colour: colour(),
    reed_colour: colour(),
    first_bloom: colour(),
    second_bloom: colour(),
  };

  dress({ ground, terrain, lighting }: SceneData, { pictures }: Library): void {
    const { uniforms } = this;
    uniforms.sea_level.value = ground?.sea_level ?? NO_SEA;
    if (!ground || !terrain) return;
    uniforms.land_size.value.set(...terrain.size);
    uniforms.sunward.value.set(...lighting.sunward);
    uniforms.snow_height.value = ground.snow_height;
    for (const [name, value] of Object.entries(ground.colours)) {
      uniforms[name as "stone_colour"].value.set(...value);
    }
    for (const [name, picture] of Object.entries(ground.maps)) {
      const [held, image] = [uniforms[name as "land_colours"].value, pictures.get(picture)?.image];
      if (!image || image === held.image) continue;
      held.dispose();
      Object.assign(held, { image, needsUpdate: true });
    }
  }

  /** None, unless the role is one of the ground's. */
  patches(role: string): Patch[] {
    if (!(role in SOURCES)) return [];
    const varyings = `varying vec2 held;
    varying float below, radius;
    varying vec3 place;
    flat varying vec3 foot;`;
    return [
      {
        name: role,
        uniforms: this.uniforms,
        vertex: [
          `attribute vec2 motion;\n${varyings}`,
          {
            begin_vertex: `radius = length(instanceMatrix[0].xyz);
 held = motion * radius;
 below = uv.x;
 place = (instanceMatrix * vec4(position, 1.0)).xyz;
 foot = instanceMatrix[3].xyz;`,
          },
        ],
        fragment: [
          `${varyings}
        uniform sampler2D land_colours, land_covers;
        ${jointsSource}\n${rockSource}\n${reliefSource}\n${meadowSource}\n${groundSource}\n${buttressSource}`,
          {
            normal_fragment_maps: `vec3 facing = normal * mat3(viewMatrix), tone = vec3(1.0);
            ${SOURCES[role]}
            #if NUM_CLIPPING_PLANES > 0
              // The mirror is too blurred to show any detail.
              diffuseColor.rgb = mix(diffuseColor.rgb, stone_colour * tone * 0.75, cover.w);
            #else
              diffuseColor.rgb = seedscapeGround(diffuseColor.rgb, tone, place, cover, length(fromEye), facing);
            #endif
            normal = mat3(viewMatrix) * facing;`,
          },
        ],
      },
    ];
  }
}
