"""A site's towns: from their groundwork to their houses, wares, walls and fields."""

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.chance import derive
from seedscape.basics.errors import quote
from seedscape.basics.notices import listed, notify
from seedscape.basics.rows import joined, picked
from seedscape.growth.land.compass import left_of, span
from seedscape.growth.sites.bridges import Bridge
from seedscape.growth.sites.footprints import built_over
from seedscape.growth.sites.groups import plant_design
from seedscape.growth.sites.paths import KNEE_DEEP, path_line
from seedscape.growth.sites.placed import Placed
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.towns import farmland, walls
from seedscape.growth.sites.towns.district import District
from seedscape.growth.sites.towns.housing import cut_into_slope, site_houses
from seedscape.growth.sites.towns.instancing import numbered, town_instances
from seedscape.growth.sites.towns.layout import HAMLET, Groundwork, radius_of
from seedscape.growth.sites.towns.moorings import moor
from seedscape.growth.sites.towns.plots import NO_PLOTS, Plots, plots_along
from seedscape.growth.sites.towns.records import GrownTown, Lot
from seedscape.growth.sites.towns.siting import best_centre
from seedscape.growth.sites.towns.streets import Points, street
from seedscape.growth.sites.towns.survey import STEEPEST, Survey, earlier_claims
from seedscape.growth.sites.towns.townsfolk import townsfolk
from seedscape.growth.sites.towns.wear import clearings_of, wear_of
from seedscape.growth.sites.towns.yards import VINES, Yards, ware_of
from seedscape.recipes.culture import Culture
from seedscape.recipes.site import Site, SiteTown

DISTRICT, OUTSKIRTS, WIDEST_DISTRICT = 1.25, 45.0, 320.0  # in a town's radii; metres more; at most
FEWEST_HOUSES = 3  # Fewer make no town.
HOUSES_TO_A_STALL, HOUSES_TO_A_WARE, HOUSES_TO_A_FIELD, MOST_FIELDS = 7, 30, 30, 4
FEWEST_WARES, HOUSES_TO_A_CRANE = 3, 60
TREES_TO_A_HOUSE, GARDENS_TO_A_HOUSE, MOST_GARDENS = 0.8, 0.2, 10  # in the greenest of towns
YARD_SPREAD = 0.7  # Goods are made within this many of the town's radii of the market.


def culture_in(site: Site, town: SiteTown) -> Culture:
    culture = site.designs[town.culture]
    assert isinstance(culture, Culture)
    return culture


def place_towns(site: Site, terrain: Terrain, earlier: Placed) -> Placed:
    terrain.on_land("towns.{}.at", [town.at for town in site.towns])
    placed, rivals = Placed(), np.zeros((0, 3))
    for index, town in enumerate(site.towns):
        culture, roads = culture_in(site, town), _roads(site, terrain, earlier)
        radius = radius_of(culture, town.houses)
        on_roads = np.vstack([NO_PLOTS.middle, *(road.at for road in roads)])
        centre = (
            np.array(town.at) if any(town.at) else best_centre(terrain, radius, on_roads, rivals)
        )
        if centre is not None and terrain.holds(centre, 1.0):
            district = District(
                terrain, centre, min(radius * DISTRICT + OUTSKIRTS, WIDEST_DISTRICT)
            )
            claims = earlier_claims(district, site, earlier + placed)
            seed = derive(site.seed, "town", index)
            plan = Groundwork(terrain, district, claims, culture, town.houses, seed)
            if plan.lay_out(centre, roads) and (built := _build(site, plan, index)):
                placed, terrain = placed + built, terrain.regraded(built.height)
                rivals = np.vstack([rivals, (*centre, radius)])
                continue
        notify(f"towns.{index} is left out, as it would have too little dry, gentle ground.")
    return placed


def _roads(site: Site, terrain: Terrain, earlier: Placed) -> list[Points]:
    """The site's paths and the ways to its bridges, wherever they can be walked."""
    bridges = [each for each in earlier.structures if isinstance(each, Bridge)]
    lines = [(path_line(path), path.width) for path in site.paths]
    lines += [(bridge.approach[:, :2], bridge.width) for bridge in bridges]
    roads = []
    for points in (street(*each, is_laid=True) for each in lines):
        at, nowhere = points.at, np.zeros(len(points.at), bool)
        is_open = built_over([each.footprint for each in bridges], at, points.half_width, nowhere)
        is_shallow = ~terrain.is_wet(at) | (terrain.depth_at(at) < KNEE_DEEP)
        is_open |= is_shallow & (terrain.at(terrain.slope, at) < STEEPEST)
        if is_open.any():
            roads.append(picked(points, is_open))
    return roads


