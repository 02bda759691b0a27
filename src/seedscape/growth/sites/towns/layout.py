"""Laying out one town, step by step. Lengths are metres."""

import math

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.chance import Seed, Stream
from seedscape.basics.rows import joined, picked
from seedscape.growth.land.compass import along, left_of, span
from seedscape.growth.land.grids import softened
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.towns import streets
from seedscape.growth.sites.towns.district import District
from seedscape.growth.sites.towns.housing import LANDMARK_SETBACK, site_landmark, sizes_of
from seedscape.growth.sites.towns.plots import NO_PLOTS, Plots, plots_along, plots_at
from seedscape.growth.sites.towns.records import Lots
from seedscape.growth.sites.towns.streets import Network, Points
from seedscape.growth.sites.towns.survey import Claims, Survey
from seedscape.growth.sites.towns.waterfront import (
    APRON,
    PIER_WIDTH,
    Waterfront,
    find_waterfront,
    levelled,
    with_piers,
)
from seedscape.recipes.culture import Culture

HAMLET = 12  # A town of fewer houses has no landmark, ships or stalls.
BACK_YARD = 1.0
SPRAWL = 1.25  # The square of a town's radius, over the ground that its houses and streets need.
# Most sizes are a least one, and so much more for the square root of the number of houses.
MARKET_SIZE, WHARF_LENGTH, PIER_LENGTH = (8.0, 1.1), (16.0, 11.0), (15.0, 1.5)
MARKET_BREADTH, JETTY_LANDING, HOUSES_TO_A_PIER = 1.3, 7.0, 50
PORT_REACH = 45.0  # A town this near to open water is a port.
QUAYSIDE = 7.5  # from the water to the first street's edge
ROAD_REACH = 30.0  # A path this near to the centre is the high street.


def scaled(size: tuple[float, float], houses: int) -> float:
    return size[0] + size[1] * math.sqrt(houses)


def row_spacing(culture: Culture) -> float:
    layout, lengths = culture.layout, sizes_of(culture, culture.houses)[:, 0]
    return float(layout.street + (lengths.mean() + layout.setback) * 2 + layout.gap + BACK_YARD)


def ground_to_a_house(culture: Culture) -> float:
    """In square metres, with its share of the streets."""
    front = sizes_of(culture, culture.houses)[:, 1].mean() + culture.layout.gap + 1
    return float(front * row_spacing(culture) / 2)


def radius_of(culture: Culture, houses: int) -> float:
    """Roughly, of the half circle that a port would fill."""
    return math.sqrt(houses * ground_to_a_house(culture) * SPRAWL) + scaled(MARKET_SIZE, houses)


