import { isDialogOpen } from "../parts/dialog";
import type { Input } from "./input";
import type { Spot } from "./views";

const [ARROW_PIXELS, TURN_DEGREES] = [14, 15];
const ZOOM_KEYS: Record<string, number> = { "+": -200, "=": -200, "-": 200 }; // as turns of the wheel
const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The keys that work the tools, and those that stand for a mouse. */
export class Keys {
  constructor(private readonly input: Input) {
    addEventListener("keydown", this.onKey, { capture: true });
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const isTyping = (event.target as Element).matches("input:not([type=range]), select, textarea");
    if (!this.input.view() || isTyping || isDialogOpen()) return;
    if (!this.toolKey(event) && !(event.target === this.input.frame && this.cursorKey(event.key)))
      return;
    event.preventDefault();
    event.stopPropagation();
  };

  /** These work wherever the focus is. Each gives whether it took the key. */
  private toolKey({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
    const { input } = this;
    const { tools } = input;
    const [selected, isDrawing] = [tools.selected.value, tools.pending.value.length > 0];
    const isDeleting = key === "Delete" || key === "Backspace";
    const isLine = tools.kit.tool.gesture === "line" && (isDrawing || target === this.input.frame);
    if (isDrawing && (isDeleting || (key === "z" && (ctrlKey || metaKey))))
      void tools.dropLastPoint();
    else if (ctrlKey || metaKey) return false;
    else if (key === "Enter" && isLine) void tools.finish();
    else if (key === "Escape" && (isDrawing || input.press)) {
      input.callOff();
      tools.cancel();
    } else if (key === "Escape") void tools.pick("select");
    else if (isDeleting && selected) void tools.remove(selected);
    else if (key.toLowerCase() === "r" && tools.kit.tool.ranges?.facing) {
      const turn = key === "r" ? TURN_DEGREES : 360 - TURN_DEGREES;
      tools.kit.set("facing", (tools.kit.entry.facing + turn) % 360);
      input.hover(input.spot);
    } else return false;
    return true;
  }

  /** The arrows, Space, + and - stand for a mouse. */
  private cursorKey(key: string): boolean {
    const { input } = this;
    const [x, y] = input.spot ?? [input.frame.clientWidth / 2, input.frame.clientHeight / 2];
    const arrow = ARROWS[key];
    if (arrow) input.move([x + arrow[0] * ARROW_PIXELS, y + arrow[1] * ARROW_PIXELS]);
    const deltaY = ZOOM_KEYS[key];
    if (deltaY) {
      const { left, top } = input.frame.getBoundingClientRect();
      input
        .view()
        ?.element.dispatchEvent(
          new WheelEvent("wheel", { deltaY, clientX: left + x, clientY: top + y }),
        );
    }
    if (key !== " ") return Boolean(arrow || deltaY);
    const wasHeld = Boolean(input.press);
    if (!wasHeld) input.down([x, y], "mouse");
    const isHeld = input.press?.handle || input.tools.kit.tool.gesture === "brush";
    if (wasHeld || !isHeld) input.up(performance.now());
    return true;
  }
}
