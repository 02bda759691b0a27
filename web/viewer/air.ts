// Haze, the shadows of clouds and a soft shoulder on bright light, for every material.
import { Color, Vector3 } from "three";
import type { Patch } from "./patching";
import airSource from "./shaders/air.glsl";
import noiseSource from "./shaders/noise.glsl";

/** The sky sets these. */
export const AIR = {
  hazeColour: { value: new Color() },
  glowColour: { value: new Color() },
  /** Where haze starts, where it is full, and the power that curves it. */
  haze: { value: new Vector3() },
  /** See air.glsl. With a radius of 0 there are no clouds. */
  clearing: { value: new Vector3() },
  /** How much of their full shade the clouds cast. */
  cloudShade: { value: 1 },
  toSun: { value: new Vector3() },
  waterTint: { value: new Color() },
  waterStain: { value: 0 },
};

// The farthest land still shows through the haze by this much, so the sea keeps its horizon.
const CLEAREST = 0.14;
// Haze lies low, so summits stand out of it. It is this much thinner, so many times its reach above the eye.
const [THINNING, THIN_AT] = [0.36, 0.11];
// Light brighter than this is eased toward white, so that snow and sand keep their form.
const SHOULDER = 0.62;

/** It comes first among a material's patches, since it declares the noise that others use. */
export const THROUGH_AIR: Patch = {
  name: "air",
  uniforms: AIR,
  vertex: [
    "varying vec3 fromEye;",
    { project_vertex: "fromEye = mvPosition.xyz * mat3(viewMatrix);" },
  ],
  fragment: [
    `varying vec3 fromEye;
    uniform vec3 hazeColour, glowColour, haze, clearing, toSun;
    uniform float cloudShade;
    ${noiseSource}
    ${airSource}`,
    {
      lights_fragment_end: `
        if (clearing.z > 0.0) reflectedLight.directDiffuse *= mix(1.0, seedscapeSunlight(cameraPosition + fromEye, clearing, diffuseColor.rgb), cloudShade);
        vec3 excess = max(reflectedLight.directDiffuse + reflectedLight.indirectDiffuse - ${SHOULDER}, 0.0);
        reflectedLight.directDiffuse -= excess - ${1 - SHOULDER} * (1.0 - exp(-excess / ${1 - SHOULDER}));`,
      // It is mixed as sRGB, where it veils the near darks less.
      tonemapping_fragment: `
        float veil = pow(smoothstep(haze.x, haze.y, length(fromEye)), haze.z) * ${1 - CLEAREST};
        veil *= 1.0 - ${THINNING} * smoothstep(0.0, haze.y * ${THIN_AT}, fromEye.y);
        vec3 veilColour = mix(hazeColour, glowColour, seedscapeGlow(normalize(fromEye), toSun) * 0.36 + veil * veil * 0.14);
        vec3 veiled = mix(sqrt(max(gl_FragColor.rgb, 0.0)), sqrt(veilColour), veil);
        gl_FragColor.rgb = veiled * veiled;`,
    },
  ],
};
