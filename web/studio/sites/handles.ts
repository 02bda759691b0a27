// The parts of things that can be dragged, and the edit that a drag makes.
import { gap, type Place } from "../recipes";
import type { Change } from "../work/changes";
import { middleOf, sidesOf } from "./geometry";
import { isSame, pathOf, type Thing } from "./things";
import type { Spot } from "./views";

const TURNING_REACH = 3; // in reaches of the building

export interface Handle {
  thing: Thing;
  at: Place;
  /** A sign moves the whole thing. A point moves alone, and a gap becomes a new point.
   * A rim sets the radius, or turns a building. */
  role: "sign" | "point" | "gap" | "rim";
  /** Among the thing's points. */
  index: number;
}

export function handlesOf(things: Thing[], selected?: Thing): Handle[] {
  return things.flatMap((thing): Handle[] => {
    const isLine = Boolean(thing.entry.points);
    const points = (isLine ? thing.points : []).map((at, index) => ({
      thing,
      at,
      index,
      role: "point" as const,
    }));
    const hasGaps = isSame(thing, selected) && thing.points.length < (thing.mostPoints ?? 0);
    const gaps = (hasGaps ? sidesOf(thing) : []).map((side, index) => ({
      thing,
      at: middleOf(side),
      index: index + 1,
      role: "gap" as const,
    }));
    // An open line's sign stands on one of its points.
    const signs =
      isLine && !thing.isClosed
        ? []
        : [{ thing, at: thing.anchor, index: 0, role: "sign" as const }];
    return [...signs, ...points, ...gaps, ...(isSame(thing, selected) ? rimOf(thing) : [])];
  });
}

function rimOf(thing: Thing): Handle[] {
  const { entry, anchor, reach } = thing;
  if (!("radius" in entry || "facing" in entry)) return [];
  const [turn, away] = [
    ((entry.facing ?? 90) * Math.PI) / 180,
    entry.radius ?? reach * TURNING_REACH,
  ];
  const at: Place = [anchor[0] + Math.sin(turn) * away, anchor[1] - Math.cos(turn) * away];
  return [{ thing, at, role: "rim", index: 0 }];
}

/** Whole degrees, clockwise from north. */
export const bearingOf = (from: Place, to: Place) =>
  Math.round((Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI + 360) % 360;

export function handleNear(
  handles: Handle[],
  spotOf: (place: Place) => Spot | undefined,
  spot: Spot,
  pixels: number,
): Handle | undefined {
  const ranked = handles.map((handle) => ({
    handle,
    gap: gap(spotOf(handle.at) ?? [Infinity, 0], spot),
  }));
  return ranked.filter((each) => each.gap < pixels).sort((one, other) => one.gap - other.gap)[0]
    ?.handle;
}

export function moving(
  { thing, at, role, index }: Handle,
  to: Place,
  within: (place: Place) => Place,
): Change {
  if (role === "rim") {
    return "facing" in thing.entry
      ? { path: [...pathOf(thing), "facing"], set: bearingOf(thing.anchor, to) }
      : { path: [...pathOf(thing), "radius"], set: Math.max(Math.round(gap(thing.anchor, to)), 1) };
  }
  if (!thing.entry.points) return { path: [...pathOf(thing), "at"], set: to };
  const points = [...thing.points];
  const shifted = ([x, y]: Place) => within([x + to[0] - at[0], y + to[1] - at[1]]);
  if (role !== "sign") points.splice(index, role === "gap" ? 0 : 1, to);
  return {
    path: [...pathOf(thing), "points"],
    set: role === "sign" ? points.map(shifted) : points,
  };
}
