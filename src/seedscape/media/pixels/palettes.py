"""Fitting ramps to a user's palette, and pictures to a count of colours."""

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Integers
from seedscape.basics.colour import decode, to_oklab

# OKLab in whole numbers, so that every machine makes the same choices.
UNITS = 500
# What it costs to give two steps one colour: as much as missing by this far in OKLab.
SHARED_STEP = int((0.11 * UNITS) ** 2)
DARKEST, LIGHTEST = UNITS // 4, UNITS * 9 // 10
# How much a gradient minds a change of hue, beside missing by as much.
GRADIENT_JUMP = 2
# Below this chroma a colour is nearly grey. Then the costs of losing chroma, and of gaining it.
GREYISH, LOSS, GAIN = UNITS // 25, 6, 5
NEVER = 2**40


def _lab(colours: Bytes) -> Integers:
    return np.rint(to_oklab(decode(colours / 255)) * UNITS).astype(np.int64)


def _chroma(lab: Integers) -> Integers:
    return np.sqrt((lab[:, 1:] ** 2).sum(1)).astype(np.int64)


def _gaps(first: Integers, second: Integers) -> Integers:
    """Squared distances in which hue counts most: a green too dark or dull is still a leaf."""
    steps = (first[:, None] - second) ** 2
    chroma = (_chroma(first)[:, None] - _chroma(second)) ** 2
    return steps[..., 0] + chroma * 3 + np.maximum(steps[..., 1:].sum(-1) - chroma, 0) * 7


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
    gained = np.maximum(other - own, 0) ** 2 * GAIN * GREYISH**2 // (own**2 + GREYISH**2)
    return (wanted[:, None, 0] - offered[:, 0]) ** 2 + lost * LOSS + foreign + gained


def fit_ramp(steps: Bytes, palette: Bytes) -> Bytes:
    """The palette's best run of colours, dark to light, for a whole ramp.

    Taking the nearest colour for each step alone would flatten the ramp or turn it round.
    """
    # A step that repeats the last is the same step, and must not push the ramp on to a new colour.
    is_new = np.append(True, (steps[1:] != steps[:-1]).any(1))
    wanted, offered = _lab(steps[is_new]), _lab(palette)
    # A palette with no true darks or lights still has its own darkest and lightest.
    darkest, lightest = max(offered[:, 0].min(), DARKEST), min(offered[:, 0].max(), LIGHTEST)
    wanted[:, 0] = darkest + (wanted[:, 0] - DARKEST) * (lightest - darkest) // (LIGHTEST - DARKEST)
    misses = _misses(wanted, offered)
    rise = offered[:, 0] - offered[:, None, 0]
    hue_jump = ((offered[:, None, 1:] - offered[:, 1:]) ** 2).sum(-1) // 2
    usual_rise = np.ptp(wanted[:, 0]) // max(len(wanted) - 1, 1)
    leap = np.maximum(rise - usual_rise * 2, 0)
    moves = np.where(rise > UNITS // 100, hue_jump + leap * leap * 2, NEVER)
    # Two steps may share a colour, but hardly ever three: that would lose the form.
    stays = [SHARED_STEP * (1 if left % 2 else 1000) for left in range(len(wanted) - 1, 0, -1)]
    return palette[_cheapest_path(misses, moves, stays)][is_new.cumsum() - 1]


def fit_gradient(bands: Bytes, palette: Bytes) -> Bytes:
    """A few of the palette's colours for a sky's many. A stripe of grey is worse than none."""
    wanted, offered = _lab(bands), _lab(palette)
    # Between gold and blue a sky is faintly green, which must not be made any stronger.
    wanted[:, 1] = np.maximum(wanted[:, 1], np.minimum(wanted[:, 2], 0) // 2)
    chroma = _chroma(wanted)[:, None] + 1
    wanted[:, 1:] = wanted[:, 1:] * (chroma + chroma.max() * 2) // (chroma * 2)
    moves = ((offered[:, None, 1:] - offered[:, 1:]) ** 2).sum(
        -1
    ) * GRADIENT_JUMP + SHARED_STEP // 4
    return palette[_cheapest_path(_gaps(wanted, offered), moves, [0] * (len(bands) - 1))]


def _cheapest_path(misses: Integers, moves: Integers, stays: list[int]) -> list[int]:
    """A colour for each row of `misses`, found forward and read backward."""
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
    """Or else the palette's darkest."""
    lightness = _lab(palette)[:, 0]
    return palette[lightness <= max(_lab(colour)[0] - UNITS // 50, lightness.min())]


def among(colours: Bytes, others: Bytes) -> Flags:
    return (colours[:, None] == others).all(2).any(1)


def merge_colours(colours: Bytes, pixels: Integers, most: int) -> Integers:
    """For each colour, the one that stands in for it, such that at most `most` are used.

    Each round drops the colour whose pixels would change least.
    """
    stand_in, pixels = np.arange(len(colours)), pixels.astype(np.int64)
    if len(colours) <= most:
        return stand_in
    lab = _lab(colours)
    gaps = _gaps(lab, lab)
    np.fill_diagonal(gaps, NEVER)
    nearest, left = gaps.argmin(1), stand_in.copy()
    while len(left) > most:
        # By the root of the area, so that a few red berries outlast a second green.
        dropped = int((gaps[left, nearest[left]] * np.sqrt(pixels[left] + 1)).argmin())
        old, new = left[dropped], nearest[left[dropped]]
        stand_in[stand_in == old] = new
        pixels[new] += pixels[old]
        gaps[:, old], left = NEVER, np.delete(left, dropped)
        nearest[nearest == old] = gaps[nearest == old].argmin(1)
    return stand_in


def are_alike(first: Bytes, second: Bytes) -> bool:
    """Whether two ramps are near enough for a crisp sprite to make do with one."""
    return bool(((_lab(first) - _lab(second)) ** 2).sum(-1).mean() < (0.075 * UNITS) ** 2)
