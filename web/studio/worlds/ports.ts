import { computed, signal } from "@preact/signals";
import { gap, isEqual, type Place, type Recipe } from "../recipes";
import { ask } from "../server";
import { tell } from "../status";
import type { Work } from "../work/work";
import type { Studio } from "../workspace";

export interface Port {
  name: string;
  faction: number;
  cell: Place;
  population: number;
  goods: string[];
  prices: Record<string, number>;
}

export interface Peoples {
  ports: Port[];
  factions: { name: string }[];
}

const PINS = ["ports", "pinned"];
const PICK_PIXELS = 24;

/** The chosen port, and what can be done to it. It is known by its cell, since names change. */
export class Ports {
  readonly peoples = signal<Peoples>({ ports: [], factions: [] });
  readonly isMoving = signal(false);
  private readonly cell = signal<Place | undefined>(undefined);

  readonly chosen = computed(() =>
    this.peoples.value.ports.find(({ cell }) => isEqual(cell, this.cell.value)),
  );

  constructor(
    private readonly studio: Studio,
    private readonly work: Work,
  ) {}

  choose(port?: Port): void {
    this.cell.value = port?.cell;
    this.isMoving.value = false;
  }

  async tap(place: Place, cellPixels: number): Promise<void> {
    const moving = this.isMoving.value && this.chosen.value;
    if (moving) return this.move(moving, place);
    const [nearest] = this.peoples.value.ports
      .filter(({ cell }) => gap(cell, place) * cellPixels < PICK_PIXELS)
      .sort((first, second) => gap(first.cell, place) - gap(second.cell, place));
    this.choose(nearest);
  }

  /** Its place among the recipe's pins, counting edits that still wait; or -1. */
  pinOf({ cell }: Port): number {
    return this.work.recipe.ports.pinned.findIndex((pin: Recipe) => isEqual(pin.cell, cell));
  }

  nameOf(port: Port): string {
    return this.work.recipe.ports.pinned[this.pinOf(port)]?.name || port.name;
  }

  /** The pin holds the name and faction too, so that they outlast Reroll ports. */
  pin(port: Port, name = this.nameOf(port)): Promise<boolean> {
    const index = this.pinOf(port);
    if (index >= 0) return this.work.set([...PINS, index, "name"], name);
    return this.work.change({ path: PINS, add: { cell: port.cell, name, faction: port.faction } });
  }

  unpin(port: Port): Promise<boolean> {
    return this.work.change({ path: PINS, remove: this.pinOf(port) });
  }

  async visit({ cell }: Port): Promise<void> {
    const reply = await ask<{ recipe: Recipe; name: string }>("visit", {
      ...(await this.work.settled()),
      cell,
    });
    const name = reply.name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "port";
    await this.studio.open({ ...reply, name, files: {} }, true);
  }

  startMoving(): void {
    this.isMoving.value = true;
    tell("Click the coast where it should stand.");
  }

  private async move(port: Port, place: Place): Promise<void> {
    this.isMoving.value = false;
    const source = await this.work.settled();
    const { pin } = await ask<{ pin: Recipe }>("move_port", { ...source, cell: port.cell, place });
    const index = this.pinOf(port);
    const change = index < 0 ? { path: PINS, add: pin } : { path: [...PINS, index], set: pin };
    if (await this.work.change(change)) this.cell.value = pin.cell;
  }
}
