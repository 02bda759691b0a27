// The row of small pictures under a design. A click on one takes its value.

import { AGES, type Recipe, SEASONS, STATES, titled } from "../recipes";

const SIBLINGS = 6;
const LOW_STATES: Record<string, number> = { stump: 0.35, log: 0.3 };

export interface Variant {
  label: string;
  value: string | number;
  /** The size of its picture, beside the usual. */
  scale?: number;
}

export interface Strip {
  /** The field that its pictures differ in. It is offered only if the recipe has that. */
  field: string;
  variants(recipe: Recipe): Variant[];
}

/** The seeds that follow this one. A long whole number comes as text, which keeps it exact. */
function nextSeed(seed: number | string, step: number): string {
  return /^-?\d+$/.test(`${seed}`) ? `${BigInt(seed) + BigInt(step)}` : `${seed}-${step}`;
}

const named = (words: string[]) =>
  words.map((value) => ({ label: titled(value), value, scale: LOW_STATES[value] }));

export const STRIPS: Record<string, Strip> = {
  siblings: {
    field: "seed",
    variants: ({ seed }) =>
      Array.from({ length: SIBLINGS }, (_, index) => {
        const value = nextSeed(seed, index + 1);
        return { label: `Seed ${value}`, value };
      }),
  },
  seasons: { field: "season", variants: () => named(SEASONS) },
  ages: {
    field: "age",
    variants: () =>
      Object.entries(AGES).map(([name, value]) => ({
        label: titled(name),
        value,
        scale: (1 + 2 * value) / 3,
      })),
  },
  states: { field: "state", variants: () => named(STATES) },
};
