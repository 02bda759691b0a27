"""What is in the water: beds of reeds and lilies, rocks, boats and wildfowl."""

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import draws_for, grown, steps_from
from seedscape.media.pixels.levels.flora import Flora, is_animal, is_low, wild_rows
from seedscape.media.pixels.levels.placed import cells_of
from seedscape.media.pixels.levels.props import AWASH
from seedscape.media.pixels.levels.standing import Floor, spaced, window_of
from seedscape.media.pixels.levels.survey import Survey

BED_GAP, STACK_GAP, BOAT_GAP, ANIMAL_GAP = {"shallows": 7, "water": 10}, 24, 50, 14  # cells
BED_CHANCE = 0.55  # that a cell in a bed has a plant
STACKS_FROM, STACKS_TO, BOATS_FROM = 4, 11, 6  # cells from the shore
STACK = (("boulders", 1, 3), ("boulder", 2, -3))  # what stands about one, to its south and east


def plant_beds(floor: Floor, survey: Survey, footing: str, unfit: Flags) -> None:
    flora = Flora(floor.kinds, survey, lambda each: is_low(each) and each.stands_on == footing)
    order = draws_for(survey.seed, "beds", survey.shape)
    for cell in spaced(grown(flora.grows) & ~unfit, BED_GAP[footing], order):
        for at in floor.cells_near(*cell, 1):
            if order[at] < BED_CHANCE and floor.fits(flora.kind(at), *at, unfit):
                floor.set_down_astray(flora.kind(at), *at)


def place_offshore(floor: Floor, survey: Survey, unfit: Flags, has_rocks: bool) -> None:
    """Stacks in the sea, and a boat on any wide water."""
    wilds, order = floor.kinds.setting.wilds, draws_for(survey.seed, "offshore", survey.shape)
    room = steps_from(unfit | ~survey.inland(1))
    if survey.is_left_wild:
        for cell in spaced(room > BOATS_FROM, BOAT_GAP, order + room // STACKS_TO):
            floor.set_down(floor.kinds.prop(wilds.boat), *cell)
    is_clear = (
        (room > STACKS_FROM) & (room < STACKS_TO) & (steps_from(floor.covered) > STACKS_FROM * 2)
    )
    for number, (row, column) in enumerate(
        spaced(is_clear & survey.sea & has_rocks, STACK_GAP, order)
    ):
        for name, south, east in ((("crag", "tor")[number % 2], 0, 0), *STACK):
            floor.set_down(
                floor.kinds.prop(AWASH + name, number // 2 + row), row + south, column + east
            )


def place_animals(floor: Floor, survey: Survey, unfit: dict[str, Flags]) -> None:
    """The site's own. Those that keep to fresh water are not put to sea."""
    table = wild_rows(survey, lambda each: is_animal(each) and "person" not in each.name)
    crowded = grown(floor.covered) | survey.sea
    for index, turn, cell in zip(
        table.asset.tolist(), table.turn.tolist(), cells_of(survey, table), strict=True
    ):
        asset = table.assets[index]
        if not (crowded[cell] or unfit[asset.stands_on][cell]):
            crowded[window_of(Rect(0, 0, 1, 1), *cell, ANIMAL_GAP)] = True
            floor.set_down(floor.kinds.number_of(index, asset, turn), *cell)
