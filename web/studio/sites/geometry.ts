// Lines and outlines on the land.
import { gap, type Place } from "../recipes";

export function middleOf(points: Place[]): Place {
  const mean = (axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** Each side of its line, as its two ends. */
export function sidesOf({
  points,
  isClosed,
}: {
  points: Place[];
  isClosed?: boolean;
}): [Place, Place][] {
  const ends = [...points.slice(1), ...(isClosed ? points.slice(0, 1) : [])];
  return ends.map((end, index) => [points[index] as Place, end]);
}

export function gapToSide([start, end]: [Place, Place], [x, y]: Place): number {
  const [east, south] = [end[0] - start[0], end[1] - start[1]];
  const ahead = ((x - start[0]) * east + (y - start[1]) * south) / (east ** 2 + south ** 2 || 1);
  const along = Math.min(Math.max(ahead, 0), 1);
  return gap([start[0] + east * along, start[1] + south * along], [x, y]);
}

/** By the even-odd rule. */
export function isWithin(sides: [Place, Place][], [x, y]: Place): boolean {
  const crossed = sides.filter(
    ([[x0, y0], [x1, y1]]) => y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0),
  );
  return crossed.length % 2 === 1;
}

/** The points that keep a line within `tolerance` of its course, by Douglas and Peucker. */
export function simplified(points: Place[], tolerance: number): Place[] {
  if (points.length < 3) return points;
  const chord = [points[0], points.at(-1)] as [Place, Place];
  const gaps = points.map((point) => gapToSide(chord, point));
  const widest = Math.max(...gaps);
  if (widest <= tolerance) return chord;
  const split = gaps.indexOf(widest);
  return [
    ...simplified(points.slice(0, split + 1), tolerance),
    ...simplified(points.slice(split), tolerance).slice(1),
  ];
}

/** Its sides run east and south. */
export const rectangleAcross = ([x0, y0]: Place, [x1, y1]: Place): Place[] => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];
