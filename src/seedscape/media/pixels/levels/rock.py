"""A cliff's rock: buttresses and crags, painted from the back to the front.

The picture repeats from west to east. It is sheared along a diagonal face, so there each crag is
drawn sheared the other way, and stands upright.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers, interpolate, sine
from seedscape.basics.chance import Stream
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, LIGHT, PALE


class Rank(NamedTuple):
    """A row of crags. Lengths are the least and the most, in the usual tile's pixels."""

    crags: int
    widths: tuple[int, int]
    heights: tuple[int, int]
    setback: int  # of their feet from the cliff's


RANKS = (
    Rank(5, (26, 36), (95, 100), 5),
    Rank(4, (15, 27), (44, 72), 4),
    Rank(4, (14, 24), (20, 38), 2),
    Rank(4, (7, 13), (6, 13), 0),
)
CAP, TAPER = 5, 0.09  # the depth of a ledge; how fast a crag widens toward its foot
UPRIGHT = 0.75  # of a diagonal's shear, that a crag undoes
OVERGROWN = 0.45  # of the ledges
# Sandstone's beds, from the foot up: each pixel's shift of its step.
BEDS = "=====--+======-====---+=======--++=====-+===="


class Rock(NamedTuple):
    steps: Integers  # (rows, columns), with -1 where the ground shows at its foot
    is_ledge: Flags  # where moss or snow lies


class Look(NamedTuple):
    is_bedded: bool
    is_snowy: bool


def rock_of(look: Look, height: int, width: int, unit: int, slope: int) -> Rock:
    rock = Rock(np.full((height, width), DARK), np.zeros((height, width), bool))
    rock.steps[-6 * unit :] = -1
    stream = Stream(0, "rock")
    for rank in RANKS:
        start = stream.between(0, 1)
        for index in stream.uniform(rank.crags).argsort(kind="stable").tolist():
            middle = int((index + start + stream.between(-0.25, 0.25)) / rank.crags * width)
            tall, wide = (int(stream.between(*each) * unit) for each in (rank.heights, rank.widths))
            crag = _crag(look, tall, wide, unit, stream)
            y, x = np.nonzero(crag.steps >= 0)
            east = x - crag.steps.shape[1] // 2
            shear = (
                east * slope * UPRIGHT * (1 - y / tall * UPRIGHT)
            )  # Its foot keeps to the slope.
            row = y + height - tall - rank.setback * unit - shear.astype(int)
            shown = (row >= 0) & (row < height)
            at = row[shown], (east[shown] + middle) % width
            rock.steps[at], rock.is_ledge[at] = crag.steps[y, x][shown], crag.is_ledge[y, x][shown]
    if look.is_bedded:
        _bed(rock, unit)
    return rock


def _bed(rock: Rock, unit: int) -> None:
    (y, x), (height, width) = np.indices(rock.steps.shape), rock.steps.shape
    sway = sine(x * 720 / width) * 1.2 + sine(x * 1800 / width + y / unit * 9) * 0.8
    beds = np.array(["-=+".index(each) - 1 for each in BEDS])
    shifts = beds[((height - y) / unit + sway).astype(int) % len(beds)]
    is_bare = (rock.steps > DARK) & (rock.steps < LIGHT) & ~rock.is_ledge
    rock.steps[is_bare] += shifts[is_bare]


def _crag(look: Look, height: int, width: int, unit: int, stream: Stream) -> Rock:
    """A tapering prism with a broken outline, which is lit from the north-west."""
    span = int(width * 1.3 + height * TAPER * 2) + 4 * unit
    y, x = np.indices((height, span))

    def broken(reach: float) -> np.ndarray:
        """A line down the crag, which is straight between a few kinks."""
        knots = np.append(0, (5 + stream.uniform(22) * 11).cumsum()) * unit
        return interpolate(np.arange(height), knots, stream.signed(23) * reach * unit)[:, None]

    middle, (ridge, west, east, moss) = span / 2, stream.uniform(4)
    half = width * 0.42 + np.minimum(y, 40 * unit) * TAPER
    left, right = middle - half + broken(1.8), middle + half + broken(1.8)
    across = (x - left) / (right - left)
    ridge, cap = 0.3 + ridge * 0.25, min(CAP * unit, height * 0.35)
    crest = np.maximum((ridge - across) * (0.4 + west), (across - ridge) * (0.3 + east)) * cap * 1.7
    corner = np.maximum(np.abs(across - 0.5) - 0.3, 0) * 14 * unit
    is_inside = (across >= 0) & (across <= 1) & (y >= crest + corner) & (y < height - corner)
    front = y - cap * 1.5 + np.abs(across - ridge) * cap * 0.7
    steps = np.full(y.shape, BASE)
    steps[across < ridge + broken(2.4) / width - y / unit * 0.003] = PALE
    steps[across > 0.72 + broken(2.6) / width] = DIM
    steps -= y > height - min(height * 0.25, 12 * unit) + (across - 0.5) * west * 9 * unit
    for _ in range(0 if look.is_bedded else height // (15 * unit)):
        row, column, slant, reach = stream.uniform(4)
        gap = y - (cap * 2 + row * (height - cap * 2) + (across - column) * (slant - 0.6) * width)
        is_near = np.abs(across - column) < 0.2 + reach * 0.25
        steps[is_near & (gap >= 0) & (gap < 1)] = DARK
        steps += is_near & (gap >= 1) & (gap < 1 + unit) & (steps < PALE)
    steps[front < 0] = np.where(across < 0.62, LIGHT, PALE)[front < 0]
    padded = np.pad(is_inside, 1)
    is_lit_edge = ~padded[1:-1, :-2] | ~padded[:-2, 1:-1]
    is_dark_edge = ~padded[1:-1, 2:] | ~padded[2:, 1:-1]
    drape = front - (x // unit * 7 % 5) * 0.7 * unit
    is_overgrown = look.is_snowy or (moss < OVERGROWN and not look.is_bedded and height > 16 * unit)
    is_ledge = is_overgrown & (drape < 0) & ~is_lit_edge & ~is_dark_edge
    steps[is_ledge] = np.select([front < -2 * unit, drape < -unit], [PALE, BASE], DARK)[is_ledge]
    steps[is_lit_edge], steps[is_dark_edge] = DARK, INK
    return Rock(np.where(is_inside, steps, -1), is_ledge)
