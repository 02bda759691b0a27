import type { Spot } from "./views";

// Two fingers must twist by this many radians before the view turns, since no pinch is straight.
const LEAST_TWIST = 0.2;

/** The fingers that are down, and how two of them turn about each other. */
export class Fingers {
  private readonly spots = new Map<number, Spot>();
  private twist = 0;

  get count(): number {
    return this.spots.size;
  }

  down({ pointerId, isPrimary }: PointerEvent, spot: Spot): void {
    if (isPrimary) this.spots.clear();
    this.spots.set(pointerId, spot);
    this.twist = 0;
  }

  /** Whether it was down. */
  up({ pointerId }: PointerEvent): boolean {
    return this.spots.delete(pointerId);
  }

  /** Gives the radians, clockwise, that the view should turn by. */
  move({ pointerId }: PointerEvent, spot: Spot): number {
    if (!this.spots.has(pointerId)) return 0;
    const before = this.bearing;
    this.spots.set(pointerId, spot);
    const turn = Math.asin(Math.sin(this.bearing - before));
    if (Math.abs(this.twist) >= LEAST_TWIST) return turn;
    this.twist += turn;
    return 0;
  }

  private get bearing(): number {
    const [first, second] = this.spots.values();
    return first && second ? Math.atan2(second[1] - first[1], second[0] - first[0]) : 0;
  }
}
