import {
  Box3,
  type BufferGeometry,
  DoubleSide,
  IcosahedronGeometry,
  InstancedBufferAttribute,
  type InstancedMesh,
  type Intersection,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Raycaster,
  Sphere,
  Vector3,
} from "three";
import type { GroupData } from "./scene-data";
import type { Terrain } from "./terrain";
import type { Arrays } from "./unpacking";

/** The meshes that together draw one asset at one level of detail. */
export type Lod = InstancedMesh[];

export const MATRIX_FLOATS = 16;

// A crown's middle and half its depth, in fractions of the plant's height.
const [CROWN_MIDDLE, CROWN_DEPTH] = [0.62, 0.38];
const BALL = new IcosahedronGeometry(1, 1);

const probe = new Mesh(undefined, new MeshBasicMaterial({ side: DoubleSide }));

/** One plant or prop in many places. */
export class InstanceGroup {
  /** From finest to coarsest. One whose mesh has not come yet is empty. */
  readonly lods: Lod[];
  matrices = new Float32Array();
  /** Of the asset, round all its parts. */
  readonly bounds = new Sphere();
  private readonly box = new Box3();
  /** What its matrices were made from. */
  placedAs = "";

  constructor(public data: GroupData) {
    this.lods = data.lods.map(() => []);
  }

  get count(): number {
    return this.matrices.length / MATRIX_FLOATS;
  }

  setLod(level: number, meshes: Lod): void {
    this.lods[level] = meshes;
    if (level === this.lods.length - 1) {
      for (const { geometry } of meshes) {
        this.bounds.union(geometry.boundingSphere ?? this.bounds);
        geometry.computeBoundingBox();
        this.box.union(geometry.boundingBox ?? this.box);
      }
    }
    this.fit(meshes);
  }

  /** While the land is edited, each rides up or down with the ground, `from` where it was set. */
  place(tables: Arrays[], from?: Terrain, to?: Terrain): void {
    const count = tables.reduce((sum, { turn }) => sum + (turn?.length ?? 0), 0);
    this.matrices = new Float32Array(count * MATRIX_FLOATS);
    const [matrix, size] = [new Matrix4(), new Vector3()];
    let start = 0;
    for (const { at = [], turn = [], scale = [] } of tables) {
      for (let row = 0; row < turn.length; row++, start += MATRIX_FLOATS) {
        const [x, y, z] = [at[row * 3] ?? 0, at[row * 3 + 1] ?? 0, at[row * 3 + 2] ?? 0];
        const rise = from && to ? to.surfaceAt(x, z) - from.surfaceAt(x, z) : 0;
        matrix.makeRotationY((turn[row] ?? 0) * MathUtils.DEG2RAD);
        matrix.scale(size.setScalar(scale[row] ?? 1)).setPosition(x, y + rise, z);
        matrix.toArray(this.matrices, start);
      }
    }
    for (const lod of this.lods) this.fit(lod);
  }

  footOf(index: number, foot = new Vector3()): Vector3 {
    return foot.fromArray(this.matrices, index * MATRIX_FLOATS + 12);
  }

  scaleOf(index: number): number {
    return this.matrices[index * MATRIX_FLOATS + 5] ?? 1;
  }

  /** Whether a step takes a body of this radius into a trunk. It may always step out of one. */
  blocks(from: Vector3, to: Vector3, radius: number): boolean {
    const { girth } = this.data;
    if (!girth) return false;
    const foot = new Vector3();
    const gapTo = ({ x, z }: Vector3) => Math.hypot(x - foot.x, z - foot.z);
    for (let index = 0; index < this.count; index++) {
      this.footOf(index, foot);
      if (gapTo(to) < Math.min(girth * this.scaleOf(index) + radius, gapTo(from))) return true;
    }
    return false;
  }

  /** Where the ray meets the coarsest mesh of each instance, or a plant's crown. */
  hits(caster: Raycaster): (Intersection & { foot: Vector3 })[] {
    const [found, foot] = [[], new Vector3()] as [ReturnType<typeof this.hits>, Vector3];
    const [half, top] = [(this.data.crown ?? 0) / 2, this.box.max.y];
    const crown =
      half > 0 &&
      top > 0 &&
      new Matrix4().makeScale(half, top * CROWN_DEPTH, half).setPosition(0, top * CROWN_MIDDLE, 0);
    const reach = this.bounds.center.length() + this.bounds.radius;
    for (let index = 0; index < this.count; index++) {
      const own = reach * this.scaleOf(index);
      const isNear = this.footOf(index, foot).distanceTo(caster.ray.origin) < caster.far + own;
      if (!isNear || caster.ray.distanceToPoint(foot) > own) continue;
      probe.matrixWorld.fromArray(this.matrices, index * MATRIX_FLOATS);
      const meet = (geometry: BufferGeometry) => {
        probe.geometry = geometry;
        for (const hit of caster.intersectObject(probe)) found.push({ ...hit, foot: foot.clone() });
      };
      for (const { geometry } of this.lods.at(-1) ?? []) meet(geometry);
      if (!crown) continue;
      // That mesh is a few flat cards, which a ray from above slips between.
      probe.matrixWorld.multiply(crown);
      meet(BALL);
    }
    return found;
  }

  dispose(): void {
    for (const mesh of this.lods.flat()) mesh.removeFromParent().dispose();
  }

  /** Makes room for every instance. A fixed group's meshes always draw them all. */
  private fit(meshes: Lod): void {
    for (const mesh of meshes) {
      if (mesh.instanceMatrix.count < this.count) {
        mesh.dispose();
        mesh.instanceMatrix = new InstancedBufferAttribute(
          new Float32Array(this.matrices.length),
          MATRIX_FLOATS,
        );
      }
      mesh.frustumCulled = Boolean(this.data.fixed);
      if (!this.data.fixed) continue;
      mesh.instanceMatrix.set(this.matrices).needsUpdate = true;
      mesh.count = this.count;
      mesh.computeBoundingSphere();
    }
  }
}
