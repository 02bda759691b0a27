import type { Files, Named } from "../recipes";
import { Settings } from "../work/settings";

/** What was dropped ahead of its heightmap: a recipe that names it, or its side files. */
export const awaited = new Settings<{ recipe: Named | null; sides: Files }>("awaited", {
  recipe: null,
  sides: {},
});
