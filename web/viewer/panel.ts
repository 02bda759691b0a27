import type { Viewer } from "./viewer";

function button(label: string, onPress: () => boolean | undefined, pressed?: boolean): HTMLElement {
  const element = document.createElement("button");
  const mark = (state?: boolean) => {
    if (state !== undefined) element.setAttribute("aria-pressed", String(state));
  };
  element.textContent = label;
  element.addEventListener("click", () => mark(onPress()));
  mark(pressed);
  return element;
}

/** A site's buttons: its views, and the switches that override the device's defaults. */
export function sitePanel(viewer: Viewer): HTMLElement[] {
  const { settings } = viewer;
  const views = Object.entries(viewer.views).map(([name, view]) =>
    button(name, () => void viewer.look(view)),
  );
  const toggleQuality = () => {
    settings.quality = settings.quality === "rich" ? "light" : "rich";
    return settings.quality === "rich";
  };
  const weather = (["wind", "rain"] as const).map((name) => {
    const toggle = () => {
      settings[name] = !settings[name];
      return settings[name];
    };
    return button(name, toggle, settings[name]);
  });
  return [...views, button("rich", toggleQuality, settings.quality === "rich"), ...weather];
}
