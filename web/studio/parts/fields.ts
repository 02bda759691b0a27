// Reading a recipe's schema.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { type Recipe, SEASONS, STATES, titled } from "../recipes";
import { ask } from "../server";
import { latest } from "../status";
import type { Work } from "../work/work";

export interface Field {
  $ref?: string;
  type?: string;
  enum?: string[];
  anyOf?: Field[];
  default?: unknown;
  description?: string;
  unit?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: Field;
  /** Those of a place or a cell. */
  prefixItems?: Field[];
  properties?: Record<string, Field>;
  required?: string[];
}

export type Schema = Record<string, Field>;

/** What each field lacks that does nothing as the recipe stands, by its path. */
export type Needs = Record<string, string>;

export const resolved = (schema: Schema, field: Field = {}) =>
  schema[field.$ref?.split("/").at(-1) ?? ""] ?? field;

export const tableOfKind = (schema: Schema, kind: string) =>
  Object.values(schema).find(({ properties }) => properties?.kind?.enum?.[0] === kind) ?? {};

export const helpOf = ({ description, unit }: Field) =>
  [description, unit && `In ${unit}.`].filter(Boolean).join(" ");

/** Whether its 0 stands for a value that is worked out, as its description says. */
export const hasAuto = ({ description = "" }: Field) =>
  /; 0 (picks|lets|suits|fits|is a file's own)/.test(description);

const UNIT_SIGNS: Record<string, string> = { metres: "m", degrees: "°" };
const LABELS: Record<string, string> = {
  crossings: "auto bridges",
  stands: "wild plants",
  plants: "single plants",
  strokes: "brush strokes",
};

export const titleOf = (name: string) => titled(LABELS[name] ?? name);

export function labelOf(name: string, { unit = "" }: Field): string {
  const label = LABELS[name] ?? name;
  return unit in UNIT_SIGNS ? `${label} (${UNIT_SIGNS[unit]})` : label;
}

/** A schema lists words by the alphabet, and some have an order of their own. */
export const inOrder = (words: string[]) =>
  [SEASONS, STATES].find((order) => `${[...order].sort()}` === `${words}`) ?? words;

/** The name, with a number if it is taken. */
export function freeName(name: string, taken: string[]): string {
  const names = new Set(taken.map((each) => each.toLowerCase()));
  let free = name;
  for (let number = 2; names.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}

export function useNeeds(work: Work): Needs {
  const needs = useSignal<Needs>({});
  const recipe = work.history.present.value?.recipe;
  const find = useMemo(
    () =>
      latest<Recipe | undefined>(async (asked) => {
        // Without an answer every field shows, and the edit itself tells what is wrong.
        const reply = await ask<{ needs: Needs }>("idle", { recipe: asked }).catch(() => undefined);
        needs.value = reply?.needs ?? {};
      }),
    [],
  );
  useLayoutEffect(() => find(recipe), [recipe]);
  return needs.value;
}
