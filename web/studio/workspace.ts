import type { Viewer } from "../viewer/viewer";
import { Controls, type Schema } from "./controls";
import { box, button, make, tell, titled } from "./dom";
import type { Look } from "./look";
import { addressOf, ask, type Named, type Options, type Recipe, type Sent } from "./server";
import { Work } from "./work";

export interface Preset {
  name: string;
  kind: string;
  summary: string;
}

/** What every workspace shares. */
export interface Studio {
  schema: Schema;
  presets: Preset[];
  extensions: Record<string, string[]>;
  layers: string[];
  usualLayers: string[];
  viewer: Viewer;
  look: Look;
  open(named: Named): void;
}

export const randomSeed = () => Math.floor(Math.random() * 1_000_000);

export async function preset(name: string): Promise<Named> {
  return { name, ...(await ask<{ recipe: Recipe }>("open", { name })) };
}

export abstract class Workspace {
  readonly work: Work;
  readonly stage = box("stage");
  readonly shelf = make("aside", { className: "shelf" });
  readonly panel = make("aside", { className: "panel" });
  protected readonly controls: Controls;
  private thumbnails: [string, HTMLImageElement][] = [];

  constructor(
    protected readonly studio: Studio,
    key: string,
    readonly kinds: string[],
    readonly firstPreset: string,
    readonly verbs: string[],
  ) {
    this.work = new Work(key);
    this.controls = new Controls(studio.schema, this.work);
    this.work.onChange = (recipe, settled) => {
      if (settled) this.controls.refresh();
      if (this.stage.isConnected) this.draw(recipe, settled);
    };
    const cards = kinds
      .flatMap((kind) => studio.presets.filter((each) => each.kind === kind))
      .map(({ name, summary }) => {
        const [card, picture] = [
          button(titled(name), async () => studio.open(await preset(name)), "card"),
          make("img", { alt: "" }),
        ];
        card.prepend(picture);
        this.thumbnails.push([name, picture]);
        return Object.assign(card, { title: summary });
      });
    this.shelf.append(box(`gallery ${key}`, ...cards));
  }

  /** Called when it comes on screen. */
  enter(): void {
    this.work.step(0);
    this.fillGallery().catch((error) => tell(error.message, true));
  }

  private async fillGallery(): Promise<void> {
    for (const [name, picture] of this.thumbnails.splice(0)) {
      picture.src = addressOf(await ask<Sent>("thumbnail", { name }));
    }
  }

  /** What is on screen, as options of this verb. */
  abstract options(verb: string): Options;

  protected abstract draw(recipe: Recipe, settled: boolean): void;
}
