// The control for one plain field, or for a list of plain values.

import { isEqual, type Path, type Place, type Recipe, titled } from "../recipes";
import type { Work } from "../work/work";
import { ColourWell, Slider } from "./dragging";
import { type Field, hasAuto, helpOf, inOrder, type Needs, resolved, type Schema } from "./fields";
import { NumberField, TextField } from "./typing";
import { Button, Chips, Choice, Tick } from "./widgets";

export interface Props<Value = Recipe[string]> {
  schema: Schema;
  work: Work;
  needs: Needs;
  field: Field;
  value: Value;
  path: Path;
}

// Wider ranges than this are typed: a slider's steps would be too coarse.
const WIDEST_SLIDER = 1000;
const FIRST_COLOUR = "#5f9d42";
/** The page's lists of suggestions, by the name of the field that they are for. */
const SUGGESTIONS: Record<string, string> = {
  design: "designs",
  culture: "cultures",
  cultures: "cultures",
};

export const idOf = ({ work, path }: Pick<Props, "work" | "path">) => [work.key, ...path].join(".");

export function Input(props: Props) {
  const { work, field, value, path } = props;
  const id = idOf(props);
  const name = path.join(" ");
  const set = (next: unknown) => work.set(path, next);
  const preview = (next?: unknown) => {
    work.preview.value = next === undefined ? [] : [{ path, set: next }];
  };
  if (field.enum)
    return <Choice id={id} options={inOrder(field.enum)} value={value} onPick={set} />;
  if (field.type === "boolean") return <Tick id={id} isOn={value} onSwitch={set} />;
  if (field.pattern) {
    return <ColourWell id={id} name={name} value={value} onMove={preview} onFinish={set} />;
  }
  if (field.prefixItems) {
    return field.prefixItems.map((item, index) => (
      <Input key={index} {...props} field={item} value={value[index]} path={[...path, index]} />
    ));
  }
  const mayBeAuto = hasAuto(field);
  const isAuto = mayBeAuto && `${value}` === "0";
  if (field.type !== "number" && field.type !== "integer") {
    // A seed goes as it was typed, and the server says whether it is a number.
    const [list, mayBeEmpty] = [SUGGESTIONS[`${path.at(-1)}`], mayBeAuto || field.default === ""];
    return (
      <TextField
        {...{ id, name, list, mayBeEmpty }}
        value={isAuto ? "" : `${value}`}
        placeholder={mayBeAuto ? "Auto" : undefined}
        onFinish={(text) => set(mayBeAuto ? text || 0 : text)}
      />
    );
  }
  const [dragged] = work.preview.value;
  const isDragged = dragged && "set" in dragged && isEqual(dragged.path, path);
  const { minimum: least = 0, maximum: most = 0 } = field;
  const step = field.type === "integer" ? 1 : 10 ** Math.floor(Math.log10((most - least) / 100));
  return (
    <>
      {most - least <= WIDEST_SLIDER && (
        <Slider
          id={`${id}.slider`}
          {...{ name, value, least, most, step }}
          onMove={preview}
          onFinish={(next) => work.set(path, next, true)}
        />
      )}
      <NumberField
        id={id}
        name={name}
        value={isDragged ? dragged.set : isAuto ? null : value}
        isSigned={least < 0}
        onEmpty={mayBeAuto ? () => set(0) : undefined}
        onFinish={set}
      />
    </>
  );
}

/** Words to pick, colours, points, or words and numbers to type. */
export function List(props: Props<Recipe[string][]>) {
  const { schema, work, field, value: values, path } = props;
  const item = resolved(schema, field.items);
  const name = `${path.at(-1)}`;
  const remove = (index: number) => work.change({ path, remove: index });
  const add = (value: unknown) => work.change({ path, add: value });
  const [canRemove, canAdd] = [
    values.length > (field.minItems ?? 0),
    values.length < (field.maxItems ?? 0),
  ];
  const isNumbered = item.type === "integer";
  if (item.enum || isNumbered) {
    const { minimum = 0, maximum = 0 } = item;
    const numbers = Array.from({ length: maximum - minimum + 1 }, (_, at) => `${minimum + at}`);
    const [words, picked] = [inOrder(item.enum ?? numbers), values.map(String)];
    const onSwitch = (word: string, isOn: boolean) =>
      isOn ? add(isNumbered ? Number(word) : word) : remove(picked.indexOf(word));
    return <Chips label={name} title={helpOf(field)} {...{ words, picked, onSwitch }} />;
  }
  const inputs = values.map((value, index) => (
    <Input key={index} {...props} field={item} value={value} path={[...path, index]} />
  ));
  return (
    <div class="row tall" title={helpOf(field)}>
      <span>{titled(name)}</span>
      {item.pattern ? (
        <div class="list">
          {inputs}
          {canRemove && <Button onPress={() => remove(values.length - 1)}>−</Button>}
          {canAdd && <Button onPress={() => add(values.at(-1) ?? FIRST_COLOUR)}>+</Button>}
        </div>
      ) : (
        <div class="lines" id={idOf(props)}>
          {inputs.map((input, index) => (
            <div key={index}>
              {input}
              <Button
                aria-label={`Remove from ${name}`}
                disabled={!canRemove}
                onPress={() => remove(index)}
              >
                ×
              </Button>
            </div>
          ))}
          {canAdd &&
            (item.prefixItems ? (
              <Button onPress={() => work.set(path, withOneMore(values))}>Add a point</Button>
            ) : (
              <TextField
                name={`Add to ${name}`}
                value=""
                placeholder="Add…"
                list={SUGGESTIONS[name]}
                mayBeEmpty
                onFinish={(text) => text && add(text)}
              />
            ))}
        </div>
      )}
    </div>
  );
}

/** A new point halves the last side. With none, it starts a shape that can be seen. */
function withOneMore(points: Place[]): Place[] {
  const [before, last] = points.slice(-2);
  if (!before)
    return [
      [0, 0],
      [3, 0],
      [3, 2],
    ];
  if (!last) return [before, [before[0] + 3, before[1]]];
  return [...points.slice(0, -1), [(before[0] + last[0]) / 2, (before[1] + last[1]) / 2], last];
}

/** What the fields that name a preset suggest. */
export function Suggestions(props: { lists: Record<string, string[]> }) {
  return Object.entries(props.lists).map(([id, words]) => (
    <datalist key={id} id={id}>
      {words.map((word) => (
        <option key={word} value={word} />
      ))}
    </datalist>
  ));
}
