import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  Object3D,
  type Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { HOURS, type Hour } from "./hours";
import type { SceneData } from "./scene-data";
import noiseSource from "./shaders/noise.glsl";

// Shaders hold these, and the hour sets them.
const [HORIZON, ZENITH] = [new Color(), new Color()];
export const SKY_MIDDLE = new Color();
export const TO_SUN = new Vector3();
// On a site, shadows are drawn this many times the camera's distance round what it looks at.
const SHADOW_REACH = 3;

/** With `scenery`, it has clouds and far hills, so that a site's edge is not the world's. */
function dome(scenery: boolean): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: {
      horizon: { value: HORIZON },
      zenith: { value: ZENITH },
      scenery: { value: scenery },
    },
    vertexShader: `
      varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: `
      uniform vec3 horizon, zenith;
      uniform bool scenery;
      varying vec3 direction;
      ${noiseSource}
      float rough(vec2 at) {
        return seedscapeNoise(at) * 0.57 + seedscapeNoise(at * 2.3) * 0.28 + seedscapeNoise(at * 5.9) * 0.15;
      }
      void main() {
        vec3 toward = normalize(direction);
        vec3 colour = mix(zenith, horizon, exp(-max(toward.y, 0.0) * 6.5));
        if (scenery) {
          vec2 aloft = toward.xz / (max(toward.y, 0.0) + 0.28) * 2.1;
          float cloud = rough(aloft + 40.0) * 0.8 + rough(aloft * 5.0) * 0.2;
          // A cloud is darker on its far side, which is its underside as seen from the ground.
          float under = smoothstep(-0.04, 0.1, cloud - rough(aloft * 1.035 + 40.0) * 0.8 - 0.1);
          vec3 shaded = mix(vec3(1.0), vec3(0.76, 0.83, 0.92), under) * min(horizon * 1.4, 1.0);
          colour = mix(colour, shaded, smoothstep(0.56, 0.6, cloud) * smoothstep(0.05, 0.2, toward.y) * 0.92);
          for (float range = 1.0; range < 2.5; range++) {
            float crest = rough(normalize(toward.xz) * 3.5 + range * 17.0) * 0.2 / range - 0.012;
            vec3 hill = mix(horizon, vec3(0.26, 0.42, 0.56), 0.3 * range * smoothstep(-0.1, crest, toward.y));
            colour = mix(hill, colour, smoothstep(crest - 0.001, crest + 0.001, toward.y));
          }
        }
        gl_FragColor = vec4(colour, 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const mesh = new Mesh(new SphereGeometry(1, 16, 12), material);
  mesh.frustumCulled = false;
  mesh.renderOrder = 1; // After the land, so that only uncovered sky is shaded.
  return mesh;
}

export class Sky {
  private readonly sun = new DirectionalLight();
  private readonly ambient: HemisphereLight;
  private readonly fog: Fog;

  constructor(
    scene: Scene,
    private readonly data: SceneData,
  ) {
    this.sun.castShadow = true;
    Object.assign(this.sun.shadow, { radius: 2.5, intensity: 0.85 });
    this.sun.shadow.mapSize.setScalar(data.site ? 3072 : 2048);
    this.ambient = new HemisphereLight("#e2eeff", "#d2cbb0", data.site ? 1.65 : 1.9);
    scene.add(dome(Boolean(data.site)), this.sun, this.sun.target, this.ambient);
    this.fog = new Fog(HORIZON, ...data.haze);
    scene.fog = this.fog;
  }

  light(hour: Hour): void {
    const { horizon, zenith, sun, ambient, sun_strength, sun_height } = HOURS[hour];
    SKY_MIDDLE.lerpColors(HORIZON.set(horizon), ZENITH.set(zenith), 0.6);
    // On a site it stands behind the left shoulder of the scene view, as it does in a backdrop.
    const { eye, target } = this.data.views.scene ?? { eye: [0, 0, 1], target: [0, 0, 0] };
    const turn = Math.atan2(eye[0] - target[0], eye[2] - target[2]);
    TO_SUN.set(-0.56, sun_height, 0.55).applyAxisAngle(Object3D.DEFAULT_UP, turn).normalize();
    this.fog.color.set(horizon);
    this.ambient.color.set(ambient);
    this.sun.color.set(sun);
    this.sun.intensity = 2.25 * sun_strength;
  }

  /** Spends the shadow map on what the camera is near. */
  follow(focus: Vector3, distance: number): void {
    const { centre, radius: whole, site } = this.data;
    const radius = site ? Math.min(whole, Math.max(distance * SHADOW_REACH, 40)) : whole;
    const { position, target, shadow } = this.sun;
    target.position.set(...centre).lerp(focus, radius < whole ? 1 : 0);
    position.copy(target.position).addScaledVector(TO_SUN, whole * 2);
    shadow.normalBias = radius * (site ? 0.002 : 0.004);
    const frame = { left: -radius, right: radius, top: radius, bottom: -radius };
    Object.assign(shadow.camera, frame, {
      near: whole * 0.3,
      far: whole * 5,
    }).updateProjectionMatrix();
  }
}
