"""Single leaves, leaflets and petals."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, dot, length, unit
from seedscape.basics.raster import cover
from seedscape.basics.rows import picked
from seedscape.growth.plants.outlines import blade_grids
from seedscape.growth.plants.plant import BLADE_POINTS, PAD, ROUND_PETAL, Blades, Plant
from seedscape.media.pixels.dabs import LEAVES, SUN, Dabs, Easel, dabs, frame_round
from seedscape.media.pixels.shapes import lines
from seedscape.media.pixels.wind import sway_at

# Corners of the faces between two rows of edge, midrib and edge.
STRIP = np.array([[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4]])
# Blades shorter than this many pixels need only three rows to show their shape.
SHORT = 11


class Covered(NamedTuple):
    """One row for each pixel of each blade."""

    blade: Integers
    x: Integers
    y: Integers
    depth: Floats
    along: Floats  # 0 at the base, 1 at the tip
    side: Floats  # -1 at one edge, 1 at the other
    normal: Floats  # (pixels, 3), toward the viewer


def paint_blades(plant: Plant, easel: Easel) -> Dabs:
    blades = plant.blades
    # Leaves thinner than a pixel are thinned out, or they would merge into a slab.
    room = np.maximum(length(blades.side) * easel.scale * 0.84, 0.12)
    blades = picked(blades, (blades.rank <= room) | (blades.outline >= ROUND_PETAL))
    if not len(blades.rank):
        blades = picked(plant.blades, np.argsort(plant.blades.rank, kind="stable")[:1])
    covered = _cover(blades, easel)
    front, is_behind = _overlaps(covered)
    light = _light(blades, covered, is_behind, easel)
    if (
        plant.recipe.kind == "tree"
        and not len(plant.clumps.limb)
        and blades.outline[0] < ROUND_PETAL
    ):
        # Fronds are the whole crown, so they follow the value plan too.
        light = np.searchsorted(np.sort(light[front]), light) / len(front) * 0.85 + 0.08

    blade, x, y, depth, along, _, normal = covered
    material = np.where(along > 0.32, blades.tip_paint[blade], blades.paint[blade])
    # A petal moves with its head; a leaf bends along its length.
    is_leaf = blades.outline[blade] < ROUND_PETAL
    held = blades.spine[blade, np.rint(along * is_leaf * (BLADE_POINTS - 1)).astype(np.intp)]
    depth = depth + easel.proud_of_leaves(plant)
    return dabs(
        x, y, depth, material, easel.steps(light), LEAVES, normal[:, :2], sway_at(plant, held)
    )


def _cover(blades: Blades, easel: Easel) -> Covered:
    longest = length(blades.spine[:, 1] - blades.spine[:, 0]).max() * (BLADE_POINTS - 1)
    is_slender = length(blades.side).max() * easel.scale < 1.3
    rows = 3 if longest * easel.scale < SHORT * (1.5 if is_slender else 1) else 7
    world, normals, along = blade_grids(blades, rows, np.arange(rows * 3))
    points = easel.project(world).reshape(-1, 3)
    side = np.resize([-1.0, 0, 1], len(points))
    data = np.column_stack([points[:, 2], along.ravel(), side, easel.turn(normals).reshape(-1, 3)])
    grid = np.arange(len(points)).reshape(-1, rows, 3)

    faces = (grid[:, :-1, 0, None, None] + STRIP).reshape(-1, 3)
    frame = frame_round(points[:, 0].astype(np.intp), points[:, 1].astype(np.intp), margin=1)
    pixel, face, weights = cover(points[:, :2][faces] - frame[:2], frame.width, frame.height)
    filled = sum(data.take(faces[face, at], 0) * weights[:, at, None] for at in range(3))
    # The midrib is drawn as a line too, so that no thin blade breaks up.
    start, end = grid[:, :-1:2, 1].ravel(), grid[:, 2::2, 1].ravel()
    line, rib_x, rib_y, share = lines(points[start], points[end])
    values = np.vstack([filled, blend(data[start[line]], data[end[line]], share[:, None])])
    return Covered(
        np.append(faces[face, 0], start[line]) // (rows * 3),
        np.append(pixel % frame.width + frame.left, rib_x),
        np.append(pixel // frame.width + frame.top, rib_y),
        values[:, 0],
        values[:, 1],
        values[:, 2],
        values[:, 3:] * np.where(values[:, 5:] < 0, -1, 1),
    )


def _overlaps(covered: Covered) -> tuple[Integers, Flags]:
    """The pixels in front, and those that lie just right of or below a nearer blade."""
    blade, x, y, depth = covered[:4]
    frame = frame_round(x, y, margin=1)
    at, front = frame.pixels(x, y), frame.front(x, y, depth)
    owner, nearest = np.full((2, frame.width * frame.height), -np.inf)
    owner[at[front]], nearest[at[front]] = blade[front], depth[front]
    left, above = (
        (owner[to] != blade) & (nearest[to] > depth + 0.02) for to in (at - 1, at - frame.width)
    )
    return front, left | above


def _light(blades: Blades, covered: Covered, is_behind: Flags, easel: Easel) -> Floats:
    blade, along, is_petal = covered.blade, covered.along, blades.outline >= ROUND_PETAL
    middle = easel.project(blades.spine[:, BLADE_POINTS // 2])
    in_egg = (middle - (middle.max(0) + middle.min(0)) / 2) / (np.ptp(middle, axis=0) / 2 + 1)
    own = dot(in_egg, unit(SUN * (1, 1, 1.6))) * np.where(is_petal, 0.05, 0.24)
    own += (
        blades.nudge[:, 1] * 1.6 + np.where(is_petal, 0.36, 0.27) + (blades.outline == PAD) * 0.18
    )
    is_wide = (length(blades.side) * easel.scale > 1.2)[blade]
    # Tips are lighter than bases, and one half of a wide leaf catches the light.
    light = (
        own[blade] + dot(covered.normal, SUN) * 0.2 + along * 0.27 * (blades.outline != PAD)[blade]
    )
    light += (covered.side < 0) * (is_wide & ~is_petal[blade]) * 0.12
    light -= np.abs(covered.side - 0.3) * (is_wide & is_petal[blade]) * 0.07
    # A pad has a light rim, and veins from its middle.
    is_rim = np.abs(covered.side) > 0.84
    is_vein = (np.abs(covered.side) < 0.05) | (
        np.abs(np.abs(covered.side) - along * 1.6 + 0.7) < 0.05
    )
    light += (blades.outline == PAD)[blade] * (
        is_rim * 0.17 - (is_vein & is_wide) * 0.15 + covered.side * 0.05
    )
    # A dark line beside each nearer blade tells overlapping ones apart.
    return light - is_behind * np.where(is_wide, 0.24, 0.12)
