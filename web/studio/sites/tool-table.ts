import type { Recipe } from "../recipes";

export interface Range {
  least: number;
  most: number;
  step: number;
  usual: number;
  /** These are for land of the usual size, and grow or shrink with it. */
  isRelative?: boolean;
}

export interface Tool {
  gesture: "select" | "erase" | "line" | "tap" | "brush";
  hint: string;
  /** The recipe's list that it adds to, and the fields that it always gives an entry. */
  list?: string;
  entry?: Recipe;
  /** The fields that the user sets before placing it. */
  ranges?: Record<string, Range>;
  /** One of them is `called` so, if not by the tool's name. */
  designs?: { kinds: string[]; usual: string; called?: string };
}

export const USUAL_LAND = 400; // metres
export const EDGE_SLACK = 0.04; // of the land's width: a tap this near its edge counts as on it

/** What is true of everything in one of the recipe's lists. */
export interface ListTraits {
  sign: string;
  colour: string;
  fewestPoints?: number;
  mostPoints?: number;
  isClosed?: boolean;
  /** It runs straight from point to point, and is not curved through them. */
  hasCorners?: boolean;
  /** The server is asked whether it can go where it is put. */
  isProbed?: boolean;
  /** It is seen as a 3D ghost meanwhile. */
  hasGhost?: boolean;
  /** A sign would hide it, so it has a dot until it is pointed at. */
  isSmall?: boolean;
}

const [WATER, GREEN, EARTH, BUILT] = ["#2f7fb5", "#3c8547", "#a5772b", "#b5523a"];

export const LISTS: Record<string, ListTraits> = {
  towns: { sign: "town", colour: BUILT, isProbed: true },
  buildings: { sign: "building", colour: BUILT, isProbed: true, hasGhost: true, isSmall: true },
  bridges: { sign: "bridge", colour: BUILT, isProbed: true, isSmall: true },
  lakes: { sign: "lake", colour: WATER },
  rivers: { sign: "river", colour: WATER, fewestPoints: 1, mostPoints: 200 },
  fields: {
    sign: "field",
    colour: EARTH,
    fewestPoints: 3,
    mostPoints: 100,
    isClosed: true,
    hasCorners: true,
    isProbed: true,
  },
  paths: { sign: "path", colour: EARTH, fewestPoints: 2, mostPoints: 200 },
  fences: {
    sign: "fence",
    colour: EARTH,
    fewestPoints: 2,
    mostPoints: 200,
    hasCorners: true,
    isProbed: true,
  },
  hedges: {
    sign: "hedge",
    colour: GREEN,
    fewestPoints: 2,
    mostPoints: 100,
    hasCorners: true,
    isProbed: true,
  },
  groves: { sign: "grove", colour: GREEN, isProbed: true },
  beds: { sign: "bed", colour: GREEN, isProbed: true },
  plants: { sign: "plant", colour: GREEN, isProbed: true, hasGhost: true, isSmall: true },
};

const range = (least: number, usual: number, most: number, step: number, isRelative = false) => ({
  least,
  usual,
  most,
  step,
  isRelative,
});

const BRUSH_RADIUS = range(4, 28, 120, 1, true);
const brush = (tool: string, ranges: Tool["ranges"]): Tool => ({
  gesture: "brush",
  hint: "Drag over the land.",
  list: "strokes",
  entry: { tool },
  ranges: { radius: BRUSH_RADIUS, ...ranges },
});
const line = (list: string, hint: string, more: Partial<Tool> = {}): Tool => ({
  gesture: "line",
  hint,
  list,
  ...more,
});
const tap = (list: string, hint: string, more: Partial<Tool> = {}): Tool => ({
  gesture: "tap",
  hint,
  list,
  ...more,
});

const HEIGHT = { height: range(0.5, 7, 40, 0.5, true) };
const STRENGTH = { strength: range(0.1, 1, 1, 0.05) };
const PLANTS = ["tree", "flower"];
const COURSE = "Draw it to the land's edge, a lake or the sea. Or tap its points, then Finish.";
const CORNERS = "Draw it, or tap its corners and then Finish.";

/** The tools, under their headings. */
export const TOOL_GROUPS: Record<string, Record<string, Tool>> = {
  "": {
    select: {
      gesture: "select",
      hint: "Tap a thing to change or move it. Drag the land to look round.",
    },
    erase: { gesture: "erase", hint: "Tap a thing to remove it." },
  },
  Land: {
    raise: brush("raise", HEIGHT),
    lower: brush("lower", HEIGHT),
    flatten: brush("flatten", STRENGTH),
    smooth: brush("smooth", STRENGTH),
  },
  Water: {
    river: line("rivers", COURSE, { ranges: { width: range(2, 10, 40, 0.5, true) } }),
    stream: line("rivers", COURSE, {
      entry: { depth: 0.5 },
      ranges: { width: range(1, 4, 10, 0.5, true) },
    }),
    lake: tap("lakes", "Tap to dig one.", { ranges: { radius: BRUSH_RADIUS } }),
    bridge: tap("bridges", "Tap a calm reach of river."),
  },
  Nature: {
    plant: tap("plants", "Tap to plant one.", { designs: { kinds: PLANTS, usual: "oak" } }),
    rock: tap("plants", "Tap to set one down.", { designs: { kinds: ["rock"], usual: "boulder" } }),
    grove: tap("groves", "Drag across it. Or tap to plant one of this radius.", {
      designs: { kinds: [...PLANTS, "rock"], usual: "oak", called: "plant" },
      ranges: { radius: range(2, 32, 120, 1, true) },
    }),
    bed: tap("beds", "Tap to plant one.", { designs: { kinds: ["bed"], usual: "flower-bed" } }),
  },
  Farm: {
    field: line("fields", "Drag across it or round it. Or tap its corners, then Finish.", {
      designs: { kinds: PLANTS, usual: "wheat", called: "crop" },
    }),
    hedge: line("hedges", CORNERS, { designs: { kinds: ["bed"], usual: "hedge" } }),
    fence: line("fences", CORNERS),
    path: line("paths", "Draw it, or tap along its way and then Finish.", {
      ranges: { width: range(0.5, 2.2, 8, 0.1) },
    }),
  },
  Build: {
    building: tap("buildings", "Tap to build one. R turns it.", {
      designs: { kinds: ["building"], usual: "house" },
      ranges: { facing: range(0, 180, 360, 5) },
    }),
    town: tap("towns", "Tap where its market is to be.", {
      ranges: { houses: range(5, 20, 200, 1) },
    }),
  },
};

export const TOOLS: Record<string, Tool> = Object.assign({}, ...Object.values(TOOL_GROUPS));
