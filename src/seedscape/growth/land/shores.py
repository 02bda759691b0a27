"""The shapes that a seeded coast can take, each with a sheltered place for a harbour.

Each is a signed distance inland, made of a few circles and lines, with a profile of heights over
it. Heights are in the units of the map, which is one wide, so that their slopes are true.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Amount, Floats, clamp, smoothstep
from seedscape.growth.land.reliefs import NoiseFields, Relief
from seedscape.recipes.land import Shore

SEA_SLOPE, SEA_DEPTH = 0.2, 0.022  # of the bed at the shore, and the depth that it nears
WEAR = 0.35  # More would cut gullies through the town.


def _distance(down: Amount, across: Amount) -> Floats:
    return np.sqrt(down * down + across * across)


def _both(first: Floats, second: Floats, rounding: float) -> Floats:
    """What is inland by both measures: their polynomial smooth minimum."""
    overlap = np.maximum(rounding - np.abs(first - second), 0)
    return np.minimum(first, second) - overlap * overlap / (4 * rounding)


def _aside(at: NoiseFields) -> Floats:
    """`across`, mirrored for half of all seeds."""
    return at.across if at.crags[0, 0] > 0 else -at.across


def _profile(inland: Floats, slope: float) -> Floats:
    offshore = np.maximum(-inland, 0) * SEA_SLOPE
    return np.maximum(inland, 0) * slope - SEA_DEPTH * offshore / (offshore + SEA_DEPTH)


def _uplands(at: NoiseFields, height: float) -> Floats:
    swell, ridge_height = 0.6, 0.45
    return height * (1 + at.hills * swell + at.ridges * ridge_height)


def _islet(at: NoiseFields, down: float, aside: float, radius: float) -> Floats:
    """Heights: a rocky dome, which falls away into the sea."""
    steepness, raggedness = 0.55, 0.03
    inland = radius - _distance(at.down - down, _aside(at) - aside) + at.crags * raggedness
    return np.minimum(inland, inland * 0.4 + radius * 0.3) * steepness


def _cove(at: NoiseFields) -> Relief:
    """A round bay between two headlands, one longer than the other."""
    middle, radius, headlands, skew, bays, slope = 0.17, 0.19, 0.2, 0.16, 0.07, 0.17
    bay = _distance(at.down - middle, at.across * 0.85) - radius
    inland = _both(headlands + _aside(at) * skew - at.down, bay, 0.06) + at.hills * bays
    capes = smoothstep(0.2, 0.42, np.abs(at.across)) * smoothstep(0, 0.1, inland)
    hills = np.maximum(smoothstep(0.14, 0.55, inland), capes * 0.5)
    return Relief(_profile(inland, slope) + hills * _uplands(at, 0.075), wear=WEAR)


def _river_mouth(at: NoiseFields) -> Relief:
    """A funnel of sea that runs into low land."""
    shore, head, flare, bays, slope = 0.24, -0.1, 0.42, 0.08, 0.1
    funnel = np.abs(at.across) - (at.down - head) * flare
    inland = _both(shore - at.down, funnel, 0.08) + at.hills * bays
    trough = smoothstep(0.02, 0.25, np.abs(at.across))
    hills = smoothstep(0.12, 0.5, inland) * trough
    height = _profile(inland, slope) * np.where(inland > 0, 0.45 + trough * 0.55, 1)
    return Relief(height + hills * _uplands(at, 0.06), wear=WEAR)


def _cliffs(at: NoiseFields) -> Relief:
    """A steep combe that opens in a line of sea cliffs, with a stack off one end."""
    shore, bite, half_width, depth, bays, slope = 0.15, 0.09, 0.2, 0.4, 0.06, 0.23
    inland = shore - at.down - smoothstep(0.24, 0, np.abs(at.across)) * bite + at.hills * bays
    combe = _distance((at.down - shore) * (half_width / depth), at.across) - half_width
    scarp = np.minimum(inland - 0.022, combe) + at.crags * 0.035
    height = _profile(inland, slope) - smoothstep(0.25, 0.8, inland) * 0.07
    height += smoothstep(0, 0.2, scarp) * _uplands(at, 0.02)
    # Its talus would silt up the sea at its foot.
    scarp = np.where(scarp < 0, scarp * 2.5, scarp)
    return Relief(np.maximum(height, _islet(at, 0.27, 0.26, 0.028)), scarp, 0.055, wear=WEAR)


def _spit(at: NoiseFields) -> Relief:
    """A lagoon behind a hook of sand."""
    shore, radius, half_width, tip, bays, slope = 0.03, 0.3, 0.03, 0.14, 0.12, 0.075
    inland, aside = shore - at.down + at.hills * bays, _aside(at)
    arc = np.abs(_distance(at.down + 0.02, (aside - 0.04) * 0.8) - radius)
    bar = half_width - _distance(arc, np.maximum(aside - tip, 0)) + at.crags * 0.014
    mainland = _profile(inland, slope) + smoothstep(0.2, 0.6, inland) * _uplands(at, 0.04)
    return Relief(np.maximum(mainland, _profile(bar, 0.13)), wear=WEAR)


def _fjord(at: NoiseFields) -> Relief:
    """A long arm of the sea between mountains, with a fan of low land at its head."""
    head, half_width, flare, bays, slope = 0.13, 0.13, 0.1, 0.07, 0.14
    arm = _distance(np.minimum(at.down - head, 0), at.across * 0.8)
    inland = arm - half_width - np.maximum(at.down - head, 0) * flare + at.hills * bays
    floor = clamp((head - at.down) * 1.6, 0, 0.2)  # The valley runs on behind the town.
    walls = smoothstep(0, 0.3, inland - floor) * (1 + at.crags * 0.2)
    return Relief(_profile(inland, slope) + walls * _uplands(at, 0.17), wear=WEAR * 2)


def _island(at: NoiseFields) -> Relief:
    """A hill in the sea, with a bay on one side and skerries off it."""
    radius, bite, bays, slope = 0.33, 0.13, 0.13, 0.17
    disc = radius - _distance(at.down + 0.1, at.across * 0.9)
    bay = _distance(at.down - 0.25, (_aside(at) + 0.04) * 0.8) - bite
    inland = _both(disc, bay, 0.08) + at.hills * bays
    height = _profile(inland, slope) + smoothstep(0.13, 0.36, inland) * _uplands(at, 0.04)
    skerries = np.maximum(_islet(at, 0.33, 0.3, 0.04), _islet(at, 0.3, -0.36, 0.025))
    return Relief(np.maximum(height, skerries), wear=WEAR)


class ShoreForm(NamedTuple):
    formula: Callable[[NoiseFields], Relief]
    relief: float  # what the formula usually gives, as a fraction of the land's size


SHORES: dict[Shore, ShoreForm] = {
    "cove": ShoreForm(_cove, 0.2),
    "river-mouth": ShoreForm(_river_mouth, 0.16),
    "cliffs": ShoreForm(_cliffs, 0.19),
    "spit": ShoreForm(_spit, 0.115),
    "fjord": ShoreForm(_fjord, 0.33),
    "island": ShoreForm(_island, 0.09),
}
