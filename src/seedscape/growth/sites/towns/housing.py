"""Choosing the plots of a town's landmark and houses, and cutting them into the slope."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, clamp
from seedscape.basics.chance import derive
from seedscape.basics.noise import lattice
from seedscape.basics.rows import joined, picked
from seedscape.growth.land.compass import along, span
from seedscape.growth.land.grids import places_in
from seedscape.growth.props.plans import ground_plan
from seedscape.growth.sites.towns.plots import Plots
from seedscape.growth.sites.towns.records import Lots
from seedscape.growth.sites.towns.streets import Network
from seedscape.growth.sites.towns.survey import DOORSTEP, THRESHOLD, Survey, frontage
from seedscape.recipes.culture import Culture

# In metres, from a floor: the most that the ground may fall away, and that it may be cut.
FOUNDATION, DEEPEST_CUT, LANDMARK_FOUNDATION = 3.4, 2.8, 7.0
COARSEST_CUT_CELL, DEEPEST_UNCUT = 2.5, 1.2  # Coarser land is not cut, so a house is dug in.
CUT_SLOPE, CUT_MARGIN, STREET_VERGE = 0.9, 0.3, 0.7
DRY_MARGIN = 2.5
# A house's cost is its walk from the market. These add to it: each metre of fall across it, chance,
# and being the smallest design, in place of the one that its place would have.
FALL_COST, JITTER, STOPGAP_COST = 2.0, 3.0, 9.0
DESIGN_PATCH, DESIGN_MIXING = 9.0, 0.62  # metres that draw one design; how far chance decides it
LANDMARK_SETBACK, FARTHEST_LANDMARK = 2.5, 44.0
# For a landmark on a height or the shore: its distance from the market, in the town's radii.
LANDMARK_REACH, HEIGHT_MERIT, SHORE_COST, TURNED_AWAY_COST = 0.55, 1.5, 2.0, 22.0


def sizes_of(culture: Culture, names: tuple[str, ...]) -> Floats:
    """(designs, 2) lengths and widths."""
    plans = [ground_plan(culture.designs[name]) for name in names]
    return np.array([(plan.front - plan.back, plan.width) for plan in plans])


def _are_sound(survey: Survey, plots: Plots, foundation: float, cut: float) -> Flags:
    terrain, corners = survey.terrain, plots.corners()
    rises = terrain.ground(corners) - survey.floors(plots)[:, None]
    cut = cut if terrain.cell <= COARSEST_CUT_CELL else DEEPEST_UNCUT
    is_dry = survey.district.at(survey.district.shore, corners).min(1) > DRY_MARGIN
    is_dry &= rises[:, :2].max(1) < DEEPEST_UNCUT  # The street in front is never cut.
    return np.asarray((rises.min(1) > DOORSTEP - foundation) & (rises.max(1) < cut) & is_dry)


def site_landmark(
    survey: Survey,
    network: Network,
    culture: Culture,
    market: Floats,
    outlook: Floats,
    radius: float,
) -> Lots:
    """It is too large for a block, so it may stand across streets, which must then go round it."""
    layout, ((length, width),) = culture.layout, sizes_of(culture, (culture.landmark,))
    plots, point = frontage(network, LANDMARK_SETBACK, length, width)
    near = network.walks[point] < radius * 1.5
    plots = picked(plots, near)
    distance, floors = span(plots.middle - market), survey.floors(plots)
    costs = -along(plots.ahead, outlook) * TURNED_AWAY_COST + survey.falls(plots) * FALL_COST
    costs += survey.chance("landmark").uniform(plots.count) * JITTER * 4
    reach = float(clamp(radius * LANDMARK_REACH, length + width, FARTHEST_LANDMARK))
    match layout.landmark:
        case "market":
            costs += distance + along(plots.middle - market, outlook) * 0.6
        case "height":
            costs += np.abs(distance - reach) - floors * HEIGHT_MERIT
        case "shore":
            costs += np.abs(distance - reach) / 2 + along(plots.middle, -outlook) * SHORE_COST / 2

    def suit(some: Plots) -> Flags:
        is_sound = _are_sound(survey, some, LANDMARK_FOUNDATION, DEEPEST_CUT * 2)
        is_sound[is_sound] = survey.are_clear(picked(some, is_sound).widened(layout.street))
        return is_sound

    taken = survey.register.take(plots, costs, 1, layout.street, suit)
    return Lots(picked(plots, taken), (culture.landmark,), taken * 0, floors[taken])


def site_houses(
    survey: Survey, network: Network, culture: Culture, count: int, radius: float
) -> tuple[Lots, Integers]:
    """And the point of a street at each one's door."""
    layout, sizes = culture.layout, sizes_of(culture, culture.houses)
    picks = _designs_by_place(survey, network, len(sizes), radius)
    stopgap = int(sizes.prod(1).argmin())
    plots, point = frontage(network, layout.setback, *sizes[picks].T)
    plots = joined([plots, frontage(network, layout.setback, *sizes[stopgap])[0]])
    picks, point = np.append(picks, picks * 0 + stopgap), np.tile(point, 2)
    costs = network.walks[point] + np.repeat([0, STOPGAP_COST], len(point) // 2)

    is_off_street = survey.district.at(survey.room, plots.middle) > 1
    plots = picked(plots, is_off_street)
    picks, point, costs = picks[is_off_street], point[is_off_street], costs[is_off_street]
    # Chance goes by the patch, so that neighbours still pack close.
    costs += survey.falls(plots) * FALL_COST + _by_patch(survey, "jitter", plots.middle) * JITTER

    def suit(claims: Plots) -> Flags:
        some = claims.lengthened(-layout.setback)
        return survey.are_clear(some) & _are_sound(survey, some, FOUNDATION, DEEPEST_CUT)

    # The way to its door is part of what it takes.
    taken = survey.register.take(plots.lengthened(layout.setback), costs, count, layout.gap, suit)
    plots = picked(plots, taken)
    return Lots(plots, culture.houses, picks[taken], survey.floors(plots)), point[taken]


def _by_patch(survey: Survey, purpose: str, places: Floats) -> Floats:
    return lattice(derive(survey.seed, purpose), *(places // DESIGN_PATCH).astype(np.intp).T)


def _designs_by_place(survey: Survey, network: Network, designs: int, radius: float) -> Integers:
    """For both sides of each point. The last designs are likeliest near the market."""
    points = network.points
    sides = np.vstack(
        [points.at + points.side * DESIGN_PATCH, points.at - points.side * DESIGN_PATCH]
    )
    nearness = np.tile(clamp(0.9 - network.walks / radius), 2)
    draw = _by_patch(survey, "designs", sides) * DESIGN_MIXING + nearness * (1 - DESIGN_MIXING)
    return np.minimum((draw * 1.08 * designs).astype(np.intp), designs - 1)


def cut_into_slope(survey: Survey, plots: Plots, floors: Floats) -> Floats:
    """The heights, with the ground over each floor dug away, but for streets and doorsteps."""
    terrain, district = survey.terrain, survey.district
    height, cell = terrain.height.copy(), terrain.cell
    if cell > COARSEST_CUT_CELL:
        return height
    ways = survey.streets.copy()
    district.mark_places(ways, plots.fronts + plots.ahead * DOORSTEP * 2)
    is_dug = terrain.ground(plots.probes()).max(1, initial=-np.inf) > floors
    for footprint, floor in zip(picked(plots, is_dug).footprints(), floors[is_dug], strict=True):
        reach = footprint.span + DEEPEST_CUT
        left, top = np.maximum((footprint.middle - reach) // cell, 0).astype(int)
        right, bottom = np.minimum(
            (footprint.middle + reach) // cell + 1, height.shape[::-1]
        ).astype(int)
        window = np.s_[top:bottom, left:right]
        patch, places = height[window], places_in(window, cell)
        beyond = footprint.distances(places)
        cut = floor - THRESHOLD + np.maximum(beyond - CUT_MARGIN, 0) * CUT_SLOPE
        is_free = (district.at(ways, places) > STREET_VERGE) | (beyond <= 0)
        is_free &= district.at(survey.vacant, places) > DRY_MARGIN / 2
        patch[is_free] = np.minimum(patch, cut)[is_free]
    return height
