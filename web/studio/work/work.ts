import { computed, signal } from "@preact/signals";
import { type Files, isEqual, type Path, type Recipe, type Source } from "../recipes";
import { Refusal, type Reply } from "../server";
import { hush, inTurn } from "../status";
import { type Change, changed, described } from "./changes";
import { checked } from "./checking";
import { History, type NewStep, type Step } from "./history";
import { exclusively, recall, recallAll, remember } from "./storage";

/** What it leaves out stays as in the step before. */
export type Edit = Partial<
  Pick<Step, "label" | "name" | "origin" | "isOpening" | "files" | "notices">
> & {
  changes: Change[];
  /** A slider's moves: one that is still waiting gives way to the next. */
  isPassing?: boolean;
  /** It becomes a step without being tried, as one that has been a step before. */
  isTried?: boolean;
};

type Deed = Edit | "undo" | "redo" | "forget";

interface Action {
  id: string;
  time: number;
  deed: Deed;
}

/**
 * One workspace's recipe. Edits wait in line, and each is tried by the server on the last step.
 * Only then does it become a step, so a refusal has nothing to take back but the edit itself.
 */
export class Work {
  readonly history: History;
  /** The changes of a drag that is not over. */
  readonly preview = signal<Change[]>([]);
  /** Given an edit that was refused, it may offer a recipe that would not be. */
  mend?: (edited: Source, before: Source) => Promise<({ recipe: Recipe } & Reply) | undefined>;
  private readonly waiting = signal<Action[]>([]);
  private readonly inTurn = inTurn();
  private readonly otherTabs: BroadcastChannel;
  private needlessUndo = "";

  /** As the user has asked for it: the present step, with the edits that wait. */
  readonly source = computed((): Source => {
    let { recipe = {}, files = {} as Files } = this.history.present.value ?? {};
    for (const { id, deed } of this.waiting.value) {
      if (typeof deed === "string" || id === this.history.present.value?.id) continue;
      recipe = changedIfPossible(recipe, deed.changes);
      files = deed.files ?? files;
    }
    return { recipe, files };
  });

  /** With the drag too. */
  readonly sketch = computed((): Source => {
    const { recipe, files } = this.source.value;
    return { recipe: changedIfPossible(recipe, this.preview.value), files };
  });

  /** The present step, unless more is on its way. */
  readonly atRest = computed((): Source | undefined => {
    const present = this.history.present.value;
    if (!present || this.waiting.value.length || this.preview.value.length) return undefined;
    return { recipe: present.recipe, files: present.files };
  });

  constructor(readonly key: string) {
    this.history = new History(key);
    this.otherTabs = new BroadcastChannel(`seedscape-${key}`);
    this.otherTabs.onmessage = () => void this.inTurn(() => this.history.refresh());
  }

  get recipe(): Recipe {
    return this.source.value.recipe;
  }

  get name(): string {
    return this.history.present.value?.name ?? "";
  }

  /** The name that it will have if no waiting edit is refused. */
  get askedName(): string {
    const names = this.waiting.value.map(({ deed }) => typeof deed === "object" && deed.name);
    return names.filter(Boolean).at(-1) || this.name;
  }

  get canUndo(): boolean {
    return Boolean(this.history.present.value?.parent || this.waiting.value.length);
  }

  get canRedo(): boolean {
    return this.history.head.value.redo.length > 0 || this.waiting.value.length > 0;
  }

  /** Takes up what an earlier page left waiting. */
  resume(): void {
    const left = recallAll<Action>(this.keyOf(""));
    for (const action of left.sort((first, second) => first.time - second.time)) {
      void this.enqueue(action, true);
    }
  }

  set(path: Path, value: unknown, isPassing = false): Promise<boolean> {
    return this.do({ changes: [{ path, set: value }], isPassing });
  }

  change(...changes: Change[]): Promise<boolean> {
    return this.do({ changes });
  }

