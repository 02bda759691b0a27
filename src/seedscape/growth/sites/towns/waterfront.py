"""A port's wharf and piers, and the berths beside them. Lengths are metres."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_opening

from seedscape.basics.arrays import Floats, blend, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.curves import distances_along, resample
from seedscape.basics.rows import joined
from seedscape.growth.land.compass import along, direction, left_of, span, toward
from seedscape.growth.land.grids import places_in, softened
from seedscape.growth.land.lines import near_line
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.towns.district import FAR, District
from seedscape.growth.sites.towns.plots import NO_PLOTS, Plots, plots_along, plots_at
from seedscape.growth.sites.towns.siting import NAVIGABLE

DECK_HEIGHT, KERB = 1.3, 0.1  # above the water; above the ground behind it
WHARF_WIDTH, WHARF_BAY, PIER_WIDTH = 8.0, 10.0, 3.4
APRON, APRON_FADE, BANK_SLOPE = 12.0, 14.0, 0.5  # Ground is levelled this far from the wharf.
HIGHEST_BANK = 3.6  # above the water, an apron's width inland
SEA_ROOM = 6.0  # between a pier's head and any shore
PIER_GAP, SHORTEST_PIER, SHORTEST_WHARF = 26.0, 9.0, 5
PIER_LAP, PIER_STEP = 0.8, 0.03  # It starts within the wharf, and just below its deck.
ROADSTEAD, ANCHORAGES = (22.0, 85.0), 160  # how far from the wharf ships may anchor; places tried
FENDER = 0.5


class Waterfront(NamedTuple):
    wharf: Floats  # the middle line of its deck, along the shore
    piers: tuple[Floats, ...]  # each from the wharf's edge to its head
    level: float  # of the water
    landing: Floats  # the place on the shore that the market faces
    seaward: Floats

    @property
    def decks(self) -> Plots:
        piers = (plots_along(pier, PIER_WIDTH) for pier in self.piers)
        return joined([plots_along(self.wharf, WHARF_WIDTH), *piers])


def find_waterfront(
    terrain: Terrain,
    district: District,
    unclaimed: Floats,
    centre: Floats,
    reach: float,
    length: float,
) -> Waterfront | None:
    """On the shore nearest the centre that has room for ships, as far as the bank is low."""
    smooth = softened(district.shore, 4.0)
    best: tuple[float, Floats, Floats, int] | None = None
    for traced in district.contours(smooth, [0.0])[0]:
        if distances_along(traced)[-1] < WHARF_BAY * 2:
            continue
        line = resample(traced, 1.0)
        inland = district.uphill(smooth, line)
        is_fit = terrain.at(terrain.shore, line - inland * NAVIGABLE * 1.6) < -NAVIGABLE * 0.8
        is_fit &= terrain.at(terrain.rise, line + inland * APRON) < HIGHEST_BANK
        is_fit &= terrain.is_inland(line + inland * APRON, APRON / 2)
        is_fit &= np.abs(terrain.at(terrain.shore, line)) < 1.5 + terrain.cell / 2
        is_fit &= district.holds(line) & (district.at(unclaimed, line) > WHARF_WIDTH / 2)
        is_fit = binary_opening(is_fit, np.ones(SHORTEST_WHARF, bool))
        gaps = np.where(is_fit, span(line - centre), np.inf)
        nearest = int(gaps.argmin())
        if gaps[nearest] < (best[0] if best else reach):
            unfit = np.flatnonzero(~is_fit)
            first = unfit[unfit < nearest].max(initial=-1) + 1
            last = unfit[unfit > nearest].min(initial=len(line)) - 1
            # What it lacks on one side it makes up on the other.
            first = max(first, min(nearest - length / 2, last - length))
            kept = np.s_[int(first) : int(min(last, first + length)) + 1]
            best = gaps[nearest], line[kept], inland[kept], nearest - int(first)
    if best is None:
        return None
    _, line, inland, nearest = best
    seaward = -direction(inland[max(nearest - 15, 0) : nearest + 15].mean(0))
    level = float(terrain.at(terrain.level, line[nearest] + seaward * NAVIGABLE))
    return Waterfront(resample(line, WHARF_BAY), (), level, line[nearest], seaward)


def with_piers(
    front: Waterfront, terrain: Terrain, count: int, length: float, chance: Stream
) -> Waterfront:
    """From the bays nearest a place beside the landing."""
    bays = plots_along(front.wharf, WHARF_WIDTH)
    outward = left_of(bays.ahead)
    outward *= np.sign(along(outward[span(bays.middle - front.landing).argmin()], front.seaward))
    side = left_of(front.seaward) * chance.between(-1, 1)
    piers, used = list[Floats](), NO_PLOTS.middle
    for bay in np.argsort(span(bays.middle - front.landing - side * PIER_GAP), kind="stable"):
        root = bays.middle[bay] + outward[bay] * (WHARF_WIDTH / 2 - PIER_LAP)
        line = root + outward[bay] * np.arange(length * chance.between(0.75, 1.15))[:, None]
        room = -terrain.at(terrain.shore, line + outward[bay] * SEA_ROOM)
        is_open = (room > SEA_ROOM) & terrain.holds(line, SEA_ROOM)
        line = line[: int(np.append(is_open, False).argmin())]
        if len(line) < SHORTEST_PIER or (span(used[:, None] - line) < PIER_GAP * 0.7).any():
            continue
        piers.append(line[[0, -1]])
        used = np.vstack([used, line])
        if len(piers) == count:
            break
    return front._replace(piers=tuple(piers))


def levelled(front: Waterfront, terrain: Terrain, district: District, unclaimed: Floats) -> Floats:
    """The heights, with the dry ground behind the wharf cut or filled to its deck."""
    height, line = terrain.height.copy(), front.wharf
    reach = APRON + APRON_FADE
    window, gaps, _ = near_line(height.shape, terrain.cell, line, np.zeros(len(line)), reach)
    shore = terrain.shore[window]
    target = front.level + np.minimum(DECK_HEIGHT - KERB, (shore + terrain.cell) * BANK_SLOPE)
    weight = smoothstep(reach, APRON, np.minimum(gaps, reach)) * (shore > 0)
    places = places_in(window, terrain.cell)
    # Ground by a river above it, or by anything built, stays as it is.
    weight *= terrain.level[window] <= front.level + KERB
    weight *= (
        smoothstep(terrain.cell, FAR, district.at(unclaimed, places)) if terrain.cell < FAR else 0
    )
    height[window] = blend(height[window], target, weight)
    return height


def berths(front: Waterfront, length: float, beam: float, chance: Stream) -> tuple[Plots, Plots]:
    """For a hull of this size: places alongside the wharf and piers, and places at anchor."""
    alongside = []
    for line, width in ((front.wharf, WHARF_WIDTH), *((pier, PIER_WIDTH) for pier in front.piers)):
        stretches = plots_along(resample(line, 2.0), width)
        for side in (-1, 1):
            off = left_of(stretches.ahead) * side * ((width + beam) / 2 + FENDER)
            alongside.append(plots_at(stretches.middle + off, stretches.ahead, length, beam))
    out, aside, swing = chance.uniform(3, ANCHORAGES)
    offing = blend(*ROADSTEAD, out)[:, None]
    places = (
        front.landing
        + (front.seaward + left_of(front.seaward) * (aside[:, None] * 3 - 1.5)) * offing
    )
    # They all swing to one wind.
    headings = toward(chance.between(0, 360) + swing * 50)
    return joined(alongside), plots_at(places, headings, length, beam)
