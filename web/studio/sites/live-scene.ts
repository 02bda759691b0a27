import { signal } from "@preact/signals";
import type { Patch, View } from "../../viewer/scene-data";
import type { Viewer } from "../../viewer/viewer";
import type { Request } from "../pictures";
import { isEqual, type Place, type Source } from "../recipes";
import { ask, type Reply } from "../server";
import { latest } from "../status";
import type { Workspace } from "../workspace";
import { NOTHING_SITED, type Sited } from "./things";

const TERRAIN_FIELDS = ["kind", "seed", "land", "strokes", "rivers", "lakes"];
// The finished ground is slow to make, so it waits this long for another edit.
const LULL_MILLISECONDS = 150;
const PLOT_PITCH = 0.9; // radians below level, at which bare land is seen
const LODS_TO_A_REQUEST = 32;
const NO_NOTICES: Reply = { notices: [] };

type Asked = Request & { round?: number };

/**
 * Keeps the viewer up with a site. A drag is followed by its terrain; an edit by its things, and
 * then by the finished ground. Each answer holds only what the viewer lacks.
 */
export class LiveScene {
  readonly sited = signal<Sited>(NOTHING_SITED);
  /** Those of the site on show, once one is. */
  readonly views = signal<Record<string, View> | undefined>(undefined);
  // It counts the times that the viewer has strayed from the present step, and must be brought back.
  private readonly round = signal(0);
  // It counts the finished scenes that came too late to be shown.
  private readonly missed = signal(0);
  private readonly thingsShown = signal("");
  private readonly viewer: Viewer;
  private shown = { origin: "", land: "", size: "", sunward: [0, 0] as [number, number] };
  private viewLeft?: View;
  private lodsAskedFor = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly atRest: () => Request | undefined,
  ) {
    const { pictures, work, studio } = workspace;
    this.viewer = studio.viewer;
    const wanted = (): Asked | undefined => {
      const request = atRest();
      return request && { ...request, round: this.round.value };
    };
    const isDragged = () =>
      work.preview.value.some(({ path }) => TERRAIN_FIELDS.includes(`${path[0]}`));
    pictures.follow(
      "terrain",
      () => (isDragged() ? terrainOf(work.sketch.value) : undefined),
      this.drawTerrain,
    );
    pictures.follow("things", wanted, this.drawThings);
    const afterThings = () => {
      const request = wanted();
      if (!request || this.thingsShown.value !== JSON.stringify(request)) return undefined;
      return { ...request, round: this.round.value + this.missed.value };
    };
    pictures.follow("scene", afterThings, this.drawScene);
    this.viewer.onLack = (names) => this.fetchLods(names);
  }

  /** The viewer is about to be used for something else. */
  leave(): void {
    if (this.views.peek()) this.viewLeft = this.viewer.view;
    if (this.viewer.isWalking) this.viewer.toggleWalk();
    this.views.value = undefined;
  }

  private readonly drawTerrain = async (request: Request): Promise<Reply> => {
    const isWanted = () => Boolean(this.views.peek()) && !this.atRest();
    await this.viewer.patch((known) => ask<Patch>("site_terrain", { ...request, known }), isWanted);
    if (isWanted()) this.round.value += 1;
    return NO_NOTICES;
  };

  private readonly drawThings = async (request: Asked, isWanted: () => boolean): Promise<Reply> => {
    // New land is shown all at once.
    const isSameLand = this.views.peek() && this.shown.land === this.landOf(request);
    const reply = isSameLand ? await this.patch("site_things", request, isWanted) : undefined;
    if (isSameLand && !reply && isWanted()) this.round.value += 1;
    this.thingsShown.value = JSON.stringify(request);
    return reply ?? NO_NOTICES;
  };

  private readonly drawScene = async (request: Asked, isWanted: () => boolean): Promise<Reply> => {
    const origin = this.workspace.work.history.present.value?.origin ?? "";
    const land = this.landOf(request);
    if (this.views.peek() && land === this.shown.land) {
      await new Promise((resolve) => setTimeout(resolve, LULL_MILLISECONDS));
    }
    const reply = await this.patch("site_scene", request, isWanted, ({ lighting }) => {
      // The sun is placed for the chosen view, which an edit may change. It should not jump.
      if (lighting && land === this.shown.land) lighting.sunward = this.shown.sunward;
    });
    if (!reply) {
      if (isWanted()) this.missed.value += 1;
      return NO_NOTICES;
    }
    const size = `${reply.terrain?.size}`;
    const isSameSite = origin === this.shown.origin && size === this.shown.size;
    const views = { ...this.viewer.views };
    // Bare land is seen with north up, so that what is drawn square is so on a map or in a level.
    if (views.above && reply.terrain && !request.recipe.stands.length)
      views.above = fromSouth(views.above, reply.terrain.size);
    const view = isSameSite ? this.viewLeft : views.above;
    if (view) this.viewer.look(view);
    this.viewLeft = undefined;
    this.shown = { origin, land, size, sunward: reply.lighting?.sunward ?? [0, 0] };
    this.views.value = views;
    return reply;
  };

  /** The reply, if it was still wanted when it came. */
  private async patch(
    job: string,
    { round, ...request }: Asked,
    isAsked: () => boolean,
    adjust?: (patch: Patch) => void,
  ) {
    const isWanted = () => isAsked() && isEqual(this.atRest(), request);
    let reply: (Patch & Reply & { sited: Sited }) | undefined;
    await this.viewer.patch(async (known) => {
      reply = isWanted() ? await ask(job, { ...request, known }) : undefined;
      if (reply) adjust?.(reply);
      return reply;
    }, isWanted);
    if (!reply || !isWanted()) return undefined;
    if (!isEqual(reply.sited, this.sited.peek())) this.sited.value = reply.sited;
    this.lodsAskedFor = new Set();
    return reply;
  }

  private landOf({ recipe, files }: Source): string {
    const origin = this.workspace.work.history.present.peek()?.origin;
    return JSON.stringify([origin, recipe.seed, recipe.land, files]);
  }

  private readonly fetchLods = latest<string[]>(async (lacking) => {
    const { models } = this.viewer.stage.library;
    const fresh = lacking.filter((name) => !this.lodsAskedFor.has(name) && !models.has(name));
    while (fresh.length) {
      const names = fresh.splice(0, LODS_TO_A_REQUEST);
      for (const name of names) this.lodsAskedFor.add(name);
      await this.viewer.patch((known) => ask<Patch>("lods", { names, known }));
    }
  });
}

/** With the near corners just in sight, so that a river can be drawn to any edge. */
function fromSouth({ target: [, height], fov }: View, [east, south]: Place): View {
  const [level, rise] = [Math.cos(PLOT_PITCH), Math.sin(PLOT_PITCH)];
  const away = Math.max(east, south) / 2 / Math.tan((fov * Math.PI) / 360) + (south / 2) * level;
  const [x, z] = [east / 2, south / 2];
  return { eye: [x, height + away * rise, z + away * level], target: [x, height, z], fov };
}

/** Less to send and to check, on each move of a drag. Features are sited by all that is planted. */
function terrainOf({ recipe, files }: Source): Source {
  if (recipe.features?.length && !recipe.rivers.length && !recipe.lakes.length)
    return { recipe, files };
  const fields = Object.fromEntries(TERRAIN_FIELDS.map((name) => [name, recipe[name]]));
  return {
    recipe: {
      ...fields,
      format: recipe.format,
      features: [],
      stands: [],
      life: { on: false, growth: [] },
    },
    files,
  };
}
