import { signal } from "@preact/signals";
import { gap, type Place } from "../recipes";
import { tell } from "../status";
import { Aim, GRAB, type Pointer } from "./aim";
import { Fingers } from "./fingers";
import type { Handle } from "./handles";
import type { Thing } from "./things";
import type { Tools } from "./tools";
import type { SiteView, Spot } from "./views";

const TAP_SLIP = { mouse: 5, touch: 10 }; // pixels
const LEAST_STROKE = 16; // pixels; a shorter drag with a line's tool is a tap that slipped
const DOUBLE_TAP_MILLISECONDS = 400;
interface Press {
  start: Spot;
  pointer: Pointer;
  /** A tool has it, and the camera is not told of its moves. */
  isTaken: boolean;
  hasMoved: boolean;
  handle?: Handle;
  /** From the pointer to the handle, so that the handle does not jump. */
  offset: Spot;
}

/** Shares the mouse and fingers between the tools and the view's own camera. */
export class Input {
  /** What a tap would select or erase. */
  readonly pointedAt = signal<Thing | undefined>(undefined);
  press?: Press;
  spot?: Spot;
  private readonly fingers = new Fingers();
  private readonly aim: Aim;
  private lastTap = { spot: [Infinity, 0] as Spot, time: 0, tool: "" };

