"""Foliage: a light field from the puffs, a base painted from it, and marks on the base."""

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, Flags, Floats, Integers, clamp, runs, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.dabs import LEAVES, STEPS, Dabs, Easel, dabs, frame_round, pairs
from seedscape.media.pixels.marks import SPECKLE_MARKS, brush_for, zoom_for
from seedscape.media.pixels.puffs import Puffs, split_into_puffs
from seedscape.media.pixels.shapes import ellipses
from seedscape.media.pixels.wind import sway_at

# The shares of the crown that lie below each step. Quantiles keep every seed balanced.
SHARES = {"painted": (0.13, 0.32, 0.52, 0.72, 0.9), "crisp": (0.17, 0.36, 0.6, 0.83, 0.96)}
# The step of the base under each step of light, and the odds of a mark there.
BASE = {"painted": np.array([0, 0, 1, 1, 2, 3]), "crisp": np.array([0, 1, 2, 3, 4, 5])}
ODDS = {"painted": np.array([0.2, 0.35, 0.6, 0.8, 0.9, 1]), "crisp": np.full(STEPS, 0.55)}
# How much a puff is lit on top, and darkened under a nearer one.
ROUNDNESS = {"painted": 0.17, "crisp": 0.27}
CAST_SHADOW = 0.32
BLOB = 7


def paint_leaves(plant: Plant, easel: Easel, silver: int) -> list[Dabs]:
    """`silver` is the material of the leaves that flash."""
    puffs = split_into_puffs(plant, easel)
    small = easel.size < SPECKLE_MARKS * 2
    solid = (
        1.0 if small else min(0.45 + 0.6 * plant.density, 0.9)
    )
    puff, x, y, across, below = ellipses(
        puffs.centre, puffs.axis, puffs.reach * solid, puffs.radius * solid
    )
    # The lower edge of each puff is nearer, so that it overhangs the next like a tile.
    depth = puffs.centre[:, 2][puff] + below * 1.5
    reach = max(round(2 * zoom_for(easel.size)) - small, 1)
    frame = frame_round(x, y, margin=int(puffs.reach.max() + puffs.radius.max()) + reach + 2)
    front = frame.front(x, y, depth)
    nearest = np.full(frame.width * frame.height, -np.inf)
    nearest[frame.pixels(x[front], y[front])] = depth[front]
    seen = np.zeros(len(puffs.light), bool)
    seen[puff[front]] = True
    if not easel.windy:
        puff, x, y = puff[front], x[front], y[front]
        across, below, depth = across[front], below[front], depth[front]
        front = np.arange(len(front))

    # Curtains hang side by side, and do not shade one another as shelves do.
    overhanging = np.where(puffs.reach > puffs.radius * 1.3, 0.45, 1)

    def light_at(puff: Integers, x: Integers, y: Integers, across: Floats, below: Floats) -> Floats:
        overhang = nearest[frame.pixels(x - reach // 2, y - reach)] - puffs.centre[:, 2][puff]
        shadow = clamp((overhang - 2) / (easel.size * 0.05)) * CAST_SHADOW
        # By distance from the highlight, so that the steps are crescents and not stripes.
        across, below = across + 0.3, below + 0.8
        dimming = (across * across * 0.75 + below * below * 0.6) * ROUNDNESS[easel.style]
        return puffs.light[puff] - dimming - shadow * overhanging[puff]

    light = light_at(puff, x, y, across, below)
    bounds = np.sort(light[front])[(np.array(SHARES[easel.style]) * len(front)).astype(np.intp)]
    step = np.searchsorted(bounds, light)
    base = (
        np.maximum(step - 1, 1) if small and easel.style == "painted" else BASE[easel.style][step]
    )
    material = plant.clumps.paint[puffs.clump]
    sway = sway_at(plant, plant.clumps.centre)[puffs.clump]
    normal = puffs.normal[puff] + pairs(across, below) * 0.3
    painted = [dabs(x, y, depth, material[puff], base, LEAVES, normal, sway[puff])]
    if easel.size < BLOB:
        return painted

    chance = Stream(plant.recipe.seed, "marks")
    for name, wanted in _mark_kinds(plant, puffs):
        brush = brush_for(name, easel.size, easel.style)
        area = puffs.reach * puffs.radius * 3.3 / (brush.sizes.mean() + 1)
        counts = np.ceil(area * (0.55 + 0.55 * plant.density)).astype(np.intp) * (wanted & seen)
        puff, place = runs(counts)
        out, spin, luck, variant, flash = chance.shares(5, len(puff))
        spread = np.sqrt((place + out) / counts[puff])
        along, side = sine_cosine(place * GOLDEN_ANGLE + spin * 40 + puff * 53) * spread
        axis = puffs.axis[puff]
        across, below = (
            axis[:, 0] * along - axis[:, 1] * side,
            axis[:, 1] * along + axis[:, 0] * side,
        )
        along, side = along * puffs.reach[puff], side * puffs.radius[puff]
        x = np.floor(puffs.centre[puff, 0] + axis[:, 0] * along - axis[:, 1] * side).astype(np.intp)
        y = np.floor(puffs.centre[puff, 1] + axis[:, 1] * along + axis[:, 0] * side).astype(np.intp)
        # A crisp mark takes the step from just above it, which gives each band a toothed hem.
        hem = 0.3 * (easel.style == "crisp")
        step = np.searchsorted(bounds, light_at(puff, x, y, across, below - hem))
        # Marks that stand against the sky are always kept: they are the crown's edge.
        on_edge = np.isinf(nearest[frame.pixels(x, y)])
        kept = np.flatnonzero((luck < ODDS[easel.style][step]) | on_edge)
        drawings = len(brush.sizes) // 2
        leftward = across + puffs.normal[puff, 0] * 1.2 < 0
        drawing = (variant * drawings).astype(np.intp) + leftward * drawings
        mark, right, down, tone = brush.stamp(drawing[kept])
        mark = kept[mark]
        if easel.style == "painted":
            step, tone = np.maximum(step, 1 + (luck < 0.08)), tone
        else:
            tone = tone * 0
        flashing = (flash < plant.silver) & (step >= 3) & ~plant.clumps.blossom[puffs.clump[puff]]
        paint = np.where(flashing, silver, material[puff])
        # Dim marks go on first.
        depth = puffs.centre[puff, 2] + 1.6 + step * 0.1
        normal = puffs.normal[puff] + pairs(across, below) * 0.3
        shade = np.maximum(step[mark] + tone, 0)
        at = x[mark] + right, y[mark] + down
        painted.append(
            dabs(
                *at,
                depth[mark] + tone * 0.02,
                paint[mark],
                shade,
                LEAVES,
                normal[mark],
                sway[puff[mark]],
            )
        )
    return painted


def _mark_kinds(plant: Plant, puffs: Puffs) -> list[tuple[str, Flags]]:
    """The marks in use, each with the puffs that take it."""
    clumps = plant.clumps
    plume = (clumps.reach > clumps.radius * 1.15) & (plant.mark != "scale") & ~clumps.blossom
    hanging = plume & (clumps.axis[:, 1] < 0)
    kinds = {
        "petal": clumps.blossom,
        "hanging": hanging,
        "rising": plume & ~hanging,
    }
    kinds[plant.mark] = kinds.get(plant.mark, False) | (~plume & ~clumps.blossom)
    return [(name, wanted[puffs.clump]) for name, wanted in kinds.items() if wanted.any()]
