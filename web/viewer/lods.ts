// Chooses each instance's level of detail (LOD), greedily, within budgets of draw calls and triangles.
import {
  Frustum,
  type InstancedMesh,
  Matrix4,
  type PerspectiveCamera,
  Sphere,
  Vector3,
} from "three";
import { type InstanceGroup, type Lod, MATRIX_FLOATS } from "./groups";
import type { Quality, Settings } from "./settings";

export interface Cost {
  calls: number;
  triangles: number;
}

const BUDGETS: Record<Quality, Cost> = {
  rich: { calls: 150, triangles: 1_500_000 },
  light: { calls: 150, triangles: 400_000 },
};
// A size is a radius on screen, as a fraction of half the picture's height.
// The least size for each LOD but the coarsest, finest first.
const LOD_SIZES = [0.3, 0.11, 0.028];
// What sizes are multiplied by before they are compared with those.
const LOD_BIAS = { rich: 1, light: 0.55 };
// Nothing smaller is drawn.
const SMALLEST = { rich: 0.0022, light: 0.004 };
// Bank growth fades out sooner than trees: a far hillside needs its woods, not its daisies.
const OPTIONAL_SMALLEST = 2.2;
// A crop is drawn from further off, or its field would be bare soil.
const PLANTED_SMALLEST = 0.2;
// A tree just out of view still casts its shadow into it.
const SHADOW_MARGIN = 2.2;
// The fraction of the triangles left that is held back from the coarsest LOD, so that near trees
// are never all cards; and from each later round but the last.
const [HELD_AT_FIRST, HELD_LATER] = [{ rich: 0.55, light: 0.3 }, 0.45];
// A near plane over so many metres off cuts what is within this many times that distance. A fir's
// crown starts at this fraction of its plant's height.
const [LEAST_CUTTING_PLANE, CUTTING_REACH, CROWN_FROM] = [0.5, 1.2, 0.15];

interface VisibleInstance {
  group: InstanceGroup;
  index: number;
  size: number;
  distance: number;
}

export function trianglesOf(meshes: InstancedMesh[]): number {
  return meshes.reduce((sum, mesh) => sum + (mesh.geometry.index?.count ?? 0) / 3, 0);
}

/** Whether the near plane would cut a plant's crown into scraps. A walker's is too near to. */
function isCutOpen(group: InstanceGroup, index: number, camera: PerspectiveCamera): boolean {
  if (!group.data.crown || camera.near < LEAST_CUTTING_PLANE) return false;
  const { x, y, z } = group.footOf(index).sub(camera.position);
  const [scale, reach] = [group.scaleOf(index), camera.near * CUTTING_REACH];
  const top = group.bounds.center.y * 2 * scale;
  const isLevel = -y > top * CROWN_FROM && -y < top + reach;
  return isLevel && Math.hypot(x, z) < (group.data.crown * scale) / 2 + reach;
}

/** Frustum culling, by bounding spheres. The largest on screen come first. */
function visibleInstances(
  groups: InstanceGroup[],
  camera: PerspectiveCamera,
  quality: Quality,
): VisibleInstance[] {
  const toScreen = new Matrix4().multiplyMatrices(
    camera.projectionMatrix,
    camera.matrixWorldInverse,
  );
  const frustum = new Frustum().setFromProjectionMatrix(toScreen);
  const zoom = camera.projectionMatrix.elements[5] ?? 1;
  const [bounds, xAxis] = [new Sphere(), new Vector3()];
  const visible: VisibleInstance[] = [];
  for (const group of groups) {
    const { center, radius } = group.bounds;
    const { optional, planted } = group.data;
    const stride = optional && quality === "light" ? 2 : 1;
    const smallest =
      SMALLEST[quality] * (optional ? OPTIONAL_SMALLEST : planted ? PLANTED_SMALLEST : 1);
    for (let index = 0; index * MATRIX_FLOATS < group.matrices.length; index += stride) {
      const start = index * MATRIX_FLOATS;
      const scale = xAxis.fromArray(group.matrices, start).length();
      bounds.center.fromArray(group.matrices, start + 12).y += center.y * scale;
      bounds.radius = radius * scale * SHADOW_MARGIN;
      const distance = bounds.center.distanceTo(camera.position);
      const size = (radius * scale * zoom) / distance;
      if (size <= smallest || !frustum.intersectsSphere(bounds)) continue;
      if (size >= 1 && isCutOpen(group, index, camera)) continue;
      visible.push({ group, index, size, distance });
    }
  }
  return visible.sort((first, second) => second.size - first.size);
}

