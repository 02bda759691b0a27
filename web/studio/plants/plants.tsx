import "./plants.css";
import { signal } from "@preact/signals";
import type { SceneData } from "../../viewer/scene-data";
import { LookPanel } from "../look";
import type { Options } from "../options";
import { Controls } from "../parts/controls";
import { TextField } from "../parts/typing";
import { Button, Holder, Row, Section, Switcher } from "../parts/widgets";
import type { Request } from "../pictures";
import { fileNameOf, type Recipe, randomSeed } from "../recipes";
import { addressOf, ask, Refusal, type Reply, type Sent } from "../server";
import { Settings } from "../work/settings";
import type { Work } from "../work/work";
import { type Studio, Workspace } from "../workspace";
import { STRIPS, type Strip, type Variant } from "./strips";

const SPRITE_PIXELS = 128;
const SIBLING_PIXELS = 80;
const TILE_PIXELS = 32;
// The camera stays where it was put until the plant's size has changed by this factor.
const REFRAME = 1.25;

function painted(request: Request, scale = 1) {
  const height = Math.round(SIBLING_PIXELS * scale);
  return ask<Sent>("paint", { ...request, options: { ...request.options, height } });
}

type StripRequest = Request & { strip: string };
type Card = Variant & { field: string; picture: string };

export class Plants extends Workspace {
  private readonly triangles = signal(0);
  private readonly sprite = signal<string | undefined>(undefined);
  private readonly siblings = signal<Card[]>([]);
  private readonly shown = new Settings("plants", { view: "side", strip: "siblings" });
  private framed = { name: "", radius: 0 };

  constructor(studio: Studio, work: Work) {
    super(studio, work);
    const sketched = (verb: string) => ({ ...work.sketch.value, ...this.lookOf(verb) });
    this.pictures.follow("model", () => sketched("model"), this.drawModel);
    this.pictures.follow("sprite", () => this.inView(sketched("paint")), this.drawSprite);
    this.pictures.follow(
      "siblings",
      () => {
        const request = this.atRest("paint");
        return request && { ...request, strip: this.strip };
      },
      (request, isWanted) => this.drawStrip(request as StripRequest, isWanted),
    );
    this.isShown.subscribe(() => {
      this.framed.name = "";
    });
  }

  private get strips(): string[] {
    return Object.entries(STRIPS)
      .filter(([, { field }]) => field in this.work.recipe)
      .map(([name]) => name);
  }

  private get strip(): string {
    return this.strips.find((name) => name === this.shown.values.strip) ?? "siblings";
  }

  private inView(request: Request): Request {
    const isTopDown = this.shown.values.view === "top-down";
    const view: Options = isTopDown
      ? { view: "top-down", tile: TILE_PIXELS }
      : { height: SPRITE_PIXELS };
    return { ...request, options: { ...request.options, ...view } };
  }

  private readonly drawModel = async (request: Request): Promise<Reply> => {
    const reply = await ask<{ scene: SceneData; triangles: number }>("model", request);
    if (!this.isShown.value) return reply;
    const name = this.work.askedName;
    const growth = Math.abs(Math.log(reply.scene.radius / this.framed.radius));
    const keepsView = this.framed.name === name && growth < Math.log(REFRAME);
    if (!keepsView) this.framed = { name, radius: reply.scene.radius };
    await this.studio.viewer.show(reply.scene, keepsView);
    this.triangles.value = reply.triangles;
    return reply;
  };

  private readonly drawSprite = async (request: Request): Promise<Reply> => {
    const reply = await ask<Sent>("paint", request);
    this.sprite.value = addressOf(reply);
    return reply;
  };

  private async drawStrip({ strip, ...request }: StripRequest, isWanted: () => boolean) {
    const { field, variants } = STRIPS[strip] as Strip;
    const cards: Card[] = [];
    for (const variant of variants(request.recipe)) {
      if (!isWanted()) break;
      const recipe = { ...request.recipe, [field]: variant.value };
      try {
        const picture = addressOf(await painted({ ...request, recipe }, variant.scale));
        cards.push({ ...variant, field, picture });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    if (isWanted()) this.siblings.value = cards;
    // What a sibling leaves out, or is refused for, is not true of this plant.
    return { notices: [] };
  }

  private async surprise(kind: string): Promise<void> {
    const reply = await ask<{ recipe: Recipe }>("surprise", { kind, seed: randomSeed() });
    await this.studio.open({ ...reply, name: `surprise-${reply.recipe.seed}`, files: {} });
  }

  private rename(typed: string): Promise<boolean> {
    const name = fileNameOf(typed) || this.work.name;
    return this.work.do({ changes: [], name, label: `Named ${name}` });
  }

  Shelf = () => (
    <div class="buttons">
      <Button class="strong planting" onPress={() => this.studio.plant?.()}>
        Place in the site
      </Button>
      <Button onPress={() => this.surprise("tree")}>Surprise tree</Button>
      <Button onPress={() => this.surprise("flower")}>Surprise flower</Button>
    </div>
  );

  Stage = () => (
    <>
      <div class="pair">
        <div class="model">
          <Holder element={this.studio.viewer.canvas} />
          {this.triangles.value > 0 && (
            <div class="caption">{this.triangles.value.toLocaleString()} triangles</div>
          )}
        </div>
        <div class={`sprite ${this.shown.values.view}`}>
          <Switcher
            options={["side", "top-down"]}
            value={this.shown.values.view}
            onPick={(view) => this.shown.set({ view })}
          />
          {this.sprite.value && <img alt="The plant as a sprite" src={this.sprite.value} />}
        </div>
      </div>
      <div class="strip">
        <Switcher
          options={this.strips}
          value={this.strip}
          onPick={(strip) => this.shown.set({ strip })}
        />
        <div class="siblings">
          {this.siblings.value.map(({ label, field, value, picture }, index) => (
            <Button key={index} class="card" onPress={() => this.work.set([field], value)}>
              <img alt="" src={picture} />
              {label}
            </Button>
          ))}
        </div>
      </div>
    </>
  );

  Panel = () => (
    <>
      <Section id="plants" title="Design" isOpen>
        <Row label="name" title="Its files, and a site that it is planted in, use this name.">
          <TextField
            name="Name"
            value={this.work.askedName}
            onFinish={(name) => this.rename(name)}
          />
        </Row>
        <Controls schema={this.studio.schema} work={this.work} />
      </Section>
      <LookPanel look={this.studio.look} keys={["style", "detail", "pixelStyle", "hour", "wind"]} />
    </>
  );
}
