import { effect, signal } from "@preact/signals";
import { gap, type Place, type Recipe } from "../recipes";
import { ask } from "../server";
import { inTurn, latest, tell } from "../status";
import type { Change } from "../work/changes";
import type { Work } from "../work/work";
import { type Handle, handlesOf, type Plan } from "./plan";
import { TOOLS, type Tool } from "./tool-table";

const ARROWS: Record<string, Place> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ARROW_STEPS_ACROSS = 50;
const GRAB_PIXELS = 22;
const MOST_STROKE_POINTS = 500;

/** Turns presses on the plan, by pointer or keyboard, into edits. */
export class Tools {
  readonly name = signal("move");
  readonly design = signal("oak");
  readonly radius = signal(28);
  private held?: Handle;
  private stroke: Place[] = [];
  // A press may wait for the server's word on the ground, and what follows it must wait too.
  private readonly inTurn = inTurn();

  constructor(
    private readonly work: Work,
    private readonly plan: Plan,
  ) {
    const { overlay } = plan;
    overlay.onpointerdown = (event) => {
      if (event.button) return;
      overlay.setPointerCapture(event.pointerId);
      const at = plan.placeOf(event);
      void this.inTurn(() => this.press(at));
    };
    overlay.onpointermove = (event) => {
      const at = plan.placeOf(event);
      void this.inTurn(() => this.move(at));
    };
    overlay.onpointerup = overlay.onpointercancel = () => this.inTurn(() => this.release());
    overlay.onpointerleave = () =>
      this.inTurn(() => {
        plan.cursor = undefined;
        this.mark();
      });
    overlay.onkeydown = (event) => {
      if (event.key in ARROWS || event.key === " ") event.preventDefault();
      void this.inTurn(() => this.key(event.key));
    };
    effect(() => this.mark());
    new ResizeObserver(() => this.mark()).observe(plan.element);
  }

  get tool(): Tool {
    return TOOLS[this.name.value] as Tool;
  }

  /** What is being drawn or dragged is finished first. */
  pick(name: string): Promise<void> {
    return this.inTurn(() => {
      this.release();
      this.addLine();
      this.name.value = name;
    });
  }

  finish(): Promise<void> {
    return this.inTurn(() => this.addLine());
  }

  mark(): void {
    this.plan.mark(this.work.sketch.value.recipe);
  }

  private async key(key: string): Promise<void> {
    const [width, height] = this.plan.size;
    const [x, y] = this.plan.cursor?.at ?? [width / 2, height / 2];
    const arrow = ARROWS[key];
    const step = width / ARROW_STEPS_ACROSS;
    if (arrow) this.move(this.plan.within([x + arrow[0] * step, y + arrow[1] * step]));
    if (key === " ") await (this.held || this.stroke.length ? this.release() : this.press([x, y]));
    if (key === "Escape") this.plan.pending = [];
    if (key === "Enter" || key === "Escape") this.addLine();
  }

  private async press(at: Place): Promise<void> {
    const { gesture, room } = this.tool;
    if (room && !(await this.isDry(at))) return tell(`A ${this.name.value} needs dry land.`, true);
    if (gesture === "tap") void this.work.change(this.addition({ at }));
    if (gesture === "line") this.plan.pending.push(at);
    if (gesture === "brush") this.stroke = [at];
    if (gesture === "grab") this.grab(at);
    this.mark();
  }

  private grab(at: Place): void {
    const reach = (GRAB_PIXELS * this.plan.size[0]) / this.plan.overlay.clientWidth;
    const near = handlesOf(this.work.recipe).filter((each) => gap(each.at, at) < reach);
    const [handle] = near.sort((first, second) => gap(first.at, at) - gap(second.at, at));
    if (handle && this.name.value === "erase") {
      const [list, index] = handle.path as [string, number];
      void this.work.change({ path: [list], remove: index });
    } else {
      this.held = handle;
    }
  }

  private move(at: Place): void {
    const { gesture, room, entry } = this.tool;
    const radius = entry?.(this.radius.value, "").radius ?? room ?? 0;
    this.plan.cursor = { at, radius, refused: Boolean(room && this.plan.cursor?.refused) };
    if (room) this.probe(at);
    const last = this.stroke.at(-1);
    const hasRoom = this.stroke.length < MOST_STROKE_POINTS;
    if (this.held) {
      this.held.at = at;
      this.work.preview.value = [{ path: this.held.path, set: at }];
    } else if (gesture === "brush" && last && gap(last, at) > radius / 4 && hasRoom) {
      this.stroke = [...this.stroke, at];
      this.work.preview.value = [this.addition({ points: this.stroke })];
    } else {
      this.mark();
    }
  }

  private release(): void {
    if (this.held) void this.work.set(this.held.path, this.held.at);
    if (this.stroke.length) void this.work.change(this.addition({ points: this.stroke }));
    this.held = undefined;
    this.stroke = [];
  }

  private addLine(): void {
    const points = this.plan.pending.splice(0);
    if (points.length) void this.work.change(this.addition({ points }));
    this.mark();
  }

  private addition(places: Recipe): Change {
    const entry = this.tool.entry?.(this.radius.value, this.design.value);
    return { path: [this.tool.list as string], add: { ...entry, ...places } };
  }

  private async isDry(place: Place): Promise<boolean> {
    return (await ask<{ dry: boolean }>("probe", { place, radius: this.tool.room ?? 0 })).dry;
  }

  private readonly probe = latest<Place>(async (place) => {
    const isDry = await this.isDry(place);
    if (this.plan.cursor) this.plan.cursor.refused = !isDry;
    this.mark();
  });
}
