import { closeDialog, openDialog } from "../parts/dialog";
import { Slider } from "../parts/dragging";
import { Gallery, type Preset } from "../parts/gallery";
import { Button, Row, Switcher } from "../parts/widgets";
import { titled } from "../recipes";
import { TOOLS } from "./tool-table";
import type { Tools } from "./tools";

const RADII = { least: 4, most: 120, step: 1 };

export function Toolbox({ tools, presets }: { tools: Tools; presets: Preset[] }) {
  const pickSpecies = (design: string) => {
    tools.design.value = design;
    closeDialog();
  };
  const showSpecies = () => {
    const designs = presets.filter(({ kind }) => ["tree", "flower", "rock"].includes(kind));
    openDialog("Species", <Gallery of="species" presets={designs} onPick={pickSpecies} />);
  };
  return (
    <div class="tools">
      <Switcher
        options={Object.keys(TOOLS)}
        value={tools.name.value}
        onPick={(name) => tools.pick(name)}
      />
      <Row label="size">
        <Slider
          {...RADII}
          name="Size"
          value={tools.radius.value}
          onFinish={(radius) => (tools.radius.value = radius)}
        />
      </Row>
      <Row label="species">
        <Button onPress={showSpecies}>{titled(tools.design.value)}</Button>
      </Row>
    </div>
  );
}

export function Hint({ tools }: { tools: Tools }) {
  return (
    <div class="caption">
      {titled(tools.name.value)}: {tools.tool.hint}
      {tools.tool.gesture === "line" && <Button onPress={() => tools.finish()}>Finish</Button>}
    </div>
  );
}
