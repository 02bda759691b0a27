import type { SceneData } from "../../viewer/scene-data";
import { Viewer } from "../../viewer/viewer";

/** The command line's picture, in base64. A viewer of its own knows nothing of the page's Look. */
export async function stillOf(scene: SceneData, width: number, height: number): Promise<string> {
  const viewer = new Viewer(document.createElement("canvas"));
  try {
    await viewer.show(scene);
    viewer.settings.quality = "rich";
    return viewer.still(width, height, 0).split(",")[1] ?? "";
  } finally {
    viewer.renderer.dispose();
    viewer.renderer.forceContextLoss();
  }
}
