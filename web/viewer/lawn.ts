// Grass round the camera, in one draw call. lawn.glsl places every blade.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DepthTexture,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OrthographicCamera,
  Scene,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { THROUGH_AIR } from "./air";
import type { Ground } from "./ground";
import { patched } from "./patching";
import type { Quality } from "./settings";
import lawnSource from "./shaders/lawn.glsl";
import meadowSource from "./shaders/meadow.glsl";
import noiseSource from "./shaders/noise.glsl";

const TUFTS: Record<Quality, number> = { rich: 48_000, light: 6_000 };
const CORNERS = 12; // of a tuft
const HEIGHT_TEXELS = 1025;
// The land's edges lie this many texels outside the middles of the outer ones. A rasteriser may
// round them by a sixteenth, and a texel that they missed would lift its grass into the sky.
const OVERLAP = 0.125;
// From higher above the land than this many metres, lawn.glsl would draw nothing.
export const HIGHEST_EYE = 170;

const BLADE = `int tuft = gl_VertexID / ${CORNERS};
  vec3 gaze = -vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z);
  vec3 spot = seedscapeTuft(tuft, cameraPosition, gaze);
  blade = textureLod(land_colours, spot.xy / land_size, 0.0).rgb;
  vec3 point = seedscapeBlade(tuft, gl_VertexID % ${CORNERS}, spot, cameraPosition, time, breeze, blade, objectNormal);`;

export class Lawn {
  readonly mesh: Mesh;
  private readonly heights = new WebGLRenderTarget(HEIGHT_TEXELS, HEIGHT_TEXELS, {
    depthTexture: new DepthTexture(HEIGHT_TEXELS, HEIGHT_TEXELS),
  });
  private readonly levels = new Vector2();
  private readonly plain = new MeshBasicMaterial({ side: DoubleSide });
  private surveyed = "";

  constructor(ground: Ground) {
    const unused = new BufferAttribute(new Int8Array(TUFTS.rich * CORNERS * 4), 4);
    const geometry = new BufferGeometry()
      .setAttribute("position", unused)
      .setAttribute("normal", unused);
    const material = patched(new MeshLambertMaterial({ side: DoubleSide }), THROUGH_AIR, {
      name: "lawn",
      uniforms: {
        ...ground.uniforms,
        land_heights: { value: this.heights.depthTexture },
        land_levels: { value: this.levels },
      },
      vertex: [
        `uniform float time, breeze;\nuniform sampler2D land_colours;\nvarying vec3 blade;
        ${noiseSource}\n${meadowSource}\n${lawnSource}`,
        { beginnormal_vertex: BLADE, begin_vertex: "transformed = point;" },
      ],
      // Both sides of a blade are lit as the ground is.
      fragment: [
        "varying vec3 blade;",
        { normal_fragment_maps: "normal = normalize(vNormal);\ndiffuseColor.rgb = blade;" },
      ],
    });
    this.mesh = new Mesh(geometry, material);
    Object.assign(this.mesh, { frustumCulled: false, receiveShadow: true, visible: false });
  }

  get triangles(): number {
    return this.mesh.visible ? this.mesh.geometry.drawRange.count / 3 : 0;
  }

  /** On these meshes of the ground; with none, it is hidden. */
  grow(renderer: WebGLRenderer, land: BufferGeometry[], quality: Quality): void {
    this.mesh.visible = land.length > 0;
    this.mesh.geometry.setDrawRange(0, TUFTS[quality] * CORNERS);
    const key = land.map(({ id }) => id).join();
    if (land.length && key !== this.surveyed) {
      this.surveyed = key;
      this.survey(renderer, land);
    }
  }

  /** The ground's own triangles miss the grid of heights a little, so it draws their depth from below. */
  private survey(renderer: WebGLRenderer, land: BufferGeometry[]): void {
    const scene = new Scene().add(...land.map((each) => new Mesh(each, this.plain)));
    const { min, max } = new Box3().setFromObject(scene);
    this.levels.set(min.y - 1, max.y + 1);
    const margin = (0.5 - OVERLAP) / HEIGHT_TEXELS;
    const [x, z] = [max.x * margin, max.z * margin];
    const camera = new OrthographicCamera(-x, max.x + x, max.z + z, -z, 0, max.y - min.y + 2);
    camera.position.y = this.levels.x;
    camera.rotation.x = Math.PI / 2;
    renderer.setRenderTarget(this.heights);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
  }
}
