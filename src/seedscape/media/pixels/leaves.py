"""Foliage: a dark base of overlapping puffs, with small leaf marks stamped where it is lit.

Light becomes steps by quantile (histogram matching), so every crown has the same balance of them.
Tables with six entries have one for each step, from dark to light.
"""

import numpy as np

from seedscape.basics.arrays import GOLDEN_ANGLE, Flags, Floats, Integers, clamp, runs, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import LEAVES, Fragments, Rect, pairs
from seedscape.media.pixels.marks import LEAST_SPECKLED_SIZE, Brush, brush_for, mark_scale
from seedscape.media.pixels.puffs import Puffs, are_boughs, split_into_puffs
from seedscape.media.pixels.rasterising import Ellipses
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.wind import sway_at

# The fractions of the crown that are darker than steps 1 to 5. Raise them for a darker crown.
STEP_QUANTILES = {"painted": (0.13, 0.32, 0.52, 0.72, 0.9), "crisp": (0.17, 0.36, 0.6, 0.83, 0.96)}
# The step of the base, on most plants and on small ones.
BASE_STEPS = {"painted": np.array([0, 0, 1, 1, 2, 3]), "crisp": np.arange(STEPS)}
SMALL_BASE_STEPS = {"painted": np.array([1, 1, 1, 2, 3, 4]), "crisp": np.arange(STEPS)}
# A plant's longer side in pixels: under the first it is small, and under the second has no marks.
SMALL_SIZE, UNMARKED_SIZE = LEAST_SPECKLED_SIZE * 2, 7
# The fraction of a puff's radius that the base fills: the least, more by density, and the most.
LEAST_CORE, CORE_BY_DENSITY, MOST_CORE = 0.45, 0.6, 0.9
# A puff's lower edge is this many pixels nearer, so that it overhangs the next like a shingle.
SHINGLE_TILT = 1.5

# Where a puff's highlight is in its unit circle, and how much it darkens away from there.
HIGHLIGHT_ACROSS, HIGHLIGHT_BELOW = -0.3, -0.8
ROUNDNESS = {"painted": 0.17, "crisp": 0.27}
# How much a nearer puff darkens what is just under it. Long ones, like curtains, cast less.
CAST_SHADOW, CURTAIN_SHADOW_FACTOR, CURTAIN_ASPECT = 0.32, 0.45, 1.3
FULL_SHADOW_GAP = 0.05  # how much nearer it is for a full shadow, as a fraction of the plant's size

MARK_COVERAGE = 3.3  # the pixels of candidate marks on a puff, over its two radii multiplied
MARK_ODDS = {"painted": np.array([0.2, 0.35, 0.6, 0.8, 0.9, 1]), "crisp": np.full(STEPS, 0.55)}
# A crisp mark takes its light from this many radii above it, which gives each band a toothed hem.
HEM = {"painted": 0.0, "crisp": 0.3}
STRAY_LIGHT_ODDS = 0.08  # that a painted mark in the deepest shade is a step lighter
DARKEST_BLOSSOM_STEP = 2
LEAST_SILVER_STEP = 3  # Only leaves this well lit can flash silver.


def paint_leaves(call: DrawCall, silver: int) -> list[Fragments]:
    """The base, then each kind of mark. `silver` is the material of the leaves that flash."""
    foliage, chance = LitFoliage(call), Stream(call.asset.seed, "marks")
    parts = [foliage.base]
    if call.size >= UNMARKED_SIZE:
        for name, takes_it in _mark_kinds(call.asset, foliage.puffs).items():
            brush = brush_for(name, call.size, call.style)
            parts.append(_marks(foliage, brush, takes_it, silver, chance))
    return parts


