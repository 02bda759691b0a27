import { addPanel } from "./panel";
import type { SceneData } from "./scene-data";
import { Viewer } from "./viewer";

declare global {
  interface Window {
    seedscapeScene: SceneData | null;
    /** Resolves once the page's own scene, if it has one, is loaded. */
    seedscape: Promise<Viewer>;
  }
}

async function start(): Promise<Viewer> {
  const viewer = new Viewer(document.querySelector("canvas") as HTMLCanvasElement);
  const data = window.seedscapeScene;
  if (data) {
    await viewer.show(data);
    addPanel(viewer);
    viewer.play();
  }
  return viewer;
}

window.seedscape = start();
window.seedscape.catch((error: Error) => {
  console.error(error);
  document.getElementById("status")?.replaceChildren(`cannot be shown: ${error.message}`);
});
