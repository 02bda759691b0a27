import { PerspectiveCamera, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { dispose, type Loaded, loadScene } from "./loading";
import { assignLods } from "./lods";
import type { SceneData, View } from "./scene-data";
import { applySettings, deviceSettings } from "./settings";

// The clipping planes, as multiples of the camera's distance and of where the haze is full.
const [NEAR_PLANE, FAR_PLANE] = [0.02, 3];
// Radians from straight above: a little below level, so that a tree can be seen from its foot.
const LOWEST_ORBIT = Math.PI * 0.56;

export class Viewer {
  readonly renderer: WebGLRenderer;
  readonly settings = deviceSettings();
  private readonly camera = new PerspectiveCamera();
  private readonly controls: OrbitControls;
  private loaded?: Loaded;
  private lodsAssignedFor = "";

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { maxPolarAngle: LOWEST_ORBIT, screenSpacePanning: false });
  }

  get views(): Record<string, View> {
    return this.loaded?.data.views ?? {};
  }

  get view(): View {
    const { position, fov } = this.camera;
    return { eye: position.toArray(), target: this.controls.target.toArray(), fov };
  }

  async show(data: SceneData, keepsView = false): Promise<void> {
    const loaded = await loadScene(data);
    if (this.loaded) dispose(this.loaded);
    this.loaded = loaded;
    this.lodsAssignedFor = "";
    this.camera.far = data.lighting.haze[1] * FAR_PLANE;
    if (data.hour) this.settings.hour = data.hour;
    if (!keepsView) this.look(data.views[data.view] as View);
  }

  look({ eye, target, fov }: View): void {
    this.camera.fov = fov;
    this.camera.position.set(...eye);
    this.controls.target.set(...target);
    this.controls.update();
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
        this.view,
        this.settings,
        clientWidth,
        clientHeight,
        this.canvas.width,
        this.loaded?.scene.id,
      ]);
      if (calm && state === drawn) return;
      drawn = state;
      this.draw(clientWidth * sharpness, clientHeight * sharpness, calm ? 0 : milliseconds / 1000);
    });
  }

  private draw(width: number, height: number, seconds: number): void {
    if (!this.loaded || !width || !height) return;
    const { camera, controls, renderer, settings } = this;
    const { data, scene, sky, mirror, groups, fixed } = this.loaded;
    if (this.canvas.width !== Math.floor(width) || this.canvas.height !== Math.floor(height)) {
      renderer.setSize(width, height, false);
    }
    // Views are framed for a square, so a tall window must widen them.
    const aspect = width / height;
    Object.assign(camera, {
      aspect,
      zoom: Math.min(aspect, 1),
      near: controls.getDistance() * NEAR_PLANE,
    });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    applySettings(settings, seconds);

    const viewState = [
      ...camera.matrixWorld.elements,
      camera.fov,
      aspect,
      settings.quality,
      settings.life,
      settings.hour,
    ].join();
    if (viewState !== this.lodsAssignedFor) {
      this.lodsAssignedFor = viewState;
      assignLods(groups, camera, settings, fixed);
      sky.light(settings.hour);
      sky.follow(controls.target, controls.getDistance());
      // A site's shadows cost as much as its picture, so they are redrawn only now.
      renderer.shadowMap.needsUpdate = true;
    }
    if (!data.site) renderer.shadowMap.needsUpdate = true;
    const mirrors = settings.quality === "rich" && Boolean(data.site?.pools.length);
    mirror.uniforms.mirrorOn.value = mirrors ? 1 : 0;
    if (mirrors) mirror.draw(renderer, scene, camera, controls.target);
    renderer.render(scene, camera);
  }
}
