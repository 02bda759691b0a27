import {
  type BufferGeometry,
  InstancedMesh,
  Matrix4,
  type Mesh,
  type Raycaster,
  Scene,
} from "three";
import { draftModel } from "./draft";
import { Ground } from "./ground";
import { InstanceGroup, type Lod } from "./groups";
import { Lawn } from "./lawn";
import { Library } from "./library";
import { type Cost, trianglesOf } from "./lods";
import { applyMaterial } from "./materials";
import { Mirror } from "./mirror";
import { mist } from "./mist";
import type { GroupData, Patch, SceneData } from "./scene-data";
import { Sky } from "./sky";
import { Terrain } from "./terrain";
import type { Model } from "./unpacking";

// What the sky and the mist take, and the call that draws the grass.
const OVERHEAD: Cost = { calls: 3, triangles: 5000 };

/** The three.js scene. A patch changes only the groups that differ from what it holds. */
export class Stage {
  readonly scene = new Scene();
  readonly library = new Library();
  readonly mirror = new Mirror();
  readonly groups = new Map<string, InstanceGroup>();
  data?: SceneData;
  sky?: Sky;
  terrain?: Terrain;
  /** Counts its changes. */
  version = 0;
  readonly ground = new Ground();
  readonly lawn = new Lawn(this.ground);
  /** The terrain that each layer was made for. */
  readonly madeFor: { things?: Terrain; land?: Terrain } = {};
  private draft: Lod = [];
  private spray?: Mesh;
  private requests = 0;

  constructor() {
    this.scene.add(this.lawn.mesh);
    this.mirror.hidden.push(this.lawn.mesh);
  }

  /** The finished ground's meshes. There are none while it is edited. */
  get land(): BufferGeometry[] {
    const models = this.shown.map(({ data }) => this.library.models.get(data.lods[0] ?? ""));
    return models
      .flatMap((model) => model?.surfaces ?? [])
      .flatMap(({ geometry, finish }) => (finish.role === "ground" ? [geometry] : []));
  }

  /** The land is being edited, so it is drawn from its grids. */
  get isDraft(): boolean {
    return this.terrain?.key !== this.madeFor.land?.key;
  }

  /** Those that are drawn now. */
  get shown(): InstanceGroup[] {
    return [...this.groups.values()].filter(({ data }) => !(data.edited && this.isDraft));
  }

  /** Of all that is drawn every frame. A draft counts as the ground that it stands for. */
  get fixedCost(): Cost {
    const meshes = [...this.groups.values()].flatMap(({ data, lods }) =>
      data.fixed ? lods.flat() : [],
    );
    return {
      calls: meshes.length + OVERHEAD.calls,
      triangles: trianglesOf(meshes) + OVERHEAD.triangles + this.lawn.triangles,
    };
  }

  /**
   * `request` is told the packs that are held, and none is freed until its answer is in place.
   * It may answer with nothing.
   */
  async patch(
    request: (known: string[]) => Promise<Patch | undefined>,
    isWanted = () => true,
  ): Promise<void> {
    this.requests += 1;
    try {
      const answer = await request(this.library.names);
      if (!answer) return;
      const { packs, ...layers } = answer;
      await this.library.take(packs);
      this.apply(isWanted() ? layers : {});
    } finally {
      this.requests -= 1;
      if (!this.requests) this.freeUnused();
    }
  }

  /** What the ray meets among the groups that are `wanted`, nearest first. */
  hits(caster: Raycaster, isWanted: (data: GroupData) => unknown) {
    const groups = [...this.groups.values()].filter(({ data }) => isWanted(data));
    return groups
      .flatMap((group) => group.hits(caster))
      .sort((one, other) => one.distance - other.distance);
  }

  /** Added to the scene, with one instance at the origin. */
  private meshesOf({ surfaces, extras }: Model, isWild = false): Lod {
    return surfaces.map(({ geometry, finish }) => {
      const mesh = new InstancedMesh(geometry, undefined, 1);
      mesh.setMatrixAt(0, new Matrix4());
      const map = this.library.textureOf(finish.texture);
      applyMaterial(mesh, finish, map, extras, this.mirror, this.ground, isWild);
      this.scene.add(mesh);
      return mesh;
    });
  }

  private apply(layers: Partial<SceneData>): void {
    const isWhole = Boolean(layers.lighting);
    if (!isWhole && !this.data) return;
    const data = { ...(isWhole ? {} : this.data), ...layers } as SceneData;
    this.data = data;
    const before = this.terrain;
    if ((data.terrain && Terrain.keyOf(data.terrain)) !== before?.key) {
      this.terrain = data.terrain && new Terrain(data.terrain, this.library.tables);
    }
    if (layers.things) this.madeFor.things = this.terrain;
    if (isWhole) this.dress(data);
    this.renewGroups([...data.things, ...(data.land ?? [])]);
    if (this.terrain !== before || !this.isDraft) this.renewDraft();
    this.mirror.hidden = this.mirror.hidden.filter((each) => each.parent);
    this.version += 1;
  }

  private dress(data: SceneData): void {
    this.madeFor.land = this.terrain;
    this.sky?.dispose();
    this.sky = new Sky(this.scene, data);
    this.mirror.pools = data.site?.pools ?? [];
    this.spray?.removeFromParent().geometry.dispose();
    this.spray = data.site?.falls.length ? mist(data.site.falls) : undefined;
    if (this.spray) {
      this.mirror.hidden.push(this.spray);
      this.scene.add(this.spray);
    }
    this.ground.dress(data, this.library);
  }

  private renewGroups(listed: GroupData[]): void {
    // The trees beyond a site's edge are drawn together with its own.
    const wanted = new Map<string, GroupData>();
    for (const data of listed) {
      const key = `${data.lods} ${data.optional}`;
      const first = wanted.get(key);
      wanted.set(key, first ? { ...first, places: [...first.places, ...data.places] } : data);
    }
    for (const [key, group] of this.groups) {
      if (wanted.has(key)) continue;
      group.dispose();
      this.groups.delete(key);
    }
    const { things: from } = this.madeFor;
    for (const [key, data] of wanted) {
      const group = this.groups.get(key) ?? new InstanceGroup(data);
      this.groups.set(key, Object.assign(group, { data }));
      const isWild = Boolean(data.crown) && !data.planted;
      data.lods.forEach((name, level) => {
        const model = this.library.models.get(name);
        if (!model || group.lods[level]?.length) return;
        group.setLod(level, this.meshesOf(model, isWild));
      });
      const rides = data.crown !== undefined && from?.key !== this.terrain?.key;
      const placedAs = `${data.places} ${rides && this.version}`;
      if (placedAs !== group.placedAs) {
        const tables = data.places.map((name) => this.library.tables.get(name) ?? {});
        group.place(tables, rides ? from : undefined, this.terrain);
        group.placedAs = placedAs;
      }
      if (data.edited) for (const mesh of group.lods.flat()) mesh.visible = !this.isDraft;
    }
  }

  private renewDraft(): void {
    for (const mesh of this.draft) {
      mesh.removeFromParent().dispose();
      mesh.geometry.dispose();
    }
    this.draft = this.terrain && this.isDraft ? this.meshesOf(draftModel(this.terrain)) : [];
    for (const mesh of this.draft) mesh.frustumCulled = false;
  }

  private freeUnused(): void {
    const { things = [], land = [], terrain, ground } = this.data ?? {};
    const named = [...things, ...land].flatMap(({ lods, places }) => [...lods, ...places]);
    this.library.keepOnly([
      ...named,
      ...(terrain?.tiles ?? []),
      ...Object.values(ground?.maps ?? {}),
    ]);
  }
}
