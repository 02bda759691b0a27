import { useSignal } from "@preact/signals";
import type { SceneData } from "../../viewer/scene-data";
import { type Declared, declaredIn, type Options, type OptionValue } from "../options";
import { NumberField } from "../parts/typing";
import { Button, Choice, Row, Tick } from "../parts/widgets";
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

/** The options as the dialog starts: as on screen, or else at their defaults. */
function firstOptions(workspace: Workspace, verb: string): Options {
  const declared = Object.entries(workspace.studio.options[verb] ?? {});
  const defaults = Object.fromEntries(declared.map(([name, each]) => [name, each.default]));
  // The detail that this device can show is no guide to what a game needs.
  const { detail: _, ...onScreen } = workspace.lookOf(verb).options;
  return { ...defaults, ...onScreen };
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
  const chosen = useSignal(firstOptions(workspace, verb));
  const suffixes = Object.keys(formats);

  const rows = Object.entries(chosen.value).map(([name, value]) => {
    const carriers = suffixes.filter((suffix) => formats[suffix]?.includes(name));
    // A list, such as a map's layers, stays as it is on screen.
    if (!carriers.length || Array.isArray(value)) return null;
    const declared = declaredIn(workspace.studio.options, verb, name);
    const set = (next: OptionValue) => (chosen.value = { ...chosen.value, [name]: next });
    return (
      <Row key={name} label={LABELS[name] ?? name} title={declared.help}>
        <OptionInput name={name} declared={declared} value={value} onChange={set} />
        {carriers.length < suffixes.length && <small>for {carriers.join(" ")}</small>}
      </Row>
    );
  });
  return (
    <div class={`export ${verb}`}>
      <h3>{HEADINGS[verb] ?? verb}</h3>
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

function OptionInput(props: {
  name: string;
  declared: Declared;
  value: Exclude<OptionValue, string[]>;
  onChange: (value: OptionValue) => unknown;
}) {
  const { name, declared, value, onChange } = props;
  if (typeof value === "boolean") return <Tick isOn={value} onSwitch={onChange} />;
  if (typeof value === "string") {
    return <Choice options={declared.choices} value={value} onPick={onChange} />;
  }
  const onEmpty = declared.default === null ? () => onChange(null) : undefined;
  return <NumberField name={name} value={value} onFinish={onChange} onEmpty={onEmpty} />;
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
  const options = Object.entries(chosen).filter(
    ([name, value]) => effective.includes(name) && value !== null,
  );
  const request = { ...source, ...workspace.lookOf(verb), options: Object.fromEntries(options) };
  const file = work.name + suffix;
  let notices: string[];
  if (verb === "model" && suffix === ".png") {
    // The page is a browser already, so the server needs none of its own.
    const reply = await ask<{ scene: SceneData }>("model", request);
    await download({ file, content: await stillOf(reply.scene, studio.stillSize) });
    notices = reply.notices;
  } else {
    const reply = await ask<Sent>("export", { ...request, verb, file });
    await download(reply);
    notices = reply.notices;
  }
  const news = pictures.untold(notices);
  if (news) tell(news);
}
