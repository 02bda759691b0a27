// An edit is data that names only what it touches, so it can be laid on a recipe that has moved on.

import { isEqual, type Path, type Recipe, titled } from "../recipes";
import { Refusal } from "../server";

export type Change =
  { path: Path; set: unknown } | { path: Path; add: unknown } | { path: Path; remove: number };

const LONGEST_VALUE_SHOWN = 24;

/** A copy that shares all that is unchanged. */
export function changed(recipe: Recipe, changes: Change[]): Recipe {
  return changes.reduce((before, change) => changedAt(before, change.path, change), recipe);
}

function changedAt(value: Recipe[string], [key, ...rest]: Path, change: Change): Recipe[string] {
  if (key === undefined && "set" in change) return change.set;
  if (value === undefined) throw new Refusal("What that edit was made to is no longer there.");
  if (key !== undefined) {
    const copy = Array.isArray(value) ? [...value] : { ...value };
    copy[key] = changedAt(value[key], rest, change);
    return copy;
  }
  if ("add" in change) return [...value, change.add];
  return value.filter((_: unknown, index: number) => "remove" in change && index !== change.remove);
}

/** The changes that turn one table into another. Lists are replaced whole. */
export function differences(before: Recipe, after: Recipe, path: Path = []): Change[] {
  return Object.entries(after).flatMap(([key, value]) => {
    if (isEqual(before[key], value)) return [];
    const isTable = value?.constructor === Object && key in before;
    return isTable
      ? differences(before[key], value, [...path, key])
      : [{ path: [...path, key], set: value }];
  });
}

/** In a few words, for the list of steps. */
export function described(change: Change): string {
  const words = change.path.map((key) => (typeof key === "number" ? key + 1 : key));
  const place = titled(words.join(" "));
  if ("add" in change) return `${place}: one more`;
  if ("remove" in change) return `${place}: number ${change.remove + 1} removed`;
  const value = typeof change.set === "string" ? change.set : JSON.stringify(change.set);
  return value.length > LONGEST_VALUE_SHOWN ? place : `${place}: ${value}`;
}