class LitFoliage:
    """The puffs, their base with its z-buffer, and the light at any place on them.

    `across` and `below` are a place in a puff's unit circle.
    """

    def __init__(self, call: DrawCall) -> None:
        asset, is_small = call.asset, call.size < SMALL_SIZE
        self.call, self.puffs = call, split_into_puffs(call)
        puffs = self.puffs
        self.material = asset.clumps.paint[puffs.clump]
        self.sway = sway_at(asset, asset.clumps.centre)[puffs.clump]
        is_curtain = puffs.reach > puffs.radius * CURTAIN_ASPECT
        self._shadow = np.where(is_curtain, CURTAIN_SHADOW_FACTOR, 1) * CAST_SHADOW
        self._shadow_rows = 1 if is_small else round(2 * mark_scale(call.size))

        core = 1.0 if is_small else min(LEAST_CORE + CORE_BY_DENSITY * asset.density, MOST_CORE)
        cores = Ellipses(puffs.centre, puffs.axis, puffs.reach * core, puffs.radius * core)
        puff, x, y = cores.pixels()
        tilt = SHINGLE_TILT / cores.half_height()
        z = (puffs.centre[:, 2] - puffs.centre[:, 1] * tilt)[puff] + y * tilt[puff]
        margin = int(puffs.reach.max() + puffs.radius.max()) + self._shadow_rows + 2
        self._rect = Rect.around(x, y, margin)
        visible = self._rect.nearest(x, y, z)
        self._z_buffer = np.full(self._rect.area, -np.inf)
        self._z_buffer[self._rect.flat_index(x[visible], y[visible])] = z[visible]
        self.is_seen = np.bincount(puff[visible], minlength=len(puffs.light)) > 0
        if not call.is_animated:
            puff, x, y, z = puff[visible], x[visible], y[visible], z[visible]
            visible = np.arange(len(visible))

        across, below = cores.places(puff, x, y)
        light = self.light(puff, x, y, across, below)
        quantiles = (np.array(STEP_QUANTILES[call.style]) * len(visible)).astype(np.intp)
        self._thresholds = np.sort(light[visible])[quantiles]
        step = (SMALL_BASE_STEPS if is_small else BASE_STEPS)[call.style][self.step(light)]
        # Light passes through petals, so blossom has no black depths.
        step = np.maximum(step, asset.clumps.blossom[puffs.clump[puff]] * DARKEST_BLOSSOM_STEP)
        normal, sway = self.normal(puff, across, below), self.sway.take(puff, 0)
        self.base = Fragments.of(x, y, z, self.material[puff], step, LEAVES, normal, sway)

    def overhang(self, puff: Integers, x: Integers, y: Integers) -> Floats:
        """How far in front of these puffs the base is at these pixels; -inf where there is none."""
        return self._z_buffer[self._rect.flat_index(x, y)] - self.puffs.centre[:, 2][puff]

    def light(
        self, puff: Integers, x: Integers, y: Integers, across: Floats, below: Floats
    ) -> Floats:
        # A screen-space shadow, from whatever is a little way toward the sun.
        overhang = self.overhang(puff, x - self._shadow_rows // 2, y - self._shadow_rows)
        shadow = clamp((overhang - 2) / (self.call.size * FULL_SHADOW_GAP)) * self._shadow[puff]
        # By distance from the highlight, so that the steps are crescents and not stripes.
        across, below = across - HIGHLIGHT_ACROSS, below - HIGHLIGHT_BELOW
        falloff = (across * across * 0.75 + below * below * 0.6) * ROUNDNESS[self.call.style]
        return self.puffs.light[puff] - falloff - shadow

    def step(self, light: Floats) -> Integers:
        return np.searchsorted(self._thresholds, light)

    def normal(self, puff: Integers, across: Floats, below: Floats) -> Floats:
        return self.puffs.normal.take(puff, 0) + pairs(across, below) * 0.3


def _mark_kinds(asset: Asset, puffs: Puffs) -> dict[str, Flags]:
    """The marks in use, each with the puffs that take it."""
    clumps = asset.clumps
    plume = clumps.are_plumes & (asset.mark != "scale") & ~clumps.blossom & ~are_boughs(asset)
    hanging = plume & (clumps.axis[:, 1] < 0)
    kinds = {"petal": clumps.blossom, "hanging": hanging, "rising": plume & ~hanging}
    kinds[asset.mark] = kinds.get(asset.mark, False) | (~plume & ~clumps.blossom)
    return {name: wanted[puffs.clump] for name, wanted in kinds.items() if wanted.any()}


def _scatter(
    puffs: Puffs, counts: Integers, chance: Stream
) -> tuple[Integers, Integers, Integers, Floats, Floats]:
    """Even places on each puff, by Vogel's spiral: puff, x, y, across and below."""
    puff, place = runs(counts)
    out_jitter, angle_jitter = chance.uniform(2, len(puff))
    out = np.sqrt((place + out_jitter) / counts[puff])
    along, side = sine_cosine(place * GOLDEN_ANGLE + angle_jitter * 40 + puff * 53) * out
    axis_x, axis_y = puffs.axis[:, 0][puff], puffs.axis[:, 1][puff]
    across, below = axis_x * along - axis_y * side, axis_y * along + axis_x * side
    along, side = along * puffs.reach[puff], side * puffs.radius[puff]
    x = np.floor(puffs.centre[:, 0][puff] + axis_x * along - axis_y * side).astype(np.intp)
    y = np.floor(puffs.centre[:, 1][puff] + axis_y * along + axis_x * side).astype(np.intp)
    return puff, x, y, across, below


def _marks(
    foliage: LitFoliage, brush: Brush, takes_it: Flags, silver: int, chance: Stream
) -> Fragments:
    puffs, asset, style = foliage.puffs, foliage.call.asset, foliage.call.style
    room = puffs.reach * puffs.radius * MARK_COVERAGE / (brush.sizes.mean() + 1)
    counts = np.ceil(room * (0.55 + 0.55 * asset.density)).astype(np.intp)
    counts[~(takes_it & foliage.is_seen)] = 0
    puff, x, y, across, below = _scatter(puffs, counts, chance)
    draw, variant, flash = chance.uniform(3, len(puff))
    step = foliage.step(foliage.light(puff, x, y, across, below - HEM[style]))
    # Marks are denser where the light is. Those against the sky all stay: they are the outline.
    overhang = foliage.overhang(puff, x, y)
    is_wanted = (draw < MARK_ODDS[style][step]) & (overhang < SHINGLE_TILT * 3)
    kept = np.flatnonzero(is_wanted | np.isinf(overhang))

    points_left = across + puffs.normal[:, 0][puff] * 1.2 < 0  # They point outward.
    mark, right, down, tone = brush.stamp(variant[kept], points_left[kept])
    mark = kept[mark]
    if style == "painted":
        step = np.maximum(step, np.where(draw < STRAY_LIGHT_ODDS, 2, 1))
    is_silver = (flash < asset.silver) & (step >= LEAST_SILVER_STEP)
    is_silver &= ~asset.clumps.blossom[puffs.clump[puff]]
    material = np.where(is_silver, silver, foliage.material[puff])[mark]
    # Marks lie on their puff, with light ones over dark.
    z = (puffs.centre[:, 2][puff] + SHINGLE_TILT + 0.1 + step * 0.1)[mark] + tone * 0.02
    step = np.maximum(step[mark] + tone, 0) if style == "painted" else step[mark]
    step = np.maximum(step, asset.clumps.blossom[puffs.clump[puff[mark]]] * DARKEST_BLOSSOM_STEP)
    normal = foliage.normal(puff, across, below).take(mark, 0)
    sway = foliage.sway.take(puff[mark], 0)
    return Fragments.of(x[mark] + right, y[mark] + down, z, material, step, LEAVES, normal, sway)
