// What a site's recipe has put somewhere, as the tools see it.
import { gap, isEqual, type Path, type Place, type Recipe } from "../recipes";
import type { Change } from "../work/changes";
import { gapToSide, isWithin, middleOf, sidesOf } from "./geometry";
import { LISTS, type ListTraits } from "./tool-table";

/** What the site chose places for by itself. */
export interface Sited {
  features: Record<string, Recipe[]>;
  bridges: Recipe[];
  /** The colour of each field's design, if it has one. */
  crops: Record<string, string | null>;
  /** By list and index: where it was asked for, and where it came to stand. */
  found: Record<string, [Place, Place][]>;
}

export interface Thing extends ListTraits {
  list: string;
  index: number;
  entry: Recipe;
  /** Of a line; or else its one place. */
  points: Place[];
  /** Where its sign stands. */
  anchor: Place;
  /** How far from its points or line it reaches, in metres. */
  reach: number;
  /** Of a field's crop. */
  tint?: string | null;
}

export const NOTHING_SITED: Sited = { features: {}, bridges: [], crops: {}, found: {} };

const USUAL_REACH: Record<string, number> = { buildings: 4, bridges: 6, beds: 2.5, hedges: 1 };
const TOWN_REACH = 9; // metres, times the root of its houses
const MOST_OF_A_LIST = 3000; // Only the latest have signs.

/** The edits that write a site's own stream, pond and trail into its recipe, so that they stay. */
export function keepingFeatures(recipe: Recipe, { features }: Sited): Change[] {
  const lists = Object.entries(features);
  if (!recipe.features?.length || !lists.length) return [];
  return [{ path: ["features"], set: [] }, ...lists.map(([list, set]) => ({ path: [list], set }))];
}

/** Likewise, the bridges that it sited. */
export function keepingBridges(recipe: Recipe, { bridges }: Sited): Change[] {
  if (!recipe.crossings || !bridges.length) return [];
  return [{ path: ["crossings"], set: 0 }, ...bridges.map((add) => ({ path: ["bridges"], add }))];
}

export function thingsOf(recipe: Recipe, { found, crops }: Sited): Thing[] {
  return Object.entries(LISTS).flatMap(([list, traits]) => {
    const entries: Recipe[] = recipe[list] ?? [];
    const first = Math.max(entries.length - MOST_OF_A_LIST, 0);
    return entries.slice(first).map((entry, offset) => {
      const index = first + offset;
      const [asked, stands] = found[list]?.[index] ?? [];
      const points: Place[] = entry.points ?? [
        stands && isEqual(asked, entry.at) ? stands : entry.at,
      ];
      const anchor = traits.isClosed ? middleOf(points) : (points[points.length >> 1] as Place);
      const isRock = recipe.designs?.[entry.design]?.kind === "rock" && list === "plants";
      const sign = isRock ? "rock" : traits.sign;
      const [reach, tint] = [reachOf(list, entry), list === "fields" ? crops[entry.design] : null];
      return { ...traits, sign, list, index, entry, points, anchor, reach, tint };
    });
  });
}

export function reachOf(list: string, { radius, width, houses }: Recipe): number {
  if (houses) return Math.sqrt(houses) * TOWN_REACH;
  return radius ?? (width ? width / 2 : (USUAL_REACH[list] ?? 0.5));
}

export const pathOf = ({ list, index }: Thing): Path => [list, index];

export const isSame = (
  one?: Pick<Thing, "list" | "index">,
  other?: Pick<Thing, "list" | "index">,
) => Boolean(one && one.list === other?.list && one.index === other.index);

/** The thing that covers a place, give or take `slack` metres. The smallest comes first. */
export function thingAt(things: Thing[], place: Place, slack: number): Thing | undefined {
  const breadth = ({ isClosed, reach, points, anchor }: Thing) =>
    isClosed ? gap(points[0] as Place, anchor) : reach;
  const covers = (thing: Thing) =>
    gap(thing.anchor, place) < thing.reach + slack ||
    sidesOf(thing).some((side) => gapToSide(side, place) < thing.reach + slack) ||
    (thing.isClosed && isWithin(sidesOf(thing), place));
  return things.filter(covers).sort((one, other) => breadth(one) - breadth(other))[0];
}
