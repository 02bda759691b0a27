import { signal } from "@preact/signals";
import { recall, remember } from "./storage";

/** Choices that are no part of a recipe. Only those that the user has made are remembered. */
export class Settings<Values extends object> {
  private readonly chosen;

  constructor(
    private readonly key: string,
    private readonly defaults: Values,
  ) {
    this.chosen = signal(recall<Partial<Values>>(key));
  }

  get values(): Values {
    return { ...this.defaults, ...this.chosen.value };
  }

  set(change: Partial<Values>): void {
    this.chosen.value = { ...this.chosen.value, ...change };
    // Another tab may have remembered other choices meanwhile.
    remember(this.key, { ...recall<Partial<Values>>(this.key), ...change });
  }
}
