import { effect, signal, untracked } from "@preact/signals";
import type { Request } from "../pictures";
import type { Place } from "../recipes";
import { addressOf, ask, Refusal, type Reply, type Sent } from "../server";
import { tell } from "../status";
import type { Workspace } from "../workspace";
import { Input } from "./input";
import { Keys } from "./keys";
import type { LiveScene } from "./live-scene";
import { Marks } from "./marks";
import { paintPlan } from "./plan";
import type { Tools } from "./tools";
import { FlatView, ModelView, type SiteView, type ViewName } from "./views";

/** The picture that the tools work on: one of three views, with the marks over it. */
export class Board {
  readonly element = document.createElement("div");
  readonly name = signal<ViewName>("3D");
  readonly isWalking = signal(false);
  /** Of the 3D view's camera, in radians. */
  readonly azimuth = signal(0);
  private readonly overlay = Object.assign(document.createElement("canvas"), {
    className: "marks",
  });
  private readonly plan = Object.assign(document.createElement("canvas"), { ariaLabel: "Plan" });
  private readonly level = Object.assign(new Image(), {
    className: "level",
    alt: "The site as a top-down level",
    draggable: false,
  });
  // It counts the moves of every view, and the changes to the scene.
  private readonly moves = signal(0);
  private readonly views;
  private planned = -1;

  constructor(
    workspace: Workspace,
    scene: LiveScene,
    tools: Tools,
    atRest: (verb: string) => Request | undefined,
  ) {
    const { viewer, tab } = workspace.studio;
    const moved = () => {
      this.moves.value = this.moves.peek() + 1;
      this.isWalking.value = viewer.isWalking;
      this.azimuth.value = viewer.orbit.azimuth;
    };
    this.views = {
      "3D": new ModelView(viewer),
      plan: new FlatView(this.plan, moved, true),
      "pixel-art": new FlatView(this.level, moved),
    };
    Object.assign(this.element, {
      className: "board",
      tabIndex: 0,
      role: "application",
      ariaLabel: "The site",
    });
    this.element.dataset.waiting = "Growing the site…";
    const inUse = (): SiteView | undefined =>
      scene.views.value && !this.isWalking.value ? this.views[this.name.value] : undefined;
    const input = new Input(this.element, tools, inUse);
    const { pointedAt } = input;
    new Keys(input);
    effect(() =>
      viewer.orbit.turnsByRight(tab.value === workspace.work.key && Boolean(tools.kit.tool.list)),
    );
    viewer.watchers.add(moved);
    new ResizeObserver(moved).observe(this.element);
    const wantsLevel = () => (this.name.value === "pixel-art" ? atRest("paint") : undefined);
    workspace.pictures.follow("level", wantsLevel, this.drawLevel);

    effect(() => {
      if (tab.value !== workspace.work.key) return;
      if (this.name.value !== "3D" && viewer.isWalking) untracked(() => viewer.toggleWalk());
      this.element.replaceChildren(this.views[this.name.value].element, this.overlay);
    });
    effect(() => {
      const [view, { terrain, version }] = [inUse(), viewer.stage];
      this.overlay.hidden = !view;
      this.element.classList.toggle("empty", !scene.views.value);
      if (!this.moves.value || !view || !terrain) return;
      const size: Place = [terrain.width, terrain.depth];
      tools.kit.landWidth.value = terrain.width;
      if (view === this.views.plan && version !== this.planned) {
        this.planned = version;
        paintPlan(this.plan, viewer.stage);
        untracked(() => this.views.plan.cover(size));
      }
      // Pixels are sharp when they are enlarged, and smoothed when they are not.
      this.level.classList.toggle(
        "enlarged",
        this.level.getBoundingClientRect().width > this.level.naturalWidth,
      );
      new Marks(this.overlay, view, size).draw(tools, pointedAt.value, this.name.value);
      const aim = tools.kit.tool.list ? "crosshair" : "";
      this.element.dataset.cursor = pointedAt.value ? "pointer" : aim;
    });
  }

  /** That of the view in use, if it is a flat one. */
  get panning() {
    const view = this.views[this.name.value];
    return view instanceof FlatView ? view.panning : undefined;
  }

  private readonly drawLevel = async ({ options, ...source }: Request): Promise<Reply> => {
    try {
      const request = { ...source, options: { style: options?.style } };
      const reply = await ask<Sent & { span: Place }>("level", request);
      this.level.src = addressOf(reply);
      await this.level.decode();
      this.views["pixel-art"].cover(reply.span);
      return reply;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The site is sound, and its other views still show it.
      this.name.value = "plan";
      tell(error.message, true);
      return { notices: [] };
    }
  };
}
