"""Blades, beads and the boulder."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, dot, length, sine_cosine, unit, vectors
from seedscape.basics.chance import Stream, derive
from seedscape.basics.noise import lattice
from seedscape.basics.raster import cover
from seedscape.basics.rows import picked
from seedscape.growth.plants.outlines import blade_grids
from seedscape.growth.plants.plant import PAD, ROUND_PETAL, Plant
from seedscape.media.pixels.dabs import (
    LEAVES,
    STEPS,
    SUN,
    WOOD,
    Dabs,
    Easel,
    dabs,
    frame_round,
    pairs,
    sunlit,
)
from seedscape.media.pixels.marks import zoom_for
from seedscape.media.pixels.shapes import ellipses, lines, spheroids
from seedscape.media.pixels.wind import sway_at

ROWS = 7
# Corners of the faces between two rows of edge, midrib and edge.
STRIP = np.array([[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4]])
FACES = (STRIP + 3 * np.arange(ROWS - 1)[:, None, None]).reshape(-1, 3)


def _to_steps(light: Floats, easel: Easel) -> Integers:
    step = (light * STEPS).astype(np.intp).clip(0, STEPS - 1)
    return np.array([0, 2, 2, 3, 4, 4])[step] if easel.style == "crisp" else step


def _proud_of_leaves(plant: Plant, easel: Easel) -> float:
    """How far flowers and fruit are brought forward, so that no mark cuts across them."""
    return float(plant.clumps.radius.max(initial=0)) * easel.scale * 0.6


def paint_blades(plant: Plant, easel: Easel) -> Dabs:
    blades = plant.blades
    widths = length(blades.side) * easel.scale * 2
    # Blades thinner than a pixel are thinned out, or they would merge into a slab.
    is_petal = blades.outline >= ROUND_PETAL
    blades = picked(blades, (blades.rank <= np.maximum(widths * 0.42, 0.12)) | is_petal)
    is_petal, count = blades.outline >= ROUND_PETAL, len(blades.rank)
    world, normals, along = blade_grids(blades, ROWS)
    points, normals = easel.project(world), easel.turn(normals)
    # Depth, share to the tip, side of the midrib, and the normal, at each point of each blade.
    side = np.broadcast_to(np.array([-1.0, 0, 1]), along.shape)
    data = np.concatenate([points[..., 2:], along[..., None], side[..., None], normals], -1)

    faces = (FACES + ROWS * 3 * np.arange(count)[:, None, None]).reshape(-1, 3)
    flat, corner_data = points.reshape(-1, 3), data.reshape(-1, 6)
    frame = frame_round(flat[:, 0].astype(np.intp), flat[:, 1].astype(np.intp), margin=6)
    pixel, face, weights = cover(flat[faces][..., :2] - frame[:2], frame.width, frame.height)
    corners = faces[face]
    filled = sum(corner_data[corners[:, at]] * weights[:, at, None] for at in range(3))
    # The midrib is drawn as a line too, so that no thin blade breaks up.
    rib = np.arange(count * ROWS * 3).reshape(count, ROWS, 3)[:, ::2, 1]
    start, end = rib[:, :-1].ravel(), rib[:, 1:].ravel()
    line, line_x, line_y, share = lines(flat[start], flat[end])
    ribs = corner_data[start[line]] + (corner_data[end] - corner_data[start])[line] * share[:, None]
    x = np.append(pixel % frame.width + frame.left, line_x)
    y = np.append(pixel // frame.width + frame.top, line_y)
    blade = np.append(face // len(FACES), start[line] // (ROWS * 3))
    values = np.vstack([filled, ribs])
    depth, along, side, normal = values[:, 0], values[:, 1], values[:, 2], values[:, 3:]
    normal *= np.where(normal[:, 2:] < 0, -1, 1)

    front = frame.front(x, y, depth)
    owner, nearest = (
        np.full(frame.width * frame.height, -1),
        np.full(frame.width * frame.height, -np.inf),
    )
    seen = frame.pixels(x[front], y[front])
    owner[seen], nearest[seen] = blade[front], depth[front]
    # A dark line beside each nearer blade tells overlapping petals and leaves apart.
    at = frame.pixels(x, y)
    behind = np.zeros(len(x), bool)
    for beside in (at - 1, at - frame.width):
        behind |= (owner[beside] != blade) & (nearest[beside] > depth + 0.3)
    wide = (length(blades.side) * easel.scale > 1.2)[blade]

    middle = points[:, ROWS // 2, 1]
    in_egg = (middle - (middle.max(0) + middle.min(0)) / 2) / (np.ptp(middle, axis=0) / 2 + 1)
    own_light = (
        dot(in_egg, unit(SUN * (1, 1, 1.6))) * np.where(is_petal, 0.05, 0.24)
        + blades.nudge[:, 1] * 1.6
    )
    light = own_light[blade] + dot(normal, SUN) * 0.2 - behind * np.where(wide, 0.2, 0.1)
    light += np.where(
        is_petal[blade], 0.36 + along * 0.26, 0.27 + along * 0.27 + (side < 0) * wide * 0.12
    )
    if plant.recipe.kind == "tree" and not is_petal.any():  # Fronds follow the value plan too.
        light = np.searchsorted(np.sort(light[front]), light) / len(front) * 0.85 + 0.08
    light -= (blades.outline == PAD)[blade] * (along * 0.3 - 0.02)
    depth += _proud_of_leaves(plant, easel)
    material = np.where(along > 0.32, blades.tip_paint[blade], blades.paint[blade])
    # A petal moves with its head; a leaf bends along its length.
    held = np.where(
        is_petal[blade, None],
        blades.spine[blade, 0],
        world[blade, np.rint(along * (ROWS - 1)).astype(np.intp), 1],
    )
    return dabs(
        x, y, depth, material, _to_steps(light, easel), LEAVES, normal[:, :2], sway_at(plant, held)
    )


def paint_beads(plant: Plant, easel: Easel) -> Dabs:
    beads = plant.beads
    widths = beads.radius * easel.scale * 2
    beads = picked(beads, beads.rank <= np.maximum(widths * widths * 0.6, 0.15))
    centre, radius = easel.project(beads.centre), beads.radius * easel.scale
    axis, reach = spheroids(easel.turn(beads.axis), beads.reach * easel.scale, radius)
    # Small beads are centred on the grid, so that all come out the same round shape.
    odd = (np.rint(radius * 2) % 2 * 0.5)[:, None]
    centre[:, :2] = np.rint(centre[:, :2] - odd) + odd
    bead, x, y, across, below = ellipses(centre, axis, reach + 0.1, np.rint(radius * 2) / 2 + 0.1)
    normal = pairs(across, below) * 0.9
    depth = (
        centre[:, 2]
        + np.minimum(radius, reach)
        + _proud_of_leaves(plant, easel)
    )[bead]
    step = _to_steps(0.42 + sunlit(normal) * 0.42, easel)
    return dabs(
        x, y, depth, beads.paint[bead], step, LEAVES, normal, sway_at(plant, beads.centre)[bead]
    )


def paint_boulder(plant: Plant, easel: Easel) -> Dabs:
    assert plant.boulder is not None
    radius, height, paint = plant.boulder
    up, wide = easel.turn(np.array([[0.0, 1, 0]])), np.array([radius * easel.scale])
    axis, reach = spheroids(up, np.array([height * easel.scale]), wide)
    _, x, y, across, below = ellipses(np.array([[0.5, 0.0]]), axis, reach, wide)
    bulge = np.sqrt(np.maximum(1 - across * across - below * below, 0))
    above = y < np.sqrt(np.maximum(1 - across * across, 0)) * wide * up[0, 2]
    # Straight breaks in the outline.
    chance = Stream(plant.recipe.seed, "boulder")
    sine, cosine = sine_cosine(np.arange(9) * 40 + chance.swings(9) * 14)
    above &= (across[:, None] * cosine + below[:, None] * sine).max(1) < 0.93
    x, y, across, below, bulge = (each[above] for each in (x, y, across, below, bulge))
    # Flat faces: each pixel takes the nearest of a few planes, with a dark crack between them.
    planes = unit(chance.swings(16, 3) * (1.1, 0.85, 0.4) + (0, -0.3, 0.55)
    )
    closeness = dot(vectors(across, below, bulge)[:, None], planes)
    second, best = np.sort(closeness, 1)[:, -2:].T
    normal = planes[closeness.argmax(1), :2]
    crack = (best - second) * wide < 0.22
    zoom = zoom_for(easel.size)
    flecks = lattice(derive(plant.recipe.seed, "flecks"), ((x + y // 2) // (3 * zoom)).astype(np.intp), (y // (2 * zoom)).astype(np.intp))
    grain = ((flecks > 0.95) * 0.17 - (flecks < 0.04) * 0.17) * (easel.style == "painted")
    light = 0.42 + sunlit(normal) * 0.3 - below * 0.14 - crack * 0.2 + grain
    return dabs(x, y, (bulge * 0.6 + below * 0.2) * wide - 4, paint, _to_steps(light, easel), WOOD, normal, 0.0)
