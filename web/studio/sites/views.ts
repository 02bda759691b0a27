// The views that the tools work in. Each turns spots on the screen into places on the land, and back.
import { Vector2, Vector3 } from "three";
import type { Viewer } from "../../viewer/viewer";
import { Panning } from "../parts/panning";
import type { Place } from "../recipes";

export const VIEW_NAMES = ["3D", "plan", "pixel-art"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** CSS pixels from the view's top left. */
export type Spot = [number, number];

export interface SiteView {
  readonly element: HTMLElement;
  /** It may lie off the land. */
  placeAt(spot: Spot): Place | undefined;
  /** Whether every thing is marked in it, and not just those that are selected or pointed at. */
  readonly hasSigns?: boolean;
  /** The feet of the things that stand in the way of this spot, nearest first. */
  feetAt?(spot: Spot): Place[];
  /** Turns the land on the screen, by radians clockwise. */
  turn?(angle: number): void;
  /** Good until the view moves. What is behind the camera has no spot. */
  projection(): (place: Place) => Spot | undefined;
}

const LEAST_CROWN_PICKED = 1; // metres; a tap goes through anything smaller

export class ModelView implements SiteView {
  readonly element: HTMLCanvasElement;

  constructor(private readonly viewer: Viewer) {
    this.element = viewer.canvas;
  }

  /** On the land as it was before a drag, or a brush would creep up the hill that it is raising. */
  placeAt(spot: Spot): Place | undefined {
    const hit = this.viewer.stage.madeFor.things?.hit(this.casterAt(spot).ray);
    return hit && [hit.x, hit.z];
  }

  turn(angle: number): void {
    this.viewer.orbit.turn(angle);
  }

  feetAt(spot: Spot): Place[] {
    const [caster, { stage }] = [this.casterAt(spot), this.viewer];
    caster.far = stage.terrain?.hit(caster.ray)?.distanceTo(caster.ray.origin) ?? Infinity;
    return stage
      .hits(caster, ({ solid, girth, crown = 0 }) => solid || girth || crown > LEAST_CROWN_PICKED)
      .map(({ foot }) => [foot.x, foot.z]);
  }

  projection() {
    const [camera, point, { terrain }] = [this.viewer.aimed(), new Vector3(), this.viewer.stage];
    const { clientWidth, clientHeight } = this.element;
    return ([x, y]: Place): Spot | undefined => {
      point.set(x, terrain?.surfaceAt(x, y) ?? 0, y).project(camera);
      if (Math.abs(point.z) > 1) return undefined;
      return [((1 + point.x) / 2) * clientWidth, ((1 - point.y) / 2) * clientHeight];
    };
  }

  private casterAt([x, y]: Spot) {
    const { clientWidth, clientHeight } = this.element;
    return this.viewer.rayThrough(
      new Vector2((x / clientWidth) * 2 - 1, 1 - (y / clientHeight) * 2),
    );
  }
}

const SHEET_PIXELS = 1000; // across, before it is zoomed

/** A picture of the site from straight above, which is panned and zoomed. */
export class FlatView implements SiteView {
  readonly element = Object.assign(document.createElement("div"), { className: "map" });
  private readonly sheet = Object.assign(document.createElement("div"), { className: "sheet" });
  readonly panning: Panning;
  private span: Place = [1, 1];

  constructor(
    picture: HTMLElement,
    private readonly onMove: () => void,
    readonly hasSigns = false,
  ) {
    this.sheet.append(picture);
    this.element.append(this.sheet);
    this.panning = new Panning(this.element, this.sheet, onMove);
  }

  /** The picture shows so many metres east and south. */
  cover([east, south]: Place): void {
    this.span = [east, south];
    this.sheet.style.width = `${SHEET_PIXELS}px`;
    this.sheet.style.height = `${(SHEET_PIXELS * south) / east}px`;
    this.panning.fit();
    queueMicrotask(this.onMove);
  }

  placeAt([x, y]: Spot): Place {
    const [left, top, scale] = this.placing();
    return [(x - left) / scale, (y - top) / scale];
  }

  projection() {
    const [left, top, scale] = this.placing();
    return ([x, y]: Place): Spot => [left + x * scale, top + y * scale];
  }

  /** The spot of the north-west corner, and the pixels to a metre. */
  private placing(): [number, number, number] {
    const [frame, sheet] = [
      this.element.getBoundingClientRect(),
      this.sheet.getBoundingClientRect(),
    ];
    return [sheet.left - frame.left, sheet.top - frame.top, sheet.width / this.span[0]];
  }
}
