import { contentOf } from "./work/contents";

/** Every job's reply says what the job left out or cleaned. */
export interface Reply {
  notices: string[];
}

export interface Sent {
  content: string; // in base64
  type?: string;
  file?: string;
}

/** What was asked for cannot be done. */
export class Refusal extends Error {}

/** The server could not be asked. */
export class Stopped extends Error {}

const FORBIDDEN = 403;
const LEAVING_MILLISECONDS = 2000;

let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
});

async function post(path: string, body: BodyInit) {
  const headers = { "X-Token": location.hash.slice(1) };
  let response: Response;
  let text: string;
  try {
    response = await fetch(path, { method: "POST", body, headers });
    text = await response.text();
  } catch {
    // A reload cuts requests off too, and that is no news of the server.
    if (isLeaving) await new Promise((resolve) => setTimeout(resolve, LEAVING_MILLISECONDS));
    throw new Stopped("The studio has stopped. Your work is kept: start it again.");
  }
  if (response.status === FORBIDDEN) throw new Stopped(text);
  if (!response.ok) throw new Refusal("Seedscape failed at that. Its terminal says where.");
  const reply = JSON.parse(text);
  if (reply.refusal) throw new Refusal(reply.refusal);
  return reply;
}

/** Runs a job. The server is first handed any of the request's files that it lacks. */
export async function ask<Data>(job: string, request: object = {}): Promise<Data & Reply> {
  const body = JSON.stringify(request);
  let reply = await post(`jobs/${job}`, body);
  const given = new Set<string>();
  while (reply.lacks) {
    for (const [name, digest] of Object.entries<string>(reply.lacks)) {
      const content = !given.has(name + digest) && (await contentOf(digest));
      if (!content) throw new Refusal(`The browser no longer has ${name}. Drop it on the page.`);
      await post("files", content);
      given.add(name + digest);
    }
    reply = await post(`jobs/${job}`, body);
  }
  return reply;
}

export const addressOf = ({ type, content }: Sent) =>
  `data:${type ?? "application/octet-stream"};base64,${content}`;

export const blobOf = async (sent: Sent) => (await fetch(addressOf(sent))).blob();
