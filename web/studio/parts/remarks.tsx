import { useSignal } from "@preact/signals";
import { awaited } from "../files/awaited";
import { unkept } from "../work/storage";
import type { Workspace } from "../workspace";
import { Button } from "./widgets";

const STORAGE_FAULTS = {
  full:
    "The browser's storage is full, so your latest work will not outlast this page." +
    " Save it, or make room under History.",
  unavailable:
    "The browser's storage cannot be used, so your work will not outlast this page." +
    " Save it before you leave.",
};

/** What stays true until something is done about it. It lies over the stage, and moves nothing. */
export function Remarks({ workspace }: { workspace: Workspace }) {
  const { faults, notices: all } = workspace.pictures.remarks.value;
  const dismissed = useSignal<string[]>([]);
  const notices = all.filter((each) => !dismissed.value.includes(each));
  const storage = new Set(Object.values(unkept.value).map((why) => STORAGE_FAULTS[why]));
  const { recipe } = awaited.values;
  return (
    <div class="remarks" role="status">
      {[...storage].map((text) => (
        <p key={text} class="fault">
          {text}
        </p>
      ))}
      {faults.map((text) => (
        <p key={text} class="fault">
          This step cannot be shown: {text}
        </p>
      ))}
      {recipe && (
        <p>
          {recipe.name} needs its heightmap. Drop {recipe.recipe.land.heightmap} on the page.
          <Button onPress={() => awaited.set({ recipe: null })}>Never mind</Button>
        </p>
      )}
      {notices.length > 0 && (
        <details open class="notices">
          <summary>
            Not quite as asked ({notices.length})
            <Button onPress={() => (dismissed.value = [...dismissed.value, ...notices])}>
              Dismiss
            </Button>
          </summary>
          <ul>
            {notices.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
