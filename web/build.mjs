// Bundles the viewer and the studio, with the licences of what they contain, into the folder given.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { shaderPlugin, writeShaders } from "./shader-sources.mjs";

const folder = process.argv[2];
const licence = await readFile("node_modules/three/LICENSE", "utf8");
await mkdir(folder, { recursive: true });
await build({
  entryPoints: { viewer: "viewer/main.ts", studio: "studio/main.ts" },
  outdir: folder,
  bundle: true,
  minify: true,
  plugins: [shaderPlugin],
  // Every saved page carries three.js, so every page carries its licence.
  banner: { js: `/*! Contains three.js.\n${licence}*/` },
  legalComments: "none",
});
await copyFile("viewer/page.html", join(folder, "viewer.html"));
await copyFile("studio/page.html", join(folder, "studio.html"));
await writeShaders(join(folder, "shaders"));
await writeFile(join(folder, "LICENSES.txt"), `three.js\n\n${licence}`);
