"""Fitting a material to a palette by its family of hues: leaves stay green, and straw never is."""

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Integers
from seedscape.basics.colour import decode, encode, from_oklab, to_bytes, to_oklab
from seedscape.media.pixels.palettes import UNITS, fit_ramp, whole_oklab

MIDDLE_STEP = 3
# Directions in OKLab's plane of hues, at about 10, 102, 112, 122 and 195 degrees.
RED, YELLOW, LIME, GRASS, TEAL = (98, 17), (-21, 98), (-37, 93), (-53, 85), (-97, -26)
TINTED, COLOURFUL, VIVID = UNITS // 60, UNITS // 25, UNITS // 10  # chromas
# Any hue serves for a line darker than this. Lighter than that, lime is seen as yellow.
INKY, GLOWING = int(0.36 * UNITS), int(0.9 * UNITS)
FEWEST_KIN = 3  # With too few, a family borrows from the whole palette.
# Leaves are made bolder before they are fitted, or several steps would fall on one dull colour.
LEAF_CHROMA, LEAF_CONTRAST = 0.11, 1.2
# They move halfway to one of these lightnesses, away from that of the grass behind them.
DARK_LEAF, TURF_LIGHTNESS, PALE_LEAF = 0.54, 0.68, 0.76
VIVID_GAIN, VIVID_CONTRAST = 1.25, 1.45
AMBER = 50, 87  # the hue at 60 degrees
LEMON = int(0.84 * UNITS)  # A yellow is gold below this lightness.
NEAR, RUSSET = UNITS // 20, 0.64  # a colour's distance from its match; a lightness


def chroma_of(lab: Integers) -> Integers:
    return np.sqrt((lab[..., 1:] ** 2).sum(-1)).astype(np.int64)


def _is_between(lab: Integers, first: tuple[int, int], last: tuple[int, int]) -> Flags:
    a, b = lab[..., 1], lab[..., 2]
    return (first[0] * b >= first[1] * a) & (last[0] * b < last[1] * a)


def _is_green(lab: Integers) -> bool:
    return bool(_is_between(lab, LIME, TEAL) and chroma_of(lab) > COLOURFUL)


def kin_of(wanted: Integers, offered: Integers) -> Flags:
    """Which of a palette's colours may serve in the ramp of this one. Both are in whole OKLab."""
    lightness, chroma = offered[:, 0], chroma_of(offered)
    is_green = _is_between(offered, YELLOW, TEAL)
    is_yellow = _is_between(offered, YELLOW, LIME) & (lightness > GLOWING)
    if _is_green(wanted):
        kin = is_green & ~is_yellow & (chroma > COLOURFUL)
    elif chroma_of(wanted) > TINTED and _is_between(wanted, RED, YELLOW):
        kin = ~is_green | is_yellow | (chroma < TINTED)
    elif chroma_of(wanted) > COLOURFUL and _is_between(wanted, YELLOW, LIME):
        kin = _is_between(offered, RED, TEAL) | is_green
    else:
        kin = ~is_green | (chroma < COLOURFUL)
    is_inky = lightness < INKY
    return kin | is_inky | (np.count_nonzero(kin & ~is_inky) < FEWEST_KIN)


def fit_material(ramp: Bytes, palette: Bytes) -> Bytes:
    """As `fit_ramp`, for what must be told apart at a glance on a tile map."""
    middle = whole_oklab(ramp)[MIDDLE_STEP]
    lab, chroma = to_oklab(decode(ramp / 255)), int(chroma_of(middle))
    offered = whole_oklab(palette)
    kin = kin_of(middle, offered)
    if _is_green(middle):
        # An olive among fresh greens is mud.
        fresh = kin & ~(_is_between(offered, YELLOW, GRASS) & (offered[:, 0] < PALE_LEAF * UNITS))
        if _is_between(middle, GRASS, TEAL) and (offered[fresh, 0] >= INKY).sum() >= FEWEST_KIN:
            kin = fresh
        own = lab[MIDDLE_STEP, 0]
        apart = DARK_LEAF if middle[0] < TURF_LIGHTNESS * UNITS else PALE_LEAF
        lab[:, 0] = (own + apart) / 2 + (lab[:, 0] - own) * LEAF_CONTRAST
        lab[:, 1:] *= max(LEAF_CHROMA * UNITS / chroma, 1)
    elif chroma > VIVID:
        lab[:, 1:] *= VIVID_GAIN
        lab[:, 0] += (lab[:, 0] - lab[MIDDLE_STEP, 0]) * (VIVID_CONTRAST - 1)
        # In a palette with no gold, it would be a chequer of lemon and peach.
        is_gold = _is_between(middle, AMBER, YELLOW) and middle[0] < LEMON
        if is_gold and ((offered - middle) ** 2).sum(1).min() > NEAR**2:
            lab[:, 0] -= max(lab[MIDDLE_STEP, 0] - RUSSET, 0)
    bolder = to_bytes(encode(from_oklab(lab).clip(0, 1)))
    return fit_ramp(bolder, palette[kin])
