"""Cells with no data, in files that do not say which those are."""

import numpy as np

from seedscape.basics.arrays import Floats

# What surveys write for no data.
MARKERS = (-32768, -32767, -9999, -8888, -999, 9999, 32767, 65535, 99999)
# A marker lies beyond all real heights by this much, and by this fraction of their range.
LEAST_GAP, LEAST_GAP_FRACTION = 500, 0.25
# Deeper than any sea; and past what a float of 32 bits is used for.
LOWEST_HEIGHT, LARGEST_NUMBER = -12_000, 1e30


def clear_markers(values: Floats) -> None:
    """Sets them to NaN, unless the heights around could really reach them."""
    low, high = np.fmin.reduce(values, None), np.fmax.reduce(values, None)
    is_marker = np.isin(values, [each for each in MARKERS if low <= each <= high])
    if not is_marker.any():
        return
    real = values[~is_marker & (np.abs(values) < LARGEST_NUMBER)]
    if not real.size:
        values[is_marker] = np.nan
        return
    low, high = real.min(), real.max()
    gap = max(LEAST_GAP, (high - low) * LEAST_GAP_FRACTION)
    values[is_marker & ((values < low - gap) | (values > high + gap))] = np.nan


def clear_impossible(values: Floats) -> None:
    values[~(values < LARGEST_NUMBER) | (values < LOWEST_HEIGHT)] = np.nan
