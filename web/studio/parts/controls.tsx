// Controls for every field of a recipe, built from its schema.

import "./parts.css";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { type Path, type Recipe, titled } from "../recipes";
import { LISTS } from "../sites/tool-table";
import type { Work } from "../work/work";
import {
  type Field,
  freeName,
  helpOf,
  labelOf,
  resolved,
  type Schema,
  tableOfKind,
  titleOf,
  useNeeds,
} from "./fields";
import { Input, idOf, List, type Props } from "./inputs";
import { Button, Row, Section } from "./widgets";

const ENTRIES_TO_A_PAGE = 100;
// A longer list than this builds an entry's controls only when that is opened.
const MOST_BUILT_AT_ONCE = 12;
const MOST_POINTS_LISTED = 24;
/** An entry that needs one of these is added on the land or the map, and not here. */
const PLACING = ["at", "points", "cell"];
const FIRST_VALUES: Recipe = { design: "oak", name: "new" };

export function Controls({ schema, work }: { schema: Schema; work: Work }) {
  const { recipe } = work;
  const [field, needs] = [tableOfKind(schema, recipe.kind), useNeeds(work)];
  return (
    <div class="controls">
      <Fields {...{ schema, work, needs, field }} value={recipe} path={[]} />
    </div>
  );
}

/** The fields of one entry of one of the recipe's lists. */
export function EntryControls(props: { schema: Schema; work: Work; list: string; index: number }) {
  const { schema, work, list, index } = props;
  const declared = tableOfKind(schema, work.recipe.kind).properties?.[list];
  const [field, needs] = [resolved(schema, resolved(schema, declared).items), useNeeds(work)];
  const value = work.recipe[list][index];
  return (
    <div class="controls">
      <Fields {...{ schema, work, needs, field, value }} path={[list, index]} />
    </div>
  );
}

/** What a field lacks, or each of a table's fields. It is empty if any lacks nothing. */
function needsOf({ needs, value, path }: Pick<Props, "needs" | "value" | "path">): string[] {
  const own = needs[path.join(".")];
  if (own || value?.constructor !== Object) return own ? [own] : [];
  const all = new Set<string>();
  for (const key of Object.keys(value)) {
    const inner = needsOf({ needs, value: value[key], path: [...path, key] });
    if (!inner.length) return [];
    for (const need of inner) all.add(need);
  }
  return [...all];
}

/** A table's plain fields, then its tables. Those that would do nothing are put away. */
function Fields(table: Props<Recipe>) {
  const { schema, value: values, path } = table;
  const showsIdle = useSignal(false);
  const isAllIdle = needsOf(table).length > 0;
  const rows: VNode[] = [];
  const sections: VNode[] = [];
  const placed: VNode[] = [];
  let idle = 0;
  for (const [name, declared] of Object.entries(table.field.properties ?? {})) {
    if (!(name in values) || name === "kind" || name === "format") continue;
    const isOnLand =
      values.kind === "site" && (name in LISTS || ["strokes", "clearings"].includes(name));
    if (isOnLand && !values[name].length) continue;
    const field = resolved(schema, declared);
    const props = { ...table, field, value: values[name], path: [...path, name] };
    // A table whose fields wait on one another, as a blossom's do, stays so that it can be begun.
    const lacking = isAllIdle ? [] : needsOf(props);
    const need = lacking.length === 1 ? lacking[0] : undefined;
    if (need) idle += 1;
    if (need && !showsIdle.value) continue;
    const isSection = field.type === "object" || resolved(schema, field.items).properties;
    (isOnLand ? placed : isSection ? sections : rows).push(
      <div key={name} class={need ? "idle" : undefined}>
        <Control {...props} />
        {need && <small>Needs {need}.</small>}
      </div>,
    );
  }
  return (
    <>
      {[...rows, ...sections]}
      {placed.length > 0 && (
        <Section id="placed" title="What you placed">
          {placed}
        </Section>
      )}
      {idle > 0 && (
        <Button class="quiet" onPress={() => (showsIdle.value = !showsIdle.value)}>
          {showsIdle.value ? "Hide" : "Show"} {idle} unused {idle > 1 ? "settings" : "setting"}
        </Button>
      )}
    </>
  );
}

