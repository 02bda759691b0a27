import { DoubleSide, type Material, MeshLambertMaterial } from "three";
import { THROUGH_AIR } from "./air";
import { MIRROR_LOST, type Mirror } from "./mirror";
import { patched } from "./patching";
import shadingSource from "./shaders/shading.glsl";
import waterSource from "./shaders/water.glsl";
import { SKY_MIDDLE } from "./sky";

const VARYINGS = "varying vec4 flow;\nvarying vec3 place;";
const UNIFORMS = `uniform float time, mirrorOn, mirrorLevel, waterStain;
  uniform vec2 weather;
  uniform vec3 sky, waterTint;
  uniform mat4 mirrorMatrix;
  uniform sampler2D mirror;`;
const COLOUR = `vec2 surface;
  diffuseColor = seedscapeWater(place, flow.xy, flow.zw, weather, time, surface);
  diffuseColor.rgb *= mix(waterTint, vec3(1.0), surface.y);
  diffuseColor = seedscapeDuckweed(diffuseColor, place, flow.xy, flow.zw, waterStain, surface);`;
// The mirror is one plane, so only water near its level may show it.
const SHEEN = `vec4 seen = mirrorMatrix * vec4(place.x, mirrorLevel, place.z, 1.0);
  vec2 wobble = seedscapeWobble(surface, seen.w);
  float trust = mirrorOn * seedscapeSmoothness(surface) * (1.0 - smoothstep(1.0, 3.0, abs(place.y - mirrorLevel)));
  trust *= 1.0 - smoothstep(${MIRROR_LOST.map((each) => each.toFixed(1))}, cameraPosition.y - mirrorLevel);
  trust *= seedscapeCalm(flow.z, seen.w);
  vec3 mirrored = mix(sky, texture2D(mirror, seen.xy / seen.w * 0.5 + 0.5 + wobble).rgb, trust);
  gl_FragColor = seedscapeSheen(gl_FragColor, surface, normalize(cameraPosition - place), toSun, mirrored);
  gl_FragColor.rgb *= seedscapeStain(surface, waterStain);`;

export function waterMaterial(mirror: Mirror): Material {
  return patched(
    new MeshLambertMaterial({ transparent: true, side: DoubleSide, forceSinglePass: true }),
    THROUGH_AIR,
    {
      name: "water",
      uniforms: { sky: { value: SKY_MIDDLE }, ...mirror.uniforms },
      vertex: [
        `${VARYINGS}\nattribute vec2 motion;\n${shadingSource}`,
        {
          beginnormal_vertex: "objectNormal = seedscapeLevelled(objectNormal);",
          begin_vertex: "flow = vec4(uv, motion);\nplace = position;",
        },
      ],
      fragment: [
        `${VARYINGS}\n${UNIFORMS}\n${waterSource}`,
        {
          color_fragment: COLOUR,
          opaque_fragment: SHEEN,
        },
      ],
    },
  );
}
