import { signal } from "@preact/signals";
import { DoubleSide, Group, MathUtils, Mesh, MeshLambertMaterial } from "three";
import { Library } from "../../viewer/library";
import type { Packs } from "../../viewer/scene-data";
import type { Viewer } from "../../viewer/viewer";
import type { Place, Source } from "../recipes";
import { ask, Refusal, Stopped } from "../server";
import { latest } from "../status";
import type { Workspace } from "../workspace";
import { type Item, loneOf } from "./kit";
import { LISTS } from "./tool-table";

const OPACITY = 0.8;
// Its colour is multiplied by the first, and it glows with the second.
const [ALLOWED, REFUSED] = [
  ["#ffffff", "#2a2a2a"],
  ["#a03028", "#c01408"],
] as const;

export interface Hover extends Item {
  at: Place;
  /** Where it stands now, if it is being moved. */
  movedFrom?: Place;
}

/** The thing under the cursor, before it is put down. It turns red where it cannot go. */
export class Ghost {
  /** It follows "It would". */
  readonly whyNot = signal<string | undefined>(undefined);
  private readonly body = Object.assign(new Group(), { name: "ghost" });
  private readonly library = new Library();
  private readonly viewer: Viewer;
  private hover?: Hover;
  private meshOf = "";

  constructor(private readonly workspace: Workspace) {
    this.viewer = workspace.studio.viewer;
    this.viewer.stage.scene.add(this.body);
  }

  show(hover?: Hover): void {
    this.hover = hover;
    const traits = hover && LISTS[hover.list];
    if (hover && traits?.isProbed) this.probe(hover);
    else this.whyNot.value = undefined;
    if (hover && traits?.hasGhost) this.fetchMesh(hover);
    this.pose();
  }

  /** Asked of the site as it is once every edit has been tried. */
  async verdict(hover: Hover): Promise<string | undefined> {
    if (!LISTS[hover.list]?.isProbed) return undefined;
    return this.ask(hover, await this.workspace.work.settled());
  }

  private async ask(hover: Hover, source: Source): Promise<string | undefined> {
    const { list, entry, at, movedFrom } = hover;
    const points = Array(LISTS[list]?.fewestPoints).fill(at);
    const placed = { ...entry, ...(LISTS[list]?.fewestPoints ? { points } : { at }) };
    const lone = loneOf({ ...hover, entry: placed }, source.recipe);
    try {
      const request = { ...source, lone, field: list, moved_from: movedFrom };
      return (await ask<{ why?: string }>("probe", request)).why ?? undefined;
    } catch (error) {
      // The edit itself is tried too, and will say what is wrong.
      if (error instanceof Stopped || error instanceof Refusal) return undefined;
      throw error;
    }
  }

  private readonly probe = latest<Hover>(async (hover) => {
    const why = await this.verdict(hover);
    if (this.hover?.list !== hover.list) return;
    this.whyNot.value = why;
    this.pose();
  });

  private keyOf({ list, entry: { at, facing, ...entry }, designs }: Hover): string {
    return JSON.stringify([
      list,
      entry,
      designs,
      this.workspace.work.recipe.season,
      this.workspace.lookOf("model"),
    ]);
  }

  private readonly fetchMesh = latest<Hover>(async (hover) => {
    const key = this.keyOf(hover);
    if (key === this.meshOf) return;
    const lone = loneOf(
      { ...hover, entry: { ...hover.entry, at: hover.at } },
      this.workspace.work.recipe,
    );
    const { mesh, packs } = await ask<{ mesh: string; packs: Packs }>("ghost", {
      lone,
      ...this.workspace.lookOf("model"),
    });
    await this.library.take(packs);
    this.body.clear();
    this.library.keepOnly([mesh]);
    for (const { geometry, finish } of this.library.models.get(mesh)?.surfaces ?? []) {
      const material = new MeshLambertMaterial({
        map: this.library.textureOf(finish.texture),
        alphaTest: finish.cutoff * OPACITY,
        vertexColors: geometry.hasAttribute("color"),
        transparent: true,
        opacity: OPACITY,
        ...(finish.bothSides && { side: DoubleSide }),
      });
      this.body.add(Object.assign(new Mesh(geometry, material), { renderOrder: 2 }));
    }
    this.meshOf = key;
    this.pose();
  });

  private pose(): void {
    const { hover, body } = this;
    const wasVisible = body.visible;
    body.visible = Boolean(hover && this.keyOf(hover) === this.meshOf);
    if (hover && body.visible) {
      const [x, y] = hover.at;
      body.position.set(x, this.viewer.stage.terrain?.surfaceAt(x, y) ?? 0, y);
      // A building's front is east until it is turned.
      body.rotation.y = (90 - (hover.entry.facing ?? 90)) * MathUtils.DEG2RAD;
      const [colour, glow] = this.whyNot.peek() ? REFUSED : ALLOWED;
      for (const { material } of body.children as Mesh<never, MeshLambertMaterial>[]) {
        material.color.set(colour);
        material.emissive.set(glow);
      }
    }
    if (wasVisible || body.visible) this.viewer.changed();
  }
}
