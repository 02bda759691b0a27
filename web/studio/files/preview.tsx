import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { SceneData } from "../../viewer/scene-data";
import type { Box } from "../recipes";
import { addressOf, ask, type Sent } from "../server";
import { latest } from "../status";
import type { Order } from "./products";
import { stillOf } from "./still";

const MODEL_PIXELS = 560;
// A picture smaller than this is pixel art, which is enlarged without blurring.
const SMALL_PIXELS = 700;

interface Shown {
  address?: string;
  caption?: string;
  /** What each page shows, in fractions of the picture. */
  pages?: Box[];
  notices?: string[];
  fault?: string;
}

async function previewOf(order: Order): Promise<Shown> {
  const { work, studio, pictures } = order.workspace;
  const request = { ...(await work.settled()), ...order.request };
  const { recipe, files, options, verb } = request;
  if (verb !== "model") {
    const reply = await ask<Sent & Shown>("preview", request);
    const { caption, pages, notices } = reply;
    return { address: addressOf(reply), caption, pages, notices: [pictures.untold(notices)] };
  }
  if (recipe.kind === "site") {
    const address = studio.viewer.still(MODEL_PIXELS * 1.5, MODEL_PIXELS, 0);
    return { address, caption: "As the studio shows it" };
  }
  const drawn = { recipe, files, options };
  const { scene, triangles } = await ask<{ scene: SceneData; triangles: number }>("model", drawn);
  const address = addressOf({
    type: "image/png",
    content: await stillOf(scene, MODEL_PIXELS, MODEL_PIXELS),
  });
  return { address, caption: `${triangles.toLocaleString()} triangles` };
}

/** A picture of what the order would download, or the reason that it would be refused. */
export function Preview({ order }: { order: Order }) {
  const shown = useSignal<Shown & { of?: string }>({});
  const size = useSignal({ width: 1, height: 1 });
  const wanted = JSON.stringify(order.request);
  const draw = useMemo(
    () =>
      latest<[Order, string]>(async ([asked, of]) => {
        const next = await previewOf(asked).catch((error: Error) => ({ fault: error.message }));
        shown.value = { ...next, of };
      }),
    [],
  );
  useLayoutEffect(() => draw([order, wanted]), [wanted]);

  const { address, caption, pages = [], notices = [], fault, of } = shown.value;
  const { width, height } = size.value;
  const percent = (fraction: number) => `${fraction * 100}%`;
  return (
    <figure class="preview" aria-busy={of !== wanted}>
      <div class="easel">
        {address && (
          <div class="picture" style={{ "--aspect": width / height }}>
            <img
              alt="Preview"
              class={Math.max(width, height) < SMALL_PIXELS ? "sharp" : ""}
              src={address}
              onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) => {
                size.value = { width: naturalWidth, height: naturalHeight };
              }}
            />
            {pages.length > 1 &&
              pages.map(([left, top, right, bottom], index) => (
                <i
                  key={index}
                  style={{ inset: [top, 1 - right, 1 - bottom, left].map(percent).join(" ") }}
                />
              ))}
          </div>
        )}
        {fault && <p class="fault">{fault}</p>}
      </div>
      <figcaption>
        {of === wanted ? caption : "Drawing the preview…"}
        {notices.map(
          (text) =>
            text && (
              <p key={text} class="news">
                {text}
              </p>
            ),
        )}
      </figcaption>
    </figure>
  );
}
