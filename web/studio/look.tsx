import { effect, signal } from "@preact/signals";
import { HOURS } from "../viewer/hours";
import type { Settings as ViewerSettings } from "../viewer/settings";
import { Button, Choice, Row, Section, Tick } from "./parts/widgets";
import type { Files, Options } from "./recipes";
import { keepContents } from "./work/contents";
import { Settings } from "./work/settings";
import { recall, remember } from "./work/storage";

type Values = ViewerSettings & { style: string; detail: string; pixelStyle: string };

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

/** How things are shown. The defaults come from the device. */
export class Look extends Settings<Values> {
  /** One file, or none. */
  readonly palette = signal(recall<Files>("palette") ?? {});

  constructor(viewer: ViewerSettings) {
    const detail = viewer.quality === "rich" ? "high" : "medium";
    super("look", { ...viewer, style: "painterly", detail, pixelStyle: "painted" });
    effect(() => {
      const { quality, wind, rain, life, hour } = this.values;
      Object.assign(viewer, { quality, wind, rain, life, hour });
    });
  }

  async usePalette(palette: Files): Promise<void> {
    await keepContents(palette);
    remember("palette", palette);
    this.palette.value = palette;
  }

  /** The part of a request that says how the verb is to draw. */
  of(verb: string): { options: Options; palette?: Files } {
    const { style, detail, pixelStyle, hour } = this.values;
    if (verb !== "paint") return { options: verb === "model" ? { style, detail } : {} };
    return { options: { style: pixelStyle, hour }, palette: this.palette.value };
  }
}

export function LookPanel({ look, keys }: { look: Look; keys: (keyof Values)[] }) {
  const [palette] = Object.keys(look.palette.value);
  const rows = keys.map((key) => {
    const value = look.values[key];
    const set = (next: string | boolean) => look.set({ [key]: next });
    return (
      <Row key={key} label={LABELS[key] ?? key}>
        {typeof value === "boolean" ? (
          <Tick isOn={value} onSwitch={set} />
        ) : (
          <Choice options={CHOICES[key] ?? []} value={value} onPick={set} />
        )}
      </Row>
    );
  });
  return (
    <Section id="look" title="Look" isOpen>
      {rows}
      <Row label="palette">
        <Button disabled={!palette} onPress={() => look.usePalette({})}>
          {palette ? `${palette} ×` : "Drop in a file"}
        </Button>
      </Row>
    </Section>
  );
}
