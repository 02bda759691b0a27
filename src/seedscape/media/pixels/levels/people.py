"""A site's people: anglers at the water's edge, and townsfolk in the streets."""

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import draws_for, grown, shifted
from seedscape.media.pixels.levels.placed import cells_of
from seedscape.media.pixels.levels.standing import Floor, spaced, window_of
from seedscape.media.pixels.levels.survey import Survey

ANGLER = "person-angler"
ANGLER_REACH, ANGLER_GAP, TOWNSFOLK_GAP = 6, 14, 6  # cells
TOWNSFOLK = ("man", "woman", "farmer", "woman")


def place_people(floor: Floor, survey: Survey, streets: Flags, unfit: Flags, water: Flags) -> None:
    """An angler faces water to the east or west, or else stays at home."""
    anglers = survey.site.instances.select(lambda asset: asset.name == ANGLER)
    ahead = ~grown(~water, 0, north=1, south=1)
    facing = {east: shifted(ahead, -east, 0) & shifted(ahead, -east * 2, 0) for east in (1, -1)}
    is_free = (facing[1] | facing[-1]) & ~unfit & ~floor.taken
    for cell in cells_of(survey, anglers):
        if at := next((at for at in floor.cells_near(*cell, ANGLER_REACH) if is_free[at]), None):
            floor.set_down(floor.kinds.prop(ANGLER, int(not facing[1][at])), *at)
            is_free[window_of(Rect(0, 0, 1, 1), *at, ANGLER_GAP)] = False
    if survey.site.recipe.life.on:
        is_free = streets & ~grown(floor.covered, 1, south=1)
        order = draws_for(survey.seed, "townsfolk", survey.shape)
        for number, cell in enumerate(spaced(is_free, TOWNSFOLK_GAP, order)):
            floor.set_down(floor.kinds.prop(TOWNSFOLK[number % len(TOWNSFOLK)], number), *cell)
