import { signal } from "@preact/signals";
import type { SceneData } from "../../viewer/scene-data";
import { LookPanel } from "../look";
import { Controls } from "../parts/controls";
import { Button, Holder, Section } from "../parts/widgets";
import type { Request } from "../pictures";
import { type Recipe, randomSeed } from "../recipes";
import { addressOf, ask, Refusal, type Reply, type Sent } from "../server";
import type { Work } from "../work/work";
import { type Studio, Workspace } from "../workspace";

const SIBLINGS = 6;
const SPRITE_PIXELS = 128;
const SIBLING_PIXELS = 80;
// The camera stays where it was put until the plant's size has changed by this factor.
const REFRAME = 1.25;

/** The seeds that follow this one. A long whole number comes as text, which keeps it exact. */
function nextSeed(seed: number | string, step: number): string {
  return /^-?\d+$/.test(`${seed}`) ? `${BigInt(seed) + BigInt(step)}` : `${seed}-${step}`;
}

const painted = (request: Request, height: number) =>
  ask<Sent>("paint", { ...request, options: { ...request.options, height } });

export class Plants extends Workspace {
  private readonly triangles = signal(0);
  private readonly sprite = signal<string | undefined>(undefined);
  private readonly siblings = signal<{ seed: string; picture: string }[]>([]);
  private framed = { name: "", radius: 0 };

  constructor(studio: Studio, work: Work) {
    super(studio, work);
    const sketched = (verb: string) => ({ ...work.sketch.value, ...this.lookOf(verb) });
    this.pictures.follow("model", () => sketched("model"), this.drawModel);
    this.pictures.follow("sprite", () => sketched("paint"), this.drawSprite);
    this.pictures.follow("siblings", () => this.atRest("paint"), this.drawSiblings);
    this.isShown.subscribe(() => {
      this.framed.name = "";
    });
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
    const reply = await painted(request, SPRITE_PIXELS);
    this.sprite.value = addressOf(reply);
    return reply;
  };

  private readonly drawSiblings = async (request: Request, isWanted: () => boolean) => {
    const siblings = [];
    for (let step = 1; step <= SIBLINGS && isWanted(); step++) {
      const seed = nextSeed(request.recipe.seed, step);
      const recipe = { ...request.recipe, seed };
      try {
        const picture = addressOf(await painted({ ...request, recipe }, SIBLING_PIXELS));
        siblings.push({ seed, picture });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    if (isWanted()) this.siblings.value = siblings;
    // What a sibling leaves out, or is refused for, is not true of this plant.
    return { notices: [] };
  };

  private async surprise(kind: string): Promise<void> {
    const reply = await ask<{ recipe: Recipe }>("surprise", { kind, seed: randomSeed() });
    await this.studio.open({ ...reply, name: `surprise-${reply.recipe.seed}`, files: {} });
  }

  Shelf = () => (
    <div class="buttons">
      <Button onPress={() => this.surprise("tree")}>Surprise tree</Button>
      <Button onPress={() => this.surprise("flower")}>Surprise flower</Button>
      <Button onPress={() => this.studio.plant?.()}>Place in the site</Button>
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
        <div class="sprite">
          {this.sprite.value && <img alt="The plant as a sprite" src={this.sprite.value} />}
        </div>
      </div>
      <div class="siblings">
        {this.siblings.value.map(({ seed, picture }, index) => (
          <Button key={index} class="card" onPress={() => this.work.set(["seed"], seed)}>
            <img alt={`Sibling ${seed}`} src={picture} />
          </Button>
        ))}
      </div>
    </>
  );

  Panel = () => (
    <>
      <LookPanel look={this.studio.look} keys={["style", "detail", "pixelStyle", "hour", "wind"]} />
      <Section id="plants" title="Design" isOpen>
        <Controls schema={this.studio.schema} work={this.work} />
      </Section>
    </>
  );
}
