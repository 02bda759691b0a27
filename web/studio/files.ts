import { attempt, box, button, choice, dialog, make, row, tell, tick } from "./dom";
import { DETAILS } from "./look";
import { addressOf, ask, give, type Options, type Recipe, type Sent } from "./server";
import type { Studio, Workspace } from "./workspace";

const RECIPE = /(?<!\.(r16|raw|png))\.(toml|json)$/i;
const PALETTE = /\.(gpl|hex|pal|txt)$/i;
const HEADINGS: Record<string, string> = {
  model: "3D",
  paint: "Pixel art",
  chart: "Map",
  grow: "Data and heights",
};
const SWITCHES: Record<string, string[]> = {
  model: ["lods", "collider", "instancing", "palette_texture"],
  paint: ["layers"],
  chart: [],
  grow: ["masks"],
};
const WORLD_ONLY = [".geojson", ".tmj"];

export async function download(sent: Sent): Promise<void> {
  const href = URL.createObjectURL(await (await fetch(addressOf(sent))).blob());
  make("a", { href, download: sent.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Recipes, palettes and heightmaps. A PNG is a palette for a plant, and otherwise a heightmap. */
export async function receive(files: File[], studio: Studio, { work }: Workspace): Promise<void> {
  for (const file of files) await give(file);
  const recipes = files.filter(({ name }) => RECIPE.test(name));
  for (const { name } of recipes) {
    studio.open({
      name: name.replace(RECIPE, ""),
      ...(await ask<{ recipe: Recipe }>("open", { file: name })),
    });
  }
  for (const { name } of files.filter((file) => !/\.(json|toml)$/i.test(file.name))) {
    if (PALETTE.test(name) || !(recipes.length || work.recipe.land)) {
      // It is tried first, so that a file that is no palette spoils nothing.
      await ask("paint", { recipe: { base: "daisy" }, options: { palette: name, height: 16 } });
      studio.look.set("palette", name);
    } else if (!recipes.length) {
      work.set(["land", "heightmap"], name);
    }
  }
}

export async function save({ work }: Workspace): Promise<void> {
  await download(await ask<Sent>("save", { recipe: work.recipe, file: `${work.name}.toml` }));
}

export async function openSharing(studio: Studio, { work }: Workspace): Promise<void> {
  const own = make("textarea", { readOnly: true, ariaLabel: "This recipe's code" });
  const pasted = make("textarea", { ariaLabel: "A code to open", placeholder: "ss1-…" });
  const copy = async () => {
    await navigator.clipboard.writeText(own.value);
    tell("Copied.");
  };
  const open = async () => {
    studio.open({
      name: "shared",
      ...(await ask<{ recipe: Recipe }>("open", { name: pasted.value.trim() })),
    });
    shown.close();
  };
  const shown = dialog(
    "Share",
    make("p", {}, "This code is the whole recipe."),
    own,
    button("Copy", copy, "strong"),
    make("p", {}, "Or paste one that you were sent."),
    pasted,
    button("Open code", open),
  );
  own.value = (await ask<{ code: string }>("share", { recipe: work.recipe })).code;
}

export function openExports(studio: Studio, workspace: Workspace): void {
  const { recipe, name } = workspace.work;
  const groups = workspace.verbs.map((verb) => {
    const options: Options = { ...workspace.options(verb), name };
    const set = (key: string) => (value: Options[string]) =>
      Object.assign(options, { [key]: value });
    const number = (key: string, value: number) => {
      const input = make("input", {
        type: "number",
        value: `${value}`,
        onchange: () => set(key)(input.valueAsNumber),
      });
      return row(key, input);
    };
    const rows = (SWITCHES[verb] ?? []).map((key) =>
      row(key === "lods" ? "all details" : key, tick(false, set(key))),
    );
    if (verb === "model") {
      // What this device can show is no guide to what a game needs.
      options.detail = "high";
      rows.unshift(row("detail", choice(DETAILS, "high", set("detail"))));
    }
    if (verb === "paint") rows.push(number("height", recipe.land ? 360 : 128), number("frames", 1));
    if (verb === "grow")
      rows.push(row("engine", choice(["", "unity", "unreal", "terrain3d"], "", set("engine"))));
    const exported = async (file: string): Promise<Sent> => {
      if (verb !== "model" || !file.endsWith(".png"))
        return ask("export", { recipe, name: verb, file, options });
      return { file, content: studio.viewer.still(1600, 1000, 0).split(",")[1] ?? "" };
    };
    const formats = (studio.extensions[verb] ?? []).filter(
      (each) => recipe.kind === "world" || !WORLD_ONLY.includes(each),
    );
    const buttons = formats.map((each) =>
      button(each, async () => download(await exported(name + each)), "strong"),
    );
    return box(
      `export ${verb}`,
      make("h3", {}, HEADINGS[verb]),
      ...rows,
      box("buttons", ...buttons),
    );
  });
  dialog("Export", box("exports", ...groups));
}

export function filePicker(onPick: (files: File[]) => Promise<void>): HTMLInputElement {
  const take = (files?: FileList | null) => attempt(() => onPick([...(files ?? [])]));
  const input = make("input", { type: "file", multiple: true, hidden: true });
  input.onchange = async () => {
    await take(input.files);
    input.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    void take(event.dataTransfer?.files);
  };
  return input;
}
