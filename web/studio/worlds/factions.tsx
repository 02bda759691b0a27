import { ColourWell } from "../parts/dragging";
import { TextField } from "../parts/typing";
import { Choice } from "../parts/widgets";
import type { Atlas } from "./atlas";

const LISTS = { name: "names", colour: "colours", culture: "cultures" } as const;

/** Each faction's colour, name and culture. */
export function Factions({ atlas }: { atlas: Atlas }) {
  const { work, studio } = atlas.workspace;
  const { factions } = atlas.known.value;
  const cultures = [...new Set([...studio.cultures, ...Object.keys(work.recipe.designs ?? {})])];
  const given = (key: keyof typeof LISTS): string[] => work.recipe.ports[LISTS[key]];
  /** The recipe lists them in order, so those before this one are written in as they stand. */
  const set = (key: keyof typeof LISTS, index: number) => (value: string) => {
    const list = [
      ...given(key),
      ...factions.slice(given(key).length, index).map((each) => each[key]),
    ];
    list[index] = value;
    return work.set(["ports", LISTS[key]], list);
  };
  return factions.map((faction, index) => {
    const value = (key: keyof typeof LISTS) => given(key)[index] ?? faction[key];
    const name = `Faction ${index + 1}`;
    return (
      <div key={index} class="faction" title={`${faction.ports} ports`}>
        <ColourWell
          name={`${name} colour`}
          value={value("colour")}
          onFinish={set("colour", index)}
        />
        <TextField name={name} value={value("name")} onFinish={set("name", index)} />
        <Choice
          name={`${name} culture`}
          options={cultures}
          value={value("culture")}
          onPick={set("culture", index)}
        />
      </div>
    );
  });
}
