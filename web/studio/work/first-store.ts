// The work that the page of 0.2.0 stored: ten steps in localStorage, and files by name in a cache.

import type { Files, Named, Recipe } from "../recipes";
import { ask, Refusal } from "../server";
import { hold, keepContents } from "./contents";
import { originOf } from "./opening";
import { recall, remember, unkept } from "./storage";
import type { Work } from "./work";

const CACHE = "seedscape-files";

/** Moves it into the database. The old copies go only when the new ones are safe. */
export async function adoptFirstStore(works: Work[], launched?: Named): Promise<void> {
  const stored = works.map((work) => ({ work, steps: recall<Named[]>(work.key) ?? [] }));
  if (!stored.some(({ steps }) => steps.length)) return;
  const cached = await hold(await cachedFiles());
  const filesFor = (name?: string): Files =>
    Object.fromEntries(
      Object.entries({ ...launched?.files, ...cached }).filter(
        ([each]) => name && each.startsWith(name),
      ),
    );

  const look = recall<{ palette?: string }>("look");
  if (look?.palette) {
    const palette = filesFor(look.palette);
    await keepContents(palette);
    remember("palette", palette);
  }
  const lastLaunch = recall<Named>("launched");
  const isSameLaunch =
    launched &&
    lastLaunch?.name === launched.name &&
    JSON.stringify(await filledIn(lastLaunch.recipe)) === JSON.stringify(launched.recipe);
  for (const { work, steps } of stored) {
    const adopted = [];
    for (const [index, { name, recipe }] of steps.entries()) {
      const named = {
        name,
        recipe: await filledIn(recipe),
        files: filesFor(recipe.land?.heightmap),
      };
      const origin = isSameLaunch && name === launched.name ? await originOf(launched) : name;
      const id = `${index}-${await originOf(named)}`;
      adopted.push({ ...named, id, origin, label: "From an earlier version", notices: [] });
    }
    await work.adopt(adopted);
  }
  if (Object.keys(unkept.value).length) return;
  for (const key of ["launched", ...works.map(({ key }) => key)]) remember(key, undefined);
  await caches.delete(CACHE);
}

async function cachedFiles(): Promise<File[]> {
  const cache = await caches.open(CACHE);
  const files = [];
  for (const request of await cache.keys()) {
    const name = decodeURIComponent(request.url.split("/").at(-1) ?? "");
    const response = await cache.match(request);
    if (response) files.push(new File([await response.blob()], name));
  }
  return files;
}

/** With the fields that have been added since. One that is refused is kept as it is. */
async function filledIn(recipe: Recipe): Promise<Recipe> {
  try {
    return (await ask<{ recipe: Recipe }>("fill_in", { recipe })).recipe;
  } catch (error) {
    if (error instanceof Refusal) return recipe;
    throw error;
  }
}
