import { computed, signal } from "@preact/signals";
import { gap, type Place, type Recipe, titled } from "../recipes";
import { ask } from "../server";
import { inTurn, tell } from "../status";
import { type Change, changed } from "../work/changes";
import type { Workspace } from "../workspace";
import { Ghost, type Hover } from "./ghost";
import { bearingOf, type Handle, moving } from "./handles";
import { adding, Kit, loneOf } from "./kit";
import type { LiveScene } from "./live-scene";
import { isSame, keepingBridges, keepingFeatures, pathOf, type Thing, thingsOf } from "./things";
import { EDGE_SLACK, LISTS, type ListTraits } from "./tool-table";
import { traced } from "./tracing";

const MOST_STROKE_POINTS = 500;
const WILD_CLEARING = 0.2; // metres round the foot of a wild plant that is erased
const STROKE_SPACING = 0.25; // of the brush's radius

/** Turns what is done at places on the land into edits. It knows nothing of the screen. */
export class Tools {
  readonly kit = new Kit();
  readonly ghost: Ghost;
  readonly cursor = signal<Place | undefined>(undefined);
  /** The points of the line that is being drawn. */
  readonly pending = signal<Place[]>([]);
  /** Those that a drag is adding to it. */
  readonly freehand = signal<Place[]>([]);
  private readonly chosen = signal<Pick<Thing, "list" | "index"> | undefined>(undefined);
  private held?: Handle;
  private stroke: Place[] = [];
  // A tap may wait for the server's word on the ground, and what follows it must wait too.
  private readonly inTurn = inTurn();

  /** With what the site has sited by itself, and as a drag has left them. */
  readonly things = computed(() => {
    const [{ recipe }, sited] = [this.work.sketch.value, this.scene.sited.value];
    return thingsOf(
      changed(recipe, [...keepingFeatures(recipe, sited), ...keepingBridges(recipe, sited)]),
      sited,
    );
  });

  readonly selected = computed(() =>
    this.things.value.find((each) => isSame(each, this.chosen.value)),
  );

  constructor(
    private readonly workspace: Workspace,
    private readonly scene: LiveScene,
  ) {
    this.ghost = new Ghost(workspace);
  }

  private get work() {
    return this.workspace.work;
  }

  /** A line that is long enough is finished first. */
  pick(name: string): Promise<void> {
    return this.inTurn(() => {
      this.addLine();
      this.cancel();
      this.chosen.value = undefined;
      this.kit.name.value = name;
      this.hover(undefined);
    });
  }

  select(thing?: Thing): void {
    this.chosen.value = thing && { list: thing.list, index: thing.index };
  }

  hover(at?: Place): void {
    this.cursor.value = at;
    this.ghost.show(at && this.kit.tool.list ? this.inHand(at) : undefined);
  }

  /** Sizes the circle in hand to reach from one place to another. */
  span(from: Place, to: Place): void {
    const { least = 0, most = Infinity } = Object.fromEntries(this.kit.ranges).radius ?? {};
    this.kit.set("radius", Math.min(Math.max(Math.round(gap(from, to)) / 2, least), most));
    this.hover(this.within([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]));
  }

  /** Places a thing, or a point of a line. */
  put(at: Place): Promise<void> {
    return this.inTurn(async () => {
      const hover = this.inHand(at);
      if (await this.isRefused(hover, this.kit.name.value)) return;
      const filled = hover.list === "groves" && (await this.groveCount(hover));
      if (this.kit.tool.gesture === "tap")
        void this.edit(`${titled(this.kit.name.value)} added`, this.addition({ at, ...filled }));
      else this.setPending([...this.pending.value, at]);
    });
  }

  /** With `closes`, the line goes back to its start. */
  finish(closes = false): Promise<void> {
    return this.inTurn(() => {
      const points = this.pending.value;
      const { fewestPoints = 0, isClosed } = LISTS[this.kit.tool.list ?? ""] ?? {};
      if (closes && !isClosed) this.setPending([...points, ...points.slice(0, 1)]);
      if (!this.addLine() && points.length)
        tell(`A ${this.kit.name.value} needs at least ${fewestPoints} points.`, true);
    });
  }

  dropLastPoint(): Promise<void> {
    return this.inTurn(() => this.setPending(this.pending.value.slice(0, -1)));
  }

  /** Calls off whatever is being drawn or dragged. */
  cancel(): void {
    this.pending.value = [];
    this.letGo();
  }

  /** Calls off a drag. Points that were tapped before it stay. */
  letGo(): void {
    this.held = undefined;
    this.stroke = [];
    this.freehand.value = [];
    this.setPending(this.pending.value);
    this.ghost.show();
  }

  /** Draws a line on to this place, where a pixel is so many metres. */
  trace(at: Place, pixel: number): void {
    const traits = LISTS[this.kit.tool.list ?? ""] as ListTraits;
    const room = (traits.mostPoints ?? 0) - this.pending.value.length;
    this.stroke.push(at);
    this.cursor.value = undefined;
    this.freehand.value = traced(this.stroke, pixel, traits, room);
    this.setPending(this.pending.value);
  }

  finishTracing(): Promise<void> {
    const points = this.freehand.value;
    this.stroke = [];
    this.freehand.value = [];
    void this.inTurn(() => this.setPending([...this.pending.value, ...points]));
    return this.finish();
  }

  /** Takes hold of a handle; or with none, starts a stroke. */
  grab(at: Place, handle?: Handle): void {
    this.held = handle;
    if (!handle) this.drag(at);
  }

