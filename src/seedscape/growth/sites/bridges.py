"""Where bridges cross: square to the flow, on narrow calm reaches, with both ends dry.

Every sample of every river is a candidate with a cost. Each bridge takes the cheapest that is left,
or the nearest sound one to the place asked for. Lengths are metres.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, length, unit, vectors
from seedscape.basics.curves import sideways
from seedscape.basics.rows import joined
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.solids import Point
from seedscape.growth.land.compass import left_of
from seedscape.growth.land.grids import blurred, far_corner
from seedscape.growth.props.bridges import timber_bridge
from seedscape.growth.sites.footings import structure_asset
from seedscape.growth.sites.footprints import Footprint
from seedscape.growth.sites.levels import Course
from seedscape.growth.sites.omissions import Fate, report_count, report_each
from seedscape.growth.sites.placed import Placed, circles
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Site

DECK_WIDTH, LONGEST_SPAN = 2.6, 80.0
LANDING = 1.5  # of dry ground under each end
DRY_LANDING = 0.8  # the fraction of that which must be clear of all water
CLEARANCE = 1.3  # from the water to the middle of the deck
CAMBER = 0.075  # the least rise of the deck's middle over its ends, as a fraction of the span
LEEWAY = 3.0  # how many spans a bridge may move from the place asked for
# Bridges that were asked for keep this far apart. Those that site themselves keep so many spans.
ASKED_GAP, SPANS_APART = DECK_WIDTH * 2, 4

# A reach is sound up to these: the banks' difference in height over half the span, and how much
# the water falls nearby, after so many passes of blur along the river.
MOST_TILT, MOST_FALL, FALL_BLUR = 0.4, 0.05, 30
# What each adds to a reach's cost. Its width, as a fraction of the river's at the mouth, adds 1.
TILT_COST, FALL_COST, OFF_CENTRE_COST, MAIN_RIVER_BONUS = 5, 20, 4, 3

# The path to each end: its length, its steps, how it bends aside, and its radius in deck widths.
APPROACH_LENGTH, APPROACH_STEP, APPROACH_BEND, APPROACH_RADIUS = 12, 1.5, 0.5, 0.7


class Bridge(NamedTuple):
    at: tuple[float, float]
    ends: Floats  # (2, 3), Y up, on the ground
    crown: float  # the height of the deck's middle
    width: float = DECK_WIDTH
    is_asked_for: bool = True  # or else it is one of the `crossings`, which site themselves

    @property
    def origin(self) -> Point:
        """Under the middle of the deck, at the mean height of its ends."""
        x, y = self.at
        return x, float(self.ends[:, 1].mean()), y

    @property
    def footprint(self) -> Footprint:
        span = (self.ends[1] - self.ends[0]) * (1, 0, 1)
        middle, half_length = self.ends.mean(0)[::2], float(length(span)) / 2
        return Footprint(middle, unit(span)[::2], half_length, self.width / 2, is_deck=True)

    @property
    def approach(self) -> Floats:
        """Circles, as x, y and radius, along the bridge and the path up to each end."""
        start, end = self.ends[:, ::2]
        span = float(length(self.ends[1] - self.ends[0]))
        along = np.arange(-APPROACH_LENGTH, span + APPROACH_LENGTH, APPROACH_STEP)[:, None] / span
        off_deck = np.maximum(np.abs(along - 0.5) - 0.5, 0)
        aside = left_of(end - start) * off_deck * off_deck * APPROACH_BEND
        line = start + (end - start) * along + aside
        return circles(line, self.width * APPROACH_RADIUS)


class Crossings(NamedTuple):
    """One row for each place where a bridge might stand."""

    middles: Floats  # (rows, 3), on the water
    ends: Floats  # (rows, 2, 3)
    costs: Floats  # infinite where it is not sound


def place_bridges(site: Site, terrain: Terrain, _earlier: Placed) -> Placed:
    bridges = _chosen_bridges(site, terrain)
    assets = [bridge_asset(bridge, number, terrain) for number, bridge in enumerate(bridges)]
    return Placed(
        InstanceTable.one_of_each(assets, [bridge.origin for bridge in bridges]),
        np.vstack([np.zeros((0, 3)), *(bridge.approach for bridge in bridges)]),
        tuple(bridges),
    )


def _chosen_bridges(site: Site, terrain: Terrain) -> list[Bridge]:
    asked = terrain.on_land("bridges.{}.at", [bridge.at for bridge in site.bridges])
    middles, ends, costs = _all_crossings(terrain)
    spans = length(ends[:, 1] - ends[:, 0])
    bridges, fates = [], np.full(len(asked) + site.crossings, Fate.MADE)
    for index in range(len(fates)):
        is_asked_for = index < len(asked)
        ranking = _gaps(Crossings(middles, ends, costs), asked[index]) if is_asked_for else costs
        if not np.isfinite(ranking).any():
            fates[index] = Fate.NO_CROSSING
            continue
        best = int(ranking.argmin())
        x, level, y = middles[best].tolist()
        crown = crown_of(level, ends[best])
        bridges.append(Bridge((x, y), ends[best], crown, is_asked_for=is_asked_for))
        is_next_asked_for = index + 1 < len(asked)
        gap = ASKED_GAP if is_next_asked_for else spans[best] * SPANS_APART
        costs = np.where(length(middles - middles[best]) < gap, np.inf, costs)
    report_each("bridges", np.arange(len(asked)), fates[: len(asked)])
    report_count("crossings", fates[len(asked) :])
    return bridges


def can_be_bridged(terrain: Terrain, place: Sequence[float]) -> bool:
    return bool(np.isfinite(_gaps(_all_crossings(terrain), place)).any())


def _gaps(crossings: Crossings, place: Sequence[float] | Floats) -> Floats:
    """From the place to each crossing; infinite for those that are unsound or too far."""
    (middles, ends, costs), (x, y) = crossings, place
    gaps = length((middles - (x, 0, y)) * (1, 0, 1))
    is_near = gaps < length(ends[:, 1] - ends[:, 0]) * LEEWAY
    return np.where(is_near & (costs < np.inf), gaps, np.inf)


def _all_crossings(terrain: Terrain) -> Crossings:
    none = Crossings(np.zeros((0, 3)), np.zeros((0, 2, 3)), np.zeros(0))
    return joined([none, *(_crossings(river, terrain) for river in terrain.waters.rivers)])


def _crossings(river: Course, terrain: Terrain) -> Crossings:
    half_span = river.width / 2 + LANDING + terrain.cell
    offsets = sideways(river.points)[:, None] * (half_span[:, None] * (-1, 1))[..., None]
    ends = river.points[:, None] + offsets
    heights = terrain.ground(ends)
    tilt, fall = np.abs(heights[:, 0] - heights[:, 1]) / half_span, blurred(river.fall, FALL_BLUR)
    is_sound = terrain.is_dry(ends, LANDING * DRY_LANDING).all(1) & (heights.min(1) > river.surface)
    is_sound &= (fall < MOST_FALL) & (tilt < MOST_TILT) & (half_span < LONGEST_SPAN / 2)

    # The main river is the one that needs crossing, and not at the land's very edge.
    off_centre = np.abs(river.points / far_corner(terrain.height, terrain.cell) - 0.5).max(1)
    widest_mouth = max(each.width[-1] for each in terrain.waters.rivers)
    costs = (
        river.width / river.width[-1]
        + tilt * TILT_COST
        + fall * FALL_COST
        + off_centre * OFF_CENTRE_COST
        - MAIN_RIVER_BONUS * river.width[-1] / widest_mouth
    )
    return Crossings(
        vectors(river.points[:, 0], river.surface, river.points[:, 1]),
        vectors(ends[..., 0], heights, ends[..., 1]),
        np.where(is_sound, costs, np.inf),
    )


def crown_of(level: float, ends: Floats) -> float:
    """The height of a deck's middle, over water at this level."""
    return max(level + CLEARANCE, float(ends[:, 1].mean() + length(ends[1] - ends[0]) * CAMBER))


def bridge_asset(bridge: Bridge, number: int, terrain: Terrain) -> Asset:
    solids = timber_bridge(bridge.ends, bridge.crown, bridge.width)
    ends = bridge.ends[:, ::2].tolist()
    record = {"at": bridge.at, "ends": ends, "deck": bridge.crown, "width": bridge.width}
    return structure_asset(
        "bridge", "bridges", solids, bridge.origin, terrain, number=number, record=record
    )
