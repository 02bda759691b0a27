import { ask, blobOf, type Sent } from "../server";
import type { Work } from "../work/work";

const ADDRESS_MILLISECONDS = 60_000;

export async function download(sent: Sent): Promise<void> {
  const href = URL.createObjectURL(await blobOf(sent));
  Object.assign(document.createElement("a"), { href, download: sent.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_MILLISECONDS);
}

export async function save(work: Work): Promise<void> {
  const { recipe } = await work.settled();
  await download(await ask<Sent>("save", { recipe, file: `${work.name}.toml` }));
}
