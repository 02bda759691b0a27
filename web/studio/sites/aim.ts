import { gap, type Place } from "../recipes";
import { type Handle, handleNear, handlesOf } from "./handles";
import { type Thing, thingAt } from "./things";
import type { Tools } from "./tools";
import type { SiteView, Spot } from "./views";

/** How near a handle a press must be, in pixels. */
export const GRAB = { mouse: 13, touch: 24 };
const EDGE_SLACK = 0.04; // of the land's width: a tap this far beyond it counts as on its edge

export type Pointer = keyof typeof GRAB;

/** What lies under a spot of the view in use. */
export class Aim {
  constructor(
    private readonly tools: Tools,
    private readonly view: () => SiteView | undefined,
  ) {}

  /** Off the land there is none, unless it `clings` to the edge. */
  placeAt(spot: Spot, clings = false): Place | undefined {
    const place = this.view()?.placeAt(spot);
    const onLand = place && this.tools.within(place);
    const slack = clings ? Infinity : this.tools.kit.landWidth.value * EDGE_SLACK;
    return place && onLand && gap(place, onLand) <= slack ? onLand : undefined;
  }

  handleAt(spot: Spot, pointer: Pointer): Handle | undefined {
    const [{ things, selected }, view] = [this.tools, this.view()];
    return (
      view &&
      handleNear(handlesOf(things.value, selected.value), view.projection(), spot, GRAB[pointer])
    );
  }

  /** By its sign or a point; or else by what is seen there. */
  thingAt(spot: Spot, pointer: Pointer): Thing | undefined {
    const [things, view] = [this.tools.things.value, this.view()];
    const handle = this.handleAt(spot, pointer);
    if (handle || !view) return handle?.thing;
    const [foot, place] = [view.footAt?.(spot), view.placeAt(spot)];
    const beside = view.placeAt([spot[0] + GRAB[pointer] / 2, spot[1]]);
    const standing = things.filter(({ list }) => !["rivers", "lakes", "paths"].includes(list));
    return (
      (foot && thingAt(standing, foot, 0)) ??
      (place && thingAt(things, place, gap(place, beside ?? place)))
    );
  }
}
