import { effect, signal } from "@preact/signals";
import type { Settings as ViewerSettings } from "../viewer/settings";
import { chooseFiles } from "./files/choosing";
import { type Declarations, declaredIn, type Options } from "./options";
import { Button, Choice, Row, Section, Tick } from "./parts/widgets";
import type { Files } from "./recipes";
import { ask } from "./server";
import { hold, keepContents } from "./work/contents";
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

  /** It is tried before it replaces another. */
  async usePalette(palette: Files): Promise<Files> {
    await ask("paint", { recipe: { base: "daisy" }, options: { height: 16 }, palette });
    await keepContents(palette);
    remember("palette", palette);
    this.palette.value = palette;
    return palette;
  }

  dropPalette(): void {
    remember("palette", {});
    this.palette.value = {};
  }

  /** The part of a request that says how the verb is to draw. */
  of(verb: string): { options: Options; palette?: Files } {
    const { style, detail, pixelStyle, hour } = this.values;
    if (verb !== "paint") return { options: verb === "model" ? { style, detail } : {} };
    return { options: { style: pixelStyle, hour }, palette: this.palette.value };
  }
}

export function LookPanel({ look, keys }: { look: Look; keys: (keyof Values)[] }) {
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
      <PaletteRow look={look} />
    </Section>
  );
}

export function PaletteRow({ look }: { look: Look }) {
  const [name] = Object.keys(look.palette.value);
  const choose = () => chooseFiles(false, async (files) => look.usePalette(await hold(files)));
  return (
    <Row label="palette" title="Pixel art uses only this file's colours.">
      <Button class="palette" onPress={name ? () => look.dropPalette() : choose}>
        {name ? `${name} ×` : "Choose a file"}
      </Button>
    </Row>
  );
}
