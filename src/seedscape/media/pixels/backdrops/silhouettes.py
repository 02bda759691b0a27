"""Far hills, cones and mesas, each drawn from a profile. Lengths are pixels."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, blend, interpolate
from seedscape.basics.chance import Stream
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.media.pixels.backdrops.far_woods import tree_tops
from seedscape.media.pixels.backdrops.peaks import Facets, Peak, flutes, gullies
from seedscape.media.pixels.backdrops.site_view import SiteView


class Profile(NamedTuple):
    """From its top to its foot, in fractions of its height."""

    drops: tuple[float, ...]
    half_widths: tuple[float, ...]  # where its peak's slope is 1
    raggedness: float  # of its outline
    # How far to the right of its middle the shade begins, of its half width: at its top and foot.
    spine: tuple[float, float]


HILL = Profile(
    (0, 0.04, 0.16, 0.4, 0.72, 0.92, 1), (0, 0.14, 0.3, 0.52, 0.85, 1.2, 1.6), 0.05, (-0.1, 1.1)
)
MESA = Profile(
    (0, 0.03, 0.12, 0.16, 0.5, 0.66, 0.7, 1),
    (0, 0.3, 0.33, 0.44, 0.5, 0.7, 0.78, 1.3),
    0.05,
    (0.4, 0.4),
)
BUTTE = Profile(
    (0, 0.02, 0.1, 0.13, 0.5, 0.62, 0.8, 1),
    (0, 0.15, 0.17, 0.24, 0.27, 0.42, 0.66, 1.15),
    0.04,
    (0.3, 0.4),
)
CONE = Profile(
    (0.03, 0, 0.2, 0.42, 0.64, 0.84, 1), (0, 0.09, 0.24, 0.47, 0.8, 1.25, 1.9), 0.035, (0.05, 0.14)
)
TOWER = Profile(
    (0, 0.03, 0.12, 0.3, 0.6, 0.82, 1), (0, 0.07, 0.14, 0.2, 0.27, 0.38, 0.62), 0.06, (0.1, 0.3)
)
CAPROCK = 0.48  # how far down a mesa its cliff ends
CLIFF_SHADE = 0.15  # the light that its cliff loses
RIB_ABOVE = 0.55  # the relief at which a rib turns to the other light
BUMP_WIDTH = 22
# A stand's height at a tree size of 1, and the noise over which it is lit: in sun, and in shade.
STAND_ROWS, STANDS_ABOVE = 17, (-0.02, 0.14)
OWN_LIGHT = 0.12  # how far each tree's own light counts beside that noise
# Far dunes: from row to row, in heights of the picture, at a size of 1; and length over that.
DUNE_SPACING, DUNE_ASPECT = 0.028, 6.0
# Of its length: how far its spine bows, and its shade at the least. The last have no dune.
DUNE_SPINE, LEAST_LEE, BARE_STRETCHES = 0.35, 0.3, 0.35
CLEARING_SIZE = (46, 13)


def silhouettes(peaks: list[Peak], profile: Profile, view: SiteView, chance: Stream) -> Facets:
    """Lower ones stand in front."""
    shape = view.height, view.width
    facets = Facets(np.zeros(shape, bool), np.zeros(shape, bool), *np.zeros((2, *shape)))
    drops, half_widths = np.array(profile.drops), np.array(profile.half_widths)
    x, period = np.arange(view.width), max(view.width // BUMP_WIDTH, 1)
    for peak in sorted(peaks, key=lambda each: each.row):
        random, lean = chance.uniform(2).tolist()
        foot = peak.row + peak.height
        rows = np.arange(max(int(peak.row) - 2, 0), min(int(foot) + 1, shape[0]))
        aside = x - peak.column
        if view.tiles:
            aside = (aside + view.width / 2) % view.width - view.width / 2
        aside *= peak.slope / peak.height * (1 + np.sign(aside) * (lean - 0.5) * 0.5)
        bumps = gradient_noise(
            chance.state, x * period / view.width, x * 0 + peak.column % 7, period
        )
        top = interpolate(np.abs(aside), half_widths, drops) + bumps * profile.raggedness
        fall = (rows - peak.row) / peak.height
        y, own = np.nonzero((fall[:, None] > top) & (np.abs(aside) < half_widths[-1]))
        spine = interpolate(fall, drops, half_widths) * blend(*profile.spine, fall)
        at = rows[y], own
        facets.is_covered[at], facets.is_lit[at] = True, aside[own] < spine[y] + bumps[own] * 0.1
        facets.random[at], facets.fall[at] = random, fall[y]
    return facets


def with_strata(mesas: Facets, view: SiteView) -> Facets:
    """Upright ribs in the caprock, and gullies that fan down its talus."""
    y, x = np.nonzero(mesas.is_covered)
    own = mesas.at(y, x)
    is_cliff = own.fall < CAPROCK + lattice(56, x // 4) * 0.05
    upright = flutes(own.random, x, y, view)
    relief = np.where(is_cliff, upright - CLIFF_SHADE, gullies(own, x, y, view))
    mesas.is_lit[y, x] = relief > np.where(own.is_lit, -RIB_ABOVE, RIB_ABOVE)
    return mesas


def with_dunes(hills: Facets, view: SiteView, size: float, chance: Stream) -> Facets:
    """Rows of low crests, each shaded where it falls to the right. Else they are one flat fill."""
    rows = max(DUNE_SPACING * view.height * size, 2)
    period = max(round(view.width / rows / DUNE_ASPECT), 1)
    rank, down = np.divmod(np.arange(view.height)[:, None] / rows, 1)
    rank = rank.astype(np.intp)
    dune, along = np.divmod(np.arange(view.width) * period / view.width + lattice(66, rank), 1)
    own = lattice(chance.state, dune.astype(np.intp) % period, rank)
    # Its spine runs down from its summit, and its outline runs out to the right of that.
    is_lee = (along > DUNE_SPINE * down * (1 - down)) & (along < down * (down * own + LEAST_LEE))
    hills.is_lit[is_lee & (own > BARE_STRETCHES)] = False
    return hills


def with_woods(
    hills: Facets, view: SiteView, tree_size: float, cleared: float, is_open: Flags | bool
) -> Facets:
    """Trees stand wherever a noise is over `cleared`, and fret the outline."""
    y, x = np.nonzero(
        (np.roll(hills.is_covered, -round(tree_size * 2), 0) | hills.is_covered) & is_open
    )
    tops = tree_tops(view, x, y, view.site.recipe.ground.snow, tree_size)
    under, (row, column) = hills.at(*tops.foot), tops.foot
    period = max(view.width // CLEARING_SIZE[0], 1)
    noise: Floats = gradient_noise(58, column * period / view.width, row / CLEARING_SIZE[1], period)
    is_tree = under.is_covered & (noise > cleared)
    at = y[is_tree], x[is_tree]
    hills.is_covered[at] = True
    # Whole trees catch the light, in long stands. Their sides alone would look like rain.
    stands = gradient_noise(59, column * period / view.width, row / STAND_ROWS / tree_size, period)
    is_sunlit = stands + (tops.light - 0.5) * OWN_LIGHT > np.where(under.is_lit, *STANDS_ABOVE)
    hills.is_lit[at] = is_sunlit[is_tree]
    hills.fall[at] = under.fall[is_tree]
    return hills
