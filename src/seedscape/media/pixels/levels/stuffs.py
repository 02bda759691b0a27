"""The ramps that pixel artists give the common stuffs of things, as `swatches` has for ground.

Step by step, a palette's nearest colours would make a patchwork of a stone, and rust of straw.
"""

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.colour import linear, to_oklab
from seedscape.media.pixels.levels.tones import Paint, paint_ramps
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.options import PaintOptions

# A colour that is within LIKENESS of one of these, in OKLab, is painted in that role.
STUFFS = {
    "#8c8ea0": "boulder",
    "#9a9aa4": "boulder",
    "#b0aca4": "boulder",
    "#c88050": "red-rock",
    "#a8743f": "logs",
    "#d0a858": "thatch",
    "#a88a55": "thatch",
    "#9c784a": "logs",
    "#dcb040": "hay",
    "#f3ead4": "plaster",
}
LIKENESS = 0.048
_LABS = np.array([to_oklab(linear(each)) for each in STUFFS])


def as_stuff(material: PixelMaterial) -> PixelMaterial:
    """For what is not a plant, and is to be fitted to a palette."""
    gaps = np.square(_LABS - to_oklab(linear(material.colour))).sum(1)
    is_like = gaps.min() < LIKENESS**2 and not material.is_window
    return PixelMaterial(list(STUFFS)[gaps.argmin()]) if is_like else material


def thing_ramp(material: PixelMaterial, options: PaintOptions) -> Bytes:
    if options.palette and (role := STUFFS.get(material.colour)):
        return paint_ramps({role: Paint(material.colour, False, role)}, options)[0]
    return material_ramp(material, options.hour, BAND_HAZE[options.band])
