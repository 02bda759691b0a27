// Reads the packs that formats/packing.py writes.
import { BufferAttribute, BufferGeometry } from "three";

export type Arrays = Record<string, Float32Array>;

type Layout = [rows: number, steps: number[], lags: number[], echo: string, planes: number];

export interface Sampling {
  name: string;
  repeats: boolean;
  smooth: boolean;
  mipmaps: boolean;
}

export interface Finish {
  role: string;
  cutoff: number;
  bothSides: boolean;
  unlit: boolean;
  texture?: Sampling;
}

/** How a mesh moves, and where it takes its colour from. */
export interface Extras {
  sway?: number;
  gait?: "idle" | "swim" | "hover";
  stone?: boolean;
  roam?: number;
}

export interface Model {
  surfaces: { geometry: BufferGeometry; finish: Finish }[];
  extras: Extras;
}

export interface Pack {
  arrays: Arrays;
  materials?: Finish[];
  extras?: Extras;
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export async function unpack(deflated: Uint8Array<ArrayBuffer>): Promise<Pack> {
  const stream = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  const arrays: Arrays = {};
  for (const [name, layout] of Object.entries<Layout>(header.arrays)) {
    const [rows, steps, , echo, planes] = layout;
    const bytes = new Uint8Array(buffer, offset, rows * steps.length * planes);
    arrays[name] = decoded(bytes, layout, arrays[echo]);
    offset += bytes.length;
  }
  return { ...header, arrays };
}

/** Row by row, as WebGL wants them. */
function decoded(bytes: Uint8Array, layout: Layout, echoes?: Float32Array): Float32Array {
  const [rows, steps, lags, , planes] = layout;
  const values = new Float32Array(rows * steps.length);
  const numbers = new Int32Array(rows);
  steps.forEach((step, axis) => {
    for (let row = 0; row < rows; row++) {
      let zigzag = 0;
      for (let plane = 0; plane < planes; plane++) {
        zigzag |= (bytes[plane * values.length + axis * rows + row] ?? 0) << (8 * plane);
      }
      numbers[row] = (zigzag >>> 1) ^ -(zigzag & 1);
    }
    if (echoes) accumulate(numbers, 2, echoes);
    for (const lag of lags) accumulate(numbers, lag);
    for (let row = 0; row < rows; row++) {
      values[row * steps.length + axis] = (numbers[row] ?? 0) * step;
    }
  });
  return values;
}

function accumulate(numbers: Int32Array, lag: number, factors?: Float32Array): void {
  for (let row = lag; row < numbers.length; row++) {
    numbers[row] = (numbers[row] ?? 0) + (numbers[row - lag] ?? 0) * (factors?.[row] ?? 1);
  }
}

export function modelOf({ arrays, materials = [], extras = {} }: Pack): Model {
  const surfaces = materials.map((finish, index) => {
    const own = (name: string) => arrays[`${index}.${name}`];
    const vertices = (own("position")?.length ?? 0) / 3;
    const geometry = new BufferGeometry().setIndex(indicesOf(own("back") ?? [], vertices));
    for (const name of ["position", "normal", "colour", "uv", "motion"]) {
      const array = own(name);
      if (!array) continue;
      const attribute = new BufferAttribute(array, array.length / vertices);
      if (name === "colour") restoreColours(attribute);
      geometry.setAttribute(name === "colour" ? "color" : name, attribute);
    }
    geometry.computeBoundingSphere();
    return { geometry, finish };
  });
  return { surfaces, extras };
}

/** Each corner is stored as how far back its vertex is from the next new one. */
function indicesOf(backs: ArrayLike<number>, vertices: number): BufferAttribute {
  const indices = new (vertices < 0xffff ? Uint16Array : Uint32Array)(backs.length);
  for (let corner = 0, next = 0; corner < backs.length; corner++) {
    const back = backs[corner] ?? 0;
    indices[corner] = back ? next - back : next++;
  }
  return new BufferAttribute(indices, 1);
}

/** They are stored as square roots, with green's taken from red's and blue's. */
function restoreColours(colours: BufferAttribute): void {
  for (let index = 0; index < colours.count; index++) {
    const green = colours.getY(index);
    const [red, blue] = [colours.getX(index) + green, colours.getZ(index) + green];
    colours.setXYZ(index, red * red, green * green, blue * blue);
    if (colours.itemSize > 3) colours.setW(index, colours.getW(index) ** 2);
  }
}
