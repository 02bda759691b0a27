"""Fitting ramps to a user's palette by the Viterbi algorithm, and merging colours greedily.

Costs are squared distances in OKLab.
"""

import math

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Integers
from seedscape.basics.colour import decode, to_oklab

# OKLab in whole numbers, so that every machine makes the same choices.
UNITS = 500
# The usual range of ramps' lightness, which is squeezed into a palette's own.
DARKEST, LIGHTEST = UNITS // 4, UNITS * 9 // 10
# Giving two steps of a ramp one colour costs as much as missing by 0.11. Lower it for flatter art.
REPEAT_COST = int((0.11 * UNITS) ** 2)
THIRD_REPEAT_FACTOR = 1000  # Three steps in one colour would lose the form.
LEAST_RISE = UNITS // 100  # of lightness, from one colour of a ramp to the next
# Below this chroma, a colour is nearly grey.
GREYISH = UNITS // 25
# The weights of losing chroma in a palette, and of gaining it. The first keeps greens from greying.
CHROMA_LOSS_WEIGHT, CHROMA_GAIN_WEIGHT = 6, 5
# In a gradient: the weight of a change of hue, and the cost of any change of colour.
GRADIENT_HUE_WEIGHT, GRADIENT_CHANGE_COST = 2, REPEAT_COST // 4
# In gradients and merging, the weights of chroma and of hue, beside lightness.
CHROMA_WEIGHT, HUE_WEIGHT = 3, 7
ALIKE_WITHIN = 0.075  # Ramps this near are one to a crisp sprite.
CLEARLY_DARKER = UNITS // 50
NEVER = 2**40


def whole_oklab(colours: Bytes) -> Integers:
    return np.rint(to_oklab(decode(colours / 255)) * UNITS).astype(np.int64)


def _chroma(lab: Integers) -> Integers:
    return np.sqrt((lab[:, 1:] ** 2).sum(1)).astype(np.int64)


def _distances(first: Integers, second: Integers) -> Integers:
    """Squared distances in which hue counts most: a green too dark or dull is still a leaf."""
    # Narrow numbers, since a backdrop has a million pairs of colours.
    one, other = (np.vstack([lab.T, _chroma(lab)]).astype(np.int32) for lab in (first, second))
    lightness, a, b, chroma = (np.square(x[:, None] - y) for x, y in zip(one, other, strict=True))
    return lightness + chroma * CHROMA_WEIGHT + np.maximum(a + b - chroma, 0) * HUE_WEIGHT


def _hue_jumps(lab: Integers) -> Integers:
    """Squared distances between every two, with lightness left out."""
    return ((lab[:, None, 1:] - lab[:, 1:]) ** 2).sum(-1)


