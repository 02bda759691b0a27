import { effect, signal } from "@preact/signals";
import type { Settings as ViewerSettings } from "../viewer/settings";
import { type Declarations, declaredIn, type Options } from "./options";
import { Button, Choice, Row, Section, Tick } from "./parts/widgets";
import type { Files } from "./recipes";
import { keepContents } from "./work/contents";
import { Settings } from "./work/settings";
import { recall, remember } from "./work/storage";

type Values = ViewerSettings & { style: string; detail: string; pixelStyle: string };

// A device that starts on light water also starts on this detail.
const LIGHT_DETAIL = "medium";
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

  readonly choices: Partial<Record<keyof Values, string[]>>;

  constructor(viewer: ViewerSettings, options: Declarations) {
    const style = declaredIn(options, "model", "style");
    const detail = declaredIn(options, "model", "detail");
    const pixelStyle = declaredIn(options, "paint", "style");
    super("look", {
      ...viewer,
      style: `${style.default}`,
      detail: viewer.quality === "rich" ? `${detail.default}` : LIGHT_DETAIL,
      pixelStyle: `${pixelStyle.default}`,
    });
    this.choices = {
      style: style.choices,
      detail: detail.choices,
      pixelStyle: pixelStyle.choices,
      hour: declaredIn(options, "paint", "hour").choices,
      quality: ["rich", "light"],
    };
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
          <Choice options={look.choices[key] ?? []} value={value} onPick={set} />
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
