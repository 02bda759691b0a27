// Runs the Khronos validator on each file given, and prints its errors and warnings as JSON.
import { readFile } from "node:fs/promises";
import { validateBytes } from "gltf-validator";

const WARNING = 1;
const faults = {};
for (const path of process.argv.slice(2)) {
  const { issues } = await validateBytes(new Uint8Array(await readFile(path)), { maxIssues: 0 });
  faults[path] = issues.messages.filter((message) => message.severity <= WARNING).slice(0, 5);
}
console.log(JSON.stringify(faults));
