// Bundles the viewer, with the licences of what it contains, into the folder given.
import { copyFile, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const folder = process.argv[2];
const licence = await readFile("node_modules/three/LICENSE", "utf8");
await mkdir(folder, { recursive: true });
await build({
  entryPoints: ["viewer/main.ts"],
  outfile: join(folder, "viewer.js"),
  bundle: true,
  minify: true,
  loader: { ".glsl": "text" },
  // Every saved page carries three.js, so every page carries its licence.
  banner: { js: `/*! Contains three.js.\n${licence}*/` },
  legalComments: "none",
});
await copyFile("viewer/page.html", join(folder, "viewer.html"));
await cp("viewer/shaders", join(folder, "shaders"), { recursive: true });
await writeFile(join(folder, "LICENSES.txt"), `three.js\n\n${licence}`);
