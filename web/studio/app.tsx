import { useRef } from "preact/hooks";
import { save } from "./files/downloads";
import { receive } from "./files/drops";
import { openExports } from "./files/exports";
import { openSharing } from "./files/sharing";
import { Dialog, isDialogOpen, openDialog } from "./parts/dialog";
import { Gallery } from "./parts/gallery";
import { HistoryList } from "./parts/history-list";
import { Suggestions } from "./parts/inputs";
import { Remarks } from "./parts/remarks";
import { finishTyping, isTyping } from "./parts/typing";
import { Button, Switcher } from "./parts/widgets";
import { titled } from "./recipes";
import { attempt } from "./status";
import { preset, type Workspace } from "./workspace";

const onScreen = (workspaces: Workspace[]) =>
  workspaces.find(({ work, studio }) => work.key === studio.tab.value) as Workspace;

export function App({ workspaces }: { workspaces: Workspace[] }) {
  const workspace = onScreen(workspaces);
  const { studio, work, presets, Shelf, Stage, Panel } = workspace;
  const isStale = workspace.pictures.remarks.value.faults.length > 0;
  const designs = studio.presets
    .filter(({ kind }) => studio.kinds.plants?.includes(kind))
    .map(({ name }) => name);
  return (
    <>
      <header>
        <h1>Seedscape</h1>
        <Switcher
          options={workspaces.map((each) => each.work.key)}
          value={work.key}
          labelOf={(key) => (key === "plants" ? "Designs" : titled(key))}
          onPick={(key) => (studio.tab.value = key)}
        />
        <Actions workspace={workspace} />
      </header>
      <main key={work.key}>
        <aside class="shelf">
          <Shelf />
          <Gallery
            of={work.key}
            presets={presets}
            onPick={async (name) => studio.open(await preset(name))}
          />
        </aside>
        <div class={isStale ? "stage stale" : "stage"}>
          <Stage />
          <Remarks workspace={workspace} />
        </div>
        <aside class="panel">
          <Panel />
        </aside>
      </main>
      <Dialog />
      <Suggestions lists={{ designs, cultures: studio.cultures }} />
    </>
  );
}

function Actions({ workspace }: { workspace: Workspace }) {
  const { studio, work } = workspace;
  const picker = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement) => {
    void receive([...(input.files ?? [])], workspace);
    input.value = "";
  };
  return (
    <div class="actions">
      <Button disabled={!work.canUndo} onPress={() => work.do("undo")}>
        Undo
      </Button>
      <Button disabled={!work.canRedo} onPress={() => work.do("redo")}>
        Redo
      </Button>
      <Button onPress={() => openDialog("History", <HistoryList work={work} />)}>History</Button>
      <Button onPress={() => picker.current?.click()}>Open</Button>
      <Button onPress={() => save(work)}>Save</Button>
      <Button onPress={() => openSharing(studio, work)}>Share</Button>
      <Button class="strong" onPress={() => openExports(workspace)}>
        Export
      </Button>
      <input ref={picker} type="file" multiple hidden onChange={(e) => take(e.currentTarget)} />
    </div>
  );
}

/** Shortcuts and drops, anywhere on the page. */
export function listen(workspaces: Workspace[]): void {
  document.onkeydown = (event) => {
    const { work } = onScreen(workspaces);
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key === "s") {
      event.preventDefault();
      finishTyping();
      void attempt(() => save(work));
    } else if ((key === "z" || key === "y") && !isTyping() && !isDialogOpen()) {
      event.preventDefault();
      void work.do(key === "y" || event.shiftKey ? "redo" : "undo");
    }
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    finishTyping();
    void receive([...(event.dataTransfer?.files ?? [])], onScreen(workspaces));
  };
  addEventListener("pagehide", finishTyping);
}
