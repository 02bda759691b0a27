"""Foliage: a light field from the puffs, a base painted from it, and marks on the base."""

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, Flags, Floats, Integers, clamp, runs, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.dabs import LEAVES, STEPS, Dabs, Easel, dabs, frame_round, pairs
from seedscape.media.pixels.marks import SPECKLE_MARKS, Brush, brush_for, zoom_for
from seedscape.media.pixels.puffs import Puffs, split_into_puffs
from seedscape.media.pixels.shapes import Ellipses
from seedscape.media.pixels.wind import sway_at

# The shares of the crown that lie below each step. Quantiles keep every seed balanced.
SHARES = {"painted": (0.13, 0.32, 0.52, 0.72, 0.9), "crisp": (0.17, 0.36, 0.6, 0.83, 0.96)}
# For each step of light: the step of the base under it, and the odds of a mark on it.
BASE = {"painted": np.array([0, 0, 1, 1, 2, 3]), "crisp": np.arange(STEPS)}
SMALL_BASE = {"painted": np.array([1, 1, 1, 2, 3, 4]), "crisp": np.arange(STEPS)}
ODDS = {"painted": np.array([0.2, 0.35, 0.6, 0.8, 0.9, 1]), "crisp": np.full(STEPS, 0.55)}
# How much a puff darkens away from its highlight, and under a nearer one.
ROUNDNESS = {"painted": 0.17, "crisp": 0.27}
CAST_SHADOW = 0.32
# A crisp mark takes the step from this far above it, which gives each band a toothed hem.
HEM = {"painted": 0.0, "crisp": 0.3}
# Plants smaller than these, in pixels, are too small for a dark base, and for any marks.
SMALL, BLOB = SPECKLE_MARKS * 2, 7
# A puff's lower edge is nearer by this much, so that it overhangs the next like a tile.
TILING = 1.5


