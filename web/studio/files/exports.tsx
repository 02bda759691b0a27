import { useSignal } from "@preact/signals";
import type { SceneData } from "../../viewer/scene-data";
import { DETAILS } from "../look";
import { NumberField } from "../parts/typing";
import { Button, Choice, Row, Tick } from "../parts/widgets";
import type { Options } from "../recipes";
import { ask, type Sent } from "../server";
import { tell } from "../status";
import type { Workspace } from "../workspace";
import { download } from "./downloads";
import { stillOf } from "./still";

/** For each format, the options that have an effect on it. */
type Formats = Record<string, string[]>;

const HEADINGS: Record<string, string> = {
  model: "3D",
  paint: "Pixel art",
  chart: "Map",
  grow: "Data and heights",
};
const LABELS: Record<string, string> = { lods: "all details" };
const CHOICES: Record<string, string[]> = {
  detail: DETAILS,
  engine: ["", "unity", "unreal", "terrain3d"],
};

/** The options that the dialog offers, as they start. The rest come from what is on screen. */
function offered(verb: string, kind: string): Options {
  if (verb === "model") {
    // What this device can show is no guide to what a game needs.
    return {
      detail: "high",
      lods: false,
      collider: false,
      instancing: false,
      palette_texture: false,
    };
  }
  if (verb === "paint") return { layers: false, height: kind === "site" ? 360 : 128, frames: 1 };
  return verb === "grow" ? { masks: false, engine: "" } : {};
}

export function Exports({ workspace }: { workspace: Workspace }) {
  const verbs = workspace.studio.exports[workspace.work.recipe.kind] ?? {};
  return (
    <div class="exports">
      {Object.entries(verbs).map(([verb, formats]) => (
        <Group key={verb} workspace={workspace} verb={verb} formats={formats} />
      ))}
    </div>
  );
}

function Group(props: { workspace: Workspace; verb: string; formats: Formats }) {
  const { workspace, verb, formats } = props;
  const chosen = useSignal(offered(verb, workspace.work.recipe.kind));
  const suffixes = Object.keys(formats);

  const rows = Object.entries(chosen.value).map(([key, value]) => {
    const carriers = suffixes.filter((suffix) => formats[suffix]?.includes(key));
    if (!carriers.length) return null;
    const set = (next: Options[string]) => (chosen.value = { ...chosen.value, [key]: next });
    return (
      <Row key={key} label={LABELS[key] ?? key}>
        {typeof value === "boolean" && <Tick isOn={value} onSwitch={set} />}
        {typeof value === "number" && <NumberField name={key} value={value} onFinish={set} />}
        {typeof value === "string" && (
          <Choice options={CHOICES[key] ?? []} value={value} onPick={set} />
        )}
        {carriers.length < suffixes.length && <small>for {carriers.join(" ")}</small>}
      </Row>
    );
  });
  return (
    <div class={`export ${verb}`}>
      <h3>{HEADINGS[verb]}</h3>
      {rows}
      <div class="buttons">
        {suffixes.map((suffix) => (
          <Button
            key={suffix}
            class="strong"
            onPress={() => exportAs(workspace, verb, suffix, chosen.value, formats[suffix] ?? [])}
          >
            {suffix}
          </Button>
        ))}
      </div>
    </div>
  );
}

async function exportAs(
  workspace: Workspace,
  verb: string,
  suffix: string,
  chosen: Options,
  effective: string[],
): Promise<void> {
  const { work, studio, pictures } = workspace;
  const source = await work.settled();
  const look = workspace.lookOf(verb);
  const options = Object.entries({ ...look.options, ...chosen, name: work.name }).filter(
    ([key, value]) => effective.includes(key) && value !== "",
  );
  const request = { ...source, ...look, options: Object.fromEntries(options) };
  const file = work.name + suffix;
  let notices: string[];
  if (verb === "model" && suffix === ".png") {
    // The page is a browser already, so the server needs none of its own.
    const reply = await ask<{ scene: SceneData }>("model", request);
    await download({ file, content: await stillOf(reply.scene, studio.stillSize) });
    notices = reply.notices;
  } else {
    const reply = await ask<Sent>("export", { ...request, name: verb, file });
    await download(reply);
    notices = reply.notices;
  }
  const news = pictures.untold(notices);
  if (news) tell(news);
}