/**
 * Fills each LOD's meshes with instances, within the budget that `fixed` leaves.
 * All that can be is shown at its coarsest first; then the largest on screen are made finer.
 * It gives the names of the meshes that it would have used, had they come.
 */
export function assignLods(
  groups: InstanceGroup[],
  camera: PerspectiveCamera,
  { quality, life }: Settings,
  fixed: Cost,
): string[] {
  const lacking = new Set<string>();
  let callsLeft = BUDGETS[quality].calls - fixed.calls;
  let trianglesLeft = BUDGETS[quality].triangles - fixed.triangles;
  const lods = groups.flatMap((group) => group.lods);
  const triangles = new Map(lods.map((lod) => [lod, trianglesOf(lod)]));
  const members = new Map(lods.map((lod) => [lod, new Set<VisibleInstance>()]));

  /** Moves an instance to a LOD, unless that would leave fewer than `held` triangles. */
  function tryMove(instance: VisibleInstance, held: number, to: Lod, from?: Lod): boolean {
    const [joined, left] = [members.get(to), from && members.get(from)];
    const callsAdded = joined?.size ? 0 : to.length;
    const callsFreed = from && left?.size === 1 ? from.length : 0;
    const moreTriangles = (triangles.get(to) ?? 0) - (from ? (triangles.get(from) ?? 0) : 0);
    if (callsAdded - callsFreed > callsLeft || moreTriangles > trianglesLeft - held) return false;
    left?.delete(instance);
    joined?.add(instance);
    callsLeft -= callsAdded - callsFreed;
    trianglesLeft -= moreTriangles;
    return true;
  }

  const heldAtFirst = trianglesLeft * HELD_AT_FIRST[quality];
  const wanted = groups.filter((group) => life || !group.data.optional);
  const shown = visibleInstances(wanted, camera, quality).filter((instance) =>
    tryMove(instance, heldAtFirst, instance.group.lods.at(-1) ?? []),
  );
  for (let round = 1; round <= LOD_SIZES.length; round++) {
    const leastSize = LOD_SIZES.at(-round) ?? 0;
    const held = round < LOD_SIZES.length ? trianglesLeft * HELD_LATER : 0;
    for (const instance of shown) {
      if (instance.size * LOD_BIAS[quality] < leastSize) break;
      const [to, from] = [instance.group.lods.at(-round - 1), instance.group.lods.at(-round)];
      if (to?.length === 0) lacking.add(instance.group.data.lods.at(-round - 1) as string);
      else if (to && from && members.get(from)?.has(instance)) tryMove(instance, held, to, from);
    }
  }
  for (const [lod, instances] of members) {
    // The nearest are drawn first, so that what they hide is not shaded.
    const ordered = [...instances].sort((first, second) => first.distance - second.distance);
    for (const mesh of lod) fill(mesh, ordered);
  }
  return [...lacking];
}

function fill(mesh: InstancedMesh, instances: VisibleInstance[]): void {
  mesh.count = 0;
  for (const { group, index } of instances) {
    const matrix = group.matrices.subarray(index * MATRIX_FLOATS, (index + 1) * MATRIX_FLOATS);
    mesh.instanceMatrix.array.set(matrix, MATRIX_FLOATS * mesh.count++);
  }
  mesh.visible = mesh.count > 0;
  mesh.instanceMatrix.needsUpdate = true;
}
