// The browser's two stores, and what to say when they fail.

import { signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Recipe } from "../recipes";
import type { Head, Step } from "./history";

interface Tables extends DBSchema {
  heads: { key: string; value: Head };
  steps: { key: string; value: Step; indexes: { workspace: string } };
  recipes: { key: string; value: Recipe };
  contents: { key: string; value: Blob };
}

export type Database = IDBPDatabase<Tables>;

const PREFIX = "seedscape-";

/** What is held in this page alone, and why. */
export const unkept = signal<Record<string, "full" | "unavailable">>({});

function noteOutcome(what: string, error?: unknown): boolean {
  const { [what]: before, ...rest } = unkept.peek();
  if (error) {
    const isFull = (error as Error).name === "QuotaExceededError";
    unkept.value = { ...rest, [what]: isFull ? "full" : "unavailable" };
  } else if (before) {
    unkept.value = rest;
  }
  return !error;
}

async function open(): Promise<Database> {
  return openDB<Tables>("seedscape", 1, {
    upgrade(created) {
      for (const name of ["heads", "recipes", "contents"] as const) created.createObjectStore(name);
      created.createObjectStore("steps", { keyPath: "id" }).createIndex("workspace", "workspace");
    },
  });
}

const database = open();
// Each use of it deals with a failure to open.
database.catch(() => {});

/** Nothing, if the database cannot be used. */
export const read = <Value>(get: (database: Database) => Promise<Value>) =>
  database.then(get).catch(() => undefined);

/** Whether it was written. The page warns until the next write of the same `what` succeeds. */
export const write = (what: string, put: (database: Database) => Promise<unknown>) =>
  database.then(put).then(
    () => noteOutcome(what),
    (error) => noteOutcome(what, error),
  );

/** Keeps other tabs out meanwhile. With no database, tabs share nothing that needs it. */
export async function exclusively(name: string, work: () => Promise<void>): Promise<void> {
  if (await read(async () => true)) await navigator.locks.request(PREFIX + name, work);
  else await work();
}

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function recallAll<Value>(start: string): Value[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .flatMap((key) => recall<Value>(key.slice(PREFIX.length)) ?? []);
  } catch {
    return [];
  }
}

/** Whether it was kept. If not, the page warns until the same `what` is kept. */
export function remember(key: string, value: unknown, what = key): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return noteOutcome(what);
  } catch (error) {
    return noteOutcome(what, error);
  }
}
