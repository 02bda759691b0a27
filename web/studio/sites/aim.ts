import { gap, type Place } from "../recipes";
import { type Handle, handleNear, handlesOf } from "./handles";
import { isSame, type Thing, thingAt } from "./things";
import { EDGE_SLACK } from "./tool-table";
import type { Tools } from "./tools";
import type { SiteView, Spot } from "./views";

/** How near a handle a press must be, in pixels. */
export const GRAB = { mouse: 13, touch: 24 };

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

  /** The metres that a pixel spans there. */
  pixelAt(spot: Spot): number {
    const [here, beside] = [spot, [spot[0] + 1, spot[1]] as Spot].map((each) =>
      this.view()?.placeAt(each),
    );
    return here && beside ? gap(here, beside) : 1;
  }

  /** Only a handle that is seen can be dragged. A mouse shows those of what it points at. */
  grabbedAt(spot: Spot, pointer: Pointer): Handle | undefined {
    const handle = this.handleAt(spot, pointer);
    const isSeen = pointer === "mouse" || this.view()?.hasSigns;
    return isSeen || isSame(handle?.thing, this.tools.selected.value) ? handle : undefined;
  }

  /** The foot of the nearest plant or rock on the land that is seen there. */
  footAt(spot: Spot): Place | undefined {
    return this.view()
      ?.feetAt?.(spot)
      .find((foot) => gap(foot, this.tools.within(foot)) < 1);
  }

  private handleAt(spot: Spot, pointer: Pointer): Handle | undefined {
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
    const [feet = [], place] = [view.feetAt?.(spot), view.placeAt(spot)];
    const standing = things.filter(({ list }) => !["rivers", "lakes", "paths"].includes(list));
    return (
      feet.map((foot) => thingAt(standing, foot, 0)).find(Boolean) ??
      (place && thingAt(things, place, (this.pixelAt(spot) * GRAB[pointer]) / 2))
    );
  }
}
