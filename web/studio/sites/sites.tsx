import { signal } from "@preact/signals";
import type { SceneData, View } from "../../viewer/scene-data";
import { LookPanel } from "../look";
import { Controls } from "../parts/controls";
import { Button, Holder, Section } from "../parts/widgets";
import type { Request } from "../pictures";
import { randomSeed, titled } from "../recipes";
import { ask, type Reply } from "../server";
import type { Work } from "../work/work";
import { type Studio, Workspace } from "../workspace";
import { paintView } from "./backdrop";
import { Plan } from "./plan";
import { Hint, Toolbox } from "./toolbox";
import { Tools } from "./tools";

export class Sites extends Workspace {
  private readonly plan = new Plan();
  private readonly tools = new Tools(this.work, this.plan);
  private readonly views = signal<Record<string, View> | undefined>(undefined);
  private readonly isPlanning = signal(false);
  private framed = "";
  // Plants' meshes are kept from one edit to the next.
  private parts: SceneData["parts"] = {};

  constructor(studio: Studio, work: Work) {
    super(studio, work);
    this.pictures.follow("plan", () => work.sketch.value, this.drawPlan);
    this.pictures.follow("model", () => this.atRest("model"), this.drawModel);
    this.isShown.subscribe(() => {
      this.framed = "";
      this.views.value = undefined;
    });
  }

  private readonly drawPlan = async (request: Request): Promise<Reply> => {
    if (this.work.preview.value.length) this.plan.crowns = [];
    const reply = await this.plan.redraft(request);
    this.tools.mark();
    return reply;
  };

  private readonly drawModel = async (request: Request, isWanted: () => boolean) => {
    const { viewer } = this.studio;
    const reply = await ask<{ scene: SceneData; crowns: Plan["crowns"] }>("model", {
      ...request,
      known: Object.keys(this.parts),
    });
    const { parts } = reply.scene;
    for (const name in parts) parts[name] ||= this.parts[name] ?? "";
    this.parts = parts;
    if (!isWanted()) return reply;
    const { recipe, files } = request;
    const place = JSON.stringify([this.work.name, recipe.seed, recipe.land, files]);
    await viewer.show({ ...reply.scene, view: "scene" }, this.framed === place);
    this.framed = place;
    this.plan.crowns = reply.crowns;
    this.views.value = viewer.views;
    this.tools.mark();
    return reply;
  };

  Shelf = () => (
    <>
      <Toolbox tools={this.tools} presets={this.studio.presets} />
      <div class="buttons">
        <Button onPress={() => this.work.set(["seed"], randomSeed())}>Reroll the land</Button>
      </div>
    </>
  );

  Stage = () => {
    const { viewer } = this.studio;
    return (
      <div class={this.isPlanning.value ? "pair site planning" : "pair site"}>
        <div class="model">
          <Holder element={viewer.canvas} />
          {this.views.value && (
            <div class="views">
              {Object.entries(this.views.value).map(([name, view]) => (
                <Button key={name} onPress={() => viewer.look(view)}>
                  {titled(name)}
                </Button>
              ))}
              <Button class="strong" onPress={() => paintView(this, viewer.view)}>
                Paint this view
              </Button>
            </div>
          )}
        </div>
        <div class="table">
          <Holder element={this.plan.element} />
          <Hint tools={this.tools} />
          <Button class="enlarge" onPress={() => (this.isPlanning.value = !this.isPlanning.value)}>
            Resize
          </Button>
        </div>
      </div>
    );
  };

  Panel = () => (
    <>
      <LookPanel
        look={this.studio.look}
        keys={["style", "detail", "pixelStyle", "quality", "hour", "life", "wind", "rain"]}
      />
      <Section id="sites" title="Recipe" isOpen>
        <Controls schema={this.studio.schema} work={this.work} />
      </Section>
    </>
  );
}
