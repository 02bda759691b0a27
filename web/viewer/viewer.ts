import { Object3D, PerspectiveCamera, Raycaster, Vector2, Vector3, WebGLRenderer } from "three";
import { HIGHEST_EYE } from "./lawn";
import { assignLods } from "./lods";
import { Orbit } from "./orbiting";
import type { Patch, SceneData, View } from "./scene-data";
import { applySettings, deviceSettings } from "./settings";
import { Stage } from "./stage";
import { Walker } from "./walking";

const NEAR_PLANE = 0.02; // of the camera's distance
// A walker looks this many metres ahead, with this field of view, and sees nothing nearer than this.
const [WALKING_GAZE, WALKING_FOV, WALKING_NEAR] = [20, 62, 0.2];
// A camera lower than this many metres is where a walk starts. A higher one goes to what it looks at.
const LOW_CAMERA = 12;

export class Viewer {
  readonly renderer: WebGLRenderer;
  readonly settings = deviceSettings();
  readonly stage = new Stage();
  readonly camera = new PerspectiveCamera();
  readonly orbit: Orbit;
  /** Called when the camera or the scene has changed. */
  readonly watchers = new Set<() => void>();
  /** Called with the names of finer meshes that the view could use. */
  onLack?: (names: string[]) => void;
  private walk?: { walker: Walker; viewBefore: View };
  private lodsAssignedFor = "";
  private changes = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.orbit = new Orbit(this.camera, canvas, () => this.stage.terrain, this.changed);
  }

  get views(): Record<string, View> {
    return this.stage.data?.views ?? {};
  }

  get view(): View {
    return {
      eye: this.camera.position.toArray(),
      target: this.focus.toArray(),
      fov: this.camera.fov,
    };
  }

  get isWalking(): boolean {
    return Boolean(this.walk);
  }

  private get focus(): Vector3 {
    if (!this.walk) return this.orbit.controls.target;
    return this.camera
      .getWorldDirection(new Vector3())
      .multiplyScalar(WALKING_GAZE)
      .add(this.camera.position);
  }

  /** Asks for another frame, and tells the watchers. */
  readonly changed = (): void => {
    this.changes += 1;
    for (const watcher of this.watchers) watcher();
  };

  async show(data: SceneData, keepsView = false): Promise<void> {
    await this.patch(async () => data);
    if (data.hour) this.settings.hour = data.hour;
    if (!keepsView) this.look(data.views[data.view] as View);
  }

  /** See `Stage.patch`. */
  async patch(
    request: (known: string[]) => Promise<Patch | undefined>,
    isWanted?: () => boolean,
  ): Promise<void> {
    await this.stage.patch(request, isWanted);
    const { data } = this.stage;
    if (!data) return;
    this.camera.far = data.lighting.farthest;
    this.orbit.fit(data);
    if (this.walk) this.walk.walker.stand();
    else if (data.site) this.orbit.confine();
    this.changed();
  }

  /** It ends a walk. */
  look({ eye, target, fov }: View): void {
    this.walk?.walker.stop();
    this.walk = undefined;
    this.orbit.controls.enabled = true;
    this.camera.fov = fov;
    this.orbit.place(new Vector3(...eye), new Vector3(...target));
    this.changed();
  }

  /** Goes down to eye level, or back to where the camera was. */
  toggleWalk(): void {
    const { camera, stage, canvas } = this;
    if (this.walk) {
      this.look(this.walk.viewBefore);
      return;
    }
    if (!stage.terrain) return;
    const { x, y, z } = camera.position;
    const isLow = stage.terrain.holds(x, z) && y - stage.terrain.surfaceAt(x, z) < LOW_CAMERA;
    const sight = stage.terrain.hit(this.rayThrough(new Vector2()).ray) ?? this.focus;
    // A walk that began indoors could not get out.
    const isOpen = (foot: Vector3) =>
      !stage.hits(new Raycaster(foot, Object3D.DEFAULT_UP), ({ solid }) => solid).length;
    const start = isLow ? camera.position.clone() : stage.terrain.dryLandNear(sight, isOpen);
    const viewBefore = this.view;
    this.orbit.controls.enabled = false;
    camera.fov = WALKING_FOV;
    const walker = new Walker(camera, canvas, stage, start, this.changed, () => this.toggleWalk());
    this.walk = { viewBefore, walker };
    this.changed();
  }

  /** Through a point of the picture, from -1 to 1 rightward and upward. */
  rayThrough(spot: Vector2): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(spot, this.aimed());
    return caster;
  }

  /** The camera, with its matrices made good for a picture of this shape. */
  aimed(aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1): PerspectiveCamera {
    const { camera } = this;
    const near = this.walk ? WALKING_NEAR : camera.position.distanceTo(this.focus) * NEAR_PLANE;
    // Views are framed for a square, so a tall window must widen them.
    Object.assign(camera, { aspect, zoom: Math.min(aspect, 1), near }).updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /** One frame at a fixed moment, as a PNG data address. */
  still(width: number, height: number, seconds: number): string {
    this.draw(width, height, seconds);
    return this.canvas.toDataURL("image/png");
  }

  play(): void {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let drawn = "";
    this.renderer.setAnimationLoop((milliseconds) => {
      const sharpness = Math.min(devicePixelRatio, this.settings.quality === "rich" ? 2 : 1);
      const { clientWidth, clientHeight } = this.canvas;
      // With no motion, a frame is drawn only when it would differ from the last.
      const state = JSON.stringify([
        this.settings,
        clientWidth,
        clientHeight,
        this.canvas.width,
        this.changes,
      ]);
      if (calm && state === drawn) return;
      drawn = state;
      this.draw(clientWidth * sharpness, clientHeight * sharpness, calm ? 0 : milliseconds / 1000);
    });
  }

  private draw(width: number, height: number, seconds: number): void {
    const { renderer, settings, stage, focus } = this;
    const { data, scene, sky, mirror } = stage;
    if (!data || !sky || !width || !height) return;
    if (this.canvas.width !== Math.floor(width) || this.canvas.height !== Math.floor(height)) {
      renderer.setSize(width, height, false);
    }
    const camera = this.aimed(width / height);
    applySettings(settings, seconds);

    const viewState = [
      ...camera.matrixWorld.elements,
      camera.fov,
      camera.aspect,
      stage.version,
      settings.quality,
      settings.life,
      settings.hour,
    ].join();
    if (viewState !== this.lodsAssignedFor) {
      this.lodsAssignedFor = viewState;
      const { x, y, z } = camera.position;
      const isLow = y - (stage.terrain?.groundAt(x, z) ?? y) < HIGHEST_EYE;
      stage.lawn.grow(renderer, isLow && settings.life ? stage.land : [], settings.quality);
      const groups = stage.shown.filter((group) => !group.data.fixed);
      const lacking = assignLods(groups, camera, settings, stage.fixedCost);
      if (lacking.length) this.onLack?.(lacking);
      sky.light(settings.hour);
      sky.follow(camera.position, focus);
      // A site's shadows cost as much as its picture, so they are redrawn only now.
      renderer.shadowMap.needsUpdate = true;
    }
    if (!data.site) renderer.shadowMap.needsUpdate = true;
    const mirrors = settings.quality === "rich" && Boolean(data.site?.pools.length);
    mirror.uniforms.mirrorOn.value = mirrors ? 1 : 0;
    if (mirrors) mirror.draw(renderer, scene, camera, focus);
    renderer.render(scene, camera);
  }
}
