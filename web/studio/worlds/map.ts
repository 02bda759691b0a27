import type { Place } from "../recipes";
import { Panning } from "./panning";

/** How cells lie on the map's picture. */
export interface Projection {
  scale: number;
  margin: number;
}

/** The map's picture, which pans and zooms, and the ring round one cell. */
export class WorldMap {
  readonly element = document.createElement("div");
  private readonly picture = new Image();
  private readonly ring = document.createElement("div");
  private readonly panning: Panning;
  private projection: Projection = { scale: 1, margin: 0 };

  /** `onTap` is given a place in cells, and how many pixels of the screen a cell takes. */
  constructor(onTap: (place: Place, cellPixels: number) => void) {
    const sheet = document.createElement("div");
    sheet.className = "sheet";
    Object.assign(this.picture, { alt: "The world's map", draggable: false, hidden: true });
    Object.assign(this.ring, { className: "ring", hidden: true });
    Object.assign(this.element, { className: "map", tabIndex: 0, ariaLabel: "Map" });
    sheet.append(this.picture, this.ring);
    this.element.append(sheet);
    this.panning = new Panning(this.element, sheet, ([x, y]) => {
      const { scale, margin } = this.projection;
      onTap([(x - margin) / scale - 0.5, (y - margin) / scale - 0.5], scale * this.panning.zoom);
    });
    new ResizeObserver(() => this.panning.fit()).observe(this.element);
  }

  async show(svg: string, projection: Projection): Promise<void> {
    URL.revokeObjectURL(this.picture.src);
    this.picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    await this.picture.decode();
    this.picture.hidden = false;
    this.projection = projection;
    this.panning.fit();
  }

  encircle(cell?: Place): void {
    const { scale, margin } = this.projection;
    const [left, top] = (cell ?? []).map((each) => `${(each + 0.5) * scale + margin}px`);
    Object.assign(this.ring.style, { left, top });
    this.ring.hidden = !cell;
  }
}
