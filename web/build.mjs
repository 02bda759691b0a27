// Bundles the viewer and the studio, with the licences of what they contain, into the folder given.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { shaderPlugin, writeShaders } from "./shader-sources.mjs";

const ENTRIES = { viewer: "viewer/main.ts", studio: "studio/main.tsx" };

const folder = process.argv[2];
const licences = new Set();
await mkdir(folder, { recursive: true });
await writeShaders(join(folder, "shaders"));
for (const [name, entry] of Object.entries(ENTRIES)) {
  const { metafile } = await build({
    entryPoints: { [name]: entry },
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
    plugins: [shaderPlugin],
    legalComments: "none",
  });
  // Every page that carries a library carries its licence.
  const own = await Promise.all(packagesOf(metafile).map(licenceOf));
  const script = join(folder, `${name}.js`);
  const banner = own.map((licence) => `/*! Contains ${licence}*/\n`).join("");
  await writeFile(script, banner + (await readFile(script, "utf8")));
  for (const licence of own) licences.add(licence);
  await copyFile(`${name}/page.html`, join(folder, `${name}.html`));
}
await writeFile(join(folder, "LICENSES.txt"), [...licences].join("\n\n"));

function packagesOf({ inputs }) {
  const names = Object.keys(inputs).map((path) => /node_modules\/((@.+?\/)?.+?)\//.exec(path)?.[1]);
  return [...new Set(names.filter(Boolean))].sort();
}

async function licenceOf(name) {
  const text = await readFile(`node_modules/${name}/LICENSE`, "utf8");
  return `${name === "three" ? "three.js" : name}.\n${text}`;
}
