import { InstancedMesh, Mesh, type MeshStandardMaterial, type Object3D, Scene } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { type Cost, type InstanceGroup, trianglesOf } from "./lods";
import { applyMaterial, type Extras } from "./materials";
import { Mirror } from "./mirror";
import { mist } from "./mist";
import type { SceneData } from "./scene-data";
import { Sky } from "./sky";

export interface Loaded {
  data: SceneData;
  scene: Scene;
  sky: Sky;
  mirror: Mirror;
  groups: InstanceGroup[];
  fixed: Cost; // of all that is drawn every frame
}

// What the sky and the mist take.
const OVERHEAD: Cost = { calls: 2, triangles: 5000 };

async function meshesOf(packed: string): Promise<Mesh[]> {
  const stream = (await fetch(`data:application/gzip;base64,${packed}`)).body;
  const bytes = await new Response(
    stream?.pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  const file = await new GLTFLoader().parseAsync(bytes, "");
  file.scene.updateMatrixWorld();
  return file.scene.getObjectsByProperty("isMesh", true) as Mesh[];
}

export async function loadScene(data: SceneData): Promise<Loaded> {
  const files = [data.glb, ...Object.values(data.parts)].filter(Boolean);
  const meshes = (await Promise.all(files.map(meshesOf))).flat();
  const materials = meshes.map((mesh) => mesh.material as MeshStandardMaterial);
  const ground = materials.find((material) => material.userData.role === "ground")?.map ?? null;
  // Buildings share one texture, which only the main file carries.
  const panels = materials.filter((material) => material.userData.role === "panels");
  const finishes = panels.find((material) => material.map)?.map ?? null;
  for (const material of panels) material.map ??= finishes;
  const [scene, mirror] = [new Scene(), new Mirror(data.site?.pools ?? [])];
  const groups = new Map<Extras["family"], InstanceGroup>();
  const always: InstancedMesh[] = [];

  for (const source of meshes) {
    const extras: Extras = source.userData;
    // A family's coarsest mesh comes first, and carries the places.
    if (source instanceof InstancedMesh && !groups.has(extras.family)) {
      const matrices = source.instanceMatrix.array as Float32Array;
      groups.set(extras.family, { lods: [], matrices, optional: extras.optional ?? false });
    }
    const group = groups.get(extras.family);
    const mesh = new InstancedMesh(
      source.geometry,
      source.material,
      group ? group.matrices.length / 16 : 1,
    );
    applyMaterial(mesh, extras, mirror, ground);
    if (group) {
      const level = extras.level ?? 0;
      group.lods[level] = [...(group.lods[level] ?? []), mesh];
      mesh.frustumCulled = false;
      if (extras.tinted) mirror.hidden.push(mesh);
    } else {
      mesh.setMatrixAt(0, source.matrixWorld);
      always.push(mesh);
    }
    scene.add(mesh);
  }
  // A plant's size is that of all its parts together.
  for (const { lods } of groups.values()) {
    const [first, ...rest] = (lods[0] ?? []).map((mesh) => mesh.geometry.boundingSphere);
    for (const other of rest) if (other) first?.union(other);
  }
  if (data.site?.falls.length) {
    const spray = mist(data.site.falls);
    mirror.hidden.push(spray);
    scene.add(spray);
  }
  const fixed = {
    calls: always.length + OVERHEAD.calls,
    triangles: trianglesOf(always) + OVERHEAD.triangles,
  };
  return { data, scene, sky: new Sky(scene, data), mirror, groups: [...groups.values()], fixed };
}

export function dispose({ scene, mirror }: Loaded): void {
  mirror.dispose();
  scene.traverse((node: Object3D & { dispose?: () => void }) => {
    node.dispose?.();
    if (node instanceof Mesh) {
      node.geometry.dispose();
      node.material.map?.dispose();
    }
  });
}
