import { batch, signal } from "@preact/signals";
import type { Files, Recipe } from "../recipes";
import { Refusal } from "../server";
import { keepContents, sweepContents } from "./contents";
import { type Database, read, write } from "./storage";

/** A state of the work. Its recipe is stored apart, so that a long history costs little memory. */
export interface Step {
  id: string;
  workspace: string;
  order: number;
  time: number;
  parent?: string;
  label: string;
  /** What downloads are called. */
  name: string;
  /** The digest of what was opened, which all edits to it inherit. */
  origin: string;
  /** Whether it is what was opened, with no edit. */
  isOpening?: boolean;
  files: Files;
  /** What was cleaned or left out in making this step. */
  notices: string[];
}

export interface Head {
  at: string;
  /** The steps that were undone, the nearest last. */
  redo: string[];
  /** The id of the action that moved it last. */
  revision: string;
}

export type Present = Step & { recipe: Recipe };
export type NewStep = Omit<Present, "workspace" | "order" | "time" | "parent">;

/**
 * One workspace's steps: a tree that only grows, and a head that moves in it. Tabs share both, so
 * each change to them is made under the workspace's lock, after `refresh`.
 */
export class History {
  readonly steps = signal<Step[]>([]);
  readonly head = signal<Head>({ at: "", redo: [], revision: "" });
  readonly present = signal<Present | undefined>(undefined);
  // What the database has not taken. Each save tries it again.
  private readonly unsaved = new Map<string, Present>();
  private isAhead = false;

  constructor(private readonly workspace: string) {}

  /** Catches up with other tabs. */
  async refresh(): Promise<void> {
    const known = this.head.value;
    const head = await read((database) => database.get("heads", this.workspace));
    if (!head || head.revision === known.revision || this.isAhead) return;
    const steps = await read((database) => this.storedSteps(database));
    const present = await this.whole(steps?.find(({ id }) => id === head.at));
    if (steps && present && this.head.value === known) this.show(steps, head, present);
  }

  async add(made: NewStep): Promise<void> {
    const steps = this.steps.value;
    const present = {
      ...made,
      workspace: this.workspace,
      order: (steps.at(-1)?.order ?? 0) + 1,
      time: Date.now(),
      parent: this.present.value?.id,
    };
    this.unsaved.set(made.id, present);
    const head = { at: made.id, redo: [], revision: made.id };
    await this.save(head);
    this.show([...steps, withoutRecipe(present)], head, present);
  }

  async move(way: "undo" | "redo", revision: string): Promise<void> {
    const { at, redo } = this.head.value;
    const id = way === "undo" ? this.present.value?.parent : redo.at(-1);
    const step = this.steps.value.find((each) => each.id === id);
    if (!step) return;
    const present = await this.whole(step);
    if (!present) throw new Refusal("The browser no longer has that step.");
    const head = {
      at: step.id,
      redo: way === "undo" ? [...redo, at] : redo.slice(0, -1),
      revision,
    };
    await this.save(head);
    this.show(this.steps.value, head, present);
  }

  /** Deletes every step but the present one. Only the user's own word leads here. */
  async forget(revision: string): Promise<void> {
    const present = { ...(this.present.value as Present), parent: undefined };
    const others = this.steps.value.filter(({ id }) => id !== present.id);
    const head = { at: present.id, redo: [], revision };
    this.unsaved.clear();
    this.unsaved.set(present.id, present);
    await write(this.workspace, (database) => {
      const writing = database.transaction(["steps", "recipes"], "readwrite");
      return Promise.all([
        ...others.flatMap(({ id }) => [
          writing.objectStore("steps").delete(id),
          writing.objectStore("recipes").delete(id),
        ]),
        writing.done,
      ]);
    });
    // Deleting may have made the room that this needs, and the sweep must see its files in use.
    await this.save(head);
    if (!this.isAhead) await sweepContents();
    this.show([withoutRecipe(present)], head, present);
  }

  async whole(step?: Step): Promise<Present | undefined> {
    if (!step) return undefined;
    const recipe =
      this.unsaved.get(step.id)?.recipe ??
      (await read((database) => database.get("recipes", step.id)));
    return recipe && { ...step, recipe };
  }

  /** The last step that passes: on the way to the present one, or else anywhere. */
  lastWhere(passes: (step: Step) => boolean): Step | undefined {
    const byId = new Map(this.steps.value.map((step) => [step.id, step]));
    for (let step = byId.get(this.head.value.at); step; step = byId.get(step.parent ?? "")) {
      if (passes(step)) return step;
    }
    return this.steps.value.filter(passes).at(-1);
  }

  private async storedSteps(database: Database): Promise<Step[]> {
    const steps = await database.getAllFromIndex("steps", "workspace", this.workspace);
    return steps.sort((first, second) => first.order - second.order);
  }

  private async save(head: Head): Promise<void> {
    const unsaved = [...this.unsaved.values()];
    for (const { files } of unsaved) await keepContents(files);
    const isSaved = await write(this.workspace, (database) => {
      const writing = database.transaction(["steps", "recipes", "heads"], "readwrite");
      return Promise.all([
        writing.done,
        ...unsaved.flatMap((step) => [
          writing.objectStore("steps").put(withoutRecipe(step)),
          writing.objectStore("recipes").put(step.recipe, step.id),
        ]),
        writing.objectStore("heads").put(head, this.workspace),
      ]);
    });
    this.isAhead = !isSaved;
    if (isSaved) this.unsaved.clear();
  }

  private show(steps: Step[], head: Head, present: Present): void {
    batch(() => {
      this.steps.value = steps;
      this.head.value = head;
      this.present.value = present;
    });
  }
}

function withoutRecipe({ recipe: _, ...step }: Present): Step {
  return step;
}
