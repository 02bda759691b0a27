import type { Recipe } from "../recipes";

export interface Tool {
  list?: string;
  gesture: "grab" | "line" | "tap" | "brush";
  hint: string;
  /** The dry ground that it needs, in metres. */
  room?: number;
  entry?: (radius: number, design: string) => Recipe;
}

const line = (list: string, entry: Recipe): Tool => ({
  list,
  gesture: "line",
  hint: "Tap its points, then Finish.",
  entry: () => entry,
});
const tap = (list: string, entry: Tool["entry"], room?: number): Tool => ({
  list,
  gesture: "tap",
  hint: "Tap to place one.",
  entry,
  room,
});
const brush = (tool: string): Tool => ({
  list: "strokes",
  gesture: "brush",
  hint: "Drag over the land.",
  entry: (radius) => ({ tool, radius, height: radius / 4 }),
});

export const TOOLS: Record<string, Tool> = {
  move: { gesture: "grab", hint: "Drag any dot." },
  river: line("rivers", { width: 10 }),
  stream: line("rivers", { width: 4, depth: 0.5 }),
  lake: tap("lakes", (radius) => ({ radius })),
  bridge: tap("bridges", () => ({})),
  plant: tap("plants", (_, design) => ({ design }), 1),
  grove: tap("groves", (radius, design) => ({ design, radius }), 1),
  bed: tap("beds", () => ({}), 2),
  hedge: { ...line("hedges", {}), room: 1 },
  house: tap("buildings", () => ({ form: "house" }), 5),
  raise: brush("raise"),
  lower: brush("lower"),
  flatten: brush("flatten"),
  smooth: brush("smooth"),
  erase: { gesture: "grab", hint: "Tap a dot to remove what it belongs to." },
};
