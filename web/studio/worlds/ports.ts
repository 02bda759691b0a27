import { isEqual, type Place, type Recipe } from "../recipes";
import { ask } from "../server";
import type { Work } from "../work/work";
import type { Town } from "./atlas";

export interface Port extends Town {
  goods: string[];
  prices: Record<string, number>;
}

const PINS = ["ports", "pinned"];

/** What can be done to a port. Each edit of one pins it. */
export class Ports {
  constructor(private readonly work: Work) {}

  /** Counting edits that still wait. */
  get pins(): Recipe[] {
    return this.work.recipe.ports?.pinned ?? [];
  }

  /** Its place among the pins, or -1. */
  pinOf({ cell }: Port): number {
    return this.pins.findIndex((pin) => isEqual(pin.cell, cell));
  }

  nameOf(port: Port): string {
    return this.pins[this.pinOf(port)]?.name || port.name;
  }

  goodsOf(port: Port): string[] {
    const given = this.pins[this.pinOf(port)]?.goods;
    return given?.length ? given : port.goods;
  }

  /** The pin holds the name and faction too, so that they outlast Reroll ports. */
  pin(port: Port, fields: Recipe = { name: this.nameOf(port) }): Promise<boolean> {
    const { cell, name, faction } = port;
    const index = this.pinOf(port);
    if (index < 0) return this.work.change({ path: PINS, add: { cell, name, faction, ...fields } });
    return this.work.change(
      ...Object.entries(fields).map(([key, set]) => ({ path: [...PINS, index, key], set })),
    );
  }

  unpin(port: Port): Promise<boolean> {
    return this.work.change({ path: PINS, remove: this.pinOf(port) });
  }

  /** To the coast nearest a place. It gives the cell where the port then is. */
  async move(port: Port, place: Place): Promise<Place> {
    const source = await this.work.settled();
    const { pin } = await ask<{ pin: Recipe }>("move_port", { ...source, cell: port.cell, place });
    const index = this.pinOf(port);
    const change = index < 0 ? { path: PINS, add: pin } : { path: [...PINS, index], set: pin };
    return (await this.work.change(change)) ? pin.cell : port.cell;
  }
}
