"""A town as assets and instances. Its houses are a few siblings of each design, used many times."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Floats, Integers, vectors
from seedscape.basics.chance import Seed, derive
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import NO_INSTANCES, InstanceTable, Origin
from seedscape.growth.land.compass import bearing_of
from seedscape.growth.props import townworks
from seedscape.growth.props.buildings import grow_building
from seedscape.growth.props.plans import ground_plan
from seedscape.growth.props.wares import WareColours, grow_ware
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.towns import walls
from seedscape.growth.sites.towns.housing import DEEPEST_CUT, FOUNDATION, LANDMARK_FOUNDATION
from seedscape.growth.sites.towns.moorings import are_boats
from seedscape.growth.sites.towns.records import GrownTown, Lots
from seedscape.growth.sites.towns.waterfront import DECK_HEIGHT, PIER_STEP, PIER_WIDTH, WHARF_WIDTH
from seedscape.recipes.culture import Culture

HOUSE_SIBLINGS, STALL_SIBLINGS = 4, 3
NUMBERS_TO_A_TOWN = 1000
BAYS_TO_A_PIECE = 4  # of a wharf; each piece is an asset, which a renderer can cull


def town_instances(
    town: GrownTown, culture: Culture, terrain: Terrain, seed: Seed
) -> InstanceTable:
    flag = town.recipe.flag

    def building(name: str, sibling: int, foundation: float) -> Asset:
        design = culture.designs[name]
        design = structs.replace(design, seed=derive(seed, name, sibling), flag_colour=flag)
        if name in culture.houses:
            walls = (design.wall_colour, *culture.wall_colours)
            roofs = (design.roof_colour, *culture.roof_colours)
            turn = sibling + culture.houses.index(name) * HOUSE_SIBLINGS
            design = structs.replace(
                design, wall_colour=walls[turn % len(walls)], roof_colour=roofs[turn % len(roofs)]
            )
        if design.form == "ship" and sibling:
            masts = tuple(structs.replace(each, furled=True) for each in design.ship.masts)
            design = structs.replace(design, ship=structs.replace(design.ship, masts=masts))
        asset: Asset = grow_building(design)
        if foundation:
            asset = townworks.on_foundation(asset, ground_plan(design), foundation, culture.stone)
        return replace(asset, name=name, record={"form": design.form, "design": name})

    def ware(name: str, sibling: int) -> Asset:
        roof = culture.designs[culture.houses[0]].roof_colour
        colours = WareColours(culture.timber, culture.stone, flag, roof)
        return replace(grow_ware(name, derive(seed, name, sibling), colours), record={"ware": name})

    def siblings(lots: Lots, count: int | Integers) -> Integers:
        return (random_at(lots.plots.middle, 0) * count).astype(np.intp)

    stalls = np.array([STALL_SIBLINGS if name == "stall" else 1 for name in town.wares.names])
    works = list(_works(town, culture, terrain))
    table = (
        _instances(
            town.houses,
            siblings(town.houses, HOUSE_SIBLINGS),
            partial(building, foundation=FOUNDATION + DEEPEST_CUT),
        )
        + _instances(
            town.landmark,
            siblings(town.landmark, 1),
            partial(building, foundation=LANDMARK_FOUNDATION),
        )
        + _instances(town.ships, _are_furled(town), partial(building, foundation=0))
        + _instances(town.wares, siblings(town.wares, stalls[town.wares.picks]), ware)
        + InstanceTable.one_of_each([each[0] for each in works], [each[1] for each in works])
    )
    return table


def numbered(table: InstanceTable, town: int) -> InstanceTable:
    """Its assets are numbered apart from the site's own, and from other towns'."""
    numbers = enumerate(table.assets, (town + 1) * NUMBERS_TO_A_TOWN)
    return replace(table, assets=tuple(replace(each, number=number) for number, each in numbers))


def _are_furled(town: GrownTown) -> Integers:
    """1 for all but each design's last ship or last two boats, which lie out from the piers."""
    picks = town.ships.picks
    is_last = np.append(picks[1:] != picks[:-1], True)[: len(picks)]
    return (~is_last & ~np.roll(is_last & are_boats(town.ships.plots.half_length), -1)).astype(
        np.intp
    )


def _instances(lots: Lots, sibling: Integers, grow: Callable[[str, int], Asset]) -> InstanceTable:
    plots = lots.plots
    if not plots.count:
        return NO_INSTANCES
    pairs, asset = np.unique(np.stack([lots.picks, sibling], 1), axis=0, return_inverse=True)
    return InstanceTable(
        assets=tuple(grow(lots.names[pick], sibling) for pick, sibling in pairs.tolist()),
        asset=asset.ravel(),
        at=vectors(plots.middle[:, 0], lots.levels, plots.middle[:, 1]),
        turn=(90 - bearing_of(plots.ahead)) % 360,
        scale=np.ones(plots.count),
        origin=np.full(plots.count, Origin.GROUP),
    )


def _works(town: GrownTown, culture: Culture, terrain: Terrain) -> Iterator[townworks.Piece]:
    """Those that are built to fit their place."""
    layout = culture.layout
    materials = townworks.Materials(
        culture.stone, culture.timber, culture.designs[culture.houses[0]].roof_colour
    )

    def on_ground(places: Floats) -> Floats:
        return vectors(places[..., 0], terrain.ground(places), places[..., 1])

    if front := town.waterfront:
        is_stone = layout.waterfront == "stone"
        level, height = front.level, DECK_HEIGHT
        for first in range(0, len(front.wharf) - 1, BAYS_TO_A_PIECE):
            edges = townworks.edges_of(front.wharf, WHARF_WIDTH)[
                first : first + BAYS_TO_A_PIECE + 1
            ]
            yield townworks.deck("wharf", on_ground(edges), level, height, is_stone, materials)
        for number, pier in enumerate(front.piers):
            edges = on_ground(townworks.edges_of(pier, PIER_WIDTH))
            yield townworks.deck(
                "pier", edges, level, height - PIER_STEP, is_stone and not number, materials
            )
    wall, sizes = town.wall, (walls.THICKNESS, walls.TOWER_WIDTH)
    for run in wall.runs:
        is_own = (wall.towers[:, None, 0] == run).all(2).any(1)
        towers = wall.towers[is_own]
        gates = wall.gates[(wall.gates[:, 0] == run[-1]).all(1)]
        yield townworks.town_wall(
            on_ground(run),
            on_ground(towers[:, 0]),
            bearing_of(towers[:, 1]),
            on_ground(gates),
            sizes,
            layout.wall,
            materials,
        )
