import { HOURS } from "../viewer/hours";
import type { Settings } from "../viewer/settings";
import { button, choice, row, section, tick } from "./dom";
import { recall, remember } from "./work";

interface Drawing {
  style: string;
  detail: string;
  pixelStyle: string;
  palette: string;
}

type Values = Settings & Drawing;

export const DETAILS = ["high", "medium", "low"];
const CHOICES: Partial<Record<keyof Values, string[]>> = {
  style: ["painterly", "low-poly", "clay", "leafy", "inked"],
  detail: DETAILS,
  pixelStyle: ["painted", "crisp"],
  quality: ["rich", "light"],
  hour: Object.keys(HOURS),
};
const LABELS: Partial<Record<keyof Values, string>> = {
  style: "3D style",
  detail: "plant detail",
  pixelStyle: "pixel style",
  quality: "water",
  life: "wildlife",
};
// These need only the page, not the server.
const LOCAL = ["quality", "life", "wind", "rain"];

/** How things are shown. Defaults come from the device, and only overrides are remembered. */
export class Look {
  readonly values: Values;
  readonly element = section("Look", true);
  onChange = () => {};
  private readonly overrides = recall<Partial<Values>>("look") ?? {};
  private keys: (keyof Values)[] = [];

  constructor(settings: Settings) {
    const detail = settings.quality === "rich" ? "high" : "medium";
    const drawing = { style: "painterly", detail, pixelStyle: "painted", palette: "" };
    this.values = Object.assign(settings, drawing, this.overrides);
  }

  set(key: keyof Values, value: string | boolean): void {
    for (const holder of [this.values, this.overrides]) Object.assign(holder, { [key]: value });
    remember("look", this.overrides);
    if (key === "palette") this.offer(this.keys);
    if (!LOCAL.includes(key)) this.onChange();
  }

  offer(keys: (keyof Values)[]): HTMLElement {
    this.keys = keys;
    const rows = keys.map((key) => {
      const [value, set] = [this.values[key], (next: string | boolean) => this.set(key, next)];
      return row(
        LABELS[key] ?? key,
        typeof value === "boolean" ? tick(value, set) : choice(CHOICES[key] ?? [], value, set),
      );
    });
    const { palette } = this.values;
    const remove = button(palette ? `${palette} ×` : "Drop in a file", () =>
      this.set("palette", ""),
    );
    this.element.replaceChildren(
      this.element.firstChild as Node,
      ...rows,
      row("palette", Object.assign(remove, { disabled: !palette })),
    );
    return this.element;
  }

  options(verb: string): Record<string, string> {
    const { style, detail, pixelStyle, palette, hour } = this.values;
    if (verb === "paint") return { style: pixelStyle, palette, hour };
    return verb === "model" ? { style, detail } : {};
  }
}
