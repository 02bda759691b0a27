// A line that is drawn freehand, as the few points that a recipe keeps of it.
import { gap, type Place } from "../recipes";
import { rectangleAcross, simplified } from "./geometry";
import type { ListTraits } from "./tool-table";

// In pixels: how far it may stray from the hand, and how near its start it must end to be closed.
const [CURVED_TOLERANCE, CORNERED_TOLERANCE, CLOSING_GAP] = [4, 9, 24];

/** `pixel` is in metres. A straight drag gives an outline the rectangle that it lies across. */
export function traced(hand: Place[], pixel: number, traits: ListTraits, room: number): Place[] {
  let tolerance = pixel * (traits.hasCorners ? CORNERED_TOLERANCE : CURVED_TOLERANCE);
  let points = simplified(hand, tolerance);
  while (points.length > Math.max(room, 2)) {
    tolerance *= 1.5;
    points = simplified(hand, tolerance);
  }
  const [first, last] = [points[0], points.at(-1)] as [Place, Place];
  if (traits.isClosed && points.length === 2) return rectangleAcross(first, last);
  const isLoop = traits.hasCorners && points.length > 3 && gap(first, last) < pixel * CLOSING_GAP;
  return isLoop ? [...points.slice(0, -1), ...(traits.isClosed ? [] : [first])] : points;
}
