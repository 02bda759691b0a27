import "./worlds.css";
import { effect } from "@preact/signals";
import { openExports } from "../files/exports";
import { declaredIn } from "../options";
import { Controls } from "../parts/controls";
import { closeDialog, isDialogOpen } from "../parts/dialog";
import { finishTyping } from "../parts/typing";
import { Button, Chips, Choice, Holder, Row, Section } from "../parts/widgets";
import { ZoomButtons } from "../parts/zoom";
import type { Request } from "../pictures";
import { isEqual, type Recipe, randomSeed, type Source } from "../recipes";
import { ask } from "../server";
import { attempt } from "../status";
import { Settings } from "../work/settings";
import type { Work } from "../work/work";
import { type Studio, Workspace } from "../workspace";
import { Atlas, type Gazetteer, type Tool } from "./atlas";
import { Chosen } from "./cards";
import { Factions } from "./factions";
import { type Mark, type Projection, WorldMap } from "./map";

const TOOLS: [Tool, string][] = [
  ["select", "Select"],
  ["place", "Add a place"],
  ["region", "Print a region"],
];
const HINTS: Record<Tool, string> = {
  select: "",
  place: "Click where the place should be.",
  region: "Drag a rectangle on the map.",
  move: "Click where it should stand.",
};

/** Pins and places give way to an edit of something else, such as the seed. */
async function refit(edited: Source, before: Source) {
  const own = ({ recipe }: Source) => [...recipe.ports.pinned, ...recipe.places];
  if (!own(edited).length || !isEqual(own(edited), own(before))) return undefined;
  return ask<{ recipe: Recipe }>("refit", edited);
}

export class Worlds extends Workspace {
  private readonly atlas = new Atlas(this);
  private readonly map = new WorldMap({
    onTap: (place, cellPixels, names) => {
      finishTyping();
      void attempt(() => this.atlas.tap(place, cellPixels, names));
    },
    isCropping: () => this.atlas.tool.value === "region",
    onCrop: (from, to, isOver) => {
      this.cropTo(this.atlas.regionBetween(from, to));
      if (isOver && this.crop.value) this.atlas.tool.value = "select";
    },
  });
  private readonly styles = declaredIn(this.studio.options, "chart", "style");
  private readonly shown = new Settings("map", {
    style: `${this.styles.default}`,
    hide: this.studio.layers.filter((each) => !this.studio.usualLayers.includes(each)),
  });

  constructor(studio: Studio, work: Work) {
    super(studio, work);
    work.mend = refit;
    this.pictures.follow("map", () => this.atRest("chart"), this.drawMap);
    effect(() => this.map.mark(this.marks, this.crop.value));
    addEventListener("keydown", ({ key, target }) => {
      const isTyped = target instanceof HTMLInputElement;
      if (key === "Escape" && this.isShown.value && !isDialogOpen() && !isTyped) this.cancel();
    });
  }

  /** Only what differs from the usual map, since a verb remarks on options that do nothing. */
  override lookOf(verb: string) {
    const { layers, usualLayers } = this.studio;
    const { style, hide: hidden } = this.shown.values;
    const show = layers.filter((each) => !usualLayers.includes(each) && !hidden.includes(each));
    const hide = usualLayers.filter((each) => hidden.includes(each));
    return verb === "chart" ? { options: { style, show, hide } } : super.lookOf(verb);
  }

  /** A preset's name says only what kind of world it is. */
  override get name(): string {
    const isPreset = this.presets.some(({ name }) => name === this.work.name);
    return (isPreset && this.atlas.known.value.name) || this.work.name;
  }

  override get cropUnit() {
    return { name: "km", size: this.atlas.known.value.cellMetres / 1000 };
  }

  /** It lies round what is chosen. With nothing chosen, it is drawn on the map. */
  override chooseCrop(): void {
    if (!this.crop.value) this.atlas.cropToChosen();
    if (this.crop.value) return;
    closeDialog();
    this.atlas.tool.value = "region";
  }

  private cancel(): void {
    const { tool } = this.atlas;
    if (tool.value !== "select") tool.value = "select";
    else if (this.crop.value) this.cropTo();
    else this.atlas.choose();
  }

  private get marks(): Mark[] {
    const { known, ports, symbols, cell } = this.atlas;
    if (!known.value.factions.length) return [];
    const hidesSecrets = this.shown.values.hide.includes("secrets");
    const marks = [
      ...ports.pins.map(({ cell }): Mark => ({ kind: "pin", cell })),
      ...symbols
        .filter(({ secret }) => secret && hidesSecrets)
        .map(({ cell, name }): Mark => ({ kind: "secret", cell, label: name })),
    ];
    return cell.value ? [...marks, { kind: "ring", cell: cell.value }] : marks;
  }

  private readonly drawMap = async (request: Request) => {
    const reply = await ask<Gazetteer & Projection & { svg: string }>("chart", request);
    const { svg, scale, margin, notices, ...known } = reply;
    await this.map.show(svg, { scale, margin });
    this.atlas.known.value = known;
    return { notices };
  };

  /** New land has new coasts, where the old pins cannot stay. */
  private rerollLand(): Promise<boolean> {
    const changes = [
      { path: ["seed"], set: randomSeed() },
      { path: ["ports", "pinned"], set: [] },
      { path: ["places"], set: [] },
    ];
    return this.work.do({ changes, label: "Reroll land" });
  }

  Shelf = () => (
    <div class="buttons">
      <Button title="New land, without your pins and places." onPress={() => this.rerollLand()}>
        Reroll land
      </Button>
      <Button
        title="New ports on the same land. Pins stay."
        onPress={() => this.work.set(["ports", "seed"], randomSeed())}
      >
        Reroll ports
      </Button>
    </div>
  );

  Stage = () => {
    const { tool } = this.atlas;
    const { panning } = this.map;
    const hint = HINTS[tool.value];
    return (
      <div class="atlas" data-tool={tool.value}>
        <div class="map-tools">
          <div class="switcher">
            {TOOLS.map(([key, label]) => (
              <Button
                key={key}
                aria-pressed={tool.value === key}
                onPress={() => (tool.value = key)}
              >
                {label}
              </Button>
            ))}
          </div>
          <div class="switcher">
            <ZoomButtons panning={panning} />
          </div>
        </div>
        <Holder element={this.map.element} />
        {(hint || this.crop.value) && (
          <div class="prompt">
            {hint || (
              <Button class="strong" onPress={() => openExports(this, "Print")}>
                Print this region
              </Button>
            )}
            <Button onPress={() => this.cancel()}>{hint ? "Cancel" : "Clear"}</Button>
          </div>
        )}
      </div>
    );
  };

  Panel = () => {
    const { layers, schema } = this.studio;
    const { style, hide } = this.shown.values;
    const others = (words: string[]) => layers.filter((each) => !words.includes(each));
    return (
      <>
        <Section id="port" title="Place" isOpen>
          <Chosen atlas={this.atlas} onFind={(cell) => this.map.panTo(cell)} />
        </Section>
        <Section id="factions" title="Factions and cultures" isOpen>
          <Factions atlas={this.atlas} />
        </Section>
        <Section id="map" title="Map" isOpen>
          <Row label="look">
            <Choice
              options={this.styles.choices}
              value={style}
              onPick={(picked) => this.shown.set({ style: picked })}
            />
          </Row>
          <Chips
            label="layers"
            words={layers}
            picked={others(hide)}
            onPick={(picked) => this.shown.set({ hide: others(picked) })}
          />
        </Section>
        <Section id="worlds" title="Recipe" isOpen>
          <Controls schema={schema} work={this.work} />
        </Section>
      </>
    );
  };
}
