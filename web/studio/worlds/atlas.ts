// What is on a world's map, what is chosen there, and what a tap does.

import { computed, signal } from "@preact/signals";
import { freeName } from "../parts/fields";
import { type Box, fileNameOf, gap, isEqual, type Place, type Recipe } from "../recipes";
import { ask } from "../server";
import type { Workspace } from "../workspace";
import { type Port, Ports } from "./ports";

export interface Town {
  name: string;
  faction: number;
  cell: Place;
  population: number;
}

/** A place of the recipe's own, or the name of a sea, river, lake, range or realm. */
export interface Named {
  name: string;
  sign: string;
  cell: Place;
  secret?: boolean;
}

export interface Gazetteer {
  name: string;
  cellMetres: number;
  cells: Place;
  ports: Port[];
  towns: Town[];
  landmarks: Named[];
  factions: { name: string; colour: string; culture: string; ports: number }[];
}

export type Tool = "select" | "place" | "region" | "move";

/** These have no symbol. They name what lies at their cell. */
export const NAMING_SIGNS = ["sea", "river", "lake", "range", "realm"];
const PICK_PIXELS = 16;
const SMALLEST_REGION = 4; // cells each way
// The region round a place reaches so far east and south, in fractions of the map's longer side.
const REGION_REACH: Place = [0.125, 0.08];

export class Atlas {
  readonly known = signal<Gazetteer>({
    name: "",
    cellMetres: 1,
    cells: [1, 1],
    ports: [],
    towns: [],
    landmarks: [],
    factions: [],
  });
  readonly tool = signal<Tool>("select");
  /** What is chosen is known by its cell, since names change. */
  readonly cell = signal<Place | undefined>(undefined);
  /** It counts up each time that the chosen thing's name should be typed. */
  readonly naming = signal(0);
  readonly ports: Ports;

  readonly port = computed(() => this.known.value.ports.find(this.isChosen));
  readonly town = computed(() => this.known.value.towns.find(this.isChosen));

  constructor(readonly workspace: Workspace) {
    this.ports = new Ports(workspace.work);
  }

  private readonly isChosen = ({ cell }: { cell: Place }) => isEqual(cell, this.cell.value);

  /** The recipe's own, counting edits that still wait. */
  get places(): Named[] {
    return this.workspace.work.recipe.places ?? [];
  }

  get symbols(): Named[] {
    return this.places.filter(({ sign }) => !NAMING_SIGNS.includes(sign));
  }

  /** The index of the chosen place among the recipe's, or -1. */
  get placeIndex(): number {
    return this.places.indexOf(this.symbols.find(this.isChosen) as Named);
  }

  /** That of the chosen place, port or town, counting edits that still wait. */
  get chosenName(): string {
    const port = this.port.value;
    const named =
      this.places[this.placeIndex] ??
      this.town.value ??
      this.known.value.landmarks.find(this.isChosen);
    return (this.placeIndex < 0 && port ? this.ports.nameOf(port) : named?.name) ?? "";
  }

  /** Crops the map to the region round what is chosen, and titles it for that. */
  cropToChosen(): void {
    const cell = this.cell.value;
    if (cell) this.workspace.cropTo(this.regionRound(cell), this.chosenName);
  }

  choose(cell?: Place): void {
    this.cell.value = cell;
    this.tool.value = "select";
  }

  async tap(at: Place, cellPixels: number, names: string[]): Promise<void> {
    const { cells, ports, towns } = this.known.value;
    const cell = at.map(Math.round) as Place;
    if (cell.some((each, axis) => each < 0 || each >= (cells[axis] ?? 0))) return this.choose();
    if (this.tool.value === "place") return this.addPlace(cell);
    if (this.tool.value === "move") return this.move(at, cell);
    const byGap = [...this.symbols, ...ports, ...towns].sort(
      (first, second) => gap(first.cell, at) - gap(second.cell, at),
    );
    const written = names.map((each) => each.toUpperCase());
    const found =
      byGap.find(({ name }) => written.includes(name.toUpperCase())) ??
      byGap.find((each) => gap(each.cell, at) * cellPixels < PICK_PIXELS);
    this.choose(found?.cell ?? cell);
  }

  async addPlace(cell: Place): Promise<void> {
    const name = freeName(
      "New place",
      this.places.map((each) => each.name),
    );
    const added = this.workspace.work.do({
      changes: [{ path: ["places"], add: { cell, name, sign: "castle", secret: false } }],
      label: "A place added",
    });
    this.choose(cell);
    this.naming.value += 1;
    await added;
  }

  /** Names a sea, river, lake, range or realm. With no name, it has its made-up one again. */
  rename(named: Named, name: string): Promise<boolean> | undefined {
    const { work } = this.workspace;
    const index = this.indexOf(named);
    if (name === named.name) return undefined;
    if (index < 0)
      return name ? work.change({ path: ["places"], add: { ...named, name } }) : undefined;
    return name
      ? work.set(["places", index, "name"], name)
      : work.change({ path: ["places"], remove: index });
  }

  indexOf({ name, sign, cell }: Named): number {
    return this.places.findIndex(
      (each) => each.sign === sign && (each.name === name || isEqual(each.cell, cell)),
    );
  }

  async visit(cell: Place): Promise<void> {
    const { work, studio } = this.workspace;
    const source = await work.settled();
    const reply = await ask<{ recipe: Recipe; name: string }>("visit", { ...source, cell });
    await studio.open({ ...reply, name: fileNameOf(reply.name) || "place", files: {} }, true);
  }

  /** Whole cells, on the map. One that is too small is no region. */
  regionBetween(from: Place, to: Place): Box | undefined {
    const [columns, rows] = this.known.value.cells;
    const within = (value: number, most: number) => Math.min(Math.max(Math.round(value), 0), most);
    const ends = (first: number, second: number, most: number) =>
      [within(Math.min(first, second), most), within(Math.max(first, second), most)] as const;
    const [[left, right], [top, bottom]] = [
      ends(from[0], to[0], columns),
      ends(from[1], to[1], rows),
    ];
    if (Math.min(right - left, bottom - top) < SMALLEST_REGION) return undefined;
    return [left, top, right, bottom];
  }

  /** Near an edge it slides inward, and keeps its size. */
  private regionRound(cell: Place): Box | undefined {
    const { cells } = this.known.value;
    const corner = (way: number) =>
      ([0, 1] as const).map((axis) => {
        const reach = REGION_REACH[axis] * Math.max(...cells);
        return Math.min(Math.max(cell[axis], reach), cells[axis] - reach) + way * reach;
      }) as Place;
    return this.regionBetween(corner(-1), corner(1));
  }

  private async move(at: Place, cell: Place): Promise<void> {
    const [port, index] = [this.port.value, this.placeIndex];
    this.tool.value = "select";
    if (index >= 0) {
      const before = this.cell.value;
      const moved = this.workspace.work.set(["places", index, "cell"], cell);
      this.cell.value = cell;
      if (!(await moved)) this.cell.value = before;
    } else if (port) {
      this.cell.value = await this.ports.move(port, at);
    }
  }
}
