"""What a thing's materials are: straw, stone or plaster. Each such role has its `swatches`.

Step by step, a palette's nearest colours would make a patchwork of a stone, and rust of straw.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.colour import linear, to_oklab, to_oklch
from seedscape.basics.looks import SNOW
from seedscape.media.pixels.ramps import PixelMaterial

LIMESTONE = "#d6c09a"  # No cliff is of it, so a ruin shows against any.
LIMEWASH, STALKS = "#f0d0b0", "#dcb044"
# An asset does not say what it is made of. A colour within LIKENESS of one of these has its role.
STUFFS = {
    "#8c8ea0": "boulder",
    "#9a9aa4": "boulder",
    "#b0aca4": "boulder",
    "#c88050": "sandstone",
    LIMESTONE: "limestone",
    "#a88c7c": "warm-boulder",
    "#a8743f": "logs",
    "#d0a858": "thatch",
    "#c09854": "thatch",
    "#a88a55": "thatch",
    "#9c784a": "logs",
    "#644530": "beams",
    "#dcb040": "hay",
    "#f3ead4": "plaster",
    "#2f7890": "blue-paint",
    SNOW: "lying-snow",
}
LIKENESS = 0.048  # in OKLab
Bounds = tuple[tuple[float, float], ...]  # of lightness, chroma and hue
MUD, WITHERED = ((0.55, 0.9), (0.05, 0.14), (40, 80)), ((0.55, 0.9), (0.03, 0.14), (60, 100))
_LABS = np.array([to_oklab(linear(each)) for each in STUFFS])
_lch = lru_cache(maxsize=1024)(to_oklch)


class Stuff(NamedTuple):
    material: PixelMaterial
    role: str = ""  # one of the SWATCHES. With none, a palette matches its own colour.
    is_darker: bool = False  # by a step
    may_darken: bool = False  # to brown, as a thatch over pale walls may


@lru_cache(maxsize=1024)
def as_stuff(material: PixelMaterial) -> Stuff:
    """For what is not a plant."""
    gaps = np.square(_LABS - to_oklab(linear(material.colour))).sum(1)
    if gaps.min() >= LIKENESS**2 or material.is_window:
        return Stuff(material)
    colour, role = list(STUFFS.items())[gaps.argmin()]
    return Stuff(PixelMaterial(colour), role, role == "thatch" and material.tint[1] < 0)


def as_wall(material: PixelMaterial, is_snowy: bool) -> Stuff:
    """As `as_stuff`, for plaster. Mud would be lost against a cliff, and white against snow."""
    stuff = as_stuff(material)
    is_mud = is_within(material.colour, MUD) and not material.is_window
    if is_snowy and (is_mud or stuff.role == "plaster"):
        return Stuff(PixelMaterial(LIMESTONE), "limestone")
    return Stuff(PixelMaterial(LIMEWASH), "limewash") if is_mud else stuff


def as_blade(material: PixelMaterial) -> Stuff:
    """For a tuft of grass. If withered, it is gold, where a darker tan would make it a claw."""
    is_withered = is_within(material.colour, WITHERED)
    return Stuff(PixelMaterial(STALKS), "stalks") if is_withered else Stuff(material)


def is_within(colour: str, bounds: Bounds) -> bool:
    return all(low < own < high for own, (low, high) in zip(_lch(colour), bounds, strict=True))