def _build(site: Site, plan: Groundwork, index: int) -> Placed | None:
    town, survey, culture, network = site.towns[index], plan.survey, plan.culture, plan.network
    yards = Yards(survey)
    _furnish(town, plan, yards)
    unshown = [good for good in town.goods if not _show(ware_of(good), town, plan, yards)]
    has_casks = VINES in map(ware_of, town.goods) and _show("barrels", town, plan, yards)
    houses, doors = site_houses(survey, network, culture, town.houses, plan.radius)
    if houses.plots.count < FEWEST_HOUSES:
        return None
    needed = plan.needed_streets(doors, joined([plan.landmark.plots, *yards.plots]))
    survey.set_streets(network, needed)
    buildings = joined([houses.plots, plan.landmark.plots])
    floors = np.append(houses.levels, plan.landmark.levels)
    survey.terrain = survey.terrain.regraded(cut_into_slope(survey, buildings, floors))
    wall = _wall(survey) if town.walled else walls.NO_WALL

    has_vines, green = VINES in map(ware_of, town.goods), town.houses * culture.layout.gardens
    field_count = min(1 + town.houses // HOUSES_TO_A_FIELD, MOST_FIELDS)
    vineyards = farmland.site_fields(survey, network, (field_count + 1) * has_vines)
    has_vineyard = has_vines and yards.add(VINES, farmland.vine_rows(survey, vineyards))
    if has_vines and not has_vineyard and not has_casks:
        unshown += [good for good in town.goods if ware_of(good) == VINES]
    fields = farmland.site_fields(survey, network, field_count)
    garden_count = min(round(green * GARDENS_TO_A_HOUSE), MOST_GARDENS)
    gardens = farmland.site_among_houses(
        survey, houses.plots, farmland.KITCHEN_GARDEN, garden_count
    )
    tree_count = round(green * TREES_TO_A_HOUSE)
    trees = farmland.site_among_houses(survey, houses.plots, farmland.TREE_PLOT, tree_count)

    ships = moor(survey, plan.waterfront, culture, town.houses, town.houses >= HAMLET)
    wares, farmed = yards.lots(), joined([fields, vineyards, gardens])
    grown = GrownTown(
        recipe=town,
        market=plan.market,
        outlook=plan.outlook,
        houses=houses,
        landmark=plan.landmark,
        ships=ships,
        wares=wares,
        streets=tuple(network.lines(needed & ~network.points.is_laid)),
        waterfront=plan.waterfront,
        wall=wall,
        fields=farmed,
        wear=wear_of(plan, buildings, wares.plots, farmed),
    )
    _report(f"towns.{index}", grown, unshown)
    decks = plan.waterfront.decks if plan.waterfront else NO_PLOTS
    solid = joined([buildings, wares.plots, ships.plots, decks, _wall_plots(wall)])
    instances = town_instances(grown, culture, survey.terrain, survey.seed)
    return Placed(
        numbered(instances + townsfolk(site, grown, survey), index),
        clearings_of(grown, solid),
        (grown, *map(Lot, solid.footprints())),
        survey.terrain.height,
        farmland.planted(trees, town.tree, plant_design(site, town.tree).height),
        farmland.sown(fields, town.crop, farmland.FIELD_ROWS)
        + farmland.sown(gardens, town.crop, farmland.GARDEN_ROWS),
    )


def _spot(plan: Groundwork, purpose: str) -> Floats:
    """Somewhere along the town's front."""
    aside = plan.survey.chance(purpose).between(-1, 1) * plan.radius * YARD_SPREAD
    return plan.market.fronts[0] + left_of(plan.outlook) * aside


def _furnish(town: SiteTown, plan: Groundwork, yards: Yards) -> None:
    ornaments = plan.culture.layout.ornaments
    stalls = (2 + town.houses // HOUSES_TO_A_STALL) * (town.houses >= HAMLET)
    yards.fill_market(plan.market, ornaments[:1], stalls)
    for ornament in ornaments[1:]:
        yards.line_streets(ornament, 1, plan.network, plan.market.fronts[0], plan.outlook)
    if plan.waterfront:
        has_wharf = plan.culture.layout.waterfront != "beach"
        cargo = {"crane": town.houses // HOUSES_TO_A_CRANE * has_wharf, "nets": 1}
        cargo |= dict.fromkeys(
            ("barrels", "crates"), (town.houses // HOUSES_TO_A_WARE + 1) * has_wharf
        )
        for ware, count in cargo.items():
            yards.line_streets(ware, count, plan.network, _spot(plan, ware), plan.outlook)


def _show(ware: str, town: SiteTown, plan: Groundwork, yards: Yards) -> bool:
    """Vines wait until the fields are laid out. What needs more level ground goes in crates."""
    count, spot = FEWEST_WARES + town.houses // HOUSES_TO_A_WARE, _spot(plan, f"yard of {ware}")
    return ware == VINES or any(
        yards.line_streets(each, count, plan.network, spot, plan.outlook)
        for each in (ware, "crates")
    )


def _wall(survey: Survey) -> walls.Wall:
    """Round all that has a plot so far."""
    turn = survey.chance("wall").between(0, 360)
    within = survey.register.taken.corners().reshape(-1, 2)
    joints, is_corner = walls.outline_round(within, turn)
    land, streets = (survey.district.at(grid, joints) for grid in (survey.vacant, survey.streets))
    terrain = survey.terrain
    is_steep = terrain.at(terrain.slope, joints) > walls.STEEPEST
    nearest = within[span(joints[:, None] - within).argmin(1)]
    is_steep |= (
        terrain.ground(joints) - terrain.ground(nearest) > span(joints - nearest) * walls.CLIFF_TOP
    )
    wall = walls.wall_along(joints, is_corner, np.where(is_steep, -1, land), streets)
    survey.register.add(_wall_plots(wall).widened(walls.TOWER_WIDTH / 2))
    return wall


def _wall_plots(wall: walls.Wall) -> Plots:
    return joined([NO_PLOTS, *(plots_along(run, walls.THICKNESS) for run in wall.runs)])


def _report(path: str, town: GrownTown, unshown: list[str]) -> None:
    asked, made = town.recipe.houses, town.houses.plots.count
    if made < asked:
        notify(
            f"{path}: {made} of {asked} houses fit on the dry, gentle ground that can be reached"
            " from its market."
        )
    lacking = [f"its {quote(good)}" for good in unshown]
    lacking += ["its landmark"] * (asked >= HAMLET and not town.landmark.plots.count)
    lacking += ["its wall"] * (town.recipe.walled and not town.wall.runs)
    if lacking:
        notify(f"{path} has no room for {listed(lacking)}.")
