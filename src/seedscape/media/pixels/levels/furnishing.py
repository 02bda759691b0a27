"""Setting down all that stands on a level once its ways are laid, from the built to the wild."""

from collections.abc import Sequence

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.levels import placed, streets
from seedscape.media.pixels.levels.cells import grown
from seedscape.media.pixels.levels.covers import beach_of, covers_of
from seedscape.media.pixels.levels.houses import House
from seedscape.media.pixels.levels.landmarks import furnish_dead_ends
from seedscape.media.pixels.levels.people import place_people
from seedscape.media.pixels.levels.router import Ways
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces
from seedscape.media.pixels.levels.wild import Ground, place_wild
from seedscape.media.pixels.levels.woods import plant_woods, woods_of


def _unfit_for(terraces: Terraces, built: Structures, kept_clear: Flags) -> dict[str, Flags]:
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
    water, unfit = terraces.water, _unfit_for(terraces, built, kept_clear)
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
    if survey.is_left_wild:
        furnish_dead_ends(floor, paths, shut)
    is_walked = (paths & ~water | built.decks) & survey.in_town & ~terraces.cliffs
    place_people(floor, survey, is_walked, shut, ~unfit["shallows"] & water)


def furnish_wild(
    floor: Floor,
    survey: Survey,
    terraces: Terraces,
    built: Structures,
    ways: Ways,
    worked: Flags,
    clearings: Flags,
) -> dict[str, Flags]:
    """Woods, and all that lies between them, on the natural covers that it gives.

    `worked` are paths and fields.
    """
    water, cliffs = terraces.water, terraces.cliffs
    in_view = worked | _pictures(floor) | clearings
    in_view |= grown(water & cliffs) | grown(ways.crossed[0] | ways.crossed[1], 2)
    cleared = grown(in_view | built.walls | water)
    woods = woods_of(survey, floor.kinds.setting, cleared, clearings, water & ~survey.sea)
    covers = covers_of(survey, terraces, woods, worked | floor.taken)
    unfit = _unfit_for(terraces, built, ways.kept_clear | clearings)
    unfit["ground"] |= in_view | grown(worked)
    unfit["shallows"] |= ~(grown(~water) & grown(water)) | grown(worked) | floor.covered
    unfit["water"] |= grown(floor.covered, 2)
    plant_woods(floor, survey, woods, unfit["ground"] | grown(cliffs), in_view)
    place_wild(
        floor,
        survey,
        woods,
        Ground(unfit, in_view, water | cliffs | woods, water, beach_of(survey), covers),
    )
    return covers


def _pictures(floor: Floor) -> Flags:
    """The cells that what has been set down may hide."""
    cells = floor.taken.copy()
    for kind, x, y in floor.standing:
        cells[window_of(floor.stance(kind).picture, y // floor.tile, x // floor.tile)] = True
    return cells