def _misses(wanted: Integers, offered: Integers) -> Integers:
    """How ill each of a palette's colours would serve for each that is wanted.

    Small palettes have bright greens and pale greys. A soft green is nearer the grey, but that
    turns summer to frost. So a colour may grow stronger at little cost, though a grey may not.
    """
    own, other = _chroma(wanted)[:, None], _chroma(offered)
    alike = (wanted[:, None, 1:] * offered[:, 1:]).sum(-1)
    lost = np.maximum(own - alike // np.maximum(np.maximum(own, other), 1), 0) * (own + GREYISH)
    # What the other has of any hue but the wanted one.
    foreign = np.maximum(other**2 - (alike // np.maximum(own, 1)) ** 2, 0)
    gained = (
        np.maximum(other - own, 0) ** 2 * CHROMA_GAIN_WEIGHT * GREYISH**2 // (own**2 + GREYISH**2)
    )
    lightness = (wanted[:, None, 0] - offered[:, 0]) ** 2
    return lightness + lost * CHROMA_LOSS_WEIGHT + foreign + gained


def fit_ramp(steps: Bytes, palette: Bytes) -> Bytes:
    """The palette's best run of colours, dark to light, for a whole ramp.

    Taking the nearest colour for each step alone would flatten the ramp or turn it round.
    """
    # A step that repeats the last is the same step, and must not push the ramp on to a new colour.
    is_new = np.append(True, (steps[1:] != steps[:-1]).any(1))
    wanted, offered = whole_oklab(steps[is_new]), whole_oklab(palette)
    # A palette with no true darks or lights still has its own darkest and lightest.
    darkest, lightest = max(offered[:, 0].min(), DARKEST), min(offered[:, 0].max(), LIGHTEST)
    wanted[:, 0] = darkest + (wanted[:, 0] - DARKEST) * (lightest - darkest) // (LIGHTEST - DARKEST)
    misses = _misses(wanted, offered)
    # From one colour to the next, a ramp must get lighter, with no leap in lightness or hue.
    rise = offered[:, 0] - offered[:, None, 0]
    usual_rise = np.ptp(wanted[:, 0]) // max(len(wanted) - 1, 1)
    leap = np.maximum(rise - usual_rise * 2, 0)
    moves = np.where(rise > LEAST_RISE, _hue_jumps(offered) // 2 + leap * leap * 2, NEVER)
    # Only every other step may repeat cheaply, counting from the lightest.
    stays = [
        REPEAT_COST if left % 2 else REPEAT_COST * THIRD_REPEAT_FACTOR
        for left in range(len(wanted) - 1, 0, -1)
    ]
    return palette[_viterbi(misses, moves, stays)][is_new.cumsum() - 1]


def fit_gradient(bands: Bytes, palette: Bytes) -> Bytes:
    """A few of the palette's colours for a sky's many. A stripe of grey is worse than none."""
    wanted, offered = whole_oklab(bands), whole_oklab(palette)
    # Between gold and blue a sky is faintly green, which must not be made any stronger.
    wanted[:, 1] = np.maximum(wanted[:, 1], np.minimum(wanted[:, 2], 0) // 2)
    # Its weakest colours are strengthened, so that they find a blue before a grey.
    chroma = _chroma(wanted)[:, None] + 1
    wanted[:, 1:] = wanted[:, 1:] * (chroma + chroma.max() * 2) // (chroma * 2)
    moves = _hue_jumps(offered) * GRADIENT_HUE_WEIGHT + GRADIENT_CHANGE_COST
    return palette[_viterbi(_distances(wanted, offered), moves, [0] * (len(bands) - 1))]


def _viterbi(misses: Integers, moves: Integers, stays: list[int]) -> list[int]:
    """The cheapest colour for each row of `misses`, with the costs of moving between colours from
    one row to the next, and of staying on one."""
    costs, came_from = misses[0], []
    for miss, stay in zip(misses[1:], stays, strict=True):
        np.fill_diagonal(moves, stay)
        totals = costs[:, None] + moves
        came_from.append(totals.argmin(0))
        costs = totals.min(0) + miss
    path = [int(costs.argmin())]
    for choices in reversed(came_from):
        path.append(int(choices[path[-1]]))
    return path[::-1]


def darker_than(colour: Bytes, palette: Bytes) -> Bytes:
    """The palette's colours that are clearly darker than this one, or else its darkest."""
    lightness = whole_oklab(palette)[:, 0]
    return palette[lightness <= max(whole_oklab(colour)[0] - CLEARLY_DARKER, lightness.min())]


def among(colours: Bytes, others: Bytes) -> Flags:
    return (colours[:, None] == others).all(2).any(1)


def merge_colours(colours: Bytes, pixels: Integers, most: int) -> Integers:
    """For each colour, the one that stands in for it, such that at most `most` are used.

    Each round drops the colour whose pixels would change least.
    """
    stand_in, pixels = np.arange(len(colours)), pixels.astype(np.int64)
    if len(colours) <= most:
        return stand_in
    lab = whole_oklab(colours)
    distances = _distances(lab, lab).astype(np.float32)
    np.fill_diagonal(distances, NEVER)
    nearest, dropped = distances.argmin(1), np.zeros(len(colours), np.float32)
    gaps = distances[stand_in, nearest].astype(float)
    # By the root of the area, so that a few red berries outlast a second green.
    weights = np.sqrt(pixels + 1)
    for _ in range(len(colours) - most):
        old = int((gaps * weights).argmin())
        stand_in[stand_in == old] = new = nearest[old]
        pixels[new] += pixels[old]
        weights[new] = math.sqrt(pixels[new] + 1)
        dropped[old], gaps[old], nearest[old] = np.inf, np.inf, -1
        for orphan in (nearest == old).nonzero()[0].tolist():
            nearest[orphan] = (distances[orphan] + dropped).argmin()
            gaps[orphan] = distances[orphan, nearest[orphan]]
    return stand_in


def are_alike(first: Bytes, second: Bytes) -> bool:
    """Whether two ramps are near enough for a crisp sprite to make do with one."""
    return bool(
        ((whole_oklab(first) - whole_oklab(second)) ** 2).sum(-1).mean()
        < (ALIKE_WITHIN * UNITS) ** 2
    )
