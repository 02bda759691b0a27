"""The ground of one town while it is laid out: what is fit to build on, and what is taken."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Amount, Flags, Floats, Integers
from seedscape.basics.chance import Seed, Stream
from seedscape.basics.curves import distances_along
from seedscape.basics.rows import picked
from seedscape.growth.plants.beds import in_polygon
from seedscape.growth.sites.paths import Stretch, path_line
from seedscape.growth.sites.placed import Placed
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.towns.district import District
from seedscape.growth.sites.towns.plots import Plots, Register, plots_at
from seedscape.growth.sites.towns.streets import Network, Points
from seedscape.recipes.site import Site

STEEPEST = 0.55  # for a street or a plot
SLOPE_METRES = 20  # A margin of slope counts as a distance, at so many metres to 1.
HEDGE_WIDTH, BED_RADIUS = 2.0, 4.0
DOORSTEP, THRESHOLD = 0.4, 0.05  # A floor is this high above the ground that is this far out.


class Claims(NamedTuple):
    """Grids of the metres to what the recipe has put somewhere."""

    things: Floats
    paths: Floats  # A street may run on these, but nothing may stand there.


def earlier_claims(district: District, site: Site, earlier: Placed) -> Claims:
    distances, paths = district.blank(), district.blank()
    for path in site.paths:
        district.mark_line(paths, path_line(path), path.width / 2)
    for structure in earlier.structures:
        if not isinstance(structure, Stretch):
            district.mark_footprint(distances, structure.footprint)
    for line in [each.points for each in site.fences] + [each.points for each in site.hedges]:
        district.mark_line(distances, np.array(line), HEDGE_WIDTH / 2)
    for corners in (np.array(each.points) for each in (*site.fields, *earlier.fields)):
        distances[in_polygon(district.places.reshape(-1, 2), corners).reshape(district.shape)] = -1
    for bed in site.beds:
        district.mark_line(distances, np.array([bed.at, bed.at]), BED_RADIUS)
    trunks = np.array([each.at for each in (*site.plants, *earlier.plants)]).reshape(-1, 2)
    district.mark_places(distances, trunks)
    return Claims(distances, paths)


class Survey:
    """Its grids hold distances in metres, which are less than 0 within what they measure."""

    def __init__(self, terrain: Terrain, district: District, claims: Claims, seed: Seed) -> None:
        self.terrain, self.district, self.seed = terrain, district, seed
        self.unclaimed, self.paths = claims
        steep = (STEEPEST - terrain.at(terrain.slope, district.places)) * SLOPE_METRES
        self.vacant = np.minimum(self.unclaimed, district.shore - terrain.cell / 2)
        self.vacant[~district.holds(district.places)] = -1
        self.land = np.minimum(self.vacant, steep)
        self.streets, self.register = district.blank(), Register()
        self.room = self.land

    def chance(self, purpose: str) -> Stream:
        return Stream(self.seed, purpose)

    def open_points(self, points: Points) -> Points:
        """Those where a street can run."""
        district = self.district
        is_fit = district.at(self.land, points.at) > 0
        is_fit &= district.at(self.vacant, points.at) > points.half_width
        return picked(points, is_fit | (points.is_laid & district.holds(points.at)))

    def set_streets(self, network: Network, kept: Flags) -> None:
        self.streets = self.paths.copy()
        for line, width in network.lines(kept):
            if distances_along(line)[-1]:
                self.district.mark_line(self.streets, line, width / 2)
        self.room = np.minimum(self.land, self.streets)

    def are_clear(self, plots: Plots) -> Flags:
        """Of streets, water, steep ground and all that was there before the town."""
        is_clear = self.district.at(self.room, plots.middle) > 0
        probes = picked(plots, is_clear).probes()
        is_clear[is_clear] = (self.district.at(self.room, probes) > 0).all(1)
        return is_clear

    def are_level(self, plots: Plots, most_fall: float) -> Flags:
        """And clear."""
        return self.are_clear(plots) & (self.falls(plots) < most_fall)

    def floors(self, plots: Plots) -> Floats:
        return self.terrain.ground(plots.fronts + plots.ahead * DOORSTEP) + THRESHOLD

    def falls(self, plots: Plots) -> Floats:
        """From the highest corner of each to its lowest."""
        return np.ptp(self.terrain.ground(plots.corners()), axis=1)


def frontage(
    network: Network, setback: float, length: Amount, width: Amount
) -> tuple[Plots, Integers]:
    """A plot on each side of each point of the streets, facing it; and each one's point."""
    points = network.points
    point = np.tile(np.arange(len(points.at)), 2)
    outward = np.vstack([points.side, -points.side])
    middle = points.at[point] + outward * (points.half_width[point] + setback + length / 2)[:, None]
    return plots_at(middle, -outward, length, width), point
