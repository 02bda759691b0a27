"""What makes a town lived in: its paving, its market, its quay's cargo and its houses' yards."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.levels.cells import draws_for, grown, opened, shifted, without_specks
from seedscape.media.pixels.levels.houses import House
from seedscape.media.pixels.levels.placed import cells_of, is_ware, kinds_of
from seedscape.media.pixels.levels.standing import Floor, spaced
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.top_down.glyphs import glyph_file

PAVING_REACH, LEAST_PAVING = 2, 20  # cells past the site's own; of one stretch
CARGO = ("crate", "barrel", "crate", "sacks", "barrel", "jars", "barrel")
SET_OUT = ("stall", "barrels", "crates", "sacks", "jars", "bales", "nets")  # wares, as cargo
BY_A_WALL = ("barrel", "woodpile", "crate", "jars", "sacks")
ABOUT_A_FARM = (  # each with its south and east, from a door
    (("woman", 1, 2), ("hen", 1, -3), ("hen", 2, -4)),
    (("farmer", 1, -2), ("hen", 1, 4)),
)
# In cells: between those of each kind, and how far a ware may be moved.
CARGO_GAP, BOLLARD_GAP, LAMP_GAP, STALL_GAP, WARE_REACH = 4, 3, 9, 3, 6
LEAST_MARKET, MOST_STALLS = 5, 4  # cells across; in one


def paved(survey: Survey, paths: Flags) -> Flags:
    """The paths that lie where the site has paving, and the slivers between them."""
    boxes = np.zeros_like(paths)
    for window in ndimage.find_objects(ndimage.label(survey.town_ground[0])[0]):
        boxes[window] = True
    # Paving never gives way to earth along a street's middle.
    paving = paths & grown(paths & boxes & survey.in_town, PAVING_REACH)
    paving = ~without_specks(opened(~paving, 2), LEAST_PAVING * 2)
    return without_specks(paving, LEAST_PAVING)


def set_out_markets(floor: Floor, markets: Flags) -> None:
    """Before any way is laid: a row of stalls along the north side, with their goods."""
    for rows, columns in ndimage.find_objects(ndimage.label(opened(markets, LEAST_MARKET))[0]):
        pitches = np.flatnonzero(markets[rows.start : rows.start + 2, columns].all(0))[1:-1]
        for number, column in enumerate(pitches[::STALL_GAP][:MOST_STALLS].tolist()):
            _try(floor, "stall", number, rows.start + 1, columns.start + column, ~markets)


def place_wares(floor: Floor, survey: Survey, unfit: Flags) -> None:
    """A town's others, near their own places."""
    table = survey.site.instances.select(lambda each: is_ware(each) and each.name not in SET_OUT)
    cells = cells_of(survey, table)
    for index, kind, cell in zip(table.asset, kinds_of(floor, table), cells, strict=True):
        name = table.assets[index].name
        own = floor.kinds.prop(name) if name in glyph_file().glyphs else kind
        floor.set_down_clear(own, cell, WARE_REACH, unfit)


def furnish_quays(floor: Floor, decks: Flags, water: Flags, unfit: Flags) -> None:
    """Bollards line the water, and cargo is stacked along the back."""
    is_brink = decks & shifted(water & ~decks, 0, -1)
    for row, column in spaced(is_brink & ~unfit, BOLLARD_GAP):
        floor.set_down(floor.kinds.prop("bollard"), row, column, (0, 1))
    goods, unfit = cycle(CARGO), unfit | ~decks | is_brink
    for row, column in spaced(opened(decks, 3) & ~unfit, CARGO_GAP):
        for south, east in ((0, 0), (0, 1), (1, 0), (0, 2))[: 3 + column % 2]:
            _try(floor, next(goods), 0, row + south, column + east, unfit)


def furnish_yards(floor: Floor, survey: Survey, houses: Sequence[House], unfit: Flags) -> None:
    """Flowers under the windows, a bush at one corner, and stores against the other wall."""
    draws = draws_for(survey.seed, "yards", survey.shape)
    bush = "agave" if floor.kinds.setting.climate in ("desert", "savanna") else "box-bush"
    for number, ((row, column), base) in enumerate(houses):
        west, east = column + base.left, column + base.left + base.width - 1
        sides = (west - 1, east + 1)[:: 1 if draws[row, column] < 0.5 else -1]
        _try(floor, bush, number, row - 1, sides[0], unfit)
        _try(floor, bush, number + 1, row - 2, sides[0], unfit)
        _try(floor, BY_A_WALL[number % len(BY_A_WALL)], 0, row - 1, sides[1], unfit)
        if not survey.in_town[row, column]:
            for name, south, east in ABOUT_A_FARM[number % 2]:
                _try(floor, name, east, row + south, column + east, unfit)
        for at in (column - 2, column + 2) if number % 3 else range(west, east + 1):
            name = "flower-tub" if number % 3 else ("red-flowers", "white-flowers")[number % 2]
            _try(floor, name, number, row, at, unfit, -1 if number % 3 else 1.7)


def furnish_farms(floor: Floor, fields: Flags, unfit: Flags) -> None:
    """A scarecrow in every other field, and hay beside it."""
    for number, (rows, columns) in enumerate(ndimage.find_objects(ndimage.label(fields)[0])):
        middle = rows.stop - 1, (columns.start + columns.stop) // 2
        if number % 2 == 0 and fields[middle]:
            floor.set_down(floor.kinds.prop("scarecrow", number), *middle, (0, 2.4))
            floor.set_down_clear(
                floor.kinds.prop("haystack"), (rows.start, columns.stop + 1), 3, unfit
            )


def light_streets(floor: Floor, paving: Flags, unfit: Flags) -> None:
    verges = shifted(paving, 0, -1) & ~unfit & ~grown(floor.covered)
    for row, column in spaced(verges, LAMP_GAP):
        floor.set_down(floor.kinds.prop("lamp"), row, column, (0, 1))


def _try(
    floor: Floor, name: str, sibling: int, row: int, column: int, unfit: Flags, south: float = 0
) -> None:
    kind = floor.kinds.prop(name, sibling)
    is_inside = 0 <= row < unfit.shape[0] and 0 <= column < unfit.shape[1]
    if is_inside and floor.fits(kind, row, column, unfit):
        floor.set_down(kind, row, column, (0, south))
