"""The near plants of a loop. Each row of a billboard shifts by whole pixels, as a gust passes."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp, sine
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer

LEAST_HEIGHT = 14  # pixels; a lower plant stands still
SWING, LEAST_SWING = 0.55, 0.9  # of the asset's own sway; pixels
STIFF_BELOW = 0.3  # of a woody plant's height
GUSTS, LAG_UP = 2, 0.3  # across the picture; turns by which a plant's top is behind its foot


class SwayingPlant(NamedTuple):
    """One row for each pixel."""

    x: Integers
    y: Integers
    depth: float
    shade: Integers
    swing: Floats  # pixels
    lag: Floats  # turns


def swaying_plant(
    asset: Asset, x: Integers, y: Integers, foot: tuple[float, float], depth: float, shade: Integers
) -> SwayingPlant:
    """`foot` is the fraction of the way across the picture that it stands, and its row."""
    above = np.maximum(foot[1] - y, 0)
    height = max(above.max(initial=0), 1)
    rise = above / height
    weight = (
        clamp((rise - STIFF_BELOW) / (1 - STIFF_BELOW) * 1.5) if asset.is_woody else rise * rise
    )
    swing = weight * max(height * asset.sway * SWING, LEAST_SWING)
    return SwayingPlant(x, y, depth, shade, swing, foot[0] * GUSTS + rise * LAG_UP)


def posed(
    plants: list[SwayingPlant], still: Framebuffer, blank: Framebuffer, time: float
) -> Framebuffer:
    """`blank`, with all of the plants that shows in front of `still` at `time`, 0..1."""
    for x, y, depth, shade, swing, lag in plants:
        blank.draw(x + np.rint(swing * sine((time - lag) * 360)).astype(np.intp), y, depth, shade)
    blank.shade[blank.depth >= still.depth] = EMPTY
    return blank
