export type Place = [number, number];
/** Left, top, right and bottom. */
export type Box = [number, number, number, number];
export type Path = (string | number)[];
// biome-ignore lint/suspicious/noExplicitAny: its shape comes from the server's schema.
export type Recipe = Record<string, any>;

/** Files that are read together: the SHA-256 of each, by its name. */
export type Files = Record<string, string>;

/** All that a thing is grown from. */
export interface Source {
  recipe: Recipe;
  files: Files;
}

export interface Named extends Source {
  name: string;
}

export const SEASONS = ["spring", "summer", "autumn", "winter"];
export const STATES = ["alive", "dead", "stump", "log"];
export const AGES: Record<string, number> = { seedling: 0, young: 0.3, middling: 0.6, grown: 1 };

export function randomSeed(): number {
  const [drawn = 0] = crypto.getRandomValues(new Uint32Array(1));
  return drawn % 1_000_000;
}

export const titled = (word: string) =>
  word.charAt(0).toUpperCase() + word.slice(1).replace(/[_-]/g, " ");

export const fileNameOf = (name: string) =>
  name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");

export const isEqual = (first: unknown, second: unknown) =>
  JSON.stringify(first) === JSON.stringify(second);

export const gap = (first: Place, second: Place) =>
  Math.hypot(first[0] - second[0], first[1] - second[1]);
