import {
  ClampToEdgeWrapping,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import type { Packs } from "./scene-data";
import { type Arrays, bytesOf, type Model, modelOf, type Sampling, unpack } from "./unpacking";

const ZLIB_FIRST_BYTE = 0x78;
const ANISOTROPY = 4;

export function sampled<Image>(
  texture: Texture<Image>,
  { repeats, smooth, mipmaps }: Omit<Sampling, "name">,
): Texture<Image> {
  const wrap = repeats ? RepeatWrapping : ClampToEdgeWrapping;
  const near = smooth ? LinearFilter : NearestFilter;
  return Object.assign(texture, {
    flipY: false,
    colorSpace: SRGBColorSpace,
    anisotropy: ANISOTROPY,
    wrapS: wrap,
    wrapT: wrap,
    magFilter: near,
    minFilter: smooth && mipmaps ? LinearMipmapLinearFilter : near,
  });
}

/** The meshes, tables and pictures that the viewer holds, by the names that Python gave them. */
export class Library {
  readonly models = new Map<string, Model>();
  readonly tables = new Map<string, Arrays>();
  readonly pictures = new Map<string, Texture<ImageBitmap>>();

  get names(): string[] {
    return [...this.models.keys(), ...this.tables.keys(), ...this.pictures.keys()];
  }

  /** All become known at one moment, so that no mesh is ever held without its textures. */
  async take(packs: Packs): Promise<void> {
    const read = async ([name, text]: [string, string]) => {
      const bytes = bytesOf(text);
      if (bytes[0] === ZLIB_FIRST_BYTE) return { name, pack: await unpack(bytes) };
      const raw = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
      return { name, image: await createImageBitmap(new Blob([bytes]), raw) };
    };
    const held = new Set(this.names);
    const fresh = Object.entries(packs).filter(([name]) => !held.has(name));
    for (const { name, pack, image } of await Promise.all(fresh.map(read))) {
      if (this.models.has(name) || this.pictures.has(name)) continue;
      if (pack?.materials) this.models.set(name, modelOf(pack));
      else if (pack) this.tables.set(name, pack.arrays);
      else this.pictures.set(name, Object.assign(new Texture(image), { needsUpdate: true }));
    }
  }

  textureOf(sampling?: Sampling): Texture | null {
    const texture = sampling && this.pictures.get(sampling.name);
    return texture ? sampled(texture, sampling) : null;
  }

  /** Frees all but these and their textures. */
  keepOnly(names: Iterable<string | undefined>): void {
    const kept = new Set(names);
    for (const [name, { surfaces }] of this.models) {
      for (const { geometry, finish } of surfaces) {
        if (kept.has(name)) kept.add(finish.texture?.name);
        else geometry.dispose();
      }
    }
    for (const [name, texture] of this.pictures) {
      if (kept.has(name)) continue;
      texture.dispose();
      texture.image.close();
    }
    for (const shelf of [this.models, this.tables, this.pictures]) {
      for (const name of shelf.keys()) if (!kept.has(name)) shelf.delete(name);
    }
  }
}
