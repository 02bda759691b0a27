// What can be exported, and the options that each export takes.

import { declaredIn, type Options, type OptionValue } from "../options";
import { fileNameOf } from "../recipes";
import { Settings } from "../work/settings";
import type { Workspace } from "../workspace";

/** One entry of the export dialog, as the server describes it. */
export interface Product {
  purpose: string;
  title: string;
  about: string;
  /** It takes the place of that, if the export is playable. */
  aboutPlayable: string;
  /** It follows the usual file name, to tell this from another product of the same format. */
  ending: string;
  verb: string;
  /** The options that are in sight. The rest are under More options. */
  main: string[];
  starts: Options;
  fixed: Options;
  /** For each format, the options that have an effect on it. */
  formats: Record<string, string[]>;
}

/** What a sheet has several of, and the field that a recipe needs for each. */
const VARIANTS: Record<string, { field: string; usual: OptionValue }> = {
  seasons: { field: "kind", usual: [] },
  ages: { field: "age", usual: [] },
  states: { field: "state", usual: [] },
  count: { field: "seed", usual: 1 },
};

const ZIPPED = [".tscn", ".tres", ".tmj"];

const chosenOptions = new Settings<Record<string, Options>>("export-options", {});

/** A product with the user's choices, which are remembered for each kind of recipe. */
export class Order {
  private readonly key: string;

  constructor(
    readonly workspace: Workspace,
    readonly product: Product,
  ) {
    this.key = [workspace.work.recipe.kind, product.title].join(" ");
  }

  private get chosen(): Options {
    return chosenOptions.values[this.key] ?? {};
  }

  get isAsUsual(): boolean {
    return Object.keys(this.chosen).length === 0;
  }

  get suffix(): string {
    const suffixes = Object.keys(this.product.formats);
    return suffixes.find((each) => each === this.chosen.suffix) ?? (suffixes[0] as string);
  }

  /** What it is a picture or model of. */
  get subject(): string {
    return `${this.values.title || this.workspace.name}`;
  }

  get fileName(): string {
    const { exportName, work } = this.workspace;
    const isAsOpened = this.subject === work.name;
    const stem = (!isAsOpened && fileNameOf(this.subject).toLowerCase()) || work.name;
    return exportName.value || stem + this.product.ending;
  }

  /** Whether it always comes with other files. */
  get isZipped(): boolean {
    return ZIPPED.includes(this.suffix);
  }

  private get look() {
    return this.workspace.lookOf(this.product.verb === "sheet" ? "paint" : this.product.verb);
  }

  /** The options that have an effect just now: as chosen, or as on screen, or as usual. */
  get values(): Options {
    const { studio, work, crop, title } = this.workspace;
    const { verb, main, starts, formats } = this.product;
    // The detail that this device can show is no guide to what a game needs.
    const { detail: _, ...onScreen } = this.look.options;
    // These belong to the land on screen, so they are not remembered.
    const ofLand = { crop: crop.value ?? [], title: title.value };
    const given: Options = { ...starts, ...onScreen, ...this.chosen, ...ofLand };
    const values: Options = {};
    for (const name of formats[this.suffix] ?? []) {
      values[name] =
        name in given ? (given[name] ?? null) : declaredIn(studio.options, verb, name).default;
    }
    for (const [name, { field, usual }] of Object.entries(VARIANTS)) {
      if (main.includes(name) && field in work.recipe) values[name] = given[name] ?? usual;
    }
    for (const name of this.idle({ ...values, ...this.product.fixed })) delete values[name];
    return values;
  }

  /** Those that the other choices leave with nothing to do. */
  private idle({ view, show, hide }: Options): string[] {
    const { onlyTopDown, notTopDown } = this.workspace.studio;
    const { verb } = this.product;
    if (verb === "chart") {
      return [
        ...((show as string[]).includes("hexes") ? [] : ["hex_columns"]),
        ...((hide as string[]).includes("legend") ? ["title"] : []),
      ];
    }
    if (verb !== "paint" && verb !== "sheet") return [];
    return view === "top-down" ? notTopDown : onlyTopDown;
  }

  set(change: Options): void {
    chosenOptions.set({ [this.key]: { ...this.chosen, ...change } });
  }

  reset(): void {
    chosenOptions.set({ [this.key]: {} });
  }

  /** All of a request but its recipe. */
  get request() {
    const { verb, fixed } = this.product;
    const given = Object.entries({ ...this.values, ...fixed }).filter(([, each]) => each !== null);
    return {
      verb,
      file: this.fileName + this.suffix,
      palette: this.look.palette,
      options: Object.fromEntries(given.filter(([name]) => !(name in VARIANTS))),
      variants: Object.fromEntries(given.filter(([name]) => name in VARIANTS)),
    };
  }
}
