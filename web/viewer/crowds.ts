import {
  Frustum,
  type InstancedMesh,
  Matrix4,
  type PerspectiveCamera,
  Sphere,
  Vector3,
} from "three";
import type { Quality, Settings } from "./settings";

/** One plant or prop in many places, with its meshes from finest to coarsest. */
export interface Crowd {
  levels: InstancedMesh[][];
  matrices: Float32Array;
  optional: boolean; // bank growth and animals, which the light tier halves
}

export interface Cost {
  calls: number;
  triangles: number;
}

const BUDGETS: Record<Quality, Cost> = {
  rich: { calls: 150, triangles: 1_500_000 },
  light: { calls: 150, triangles: 400_000 },
};
// The least radius on screen, as a share of half the picture's height, for each level but the last.
const LEVEL_SIZES = [0.3, 0.11, 0.028];
const SMALLEST = { rich: 0.0022, light: 0.004 };
// Bank growth fades out sooner than trees: a far hillside needs its woods, not its daisies.
const OPTIONAL_SMALLEST = 2.2;
// A tree just out of view still casts its shadow into it.
const SHADOW_MARGIN = 2.2;

interface Seen {
  crowd: Crowd;
  index: number;
  size: number;
}

export function trianglesOf(meshes: InstancedMesh[]): number {
  return meshes.reduce((sum, mesh) => sum + (mesh.geometry.index?.count ?? 0) / 3, 0);
}

function inView(crowds: Crowd[], camera: PerspectiveCamera, quality: Quality): Seen[] {
  const toScreen = new Matrix4().multiplyMatrices(
    camera.projectionMatrix,
    camera.matrixWorldInverse,
  );
  const frustum = new Frustum().setFromProjectionMatrix(toScreen);
  const zoom = camera.projectionMatrix.elements[5] ?? 1;
  const [ball, scale, seen] = [new Sphere(), new Vector3(), [] as Seen[]];
  for (const crowd of crowds) {
    const { center, radius } = crowd.levels[0]?.[0]?.geometry.boundingSphere ?? new Sphere();
    const stride = crowd.optional && quality === "light" ? 2 : 1;
    const smallest = SMALLEST[quality] * (crowd.optional ? OPTIONAL_SMALLEST : 1);
    for (let index = 0; index * 16 < crowd.matrices.length; index += stride) {
      const factor = scale.fromArray(crowd.matrices, index * 16).length();
      ball.center.fromArray(crowd.matrices, index * 16 + 12).y += center.y * factor;
      ball.radius = radius * factor * SHADOW_MARGIN;
      const size = (radius * factor * zoom) / ball.center.distanceTo(camera.position);
      if (size > smallest && frustum.intersectsSphere(ball)) seen.push({ crowd, index, size });
    }
  }
  return seen.sort((first, second) => second.size - first.size);
}

/**
 * Deals each copy in view to a level of detail, within the budget that `fixed` leaves.
 * All that can be is shown at its coarsest first; then the largest on screen are made finer.
 */
export function dealCrowds(
  crowds: Crowd[],
  camera: PerspectiveCamera,
  { quality, life }: Settings,
  fixed: Cost,
): void {
  let calls = BUDGETS[quality].calls - fixed.calls;
  let triangles = BUDGETS[quality].triangles - fixed.triangles;
  const levels = crowds.flatMap((crowd) => crowd.levels);
  const costs = new Map(levels.map((level) => [level, trianglesOf(level)]));
  const members = new Map(levels.map((level) => [level, new Set<Seen>()]));

  function move(copy: Seen, to: InstancedMesh[], from?: InstancedMesh[], reserve = 0): boolean {
    const [joined, left] = [members.get(to), from && members.get(from)];
    const extraCalls =
      (joined?.size ? 0 : to.length) - (from && left?.size === 1 ? from.length : 0);
    const extra = (costs.get(to) ?? 0) - (from ? (costs.get(from) ?? 0) : 0);
    if (extraCalls > calls || extra > triangles - reserve) return false;
    left?.delete(copy);
    joined?.add(copy);
    calls -= extraCalls;
    triangles -= extra;
    return true;
  }

  // Some of the budget is held back, so that the near trees are never all cards.
  const reserve = triangles * 0.55;
  const wanted = crowds.filter((crowd) => life || !crowd.optional);
  const shown = inView(wanted, camera, quality).filter((copy) =>
    move(copy, copy.crowd.levels.at(-1) ?? [], undefined, reserve),
  );
  const eagerness = quality === "rich" ? 1 : 0.55;
  for (let step = 1; step <= LEVEL_SIZES.length; step++) {
    const least = LEVEL_SIZES.at(-step) ?? 0;
    // Each round may spend most of what is left, and the finest takes the rest.
    const held = step < LEVEL_SIZES.length ? triangles * 0.45 : 0;
    for (const copy of shown) {
      const [to, from] = [copy.crowd.levels.at(-step - 1), copy.crowd.levels.at(-step)];
      if (copy.size * eagerness < least) break;
      if (to && from && members.get(from)?.has(copy)) move(copy, to, from, held);
    }
  }

  for (const [level, copies] of members) {
    for (const mesh of level) {
      mesh.count = 0;
      for (const { crowd, index } of copies) {
        mesh.instanceMatrix.array.set(
          crowd.matrices.subarray(index * 16, index * 16 + 16),
          16 * mesh.count++,
        );
      }
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
    }
  }
}
