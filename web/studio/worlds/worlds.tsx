import { effect } from "@preact/signals";
import { declaredIn } from "../options";
import { Controls } from "../parts/controls";
import { finishTyping } from "../parts/typing";
import { Button, Choice, Holder, Row, Section, Ticks } from "../parts/widgets";
import type { Request } from "../pictures";
import { randomSeed } from "../recipes";
import { ask } from "../server";
import { attempt } from "../status";
import { Settings } from "../work/settings";
import type { Work } from "../work/work";
import { type Studio, Workspace } from "../workspace";
import { type Projection, WorldMap } from "./map";
import { PortCard } from "./port-card";
import { type Peoples, Ports } from "./ports";

export class Worlds extends Workspace {
  private readonly ports = new Ports(this.studio, this.work);
  private readonly map = new WorldMap((place, cellPixels) => {
    finishTyping();
    void attempt(() => this.ports.tap(place, cellPixels));
  });
  private readonly styles = declaredIn(this.studio.options, "chart", "style");
  private readonly shown = new Settings("map", {
    style: `${this.styles.default}`,
    hide: this.studio.layers.filter((each) => !this.studio.usualLayers.includes(each)),
  });

  constructor(studio: Studio, work: Work) {
    super(studio, work);
    this.pictures.follow("map", () => this.atRest("chart"), this.drawMap);
    effect(() => this.map.encircle(this.ports.chosen.value?.cell));
  }

  /** Only what differs from the usual map, since a verb remarks on options that do nothing. */
  override lookOf(verb: string) {
    const { layers, usualLayers } = this.studio;
    const { style, hide: hidden } = this.shown.values;
    const show = layers.filter((each) => !usualLayers.includes(each) && !hidden.includes(each));
    const hide = usualLayers.filter((each) => hidden.includes(each));
    return verb === "chart" ? { options: { style, show, hide } } : super.lookOf(verb);
  }

  private readonly drawMap = async (request: Request) => {
    const reply = await ask<Peoples & Projection & { svg: string }>("chart", request);
    const { svg, scale, margin, ports, factions } = reply;
    await this.map.show(svg, { scale, margin });
    this.ports.peoples.value = { ports, factions };
    return reply;
  };

  /** New land has new coasts, where the old pins cannot stay. */
  private rerollLand(): Promise<boolean> {
    const changes = [
      { path: ["seed"], set: randomSeed() },
      { path: ["ports", "pinned"], set: [] },
    ];
    return this.work.do({ changes, label: "Reroll land" });
  }

  Shelf = () => (
    <div class="buttons">
      <Button onPress={() => this.rerollLand()}>Reroll land</Button>
      <Button onPress={() => this.work.set(["ports", "seed"], randomSeed())}>Reroll ports</Button>
    </div>
  );

  Stage = () => <Holder element={this.map.element} />;

  Panel = () => {
    const { layers, schema } = this.studio;
    const { style, hide } = this.shown.values;
    const switchLayer = (layer: string, isOn: boolean) =>
      this.shown.set({ hide: isOn ? hide.filter((each) => each !== layer) : [...hide, layer] });
    return (
      <>
        <Section id="port" title="Port" isOpen>
          <PortCard ports={this.ports} />
        </Section>
        <Section id="map" title="Map" isOpen>
          <Row label="look">
            <Choice
              options={this.styles.choices}
              value={style}
              onPick={(picked) => this.shown.set({ style: picked })}
            />
          </Row>
          <div class="list layers">
            <Ticks
              words={layers}
              ticked={layers.filter((each) => !hide.includes(each))}
              onSwitch={switchLayer}
            />
          </div>
        </Section>
        <Section id="worlds" title="Recipe" isOpen>
          <Controls schema={schema} work={this.work} />
        </Section>
      </>
    );
  };
}