class Crown:
    """The puffs, and the light that falls on each place on them."""

    def __init__(self, plant: Plant, easel: Easel) -> None:
        self.easel, self.puffs = easel, split_into_puffs(plant, easel)
        puffs = self.puffs
        self.material = plant.clumps.paint[puffs.clump]
        self.sway = sway_at(plant, plant.clumps.centre)[puffs.clump]
        # Curtains hang side by side, and do not shade one another as shelves do.
        self.shading = np.where(puffs.reach > puffs.radius * 1.3, 0.45, 1) * CAST_SHADOW
        self.drop = max(round(2 * zoom_for(easel.size)) - (easel.size < SMALL), 1)

        solid = 1.0 if easel.size < SMALL else min(0.45 + 0.6 * plant.density, 0.9)
        cores = Ellipses(puffs.centre, puffs.axis, puffs.reach * solid, puffs.radius * solid)
        puff, x, y = cores.pixels()
        slope = TILING / cores.half_height()
        depth = (puffs.centre[:, 2] - puffs.centre[:, 1] * slope)[puff] + y * slope[puff]
        self.frame = frame_round(x, y, int(puffs.reach.max() + puffs.radius.max()) + self.drop + 2)
        front = self.frame.front(x, y, depth)
        self.nearest = np.full(self.frame.width * self.frame.height, -np.inf)
        self.nearest[self.frame.pixels(x[front], y[front])] = depth[front]
        self.seen = np.bincount(puff[front], minlength=len(puffs.light)) > 0
        if not easel.windy:
            puff, x, y, depth = puff[front], x[front], y[front], depth[front]
            front = np.arange(len(front))

        across, below = cores.places(puff, x, y)
        light = self.light(puff, x, y, across, below)
        quantiles = (np.array(SHARES[easel.style]) * len(front)).astype(np.intp)
        self.bounds = np.sort(light[front])[quantiles]
        step = (SMALL_BASE if easel.size < SMALL else BASE)[easel.style][self.step(light)]
        normal, sway = self.normal(puff, across, below), self.sway.take(puff, 0)
        self.base = dabs(x, y, depth, self.material[puff], step, LEAVES, normal, sway)

    def overhang(self, puff: Integers, x: Integers, y: Integers) -> Floats:
        """How far in front of these puffs the base is, at these pixels."""
        return self.nearest[self.frame.pixels(x, y)] - self.puffs.centre[:, 2][puff]

    def light(
        self, puff: Integers, x: Integers, y: Integers, across: Floats, below: Floats
    ) -> Floats:
        overhang = self.overhang(puff, x - self.drop // 2, y - self.drop)
        shadow = clamp((overhang - 2) / (self.easel.size * 0.05)) * self.shading[puff]
        # By distance from the highlight, so that the steps are crescents and not stripes.
        across, below = across + 0.3, below + 0.8
        dimming = (across * across * 0.75 + below * below * 0.6) * ROUNDNESS[self.easel.style]
        return self.puffs.light[puff] - dimming - shadow

    def step(self, light: Floats) -> Integers:
        return np.searchsorted(self.bounds, light)

    def normal(self, puff: Integers, across: Floats, below: Floats) -> Floats:
        return self.puffs.normal.take(puff, 0) + pairs(across, below) * 0.3


def paint_leaves(plant: Plant, easel: Easel, silver: int) -> list[Dabs]:
    """The base, then each kind of mark. `silver` is the material of the leaves that flash."""
    crown, chance = Crown(plant, easel), Stream(plant.recipe.seed, "marks")
    kinds = _mark_kinds(plant, crown.puffs) if easel.size >= BLOB else {}
    brushes = [(brush_for(name, easel.size, easel.style), kinds[name]) for name in kinds]
    return [crown.base, *(_marks(plant, crown, *each, silver, chance) for each in brushes)]


def _mark_kinds(plant: Plant, puffs: Puffs) -> dict[str, Flags]:
    """The marks in use, each with the puffs that take it."""
    clumps = plant.clumps
    plume = clumps.are_plumes & (plant.mark != "scale") & ~clumps.blossom
    hanging = plume & (clumps.axis[:, 1] < 0)
    kinds = {"petal": clumps.blossom, "hanging": hanging, "rising": plume & ~hanging}
    kinds[plant.mark] = kinds.get(plant.mark, False) | (~plume & ~clumps.blossom)
    return {name: wanted[puffs.clump] for name, wanted in kinds.items() if wanted.any()}


def _scatter(
    puffs: Puffs, counts: Integers, chance: Stream
) -> tuple[Integers, Integers, Integers, Floats, Floats]:
    """Even places on each puff: its index, x, y, and the place within a unit circle."""
    puff, place = runs(counts)
    out, spin = chance.shares(2, len(puff))
    spread = np.sqrt((place + out) / counts[puff])
    along, side = sine_cosine(place * GOLDEN_ANGLE + spin * 40 + puff * 53) * spread
    axis_x, axis_y = puffs.axis[:, 0][puff], puffs.axis[:, 1][puff]
    across, below = axis_x * along - axis_y * side, axis_y * along + axis_x * side
    along, side = along * puffs.reach[puff], side * puffs.radius[puff]
    x = np.floor(puffs.centre[:, 0][puff] + axis_x * along - axis_y * side).astype(np.intp)
    y = np.floor(puffs.centre[:, 1][puff] + axis_y * along + axis_x * side).astype(np.intp)
    return puff, x, y, across, below


def _marks(
    plant: Plant, crown: Crown, brush: Brush, wanted: Flags, silver: int, chance: Stream
) -> Dabs:
    puffs, style = crown.puffs, crown.easel.style
    room = puffs.reach * puffs.radius * 3.3 / (brush.sizes.mean() + 1)
    counts = np.ceil(room * (0.55 + 0.55 * plant.density)).astype(np.intp) * (wanted & crown.seen)
    puff, x, y, across, below = _scatter(puffs, counts, chance)
    luck, variant, flash = chance.shares(3, len(puff))
    step = crown.step(crown.light(puff, x, y, across, below - HEM[style]))
    # Marks are denser where the light is. Those against the sky all stay: they are the edge.
    overhang = crown.overhang(puff, x, y)
    is_wanted = (luck < ODDS[style][step]) & (overhang < TILING * 3)
    kept = np.flatnonzero(is_wanted | np.isinf(overhang))

    drawings = len(brush.sizes) // 2
    leftward = across + puffs.normal[:, 0][puff] * 1.2 < 0
    mark, right, down, tone = brush.stamp(((variant + leftward) * drawings).astype(np.intp)[kept])
    mark = kept[mark]
    if style == "painted":
        step = np.maximum(step, 1 + (luck < 0.08))
    flashing = (flash < plant.silver) & (step >= 3) & ~plant.clumps.blossom[puffs.clump[puff]]
    material = np.where(flashing, silver, crown.material[puff])[mark]
    # Dim marks go on first.
    depth = (puffs.centre[:, 2][puff] + TILING + 0.1 + step * 0.1)[mark] + tone * 0.02
    shade = np.maximum(step[mark] + tone * (style == "painted"), 0)
    normal, sway = crown.normal(puff, across, below).take(mark, 0), crown.sway.take(puff[mark], 0)
    return dabs(x[mark] + right, y[mark] + down, depth, material, shade, LEAVES, normal, sway)
