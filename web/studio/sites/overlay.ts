import { gap, type Place } from "../recipes";
import { sidesOf } from "./geometry";
import type { SiteView, Spot } from "./views";

export const [WHITE, INK] = ["#ffffff", "#18211e"];
const DRAPE_STEPS = 100; // across the land
const [LONGEST_SCALE, SCALE_INSET] = [150, 20]; // pixels

/** A cleared canvas over a view, with dots and lines that lie on the ground. */
export class Overlay {
  protected readonly pen: CanvasRenderingContext2D;
  protected readonly spotOf: (place: Place) => Spot | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    view: SiteView,
    protected readonly size: Place,
  ) {
    const { clientWidth, clientHeight } = canvas;
    Object.assign(canvas, {
      width: clientWidth * devicePixelRatio,
      height: clientHeight * devicePixelRatio,
    });
    this.pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { lineCap: "round", lineJoin: "round" });
    this.spotOf = view.projection();
  }

  /** At the bottom right. Its length is 1, 2 or 5 times a power of ten. */
  protected scaleBar(): void {
    const { pen } = this;
    const metrePixels = gap(this.spotOf([0, 0]) as Spot, this.spotOf([1, 0]) as Spot);
    const most = LONGEST_SCALE / metrePixels;
    if (!Number.isFinite(most)) return;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = power * ([5, 2].find((each) => each * power <= most) ?? 1);
    const right = pen.canvas.clientWidth - SCALE_INSET;
    const [left, foot] = [right - metres * metrePixels, pen.canvas.clientHeight - SCALE_INSET];
    pen.fillStyle = `${INK}d9`;
    pen.beginPath();
    pen.roundRect(left - 10, foot - 22, right - left + 20, 32, 9);
    pen.fill();
    Object.assign(pen, { fillStyle: WHITE, strokeStyle: WHITE, lineWidth: 1.5 });
    Object.assign(pen, { font: "12px system-ui, sans-serif", textAlign: "center" });
    pen.stroke(new Path2D(`M${left} ${foot - 4}v6H${right}v-6`));
    pen.fillText(`${metres.toLocaleString()} m`, (left + right) / 2, foot - 5);
  }

  protected dot(
    spot: Spot | undefined,
    radius: number,
    fillStyle: string,
    strokeStyle: string,
    isBehind = false,
  ): void {
    if (!spot) return;
    const { pen } = this;
    Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 1.5 });
    pen.globalCompositeOperation = isBehind ? "destination-over" : "source-over";
    pen.beginPath();
    pen.arc(...spot, radius, 0, Math.PI * 2);
    pen.fill();
    pen.stroke();
    pen.globalCompositeOperation = "source-over";
  }

  /** In short steps, so that it follows the ground. */
  protected line(
    points: Place[],
    isClosed: boolean | undefined,
    colour: string,
    width: number,
    dashes: number[] = [],
    fill?: string,
  ): void {
    const { pen } = this;
    const places = sidesOf({ points, isClosed }).flatMap(([start, end]) => {
      const steps = Math.ceil((gap(start, end) / Math.max(...this.size)) * DRAPE_STEPS) || 1;
      const along = (axis: 0 | 1, step: number) =>
        start[axis] + ((end[axis] - start[axis]) * step) / steps;
      return Array.from(
        { length: steps + 1 },
        (_, step): Place => [along(0, step), along(1, step)],
      );
    });
    const spots = places.map(this.spotOf);
    pen.beginPath();
    spots.forEach((spot, index) => {
      if (spot) pen[spots[index - 1] ? "lineTo" : "moveTo"](...spot);
    });
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, fillStyle: fill });
    if (fill && spots.every(Boolean)) pen.fill();
    pen.setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }
}
