import { signal } from "@preact/signals";
import { isEqual, type Named, type Recipe } from "../recipes";
import type { Change } from "../work/changes";
import type { Facts } from "../workspace";
import { type Range, TOOLS, type Tool, USUAL_LAND } from "./tool-table";

/** A thing that is about to be placed. `designs` are those that the site must hold for it. */
export interface Item {
  list: string;
  entry: Recipe;
  designs: Recipe;
}

/** The tool in hand, and what each tool has been set to. */
export class Kit {
  readonly name = signal("select");
  readonly landWidth = signal(USUAL_LAND);
  private readonly settings = signal<Record<string, Recipe>>({});
  // Designs from among the plants, by the names that they have in the site.
  private readonly brought = new Map<string, Recipe>();

  get tool(): Tool {
    return TOOLS[this.name.value] as Tool;
  }

  /** The tool's ranges, for land of this size. */
  get ranges(): [string, Range][] {
    const factor =
      2 ** Math.round(Math.log2(Math.min(Math.max(this.landWidth.value / USUAL_LAND, 0.25), 8)));
    return Object.entries(this.tool.ranges ?? {}).map(([field, range]) => {
      const { least, most, step, usual, isRelative } = range;
      const by = isRelative ? factor : 1;
      return [
        field,
        {
          least: Math.max(least * by, Math.min(least, 1)),
          most: most * by,
          step: step * by,
          usual: usual * by,
        },
      ];
    });
  }

  /** The fields of a new entry, but for its places. */
  get entry(): Recipe {
    const { entry, designs, list } = this.tool;
    const usual = Object.fromEntries(this.ranges.map(([field, range]) => [field, range.usual]));
    const own = {
      ...entry,
      ...usual,
      ...(designs && { design: designs.usual }),
      ...this.settings.value[this.name.value],
    };
    // A single plant of the user's own design is the very sibling that they were looking at.
    const seed = list === "plants" && this.brought.get(own.design ?? "")?.seed;
    return seed ? { ...own, seed } : own;
  }

  set(field: string, value: unknown): void {
    const name = this.name.value;
    this.settings.value = {
      ...this.settings.value,
      [name]: { ...this.settings.value[name], [field]: value },
    };
  }

  /** Sets the tool to a design, under a name that means nothing else in the site. */
  bring({ name, recipe: { format, ...design } }: Named, site: Recipe, facts: Facts): void {
    const isFree = (key: string) => !site.designs[key] || isEqual(site.designs[key], design);
    const own = name
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, 60);
    const presets = [...facts.presets.map((each) => each.name), ...facts.cultures];
    const stem = /^[a-z]/.test(own) && !presets.includes(own) ? own : `my-${own}`;
    let key = stem;
    for (let number = 2; !isFree(key); number++) key = `${stem}-${number}`;
    this.brought.set(key, design);
    this.set("design", key);
  }

  item(site: Recipe, list: string = this.tool.list ?? "", entry = this.entry): Item {
    const name = entry.design ?? entry.culture;
    const design = site.designs[name] ?? this.brought.get(name);
    return { list, entry, designs: design ? { [name]: design } : {} };
  }
}

export function adding({ list, entry, designs }: Item, site: Recipe): Change[] {
  const lacking = Object.entries(designs).filter(([name]) => !site.designs[name]);
  return [
    ...lacking.map(([name, set]) => ({ path: ["designs", name], set })),
    { path: [list], add: entry },
  ];
}

/** A recipe of just that thing. */
export const loneOf = ({ list, entry, designs }: Item, { season }: Recipe) => ({
  kind: "site",
  season,
  stands: [],
  life: { on: false, growth: [] },
  designs,
  [list]: [entry],
});
