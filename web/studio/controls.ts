import { box, button, choice, make, row, section, tick, titled } from "./dom";
import type { Recipe } from "./server";
import type { Path, Work } from "./work";

export interface Field {
  $ref?: string;
  type?: string;
  enum?: string[];
  anyOf?: Field[];
  description?: string;
  unit?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: Field;
  properties?: Record<string, Field>;
}

export type Schema = Record<string, Field>;

// Wider ranges than this are typed: a slider's steps would be too coarse.
const WIDEST_SLIDER = 1000;
const MOST_LISTED = 40;

/** Controls for every field of a recipe, built from its schema. */
export class Controls {
  readonly element = box("controls");
  private shown = "";

  constructor(
    private readonly schema: Schema,
    private readonly work: Work,
  ) {}

  refresh(): void {
    const { recipe } = this.work;
    if (this.shown === JSON.stringify(recipe)) return;
    this.shown = JSON.stringify(recipe);
    const opened = new Set(
      [...this.element.querySelectorAll("details[open]")].map((each) => each.id),
    );
    const focused = document.activeElement?.id;
    this.element.replaceChildren(...this.fields(this.schema[titled(recipe.kind)], recipe, []));
    for (const each of this.element.querySelectorAll("details")) each.open = opened.has(each.id);
    if (focused) document.getElementById(focused)?.focus();
  }

  private resolved(field: Field): Field {
    return this.schema[field.$ref?.split("/").at(-1) ?? ""] ?? field;
  }

  private fields(record: Field | undefined, values: Recipe, path: Path): HTMLElement[] {
    const controls = Object.entries(record?.properties ?? {})
      .filter(([name]) => name in values && name !== "kind")
      .flatMap(
        ([name, field]) =>
          this.control(name, this.resolved(field), values[name], [...path, name]) ?? [],
      );
    return controls.sort(
      (first, second) => Number(first.tagName === "DETAILS") - Number(second.tagName === "DETAILS"),
    );
  }

  private control(
    name: string,
    field: Field,
    value: Recipe[string],
    path: Path,
  ): HTMLElement | null {
    const id = [this.work.key, ...path].join(".");
    const items = field.items && this.resolved(field.items);
    if (field.properties) {
      return Object.assign(section(titled(name), false, ...this.fields(field, value, path)), {
        id,
      });
    }
    if (items?.properties) {
      if (!value.length) return null;
      return Object.assign(
        section(
          `${titled(name)} (${value.length})`,
          false,
          ...this.entries(field, items, value, path),
        ),
        { id },
      );
    }
    const inputs = items ? this.list(field, items, value, path) : this.inputs(field, value, path);
    if (!inputs.length) return null;
    Object.assign(inputs.at(-1) ?? {}, { id });
    const title = [field.description, field.unit && `In ${field.unit}.`].filter(Boolean).join(" ");
    if (items)
      return Object.assign(box("row", make("span", {}, titled(name)), box("list", ...inputs)), {
        title,
      });
    return Object.assign(row(name, ...inputs), { title });
  }

  private entries(field: Field, item: Field, values: Recipe[], path: Path): HTMLElement[] {
    return values.slice(-MOST_LISTED).map((value, offset, listed) => {
      const index = values.length - listed.length + offset;
      const title = `${index + 1}. ${value.name ?? titled(value.design ?? value.form ?? value.tool ?? "")}`;
      const remove = () =>
        this.work.set(
          path,
          values.filter((_, at) => at !== index),
        );
      const entry = section(title, false, ...this.fields(item, value, [...path, index]));
      entry.append(
        box(
          "buttons",
          values.length < (field.maxItems ?? 0) &&
            button("Copy", () => this.work.set(path, [...values, value])),
          values.length > (field.minItems ?? 0) && button("Remove", remove),
        ),
      );
      return Object.assign(entry, { id: [this.work.key, ...path, index].join(".") });
    });
  }

  private list(field: Field, item: Field, values: string[], path: Path): HTMLElement[] {
    const set = (list: string[]) => this.work.set(path, list);
    if (item.enum) {
      const toggle = (word: string) => (on: boolean) =>
        set(on ? [...values, word] : values.filter((each) => each !== word));
      return item.enum.map((word) =>
        make("label", {}, tick(values.includes(word), toggle(word)), word),
      );
    }
    if (!item.pattern) return [];
    const controls = values.flatMap((colour, index) => this.inputs(item, colour, [...path, index]));
    if (values.length > (field.minItems ?? 0))
      controls.push(button("−", () => set(values.slice(0, -1))));
    if (values.length < (field.maxItems ?? 0))
      controls.push(button("+", () => set([...values, values.at(-1) ?? "#5f9d42"])));
    return controls;
  }

  private inputs(field: Field, value: Recipe[string], path: Path): HTMLElement[] {
    const set = (next: unknown, settled = true) => this.work.set(path, next, settled);
    const input = (
      properties: Partial<HTMLInputElement>,
      read: (text: string) => unknown,
      live: boolean,
    ) => {
      const element = make("input", { ...properties, ariaLabel: path.join(" ") });
      element.value = String(value);
      element.onchange = () => set(read(element.value));
      if (live) element.oninput = () => set(read(element.value), false);
      return element;
    };
    if (field.enum) return [choice(field.enum, value, set)];
    if (field.type === "boolean") return [tick(value, set)];
    if (field.pattern) return [input({ type: "color" }, String, true)];
    if (field.type === "string" || field.anyOf) return [input({ type: "text" }, String, false)];
    if (field.type !== "number" && field.type !== "integer") return [];
    const [least, most] = [field.minimum ?? 0, field.maximum ?? 0];
    const typed = input({ type: "number", step: "any" }, Number, false);
    if (most - least > WIDEST_SLIDER) return [typed];
    const step = field.type === "integer" ? 1 : 10 ** Math.floor(Math.log10((most - least) / 100));
    const range = { type: "range", min: `${least}`, max: `${most}`, step: `${step}` };
    const slider = input(range, Number, true);
    slider.id = [this.work.key, ...path, "slider"].join(".");
    slider.addEventListener("input", () => {
      typed.value = slider.value;
    });
    return [slider, typed];
  }
}
