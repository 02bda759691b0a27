"""A plant's palette, the colour that each leaf takes, and how one seed's plant varies."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp
from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.recipes.plant_parts import Foliage

# The most that jitter moves a part: degrees of hue, and lightness.
JITTER = np.array([9.0, 0.07])
# With the "tips" rule, parts further out than this take the accent colours.
TIP_BOUND = 0.55
PATCH_SIZE = 0.24  # across, as a fraction of the plant's height
GRADIENT_BLUR = 0.22  # how much chance mixes the colours of a gradient, as a fraction of its height
# The most that a `variety` of 1 changes a sibling: fractions; then degrees of hue, and lightness.
HEIGHT_VARIETY, WIDTH_VARIETY, LEAN_VARIETY = 0.15, 0.12, 0.5
HUE_VARIETY, LIGHTNESS_VARIETY = 4, 0.02


class Palette:
    """Gathers a plant's colours."""

    def __init__(self, bark: str, twig: str) -> None:
        self.colours = [bark, twig]

    def add(self, *colours: str) -> int:
        """The index of the first of these."""
        self.colours += colours
        return len(self.colours) - len(colours)


class Sibling(NamedTuple):
    """How one seed's plant differs from its design."""

    height: float  # factors
    width: float
    lean: float
    facing: float  # degrees: the way it leans
    tint: tuple[float, float]


def sibling_of(seed: int | str, variety: float) -> Sibling:
    height, width, lean, hue, lightness, facing = Stream(seed, "sibling").signed(6).tolist()
    return Sibling(
        height=1 + HEIGHT_VARIETY * variety * height,
        width=1 + WIDTH_VARIETY * variety * width,
        lean=1 + LEAN_VARIETY * variety * lean,
        facing=facing * 180,
        tint=(HUE_VARIETY * variety * hue, LIGHTNESS_VARIETY * variety * lightness),
    )


def leaf_colours(
    foliage: Foliage, colours: int, places: Floats, outward: Floats, chance: Stream
) -> Integers:
    """Which of `colours` each leaf takes. `places` are in plant heights; `outward` is 0..1."""
    draws = chance.uniform(len(places))
    if foliage.mix == "gradient":
        rise = places[:, 1] - places[:, 1].min()
        draws = rise / (rise.max() + 1e-9) + (draws - 0.5) * GRADIENT_BLUR
    elif foliage.mix == "patches":
        draws = lattice(chance.state, *np.floor(places / PATCH_SIZE).astype(np.intp).T)
    elif foliage.mix == "tips":
        draws = np.where(outward > TIP_BOUND, (1 + draws * (colours - 1)) / colours, 0)
    return (clamp(draws, 0, 0.999) * colours).astype(np.intp)


def nudges(count: int, jitter: float, tint: tuple[float, float], chance: Stream) -> Floats:
    """(count, 2): each part's own turn of hue and shift of lightness."""
    return chance.signed(count, 2) * (JITTER * jitter) + tint
