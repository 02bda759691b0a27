import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  Object3D,
  type Scene,
  ShaderChunk,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { HOURS, type Hour, LAMPLIGHT, MOON } from "./hours";
import type { SceneData } from "./scene-data";
import noiseSource from "./shaders/noise.glsl";
import skySource from "./shaders/sky.glsl";

// Shaders hold these, and the hour sets them.
const [HORIZON, ZENITH, HAZE] = [new Color(), new Color(), new Color()];
export const [SKY_MIDDLE, LAMPS] = [new Color(), new Color()];
export const TO_SUN = new Vector3();
const TO_MOON = new Vector3();
// On a site, shadows are drawn this many times the camera's distance round what it looks at.
const SHADOW_REACH = 3;
const LEAST_SHADOW_RADIUS = 40; // metres
// Past this many metres a shrub's shadow would blur away, so the reach shrinks, to this at least.
const SHARP_SHADOW_RADIUS = 120;
const LEAST_SHADOW_REACH = 1.2;
const HAZE_RETREAT = [0.6, 2.2] as const; // of the camera's distance: its start, and where it is full
const SHADOW_BLUR = 2.5; // texels
// The shadow map's side, and its bias along normals as a fraction of the radius that it covers.
const SHADOW_MAPS = { site: { side: 3072, bias: 0.0015 }, plant: { side: 2048, bias: 0.004 } };
// Water reflects the colour that lies this far from the horizon's to the zenith's.
const REFLECTED_SKY = 0.6;
// Over snow, light leans toward these colours by this many times the hour's tint.
const [SUN_ON_SNOW, SKY_ON_SNOW, SNOW_GAIN] = [new Color("#ffd9c8"), new Color("#bccbff"), 2];

// Haze thickens fastest near the eye, so that each wood stands off from the next. This is the power
// of three.js's own fraction of fog.
const HAZE_CURVE = 0.62;
ShaderChunk.fog_fragment = ShaderChunk.fog_fragment.replace(
  "fogColor, fogFactor",
  `fogColor, pow(fogFactor, ${HAZE_CURVE})`,
);

function dome(scenery: boolean, weather: number): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: {
      horizon: { value: HORIZON },
      zenith: { value: ZENITH },
      haze: { value: HAZE },
      scenery: { value: scenery },
      weather: { value: weather },
      toMoon: { value: TO_MOON },
    },
    vertexShader: `
      varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: `
      uniform vec3 horizon, zenith, haze, toMoon;
      uniform bool scenery;
      uniform float weather;
      varying vec3 direction;
      ${noiseSource}
      ${skySource}
      void main() {
        gl_FragColor = vec4(seedscapeSky(normalize(direction), horizon, zenith, haze, scenery, weather, toMoon), 1.0);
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
  private readonly parts = new Object3D();

  constructor(
    scene: Scene,
    private readonly data: SceneData,
  ) {
    this.sun.castShadow = true;
    const { bounce, ambient, haze, shadow_opacity, weather } = data.lighting;
    Object.assign(this.sun.shadow, { radius: SHADOW_BLUR, intensity: shadow_opacity });
    this.sun.shadow.mapSize.setScalar(SHADOW_MAPS[data.site ? "site" : "plant"].side);
    // three.js divides every light by pi.
    this.ambient = new HemisphereLight("white", bounce, ambient * Math.PI);
    this.parts.add(dome(Boolean(data.site), weather), this.sun, this.sun.target, this.ambient);
    scene.add(this.parts);
    this.fog = new Fog(HORIZON, ...haze);
    scene.fog = this.fog;
  }

  dispose(): void {
    this.sun.dispose();
    for (const part of this.parts.removeFromParent().children) {
      if (part instanceof Mesh) part.geometry.dispose();
    }
  }

  light(hour: Hour): void {
    const { horizon, zenith, sun, ambient, sun_strength, sun_height, darkness } = HOURS[hour];
    SKY_MIDDLE.lerpColors(HORIZON.set(horizon), ZENITH.set(zenith), REFLECTED_SKY);
    const { sunward, sun: noonStrength } = this.data.lighting;
    TO_SUN.set(sunward[0], sun_height, sunward[1]).normalize();
    TO_MOON.copy(TO_SUN).setY(0).normalize().applyAxisAngle(Object3D.DEFAULT_UP, MOON.turn);
    TO_MOON.setY(MOON.height).setLength(Math.floor(darkness));
    LAMPS.set(darkness ? LAMPLIGHT : "black");
    this.fog.color.copy(HAZE.set(this.data.site ? HOURS[hour].haze : horizon));
    this.ambient.color.set(ambient);
    this.sun.color.set(sun);
    if (this.data.lighting.is_snowy && !darkness) {
      const share = Math.min(HOURS[hour].tint * SNOW_GAIN, 1);
      this.sun.color.lerp(SUN_ON_SNOW, share);
      this.ambient.color.lerp(SKY_ON_SNOW, share);
    }
    this.sun.intensity = noonStrength * sun_strength * Math.PI;
  }

  /** Spends the shadow map on what the camera is near. */
  follow(focus: Vector3, distance: number): void {
    const { centre, radius: whole, site } = this.data;
    // Haze draws back with the camera, so that a site is clear from above.
    const [near, far] = this.data.lighting.haze;
    const back = site ? distance : 0;
    Object.assign(this.fog, {
      near: near + back * HAZE_RETREAT[0],
      far: far + back * HAZE_RETREAT[1],
    });
    const sharpest = Math.max(distance * LEAST_SHADOW_REACH, SHARP_SHADOW_RADIUS);
    const wanted = Math.min(Math.max(distance * SHADOW_REACH, LEAST_SHADOW_RADIUS), sharpest);
    const radius = site ? Math.min(whole, wanted) : whole;
    const { position, target, shadow } = this.sun;
    target.position.set(...centre).lerp(focus, radius < whole ? 1 : 0);
    position.copy(target.position).addScaledVector(TO_SUN, whole * 2);
    shadow.normalBias = radius * SHADOW_MAPS[site ? "site" : "plant"].bias;
    const frame = { left: -radius, right: radius, top: radius, bottom: -radius };
    Object.assign(shadow.camera, frame, {
      near: whole * 0.3,
      far: whole * 5,
    }).updateProjectionMatrix();
  }
}
