// The ground and water straight from their grids: shown from an edit until the finished meshes come.
import { BufferAttribute, BufferGeometry } from "three";
import type { Terrain } from "./terrain";
import type { Model } from "./unpacking";

const MOST_POINTS = 513; // along a side

const finishOf = (role: string) => ({ role, cutoff: 0, bothSides: false, unlit: false });

export function draftModel(terrain: Terrain): Model {
  const stride = Math.ceil((Math.max(terrain.columns, terrain.rows) - 1) / (MOST_POINTS - 1));
  const [columns, rows] = [terrain.columns, terrain.rows].map(
    (points) => Math.ceil((points - 1) / stride) + 1,
  ) as [number, number];
  const [positions, normals] = [
    new Float32Array(columns * rows * 3),
    new Float32Array(columns * rows * 3),
  ];
  const depths = new Float32Array(columns * rows);
  const { ground, surface, cell } = terrain;
  for (let point = 0; point < depths.length; point++) {
    const column = Math.min((point % columns) * stride, terrain.columns - 1);
    const row = Math.min(Math.floor(point / columns) * stride, terrain.rows - 1);
    const own = row * terrain.columns + column;
    const height = ground[own] ?? 0;
    const east = column + 1 < terrain.columns ? ground[own + 1] : height;
    const west = column ? ground[own - 1] : height;
    const [north, south] = [ground[own - terrain.columns], ground[own + terrain.columns]];
    positions[point * 3] = column * cell;
    positions[point * 3 + 1] = height;
    positions[point * 3 + 2] = (row / (terrain.rows - 1)) * terrain.depth;
    normals[point * 3] = (west ?? height) - (east ?? height);
    normals[point * 3 + 1] = cell * 2;
    normals[point * 3 + 2] = (north ?? height) - (south ?? height);
    depths[point] = (surface[own] ?? 0) - height;
  }
  const land = new BufferGeometry()
    .setIndex(new BufferAttribute(gridTriangles(columns, rows), 1))
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("motion", new BufferAttribute(new Uint8Array(depths.length * 2), 2));
  const surfaces = [
    { geometry: land, finish: finishOf("ground") },
    { geometry: waterSheet(positions, depths, columns), finish: finishOf("water") },
  ];
  return { surfaces, extras: {} };
}

function gridTriangles(columns: number, rows: number): Uint32Array {
  const indices = new Uint32Array((columns - 1) * (rows - 1) * 6);
  for (let square = 0; square * 6 < indices.length; square++) {
    const first = square + Math.floor(square / (columns - 1));
    indices[square * 6] = first;
    indices[square * 6 + 1] = indices[square * 6 + 4] = first + columns;
    indices[square * 6 + 2] = indices[square * 6 + 3] = first + 1;
    indices[square * 6 + 5] = first + columns + 1;
  }
  return indices;
}

/** Over each square that has a wet corner. It runs on under the bank, at the level beside it. */
function waterSheet(ground: Float32Array, depths: Float32Array, columns: number): BufferGeometry {
  const [positions, states, indices]: [number[], number[], number[]] = [[], [], []];
  const numbers = new Int32Array(depths.length).fill(-1);
  const heightOf = (point: number) => ground[point * 3 + 1] ?? 0;
  const vertex = (point: number, level: number) => {
    if (numbers[point] === -1) {
      const own = depths[point]
        ? heightOf(point) + depths[point]
        : Math.min(level, heightOf(point));
      numbers[point] = positions.length / 3;
      positions.push(ground[point * 3] ?? 0, own, ground[point * 3 + 2] ?? 0);
      states.push(own - heightOf(point), 0);
    }
    return numbers[point] ?? 0;
  };
  for (let first = 0; first + columns + 1 < depths.length; first++) {
    const below = first + columns;
    const isWet = depths[first] || depths[first + 1] || depths[below] || depths[below + 1];
    if (!isWet || first % columns === columns - 1) continue;
    const corners = [first, below, first + 1, first + 1, below, below + 1];
    const wet = corners.find((corner) => depths[corner]) ?? first;
    for (const corner of corners) indices.push(vertex(corner, heightOf(wet) + (depths[wet] ?? 0)));
  }
  const normals = new Float32Array(positions.length).map((_, index) => Number(index % 3 === 1));
  return new BufferGeometry()
    .setIndex(new BufferAttribute(new Uint32Array(indices), 1))
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(new Uint8Array(states.length), 2))
    .setAttribute("motion", new BufferAttribute(new Float32Array(states), 2));
}
