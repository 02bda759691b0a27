// A map's SVG, shown as pixels. Its long clipped outlines are drawn by the processor, and once: as
// an image they would be drawn again at every move, which takes minutes with no graphics card.

const WHOLE_SHARPNESS = 1.5; // pixels to each of the picture's own
const REST_MILLISECONDS = 200;

export class Raster {
  private readonly whole = Object.assign(document.createElement("canvas"), {
    role: "img",
    ariaLabel: "The world's map",
  });
  /** The part in sight, as sharp as the screen, once the map is enlarged and at rest. */
  private readonly detail = document.createElement("canvas");
  private picture?: HTMLImageElement;
  private timer = 0;

  constructor(
    private readonly frame: HTMLElement,
    private readonly sheet: HTMLElement,
  ) {
    sheet.append(this.whole, this.detail);
  }

  async show(svg: string): Promise<void> {
    const picture = new Image();
    picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    await picture.decode();
    if (this.picture) URL.revokeObjectURL(this.picture.src);
    this.picture = picture;
    const { width, height } = picture;
    Object.assign(this.sheet.style, { width: `${width}px`, height: `${height}px` });
    this.draw(this.whole, new DOMRect(0, 0, width, height), WHOLE_SHARPNESS);
    this.sharpen();
  }

  moved(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.sharpen(), REST_MILLISECONDS);
  }

  private sharpen(): void {
    const [frame, sheet] = [this.frame.getBoundingClientRect(), this.sheet.getBoundingClientRect()];
    const zoom = sheet.width / this.sheet.offsetWidth;
    this.detail.hidden = !(zoom * devicePixelRatio > WHOLE_SHARPNESS);
    if (this.detail.hidden) return;
    const [left, top] = [(frame.x - sheet.x) / zoom, (frame.y - sheet.y) / zoom];
    const inSight = new DOMRect(left, top, frame.width / zoom, frame.height / zoom);
    this.draw(this.detail, inSight, zoom * devicePixelRatio);
  }

  private draw(canvas: HTMLCanvasElement, { x, y, width, height }: DOMRect, scale: number): void {
    Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
    const place = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(canvas.style, place);
    // A canvas that is to be read is kept off the graphics card.
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    pen?.scale(canvas.width / width, canvas.height / height);
    if (this.picture) pen?.drawImage(this.picture, -x, -y);
  }
}
