"""A leafless crown in snow, as sprays of hoar frost. Its own twigs would be speckle.

A spray is a fan of fine lines, and one stands wherever the twigs are thick. Lengths are pixels.
"""

import numpy as np
from scipy.ndimage import maximum_filter

from seedscape.basics.arrays import GOLDEN_FRACTION, Integers, blend
from seedscape.basics.colour import mixed
from seedscape.basics.noise import lattice
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BARK, TWIG
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS, to_steps

RIME, SHADED_RIME = "#ffffff", ("#283c78", 0.8)  # The twigs' colour is mixed toward the second.
SPRAYS_ACROSS, RADII = 4.2, (2.5, 13.0)  # to a crown's width; a spray's least and most
REACH = 0.19  # of the sprite: farther from a limb, hanging twigs would make a block of it
MARGIN = 20  # that a sprite needs round it
BULKS = (0.6, 1.25)  # Each spray's size varies, so that a crown has an uneven outline and gaps.
LEAST_TWIGS = 1.1  # in a spray's cell, for each pixel of its radius
LINE_GAP, SOLID_WITHIN = 2.3, 0.62  # at a spray's rim; the fraction of it that has no gaps
BEFORE_LIMBS = (0.12, 0.48)  # Each spray hides limbs down to between these fractions of the crown.
SLIM, SLIM_HIDDEN = 1.25, 0.72  # A crown so tall for its width hides its limbs this far down.


def is_frosted(asset: Asset) -> bool:
    return bool(asset.winter_twigs and asset.snow)


def frosted_crown(
    asset: Asset, shade: Integers, materials: tuple[PixelMaterial, ...]
) -> tuple[Integers, tuple[PixelMaterial, ...]]:
    """A sprite's shades and materials, with sprays in place of its twigs."""
    is_limb = shade // STEPS == BARK
    is_capping = np.roll(is_limb, -1, 0) & np.roll(is_limb, -2, 0)  # snow on a limb
    is_near = maximum_filter(is_limb, round(len(shade) * REACH) | 1)
    y, x = np.nonzero((shade != EMPTY) & ~is_limb & ~is_capping & is_near)
    if not len(x):
        return shade, materials
    radius = float(np.clip(np.sqrt(np.ptp(x) * np.ptp(y)) / SPRAYS_ACROSS, *RADII))
    cells = (y // radius * shade.shape[1] + x // radius).astype(np.intp)
    _, cell, counts = np.unique(cells, return_inverse=True, return_counts=True)
    middles = np.stack([np.bincount(cell, each) / counts for each in (x, y)], 1)
    crown, (width, height) = np.full(shade.shape, EMPTY), (np.ptp(x) + 1, np.ptp(y) + 1)
    is_before = np.zeros(shade.shape, bool)
    down, right = np.mgrid[-MARGIN:MARGIN, -MARGIN:MARGIN].reshape(2, -1)
    for index, (column, row) in enumerate(middles[counts > radius * LEAST_TWIGS].tolist()):
        aside, under = (column - x.mean()) / width, (row - y.min()) / height
        bulk = blend(*BULKS, index * GOLDEN_FRACTION * 3 % 1)
        # Its lines spring from a point under it, toward the trunk.
        out, up = right + aside * radius * 1.4, radius * 0.9 - down
        line, off_line = np.divmod(out / (np.abs(out) + np.abs(up) + 1e-6) * radius * 2.4, LINE_GAP)
        own = lattice(index, line.astype(np.intp))
        reach = np.sqrt(right * right + down * down * 1.3) / (radius * blend(0.8, 1.2, own) * bulk)
        is_line = off_line < LINE_GAP / 2
        shows = (reach < np.where(is_line, 1, SOLID_WITHIN)) & (up > radius * 0.3)
        light = 0.64 - under * 0.42 - aside * 0.45 - (down + right * 0.4) / radius * 0.5
        step = to_steps(light - ~is_line * 0.15)[shows]
        at = down[shows] + int(row), right[shows] + int(column)
        crown[at] = len(materials) * STEPS + step
        is_before[at] |= under < blend(*BEFORE_LIMBS, index * GOLDEN_FRACTION % 1)
    is_before[: y.min() + int(radius)] = True  # A bare leader would be a pole.
    if height > width * SLIM:  # So would the trunk up a slim crown, but it must reach the sprays.
        upper = np.s_[: y.min() + int(height * SLIM_HIDDEN)]
        is_before[upper] |= crown[upper] != EMPTY
    rime = PixelMaterial(RIME, shadow=mixed(asset.palette[TWIG], *SHADED_RIME))
    return np.where(is_limb & ~is_before, shade, crown), (*materials, rime)
