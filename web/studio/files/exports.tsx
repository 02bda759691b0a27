import "./exports.css";
import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { SceneData } from "../../viewer/scene-data";
import { PaletteRow } from "../look";
import { openDialog } from "../parts/dialog";
import { TextField } from "../parts/typing";
import { Button, Choice, Row, Section } from "../parts/widgets";
import { fileNameOf, isEqual } from "../recipes";
import { ask, type Sent } from "../server";
import { Settings } from "../work/settings";
import type { Workspace } from "../workspace";
import { download } from "./downloads";
import { OptionRow } from "./export-options";
import { Preview } from "./preview";
import { Order, type Product } from "./products";
import { stillOf } from "./still";

/** The title of the product that each workspace showed last. */
const lastShown = new Settings<Record<string, string>>("export", {
  plants: "Sprite sheet",
  worlds: "Pages",
});

/** With a `purpose`, it opens at a product for that; or else at one like what is on screen. */
export async function openExports(workspace: Workspace, purpose?: string): Promise<void> {
  const { studio, work } = workspace;
  const { recipe } = await work.settled();
  const products = studio.products[recipe.kind] ?? [];
  const shown = products.find(({ title }) => title === workspace.shownProduct);
  const suited = products.filter((each) =>
    purpose ? each.purpose === purpose : shown && isEqual(each.fixed, shown.fixed),
  );
  if (suited[0] && !suited.some(({ title }) => title === lastShown.values[work.key])) {
    lastShown.set({ [work.key]: suited[0].title });
  }
  openDialog(
    `Export ${workspace.title.value || workspace.name}`,
    <Exports workspace={workspace} />,
  );
}

function Exports({ workspace }: { workspace: Workspace }) {
  const { studio, work } = workspace;
  const products = studio.products[work.recipe.kind] ?? [];
  const product =
    products.find(({ title }) => title === lastShown.values[work.key]) ?? (products[0] as Product);
  const order = new Order(workspace, product);
  const menu = useRef<HTMLElement>(null);
  useEffect(() => {
    menu.current
      ?.querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }, []);
  return (
    <div class="exporting">
      <nav ref={menu} aria-label="What to export">
        {products.map((each, index) => (
          <Fragment key={each.title}>
            {each.purpose !== products[index - 1]?.purpose && <h4>{each.purpose}</h4>}
            <Button
              aria-pressed={each === product}
              onPress={() => lastShown.set({ [work.key]: each.title })}
            >
              {each.title}
            </Button>
          </Fragment>
        ))}
      </nav>
      <Preview order={order} />
      <Form key={product.title} order={order} />
    </div>
  );
}

function Form({ order }: { order: Order }) {
  const { product, values, suffix } = order;
  const suffixes = Object.keys(product.formats);
  const rest = Object.keys(values).filter((name) => ![...product.main, "hide"].includes(name));
  const rows = (names: string[]) =>
    names.map((name) => name in values && <OptionRow key={name} order={order} name={name} />);
  const isMaking = useSignal(false);
  const outcome = useSignal("");
  const make = async () => {
    isMaking.value = true;
    outcome.value = "";
    try {
      outcome.value = await fulfil(order);
    } finally {
      isMaking.value = false;
    }
  };
  return (
    <div class="order">
      <div class="options">
        <h3>{product.title}</h3>
        <p>{values.playable ? product.aboutPlayable : product.about}</p>
        <Row label="file name">
          <TextField
            name="File name"
            value={order.fileName}
            mayBeEmpty
            onFinish={(name) => (order.workspace.exportName.value = fileNameOf(name))}
          />
        </Row>
        {suffixes.length > 1 && (
          <Row label="format">
            <Choice
              options={suffixes}
              value={suffix}
              onPick={(next) => order.set({ suffix: next })}
            />
          </Row>
        )}
        {rows(product.main)}
        {order.request.palette && <PaletteRow look={order.workspace.studio.look} />}
        {rest.length > 0 && (
          <Section id="more-options" title="More options">
            {rows(rest)}
          </Section>
        )}
      </div>
      <p role="status">{outcome.value}</p>
      <div class="buttons">
        <Button disabled={order.isAsUsual} onPress={() => order.reset()}>
          Reset
        </Button>
        <Button class="strong" disabled={isMaking.value} onPress={make}>
          {isMaking.value
            ? "Making it…"
            : `Download ${suffix}${order.isZipped ? " in a .zip" : ""}`}
        </Button>
      </div>
    </div>
  );
}

/** Downloads it, and says what came of that. */
async function fulfil(order: Order): Promise<string> {
  const { work, studio, pictures } = order.workspace;
  const request = { ...(await work.settled()), ...order.request };
  let sent: Sent & { notices: string[] };
  if (request.verb === "model" && order.suffix === ".png") {
    // The page is a browser already, so the server needs none of its own.
    const { recipe, files, options, file } = request;
    const { scene, notices } = await ask<{ scene: SceneData }>("model", { recipe, files, options });
    const size = studio.stillSizes[scene.view === "scene" ? "scene" : "other"];
    sent = { file, notices, content: await stillOf(scene, ...size) };
  } else {
    sent = await ask<Sent>("export", request);
  }
  await download(sent);
  return `Downloaded ${sent.file}.\n${pictures.untold(sent.notices)}`.trim();
}
