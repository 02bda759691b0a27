import { BufferGeometry, Float32BufferAttribute, Mesh, ShaderMaterial } from "three";
import type { Fall } from "./scene-data";
import { shared } from "./settings";

const PUFFS = 40;
const CORNERS = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];
const GOLDEN_ANGLE = 2.39996;

/** Puffs that rise and fade at the foot of each fall. */
export function mist(falls: Fall[]): Mesh {
  const positions: number[] = [];
  const puffs: number[] = [];
  for (const { foot, width, height } of falls) {
    for (let index = 0; index < PUFFS; index++) {
      const out = Math.sqrt(index / PUFFS) * width * 0.5;
      const [x, z] = [Math.cos(index * GOLDEN_ANGLE) * out, Math.sin(index * GOLDEN_ANGLE) * out];
      for (let corner = 0; corner < CORNERS.length; corner += 2) {
        positions.push(foot[0] + x, foot[1], foot[2] + z);
        puffs.push(
          ...CORNERS.slice(corner, corner + 2),
          index * 0.381,
          Math.min(0.4 + height * 0.2, width * 0.3),
        );
      }
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("puff", new Float32BufferAttribute(puffs, 4));
  const material = new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    uniforms: { time: shared.time },
    vertexShader: `
      uniform float time;
      attribute vec4 puff; // the corner, the phase and the size
      varying vec3 spot;
      void main() {
        float age = fract(time * 0.22 + puff.z);
        vec4 seen = viewMatrix * vec4(position + vec3(0.0, (0.3 + age * 1.1) * puff.w, 0.0), 1.0);
        seen.xy += puff.xy * puff.w * (0.55 + age * 0.75);
        spot = vec3(puff.xy, sin(age * 3.1416) * (1.0 - age * 0.6));
        gl_Position = projectionMatrix * seen;
      }`,
    fragmentShader: `
      varying vec3 spot;
      void main() {
        gl_FragColor = vec4(0.96, 0.98, 1.0, (1.0 - smoothstep(0.1, 1.0, length(spot.xy))) * spot.z * 0.4);
      }`,
  });
  const mesh = new Mesh(geometry, material);
  mesh.renderOrder = 1;
  mesh.frustumCulled = false;
  return mesh;
}
