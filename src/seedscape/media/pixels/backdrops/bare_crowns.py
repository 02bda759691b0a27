"""A distant tree in winter: its limbs, and a fan of fine lines, as its twigs would be speckle."""

import numpy as np
from scipy.ndimage import convolve

from seedscape.basics.arrays import Integers
from seedscape.basics.colour import mixed
from seedscape.basics.noise import lattice
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BARK, TWIG
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS

MASSED_BELOW, LOWEST_TREE = 64, 4.0  # pixels; metres
TWIG_MIST = ("#84706c", 0.6)  # what the twigs' colour is mixed toward, and how far
WINDOW, LEAST_TWIGS = np.ones((5, 5), np.intp), 4  # The crown is where so many lie in a window.
# The fan opens from this far under the crown, in its heights. Its lines are so many pixels apart,
# and each runs for so many before it forks or stops.
FAN_DEPTH, LINE_GAP, LINE_LENGTH, LINES_SHOWN = 0.12, 2.4, 7, 0.8
TWIG_STEP = 2


def is_massed(call: DrawCall) -> bool:
    """A bush has too few twigs to make a mass."""
    asset = call.asset
    return (
        bool(asset.winter_twigs and asset.snow)
        and asset.height > LOWEST_TREE
        and call.size < MASSED_BELOW
    )


def massed_crown(
    asset: Asset, shade: Integers, materials: tuple[PixelMaterial, ...]
) -> tuple[Integers, tuple[PixelMaterial, ...]]:
    """A sprite's shades and materials, with the fan in place of its twigs."""
    is_limb = shade // STEPS == BARK
    is_twig = (shade != EMPTY) & ~is_limb
    y, x = np.nonzero(convolve(is_twig.astype(np.intp), WINDOW, mode="constant") >= LEAST_TWIGS)
    if not len(x):
        return shade, materials
    aside, up = x - x.mean(), y.max() + 1 + np.ptp(y) * FAN_DEPTH - y
    reach = np.abs(aside) + up  # Distances and directions are measured on a diamond.
    ring = (reach / LINE_LENGTH + lattice(0, (aside / reach * 9 + 9).astype(np.intp))).astype(
        np.intp
    )
    lines = (ring + 0.5) * LINE_LENGTH / LINE_GAP
    line = np.rint(aside / reach * lines)
    is_line = (
        np.abs(aside / reach - line / lines) * reach * reach / np.maximum(up, np.abs(aside)) <= 0.5
    )
    is_line &= lattice(1, line.astype(np.intp), ring) < LINES_SHOWN
    fan = np.full(shade.shape, EMPTY)
    fan[y[is_line], x[is_line]] = (len(materials) * STEPS + TWIG_STEP + (aside < 0))[is_line]
    mist = PixelMaterial(mixed(asset.palette[TWIG], *TWIG_MIST))
    return np.where(is_limb, shade, fan), (*materials, mist)
