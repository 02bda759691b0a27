import { signal } from "@preact/signals";
import { isDialogOpen } from "../parts/dialog";
import { gap, type Place } from "../recipes";
import { tell } from "../status";
import { Aim, GRAB, type Pointer } from "./aim";
import type { Handle } from "./handles";
import type { Thing } from "./things";
import type { Tools } from "./tools";
import type { SiteView, Spot } from "./views";

const TAP_SLIP = { mouse: 5, touch: 10 }; // pixels
const DOUBLE_TAP_MILLISECONDS = 400;
const [ARROW_PIXELS, TURN_DEGREES] = [14, 15];
const ZOOM_KEYS: Record<string, number> = { "+": -200, "=": -200, "-": 200 }; // as turns of the wheel
const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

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

/** Shares the mouse, fingers and keys between the tools and the view's own camera. */
export class Input {
  /** What a tap would select or erase. */
  readonly pointedAt = signal<Thing | undefined>(undefined);
  private readonly fingers = new Set<number>();
  private readonly aim: Aim;
  private press?: Press;
  private lastTap = { spot: [Infinity, 0] as Spot, time: 0, tool: "" };
  private spot?: Spot;

  /** `view` gives nothing while the tools are put away, as they are on a walk. */
  constructor(
    private readonly frame: HTMLElement,
    private readonly tools: Tools,
    private readonly view: () => SiteView | undefined,
  ) {
    this.aim = new Aim(tools, view);
    // In the capture phase, so that a move can be kept from the camera.
    const capture = { capture: true };
    frame.addEventListener("pointerdown", this.onDown, capture);
    addEventListener("pointermove", this.onMove, capture);
    addEventListener("pointerup", this.onUp, capture);
    addEventListener("pointercancel", this.onUp, capture);
    addEventListener("keydown", this.onKey, capture);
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
    if (event.isPrimary) this.fingers.clear();
    this.fingers.add(event.pointerId);
    // A second finger means the camera, so what the first began is called off.
    if (this.fingers.size > 1) this.callOff();
    else if (!event.button && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      this.down(this.spotOf(event), event.pointerType === "mouse" ? "mouse" : "touch");
    }
  };

  private readonly onMove = (event: PointerEvent): void => {
    if (this.press?.isTaken) event.stopPropagation();
    if (this.press || (!event.buttons && this.frame.contains(event.target as Node)))
      this.move(this.spotOf(event));
  };

  private readonly onUp = (event: PointerEvent): void => {
    if (!this.fingers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") this.callOff();
    else this.up(event.timeStamp);
    if (event.pointerType === "touch") this.hover(undefined);
  };

  private down(start: Spot, pointer: Pointer): void {
    const [{ tools }, view] = [this, this.view()];
    if (!view) return;
    const { gesture } = tools.kit.tool;
    const place = this.aim.placeAt(start);
    const handle = gesture === "select" ? this.aim.handleAt(start, pointer) : undefined;
    const [x, y] = (handle && view.projection()(handle.at)) ?? start;
    const isTaken = Boolean(handle || (gesture === "brush" && place));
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

  private move(spot: Spot): void {
    const { press, tools } = this;
    if (!press) {
      this.hover(spot);
      return;
    }
    if (!press.hasMoved && gap(spot, press.start) < TAP_SLIP[press.pointer]) return;
    const first = this.aim.placeAt(press.start, true);
    if (press.isTaken && !press.hasMoved && first) tools.grab(first, press.handle);
    press.hasMoved = true;
    this.spot = spot;
    const place = this.aim.placeAt([spot[0] + press.offset[0], spot[1] + press.offset[1]], true);
    if (press.isTaken && place) tools.drag(place);
  }

  private up(time: number): void {
    const { press, tools } = this;
    this.press = undefined;
    if (press && !press.hasMoved) this.tap(press, time);
    else if (press?.isTaken) void tools.release();
  }

  private tap({ start: spot, pointer, handle }: Press, time: number): void {
    const { tools, lastTap } = this;
    const [{ gesture }, tool, place] = [
      tools.kit.tool,
      tools.kit.name.value,
      this.aim.placeAt(spot),
    ];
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
      const thing = !isDouble && this.aim.thingAt(spot, pointer);
      if (thing) void tools.remove(thing);
      else if (!isDouble && this.view()?.footAt?.(spot))
        tell("That grew by itself. Change the recipe's Stands, or build over it.");
      this.pointedAt.value = undefined;
    } else if (gesture === "brush") {
      if (place) tools.grab(place);
      void tools.release();
    } else if (gesture === "line" && (isDouble || isOn(pending.at(-1)))) void tools.finish();
    else if (pending.length > 2 && isOn(pending[0]) && tools.kit.tool.list !== "rivers")
      void tools.finish(true);
    else if (!place) tell("That is past the land's edge, which is the dotted line.", true);
    else if (!isDouble) void tools.put(place);
  }

  private callOff(): void {
    if (this.press?.isTaken) this.tools.cancel();
    this.press = undefined;
  }

  private hover(spot?: Spot): void {
    const isPicking = !this.tools.kit.tool.list;
    this.spot = spot;
    this.tools.hover(spot && this.aim.placeAt(spot));
    this.pointedAt.value = spot && isPicking ? this.aim.thingAt(spot, "mouse") : undefined;
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const isTyping = (event.target as Element).matches("input:not([type=range]), select, textarea");
    if (!this.view() || isTyping || isDialogOpen()) return;
    if (!this.toolKey(event) && !(event.target === this.frame && this.cursorKey(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
  };

  /** These work wherever the focus is. Each gives whether it took the key. */
  private toolKey({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
    const { tools } = this;
    const [selected, isDrawing] = [tools.selected.value, tools.pending.value.length > 0];
    const isDeleting = key === "Delete" || key === "Backspace";
    const isLine = tools.kit.tool.gesture === "line" && (isDrawing || target === this.frame);
    if (isDrawing && (isDeleting || (key === "z" && (ctrlKey || metaKey))))
      void tools.dropLastPoint();
    else if (ctrlKey || metaKey) return false;
    else if (key === "Enter" && isLine) void tools.finish();
    else if (key === "Escape" && (isDrawing || this.press)) {
      tools.cancel();
      this.press = undefined;
    } else if (key === "Escape") void tools.pick("select");
    else if (isDeleting && selected) void tools.remove(selected);
    else if (key.toLowerCase() === "r" && tools.kit.tool.ranges?.facing) {
      const turn = key === "r" ? TURN_DEGREES : 360 - TURN_DEGREES;
      tools.kit.set("facing", (tools.kit.entry.facing + turn) % 360);
      this.hover(this.spot);
    } else return false;
    return true;
  }

  /** The arrows, Space, + and - stand for a mouse. */
  private cursorKey(key: string): boolean {
    const [x, y] = this.spot ?? [this.frame.clientWidth / 2, this.frame.clientHeight / 2];
    const arrow = ARROWS[key];
    if (arrow) this.move([x + arrow[0] * ARROW_PIXELS, y + arrow[1] * ARROW_PIXELS]);
    const deltaY = ZOOM_KEYS[key];
    if (deltaY) {
      const { left, top } = this.frame.getBoundingClientRect();
      this.view()?.element.dispatchEvent(
        new WheelEvent("wheel", { deltaY, clientX: left + x, clientY: top + y }),
      );
    }
    if (key !== " ") return Boolean(arrow || deltaY);
    const wasHeld = Boolean(this.press);
    if (!wasHeld) this.down([x, y], "mouse");
    if (wasHeld || !this.press?.isTaken) this.up(performance.now());
    return true;
  }
}
