import { signal, useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { titled } from "../recipes";
import { addressOf, ask, type Sent } from "../server";
import { Button } from "./widgets";

export interface Preset {
  name: string;
  kind: string;
  group: string;
  summary: string;
}

// A longer gallery than this can be searched.
const MOST_UNSEARCHED = 16;

const pictures = signal<Record<string, string>>({});
/** The cards that have no picture yet, each with its place in the gallery. */
const inSight = new Map<string, number>();
let isPainting = false;

/** One at a time, so that an edit never waits behind many. */
async function paintThoseInSight(): Promise<void> {
  if (isPainting) return;
  isPainting = true;
  while (inSight.size) {
    const [name] = [...inSight].reduce((first, each) => (each[1] < first[1] ? each : first));
    inSight.delete(name);
    if (pictures.peek()[name]) continue;
    // A card does without its picture, and the next edit tells of a stopped server.
    const sent = await ask<Sent>("thumbnail", { preset: name }).catch(() => undefined);
    if (sent) pictures.value = { ...pictures.peek(), [name]: addressOf(sent) };
  }
  isPainting = false;
}

function Card({ preset, onPick }: { preset: Preset; onPick(name: string): unknown }) {
  const { name, summary } = preset;
  const picture = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const watcher = new IntersectionObserver((entries) => {
      const entry = entries.at(-1);
      if (entry?.isIntersecting) inSight.set(name, entry.boundingClientRect.top);
      else inSight.delete(name);
      setTimeout(paintThoseInSight); // By then the other cards have been heard from.
    });
    if (picture.current) watcher.observe(picture.current);
    return () => {
      watcher.disconnect();
      inSight.delete(name);
    };
  }, [name]);
  return (
    <Button class="card" title={summary} onPress={() => onPick(name)}>
      <img ref={picture} alt="" src={pictures.value[name]} />
      {titled(name)}
    </Button>
  );
}

/** A card for each preset, in groups. A picture is painted when its card first comes in sight. */
export function Gallery(props: { of: string; presets: Preset[]; onPick(name: string): unknown }) {
  const { of, presets, onPick } = props;
  const [search, only] = [useSignal(""), useSignal("")];
  const groups = [...new Set(presets.map(({ group }) => group))];
  const words = search.value.toLowerCase().split(/[\s-]+/);
  const isFound = ({ name, group, summary }: Preset) =>
    words.every((word) => `${name} ${group} ${summary}`.toLowerCase().includes(word));
  // A search looks in every group.
  const shown = presets.filter((each) =>
    search.value ? isFound(each) : !only.value || each.group === only.value,
  );
  const pickGroup = (group: string) => {
    only.value = only.value === group && !search.value ? "" : group;
    search.value = "";
  };
  return (
    <>
      {presets.length > MOST_UNSEARCHED && (
        <div class="finder">
          <input
            type="search"
            aria-label="Search the presets"
            placeholder="Search presets"
            value={search.value}
            onInput={(event) => (search.value = event.currentTarget.value)}
          />
          {groups.length > 1 && (
            <div class="chips">
              {groups.map((group) => (
                <Button
                  key={group}
                  aria-pressed={group === only.value && !search.value}
                  onPress={() => pickGroup(group)}
                >
                  {titled(group)}
                </Button>
              ))}
            </div>
          )}
        </div>
      )}
      <div key={only.value} class={`gallery ${of}`}>
        {groups.map((group) => {
          const members = shown.filter((each) => each.group === group);
          return (
            <Fragment key={group}>
              {groups.length > 1 && members.length > 0 && <h4>{titled(group)}</h4>}
              {members.map((preset) => (
                <Card key={preset.name} preset={preset} onPick={onPick} />
              ))}
            </Fragment>
          );
        })}
        {!shown.length && <p>No preset has those words.</p>}
      </div>
    </>
  );
}
