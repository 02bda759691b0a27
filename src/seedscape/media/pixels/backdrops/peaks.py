"""Mountains as a painter draws them: a heap of peaks, each split by a crooked spine into a sunlit
face and a shaded one. Lower peaks stand in front (the painter's algorithm). Lengths are pixels.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, clamp, interpolate, sine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.media.pixels.backdrops.site_view import SiteView

KNOTS, KNOT_GAP = 256, 9  # A crooked line turns at knots so far apart, in a repeat.
FLANK_CROOK, SPINE_CROOK = 2.2, 4.5  # how far it strays there
SPINE_DRIFTS = (-0.35, 0.55)  # to the right, for each pixel down
FLARE = 0.35  # A flank is this much less steep at its foot, which makes it concave.
# Each spur springs from so far down its parent, as a fraction of that one's height, and is steeper.
SPUR_DROPS, SPUR_SLOPES = (0.14, 0.8), (0.95, 1.5)
LEAST_SPUR = 5
TONGUE_WIDTH, TONGUE_SLANT = 13, 0.35  # of snow; across for each pixel down
GULLIES = {11: 0.7, 30: 0.5}  # how many of each size fit the picture's height; their strength
GULLY_LENGTH, GULLY_SLANT = 2.6, 0.6  # in its widths; across for each pixel down
SHOULDER_DROPS, SHOULDER_JUTS = (0.06, 0.45), (0.1, 0.32)  # fractions of their summit's height


class Peak(NamedTuple):
    column: float
    row: float
    height: float
    slope: float


class Facets(NamedTuple):
    """Planes of (rows, columns)."""

    is_covered: Flags
    is_lit: Flags
    random: Floats  # 0..1, the same over one peak
    fall: Floats  # how far below the peak's top, from 0 to 1 at its foot

    def at(self, y: Integers, x: Integers) -> "Facets":
        return Facets(self.is_covered[y, x], self.is_lit[y, x], self.random[y, x], self.fall[y, x])


def with_shoulders(peaks: list[Peak], chance: Stream) -> list[Peak]:
    """They, and a lower summit to either side of each, so that none is a plain triangle."""
    shoulders = []
    for peak, side in product(peaks, (-1, 1)):
        drop = peak.height * chance.between(*SHOULDER_DROPS)
        aside = (drop + peak.height * chance.between(*SHOULDER_JUTS)) / peak.slope * (1 - FLARE)
        slope = peak.slope * chance.between(0.75, 1.15)
        shoulders.append(
            Peak(peak.column + aside * side, peak.row + drop, peak.height - drop, slope)
        )
    return peaks + shoulders


def with_spurs(peaks: list[Peak], count: int, chance: Stream) -> list[Peak]:
    """They, and `count` lesser peaks on the flanks of each."""
    spurs = []
    for peak in peaks:
        for down, across, steep in chance.uniform(count, 3).tolist():
            drop = peak.height * float(blend(*SPUR_DROPS, down))
            column = peak.column + (across * 2 - 1) * drop / peak.slope * 1.1
            slope = peak.slope * float(blend(*SPUR_SLOPES, steep))
            spurs.append(Peak(column, peak.row + drop, peak.height - drop, slope))
    return peaks + [spur for spur in spurs if spur.height > LEAST_SPUR]


def facets_of(peaks: list[Peak], shape: tuple[int, ...], wraps: bool, chance: Stream) -> Facets:
    facets = Facets(np.zeros(shape, bool), np.zeros(shape, bool), *np.zeros((2, *shape)))
    steps = fractions_along(KNOTS * KNOT_GAP) * (KNOTS - 1)
    crooked = interpolate(
        steps, np.arange(KNOTS) + chance.signed(KNOTS) * 0.4, chance.signed(KNOTS)
    )
    for peak in sorted(peaks, key=lambda each: each.row):
        random, drift, start = chance.uniform(3).tolist()
        rows = np.arange(max(int(peak.row), 0), min(int(peak.row + peak.height) + 1, shape[0]))
        reach = min(
            int(peak.height / peak.slope * (1 + FLARE)) + 1, shape[1] // 2 if wraps else 9999
        )
        columns = np.arange(-reach, reach) + int(peak.column)
        if not wraps:
            columns = columns[(columns >= 0) & (columns < shape[1])]
        aside, down = columns - peak.column, rows - peak.row
        first, fall = int(start * len(crooked)), down / peak.height
        jags = crooked.take(first + columns, mode="wrap") * np.minimum(
            np.abs(aside) / 4, FLANK_CROOK
        )
        half_widths = down / peak.slope * (1 - FLARE + FLARE * 2 * fall)
        y, x = np.nonzero(np.abs(aside) + jags / peak.slope < half_widths[:, None])
        spine = crooked.take(first - rows, mode="wrap") * np.minimum(down / 2, SPINE_CROOK)
        spine += down * blend(*SPINE_DRIFTS, drift)
        at = rows[y], columns[x] % shape[1]
        facets.is_covered[at], facets.is_lit[at] = True, aside[x] < spine[y]
        facets.random[at], facets.fall[at] = random, fall[y]
    return facets


def snow_tongues(facets: Facets, x: Integers, y: Integers) -> Floats:
    """-1..1: what moves a snow line, in streaks that run down each face away from its spine."""
    across = (x + np.where(facets.is_lit, y, -y) * TONGUE_SLANT) / TONGUE_WIDTH
    across += sine(across * 131) * 0.3  # Even streaks would be hatching.
    streak, within = np.divmod(across, 1)
    return lattice(20, streak.astype(np.intp)) * (1 - np.abs(within * 2 - 1)) + facets.random - 0.8


def gullies(facets: Facets, x: Integers, y: Integers, view: SiteView) -> Floats:
    """Ribs that run down each face, away from its spine."""
    slant = np.where(facets.is_lit, y, -y) * GULLY_SLANT
    return ribs(x + slant + facets.random * view.width, y, view)


def flutes(random: Floats, x: Integers, y: Integers, view: SiteView) -> Floats:
    """Long upright ribs. `random` is the same over one face, so that each has its own."""
    return ribs(x + random * view.width, y // 2, view)


def ribs(across: Floats, y: Integers, view: SiteView) -> Floats:
    """About -1..1: how they meet the sun, by the slope of ridged noise."""
    relief = np.zeros(len(y))
    for number, strength in GULLIES.items():
        period = max(round(number * view.width / view.height), 1)
        size = view.width / period
        left, right = (
            np.abs(gradient_noise(number, (across + way) / size, y / size / GULLY_LENGTH, period))
            for way in (-0.5, 0.5)
        )
        relief += clamp((left - right) * size, -1, 1) * strength
    return relief
