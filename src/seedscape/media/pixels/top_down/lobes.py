"""A broadleaf's crown as a few round lobes, from the back to the front."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, clamp
from seedscape.basics.chance import Stream
from seedscape.growth.plants.crown import crown_width_at
from seedscape.media.pixels.top_down.skeleton import Build
from seedscape.media.pixels.top_down.strokes import LEAF, ROUND, Stroke
from seedscape.recipes.tree import Tree

# A lobe's radius at the smallest tile: this much, and more by the crown's size and its clumps'.
LEAST_LOBE, LOBE_BY_CLUMP = 2.6, 0.76
ROW_SPACING, LOBE_SPACING = 1.1, 1.4  # in radii
# Lobes move this far toward the leaves nearest them: always, and more in an irregular crown.
FOLLOWING, IRREGULAR_FOLLOWING = 0.1, 0.75
# Light of 0..1: in the crown's middle, and how much more at its top, and at its left.
CROWN_LIGHT, TOP_LIGHT, SIDE_LIGHT = 0.42, 0.14, 0.06
LOBE_RELIEF, LOBE_RIM = 0.42, 0.2
AIRY_BELOW, AIRINESS, FEWEST_THINNED = 0.6, 1.2, 20  # a density; lobes lost below it; lobes


def lobes(
    tree: Tree, build: Build, clumps: Floats, paint: Integers, chance: Stream
) -> list[Stroke]:
    """Staggered rows that fill the crown's profile, moved by one step of Lloyd's algorithm.

    `clumps` are where its leaves really are, with y down.
    """
    depth, irregular = build.height - build.base, tree.crown.irregular
    if tree.leaves.curtains:
        depth = build.height * 0.55
    side = float(np.sqrt(depth * build.half_width * 2))
    radius = LEAST_LOBE * np.sqrt(build.zoom) + side * LOBE_BY_CLUMP * min(
        tree.leaves.clump_size, 0.2
    )
    stretch = float(np.sqrt(clamp(tree.leaves.clump_aspect * 0.9, 0.6, 2.4)))
    across, up = min(radius * stretch, build.half_width * 0.7), min(radius / stretch, depth / 2.6)

    centres = _staggered_rows(tree, build, depth, across, up)
    centres += chance.signed(len(centres), 2) * (across, up) * (0.12 + irregular * 0.3)

    pulls, counts, nearest_clump = _toward_clumps(centres, clumps)
    centres += pulls * (FOLLOWING + IRREGULAR_FOLLOWING * irregular)
    sizes = blend(0.76, 1.06, tree.leaves.density) + chance.signed(len(centres)) * 0.13
    room = build.half_width - across * sizes * 0.9
    x = clamp(centres[:, 0], -room, room)
    y = np.maximum(centres[:, 1], up * sizes - build.height)
    height = (-y - build.height + depth / 2) / (depth / 2)
    light = CROWN_LIGHT + height * TOP_LIGHT - x / build.half_width * SIDE_LIGHT
    # Each lobe's lit top shows against the shaded foot of the one above.
    nearness = -height - np.abs(x / build.half_width + 0.3) * 0.3
    # An airy crown loses the lobes with fewest leaves, and its limbs show through.
    fewest = np.sort(counts)[
        int(len(counts) * float(clamp(AIRY_BELOW - tree.leaves.density, 0, 0.3)) * AIRINESS)
    ]
    is_kept = (counts >= fewest) | (len(counts) < FEWEST_THINNED)
    material = paint[nearest_clump]
    tip = []
    if tree.crown.shape in ("flame", "cone"):
        y = np.maximum(y, up * (sizes + 0.7) - build.height)
        start = x[-1], y[-1] + up
        tip = [Stroke(start, (0, -build.height), across * 1.1, material[-1], LEAF, light[-1])]
    return tip + [
        Stroke(
            (x[lobe], y[lobe] + up * sizes[lobe]),
            (x[lobe], y[lobe] - up * sizes[lobe]),
            across * sizes[lobe],
            material[lobe],
            ROUND,
            light[lobe],
            LOBE_RELIEF,
            rim=LOBE_RIM,
        )
        for lobe in np.argsort(nearness, kind="stable").tolist()
        if is_kept[lobe]
    ]


def _staggered_rows(tree: Tree, build: Build, depth: float, across: float, up: float) -> Floats:
    """The middles of lobes with these radii, that fill a crown so deep. Each row is an arch."""
    rows = max(round((depth - up * 2) / (up * ROW_SPACING)) + 1, 2)
    places = []
    for row in range(rows):
        rise = up + (depth - up * 2) * row / (rows - 1)
        profile = crown_width_at(tree.crown.shape, np.array(rise / depth))
        reach = max(float(profile) * build.half_width - across * 0.9, 0)
        count = round(reach * 2 / (across * LOBE_SPACING) + 0.15 * (row % 2)) + 1
        for out in (np.linspace(-1, 1, count) if count > 1 else np.zeros(1)).tolist():
            arch = out * out * up * 0.55 * (1 - 2 * row / (rows - 1))
            places.append((out * reach, depth - build.height - rise - arch))
    return np.array(places)


def _toward_clumps(centres: Floats, clumps: Floats) -> tuple[Floats, Integers, Integers]:
    """For each centre: the mean offset and the count of the clumps nearest it, and its nearest."""
    offsets = clumps[:, None, :2] - centres
    distances = offsets[..., 0] * offsets[..., 0] + offsets[..., 1] * offsets[..., 1]
    nearest = distances.argmin(1)
    counts, own = (
        np.bincount(nearest, minlength=len(centres)),
        offsets[np.arange(len(nearest)), nearest],
    )
    totals = np.stack([np.bincount(nearest, axis, len(centres)) for axis in own.T], 1)
    return totals / np.maximum(counts, 1)[:, None], counts, distances.argmin(0)
