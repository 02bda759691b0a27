import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  type Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { SceneData } from "./scene-data";

export const HORIZON = new Color("#dcebf0");
const ZENITH = new Color("#7db4e2");
const TO_SUN = new Vector3(-0.56, 0.62, 0.55).normalize();

function dome(): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: { horizon: { value: HORIZON }, zenith: { value: ZENITH } },
    vertexShader: `
      varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: `
      uniform vec3 horizon, zenith;
      varying vec3 direction;
      void main() {
        float rise = max(normalize(direction).y, 0.0);
        gl_FragColor = vec4(mix(zenith, horizon, exp(-rise * 6.5)), 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const mesh = new Mesh(new SphereGeometry(1, 16, 12), material);
  mesh.frustumCulled = false;
  return mesh;
}

function sun({ centre, radius }: SceneData): DirectionalLight {
  const light = new DirectionalLight("#fff1d8", 2.25);
  light.target.position.set(...centre);
  light.position.copy(light.target.position).addScaledVector(TO_SUN, radius * 2);
  light.castShadow = true;
  Object.assign(light.shadow, { normalBias: radius * 0.004, radius: 3, intensity: 0.82 });
  light.shadow.mapSize.setScalar(2048);
  const frame = { left: -radius, right: radius, top: radius, bottom: -radius };
  Object.assign(light.shadow.camera, frame, { near: radius * 0.5, far: radius * 5 });
  return light;
}

export function addSky(scene: Scene, data: SceneData): void {
  const light = sun(data);
  scene.add(dome(), light, light.target, new HemisphereLight("#e2eeff", "#d2cbb0", 1.9));
  scene.fog = new Fog(HORIZON, ...data.haze);
}
