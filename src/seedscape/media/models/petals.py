"""Blades and beads as meshes."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, length, perpendiculars, smoothstep
from seedscape.basics.rows import picked
from seedscape.basics.shapes import ball, grid_triangles
from seedscape.formats.scene import Material, Surface
from seedscape.growth.plants.outlines import blade_grids
from seedscape.growth.plants.plant import PAD, ROUND_PETAL, Beads, Blades, Plant
from seedscape.media.models.geometry import finest_ball, normalised, repeated
from seedscape.media.models.shades import shade

# Rows and columns of a blade, the best first. One column stands for a diamond of two triangles.
GRIDS = ((7, 3), (6, 3), (5, 3), (4, 3), (5, 2), (4, 2), (3, 2), (3, 1))
NARROW = 0.07
MOST_WIDENING = 4.0


def _layout(rows: int, columns: int) -> tuple[Integers, Integers]:
    """Which of a blade's rows x 3 points are used, and the faces between them."""
    points = np.arange(rows * 3).reshape(rows, 3)
    if columns == 1:
        return np.array([3, 1, 7, 5]), grid_triangles(2, 2)[:, ::-1]
    return points[:, :: 4 - columns].ravel(), grid_triangles(rows, columns)[:, ::-1]


def _cost(rows: int, columns: int) -> int:
    return max((rows - 1) * (columns - 1) * 2, 2)


def mesh_blades(
    plant: Plant, material: Material, budget: int, finest: int, most: int
) -> list[tuple[Surface, int]]:
    """Surfaces, each with its count of vertices to a blade.

    Petals and pads, whose outlines matter most, take twice the triangles of leaves.
    """
    blades = plant.blades
    if len(blades.rank) > (kept := min(budget // 2, most)):
        share = kept / len(blades.rank)
        blades = picked(blades, np.sort(np.argsort(blades.rank, kind="stable")[:kept]))
        # Those that are left are widened to cover for the rest, up to a round shape.
        roundest = length(blades.spine[:, -1] - blades.spine[:, 0]) * 0.6 / length(blades.side)
        widening = np.clip(roundest, 1, min(1 / max(share, 1e-3), MOST_WIDENING))
        # Tiny florets grow in length too, to stand for their whole spike.
        size = length(blades.spine[:, -1] - blades.spine[:, 0])
        growth = np.clip(plant.height * 0.2 / size, 1, max(share, 0.04) ** -0.35)[:, None, None]
        spine = blades.spine[:, :1] + (blades.spine - blades.spine[:, :1]) * growth
        blades = blades._replace(spine=spine, side=blades.side * widening[:, None] * growth[:, 0])
    showy = blades.outline >= ROUND_PETAL
    weights = int(showy.sum()) * 2 + int((~showy).sum())
    surfaces = []
    for group, weight in ((picked(blades, ~showy), 1), (picked(blades, showy), 2)):
        if count := len(group.rank):
            spare = budget - 2 * (len(blades.rank) - count) * (weight == 1)
            each = min(
                budget * weight // weights if weight == 1 else budget // count, spare // count
            )
            steps = length(group.spine[:, 1] - group.spine[:, 0])
            slender = length(group.side).sum() < steps.sum() * NARROW * 4
            grids = [grid for grid in GRIDS[finest:] if not (slender and grid[1] == 3)]
            grid = next((grid for grid in grids if _cost(*grid) <= each), GRIDS[-1])
            sheets = _sheets(plant, group, material, *grid)
            surfaces.append((sheets, len(sheets.positions) // count))
            budget -= count * _cost(*grid)
    return surfaces


def _sheets(plant: Plant, blades: Blades, material: Material, rows: int, columns: int) -> Surface:
    used, faces = _layout(rows, columns)
    if columns == 1:  # A diamond has less area than the outline that it stands for.
        blades = blades._replace(side=blades.side * 1.35)
    blades = blades._replace(
        spine=blades.spine.astype(np.float32), side=blades.side.astype(np.float32)
    )
    points, normals, along = blade_grids(blades, rows, used)
    midrib = (used % 3 == 1) * np.float32(0.05)
    rise = points[..., 1] / np.float32(plant.height)
    light = 0.36 + 0.24 * along + 0.14 * rise - midrib
    is_petal = (blades.outline >= ROUND_PETAL)[:, None]
    light = np.where(is_petal, 0.36 + 0.36 * along - midrib, light)
    light[blades.outline == PAD] = 0.6 - midrib * 2
    colours = shade(plant.palette, blades.paint, blades.nudge, light.T)
    if (blades.tip_paint != blades.paint).any():
        tips = shade(plant.palette, blades.tip_paint, blades.nudge, light.T)
        colours += (tips - colours) * smoothstep(0.15, 0.6, along.T)[..., None]
    points[..., 1] = np.maximum(points[..., 1], 0)
    return _surface(material, faces, points, normals, colours)


def mesh_beads(plant: Plant, material: Material, budget: int, most_faces: int) -> list[Surface]:
    beads: Beads = plant.beads
    # When triangles are short, a flower's flat centre makes do with its upper half.
    halved = len(beads.rank) * 8 > budget and bool((beads.reach < beads.radius).all())
    kept = min(len(beads.rank), budget // (4 if halved else 8))
    if not kept:
        return []
    growth = min((len(beads.rank) / kept) ** 0.4, 1.7)
    beads = picked(beads, np.argsort(beads.rank, kind="stable")[:kept])
    sphere, faces = ball(finest_ball(kept, budget, most_faces))
    if halved:
        faces = faces[sphere[faces, 1].min(1) >= 0]
    across, third = perpendiculars(beads.axis)
    turn = np.stack([across, beads.axis, third], 1)
    sizes = np.stack([beads.radius, beads.reach, beads.radius], 1)[:, None] * growth + 1e-6
    # A long bead is a capsule rather than a spindle.
    blunt = np.where(beads.reach > beads.radius * 2, 0.45, 0)[:, None, None]
    shapes = sphere * (1 + blunt * sphere[:, 1:2] ** 2 * (1, 0, 1))
    points = (shapes * sizes) @ turn + beads.centre[:, None]
    points[..., 1] = np.maximum(points[..., 1], 0)
    normals = (sphere / sizes * sizes.min(-1, keepdims=True)) @ turn
    light = 0.58 + 0.17 * (sphere @ turn)[..., 1]
    colours = shade(plant.palette, beads.paint, None, light.T)
    return [_surface(material, faces, points, normals, colours)]


def _surface(
    material: Material, faces: Integers, points: Floats, normals: Floats, colours: Floats
) -> Surface:
    count, vertices, _ = points.shape
    flat = (array.reshape(-1, 3).astype(np.float32, copy=False) for array in (points, normals))
    uv = np.zeros((count * vertices, 2), np.float32)
    triangles = repeated(faces, vertices, count)
    return Surface(
        material,
        triangles,
        next(flat),
        normalised(next(flat)),
        colours.swapaxes(0, 1).reshape(-1, 3),
        uv,
    )
