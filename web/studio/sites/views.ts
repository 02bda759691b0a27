// The views that the tools work in. Each turns spots on the screen into places on the land, and back.
import { Vector2, Vector3 } from "three";
import type { Viewer } from "../../viewer/viewer";
import type { Place } from "../recipes";
import { Panning } from "../worlds/panning";

export const VIEW_NAMES = ["3D", "plan", "pixel-art"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** CSS pixels from the view's top left. */
export type Spot = [number, number];

export interface SiteView {
  readonly element: HTMLElement;
  /** It may lie off the land. */
  placeAt(spot: Spot): Place | undefined;
  /** The foot of a thing that is seen at this spot. */
  footAt?(spot: Spot): Place | undefined;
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

  footAt(spot: Spot): Place | undefined {
    const [caster, { stage }] = [this.casterAt(spot), this.viewer];
    caster.far = stage.terrain?.hit(caster.ray)?.distanceTo(caster.ray.origin) ?? Infinity;
    const [hit] = stage.hits(caster, ({ solid, crown = 0 }) => solid || crown > LEAST_CROWN_PICKED);
    return hit && [hit.foot.x, hit.foot.z];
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
  readonly panning = new Panning(this.element, this.sheet, () => {});
  private span: Place = [1, 1];

  constructor(picture: HTMLElement, onMove: () => void) {
    this.sheet.append(picture);
    this.element.append(this.sheet);
    new ResizeObserver(() => this.panning.fit()).observe(this.element);
    new MutationObserver(onMove).observe(this.sheet, { attributes: true });
  }

  /** The picture shows so many metres east and south. */
  cover([east, south]: Place): void {
    this.span = [east, south];
    this.sheet.style.width = `${SHEET_PIXELS}px`;
    this.sheet.style.height = `${(SHEET_PIXELS * south) / east}px`;
    this.panning.fit();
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
