// A control for each of an export's options.

import { declaredIn, type OptionValue } from "../options";
import { NumberField, TextField } from "../parts/typing";
import { Button, Chips, Choice, Row, Tick } from "../parts/widgets";
import { AGES, type Box, SEASONS, STATES, titled } from "../recipes";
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
const EDGES = ["Left", "Top", "Right", "Bottom"];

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

function Title({ order: { workspace } }: { order: Order }) {
  return (
    <Row label="title">
      <TextField
        name="Title"
        value={workspace.title.value}
        placeholder={workspace.work.key === "worlds" ? "The world's name" : "None"}
        mayBeEmpty
        onFinish={(text) => (workspace.title.value = text)}
      />
    </Row>
  );
}

const toTenths = (value: number) => Math.round(value * 10) / 10;

function PrintedWidth({ order }: { order: Order }) {
  const { pixelsPerCentimetre } = order.workspace.studio;
  const { width, paper } = order.values;
  return (
    <Row label="width (cm)">
      <NumberField
        name="width (cm)"
        value={width ? toTenths(Number(width) / pixelsPerCentimetre) : null}
        emptyMeans={paper === "fit" ? undefined : "Fit one page"}
        onFinish={(length) => order.set({ width: Math.round(length * pixelsPerCentimetre) })}
        onEmpty={() => order.set({ width: null })}
      />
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

function Layers({ order }: { order: Order }) {
  const { studio, work } = order.workspace;
  const [all, usual] =
    work.recipe.kind === "site"
      ? [studio.planLayers, studio.usualPlanLayers]
      : [studio.layers, studio.usualLayers];
  const { show, hide } = order.values as { show: string[]; hide: string[] };
  const picked = [...usual, ...show].filter((each) => !hide.includes(each));
  const pick = (next: string[]) =>
    order.set({
      show: next.filter((each) => !usual.includes(each)),
      hide: usual.filter((each) => !next.includes(each)),
    });
  return <Chips label="layers" words={all} picked={picked} onPick={pick} />;
}

function Area({ order }: { order: Order }) {
  const { workspace } = order;
  const { crop } = workspace;
  const box = crop.value;
  const unit = workspace.cropUnit;
  const setEdge = (edge: number, to: number) => {
    crop.value = crop.value?.map((each, index) =>
      index === edge ? Math.round(to / unit.size) : each,
    ) as Box;
  };
  return (
    <>
      <div class="row">
        <span>Area</span>
        <div class="switcher">
          <Button aria-pressed={!box} onPress={() => workspace.cropTo()}>
            Whole
          </Button>
          <Button aria-pressed={Boolean(box)} onPress={() => workspace.chooseCrop()}>
            Region
          </Button>
        </div>
      </div>
      {box && (
        <div class="edges">
          {EDGES.map((edge, index) => (
            <Row key={edge} label={`${edge} (${unit.name})`}>
              <NumberField
                name={edge}
                value={toTenths((box[index] ?? 0) * unit.size)}
                onFinish={(to) => setEdge(index, to)}
              />
            </Row>
          ))}
        </div>
      )}
    </>
  );
}
