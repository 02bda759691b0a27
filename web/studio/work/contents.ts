// Users' files, kept by their content, so that a new file never replaces an old one of its name.

import type { Files } from "../recipes";
import { read, recall, write } from "./storage";

// Those on trial, and those for which the database had no room.
const held = new Map<string, Blob>();

export async function digestOf(content: Blob): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Holds copies for as long as the page is open: a `File` fails once it changes on disk. */
export async function hold(files: File[]): Promise<Files> {
  const named: [string, string][] = [];
  for (const file of files) {
    const copy = new Blob([await file.arrayBuffer()]);
    const digest = await digestOf(copy);
    held.set(digest, copy);
    named.push([file.name, digest]);
  }
  return Object.fromEntries(named);
}

/** Moves held files into the database. */
export async function keepContents(files: Files): Promise<void> {
  for (const digest of Object.values(files)) {
    const content = held.get(digest);
    if (content && (await write(digest, (database) => database.put("contents", content, digest)))) {
      held.delete(digest);
    }
  }
}

export const contentOf = async (digest: string) =>
  held.get(digest) ?? read((database) => database.get("contents", digest));

/** Deletes the files that no step uses, but for the palette and those that await a heightmap. */
export async function sweepContents(): Promise<void> {
  await write("contents", async (database) => {
    const inSteps = (await database.getAll("steps")).map((step) => step.files);
    const apart = [recall<Files>("palette"), recall<{ sides?: Files }>("awaited")?.sides];
    const used = new Set([...inSteps, ...apart].flatMap((files) => Object.values(files ?? {})));
    for (const digest of await database.getAllKeys("contents")) {
      if (!used.has(digest)) await database.delete("contents", digest);
    }
  });
}
