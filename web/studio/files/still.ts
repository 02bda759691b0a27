import type { SceneData } from "../../viewer/scene-data";
import { Viewer } from "../../viewer/viewer";

export type StillSizes = Record<"scene" | "other", [width: number, height: number]>;

/** The command line's picture, in base64. A viewer of its own knows nothing of the page's Look. */
export async function stillOf(scene: SceneData, sizes: StillSizes): Promise<string> {
  const viewer = new Viewer(document.createElement("canvas"));
  try {
    await viewer.show(scene);
    viewer.settings.quality = "rich";
    return viewer.still(...sizes[scene.view === "scene" ? "scene" : "other"], 0).split(",")[1] ?? "";
  } finally {
    viewer.renderer.dispose();
    viewer.renderer.forceContextLoss();
  }
}
