// The controls for those options that only a map's export has.

import { NumberField, TextField } from "../parts/typing";
import { Button, Chips, Row } from "../parts/widgets";
import type { Box } from "../recipes";
import type { Order } from "./products";

const EDGES = ["Left", "Top", "Right", "Bottom"];

export function Title({ order: { workspace } }: { order: Order }) {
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

export function PrintedWidth({ order }: { order: Order }) {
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

export function Layers({ order }: { order: Order }) {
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

export function Area({ order }: { order: Order }) {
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
                value={Number(((box[index] ?? 0) * unit.size).toPrecision(4))}
                onFinish={(to) => setEdge(index, to)}
              />
            </Row>
          ))}
        </div>
      )}
    </>
  );
}
