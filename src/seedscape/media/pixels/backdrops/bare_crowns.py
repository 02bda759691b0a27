"""A distant tree in winter: its limbs against one soft mass, since its twigs would be speckle."""

import numpy as np
from scipy.ndimage import convolve

from seedscape.basics.arrays import Integers
from seedscape.basics.colour import mixed
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BARK, TWIG
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS

MASSED_BELOW, LOWEST_TREE = 100, 4.0  # pixels; metres
TWIG_MIST = ("#b4a8b8", 0.6)  # what the twigs' colour is mixed toward, and how far
WINDOW, LEAST_TWIGS = np.ones((5, 5), np.intp), 5  # The mass is where so many lie in a window.
MASS_STEP, LIT_RIM, SHADED_RIM = 3, 2, 3  # its usual step on its ramp; pixels


def is_massed(call: DrawCall) -> bool:
    """A bush has too few twigs to make a mass."""
    asset = call.asset
    return bool(asset.winter_twigs) and asset.height > LOWEST_TREE and call.size < MASSED_BELOW


def massed_crown(
    asset: Asset, shade: Integers, materials: tuple[PixelMaterial, ...]
) -> tuple[Integers, tuple[PixelMaterial, ...]]:
    """A sprite's shades and materials, with the mass in place of its twigs."""
    is_limb = shade // STEPS == BARK
    is_twig = (shade != EMPTY) & ~is_limb
    is_mass = convolve(is_twig.astype(np.intp), WINDOW, mode="constant") >= LEAST_TWIGS
    is_lit = ~np.roll(is_mass, (LIT_RIM, LIT_RIM // 2), (0, 1))
    is_shaded = ~np.roll(is_mass, (-SHADED_RIM, -SHADED_RIM // 2), (0, 1))
    # The twigs themselves remain only as a grain in it.
    is_grain = shade // STEPS == TWIG
    step = MASS_STEP + is_lit.astype(np.intp) - (is_shaded | is_grain)
    mass = np.where(is_mass, len(materials) * STEPS + step, EMPTY)
    mist = PixelMaterial(mixed(asset.palette[TWIG], *TWIG_MIST))
    return np.where(is_limb, shade, mass), (*materials, mist)
