import { shareScrolling } from "./embedding";
import type { Viewer } from "./viewer";

const HINTS = {
  orbit: "Drag to turn, and scroll or pinch to zoom.",
  walk: "Walk with WASD, the arrows or the stick. Drag to look round.",
  waiting: "Click or tap to look round.",
};

/** The page's buttons and its hint, which follow the viewer's state. */
export function addPanel(viewer: Viewer): void {
  const { settings } = viewer;
  const marks: (() => void)[] = [];
  let isTaken = true;
  const refresh = () => {
    for (const mark of marks) mark();
    const hint = HINTS[viewer.isWalking ? "walk" : isTaken ? "orbit" : "waiting"];
    const status = document.getElementById("status");
    if (status && status.textContent !== hint) status.textContent = hint;
  };
  function button(label: string, onPress: () => unknown, isOn?: () => boolean): HTMLElement {
    const element = Object.assign(document.createElement("button"), { textContent: label });
    element.addEventListener("click", () => {
      onPress();
      refresh();
    });
    if (isOn) marks.push(() => element.setAttribute("aria-pressed", String(isOn())));
    document.querySelector("nav")?.append(element);
    return element;
  }

  if (viewer.stage.data?.site) {
    for (const [name, view] of Object.entries(viewer.views)) button(name, () => viewer.look(view));
    button(
      "walk",
      () => viewer.toggleWalk(),
      () => viewer.isWalking,
    );
    const isRich = () => settings.quality === "rich";
    button("rich", () => (settings.quality = isRich() ? "light" : "rich"), isRich);
    button(
      "wind",
      () => (settings.wind = !settings.wind),
      () => settings.wind,
    );
    const rain = button(
      "rain",
      () => (settings.rain = !settings.rain),
      () => settings.rain,
    );
    // Rain is drawn only as rings on rich water.
    marks.push(() => (rain.hidden = !isRich() || !viewer.stage.data?.site?.pools.length));
    viewer.watchers.add(refresh);
  }
  if (window.top !== window) {
    shareScrolling(viewer.canvas, (next) => {
      isTaken = next;
      refresh();
    });
  }
  refresh();
}
