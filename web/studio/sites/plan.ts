import type { Path, Place, Recipe, Source } from "../recipes";
import { addressOf, ask, type Reply } from "../server";

interface Draft {
  number: number;
  size: Place;
  pixels: Place;
  corner: Place;
  patch: string;
}

export interface Handle {
  path: Path;
  at: Place;
}

const PIXELS = 1024;

/** The entries of a site's lists, with their paths. Sculpting is left out: it shows as land. */
function entriesOf(recipe: Recipe): { path: Path; at?: Place; points?: Place[] }[] {
  return Object.entries(recipe)
    .filter(([list, entries]) => Array.isArray(entries) && list !== "strokes")
    .flatMap(([list, entries]) =>
      entries.map(({ at, points }: Recipe, index: number) => ({ path: [list, index], at, points })),
    );
}

/** Every place in a recipe that can be dragged. */
export function handlesOf(recipe: Recipe): Handle[] {
  return entriesOf(recipe).flatMap(({ path, at, points = [] }) =>
    at
      ? [{ path: [...path, "at"], at }]
      : points.map((point, index) => ({ path: [...path, "points", index], at: point })),
  );
}

/** The site from above: the server's draft of the land, with the recipe's handles over it. */
export class Plan {
  readonly overlay = document.createElement("canvas");
  size: Place = [1, 1];
  crowns: [number, number, number][] = [];
  pending: Place[] = [];
  cursor?: { at: Place; radius: number; refused: boolean };
  private readonly land = document.createElement("canvas");
  readonly element = document.createElement("div");
  private number = 0;

  constructor() {
    Object.assign(this.overlay, { tabIndex: 0, ariaLabel: "Plan" });
    this.element.className = "plan";
    this.element.append(this.land, this.overlay);
  }

  placeOf({ clientX, clientY }: PointerEvent): Place {
    const { left, top, width, height } = this.overlay.getBoundingClientRect();
    return this.within([
      ((clientX - left) / width) * this.size[0],
      ((clientY - top) / height) * this.size[1],
    ]);
  }

  within(place: Place): Place {
    return place.map(
      (each, axis) => Math.round(Math.min(Math.max(each, 0), this.size[axis] as number) * 10) / 10,
    ) as Place;
  }

  async redraft(source: Source): Promise<Reply> {
    const draft = await ask<Draft>("draft", { ...source, shown: this.number });
    const patch = new Image();
    patch.src = addressOf({ type: "image/png", content: draft.patch });
    await patch.decode();
    const [width, height] = draft.pixels;
    if (this.land.width !== width || this.land.height !== height) {
      Object.assign(this.land, { width, height });
      Object.assign(this.overlay, {
        width: PIXELS,
        height: Math.min((PIXELS * height) / width, PIXELS * 8),
      });
      this.element.style.setProperty("--aspect", `${width / height}`);
    }
    this.land.getContext("2d")?.drawImage(patch, ...draft.corner);
    [this.number, this.size] = [draft.number, draft.size];
    return draft;
  }

  mark(recipe: Recipe): void {
    const pen = this.overlay.getContext("2d") as CanvasRenderingContext2D;
    const dot = this.size[0] / Math.max(this.overlay.clientWidth, 1);
    const circle = ([x, y]: number[], radius: number) => {
      pen.beginPath();
      pen.arc(x ?? 0, y ?? 0, radius, 0, Math.PI * 2);
    };
    pen.reset();
    pen.scale(this.overlay.width / this.size[0], this.overlay.height / this.size[1]);
    pen.fillStyle = "#2d5f3c88";
    for (const crown of this.crowns) {
      circle(crown, crown[2] * 0.42);
      pen.fill();
    }
    Object.assign(pen, { lineWidth: dot * 1.5, strokeStyle: "#fff9" });
    const lines = entriesOf(recipe).flatMap(({ points }) => (points ? [points] : []));
    for (const points of [...lines, this.pending]) {
      pen.setLineDash([dot * 3, dot * 4]);
      pen.beginPath();
      for (const at of points) pen.lineTo(...at);
      pen.stroke();
    }
    pen.setLineDash([]);
    pen.strokeStyle = "#22302a";
    for (const { at, path } of [
      ...handlesOf(recipe),
      ...this.pending.map((at) => ({ at, path: ["rivers"] })),
    ]) {
      const isWater = path[0] === "rivers" || path[0] === "lakes";
      pen.fillStyle = isWater ? "#fff" : "#f3c55a";
      circle(at, dot * (isWater ? 5.5 : 3.5));
      pen.fill();
      pen.stroke();
    }
    this.overlay.dataset.refused = String(Boolean(this.cursor?.refused));
    if (!this.cursor) return;
    Object.assign(
      pen,
      this.cursor.refused
        ? { strokeStyle: "#e02d20", fillStyle: "#e02d2066" }
        : { strokeStyle: "#fff", fillStyle: "#fff3" },
    );
    circle(this.cursor.at, Math.max(this.cursor.radius, dot * 8));
    pen.fill();
    pen.stroke();
  }
}
