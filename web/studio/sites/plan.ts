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
const LINES = ["rivers", "hedges"];
const SPOTS = ["lakes", "bridges", "buildings", "plants", "groves", "beds"];

/** Every place in a recipe that can be dragged. */
export function handlesOf(recipe: Recipe): Handle[] {
  const points = LINES.flatMap((list) =>
    (recipe[list] as Recipe[]).flatMap((line, index) =>
      (line.points as Place[]).map((at, point) => ({ path: [list, index, "points", point], at })),
    ),
  );
  const spots = SPOTS.flatMap((list) =>
    (recipe[list] as Recipe[]).map(({ at }, index) => ({ path: [list, index, "at"], at })),
  );
  return [...points, ...spots];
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
    const draft = await ask<Draft>("draft", { ...source, number: this.number });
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
    for (const points of [
      ...LINES.flatMap((list) => recipe[list].map((line: Recipe) => line.points)),
      this.pending,
    ]) {
      pen.setLineDash([dot * 3, dot * 4]);
      pen.beginPath();
      for (const at of points as Place[]) pen.lineTo(...at);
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
