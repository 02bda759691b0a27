import { gap, type Place } from "../recipes";

const MOST_ZOOM = 12;
// A press that moves fewer pixels than this is a tap.
const TAP_PIXELS = 6;
const KEYS: Record<string, [number, number, number]> = {
  ArrowLeft: [60, 0, 1],
  ArrowRight: [-60, 0, 1],
  ArrowUp: [0, 60, 1],
  ArrowDown: [0, -60, 1],
  "+": [0, 0, 1.3],
  "=": [0, 0, 1.3],
  "-": [0, 0, 1 / 1.3],
};

/** Pans and zooms `sheet` within `frame`, by mouse, fingers or keys. */
export class Panning {
  zoom = 1;
  private x = 0;
  private y = 0;
  private least = 0.1;
  private travel = 0;
  private fitted = "";
  private readonly fingers = new Map<number, Place>();

  constructor(
    private readonly frame: HTMLElement,
    private readonly sheet: HTMLElement,
    private readonly onMove: () => void,
    onTap?: (at: Place) => void,
  ) {
    new ResizeObserver(() => this.fit()).observe(frame);
    const placeOf = ({ clientX, clientY }: MouseEvent): Place => {
      const { left, top } = frame.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };
    frame.onpointerdown = (event) => {
      frame.setPointerCapture(event.pointerId);
      // Neither a second finger nor another button makes a tap.
      this.travel = this.fingers.size || event.button ? TAP_PIXELS : 0;
      this.fingers.set(event.pointerId, placeOf(event));
    };
    frame.onpointermove = (event) => this.drag(event.pointerId, placeOf(event));
    frame.onpointercancel = (event) => this.fingers.delete(event.pointerId);
    frame.onpointerup = (event) => {
      if (this.fingers.delete(event.pointerId) && this.travel < TAP_PIXELS) {
        onTap?.(this.onSheet(event));
      }
    };
    frame.onwheel = (event) => {
      event.preventDefault();
      this.move(0, 0, 0.998 ** event.deltaY, placeOf(event));
    };
    frame.onkeydown = ({ key }) => KEYS[key] && this.move(...KEYS[key], this.middle);
  }

  private get middle(): Place {
    return [this.frame.clientWidth / 2, this.frame.clientHeight / 2];
  }

  /** In the sheet's own pixels. */
  onSheet({ clientX, clientY }: MouseEvent): Place {
    const { left, top } = this.sheet.getBoundingClientRect();
    return [(clientX - left) / this.zoom, (clientY - top) / this.zoom];
  }

  zoomBy(factor: number): void {
    this.move(0, 0, factor, this.middle);
  }

  /** Brings a spot of the sheet to the middle, at least so many times larger than the whole. */
  centre([x, y]: Place, enlargement: number): void {
    this.zoomBy(Math.max((this.least * enlargement) / this.zoom, 1));
    const [across, down] = this.middle;
    this.move(across - this.x - x * this.zoom, down - this.y - y * this.zoom, 1, [0, 0]);
  }

  showAll(): void {
    this.fitted = "";
    this.fit();
  }

  /** Shows the whole sheet, if it or the frame has changed size. */
  fit(): void {
    const [{ clientWidth, clientHeight }, { offsetWidth, offsetHeight }] = [this.frame, this.sheet];
    // A new name can add a line to a map's legend, and that is no cause to lose one's place.
    const isZoomed = this.zoom > this.least * 1.01;
    const sizes = `${[clientWidth, clientHeight, offsetWidth]}`;
    if (isZoomed && this.fitted.startsWith(sizes)) return;
    if (!offsetWidth || `${[sizes, offsetHeight]}` === this.fitted) return;
    this.fitted = `${[sizes, offsetHeight]}`;
    this.zoom = this.least =
      Math.min(clientWidth / offsetWidth, clientHeight / offsetHeight) * 0.98;
    [this.x, this.y] = [
      (clientWidth - offsetWidth * this.zoom) / 2,
      (clientHeight - offsetHeight * this.zoom) / 2,
    ];
    this.move(0, 0, 1, [0, 0]);
  }

  private drag(finger: number, at: Place): void {
    const before = this.fingers.get(finger);
    if (!before) return;
    const other = [...this.fingers].find(([each]) => each !== finger)?.[1];
    this.fingers.set(finger, at);
    this.travel += gap(at, before);
    if (other) this.move(0, 0, gap(at, other) / (gap(before, other) || 1), other);
    else this.move(at[0] - before[0], at[1] - before[1], 1, at);
  }

  private move(right: number, down: number, factor: number, [x, y]: Place): void {
    const zoom = Math.min(Math.max(this.zoom * factor, this.least), MOST_ZOOM);
    this.x = x - ((x - this.x) * zoom) / this.zoom + right;
    this.y = y - ((y - this.y) * zoom) / this.zoom + down;
    this.zoom = zoom;
    // The frame's middle stays on the sheet, so that it cannot be lost.
    const [middleX, middleY] = this.middle;
    this.x = Math.min(Math.max(this.x, middleX - this.sheet.offsetWidth * zoom), middleX);
    this.y = Math.min(Math.max(this.y, middleY - this.sheet.offsetHeight * zoom), middleY);
    this.sheet.style.setProperty("--zoom", `${zoom}`);
    this.sheet.style.transform = `translate(${this.x}px, ${this.y}px) scale(${zoom})`;
    queueMicrotask(this.onMove); // What moved it may be the very thing that this redraws.
  }
}
