import type { Recipe, Source } from "../recipes";
import { ask, Refusal, Stopped } from "../server";
import { tell } from "../status";

/**
 * The edited recipe, with what a new entry left out filled in; or a refusal. With the server
 * stopped it is taken on trust, since to refuse it would be to lose it.
 */
export async function checked(edited: Source, before?: Source): Promise<Recipe> {
  try {
    return (await ask<Source>("check", edited)).recipe;
  } catch (error) {
    if (error instanceof Stopped) {
      tell(error.message, true);
      return edited.recipe;
    }
    // A step that does not grow may need several edits to mend, so only their ranges are checked.
    if (!before || !(await isRefused(before))) throw error;
    return (await ask<Source>("fill_in", { recipe: edited.recipe })).recipe;
  }
}

const isRefused = ({ recipe, files }: Source) =>
  ask("check", { recipe, files }).then(
    () => false,
    (error) => error instanceof Refusal,
  );
