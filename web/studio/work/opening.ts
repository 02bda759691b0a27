// Putting another recipe in a workspace, with a word on what becomes of the one that was there.

import type { Named } from "../recipes";
import { Refusal } from "../server";
import { tell } from "../status";
import { digestOf } from "./contents";
import type { Step } from "./history";
import type { Edit, Work } from "./work";

export type Opened = Named & Pick<Edit, "notices" | "isTried">;

export const originOf = ({ name, recipe, files }: Named) =>
  digestOf(new Blob([JSON.stringify([name, recipe, files])]));

export async function openAfresh(work: Work, opened: Opened): Promise<boolean> {
  const { name, recipe, files, notices, isTried } = opened;
  const origin = await originOf(opened);
  await work.settled();
  const before = work.history.present.value;
  const changes = [{ path: [], set: recipe }];
  const label = `Opened ${name}`;
  const edit = { changes, label, name, origin, isOpening: true, files, notices, isTried };
  const isOpen = await work.do(edit);
  if (isOpen && before && !before.isOpening) {
    tell(`Your edits to ${before.name} are kept: Undo brings them back.`);
  }
  return isOpen;
}

/** If this very recipe was opened before, the work on it goes on from where it was left. */
export async function resume(work: Work, opened: Opened): Promise<boolean> {
  const origin = await originOf(opened);
  await work.settled();
  const last = work.history.lastWhere((step) => step.origin === origin);
  if (!last) return openAfresh(work, opened);
  const isOpen = last.id === work.history.head.value.at || (await restore(work, last));
  if (isOpen && !last.isOpening) {
    tell(`This is ${last.name} as you left it. History has it as it first was.`);
  }
  return isOpen;
}

/** An earlier step becomes the newest too, so that Undo leads back from it. */
export async function restore(work: Work, step: Step): Promise<boolean> {
  const whole = await work.history.whole(step);
  if (!whole) throw new Refusal("The browser no longer has that step.");
  const { name, origin, isOpening, files, recipe, notices } = whole;
  const changes = [{ path: [], set: recipe }];
  const label = `Back to step ${step.order}`;
  return work.do({ changes, label, name, origin, isOpening, files, notices, isTried: true });
}
