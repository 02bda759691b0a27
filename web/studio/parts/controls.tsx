// Controls for every field of a recipe, built from its schema.

import { isEqual, type Path, type Recipe, titled } from "../recipes";
import type { Work } from "../work/work";
import { ColourWell, Slider } from "./dragging";
import { NumberField, TextField } from "./typing";
import { Button, Choice, Row, Section, Tick, Ticks } from "./widgets";

export interface Field {
  $ref?: string;
  type?: string;
  enum?: string[];
  anyOf?: Field[];
  default?: unknown;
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

interface Props<Value = Recipe[string]> {
  schema: Schema;
  work: Work;
  field: Field;
  value: Value;
  path: Path;
}

// Wider ranges than this are typed: a slider's steps would be too coarse.
const WIDEST_SLIDER = 1000;
const MOST_LISTED = 40;
const FIRST_COLOUR = "#5f9d42";

const resolved = (schema: Schema, field: Field = {}) =>
  schema[field.$ref?.split("/").at(-1) ?? ""] ?? field;

const idOf = ({ work, path }: Props) => [work.key, ...path].join(".");

const helpOf = ({ description, unit }: Field) =>
  [description, unit && `In ${unit}.`].filter(Boolean).join(" ");

export function Controls({ schema, work }: { schema: Schema; work: Work }) {
  const { recipe } = work;
  const field = schema[titled(recipe.kind ?? "")] ?? {};
  return (
    <div class="controls">
      <Fields schema={schema} work={work} field={field} value={recipe} path={[]} />
    </div>
  );
}

/** The fields of one entry of one of the recipe's lists. */
export function EntryControls(props: { schema: Schema; work: Work; list: string; index: number }) {
  const { schema, work, list, index } = props;
  const declared = schema[titled(work.recipe.kind)]?.properties?.[list];
  const field = resolved(schema, resolved(schema, declared).items);
  return (
    <div class="controls">
      <Fields {...{ schema, work, field }} value={work.recipe[list][index]} path={[list, index]} />
    </div>
  );
}

/** A table's plain fields, then its tables. */
function Fields({ schema, work, field: table, value: values, path }: Props<Recipe>) {
  const rows = [];
  const sections = [];
  for (const [name, declared] of Object.entries(table.properties ?? {})) {
    if (!(name in values) || name === "kind") continue;
    const field = resolved(schema, declared);
    const props = { schema, work, field, value: values[name], path: [...path, name] };
    if (field.properties) {
      sections.push(
        <Section key={name} id={idOf(props)} title={titled(name)}>
          <Fields {...props} />
        </Section>,
      );
    } else if (resolved(schema, field.items).properties) {
      if (props.value.length) sections.push(<Entries key={name} {...props} />);
    } else if (field.items) {
      rows.push(<List key={name} {...props} />);
    } else if (field.type !== "array" && field.type !== "object") {
      rows.push(
        <Row key={name} label={name} title={helpOf(field)}>
          <Input {...props} />
        </Row>,
      );
    }
  }
  return <>{[...rows, ...sections]}</>;
}

function Entries(props: Props<Recipe[]>) {
  const { schema, work, field, value: values, path } = props;
  const first = Math.max(values.length - MOST_LISTED, 0);
  const entries = values.slice(first).map((value, offset) => {
    const index = first + offset;
    const entry = { ...props, field: resolved(schema, field.items), value, path: [...path, index] };
    const name = value.name ?? titled(value.design ?? value.form ?? value.tool ?? "");
    // What was typed in the entry a moment ago belongs in its copy.
    const copy = () => {
      const now = entry.path.reduce((holder, key) => holder[key], work.recipe);
      return work.change({ path, add: now });
    };
    return (
      <Section key={index} id={idOf(entry)} title={`${index + 1}. ${name}`}>
        <Fields {...entry} />
        <div class="buttons">
          {values.length < (field.maxItems ?? 0) && <Button onPress={copy}>Copy</Button>}
          {values.length > (field.minItems ?? 0) && (
            <Button onPress={() => work.change({ path, remove: index })}>Remove</Button>
          )}
        </div>
      </Section>
    );
  });
  return (
    <Section id={idOf(props)} title={`${titled(`${path.at(-1)}`)} (${values.length})`}>
      {entries}
    </Section>
  );
}

/** Words to tick, or colours. */
function List(props: Props<string[]>) {
  const { schema, work, field, value: values, path } = props;
  const item = resolved(schema, field.items);
  if (!item.enum && !item.pattern) return null;
  const remove = (index: number) => work.change({ path, remove: index });
  const add = (value: string) => work.change({ path, add: value });
  return (
    <div class="row" title={helpOf(field)}>
      <span>{titled(`${path.at(-1)}`)}</span>
      {item.enum ? (
        <div class="list">
          <Ticks
            words={item.enum}
            ticked={values}
            onSwitch={(word, isOn) => (isOn ? add(word) : remove(values.indexOf(word)))}
          />
        </div>
      ) : (
        <div class="list">
          {values.map((value, index) => (
            <Input key={index} {...props} field={item} value={value} path={[...path, index]} />
          ))}
          {values.length > (field.minItems ?? 0) && (
            <Button onPress={() => remove(values.length - 1)}>−</Button>
          )}
          {values.length < (field.maxItems ?? 0) && (
            <Button onPress={() => add(values.at(-1) ?? FIRST_COLOUR)}>+</Button>
          )}
        </div>
      )}
    </div>
  );
}

function Input(props: Props) {
  const { work, field, value, path } = props;
  const id = idOf(props);
  const name = path.join(" ");
  const set = (next: unknown) => work.set(path, next);
  const preview = (next?: unknown) => {
    work.preview.value = next === undefined ? [] : [{ path, set: next }];
  };
  if (field.enum) return <Choice id={id} options={field.enum} value={value} onPick={set} />;
  if (field.type === "boolean") return <Tick id={id} isOn={value} onSwitch={set} />;
  if (field.pattern) {
    return <ColourWell id={id} name={name} value={value} onMove={preview} onFinish={set} />;
  }
  if (field.type !== "number" && field.type !== "integer") {
    // A seed goes as it was typed, and the server says whether it is a number.
    const mayBeEmpty = field.default === "";
    return (
      <TextField id={id} name={name} value={`${value}`} mayBeEmpty={mayBeEmpty} onFinish={set} />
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
        value={isDragged ? dragged.set : value}
        isSigned={least < 0}
        onFinish={set}
      />
    </>
  );
}
