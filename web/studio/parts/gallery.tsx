import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { titled } from "../recipes";
import { addressOf, ask, type Sent } from "../server";
import { Button } from "./widgets";

export interface Preset {
  name: string;
  kind: string;
  summary: string;
}

const pictures = signal<Record<string, string>>({});

/** A card for each preset. Their pictures are painted only when it is first shown. */
export function Gallery(props: { of: string; presets: Preset[]; onPick(name: string): unknown }) {
  const { of, presets, onPick } = props;
  useEffect(() => {
    let isShown = true;
    async function fill(): Promise<void> {
      for (const { name } of presets) {
        if (!isShown || pictures.peek()[name]) continue;
        const picture = addressOf(await ask<Sent>("thumbnail", { preset: name }));
        pictures.value = { ...pictures.peek(), [name]: picture };
      }
    }
    // A card does without its picture, and the next edit tells of a stopped server.
    fill().catch(() => {});
    return () => {
      isShown = false;
    };
  }, [presets]);
  return (
    <div class={`gallery ${of}`}>
      {presets.map(({ name, summary }) => (
        <Button key={name} class="card" title={summary} onPress={() => onPick(name)}>
          <img alt="" src={pictures.value[name]} />
          {titled(name)}
        </Button>
      ))}
    </div>
  );
}
