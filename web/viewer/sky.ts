import {
  BackSide,
  Color,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  Mesh,
  Object3D,
  type Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { AIR } from "./air";
import { HOURS, type Hour, LAMPLIGHT } from "./hours";
import type { SceneData } from "./scene-data";
import airSource from "./shaders/air.glsl";
import noiseSource from "./shaders/noise.glsl";
import skySource from "./shaders/sky.glsl";

// Shaders hold these, and the hour sets them.
const colour = () => ({ value: new Color() });
const DOME = {
  horizon_colour: AIR.glowColour,
  middle_colour: colour(),
  zenith_colour: colour(),
  haze_colour: AIR.hazeColour,
  cloud_light: colour(),
  cloud_shade: colour(),
  to_sun: AIR.toSun,
  to_moon: { value: new Vector3() },
};
export const [SKY_MIDDLE, LAMPS] = [new Color(), new Color()];
const [TO_SUN, TO_MOON] = [DOME.to_sun.value, DOME.to_moon.value];
// On a site, shadows cover a disc that starts at the camera. Its radius is this many times the
// distance to what that looks at, within these metres; from further off it is just that distance.
const [SHADOW_REACH, SHADOW_RADII] = [3.5, [70, 190]] as const;
const SHADOWS_AHEAD = 0.8; // of the radius
const HAZE_RETREAT = [1.6, 4] as const; // of the camera's height: its start, and where it is full
// Clouds frame a low view, but blot a high one. Over these metres of height, they lose this much shade.
const [CLOUDS_THIN, CLOUD_THINNING] = [[40, 200], 0.65] as const;
const SHADOW_BLUR = 2; // texels
// The shadow map's side, and its bias along normals as a fraction of the radius that it covers.
const SHADOW_MAPS = { site: { side: 3072, bias: 0.0011 }, plant: { side: 2048, bias: 0.004 } };
// Over snow, light leans toward these colours by this many times the hour's tint.
const [SUN_ON_SNOW, SKY_ON_SNOW, SNOW_GAIN] = [new Color("#ffd9c8"), new Color("#bccbff"), 2];

function dome(hasClouds: boolean, weather: number): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: { ...DOME, has_clouds: { value: hasClouds }, weather_seed: { value: weather } },
    vertexShader: `
      varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: `
      varying vec3 direction;
      ${noiseSource}
      ${airSource}
      ${skySource}
      void main() {
        gl_FragColor = vec4(seedscapeSky(normalize(direction)), 1.0);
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
  private readonly parts = new Object3D();

  constructor(
    scene: Scene,
    private readonly data: SceneData,
  ) {
    this.sun.castShadow = true;
    const { bounce, ambient, shadow_opacity, weather } = data.lighting;
    Object.assign(this.sun.shadow, { radius: SHADOW_BLUR, intensity: shadow_opacity });
    this.sun.shadow.mapSize.setScalar(SHADOW_MAPS[data.site ? "site" : "plant"].side);
    // three.js divides every light by pi.
    this.ambient = new HemisphereLight("white", bounce, ambient * Math.PI);
    this.parts.add(dome(Boolean(data.site), weather), this.sun, this.sun.target, this.ambient);
    scene.add(this.parts);
  }

  dispose(): void {
    this.sun.dispose();
    for (const part of this.parts.removeFromParent().children) {
      if (part instanceof Mesh) part.geometry.dispose();
    }
  }

  light(hour: Hour): void {
    const { lighting, site } = this.data;
    const light = hour === "noon" ? lighting.noon : HOURS[hour];
    const { horizon, zenith, sun, ambient, sun_strength, sun_height, darkness } = light;
    DOME.horizon_colour.value.set(horizon);
    DOME.middle_colour.value.set(light.middle);
    DOME.zenith_colour.value.set(zenith);
    DOME.haze_colour.value.set(site ? light.haze : horizon);
    DOME.cloud_light.value.set(light.cloud_light);
    DOME.cloud_shade.value.set(light.cloud_shade);
    SKY_MIDDLE.set(light.middle);
    AIR.clearing.value.set(...lighting.clearing);
    AIR.waterTint.value.fromArray(lighting.water_tint);
    AIR.waterStain.value = lighting.stain;
    const { sunward, sun: noonStrength } = lighting;
    TO_SUN.set(sunward[0], sun_height, sunward[1]).normalize();
    TO_MOON.set(...lighting.to_moon).multiplyScalar(Math.floor(darkness));
    LAMPS.set(darkness ? LAMPLIGHT : "black");
    this.ambient.color.set(ambient);
    this.sun.color.set(sun);
    if (lighting.is_snowy && !darkness && hour !== "noon") {
      const share = Math.min(light.tint * SNOW_GAIN, 1);
      this.sun.color.lerp(SUN_ON_SNOW, share);
      this.ambient.color.lerp(SKY_ON_SNOW, share);
    }
    this.sun.intensity = noonStrength * sun_strength * Math.PI;
  }

  /** Spends the shadow map on what the camera is near. */
  follow(eye: Vector3, focus: Vector3): void {
    const distance = eye.distanceTo(focus);
    const { centre, radius: whole, site } = this.data;
    // Haze draws back with the camera, so that a site is clear from above.
    const [near, far, curve] = this.data.lighting.haze;
    const back = site ? Math.max(eye.y - focus.y, 0) : 0;
    AIR.haze.value.set(near + back * HAZE_RETREAT[0], far + back * HAZE_RETREAT[1], curve);
    AIR.cloudShade.value = 1 - CLOUD_THINNING * MathUtils.smoothstep(back, ...CLOUDS_THIN);
    const wanted = Math.max(MathUtils.clamp(distance * SHADOW_REACH, ...SHADOW_RADII), distance);
    const radius = site ? Math.min(whole, wanted) : whole;
    const { position, target, shadow } = this.sun;
    target.position.set(...centre);
    if (radius < whole) {
      const ahead = Math.max((radius * SHADOWS_AHEAD) / distance, 1);
      target.position.lerpVectors(eye, focus, ahead).setY(focus.y);
    }
    position.copy(target.position).addScaledVector(TO_SUN, whole * 2);
    shadow.normalBias = radius * SHADOW_MAPS[site ? "site" : "plant"].bias;
    const frame = { left: -radius, right: radius, top: radius, bottom: -radius };
    Object.assign(shadow.camera, frame, {
      near: whole * 0.3,
      far: whole * 5,
    }).updateProjectionMatrix();
  }
}
