import type { SceneData } from "../viewer/scene-data";
import { box, button, make, section } from "./dom";
import { addressOf, ask, latest, type Options, type Recipe, type Sent } from "./server";
import { randomSeed, type Studio, Workspace } from "./workspace";

const SIBLINGS = 6;
// The camera stays where it was put until the plant's size has changed by this factor.
const REFRAME = 1.25;

export class Plants extends Workspace {
  private readonly model = box("model");
  private readonly caption = box("caption");
  private readonly sprite = make("img", { alt: "The plant as a sprite" });
  private readonly siblings = box("siblings");
  private framed = { name: "", radius: 0 };

  constructor(studio: Studio) {
    super(studio, "plants", ["tree", "flower", "bed"], "oak", ["model", "paint"]);
    this.stage.append(box("pair", this.model, box("sprite", this.sprite)), this.siblings);
    const surprise = (name: string) =>
      button(`Surprise ${name}`, async () => {
        const { recipe } = await ask<{ recipe: Recipe }>("surprise", {
          name,
          number: randomSeed(),
        });
        this.work.commit(recipe, `surprise-${recipe.seed}`);
      });
    this.shelf.prepend(box("buttons", surprise("tree"), surprise("flower")));
    this.panel.append(section("Design", true, this.controls.element));
  }

  override enter(): void {
    this.model.replaceChildren(this.studio.viewer.canvas, this.caption);
    this.panel.prepend(this.studio.look.offer(["style", "detail", "pixelStyle", "hour", "wind"]));
    this.framed.name = "";
    super.enter();
  }

  options(verb: string): Options {
    return this.studio.look.options(verb);
  }

  protected draw(recipe: Recipe, settled: boolean): void {
    this.show([recipe, settled]);
  }

  private readonly show = latest<[Recipe, boolean]>(([recipe, settled]) =>
    this.work.drawing(recipe, async () => {
      const { scene, triangles } = await ask<{ scene: SceneData; triangles: number }>("model", {
        recipe,
        options: this.options("model"),
      });
      if (!this.stage.isConnected) return;
      const growth = Math.abs(Math.log(scene.radius / this.framed.radius));
      const keepsView = this.framed.name === this.work.name && growth < Math.log(REFRAME);
      if (!keepsView) this.framed = { name: this.work.name, radius: scene.radius };
      await this.studio.viewer.show(scene, keepsView);
      this.caption.textContent = `${triangles.toLocaleString()} triangles`;
      this.paint(recipe);
      if (settled) this.showSiblings(recipe);
    }),
  );

  private readonly paint = latest<Recipe>(async (recipe) => {
    this.sprite.src = await this.painted(recipe, 128);
  });

  private readonly showSiblings = latest<Recipe>(async (recipe) => {
    const cards = [];
    for (let step = 1; step <= SIBLINGS && recipe === this.work.recipe; step++) {
      const seed = typeof recipe.seed === "number" ? recipe.seed + step : `${recipe.seed}-${step}`;
      const card = button("", () => this.work.set(["seed"], seed), "card");
      card.append(
        make("img", { alt: `Sibling ${seed}`, src: await this.painted({ ...recipe, seed }, 80) }),
      );
      cards.push(card);
    }
    if (cards.length === SIBLINGS) this.siblings.replaceChildren(...cards);
  });

  private async painted(recipe: Recipe, height: number): Promise<string> {
    return addressOf(
      await ask<Sent>("paint", { recipe, options: { ...this.options("paint"), height } }),
    );
  }
}
