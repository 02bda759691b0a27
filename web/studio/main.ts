import "./studio.css";
import { Viewer } from "../viewer/viewer";
import { attempt, box, button, make, switcher } from "./dom";
import { filePicker, openExports, openSharing, receive, save } from "./files";
import { Look } from "./look";
import { Plants } from "./plants";
import { ask, giveAgain, type Named } from "./server";
import { Sites } from "./sites";
import { recall, remember } from "./work";
import { preset, type Studio, type Workspace } from "./workspace";
import { Worlds } from "./worlds";

async function start(): Promise<void> {
  const { launched, ...facts } = await ask<Studio & { launched: Named | null }>("start");
  const viewer = new Viewer(make("canvas", { ariaLabel: "3D view" }));
  const studio: Studio = { ...facts, viewer, look: new Look(viewer.settings), open };
  const workspaces = [new Plants(studio), new Sites(studio), new Worlds(studio)];
  let present = workspaces[0] as Workspace;
  const inUse = [
    studio.look.values.palette,
    ...workspaces.map(({ work }) => work.recipe.land?.heightmap),
  ];
  await giveAgain(inUse.filter(Boolean));
  for (const { work, firstPreset } of workspaces) {
    if (work.isEmpty) work.commit((await preset(firstPreset)).recipe, firstPreset);
  }

  const tabs = switcher(
    workspaces.map(({ work }) => work.key),
    (key) => {
      present = workspaces.find(({ work }) => work.key === key) ?? present;
      remember("tab", key);
      document.querySelector("main")?.replaceChildren(present.shelf, present.stage, present.panel);
      present.enter();
    },
  );

  function open({ recipe, name }: Named): void {
    const { work, stage } = workspaces.find(({ kinds }) => kinds.includes(recipe.kind)) ?? present;
    work.commit(recipe, name);
    if (!stage.isConnected) tabs.pick(work.key);
  }

  const picker = filePicker((files) => receive(files, studio, present));
  const actions = [
    button("Undo", () => present.work.step(-1)),
    button("Redo", () => present.work.step(1)),
    button("Open", () => picker.click()),
    button("Save", () => save(present)),
    button("Share", () => openSharing(studio, present)),
    button("Export", () => openExports(studio, present), "strong"),
  ];
  document.querySelector("header")?.append(tabs.element, box("actions", ...actions), picker);
  document.onkeydown = (event) => {
    const isTyping = (event.target as Element).matches(
      "textarea, input[type=text], input:not([type])",
    );
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key === "s") void attempt(() => save(present));
    else if ((key === "z" || key === "y") && !isTyping)
      present.work.step(key === "y" || event.shiftKey ? 1 : -1);
    else return;
    event.preventDefault();
  };
  studio.look.onChange = () => present.work.step(0);
  if (launched) {
    // Starting again on an unchanged file resumes the edits to it.
    const isSame = JSON.stringify(recall("launched")) === JSON.stringify(launched);
    const resumed = isSame && workspaces.find(({ work }) => work.name === launched.name);
    remember("launched", launched);
    if (resumed) tabs.pick(resumed.work.key);
    else open(launched);
  } else {
    tabs.pick(recall("tab") ?? "plants");
  }
  viewer.play();
}

// A restarted server's address differs only after the #, which would not load the page anew.
window.onhashchange = () => location.reload();
void attempt(start);
