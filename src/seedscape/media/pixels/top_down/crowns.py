"""The few large masses that each form of crown is drawn with, from the back to the front."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, clamp, midpoints, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.plants.crown import crown_width_at
from seedscape.media.pixels.top_down.skeleton import Build
from seedscape.media.pixels.top_down.strokes import BLADE, DROP, LEAF, ROUND, Point, Stroke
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
TIER_HEIGHT = 10.5  # pixels, at the smallest tile
FEWEST_TIERS = 3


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
    centres = np.array(places)
    centres += chance.signed(len(centres), 2) * (across, up) * (0.12 + irregular * 0.3)

    offsets = clumps[:, None, :2] - centres
    distances = offsets[..., 0] * offsets[..., 0] + offsets[..., 1] * offsets[..., 1]
    nearest = distances.argmin(1)
    counts = np.bincount(nearest, minlength=len(centres))
    for axis in (0, 1):
        pull = np.bincount(nearest, offsets[np.arange(len(nearest)), nearest, axis], len(centres))
        centres[:, axis] += (
            pull / np.maximum(counts, 1) * (FOLLOWING + IRREGULAR_FOLLOWING * irregular)
        )
    sizes = blend(0.76, 1.06, tree.leaves.density) + chance.signed(len(centres)) * 0.13
    room = build.half_width - across * sizes * 0.9
    x = clamp(centres[:, 0], -room, room)
    y = np.maximum(centres[:, 1], up * sizes - build.height)
    height = (-y - build.height + depth / 2) / (depth / 2)
    light = CROWN_LIGHT + height * TOP_LIGHT - x / build.half_width * SIDE_LIGHT
    # The middle bulges toward the viewer, and the lowest lobes are under it.
    nearness = -np.abs(x) / build.half_width * 0.6 - np.abs(height + 0.25)
    # An airy crown loses the lobes with fewest leaves, and its limbs show through.
    fewest = np.sort(counts)[
        int(len(counts) * float(clamp(AIRY_BELOW - tree.leaves.density, 0, 0.3)) * AIRINESS)
    ]
    is_kept = (counts >= fewest) | (len(counts) < FEWEST_THINNED)
    material = paint[distances.argmin(0)]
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


def curtains(tree: Tree, build: Build, crown: list[Stroke], chance: Stream) -> list[Stroke]:
    """Strands that hang from under the lobes, and part over the trunk."""
    width = 2.7 * np.sqrt(build.zoom)
    count = max(round(build.half_width / width * 1.05), 2)
    strands: list[Stroke] = []
    for tier, (top, light) in enumerate([(0.62, 0.3), (0.8, 0.5)]):
        outs = (midpoints(count - tier) * 2 - 1) * (1 - tier * 0.1)
        for out, draw in zip(outs.tolist(), chance.uniform(count).tolist(), strict=False):
            fall = (
                tree.leaves.curtains * (0.42 + draw * 0.14 + min(abs(out), 0.5) * 0.3) - tier * 0.1
            )
            if not tier and abs(out) < 0.25:
                fall *= 0.7
            x, y = out * build.half_width, -build.height * (top - out * out * 0.08)
            end = x, min(y + build.height * max(fall, 0.2), -1)
            material, lit = crown[len(strands) % len(crown)].material, light - out * 0.1
            strands.append(
                Stroke((x * 0.92, y), end, width, material, DROP, lit, 0.4, -out * 2, 0.25)
            )
    return strands[:count] + crown + strands[count:]


def tiers(tree: Tree, build: Build, paint: Integers, chance: Stream) -> list[Stroke]:
    """A conifer's whorls, each a fan of pointed boughs that overhangs the one below."""
    depth, droops = build.height - build.base, tree.leaves.clump_aspect < 1
    count = max(round(depth / (TIER_HEIGHT * np.sqrt(build.zoom))), FEWEST_TIERS)
    gap, boughs = depth / (count + 0.35), []
    for tier in range(count):
        level = tier / count
        profile = float(crown_width_at(tree.crown.shape, np.array(level)))
        reach, hem = build.half_width * (profile * 0.92 + 0.08), -build.base - gap * (tier + 0.45)
        apex = max(hem - gap * (1.45 if droops else 1.05), -build.height)
        if tier == count - 1:
            apex = -build.height + gap * 0.3
        pairs = max(round(reach / (5.8 * np.sqrt(build.zoom))), 1)
        outs = sorted(
            np.linspace(-1, 1, pairs * 2 + tier % 2 + (pairs == 1 and tier % 2 == 0)).tolist(),
            key=lambda out: -abs(out),
        )
        material = int(paint[int(level * len(paint))])
        for out, draw in zip(outs, chance.signed(len(outs)).tolist(), strict=True):
            nearer = float(np.sqrt(1 - out * out)) * min(
                reach * 0.3, gap * (0.55 if droops else 0.3)
            )
            lift = 0 if droops else out * out * gap * 0.25
            end = out * reach * (1 + draw * 0.05), hem + nearer - lift + draw * build.zoom * 0.8
            light = 0.36 + level * 0.2 - out * 0.15
            half_width = max(reach / pairs * 0.56, 2) * (1 if droops else 0.92)
            bow = out * gap * (0.1 if droops else 0.2)
            boughs.append(Stroke((0, apex), end, half_width, material, DROP, light, 0.34, bow, 0.3))
    spire = Stroke(
        (0, gap * 0.9 - build.height), (0, -build.height - build.zoom), gap * 0.3, material, BLADE
    )
    return [*boughs, spire]


def fronds(tree: Tree, build: Build, top: Point, paint: Integers, chance: Stream) -> list[Stroke]:
    """A palm's: arched and toothed, in a star about the top of its trunk."""
    count = min(tree.limbs.forks, 7 if build.zoom == 1 else 9)
    angles = (midpoints(count) * 2 - 1) * 165 + chance.signed(count) * 7
    order = np.argsort(-np.abs(np.abs(angles) - 60), kind="stable")
    length, strokes = frond_length(build), []
    for index in order.tolist():
        right, up = sine_cosine(angles[index]).tolist()
        sag = right * right * length * (0.15 + tree.limbs.droop * 0.25)
        end = top[0] + right * length, top[1] - up * length * 0.72 + sag
        light, bow = 0.5 + up * 0.13 - right * 0.06, -right * length * 0.24
        material, tooth = int(paint[index * len(paint) // count]), 2 + 2 * build.zoom
        strokes.append(
            Stroke(top, end, length * 0.23, material, LEAF, light, 0.35, bow, 0.35, tooth)
        )
    return strokes


def frond_length(build: Build) -> float:
    return build.half_width * 1.2


def sprays(build: Build, crown: list[Stroke], chance: Stream) -> list[Stroke]:
    """In place of each lobe, a fan of long, narrow leaves."""
    length, strokes = 5 * build.zoom + build.size * 0.16, []
    for lobe, draw in zip(crown, chance.signed(len(crown)).tolist(), strict=True):
        x, y = lobe.start[0], (lobe.start[1] + lobe.end[1]) / 2
        out = x / build.half_width
        foot = x * 0.7, y + length * 0.8
        for turn in (-28, 24):
            right, up = sine_cosine(out * 45 + turn + draw * 12).tolist()
            end = foot[0] + right * length, foot[1] - up * length
            light = lobe.light + 0.05 + up * 0.08
            strokes.append(Stroke(foot, end, length * 0.2, lobe.material, LEAF, light, rim=0.3))
    return strokes
