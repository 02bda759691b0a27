import { useSignal } from "@preact/signals";
import { closeDialog, openDialog } from "../parts/dialog";
import { Button } from "../parts/widgets";
import type { Recipe } from "../recipes";
import { ask } from "../server";
import { tell } from "../status";
import type { Work } from "../work/work";
import type { Studio } from "../workspace";

type Own = { code: string } | { fault: string };

export async function openSharing(studio: Studio, work: Work): Promise<void> {
  const { recipe } = await work.settled();
  const own: Own = await ask<{ code: string }>("share", { recipe }).catch((error: Error) => ({
    fault: error.message,
  }));
  openDialog("Share", <Sharing studio={studio} own={own} />);
}

function Sharing({ studio, own }: { studio: Studio; own: Own }) {
  const pasted = useSignal("");
  const copy = async (code: string) => {
    await navigator.clipboard.writeText(code);
    tell("Copied.");
  };
  const open = async () => {
    const reply = await ask<{ recipe: Recipe }>("open_code", { code: pasted.value.trim() });
    if (await studio.open({ ...reply, name: "shared", files: {} })) closeDialog();
  };
  return (
    <>
      {"code" in own ? (
        <>
          <p>This code is the whole recipe.</p>
          <textarea readOnly aria-label="This recipe's code" value={own.code} />
          <Button class="strong" onPress={() => copy(own.code)}>
            Copy
          </Button>
        </>
      ) : (
        <p class="fault">There is no code to copy. {own.fault}</p>
      )}
      <p>Or paste one that you were sent.</p>
      <textarea
        aria-label="A code to open"
        placeholder="ss1-…"
        onInput={(event) => (pasted.value = event.currentTarget.value)}
      />
      <Button onPress={open}>Open code</Button>
    </>
  );
}
