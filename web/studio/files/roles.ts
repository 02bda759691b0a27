// What a file is for, by its name.

import type { Files } from "../recipes";
import type { Facts } from "../workspace";

/** A picture is a palette among the plants, and a heightmap elsewhere. */
export type Role = "recipe" | "heightmap" | "picture" | "side" | "palette";

export const stemOf = (name: string) => name.replace(/\.[^.]*$/, "");

export const sameName = (first: string, second: string) =>
  first.normalize().toLowerCase() === second.normalize().toLowerCase();

export function roleOf(name: string, facts: Facts): Role {
  const { recipeSuffixes, heightmapSuffixes, sideSuffixes } = facts;
  const endsIn = (suffixes: string[]) => suffixes.some((end) => name.toLowerCase().endsWith(end));
  if (endsIn([...sideSuffixes, ...heightmapSuffixes.map((each) => `${each}.json`)])) return "side";
  if (endsIn(recipeSuffixes)) return "recipe";
  if (endsIn([".png"])) return "picture";
  return endsIn(heightmapSuffixes) ? "heightmap" : "palette";
}

/** Of `files`, a heightmap and those that are read with it, such as a.prj and a.png.json. */
export function withSides(heightmap: string, files: Files, facts: Facts): Files {
  const isItsSide = (name: string) =>
    roleOf(name, facts) === "side" &&
    (sameName(stemOf(name), stemOf(heightmap)) ||
      sameName(name.slice(0, heightmap.length + 1), `${heightmap}.`));
  return Object.fromEntries(
    Object.entries(files).filter(([name]) => name === heightmap || isItsSide(name)),
  );
}
