import { computed, type Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Viewer } from "../viewer/viewer";
import type { Look } from "./look";
import type { Declarations, Options } from "./options";
import type { Schema } from "./parts/controls";
import type { Preset } from "./parts/gallery";
import { Pictures } from "./pictures";
import type { Files, Recipe } from "./recipes";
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
  /** For each kind of recipe, verb and format: the options that have an effect. */
  exports: Record<string, Record<string, Record<string, string[]>>>;
  layers: string[];
  usualLayers: string[];
  recipeSuffixes: string[];
  heightmapSuffixes: string[];
  sideSuffixes: string[];
  stillSize: number;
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
  protected readonly isShown = computed(() => this.studio.tab.value === this.work.key);

  constructor(
    readonly studio: Studio,
    readonly work: Work,
  ) {
    this.pictures = new Pictures(work, this.isShown);
    this.presets = (studio.kinds[work.key] ?? []).flatMap((kind) =>
      studio.presets.filter((each) => each.kind === kind),
    );
  }

  /** What is on screen, as part of a request to this verb. */
  lookOf(verb: string): { options: Options; palette?: Files } {
    return this.studio.look.of(verb);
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
