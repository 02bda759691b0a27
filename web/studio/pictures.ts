import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Options } from "./options";
import type { Files, Source } from "./recipes";
import { Refusal, type Reply } from "./server";
import { latest } from "./status";
import type { Work } from "./work/work";

export interface Request extends Source {
  options?: Options;
  palette?: Files;
}

interface Outcome {
  source: string;
  notices: string[];
  faults: string[];
}

const textOf = ({ recipe, files }: Partial<Source> = {}) => JSON.stringify([recipe, files]);

/** Keeps a workspace's pictures up with its work, and holds what the server said of each. */
export class Pictures {
  private readonly outcomes = signal<Record<string, Outcome>>({});

  /** Only what is true of the present step. */
  readonly remarks = computed(() => {
    const present = this.work.history.present.value;
    const source = textOf(present);
    const outcomes = Object.values(this.outcomes.value).filter((each) => each.source === source);
    const notices = [...(present?.notices ?? []), ...outcomes.flatMap((each) => each.notices)];
    const faults = outcomes.flatMap((each) => each.faults);
    return { notices: [...new Set(notices)], faults: [...new Set(faults)] };
  });

  constructor(
    private readonly work: Work,
    private readonly isShown: ReadonlySignal<boolean>,
  ) {}

  /** Those of a job's notices that the page is not showing, as one text. */
  untold(notices: string[]): string {
    return notices.filter((each) => !this.remarks.value.notices.includes(each)).join("\n");
  }

  /** Calls `draw` whenever what is `wanted` changes, and skips what goes stale meanwhile. */
  follow(
    name: string,
    wanted: () => Request | undefined,
    draw: (request: Request, isWanted: () => boolean) => Promise<Reply>,
  ): void {
    let asked = "";
    const redraw = latest<[Request, string]>(async ([request, text]) => {
      const outcome: Outcome = { source: textOf(request), notices: [], faults: [] };
      try {
        outcome.notices = (await draw(request, () => text === asked)).notices;
      } catch (error) {
        if (text === asked) asked = "";
        if (!(error instanceof Refusal)) throw error;
        outcome.faults = [error.message];
      }
      this.outcomes.value = { ...this.outcomes.value, [name]: outcome };
    });
    effect(() => {
      if (!this.isShown.value) {
        asked = "";
        return;
      }
      const request = wanted();
      const text = JSON.stringify(request);
      if (!request?.recipe.kind || text === asked) return;
      asked = text;
      untracked(() => redraw([request, text]));
    });
  }
}