  drag(at: Place): void {
    const { held, stroke } = this;
    this.cursor.value = at;
    if (held) {
      this.work.preview.value = this.prefixed([this.moved(held, at)], held.thing);
      this.ghost.show(this.carried(held, at));
      return;
    }
    const last = stroke.at(-1);
    if (last && gap(last, at) < this.kit.entry.radius * STROKE_SPACING) return;
    if (stroke.length < MOST_STROKE_POINTS) this.stroke = [...stroke, at];
    this.work.preview.value = this.prefixed(this.addition({ points: this.stroke }));
  }

  release(): Promise<void> {
    const [{ held, stroke }, at] = [this, this.cursor.value];
    this.held = undefined;
    this.stroke = [];
    this.ghost.show();
    return this.inTurn(async () => {
      if (stroke.length)
        void this.edit(`Land: ${this.kit.name.value}`, this.addition({ points: stroke }));
      if (!held || !at) return;
      const { thing } = held;
      this.select(thing);
      if (await this.isRefused(this.carried(held, at), thing.sign)) this.work.preview.value = [];
      else void this.edit(`${titled(thing.sign)} moved`, [this.moved(held, at)], thing);
    });
  }

  remove(thing: Thing): Promise<boolean> {
    this.select();
    const changes: Change[] = [{ path: [thing.list], remove: thing.index }];
    // Land that is left bare would otherwise site a stream of its own.
    if (this.work.recipe.features.length) changes.push({ path: ["features"], set: [] });
    return this.edit(`${titled(thing.sign)} removed`, changes, thing);
  }

  /** What grew by itself is taken away by a clearing just round its foot. */
  clear(foot: Place): Promise<boolean> {
    const add = { at: this.within(foot), radius: WILD_CLEARING };
    return this.edit("A wild plant removed", [{ path: ["clearings"], add }]);
  }

  removePoint({ thing, index }: Handle): void {
    if (thing.points.length <= (thing.fewestPoints ?? 1)) return;
    void this.edit(
      `${titled(thing.sign)}: a point removed`,
      [{ path: [...pathOf(thing), "points"], remove: index }],
      thing,
    );
  }

  /** What the site sited by itself is first written into the recipe, so that it stays as it is seen. */
  edit(label: string, changes: Change[], thing?: Thing): Promise<boolean> {
    return this.work.do({ label, changes: this.prefixed(changes, thing) });
  }

  /** The nearest place on the land, to a tenth of a metre. */
  readonly within = ([x, y]: Place): Place => {
    const { width = 0, depth = 0 } = this.workspace.studio.viewer.stage.terrain ?? {};
    const fit = (value: number, most: number) =>
      Math.min(Math.max(Math.round(value * 10), 0), Math.floor(most * 10)) / 10;
    return [fit(x, width), fit(y, depth)];
  };

  /** A place that is nearly at the land's edge was meant to be on it. */
  private toEdge([x, y]: Place): Place {
    const [east, south] = this.within([Infinity, Infinity]);
    const slack = east * EDGE_SLACK;
    const snapped = (at: number, most: number) => (at < slack ? 0 : at > most - slack ? most : at);
    return [snapped(x, east), snapped(y, south)];
  }

  private prefixed(changes: Change[], thing?: Thing): Change[] {
    const [{ recipe }, sited] = [this.work, this.scene.sited.value];
    const bridges = thing?.list === "bridges" ? keepingBridges(recipe, sited) : [];
    return [...keepingFeatures(recipe, sited), ...bridges, ...changes];
  }

  private moved(handle: Handle, to: Place): Change {
    return moving(handle, to, this.within);
  }

  private inHand(at: Place): Hover {
    return { ...this.kit.item(this.work.recipe), at };
  }

  private carried(handle: Handle, to: Place): Hover {
    const { list, entry, anchor } = handle.thing;
    const [facing, at] =
      handle.role === "rim" ? [bearingOf(anchor, to), anchor] : [entry.facing, to];
    const turned = "facing" in entry ? { ...entry, facing } : entry;
    return { ...this.kit.item(this.work.recipe, list, turned), at, movedFrom: entry.at };
  }

  private async isRefused(hover: Hover, name: string): Promise<boolean> {
    const why = await this.ghost.verdict(hover);
    if (why) tell(`The ${name} cannot go there: it would ${why}.`, true);
    return Boolean(why);
  }

  private async groveCount({ at, ...item }: Hover): Promise<Recipe> {
    const lone = loneOf({ ...item, entry: { ...item.entry, at } }, this.work.recipe);
    const { count } = await ask<{ count: number }>("grove_count", { lone });
    return { count };
  }

  private addition(places: Recipe): Change[] {
    const item = this.kit.item(this.work.recipe);
    return adding({ ...item, entry: { ...item.entry, ...places } }, this.work.recipe);
  }

  /** A river is cut as it is drawn. */
  private setPending(tapped: Place[]): void {
    this.pending.value = tapped;
    const points = [...tapped, ...this.freehand.value];
    const isCut = this.kit.tool.list === "rivers" && points.length > 1;
    if (isCut || this.work.preview.value.length) {
      this.work.preview.value = isCut ? this.prefixed(this.addition({ points })) : [];
    }
  }

  private addLine(): boolean {
    const points = this.pending.value;
    if (points.length < (LISTS[this.kit.tool.list ?? ""]?.fewestPoints ?? Infinity)) return false;
    const isEnd = (index: number) => points.length > 1 && index % (points.length - 1) === 0;
    const isRiver = this.kit.tool.list === "rivers";
    const line = points.map((each, index) => (isRiver && isEnd(index) ? this.toEdge(each) : each));
    void this.edit(`${titled(this.kit.name.value)} added`, this.addition({ points: line }));
    this.pending.value = [];
    return true;
  }
}
