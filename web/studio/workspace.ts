import { computed, type Signal, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Viewer } from "../viewer/viewer";
import type { Product } from "./files/products";
import type { Look } from "./look";
import type { Declarations, Options } from "./options";
import type { Schema } from "./parts/fields";
import type { Preset } from "./parts/gallery";
import { Pictures } from "./pictures";
import type { Box, Files, Recipe } from "./recipes";
import { ask } from "./server";
import type { Opened } from "./work/opening";
import type { Work } from "./work/work";

/** What the server says of itself at the start. */
export interface Facts {
  schema: Schema;
  presets: Preset[];
  cultures: string[];
  /** The kinds of recipe that each workspace edits. */
  kinds: Record<string, string[]>;
  options: Declarations;
  /** What each kind of recipe can be exported as. */
  products: Record<string, Product[]>;
  /** Options of pixel art that are only for the top-down view, and those that are never. */
  onlyTopDown: string[];
  notTopDown: string[];
  planLayers: string[];
  usualPlanLayers: string[];
  layers: string[];
  usualLayers: string[];
  recipeSuffixes: string[];
  heightmapSuffixes: string[];
  sideSuffixes: string[];
  pixelsPerCentimetre: number;
  stillSizes: Record<"scene" | "other", [width: number, height: number]>;
  fileMegabytes: number;
}

/** What every workspace shares. */
export interface Studio extends Facts {
  viewer: Viewer;
  look: Look;
  /** The key of the workspace on screen. */
  tab: Signal<string>;
  /** Shows the sites, with the design from among the plants in hand. */
  plant?: () => unknown;
  workOf(kind: string): Work;
  /** Opens it in its own workspace, and shows that. */
  open(opened: Opened, resumes?: boolean): Promise<boolean>;
}

export async function preset(name: string): Promise<Opened> {
  return { ...(await ask<{ recipe: Recipe }>("open_preset", { preset: name })), name, files: {} };
}

export abstract class Workspace {
  readonly pictures: Pictures;
  readonly presets: Preset[];
  /** The part of the land that a map is cropped to. */
  readonly crop = signal<Box | undefined>(undefined);
  /** What its maps are titled, if the user or a crop has said. */
  readonly title = signal("");
  /** What its exports are called, if the user has said. */
  readonly exportName = signal("");
  protected readonly isShown = computed(() => this.studio.tab.value === this.work.key);

  constructor(
    readonly studio: Studio,
    readonly work: Work,
  ) {
    this.pictures = new Pictures(work, this.isShown);
    // A crop or a name means nothing on other land.
    computed(() => work.history.present.value?.origin).subscribe(() => {
      this.cropTo();
      this.exportName.value = "";
    });
    this.presets = (studio.kinds[work.key] ?? []).flatMap((kind) =>
      studio.presets.filter((each) => each.kind === kind),
    );
  }

  get name(): string {
    return this.work.name;
  }

  /** The title of the export that is on screen, if one is. */
  get shownProduct(): string | undefined {
    return undefined;
  }

  /** What a crop's edges are shown in, and how many of those make one of its own units. */
  get cropUnit(): { name: string; size: number } {
    return { name: "m", size: 1 };
  }

  /** With no box, the map is whole again. */
  cropTo(box?: Box, title = ""): void {
    this.crop.value = box;
    this.title.value = title;
  }

  /** What is on screen, as part of a request to this verb. */
  lookOf(verb: string): { options: Options; palette?: Files } {
    return this.studio.look.of(verb);
  }

  /** The export dialog asks for a crop. This one is the middle of the site, in metres. */
  chooseCrop(): void {
    const { width = 0, depth = 0 } = this.studio.viewer.stage.terrain ?? {};
    this.crop.value ??= [width / 4, depth / 4, width * 0.75, depth * 0.75].map(Math.round) as Box;
  }

  /** The present step as this verb is to draw it, unless more is on its way. */
  protected atRest(verb: string) {
    const source = this.work.atRest.value;
    return source && { ...source, ...this.lookOf(verb) };
  }

  /** What stands above the presets. */
  abstract Shelf: () => ComponentChildren;
  abstract Stage: () => ComponentChildren;
  abstract Panel: () => ComponentChildren;
}
