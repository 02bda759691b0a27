"""Crowns that are not all lobes: curtains, tiers, fronds and sprays, from the back to the front."""

import numpy as np

from seedscape.basics.arrays import Integers, midpoints, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.plants.crown import crown_width_at
from seedscape.media.pixels.top_down.skeleton import Build
from seedscape.media.pixels.top_down.strokes import BLADE, DROP, LEAF, Point, Stroke
from seedscape.recipes.tree import Tree

TIER_HEIGHT = 10.5  # pixels, at the smallest tile
FEWEST_TIERS = 3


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


SPRAY_SHADE = 0.24  # of light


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
    """In place of each lobe, a fan of long, narrow leaves. Shade fills the gaps between them."""
    length = 4 * build.zoom + build.size * 0.14
    strokes = [
        lobe._replace(half_width=lobe.half_width * 0.7, light=SPRAY_SHADE, relief=0.1, rim=0)
        for lobe in crown
    ]
    for lobe, draw in zip(crown, chance.signed(len(crown)).tolist(), strict=True):
        x, y = lobe.start[0], (lobe.start[1] + lobe.end[1]) / 2
        out = x / build.half_width
        foot = x * 0.85, y + length * 0.3
        for turn in (-28, 24):
            right, up = sine_cosine(out * 45 + turn + draw * 12).tolist()
            end = foot[0] + right * length, foot[1] - up * length
            light = lobe.light + 0.05 + up * 0.08
            strokes.append(Stroke(foot, end, length * 0.2, lobe.material, LEAF, light, rim=0.3))
    return strokes
