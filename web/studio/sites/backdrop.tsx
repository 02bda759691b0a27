import type { View } from "../../viewer/scene-data";
import { download } from "../files/downloads";
import { openDialog } from "../parts/dialog";
import { Button } from "../parts/widgets";
import type { Recipe } from "../recipes";
import { addressOf, ask, type Sent } from "../server";
import type { Workspace } from "../workspace";

/** The view goes into the recipe, so that the command line paints the same picture. */
export async function paintView(workspace: Workspace, { eye, target, fov }: View): Promise<void> {
  const { work, pictures } = workspace;
  const source = await work.settled();
  const { origin, name } = work.history.present.value ?? {};
  const found = await ask<{ viewpoint: Recipe }>("viewpoint", { ...source, eye, target, fov });
  const recipe = { ...source.recipe, viewpoint: found.viewpoint };
  const sent = await ask<Sent>("paint", { ...source, ...workspace.lookOf("paint"), recipe });
  // Edits made meanwhile stay, and another site opened meanwhile is not given this one's view.
  await work.settled();
  if (work.history.present.value?.origin === origin) await work.set(["viewpoint"], found.viewpoint);
  const news = pictures.untold([...new Set([...found.notices, ...sent.notices])]);
  openDialog(
    "Backdrop",
    <>
      <img class="backdrop" alt="The backdrop" src={addressOf(sent)} />
      {news && <p class="news">{news}</p>}
      <Button class="strong" onPress={() => download({ ...sent, file: `${name}.png` })}>
        Download
      </Button>
    </>,
  );
}
