import { MathUtils, MOUSE, type PerspectiveCamera, Ray, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { SceneData } from "./scene-data";
import type { Terrain } from "./terrain";

// Radians from straight above: a little below level, so that a tree can be seen from its foot.
const LOWEST_ORBIT = Math.PI * 0.56;
// The camera's distance from what it looks at, in radii of the scene: a site's, and a plant's.
const FARTHEST = { site: 3.5, plant: 10 };
const NEAREST = { site: 0.005, plant: 0.1 };
const HEADROOM = 0.5; // metres above ground or water

/** Turns, pans and zooms the camera, and keeps it by the scene and above ground and water. */
export class Orbit {
  readonly controls: OrbitControls;
  private data?: SceneData;
  private isPlacing = false;

  constructor(
    private readonly camera: PerspectiveCamera,
    canvas: HTMLCanvasElement,
    private readonly terrain: () => Terrain | undefined,
    onMove: () => void,
  ) {
    this.controls = new OrbitControls(camera, canvas);
    Object.assign(this.controls, { maxPolarAngle: LOWEST_ORBIT, screenSpacePanning: false });
    // The left button may be busy with a tool.
    this.controls.mouseButtons.MIDDLE = MOUSE.ROTATE;
    this.controls.addEventListener("start", () => this.pivotOnGround());
    this.controls.addEventListener("change", () => {
      if (!this.isPlacing) this.confine();
      onMove();
    });
  }

  /** Radians anticlockwise from above. At 0 the camera looks north. */
  get azimuth(): number {
    return this.controls.getAzimuthalAngle();
  }

  turn(angle: number): void {
    const { target } = this.controls;
    this.pivotOnGround();
    this.camera.position.sub(target).applyAxisAngle(this.camera.up, angle).add(target);
    this.controls.update();
  }

  /** Otherwise the right button pans. */
  turnsByRight(doesTurn: boolean): void {
    this.controls.mouseButtons.RIGHT = doesTurn ? MOUSE.ROTATE : MOUSE.PAN;
  }

  fit(data: SceneData): void {
    this.data = data;
    this.controls.zoomToCursor = Boolean(data.site);
  }

  /** Exactly there, whatever the limits. */
  place(eye: Vector3, target: Vector3): void {
    Object.assign(this.controls, { minDistance: 0, maxDistance: Infinity });
    this.camera.position.copy(eye);
    this.controls.target.copy(target);
    this.isPlacing = true;
    this.controls.update();
    this.isPlacing = false;
    const [kind, radius] = [this.data?.site ? "site" : "plant", this.data?.radius ?? 1] as const;
    this.controls.minDistance = Math.min(radius * NEAREST[kind], eye.distanceTo(target));
    this.controls.maxDistance = Math.max(radius * FARTHEST[kind], eye.distanceTo(target));
  }

  /** The camera turns about the land in the middle of the picture, wherever it was panned to. */
  private pivotOnGround(): void {
    const terrain = this.terrain();
    const hit = terrain?.hit(
      new Ray(this.camera.position, this.camera.getWorldDirection(new Vector3())),
    );
    if (
      hit &&
      terrain?.holds(hit.x, hit.z) &&
      hit.distanceTo(this.camera.position) > this.controls.minDistance
    ) {
      this.controls.target.copy(hit);
    }
  }

  confine(): void {
    const [{ position }, { target }, terrain] = [this.camera, this.controls, this.terrain()];
    const { centre = [0, 0, 0], radius = 1 } = this.data ?? {};
    const within = target.clone();
    within.x = MathUtils.clamp(target.x, centre[0] - radius, centre[0] + radius);
    within.z = MathUtils.clamp(target.z, centre[2] - radius, centre[2] + radius);
    position.add(within.clone().sub(target));
    target.copy(within);
    const floor = terrain
      ? terrain.surfaceAt(position.x, position.z) + Math.max(HEADROOM, terrain.leeway)
      : radius / 100;
    position.y = Math.max(position.y, floor);
    this.camera.lookAt(target);
  }
}
