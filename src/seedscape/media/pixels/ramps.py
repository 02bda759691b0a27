"""The colours of each material's steps."""

from functools import lru_cache

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.basics.colour import decode, encode, from_oklab, ramp, to_bytes, to_oklab
from seedscape.media.pixels.painter import Material

# Where on the shared ramp the six steps lie.
STEP_SHARES = np.array([0.0, 0.2, 0.4, 0.6, 0.79, 1.0])


@lru_cache(maxsize=512)
def material_ramp(material: Material) -> Bytes:
    """(STEPS, 3) sRGB."""
    hue_turn, lightness = material.tint
    lab = to_oklab(ramp(material.colour, STEP_SHARES, hue_turn))
    lab[:, 0] += lightness
    return to_bytes(encode(from_oklab(lab)))


def merge_colours(colours: Bytes, pixels: Integers, most: int) -> Integers:
    """For each colour, the one that stands in for it, such that at most `most` are used.

    Each round drops the colour whose pixels would change least.
    """
    # Whole numbers, so that every machine makes the same choices.
    lab = np.rint(to_oklab(decode(colours / 255)) * 500).astype(np.int64)
    gaps = ((lab[:, None] - lab) ** 2).sum(-1)
    never = gaps.max() + 1
    np.fill_diagonal(gaps, never)
    stand_in, pixels = np.arange(len(colours)), pixels.astype(np.int64)
    left = stand_in.copy()
    while len(left) > most:
        near = gaps[np.ix_(left, left)]
        dropped = int((near.min(1) * pixels[left]).argmin())
        old, new = left[dropped], left[near[dropped].argmin()]
        stand_in[stand_in == old] = new
        pixels[new] += pixels[old]
        left = np.delete(left, dropped)
    return stand_in
