"""Setting down all that stands on a level once its ways are laid, from the built to the wild."""

from collections.abc import Sequence

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.levels import placed, streets
from seedscape.media.pixels.levels.cells import grown
from seedscape.media.pixels.levels.houses import House
from seedscape.media.pixels.levels.people import place_people
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces


def unfit_for(terraces: Terraces, built: Structures, kept_clear: Flags) -> dict[str, Flags]:
    """By what a thing stands on."""
    water, cliffs = terraces.water, terraces.cliffs
    shut = water | cliffs | built.fences | built.walls | built.decks | kept_clear
    afloat = ~water | grown(cliffs, 1, south=2) | built.decks | grown(kept_clear & water)
    return {
        "ground": shut,
        "shallows": (shut & ~water) | (water & afloat),
        "water": afloat | grown(~water),
    }


def furnish_settled(
    floor: Floor,
    survey: Survey,
    terraces: Terraces,
    built: Structures,
    houses: Sequence[House],
    kept_clear: Flags,
    trodden: dict[str, Flags],
) -> None:
    """Crops, what the recipe asks for, a town's wares, and people."""
    water, unfit = terraces.water, unfit_for(terraces, built, kept_clear)
    paths, shut = trodden["path"] | trodden["paving"], unfit["ground"]
    is_sown = placed.place_crops(floor, survey, built.fields)
    streets.place_wares(floor, survey, shut | built.fields)
    life = survey.site.recipe.life
    is_lived_in = life.on and ("person" in life.animals or bool(survey.site.towns))
    if is_lived_in:
        streets.furnish_yards(floor, survey, houses, shut | built.fields)
    placed.place_asked_for(floor, survey, ~is_sown, unfit)
    if is_lived_in:
        streets.furnish_farms(floor, built.fields, shut | paths | built.fields)
    streets.furnish_quays(floor, built.decks, water, kept_clear)
    streets.light_streets(floor, trodden["paving"] & survey.in_town, shut | paths | built.fields)
    is_walked = (paths & ~water | built.decks) & survey.in_town & ~terraces.cliffs
    place_people(floor, survey, is_walked, shut, ~unfit["shallows"] & water)


def pictures(floor: Floor) -> Flags:
    """The cells that what has been set down may hide."""
    cells = floor.taken.copy()
    for kind, x, y in floor.standing:
        cells[window_of(floor.stance(kind).picture, y // floor.tile, x // floor.tile)] = True
    return cells
