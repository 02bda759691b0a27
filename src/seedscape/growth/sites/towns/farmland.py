"""A town's gardens, fields and vineyards, on the ground that its houses leave."""

from functools import partial

import numpy as np
from scipy.spatial import cKDTree

from seedscape.basics.arrays import blend, midpoints
from seedscape.basics.rows import picked
from seedscape.growth.assets.parts import ranks
from seedscape.growth.land.compass import direction, left_of
from seedscape.growth.props.wares import WARES
from seedscape.growth.sites.groups import LEAST_SCALE
from seedscape.growth.sites.towns.plots import Plots, plots_at
from seedscape.growth.sites.towns.streets import Network
from seedscape.growth.sites.towns.survey import Survey
from seedscape.growth.sites.towns.yards import VINES
from seedscape.recipes.site import CropField, PlacedPlant

# Metres: from front to back, which is down the slope, and from side to side.
FIELD, KITCHEN_GARDEN, TREE_PLOT = (15.0, 25.0), (4.5, 7.0), (3.6, 3.6)
FIELD_GRID, FIELD_GAP, FIELD_ROWS, GARDEN_ROWS = 5.0, 2.5, 1.7, 1.2
TALLEST_TREE, SMALLEST_TREE = 9.0, 0.65  # metres; of the largest one's size
STEEPEST_FIELD, BEACH = 0.36, 14.0  # Nothing is sown this near to water.
VINE_ROWS, VINES_IN_A_ROW, VINE_FALL = 2.6, 3, 1.1  # The ground may fall so far along one.
PLACES_BY_A_HOUSE, YARD_REACH, YARD_GAP = 14, 11.0, 0.3  # tried for a tree or a garden; metres


def site_fields(survey: Survey, network: Network, count: int) -> Plots:
    """Those that fit at the shortest walk, with their rows along the slope."""
    district, terrain, step = survey.district, survey.terrain, int(FIELD_GRID)
    places = district.places[::step, ::step][survey.room[::step, ::step] > FIELD[0] / 4]
    places = places[district.at(district.shore, places) > BEACH + FIELD[0] / 2]
    probes = places[:, None] + np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * FIELD[0]
    heights = terrain.ground(probes)
    plots = plots_at(places, direction(heights[:, 2:] - heights[:, :2] + 1e-3), *FIELD)
    gaps, nearest = map(np.asarray, cKDTree(network.points.at).query(places))
    plots = picked(plots, gaps < FIELD[0])
    costs = (network.walks[nearest] + gaps.round(3))[gaps < FIELD[0]]
    suit = partial(survey.are_level, most_fall=FIELD[0] * STEEPEST_FIELD)
    return picked(plots, survey.register.take(plots, costs, count, FIELD_GAP, suit))


def site_among_houses(
    survey: Survey, houses: Plots, size: tuple[float, float], count: int
) -> Plots:
    chance = survey.chance(f"yards of {size}")
    offsets = chance.signed(houses.count, PLACES_BY_A_HOUSE, 2) * YARD_REACH
    places = (houses.middle[:, None] + offsets).reshape(-1, 2)
    plots = plots_at(places, houses.ahead.repeat(PLACES_BY_A_HOUSE, 0), *size)
    plots = picked(plots, survey.district.at(survey.district.shore, places) > BEACH)
    costs = chance.uniform(plots.count)
    return picked(plots, survey.register.take(plots, costs, count, YARD_GAP, survey.are_clear))


def vine_rows(survey: Survey, vineyards: Plots) -> Plots:
    ware, rows = WARES[VINES], int(FIELD[0] / VINE_ROWS)
    down, across = midpoints(rows) * 2 - 1, midpoints(VINES_IN_A_ROW) * 2 - 1
    places = vineyards.places(down.repeat(len(across)), np.tile(across, rows))
    ahead = left_of(vineyards.ahead) if ware.length > ware.width else vineyards.ahead
    aheads = ahead.repeat(places.shape[1], 0)
    plots = plots_at(places.reshape(-1, 2), aheads, ware.length, ware.width)
    return picked(plots, survey.falls(plots) < VINE_FALL)


def sown(plots: Plots, crop: str, row_gap: float) -> tuple[CropField, ...]:
    corners = plots.widened(-0.4).corners().round(2).tolist()
    return tuple(CropField(tuple(map(tuple, each)), crop, row_gap) for each in corners)


def planted(plots: Plots, tree: str, height: float) -> tuple[PlacedPlant, ...]:
    """A design that is `height` tall is kept small enough for a garden."""
    scales = min(TALLEST_TREE / height, 1) * blend(SMALLEST_TREE, 1, ranks(plots.count))
    rows = np.column_stack([plots.middle, np.maximum(scales, LEAST_SCALE)]).round(2).tolist()
    return tuple(PlacedPlant(tree, (x, y), scale=scale) for x, y, scale in rows)