function Control(props: Props) {
  const { schema, field, value, path } = props;
  const name = `${path.at(-1)}`;
  if (field.properties) {
    return (
      <Section id={idOf(props)} title={titled(name)}>
        <Fields {...props} />
      </Section>
    );
  }
  if (field.type === "object") return <Designs {...props} />;
  if (resolved(schema, field.items).properties) return <Entries {...props} />;
  if (field.items?.prefixItems && value.length > MOST_POINTS_LISTED) {
    return (
      <Section id={idOf(props)} title={`${titled(name)} (${value.length})`} isLazy>
        <List {...props} />
      </Section>
    );
  }
  if (field.items) return <List {...props} />;
  return (
    <Row label={labelOf(name, field)} title={helpOf(field)}>
      <Input {...props} />
    </Row>
  );
}

/** The designs that a bed, site or world holds, each with all its own fields. */
function Designs(props: Props<Record<string, Recipe>>) {
  const designs = Object.entries(props.value);
  if (!designs.length) return null;
  return (
    <Section id={idOf(props)} title={`${titled(`${props.path.at(-1)}`)} (${designs.length})`}>
      {designs.map(([name, value]) => {
        const field = tableOfKind(props.schema, value.kind);
        const design = { ...props, field, value, path: [...props.path, name] };
        return (
          <Section key={name} id={idOf(design)} title={titled(name)} isLazy>
            <Fields {...design} />
          </Section>
        );
      })}
    </Section>
  );
}

function Entries(props: Props<Recipe[]>) {
  const { schema, work, field, value: values, path } = props;
  const item = resolved(schema, field.items);
  const page = useSignal(0);
  const isPlaced = PLACING.some((name) => item.required?.includes(name));
  if (isPlaced && !values.length) return null;
  const pages = Math.ceil(values.length / ENTRIES_TO_A_PAGE);
  const shownPage = Math.max(Math.min(page.value, pages - 1), 0);
  const first = shownPage * ENTRIES_TO_A_PAGE;
  const hasRoom = values.length < (field.maxItems ?? 0);
  const add = async (entry: Recipe) => {
    const names = values.map(({ name }) => name ?? "");
    const named = entry.name ? { ...entry, name: freeName(entry.name, names) } : entry;
    if (!(await work.change({ path, add: named }))) return;
    page.value = pages;
    requestAnimationFrame(() => reveal(idOf({ work, path: [...path, values.length] })));
  };
  const entries = values.slice(first, first + ENTRIES_TO_A_PAGE).map((value, offset) => {
    const index = first + offset;
    const entry = { ...props, field: item, value, path: [...path, index] };
    const word = value.design || value.form || value.tool || value.rig || value.shape || "";
    const title = `${index + 1}. ${value.name ?? titled(word)}`;
    return (
      <Section
        key={index}
        id={idOf(entry)}
        title={title}
        isLazy={values.length > MOST_BUILT_AT_ONCE}
      >
        <Fields {...entry} />
        <div class="buttons">
          {/* What was typed in the entry a moment ago belongs in its copy. */}
          {hasRoom && <Button onPress={() => add(valueAt(work.recipe, entry.path))}>Copy</Button>}
          {values.length > (field.minItems ?? 0) && (
            <Button onPress={() => work.change({ path, remove: index })}>Remove</Button>
          )}
        </div>
      </Section>
    );
  });
  const name = `${path.at(-1)}`;
  return (
    <Section
      id={idOf(props)}
      title={`${work.key === "sites" ? titleOf(name) : titled(name)} (${values.length})`}
    >
      {entries}
      <div class="buttons">
        {pages > 1 && (
          <>
            <Button disabled={!shownPage} onPress={() => (page.value = shownPage - 1)}>
              Earlier
            </Button>
            <Button disabled={shownPage === pages - 1} onPress={() => (page.value = shownPage + 1)}>
              Later
            </Button>
          </>
        )}
        {hasRoom && !isPlaced && (
          <Button aria-label={`Add to ${name}`} onPress={() => add(newEntry(item, values))}>
            Add
          </Button>
        )}
      </div>
    </Section>
  );
}

const valueAt = (recipe: Recipe, path: Path) => path.reduce((holder, key) => holder[key], recipe);

/** Only what it must have. The server fills in the rest. */
const newEntry = ({ required = [] }: Field, others: Recipe[]): Recipe =>
  Object.fromEntries(
    required.map((name) => [
      name,
      (name !== "name" && others.at(-1)?.[name]) || FIRST_VALUES[name],
    ]),
  );

function reveal(id: string): void {
  const section = document.getElementById(id) as HTMLDetailsElement | null;
  if (!section) return;
  section.open = true;
  section.scrollIntoView({ block: "nearest" });
}
