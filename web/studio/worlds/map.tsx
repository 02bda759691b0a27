import { render } from "preact";
import { Panning } from "../parts/panning";
import type { Box, Place } from "../recipes";
import { type Label, labelsOf, textsAt } from "./labels";
import { Raster } from "./raster";

/** How cells lie on the map's picture. */
export interface Projection {
  scale: number;
  margin: number;
}

/** What is drawn over the map at a cell. */
export interface Mark {
  kind: "ring" | "pin" | "secret";
  cell: Place;
  label?: string;
}

interface Hands {
  /** It is given a place in cells, the screen's pixels to a cell, and the names written there. */
  onTap(place: Place, cellPixels: number, names: string[]): void;
  /** Whether a drag draws a region, and does not pan. */
  isCropping(): boolean;
  /** Its corners are in cells, from the corner of the first. */
  onCrop(from: Place, to: Place, isOver: boolean): void;
}

const FOUND_ENLARGEMENT = 2.5;

/** The map's picture, which pans and zooms, and the marks on it. */
export class WorldMap {
  readonly element = document.createElement("div");
  readonly panning: Panning;
  private readonly raster: Raster;
  private readonly marks = document.createElement("div");
  private projection: Projection = { scale: 1, margin: 0 };
  private labels: Label[] = [];

  constructor(hands: Hands) {
    const sheet = document.createElement("div");
    sheet.className = "sheet";
    Object.assign(this.element, { className: "map empty", tabIndex: 0, ariaLabel: "Map" });
    this.element.dataset.waiting = "Growing the world…";
    this.raster = new Raster(this.element, sheet);
    sheet.append(this.marks);
    this.element.append(sheet);
    this.panning = new Panning(
      this.element,
      sheet,
      () => this.raster.moved(),
      (spot) => {
        const [x, y] = this.inCells(spot);
        const cellPixels = this.projection.scale * this.panning.zoom;
        hands.onTap([x - 0.5, y - 0.5], cellPixels, textsAt(this.labels, spot));
      },
    );
    this.cropBy(sheet, hands);
  }

  async show(svg: string, projection: Projection): Promise<void> {
    await this.raster.show(svg);
    this.element.classList.remove("empty");
    this.projection = projection;
    this.labels = labelsOf(svg);
    this.panning.fit();
  }

  panTo([column, row]: Place): void {
    this.panning.centre(this.onSheet([column + 0.5, row + 0.5]), FOUND_ENLARGEMENT);
  }

  mark(marks: Mark[], region?: Box): void {
    const [left, top] = this.onSheet([region?.[0] ?? 0, region?.[1] ?? 0]);
    const [right, bottom] = this.onSheet([region?.[2] ?? 0, region?.[3] ?? 0]);
    const [width, height] = [`${right - left}px`, `${bottom - top}px`];
    render(
      <>
        {region && (
          <div class="region" style={{ left: `${left}px`, top: `${top}px`, width, height }} />
        )}
        {marks.map(({ kind, cell: [column, row], label }, index) => {
          const [x, y] = this.onSheet([column + 0.5, row + 0.5]);
          return (
            <div key={index} class={`mark ${kind}`} style={{ left: `${x}px`, top: `${y}px` }}>
              {label && <span>{label}</span>}
            </div>
          );
        })}
      </>,
      this.marks,
    );
  }

  /** The sheet hears of a press before the frame does, and keeps it from panning. */
  private cropBy(sheet: HTMLElement, hands: Hands): void {
    let from: Place | undefined;
    const placeOf = (event: PointerEvent) => this.inCells(this.panning.onSheet(event));
    sheet.onpointerdown = (event) => {
      if (!hands.isCropping() || event.button || !event.isPrimary) return;
      event.stopPropagation();
      sheet.setPointerCapture(event.pointerId);
      from = placeOf(event);
    };
    sheet.onpointermove = (event) =>
      from && event.isPrimary && hands.onCrop(from, placeOf(event), false);
    sheet.onpointerup = sheet.onpointercancel = (event) => {
      if (!from || !event.isPrimary) return;
      hands.onCrop(from, placeOf(event), true);
      from = undefined;
    };
  }

  private onSheet(place: Place): Place {
    const { scale, margin } = this.projection;
    return place.map((each) => each * scale + margin) as Place;
  }

  private inCells(spot: Place): Place {
    const { scale, margin } = this.projection;
    return spot.map((each) => (each - margin) / scale) as Place;
  }
}
