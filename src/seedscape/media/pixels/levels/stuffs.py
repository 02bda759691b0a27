"""The ramps that pixel artists give the common stuffs of things, as `swatches` has for ground.

Step by step, a palette's nearest colours would make a patchwork of a stone, and rust of straw.
"""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.colour import linear, srgb, to_oklab
from seedscape.basics.looks import SNOW
from seedscape.media.pixels.families import fit_material
from seedscape.media.pixels.levels.tones import BASE, PALE, Paint, paint_ramps
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

# A colour that is within LIKENESS of one of these, in OKLab, is painted in that role.
STUFFS = {
    "#8c8ea0": "boulder",
    "#9a9aa4": "boulder",
    "#b0aca4": "boulder",
    "#c88050": "sandstone",
    "#a88c7c": "warm-boulder",
    "#a8743f": "logs",
    "#d0a858": "thatch",
    "#a88a55": "thatch",
    "#9c784a": "logs",
    "#dcb040": "hay",
    "#f3ead4": "plaster",
    SNOW: "lying-snow",
}
SNOWY = 0.75  # the least red in a bluish white
LIKENESS = 0.048
WHOLE_TURN = 360.0  # of hue, which tells a stuff from a leaf that has the same colour
_LABS = np.array([to_oklab(linear(each)) for each in STUFFS])


def as_stuff(material: PixelMaterial) -> PixelMaterial:
    """For what is not a plant, and is to be fitted to a palette."""
    gaps = np.square(_LABS - to_oklab(linear(material.colour))).sum(1)
    is_like = gaps.min() < LIKENESS**2 and not material.is_window
    colour = list(STUFFS)[gaps.argmin()]
    is_darker = material.tint[1] < 0 and STUFFS[colour] == "thatch"  # Its straws are half steps.
    return PixelMaterial(colour, (WHOLE_TURN, -float(is_darker))) if is_like else material


def off_turf(ramp: Bytes, turf: Bytes) -> Bytes:
    """Darker, if the turf's colour is among its main ones. A wood would be lost in that."""
    is_turf = (ramp[:PALE] == turf).all(1)
    if not is_turf[1:].any():
        return ramp
    first = max(int(is_turf.argmax()), 1)
    return ramp[np.minimum(np.arange(STEPS), [*[first - 1] * PALE, first, PALE])]


def thing_ramp(material: PixelMaterial, options: PaintOptions, behind: Sequence[Bytes]) -> Bytes:
    """In a palette, a thing would look hollow if it were filled with a colour `behind` it."""
    ramp, palette = (
        material_ramp(material, options.hour, BAND_HAZE[options.band]),
        palette_of(options),
    )
    if palette is None:
        return ramp
    red, _, blue = srgb(material.colour)
    is_cool = palette[:, 2] >= palette[:, 1]
    if blue > red > SNOWY and is_cool.sum() > 2:  # Snow in a greener grey would be lichen.
        palette = palette[is_cool]
    if material.tint[0] == WHOLE_TURN:
        role, steps = STUFFS[material.colour], np.arange(STEPS) + int(material.tint[1])
        fitted = paint_ramps({role: Paint(material.colour, False, role)}, options)[0, steps.clip(0)]
    else:
        fitted = fit_material(ramp, palette)
    if material.colour == SNOW or STUFFS.get(material.colour) == "plaster":
        return fitted  # Any colour but white would be taken for paint.
    for colour in behind:
        is_hollow, others = (fitted == colour).all(1), palette[(palette != colour).any(1)]
        if is_hollow[BASE : PALE + 1].any() and len(others):
            fitted = np.where(is_hollow[:, None], fit_material(ramp, others), fitted)
    return fitted
