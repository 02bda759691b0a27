import { Fragment } from "preact";
import { openDialog } from "../parts/dialog";
import { Slider } from "../parts/dragging";
import { Button, Choice, Row } from "../parts/widgets";
import { titled } from "../recipes";
import type { Workspace } from "../workspace";
import { DesignPicker } from "./picker";
import { Sign } from "./signs";
import { TOOL_GROUPS } from "./tool-table";
import type { Tools } from "./tools";

const UNITS: Record<string, string> = { radius: " m", width: " m", height: " m", facing: "°" };

export function Toolbox({ tools, onPick }: { tools: Tools; onPick: (name: string) => unknown }) {
  return (
    <div class="toolbox" role="toolbar" aria-label="Tools">
      {Object.entries(TOOL_GROUPS).map(([heading, group]) => (
        <Fragment key={heading}>
          {heading && <h4>{heading}</h4>}
          {Object.entries(group).map(([name, { hint, list }]) => (
            <Button
              key={name}
              class={list ? "" : "wide"}
              title={hint}
              aria-pressed={name === tools.kit.name.value}
              onPress={() => onPick(name)}
            >
              <Sign of={name} />
              {titled(name)}
            </Button>
          ))}
        </Fragment>
      ))}
    </div>
  );
}

/** Under the picture: what the tool in hand does, and its settings. */
export function ToolBar({ tools, workspace }: { tools: Tools; workspace: Workspace }) {
  const { kit } = tools;
  const { tool, entry } = kit;
  const whyNot = tools.ghost.whyNot.value;
  const isDrawing = tools.pending.value.length > 0;
  return (
    <div class="toolbar">
      <p class={whyNot ? "refused" : ""}>
        <b>{titled(kit.name.value)}</b> {whyNot ? `It would ${whyNot}.` : tool.hint}
      </p>
      <div class="settings">
        {tool.designs && (
          <Button
            class="design"
            aria-label="Design"
            onPress={() =>
              openDialog(
                `Choose a ${tool.designs?.called ?? kit.name.value}`,
                <DesignPicker {...{ kit, workspace }} />,
              )
            }
          >
            {titled(entry.design)}
          </Button>
        )}
        {tool.list === "towns" && (
          <Row label="culture">
            <Choice
              options={workspace.studio.cultures}
              value={
                entry.culture ?? workspace.studio.schema.SiteTown?.properties?.culture?.default
              }
              onPick={(name) => kit.set("culture", name)}
            />
          </Row>
        )}
        {kit.ranges.map(([field, { least, most, step }]) => {
          const set = (value = entry[field]) => kit.set(field, value);
          return (
            <Row key={kit.name.value + field} label={field}>
              <Slider
                {...{ least, most, step }}
                name={titled(field)}
                value={entry[field]}
                onMove={set}
                onFinish={set}
              />
              <output>{`${entry[field]}${UNITS[field] ?? ""}`}</output>
            </Row>
          );
        })}
        {tool.gesture === "line" && (
          <>
            <Button disabled={!isDrawing} onPress={() => tools.cancel()}>
              Cancel
            </Button>
            <Button
              disabled={!isDrawing}
              class={isDrawing ? "strong" : ""}
              onPress={() => tools.finish()}
            >
              Finish
            </Button>
          </>
        )}
      </div>
    </div>
  );
}