  /** Whether it was done. If not, the page has said why. */
  do(deed: Deed): Promise<boolean> {
    const last = this.waiting.value.at(-1);
    // Times only order this tab's actions, so they must differ.
    const time = Math.max(Date.now(), (last?.time ?? 0) + 1);
    const action = { id: crypto.randomUUID(), time, deed };
    if (!last) hush();
    if (last && this.waiting.value.length > 1 && givesWay(last.deed, deed)) this.dismiss(last);
    // The database answers too late for a page that is closing; this store answers at once.
    const done = this.enqueue(action, remember(this.keyOf(action.id), action, "waiting"));
    this.preview.value = [];
    return done;
  }

  /** The present step, once every edit made so far has been tried. */
  async settled(): Promise<Source> {
    await this.inTurn(() => this.history.refresh());
    const { recipe = {}, files = {} } = this.history.present.value ?? {};
    return { recipe, files };
  }

  /** Adds steps that were made elsewhere, as they are. */
  async adopt(steps: NewStep[]): Promise<void> {
    await exclusively(this.key, async () => {
      await this.history.refresh();
      for (const step of steps) if (!this.has(step.id)) await this.history.add(step);
    });
  }

  private async enqueue(action: Action, isStored: boolean): Promise<boolean> {
    let isDone = false;
    this.waiting.value = [...this.waiting.value, action];
    const carryOut = async () => {
      try {
        await this.history.refresh();
        // Another tab may have taken it up.
        const isDue = !isStored || recall(this.keyOf(action.id));
        if (isDue && !this.has(action.id) && this.waiting.value.includes(action)) {
          await this.carryOut(action);
        }
        isDone = true;
      } finally {
        this.dismiss(action);
        this.otherTabs.postMessage("changed");
      }
    };
    await this.inTurn(() => exclusively(this.key, carryOut));
    return isDone;
  }

  private async carryOut({ id, deed }: Action): Promise<void> {
    // An Undo that was meant for an edit since refused has nothing left to do.
    if (id === this.needlessUndo) return;
    if (deed === "forget") return this.history.forget(id);
    if (typeof deed === "string") return this.history.move(deed, id);
    try {
      await this.tryEdit(id, deed);
    } catch (error) {
      const next = this.waiting.value[1];
      if (next?.deed === "undo") this.needlessUndo = next.id;
      throw error;
    }
  }

  private async tryEdit(id: string, edit: Edit): Promise<void> {
    const before = this.history.present.value;
    const { name, origin, files } = { name: "", origin: "", files: {}, ...before, ...edit };
    let recipe = changed(before?.recipe ?? {}, edit.changes);
    let { notices = [] } = edit;
    try {
      if (!edit.isTried) recipe = await checked({ recipe, files }, edit.files ? undefined : before);
    } catch (error) {
      const mended = before && !edit.files && (await this.mend?.({ recipe, files }, before));
      if (!mended) throw error;
      recipe = await checked({ recipe: mended.recipe, files });
      notices = mended.notices;
    }
    const was = [before?.recipe, before?.files, before?.name, before?.origin];
    if (isEqual([recipe, files, name, origin], was) && !notices.length) return;
    const label = edit.label ?? edit.changes.map(described).join("; ");
    const { isOpening } = edit;
    await this.history.add({ id, label, name, origin, isOpening, recipe, files, notices });
  }

  private has(id: string): boolean {
    const { head, steps } = this.history;
    return head.value.revision === id || steps.value.some((step) => step.id === id);
  }

  private dismiss(action: Action): void {
    remember(this.keyOf(action.id), undefined, "waiting");
    this.waiting.value = this.waiting.value.filter((each) => each !== action);
  }

  private keyOf(id: string): string {
    return `waiting-${this.key}-${id}`;
  }
}

function givesWay(earlier: Deed, later: Deed): boolean {
  if (typeof earlier === "string" || typeof later === "string") return false;
  const isSameField = isEqual(earlier.changes[0]?.path, later.changes[0]?.path);
  return Boolean(earlier.isPassing && later.isPassing && isSameField);
}

function changedIfPossible(recipe: Recipe, changes: Change[]): Recipe {
  try {
    return changed(recipe, changes);
  } catch (error) {
    if (error instanceof Refusal) return recipe;
    throw error;
  }
}
