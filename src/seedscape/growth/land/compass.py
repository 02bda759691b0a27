"""Directions and distances on the map. A vector is (..., 2), east and south."""

import numpy as np

from seedscape.basics.arrays import TINY, Amount, Floats, sine_cosine


def toward(bearing: Amount) -> Floats:
    """Unit vectors, from degrees clockwise from north."""
    sine, cosine = sine_cosine(bearing)
    return np.stack([sine, -cosine], -1)


def bearing_of(vector: Floats) -> Floats:
    """Whole degrees clockwise from north. A search, since `arctan2` differs between machines."""
    return along(vector[..., None, :], toward(np.arange(360.0))).argmax(-1).astype(float)


def along(vector: Floats, axis: Floats) -> Floats:
    return vector[..., 0] * axis[..., 0] + vector[..., 1] * axis[..., 1]


def span(vector: Floats) -> Floats:
    return np.sqrt(along(vector, vector))


def direction(vector: Floats) -> Floats:
    return vector / (span(vector) + TINY)[..., None]


def left_of(vector: Floats) -> Floats:
    return vector[..., ::-1] * (1, -1)
