import { closeDialog } from "../parts/dialog";
import { Gallery, type Preset } from "../parts/gallery";
import { Button } from "../parts/widgets";
import { type Recipe, titled } from "../recipes";
import type { Workspace } from "../workspace";
import type { Kit } from "./kit";

/** The user's designs and the presets that the tool takes. Its usual one, and its like, lead. */
export function DesignPicker({
  kit,
  workspace: { studio, work },
}: {
  kit: Kit;
  workspace: Workspace;
}) {
  const { kinds = [], usual } = kit.tool.designs ?? {};
  const { name, recipe, history } = studio.workOf("tree");
  const pick = (design: string) => {
    kit.set("design", design);
    closeDialog();
  };
  const bring = () => {
    kit.bring({ name, recipe, files: {} }, work.recipe, studio);
    closeDialog();
  };
  const presetOf = (key?: string) => studio.presets.find((each) => each.name === key);
  const isOwn = !(history.present.value?.isOpening && presetOf(name));
  const inSite = Object.entries<Recipe>(work.recipe.designs).filter(
    ([key, { kind }]) => kinds.includes(kind) && !presetOf(key),
  );
  const rank = ({ name, group }: Preset) =>
    Number(name === usual) + Number(group === presetOf(usual)?.group);
  const presets = studio.presets.filter(({ kind }) => kinds.includes(kind));
  return (
    <>
      <div class="choices own">
        {isOwn && kinds.includes(recipe.kind) && (
          <Button class="strong" onPress={bring}>
            Your {name}, from Designs
          </Button>
        )}
        {inSite.map(([key]) => (
          <Button key={key} onPress={() => pick(key)}>
            {titled(key)}
          </Button>
        ))}
      </div>
      <Gallery
        of="species"
        presets={presets.sort((one, other) => rank(other) - rank(one))}
        onPick={pick}
      />
    </>
  );
}
