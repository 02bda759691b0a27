// What is drawn over a view: the land's edge, signs, handles and the cursor, all lying on the ground.
import { gap, type Place } from "../recipes";
import { rectangleAcross } from "./geometry";
import { type Handle, handlesOf } from "./handles";
import { INK, Overlay, WHITE } from "./overlay";
import { SIGNS } from "./signs";
import { isSame, reachOf, type Thing } from "./things";
import type { Tools } from "./tools";
import type { ViewName } from "./views";

const [CHOSEN, REFUSED] = ["#ffd866", "#ff3b2b"];
const [SIGN_RADIUS, POINT_RADIUS, GAP_RADIUS] = [11, 4.5, 3.5]; // pixels
const THIN_FENCE = 6; // pixels to a metre; from further off than this, a fence's line is inked
const FENCE_INK = "#54381fd0";
const RING_POINTS = 48;
const LEAST_CURSOR = 0.008; // of the land's width

const ring = ([x, y]: Place, radius: number): Place[] =>
  Array.from({ length: RING_POINTS }, (_, index) => {
    const turn = (index / RING_POINTS) * Math.PI * 2;
    return [x + Math.cos(turn) * radius, y + Math.sin(turn) * radius];
  });

export class Marks extends Overlay {
  /** Only the plan marks every thing. Handles are those of what is selected or pointed at. */
  draw(tools: Tools, pointedAt: Thing | undefined, view: ViewName): void {
    const [{ tool }, selected] = [tools.kit, tools.selected.value];
    const inHand = tools.things.value.filter(
      (each) => isSame(each, selected) || isSame(each, pointedAt),
    );
    const things = view === "plan" ? tools.things.value : inHand;
    if (view === "3D") {
      const edge = rectangleAcross([0, 0], this.size);
      // From within the land it would cross what stands in front of it, so only a tool shows it.
      if (tool.list || edge.every(this.spotOf))
        this.line(edge, true, tool.list ? "#ffffffe0" : "#ffffff90", 1.5, [4, 6]);
      for (const thing of tools.things.value) if (thing.list === "fences") this.farFence(thing);
    }
    for (const { points, tint } of view === "plan" ? things : [])
      if (tint) this.line(points, true, tint, 1.5, [], `${tint}a0`);
    for (const thing of things) {
      const isChosen = isSame(thing, selected);
      const pointedColour = tool.gesture === "erase" ? REFUSED : WHITE;
      if (view === "plan" && thing.list === "fences") this.fence(thing);
      if (isChosen || isSame(thing, pointedAt))
        this.outline(thing, isChosen ? CHOSEN : pointedColour);
      else if (view === "plan" && thing.entry.points && thing.list !== "fences")
        this.line(thing.points, thing.isClosed, "#ffffff90", 1.2, [3, 5]);
    }
    const handles = handlesOf(inHand, selected);
    for (const handle of handles) if (handle.role !== "sign") this.handle(handle, selected);
    // Where signs crowd, only the first is drawn in full.
    const taken = new Set<string>();
    for (const thing of selected ? [selected, ...things] : things) {
      const isChosen = isSame(thing, selected);
      if (view === "plan" && !isChosen && "facing" in thing.entry) this.facing(thing);
      if (!thing.isSmall || (isSame(thing, pointedAt) && !isChosen))
        this.sign(thing, isChosen, taken);
      else if (isChosen) this.dot(this.spotOf(thing.anchor), POINT_RADIUS, CHOSEN, INK);
      else this.dot(this.spotOf(thing.anchor), GAP_RADIUS, thing.colour, WHITE);
    }
    this.cursor(tools);
    if (view !== "3D") this.scaleBar();
  }

  /** Rails, and posts along them. */
  private fence({ points }: Thing): void {
    this.line(points, false, FENCE_INK, 2);
    this.line(points, false, FENCE_INK, 5, [0, 10]);
  }

  /** Its rails are then less than a pixel thick. */
  private farFence({ points }: Thing): void {
    const isFar = ([x, y]: Place) => {
      const [here, east] = [this.spotOf([x, y]), this.spotOf([x + 1, y])];
      const south = this.spotOf([x, y + 1]);
      return here && east && south && Math.max(gap(here, east), gap(here, south)) < THIN_FENCE;
    };
    if (points.every(isFar)) this.line(points, false, FENCE_INK, 1.5);
  }

  /** A line from its middle, out through its front. */
  private facing(thing: Thing): void {
    const front = handlesOf([thing], thing).find(({ role }) => role === "rim");
    if (front) this.line([thing.anchor, front.at], false, WHITE, 1.5);
  }

  private cursor({ kit, cursor, pending, freehand, ghost }: Tools): void {
    const [at, { list, gesture }] = [cursor.value, kit.tool];
    const points = [...pending.value, ...freehand.value];
    const colour = ghost.whyNot.value ? REFUSED : WHITE;
    if (points.length)
      this.line(at ? [...points, at] : points, list === "fields", colour, 2, [6, 6]);
    for (const point of points) this.dot(this.spotOf(point), POINT_RADIUS + 1, CHOSEN, INK);
    if (!at) return;
    if (!list && !ghost.whyNot.value) {
      this.dot(this.spotOf(at), 2, WHITE, INK);
      return;
    }
    const radius = Math.max(reachOf(list ?? "", kit.entry), this.size[0] * LEAST_CURSOR);
    this.line(ring(at, radius), true, colour, 2, [], `${colour}30`);
    if (gesture === "brush") this.line(ring(at, radius / 2), true, "#ffffff90", 1);
  }

  private outline({ entry, points, anchor, reach, isClosed }: Thing, colour: string): void {
    const line = entry.points ? points : ring(anchor, Math.max(reach, this.size[0] * LEAST_CURSOR));
    const closes = isClosed || !entry.points;
    this.line(line, closes, colour, 2, [], closes ? `${colour}22` : undefined);
  }

  private handle({ thing, at, role }: Handle, selected?: Thing): void {
    const isChosen = isSame(thing, selected);
    if (role === "rim") this.line([thing.anchor, at], false, CHOSEN, 1.5, [2, 4]);
    if (role === "gap") this.dot(this.spotOf(at), GAP_RADIUS, "#18211e90", CHOSEN);
    else
      this.dot(
        this.spotOf(at),
        POINT_RADIUS + Number(isChosen),
        isChosen ? CHOSEN : WHITE,
        isChosen ? INK : thing.colour,
      );
  }

  private sign({ anchor, sign, colour }: Thing, isChosen: boolean, taken: Set<string>): void {
    const [{ pen }, spot] = [this, this.spotOf(anchor)];
    if (!spot) return;
    const square = `${spot.map((each) => Math.round(each / (SIGN_RADIUS * 2)))}`;
    if (taken.has(square)) {
      if (!isChosen) this.dot(spot, GAP_RADIUS, colour, WHITE, true);
      return;
    }
    taken.add(square);
    this.dot(spot, SIGN_RADIUS, isChosen ? CHOSEN : colour, isChosen ? INK : WHITE);
    pen.save();
    pen.translate(...spot);
    pen.scale(SIGN_RADIUS / 18, SIGN_RADIUS / 18);
    pen.translate(-12, -12);
    Object.assign(pen, { lineWidth: 2.2, strokeStyle: isChosen ? INK : WHITE });
    pen.stroke(new Path2D(SIGNS[sign]));
    pen.restore();
  }
}