class Groundwork:
    """What comes before the houses: the waterfront, the streets, the market and the landmark."""

    def __init__(
        self,
        terrain: Terrain,
        district: District,
        claims: Claims,
        culture: Culture,
        houses: int,
        seed: Seed,
    ) -> None:
        self.culture, self.houses, self.radius = culture, houses, radius_of(culture, houses)
        self._terrain = terrain
        self._district = district
        self._claims = claims
        self._seed = seed

    def lay_out(self, centre: Floats, roads: list[Points]) -> bool:
        """Whether there is any ground for a street."""
        self.waterfront = front = self._waterfront(centre)
        terrain = self._terrain
        if front:
            terrain = terrain.regraded(
                levelled(front, terrain, self._district, self._claims.things)
            )
        self.survey = Survey(terrain, self._district, self._claims, self._seed)
        points = joined([self._streets(centre, roads), *roads])
        self.survey.register.add(self.market)
        points = self.survey.open_points(self._round(points, self.market))
        if not len(points.at):
            return False
        self.network = Network(points, self._hub)
        self.landmark = self._landmark()
        if self.landmark.plots.count:
            grounds = self.landmark.plots.widened(LANDMARK_SETBACK)
            self.survey.register.add(grounds.widened(-0.5))
            is_outside = grounds.widened(0.5).footprints()[0].distances(points.at) > 0
            points = self.survey.open_points(self._round(picked(points, is_outside), grounds))
            self.network = Network(points, self._hub)
        self.survey.set_streets(self.network, self.network.walks < np.inf)
        return True

    def _waterfront(self, centre: Floats) -> Waterfront | None:
        is_beach = self.culture.layout.waterfront == "beach" or self.houses < HAMLET
        length = JETTY_LANDING if is_beach else scaled(WHARF_LENGTH, self.houses)
        front = find_waterfront(
            self._terrain, self._district, self._claims.things, centre, PORT_REACH, length
        )
        if front is None:
            return None
        count, chance = 1 + self.houses // HOUSES_TO_A_PIER, Stream(self._seed, "piers")
        return with_piers(front, self._terrain, count, scaled(PIER_LENGTH, self.houses), chance)

    def _streets(self, centre: Floats, roads: list[Points]) -> Points:
        """Every one that might be needed. It settles the market and the outlook too."""
        survey, district, layout = self.survey, self._district, self.culture.layout
        size, spine, first = scaled(MARKET_SIZE, self.houses), [], 0.0
        if front := self.waterfront:
            first, self.outlook = QUAYSIDE + layout.street / 2, front.seaward
            distances, self._hub = district.shore, front.landing - front.seaward * first
            for pier in front.piers:
                way = pier[0] + (pier[0] - pier[1]) / span(pier[1] - pier[0]) * np.array(
                    [[0], [APRON]]
                )
                survey.register.add(plots_along(way, PIER_WIDTH))
        else:
            ground = softened(survey.terrain.ground(district.places), streets.LANE_GAP)
            nudge = survey.chance("lie").signed(2) * 0.01
            downhill = nudge - district.uphill(ground, centre)
            road = min(roads, key=lambda each: span(each.at - centre).min(), default=None)
            if road is None or span(road.at - centre).min() > ROAD_REACH:
                ends = (
                    left_of(downhill) / span(downhill) * np.array([[-1], [1]]) * max(district.shape)
                )
                road = streets.street(centre + ends, layout.street)
                spine = [road]
            nearest = int(span(road.at - centre).argmin())
            self._hub, side = road.at[nearest], road.side[nearest]
            self.outlook = side if along(side, downhill) > 0 else -side
            distances = streets.distances_from(district, road.at)
        middle = self._hub - self.outlook * (size + layout.street) / 2
        self.market = plots_at(middle[None], self.outlook, size, size * MARKET_BREADTH)
        guide = streets.guide_of(district, distances, layout.winding, self._seed)
        spacing = row_spacing(self.culture)
        rows = streets.rows_and_lanes(district, guide, first, spacing, layout.street, self._seed)
        return joined([rows, *spine])

    def _round(self, points: Points, plot: Plots) -> Points:
        """With a street round this plot."""
        width = self.culture.layout.street * streets.LANE_WIDTH
        corners = plot.widened(width / 2).corners()[0]
        return joined([points, streets.street(np.vstack([corners, corners[:1]]), width)])

    def _landmark(self) -> Lots:
        if self.houses < HAMLET:
            return Lots(NO_PLOTS, (), np.zeros(0, np.intp), np.zeros(0))
        # It may not stand across the first street, or across a path.
        points = self.network.points
        self.survey.set_streets(self.network, (points.toll == streets.FRONT_TOLL) | points.is_laid)
        market = self.market.middle[0]
        return site_landmark(
            self.survey, self.network, self.culture, market, self.outlook, self.radius
        )

    def needed_streets(self, doors: Integers, others: Plots) -> Flags:
        """Those on the way to these doors, to the other plots, and out of town."""
        points, walks = self.network.points, self.network.walks
        ends = [*doors, *(span(points.at - each).argmin() for each in others.fronts)]
        if not points.is_laid.any():
            offsets = points.at - self._hub
            # Inland from a port; both ways along the high street of any other town.
            ways = (
                [-self.outlook]
                if self.waterfront
                else left_of(self.outlook) * np.array([[-1], [1]])
            )
            ends += [(along(offsets, way) - walks / 2).argmax() for way in ways]
        return self.network.ways_to(np.array(ends, np.intp)) | points.is_laid
