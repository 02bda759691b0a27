import {
  HalfFloatType,
  Matrix4,
  type Object3D,
  PerspectiveCamera,
  Plane,
  type Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Triple } from "./scene-data";

// It fades as the eye climbs through these metres. From high up it shows land that is out of sight.
export const MIRROR_LOST = [60, 150] as const;

// Metres over the water that are not mirrored, or a lily pad would hover over its image.
const AFLOAT = 0.15;

/** The banks as the water sees them: the scene from below one level plane, at half size. */
export class Mirror {
  hidden: Object3D[] = [];
  pools: Triple[] = [];
  private readonly target = new WebGLRenderTarget(1, 1, { type: HalfFloatType });
  private readonly camera = new PerspectiveCamera();
  readonly uniforms = {
    mirror: { value: this.target.texture },
    mirrorMatrix: { value: new Matrix4() },
    mirrorLevel: { value: 0 },
    mirrorOn: { value: 0 },
  };

  draw(renderer: WebGLRenderer, scene: Scene, eye: PerspectiveCamera, focus: Vector3): void {
    const spot = eye.position.clone().lerp(focus, 0.5);
    const gap = (pool: Triple) => Math.hypot(pool[0] - spot.x, pool[2] - spot.z);
    const level = this.pools.reduce((best, pool) => (gap(pool) < gap(best) ? pool : best))[1];
    const flipped = (point: Vector3) => point.clone().setY(2 * level - point.y);
    this.camera.copy(eye).position.copy(flipped(eye.position));
    this.camera.lookAt(flipped(focus));
    this.camera.updateMatrixWorld();
    this.uniforms.mirrorMatrix.value.multiplyMatrices(
      this.camera.projectionMatrix,
      this.camera.matrixWorldInverse,
    );
    this.uniforms.mirrorLevel.value = level;
    if (eye.position.y - level >= MIRROR_LOST[1]) return;

    const { width, height } = renderer.domElement;
    this.target.setSize(Math.ceil(width / 2), Math.ceil(height / 2));
    const shown = this.hidden.filter((each) => each.visible);
    for (const each of shown) each.visible = false;
    renderer.clippingPlanes = [new Plane(new Vector3(0, 1, 0), -level - AFLOAT)];
    renderer.setRenderTarget(this.target);
    renderer.render(scene, this.camera);
    renderer.setRenderTarget(null);
    renderer.clippingPlanes = [];
    for (const each of shown) each.visible = true;
  }
}
