import { tell } from "./dom";
import { type Named, type Recipe, Refusal } from "./server";

export type Path = (string | number)[];

const MOST_STEPS = 200;
// The latest steps outlast the page, as far as the browser has room.
const [KEPT_STEPS, KEPT_CHARACTERS] = [10, 1_000_000];

export function recall<Value>(key: string): Value | null {
  return JSON.parse(localStorage.getItem(`seedscape-${key}`) ?? "null");
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`seedscape-${key}`, JSON.stringify(value));
  } catch {
    tell("The browser has no room to keep this. Save it before you close the page.", true);
  }
}

/** A copy that shares all that is unchanged. */
export function withValue(holder: Recipe, [key, ...rest]: Path, value: unknown): Recipe {
  const copy: Recipe = Array.isArray(holder) ? [...holder] : { ...holder };
  copy[key as string] = rest.length ? withValue(holder[key as string], rest, value) : value;
  return copy;
}

/** One workspace's recipe, and its history. */
export class Work {
  private steps: Named[];
  private at: number;
  /** `settled` is false in the middle of a drag. */
  onChange: (recipe: Recipe, settled: boolean) => void = () => {};

  constructor(readonly key: string) {
    this.steps = recall<Named[]>(key) ?? [];
    this.at = this.steps.length - 1;
  }

  get isEmpty(): boolean {
    return this.at < 0;
  }

  get recipe(): Recipe {
    return this.steps[this.at]?.recipe ?? {};
  }

  get name(): string {
    return this.steps[this.at]?.name ?? "";
  }

  commit(recipe: Recipe, name = this.name): void {
    this.steps = [...this.steps.slice(0, this.at + 1), { name, recipe }].slice(-MOST_STEPS);
    this.at = this.steps.length - 1;
    this.step(0);
  }

  set(path: Path, value: unknown, settled = true): void {
    const recipe = withValue(this.recipe, path, value);
    if (settled) this.commit(recipe);
    else this.onChange(recipe, false);
  }

  step(by: number): void {
    if (!this.steps[this.at + by]) return;
    this.at += by;
    const past = this.steps.slice(0, this.at + 1);
    const fitting = Math.floor(KEPT_CHARACTERS / JSON.stringify(this.recipe).length);
    remember(this.key, past.slice(-Math.min(Math.max(fitting, 1), KEPT_STEPS)));
    this.onChange(this.recipe, true);
  }

  /** If the server refuses to draw the present recipe, the edit that made it is taken back. */
  async drawing(recipe: Recipe, draw: () => Promise<void>): Promise<void> {
    try {
      await draw();
    } catch (error) {
      if (error instanceof Refusal && recipe === this.recipe && this.at > 0) {
        this.steps.splice(this.at);
        this.step(-1);
      }
      throw error;
    }
  }
}
