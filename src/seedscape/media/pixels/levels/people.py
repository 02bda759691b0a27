"""A site's people: anglers at the water's edge, and townsfolk in the streets."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.growth.assets.asset import Asset
from seedscape.growth.props.catalogue import animal_assets
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import draws_for, grown, shifted
from seedscape.media.pixels.levels.placed import cells_of
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.survey import Survey

ANGLER = "person-angler"
ANGLER_REACH, ANGLER_GAP, TOWNSFOLK_GAP = 6, 14, 6  # cells
BRINK_LEAN = 1.75  # An angler stands past the middle of a cell, so that the line falls in water.
COATS = ("#3f6fb5", "#c8452f", "#e3b236", "#7a4f9a", "#ebe2cc")


def is_angler(asset: Asset) -> bool:
    return asset.name == ANGLER


def place_people(floor: Floor, survey: Survey, streets: Flags, unfit: Flags, water: Flags) -> None:
    """An angler faces water to the east or west, or else stays at home."""
    table = survey.site.instances
    anglers = table.rows(table.per_instance(is_angler))
    ahead = ~grown(~water, 0, north=1, south=1)
    facing = {east: shifted(ahead, -east, 0) & shifted(ahead, -east * 2, 0) for east in (1, -1)}
    is_free = (facing[1] | facing[-1]) & ~unfit & ~floor.taken
    for number, cell in zip(anglers.asset.tolist(), cells_of(survey, anglers), strict=True):
        if at := next((at for at in floor.cells_near(*cell, ANGLER_REACH) if is_free[at]), None):
            turn, east = (0, 1) if facing[1][at] else (180, -1)
            kind = floor.kinds.number_of(number, anglers.assets[number], turn)
            floor.set_down(kind, *at, lean=(east * BRINK_LEAN, 0))
            is_free[window_of(Rect(0, 0, 1, 1), *at, ANGLER_GAP)] = False
    if survey.site.recipe.life.on:
        _place_townsfolk(floor, survey, streets & ~grown(floor.covered, 1, south=1))


def _place_townsfolk(floor: Floor, survey: Survey, is_free: Flags) -> None:
    person = next(each for each in animal_assets("person") if not is_angler(each))
    draws = draws_for(survey.seed, "townsfolk", survey.shape)
    for number, (row, column) in enumerate(np.argwhere(is_free)[draws[is_free].argsort()].tolist()):
        if is_free[row, column]:
            coat = number % len(COATS)
            kind = floor.kinds.number_of(COATS[coat], _dressed(person, COATS[coat]), coat % 2 * 180)
            floor.set_down(kind, row, column)
            is_free[window_of(Rect(0, 0, 1, 1), row, column, TOWNSFOLK_GAP)] = False


def _dressed(person: Asset, coat: str) -> Asset:
    """Its coat is its bulkiest part."""
    own = max(
        person.solids, key=lambda each: each.wide * each.tall * abs(each.end[1] - each.start[1])
    ).colour
    solids = (each._replace(colour=coat) if each.colour == own else each for each in person.solids)
    return replace(person, solids=tuple(solids))
