// The site from above, drawn from what the 3D view holds: hillshaded ground, water, roofs and crowns.
import { Color, Matrix4, Triangle, Vector3 } from "three";
import { type InstanceGroup, MATRIX_FLOATS } from "../../viewer/groups";
import type { Stage } from "../../viewer/stage";
import type { Terrain } from "../../viewer/terrain";

type Pen = CanvasRenderingContext2D;

const [MOST_PIXELS, PIXELS_TO_A_CELL] = [2048, 6];
// Opacities, of 255: what a slope of 1 adds and its bound, and a contour's.
const [SLOPE_SHADE, MOST_SHADE, CONTOUR_SHADE] = [105, 120, 26];
const CONTOURS = 80; // to a height equal to the land's width
// Shallow water's colour, what is added to it at full depth, and that depth in metres.
const [SHALLOW, DEEPER, FULL_DEPTH] = [[126, 196, 200], [-74, -68, -36], 1.6] as const;
const NARROWEST_CROWN = 1.5; // metres
// Each crown is three discs: the offset toward the south-east, the radius, and the colour.
const CROWN_DISCS = [
  [0.12, 0.44, "#10251838"],
  [0, 0.42, "#3d7443"],
  [-0.09, 0.27, "#5a924e"],
] as const;

export function paintPlan(canvas: HTMLCanvasElement, stage: Stage): void {
  const { terrain, ground, groups } = stage;
  if (!terrain) return;
  const longest = Math.max(terrain.width, terrain.depth);
  // While the land is dragged, it is drawn alone and small, to keep up.
  const isDragged = terrain !== stage.madeFor.things;
  const scale = Math.min(MOST_PIXELS / longest, (isDragged ? 1 : PIXELS_TO_A_CELL) / terrain.cell);
  Object.assign(canvas, { width: terrain.width * scale, height: terrain.depth * scale });
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(canvas.width / terrain.width, canvas.height / terrain.depth);
  const { image } = ground.uniforms.land_colours.value;
  if (image) pen.drawImage(image, 0, 0, terrain.width, terrain.depth);
  const { cell, width, depth } = terrain;
  pen.drawImage(shadeAndWater(terrain), -cell / 2, -cell / 2, width + cell, depth + cell);
  if (isDragged) return;
  for (const group of groups.values()) if (group.data.solid) paintRoofs(pen, group);
  paintCrowns(pen, [...groups.values()], terrain);
}

function shadeAndWater({ ground, surface, columns, rows, cell, width }: Terrain): OffscreenCanvas {
  const image = new ImageData(columns, rows);
  const bandOf = (height: number) => Math.floor((height * CONTOURS) / width);
  const pixels = image.data;
  ground.forEach((height, point) => {
    const depth = (surface[point] ?? 0) - height;
    const west = point % columns ? (ground[point - 1] ?? height) : height;
    const north = ground[point - columns] ?? height;
    const isContour = bandOf(height) !== bandOf(west) || bandOf(height) !== bandOf(north);
    const light =
      ((height * 2 - west - north) / cell) * SLOPE_SHADE - (isContour ? CONTOUR_SHADE : 0);
    if (depth) {
      const deepness = Math.min(depth / FULL_DEPTH, 1);
      pixels.set(
        [...SHALLOW.map((each, channel) => each + (DEEPER[channel] ?? 0) * deepness), 255],
        point * 4,
      );
      return;
    }
    pixels[point * 4] = pixels[point * 4 + 1] = pixels[point * 4 + 2] = light > 0 ? 255 : 20;
    pixels[point * 4 + 3] = Math.min(light > 0 ? light / 2 : -light, MOST_SHADE);
  });
  const canvas = new OffscreenCanvas(columns, rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The faces that look up, lowest first: the painter's algorithm. */
function paintRoofs(pen: Pen, group: InstanceGroup): void {
  const faces = (group.lods.at(-1) ?? []).flatMap(({ geometry }) => {
    const [indices, { position, color }] = [geometry.index?.array ?? [], geometry.attributes];
    if (!position || !color) return [];
    return Array.from({ length: indices.length / 3 }, (_, face) => {
      const [a = 0, b = 0, c = 0] = indices.slice(face * 3, face * 3 + 3);
      const triangle = new Triangle().setFromAttributeAndIndices(position, a, b, c);
      const normal = triangle.getNormal(new Vector3());
      const colour = new Color().fromBufferAttribute(color, a);
      return { triangle, normal, colour, top: triangle.getMidpoint(new Vector3()).y };
    }).filter(({ normal }) => normal.y > 0.2);
  });
  faces.sort((one, other) => one.top - other.top);
  const matrix = new Matrix4();
  pen.lineWidth = 0.1; // It closes the seams between faces.
  for (let index = 0; index < group.count; index++) {
    matrix.fromArray(group.matrices, index * MATRIX_FLOATS);
    for (const { triangle, normal, colour } of faces) {
      const { x, z } = normal.clone().transformDirection(matrix);
      pen.fillStyle = pen.strokeStyle = colour
        .clone()
        .multiplyScalar(0.85 - (x + z) * 0.3)
        .getStyle();
      pen.beginPath();
      for (const corner of [triangle.a, triangle.b, triangle.c]) {
        const placed = corner.clone().applyMatrix4(matrix);
        pen.lineTo(placed.x, placed.z);
      }
      pen.fill();
      pen.stroke();
    }
  }
}

function paintCrowns(pen: Pen, groups: InstanceGroup[], terrain: Terrain): void {
  const crowns = groups.flatMap((group) =>
    (group.data.crown ?? 0) < NARROWEST_CROWN
      ? []
      : Array.from({ length: group.count }, (_, index) => ({
          foot: group.footOf(index),
          width: (group.data.crown ?? 0) * group.scaleOf(index),
        })),
  );
  for (const { foot, width } of crowns.sort((one, other) => one.width - other.width)) {
    if (!terrain.holds(foot.x, foot.z)) continue;
    for (const [offset, radius, colour] of CROWN_DISCS) {
      pen.fillStyle = colour;
      pen.beginPath();
      pen.arc(foot.x + offset * width, foot.z + offset * width, radius * width, 0, Math.PI * 2);
      pen.fill();
    }
  }
}
