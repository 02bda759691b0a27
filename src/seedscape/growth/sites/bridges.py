"""Where bridges cross: square to the flow, on narrow calm reaches, with both ends dry."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, length, unit, vectors
from seedscape.basics.curves import sideways
from seedscape.growth.land.grids import blurred, far_corner
from seedscape.growth.sites.footprints import Footprint
from seedscape.growth.sites.omissions import Fate, report_count, report_each
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Site

DECK_WIDTH = 2.6
LANDING = 1.5  # metres of dry ground under each end
CLEARANCE = 1.3  # from the water to the middle of the deck
LONGEST = 80.0
# A bridge that was asked for may move this many of its river's widths to find footing.
LEEWAY = 3.0


class Bridge(NamedTuple):
    at: tuple[float, float]
    ends: Floats  # (2, 3), Y up, on the ground
    crown: float  # the height of the deck's middle
    width: float = DECK_WIDTH

    @property
    def footprint(self) -> Footprint:
        span = (self.ends[1] - self.ends[0]) * (1, 0, 1)
        middle, half_length = self.ends.mean(0)[::2], float(length(span)) / 2
        return Footprint(middle, unit(span)[::2], half_length, self.width / 2, is_deck=True)


def site_bridges(site: Site, terrain: Terrain) -> tuple[Bridge, ...]:
    asked = terrain.on_land("bridges.{}.at", [bridge.at for bridge in site.bridges])
    middles, ends, faults = _crossings(terrain)
    spans = length(ends[:, 1] - ends[:, 0])
    bridges, fates = [], np.full(len(asked) + site.crossings, Fate.MADE)
    for index in range(len(fates)):
        costs = faults
        if index < len(asked):
            gaps = length((middles - (asked[index, 0], 0, asked[index, 1])) * (1, 0, 1))
            costs = np.where((gaps < spans * LEEWAY) & (faults < np.inf), gaps, np.inf)
        if not np.isfinite(costs).any():
            fates[index] = Fate.NO_CROSSING
            continue
        best = int(costs.argmin())
        x, level, y = middles[best].tolist()
        crown = max(level + CLEARANCE, float(ends[best, :, 1].mean() + spans[best] * 0.075))
        bridges.append(Bridge((x, y), ends[best], crown))
        room = DECK_WIDTH * 2 if index < len(asked) - 1 else spans[best] * 4
        faults = np.where(length(middles - middles[best]) < room, np.inf, faults)
    report_each("bridges", np.arange(len(asked)), fates[: len(asked)])
    report_count("crossings", fates[len(asked) :])
    return tuple(bridges)


def _crossings(terrain: Terrain) -> tuple[Floats, Floats, Floats]:
    """For every sample of every river: its place, a bridge's two ends, and how ill it suits."""
    found: list[tuple[Floats, Floats, Floats]] = [
        (np.zeros((0, 3)), np.zeros((0, 2, 3)), np.zeros(0))
    ]
    corner = far_corner(terrain.height, terrain.cell)
    widest = max((river.width[-1] for river in terrain.waters.rivers), default=0)
    for river in terrain.waters.rivers:
        half = river.width / 2 + LANDING + terrain.cell
        ends = (
            river.points[:, None]
            + sideways(river.points)[:, None] * (half[:, None] * (-1, 1))[..., None]
        )
        heights = terrain.at(terrain.height, ends)
        tilt, rough = np.abs(heights[:, 0] - heights[:, 1]) / half, blurred(river.fall, 30)
        is_sound = terrain.is_dry(ends, LANDING * 0.8).all(1) & (heights.min(1) > river.surface)
        is_sound &= (rough < 0.05) & (tilt < 0.4) & (half < LONGEST / 2)
        # The main river is the one that needs crossing, and not at the land's very edge.
        off_centre = np.abs(river.points / corner - 0.5).max(1)
        faults = (
            river.width / river.width[-1]
            + tilt * 5
            + rough * 20
            + off_centre * 4
            - 3 * river.width[-1] / widest
        )
        middles = vectors(river.points[:, 0], river.surface, river.points[:, 1])
        found.append(
            (
                middles,
                vectors(ends[..., 0], heights, ends[..., 1]),
                np.where(is_sound, faults, np.inf),
            )
        )
    middles, ends, faults = map(np.concatenate, zip(*found, strict=True))
    return middles, ends, faults


def approaches(bridges: tuple[Bridge, ...]) -> Floats:
    """Circles, as x, y and radius, along each bridge and the path up to it."""
    circles = [np.zeros((0, 3))]
    for bridge in bridges:
        start, end = bridge.ends[:, ::2]
        span = float(length(bridge.ends[1] - bridge.ends[0]))
        shares = np.arange(-12, span + 12, 1.5)[:, None] / span
        # The path bends away once it is off the deck.
        off_deck = np.maximum(np.abs(shares - 0.5) - 0.5, 0)
        line = (
            start
            + (end - start) * shares
            + (end - start)[::-1] * (1, -1) * off_deck * off_deck * 0.5
        )
        circles.append(np.column_stack([line, np.full(len(line), bridge.width * 0.7)]))
    return np.vstack(circles)
