// What becomes of files that are dropped or opened. Each is tried before it replaces another.

import { type Files, isEqual, type Named, type Recipe } from "../recipes";
import { ask, Refusal } from "../server";
import { inTurn, tell } from "../status";
import { differences } from "../work/changes";
import { hold, keepContents } from "../work/contents";
import type { Opened } from "../work/opening";
import type { Work } from "../work/work";
import type { Studio, Workspace } from "../workspace";
import { awaited } from "./awaited";
import { type Role, roleOf, sameName, stemOf, withSides } from "./roles";

const MEGABYTE = 2 ** 20;
const oneDropAtATime = inTurn();

export const receive = (dropped: File[], workspace: Workspace) =>
  oneDropAtATime(() => take(dropped, workspace));

async function take(dropped: File[], { studio, work }: Workspace): Promise<void> {
  const large = dropped.find(({ size }) => size > studio.fileMegabytes * MEGABYTE);
  if (large) throw new Refusal(`${large.name}: the limit is ${studio.fileMegabytes} MB.`);
  const files = await hold(dropped);
  const named = (role: Role) => Object.keys(files).filter((name) => roleOf(name, studio) === role);
  const loose = { ...awaited.values.sides, ...files };
  const used = new Set<string>();
  const faults: string[] = [];
  // One file's refusal does not stop the others.
  async function each(names: string[], use: (name: string) => Promise<Files>): Promise<void> {
    for (const name of names) {
      if (used.has(name)) continue;
      try {
        for (const taken of Object.keys(await use(name))) used.add(taken);
      } catch (error) {
        faults.push((error as Error).message);
        for (const spoilt of Object.keys(withSides(name, files, studio))) used.add(spoilt);
      }
    }
  }

  const recipes = await readRecipes(named("recipe"), files);
  faults.push(...recipes.faults);
  await each([...recipes.read.keys()], (name) =>
    openRecipe(studio, recipes.read.get(name) as Opened, loose),
  );
  await each([...named("heightmap"), ...named("picture")], async (name) => {
    const group = withSides(name, loose, studio);
    const { recipe } = awaited.values;
    if (recipe && sameName(recipe.recipe.land.heightmap, name)) {
      if (await openWith(studio, recipe, name, group)) awaited.set({ recipe: null });
    } else if (work.key !== "plants") {
      await useHeightmap(studio, work, name, group);
    } else if (roleOf(name, studio) === "heightmap" || Object.keys(group).length > 1) {
      await useHeightmap(studio, studio.workOf("site"), name, group);
    } else {
      await studio.look.usePalette(group);
    }
    return group;
  });
  await each(named("side"), (name) => useSide(studio, work, { [name]: files[name] as string }));
  await each(named("palette"), (name) => studio.look.usePalette({ [name]: files[name] as string }));

  const sides = Object.entries(awaited.values.sides).filter(([name]) => !used.has(name));
  awaited.set({ sides: Object.fromEntries(sides) });
  if (faults.length) throw new Refusal(faults.join("\n"));
}

/** A file that another names as its base, design or biome is part of that, and is not opened. */
async function readRecipes(names: string[], dropped: Files) {
  const files = Object.fromEntries(names.map((name) => [name, dropped[name]]));
  const read = new Map<string, Opened>();
  const faults = new Map<string, string>();
  const allParts: string[] = [];
  for (const file of names) {
    try {
      const reply = await ask<{ recipe: Recipe; parts: string[] }>("open_file", { file, files });
      const { recipe, notices, parts } = reply;
      read.set(file, { name: stemOf(file), recipe, files: {}, notices });
      allParts.push(...parts);
    } catch (error) {
      faults.set(file, (error as Error).message);
    }
  }
  for (const part of allParts) {
    read.delete(part);
    faults.delete(part);
  }
  return { read, faults: faults.values() };
}

/** Gives the files that it took with it. */
async function openRecipe(studio: Studio, opened: Opened, loose: Files): Promise<Files> {
  const { recipe } = opened;
  const wanted: string | undefined = recipe.land?.heightmap;
  if (!wanted) {
    await studio.open(opened);
    return {};
  }
  const brought = Object.keys(loose).find((name) => sameName(name, wanted));
  if (brought) {
    const group = withSides(brought, loose, studio);
    await openWith(studio, opened, brought, group);
    return group;
  }
  const { files } = await studio.workOf(recipe.kind).settled();
  if (wanted in files && (await openWith(studio, opened, wanted, files))) {
    tell(`${opened.name} uses the ${wanted} that was already here. Drop another to replace it.`);
  } else {
    awaited.set({ recipe: opened });
  }
  return {};
}

const naming = (recipe: Recipe, heightmap: string) => ({
  ...recipe,
  land: { ...recipe.land, heightmap },
});

const openWith = (studio: Studio, named: Named, heightmap: string, files: Files) =>
  studio.open({ ...named, recipe: naming(named.recipe, heightmap), files });

async function useHeightmap(studio: Studio, work: Work, file: string, files: Files): Promise<void> {
  const before = await work.settled();
  const named: string = before.recipe.land.heightmap;
  // A recipe that is only being given the file that it names is not altered to suit that.
  const isItsOwn =
    sameName(named, file) &&
    (work.history.present.value?.isOpening || !before.files[named] || isEqual(before.files, files));
  const { recipe, notices } = isItsOwn
    ? { recipe: naming(before.recipe, file), notices: [] }
    : await ask<{ recipe: Recipe }>("use_heightmap", { recipe: before.recipe, file, files });
  await keepContents(files);
  const changes = differences(before.recipe, recipe);
  if (await work.do({ changes, files, notices, label: `Heightmap ${file}` })) {
    studio.tab.value = work.key;
  }
}

/** It joins its heightmap if that is in use, and otherwise waits for it. */
async function useSide(studio: Studio, onScreen: Work, side: Files): Promise<Files> {
  const [name] = Object.keys(side) as [string];
  for (const work of [onScreen, studio.workOf("site"), studio.workOf("world")]) {
    const { recipe, files } = await work.settled();
    const heightmap: string | undefined = recipe.land?.heightmap;
    if (heightmap && name in withSides(heightmap, side, studio)) {
      await useHeightmap(studio, work, heightmap, { ...files, ...side });
      return side;
    }
  }
  await keepContents(side);
  awaited.set({ sides: { ...awaited.values.sides, ...side } });
  tell(`${name} goes with a heightmap of the same name. Drop that too.`);
  return {};
}