  /** `view` gives nothing while the tools are put away, as they are on a walk. */
  constructor(
    readonly frame: HTMLElement,
    readonly tools: Tools,
    readonly view: () => SiteView | undefined,
  ) {
    this.aim = new Aim(tools, view);
    // In the capture phase, so that a move can be kept from the camera.
    const capture = { capture: true };
    frame.addEventListener("pointerdown", this.onDown, capture);
    addEventListener("pointermove", this.onMove, capture);
    addEventListener("pointerup", this.onUp, capture);
    addEventListener("pointercancel", this.onUp, capture);
    frame.addEventListener("pointerleave", () => this.press || this.hover(undefined));
    // A tap may bring up a sheet under the finger, which its click would then press.
    frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    frame.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  private spotOf({ clientX, clientY }: PointerEvent): Spot {
    const { left, top } = this.frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private readonly onDown = (event: PointerEvent): void => {
    this.fingers.down(event, this.spotOf(event));
    // A second finger means the camera, so what the first began is called off.
    if (this.fingers.count > 1) this.callOff();
    else if (!event.button && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      this.down(this.spotOf(event), event.pointerType === "mouse" ? "mouse" : "touch");
    }
  };

  private readonly onMove = (event: PointerEvent): void => {
    const twist = this.fingers.move(event, this.spotOf(event));
    if (twist) this.view()?.turn?.(twist);
    if (this.press?.isTaken) event.stopPropagation();
    if (this.press || (!event.buttons && this.frame.contains(event.target as Node)))
      this.move(this.spotOf(event));
  };

  private readonly onUp = (event: PointerEvent): void => {
    if (!this.fingers.up(event)) return;
    if (event.type === "pointercancel") this.callOff();
    else this.up(event.timeStamp);
    if (event.pointerType === "touch") this.hover(undefined);
  };

  down(start: Spot, pointer: Pointer): void {
    const [{ tools }, view] = [this, this.view()];
    if (!view) return;
    const { gesture, list } = tools.kit.tool;
    const place = this.aim.placeAt(start);
    const handle = gesture === "select" ? this.aim.grabbedAt(start, pointer) : undefined;
    const [x, y] = (handle && view.projection()(handle.at)) ?? start;
    const isTaken = Boolean(handle || list);
    this.press = {
      start,
      pointer,
      isTaken,
      hasMoved: false,
      handle,
      offset: [x - start[0], y - start[1]],
    };
    // A finger may be the first of a pinch, so its stroke starts only when it moves or lifts.
    if (gesture === "brush" && place && pointer === "mouse") tools.grab(place);
  }

  move(spot: Spot): void {
    const { press, tools } = this;
    if (!press) {
      this.hover(spot);
      return;
    }
    const slip = tools.kit.tool.gesture === "line" ? LEAST_STROKE : TAP_SLIP[press.pointer];
    if (!press.hasMoved && gap(spot, press.start) < slip) return;
    if (press.isTaken && !press.hasMoved) this.drag(press, press.start);
    press.hasMoved = true;
    this.spot = spot;
    if (press.isTaken) this.drag(press, [spot[0] + press.offset[0], spot[1] + press.offset[1]]);
  }

  /** A thing that is put down by a tap is carried by a drag, but a grove is sized by one. */
  private drag({ start, hasMoved, handle }: Press, spot: Spot): void {
    const { tools, aim } = this;
    const { gesture, list } = tools.kit.tool;
    const place = aim.placeAt(spot, gesture !== "tap" || list === "groves");
    const from = list === "groves" && aim.placeAt(start, true);
    if (from && place) tools.span(from, place);
    else if (gesture === "tap") tools.hover(place);
    else if (!place) return;
    else if (gesture === "line") tools.trace(place, aim.pixelAt(hasMoved ? spot : start));
    else if (hasMoved) tools.drag(place);
    else tools.grab(place, handle);
  }

  up(time: number): void {
    const { press, tools } = this;
    const { gesture } = tools.kit.tool;
    this.press = undefined;
    if (press && !press.hasMoved) this.tap(press, time);
    else if (!press?.isTaken) return;
    else if (gesture === "line") void tools.finishTracing();
    else if (gesture === "tap") this.put(tools.cursor.value);
    else void tools.release();
  }

  private put(place?: Place): void {
    if (place) void this.tools.put(place);
    else tell("That is past the land's edge, which is the dotted line.", true);
  }

  private erase(spot: Spot, pointer: Pointer): void {
    const [thing, foot] = [this.aim.thingAt(spot, pointer), this.aim.footAt(spot)];
    if (thing) void this.tools.remove(thing);
    else if (foot) void this.tools.clear(foot);
    else if (this.view()?.feetAt) tell("There is nothing there to erase.");
    else tell("Nothing of yours is there. A wild plant can be erased in 3D.");
    this.pointedAt.value = undefined;
  }

  private tap({ start: spot, pointer, handle }: Press, time: number): void {
    const { tools, lastTap } = this;
    const [{ gesture, list }, tool] = [tools.kit.tool, tools.kit.name.value];
    // A river or a path that is tapped beyond the land runs to its edge.
    const place = this.aim.placeAt(spot, list === "rivers" || list === "paths");
    const isDouble =
      tool === lastTap.tool &&
      time - lastTap.time < DOUBLE_TAP_MILLISECONDS &&
      gap(spot, lastTap.spot) < TAP_SLIP[pointer];
    this.lastTap = { spot, time, tool };
    const pending = tools.pending.value;
    const isOn = (point?: Place) =>
      point && gap(this.view()?.projection()(point) ?? [Infinity, 0], spot) < GRAB[pointer] / 2;
    if (gesture === "select") {
      if (isDouble && handle?.role === "point") tools.removePoint(handle);
      else tools.select(this.aim.thingAt(spot, pointer));
    } else if (gesture === "erase") {
      if (!isDouble) this.erase(spot, pointer);
    } else if (gesture === "brush") {
      if (place) tools.grab(place);
      void tools.release();
    } else if (gesture === "line" && (isDouble || isOn(pending.at(-1)))) void tools.finish();
    else if (pending.length > 2 && isOn(pending[0]) && list !== "rivers") void tools.finish(true);
    else if (!isDouble) this.put(place);
  }

  callOff(): void {
    if (this.press?.isTaken) this.tools.letGo();
    this.press = undefined;
  }

  hover(spot?: Spot): void {
    const isPicking = !this.tools.kit.tool.list;
    this.spot = spot;
    this.tools.hover(spot && this.aim.placeAt(spot));
    this.pointedAt.value = spot && isPicking ? this.aim.thingAt(spot, "mouse") : undefined;
  }
}
