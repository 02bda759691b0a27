// A control for each of an export's options.

import { declaredIn, type OptionValue } from "../options";
import { NumberField } from "../parts/typing";
import { Chips, Choice, Row, Tick } from "../parts/widgets";
import { AGES, SEASONS, STATES, titled } from "../recipes";
import { Area, Layers, PrintedWidth, Title } from "./map-options";
import type { Order } from "./products";

const LABELS: Record<string, string> = {
  lods: "all details",
  count: "siblings",
  band: "haze",
  frames: "loop frames",
  tile: "tile size",
  metres: "tile metres",
  hex_columns: "hexes across",
  show: "layers",
  crop: "area",
  width: "width (px)",
  height: "height (px)",
  lettering: "lettering (%)",
};
const HELP: Record<string, string> = {
  playable: "Adds a character to walk about as, so that it runs as a game straight away.",
};
const VARIANT_CHOICES: Record<string, string[]> = {
  seasons: SEASONS,
  ages: Object.keys(AGES),
  states: STATES,
};

export function OptionRow({ order, name }: { order: Order; name: string }) {
  const { studio, work } = order.workspace;
  const value = order.values[name] ?? null;
  const set = (next: OptionValue) => order.set({ [name]: next });
  const label = LABELS[name] ?? name;
  if (name === "hide") return null;
  if (name === "show") return <Layers order={order} />;
  if (name === "crop") return <Area order={order} />;
  if (name === "title") return <Title order={order} />;
  if (name === "width" && order.suffix === ".pdf") return <PrintedWidth order={order} />;
  if (name in VARIANT_CHOICES) return <Variants order={order} name={name} />;
  if (name === "count") {
    return (
      <Row label={label} title="So many of the design, from the seeds that follow this one.">
        <NumberField name={label} value={value as number} onFinish={set} />
      </Row>
    );
  }
  const declared = declaredIn(studio.options, order.product.verb, name);
  const isSite = work.recipe.kind === "site";
  let choices = declared.choices.map(String);
  if (name === "view" && choices.includes("top-down")) {
    choices = isSite ? choices.filter((each) => each !== "top-down") : ["scene", "top-down"];
  }
  const labelOf = (word: string) => (word === "scene" && !isSite ? "Side" : titled(word));
  const mayBeEmpty = declared.default === null;
  const help = HELP[name] ?? declared.help;
  const fitsPaper = name === "width" && (order.values.paper ?? "fit") !== "fit";
  return (
    <Row label={label} title={help}>
      {typeof value === "boolean" ? (
        <>
          <Tick isOn={value} onSwitch={set} />
          <small>{help}</small>
        </>
      ) : choices.length ? (
        <Choice
          options={mayBeEmpty ? ["", ...choices] : choices}
          value={`${value ?? ""}`}
          labelOf={labelOf}
          onPick={(word) => set(typeof value === "string" ? word : Number(word) || null)}
        />
      ) : (
        <NumberField
          name={label}
          value={value as number | null}
          onFinish={set}
          emptyMeans={fitsPaper ? "Fit one page" : undefined}
          onEmpty={mayBeEmpty ? () => set(null) : undefined}
        />
      )}
    </Row>
  );
}

/** With none picked, it is as the recipe has it. */
function Variants({ order, name }: { order: Order; name: string }) {
  const words = VARIANT_CHOICES[name] ?? [];
  const sent = (word: string) => AGES[word] ?? word;
  const isPicked = (word: string) => (order.values[name] as unknown[]).includes(sent(word));
  const pick = (picked: string[]) => order.set({ [name]: picked.map(sent) });
  return <Chips label={name} words={words} picked={words.filter(isPicked)} onPick={pick} hasAll />;
}
