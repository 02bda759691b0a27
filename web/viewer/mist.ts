import { BufferGeometry, Float32BufferAttribute, Mesh, ShaderMaterial } from "three";
import type { Fall } from "./scene-data";
import { uniforms } from "./settings";
import mistSource from "./shaders/mist.glsl";
import noiseSource from "./shaders/noise.glsl";
import { SKY_MIDDLE } from "./sky";

const PUFFS = 40; // to a fall, as mist.glsl expects
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** A quad for each puff. All lie at their fall's foot until the shader moves them. */
export function mist(falls: Fall[]): Mesh {
  const feet: number[] = [];
  const puffs: number[] = [];
  const sizes: number[] = [];
  for (const { foot, width, height } of falls) {
    for (let index = 0; index < PUFFS; index++) {
      for (const corner of CORNERS) {
        feet.push(...foot);
        puffs.push(...corner, index);
        sizes.push(width, height);
      }
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(feet, 3))
    .setAttribute("puff", new Float32BufferAttribute(puffs, 3))
    .setAttribute("fall", new Float32BufferAttribute(sizes, 2));
  const material = new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    uniforms: { time: uniforms.time, sky: { value: SKY_MIDDLE } },
    vertexShader: `
      uniform float time;
      attribute vec3 puff; // the corner and the index
      attribute vec2 fall;
      varying vec3 spot; // the corner and the height above the pool
      varying vec3 look;
      ${noiseSource}
      ${mistSource}
      void main() {
        vec3 offset = seedscapePuff(puff.z, fall, time, look);
        vec4 seen = viewMatrix * vec4(position + offset, 1.0);
        seen.xy += puff.xy * look.x;
        spot = vec3(puff.xy, offset.y + puff.y * look.x * viewMatrix[1].y);
        gl_Position = projectionMatrix * seen;
      }`,
    fragmentShader: `
      uniform vec3 sky;
      varying vec3 spot, look;
      ${noiseSource}
      ${mistSource}
      void main() {
        gl_FragColor = seedscapeMist(spot.xy, look, spot.z, sky);
      }`,
  });
  const mesh = new Mesh(geometry, material);
  mesh.renderOrder = 1;
  mesh.frustumCulled = false;
  return mesh;
}
