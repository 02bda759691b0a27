import { EntryControls } from "../parts/controls";
import { Button } from "../parts/widgets";
import { titled } from "../recipes";
import type { Workspace } from "../workspace";
import { Sign } from "./signs";
import type { Thing } from "./things";
import type { Tools } from "./tools";

/** The selected thing's own fields. */
export function Selection({
  thing,
  tools,
  workspace,
}: {
  thing: Thing;
  tools: Tools;
  workspace: Workspace;
}) {
  const { list, index, entry, sign } = thing;
  const { work, studio } = workspace;
  const isInRecipe = index < work.recipe[list].length;
  return (
    <section class="selection" aria-label="Selection">
      <div class="heading">
        <h3>
          <Sign of={sign} />
          {titled(sign)} {index + 1}
        </h3>
        <Button onPress={() => tools.select()}>Done</Button>
      </div>
      {isInRecipe ? (
        <EntryControls schema={studio.schema} {...{ work, list, index }} />
      ) : (
        <p>The site chose this place by itself. It stays put once you edit it.</p>
      )}
      {"radius" in entry && <p>Drag the dot on its rim to resize it.</p>}
      {"facing" in entry && <p>Drag the dot in front of it to turn it.</p>}
      {entry.points && <p>Drag a hollow dot to add a point. Double-tap a point to remove it.</p>}
      <div class="buttons">
        {!isInRecipe && (
          <Button onPress={() => tools.edit(`${titled(sign)} kept`, [], thing)}>Edit</Button>
        )}
        <Button class="grave" onPress={() => tools.remove(thing)}>
          Remove
        </Button>
      </div>
    </section>
  );
}
