import "./studio.css";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { Viewer } from "../viewer/viewer";
import { App, listen } from "./app";
import { Look } from "./look";
import { Plants } from "./plants/plants";
import type { Named } from "./recipes";
import { ask, blobOf, type Sent } from "./server";
import { Sites } from "./sites/sites";
import { attempt } from "./status";
import { hold } from "./work/contents";
import { adoptFirstStore } from "./work/first-store";
import { type Opened, openAfresh, originOf, resume } from "./work/opening";
import { recall, remember } from "./work/storage";
import { Work } from "./work/work";
import { type Facts, preset, type Studio } from "./workspace";
import { Worlds } from "./worlds/worlds";

const FIRST_PRESETS: Record<string, string> = {
  plants: "oak",
  sites: "valley",
  worlds: "archipelago",
};

async function start(): Promise<void> {
  const { launched, ...facts } = await ask<Facts & { launched?: Opened }>("start");
  const works = Object.keys(facts.kinds).map((key) => new Work(key));
  const [plants, sites, worlds] = works as [Work, Work, Work];
  if (launched) await copyFilesOf(launched);
  await attempt(() => adoptFirstStore(works, launched));
  await Promise.all(works.map(begin));

  const canvas = Object.assign(document.createElement("canvas"), { ariaLabel: "3D view" });
  const viewer = new Viewer(canvas);
  Object.assign(window, { seedscape: Promise.resolve(viewer) }); // as in a saved viewer page
  const studio: Studio = {
    ...facts,
    viewer,
    look: new Look(viewer.settings, facts.options),
    tab: signal(recall<string>("tab") ?? "plants"),
    workOf: (kind) => works.find(({ key }) => facts.kinds[key]?.includes(kind)) ?? plants,
    async open(opened, resumes = false) {
      const work = studio.workOf(opened.recipe.kind);
      const isOpen = await (resumes ? resume : openAfresh)(work, opened);
      if (isOpen) studio.tab.value = work.key;
      return isOpen;
    },
  };
  for (const work of works) work.resume();
  // It has been loaded already, and the page should not stay blank while it grows.
  if (launched) await studio.open({ ...launched, isTried: true }, true);
  effect(() => void remember("tab", studio.tab.value));

  const workspaces = [
    new Plants(studio, plants),
    new Sites(studio, sites),
    new Worlds(studio, worlds),
  ];
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  render(<App workspaces={workspaces} />, root);
  listen(workspaces);
  viewer.play();
}

/** A workspace that has no history starts with a preset. */
async function begin(work: Work): Promise<void> {
  await work.history.refresh();
  if (work.history.present.value) return;
  const first = await preset(FIRST_PRESETS[work.key] as string);
  const { name, recipe, files } = first;
  const origin = await originOf(first);
  const label = `Opened ${name}`;
  await work.adopt([
    { id: origin, label, name, origin, isOpening: true, recipe, files, notices: [] },
  ]);
}

/** Steps made on the launched heightmap must outlast both this server and a change to the file. */
async function copyFilesOf({ files }: Named): Promise<void> {
  for (const file of Object.keys(files)) {
    await hold([new File([await blobOf(await ask<Sent>("read_file", { file, files }))], file)]);
  }
}

// A restarted server's address differs only after the #, which would not load the page anew.
window.onhashchange = () => location.reload();
void attempt(start);
