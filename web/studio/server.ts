import { attempt } from "./dom";

export type Place = [number, number];
export type Options = Record<string, string | number | boolean | string[]>;
// biome-ignore lint/suspicious/noExplicitAny: its shape comes from the server's schema.
export type Recipe = Record<string, any>;

export interface Named {
  name: string;
  recipe: Recipe;
}

export interface Sent {
  content: string; // in base64
  type?: string;
  file?: string;
}

/** The server has said no. Any other error means that it could not be asked. */
export class Refusal extends Error {}

const FILES = "seedscape-files";

async function post<Reply>(path: string, body: BodyInit): Promise<Reply> {
  const headers = { "X-Token": location.hash.slice(1) };
  const response = await fetch(path, { method: "POST", body, headers }).catch(() => {
    throw new Error("The studio has stopped. Your work is kept: start it again.");
  });
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if (reply.refusal) throw new Refusal(reply.refusal);
  return reply;
}

export const ask = <Reply>(job: string, request: object = {}) =>
  post<Reply>(`jobs/${job}`, JSON.stringify(request));

/** One call at a time. Of those that arrive meanwhile, only the last is made. */
export function latest<Value>(work: (value: Value) => Promise<void>): (value: Value) => void {
  let next: Value[] = [];
  let running = false;
  async function drain(): Promise<void> {
    running = true;
    while (next.length) await attempt(() => work(next.pop() as Value));
    running = false;
  }
  return (value) => {
    next = [value];
    if (!running) void attempt(drain);
  };
}

export const addressOf = ({ type, content }: Sent) =>
  `data:${type ?? "application/octet-stream"};base64,${content}`;

/** The browser keeps a copy too, for the next run of the server. */
export async function give(file: File): Promise<void> {
  const path = `files/${encodeURIComponent(file.name)}`;
  await post(path, file);
  await (await caches.open(FILES)).put(path, new Response(file));
}

/** Hands back the kept files that are still in use, and forgets the rest. */
export async function giveAgain(inUse: string[]): Promise<void> {
  const kept = await caches.open(FILES);
  for (const request of await kept.keys()) {
    const name = decodeURIComponent(request.url.split("/").at(-1) ?? "");
    const response = inUse.some((each) => name.startsWith(each)) && (await kept.match(request));
    await (response ? post(request.url, await response.blob()) : kept.delete(request));
  }
}
