import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { disposeScene, loadScene } from "./loading";
import { clock } from "./materials";
import type { SceneData, View } from "./scene-data";

export class Viewer {
  readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera();
  private readonly controls: OrbitControls;
  private scene = new Scene();
  private fov = 30;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.maxPolarAngle = Math.PI * 0.53;
  }

  async show(data: SceneData): Promise<void> {
    const scene = await loadScene(data);
    disposeScene(this.scene);
    this.scene = scene;
    this.camera.far = data.haze[1] * 1.5;
    this.look(data.view);
  }

  look({ eye, target, fov }: View): void {
    this.fov = fov;
    this.camera.position.set(...eye);
    this.controls.target = new Vector3(...target);
    this.controls.update();
  }

  /** One frame at a fixed moment, as a PNG data address. */
  still(width: number, height: number, seconds: number): string {
    this.draw(width, height, seconds);
    return this.canvas.toDataURL("image/png");
  }

  play(): void {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.renderer.setAnimationLoop((milliseconds) => {
      const sharpness = Math.min(devicePixelRatio, 2);
      const { clientWidth, clientHeight } = this.canvas;
      this.draw(clientWidth * sharpness, clientHeight * sharpness, calm ? 0 : milliseconds / 1000);
    });
  }

  private draw(width: number, height: number, seconds: number): void {
    if (this.canvas.width !== Math.floor(width) || this.canvas.height !== Math.floor(height)) {
      this.renderer.setSize(width, height, false);
    }
    // Views are framed for a square, so a tall window must widen them.
    Object.assign(this.camera, { fov: this.fov, aspect: width / height });
    this.camera.zoom = Math.min(width / height, 1);
    this.camera.near = this.controls.getDistance() * 0.02;
    this.camera.updateProjectionMatrix();
    clock.value = seconds;
    this.renderer.render(this.scene, this.camera);
  }
}
