// Reads shaders, with each water colour such as $deep filled in from the table that Python uses.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Color } from "three";

const SHADERS = "viewer/shaders";
const { water } = JSON.parse(await readFile("../src/seedscape/basics/looks.json", "utf8"));

async function shaderSource(path) {
  return (await readFile(path, "utf8")).replace(/\$(\w+)/g, (_, name) => {
    if (!(name in water)) throw new Error(`${path}: there is no water colour named ${name}.`);
    const linear = new Color(water[name]).toArray();
    return `vec3(${linear.map((channel) => channel.toFixed(3)).join(", ")})`;
  });
}

export const shaderPlugin = {
  name: "shaders",
  setup: (build) =>
    build.onLoad({ filter: /\.glsl$/ }, async ({ path }) => ({
      contents: await shaderSource(path),
      loader: "text",
    })),
};

export async function writeShaders(folder) {
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(SHADERS)) {
    await writeFile(join(folder, name), await shaderSource(join(SHADERS, name)));
  }
}
