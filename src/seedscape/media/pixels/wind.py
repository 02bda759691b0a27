"""The wind loop: fragments shift sideways by whole pixels on a sine, so marks keep their shape."""

import numpy as np

from seedscape.basics.arrays import Floats, clamp, sine
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.fragments import WOOD, Fragments, pairs

# How far the top swings, as a fraction of the height: on a woody plant, and on a soft one.
WOODY_SWING, SOFT_SWING = 0.013, 0.03
LEAST_SWING = 0.95  # pixels, so that even a small sprite's top moves
# A woody crown moves almost as one: above CROWN_STARTS of the height, it has this much swing.
CROWN_SWING, CROWN_STARTS = 0.4, 0.1
# Turns by which the wave lags across a woody plant, up it, and up a soft one.
LAG_ACROSS, LAG_UP, SOFT_LAG_UP = 0.45, 0.3, 0.12
# Wood is also drawn with the shift that it would have this many rows lower down.
STEM_OVERLAP = 2.5


def sway_at(asset: Asset, places: Floats) -> Floats:
    """Amplitude in metres, and phase in turns, for parts at these places."""
    rise = clamp(places[..., 1] / asset.height)
    if asset.is_woody:
        weight = rise * (1 - CROWN_SWING) + np.where(rise > CROWN_STARTS, CROWN_SWING, 0)
        swing, phase = WOODY_SWING, places[..., 0] / asset.width * LAG_ACROSS + rise * LAG_UP
    else:
        weight, swing, phase = rise * rise, SOFT_SWING, rise * SOFT_LAG_UP
    return pairs(weight * asset.height * swing if asset.sway else 0.0, phase)


def widest_swing(fragments: Fragments, scale: float) -> int:
    return int(np.rint(_amplitudes(fragments, scale).max()))


def blown(fragments: Fragments, scale: float, time: float) -> Fragments:
    """The fragments at `time`, 0..1, of the loop. `scale` is pixels to a metre."""
    shift = _amplitudes(fragments, scale) * sine((time - fragments.sway[:, 1]) * 360)
    moved = fragments._replace(x=fragments.x + np.rint(shift).astype(np.intp))
    # Where a stem steps sideways, a pixel left behind keeps it in one piece.
    lower_shift = shift * (1 - STEM_OVERLAP / np.maximum(-fragments.y, 3))
    lagging = fragments._replace(x=fragments.x + np.rint(lower_shift).astype(np.intp))
    return joined([picked(lagging, (lagging.x != moved.x) & (fragments.tag == WOOD)), moved])


def _amplitudes(fragments: Fragments, scale: float) -> Floats:
    """In pixels."""
    amplitude = fragments.sway[:, 0] * scale
    return amplitude * max(1.0, LEAST_SWING / (amplitude.max() + 1e-9))
