import { type BufferGeometry, InstancedMesh, Mesh, Scene } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { dress } from "./materials";
import type { SceneData } from "./scene-data";
import { addSky } from "./sky";

/** The file's nodes, with all that share a mesh drawn in one call. */
export async function loadScene(data: SceneData): Promise<Scene> {
  const bytes = await (await fetch(`data:model/gltf-binary;base64,${data.glb}`)).arrayBuffer();
  const file = await new GLTFLoader().parseAsync(bytes, "");
  file.scene.updateMatrixWorld();
  const copies = new Map<BufferGeometry, [Mesh, ...Mesh[]]>();
  file.scene.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    if (!copies.get(node.geometry)?.push(node)) copies.set(node.geometry, [node]);
  });

  const scene = new Scene();
  for (const [geometry, nodes] of copies) {
    const mesh = new InstancedMesh(geometry, nodes[0].material, nodes.length);
    for (const [index, node] of nodes.entries()) mesh.setMatrixAt(index, node.matrixWorld);
    dress(mesh, nodes[0].userData.sway ?? 0);
    scene.add(mesh);
  }
  addSky(scene, data);
  return scene;
}

export function disposeScene(scene: Scene): void {
  scene.traverse((node) => {
    if (node instanceof Mesh) {
      node.geometry.dispose();
      node.material.map?.dispose();
    } else if ("dispose" in node && typeof node.dispose === "function") node.dispose();
  });
}
