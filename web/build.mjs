// Bundles the viewer and the studio, with the licences of what they contain, into the folder given.
import { copyFile, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const folder = process.argv[2];
const licence = await readFile("node_modules/three/LICENSE", "utf8");
await mkdir(folder, { recursive: true });
await build({
  entryPoints: { viewer: "viewer/main.ts", studio: "studio/main.ts" },
  outdir: folder,
  bundle: true,
  minify: true,
  loader: { ".glsl": "text" },
  // Every saved page carries three.js, so every page carries its licence.
  banner: { js: `/*! Contains three.js.\n${licence}*/` },
  legalComments: "none",
});
await copyFile("viewer/page.html", join(folder, "viewer.html"));
await copyFile("studio/page.html", join(folder, "studio.html"));
await cp("viewer/shaders", join(folder, "shaders"), { recursive: true });
await writeFile(join(folder, "LICENSES.txt"), `three.js\n\n${licence}`);
