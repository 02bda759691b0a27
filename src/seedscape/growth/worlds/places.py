"""The recipe's own places, and names for the world's seas, rivers, lakes and ranges."""

from dataclasses import replace
from typing import cast, get_args

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.errors import SeedscapeError, fold, quote
from seedscape.basics.notices import notify
from seedscape.growth.worlds.landmarks import Survey
from seedscape.growth.worlds.names import Namer
from seedscape.growth.worlds.records import Faction, GrownWorld, Landmark, LandmarkKind, Place, Town
from seedscape.growth.worlds.settling import nearest_cell
from seedscape.recipes.world import OwnPlace, World

FORMS: dict[LandmarkKind, tuple[str, ...]] = {
    "sea": ("{} Sea", "Sea of {}", "{} Deep"),
    "river": ("{} River",),
    "lake": ("Lake {}",),
    "range": ("{} Mountains", "{} Range", "{} Heights"),
}
# Fractions of the map's longer side. A river or lake may be this far from the cell that names it.
# A made-up sea gives way to one of the recipe's that is this near, or within its open water.
NEAR_ENOUGH, SAME_SEA = 0.01, 0.08
RULER_CELLS = 256  # The nearest realm is looked for on a grid of about so many rows.
POPULATIONS = {"village": 1200, "town": 5000, "city": 18_000}
AFLOAT = ("wreck", "treasure", "ruin", "lighthouse")  # No one is told if these stand in water.


def check_places(world: World) -> None:
    named: dict[str, int] = {}
    for index, place in enumerate(world.places):
        if not fold(place.name):
            raise SeedscapeError(f"places.{index}.name is blank. Give the place a name.")
        if (first := named.setdefault(fold(place.name), index)) != index:
            raise SeedscapeError(
                f"places.{index}.name: {quote(place.name)} is places.{first}'s name too."
            )
        if place.sign == "realm" and place.secret:
            raise SeedscapeError(f"places.{index}.secret: a realm's name cannot be secret.")


def with_names(world: GrownWorld, first_realm: Integers) -> GrownWorld:
    """Names go by `first_realm`, which no pin has changed, so they outlast any conquest."""
    survey, (rows, columns) = Survey(world), world.sea.shape
    places, own, factions = [], list[Landmark](), list(world.factions)
    taken = {fold(each.name) for listed in (world.ports, world.towns) for each in listed}
    for index, place in enumerate(world.recipe.places):
        subject = f"places.{index}.cell: {list(place.cell)}"
        if place.cell[0] >= columns or place.cell[1] >= rows:
            raise SeedscapeError(
                f"{subject} is off the map, which ends at {[columns - 1, rows - 1]}."
            )
        if place.sign == "realm":
            _name_realm(factions, first_realm, place, subject)
            continue
        if fold(place.name) in taken:
            notify(f"places.{index}.name: a port or town is named {quote(place.name)} too.")
        if place.sign in get_args(LandmarkKind):
            own.append(_own_landmark(survey, place, own, subject))
            continue
        if place.sign not in AFLOAT and not np.isnan(world.water[place.cell[::-1]]):
            notify(f"{subject} is under water. The {place.sign} {quote(place.name)} stays there.")
        places.append(Place(place.name, place.sign, place.cell, place.secret))
    made_up = [
        each
        for each in _made_up(world, survey, first_realm)
        if not any(_is_same(each, other, survey.side) and not other.secret for other in own)
        and not any(fold(each.name) == fold(place.name) for place in world.recipe.places)
    ]
    return replace(
        world, factions=tuple(factions), places=tuple(places), landmarks=(*own, *made_up)
    )


def as_town(world: GrownWorld, place: Place) -> Town | None:
    """If people live there, they are of the realm that holds it, or else of the nearest port."""
    if place.sign not in POPULATIONS:
        return None
    faction = ruler_near(world.realm, place.cell)
    return Town(place.name, faction, place.cell, POPULATIONS[place.sign])


def _made_up(world: GrownWorld, survey: Survey, realm: Integers) -> list[Landmark]:
    taken = (each.name for listed in (world.ports, world.towns, world.factions) for each in listed)
    namer, landmarks = Namer(world.recipe, taken), []
    for kind, forms in FORMS.items():
        for index, found in enumerate(survey.greatest(kind)):
            tongue = index if kind == "sea" else ruler_near(realm, found.cell)
            name = forms[index % len(forms)].format(namer.name(tongue, kind, index))
            landmarks.append(found._replace(name=name))
    return landmarks


def ruler_near(realm: Integers, cell: tuple[int, int]) -> int:
    """The faction that holds the cell, or else the nearest land that is held."""
    if realm[cell[::-1]] < 0:
        step = max(len(realm) // RULER_CELLS, 1)
        realm, place = realm[::step, ::step], (cell[0] / step, cell[1] / step)
        if realm.max() < 0:
            return 0
        column, row = nearest_cell(realm >= 0, place)
        cell = column, row
    return int(realm[cell[::-1]])


def _name_realm(factions: list[Faction], realm: Integers, place: OwnPlace, subject: str) -> None:
    if (index := int(realm[place.cell[::-1]])) < 0:
        advice = f" The nearest that is held is {nearest_cell(realm >= 0, place.cell)}."
        raise SeedscapeError(f"{subject} is in no realm.{advice if realm.max() >= 0 else ''}")
    if factions[index].realm != factions[index].name:
        raise SeedscapeError(
            f"{subject} is in the realm already named {quote(factions[index].realm)}."
        )
    factions[index] = factions[index]._replace(realm=place.name)


def _own_landmark(
    survey: Survey, place: OwnPlace, others: list[Landmark], subject: str
) -> Landmark:
    kind, cell = cast(LandmarkKind, place.sign), place.cell
    if not (cells := survey.cells_of(kind))[cell[::-1]]:
        what = "land" if kind == "range" else f"a {kind}"
        if not cells.any():
            raise SeedscapeError(f"{subject} is not on {what}, and this world has none.")
        column, row = nearest_cell(cells, cell)
        if max(abs(column - cell[0]), abs(row - cell[1])) > max(NEAR_ENOUGH * survey.side, 1):
            raise SeedscapeError(f"{subject} is not on {what}. The nearest is {[column, row]}.")
        cell = column, row
    found = survey.at(kind, cell)._replace(name=place.name, own=True, secret=place.secret)
    for other in others:
        if kind != "sea" and other.secret == found.secret and _is_same(other, found, survey.side):
            raise SeedscapeError(f"{subject} is on the {kind} already named {quote(other.name)}.")
    return found


def _is_same(first: Landmark, second: Landmark, side: int) -> bool:
    if first.kind != "sea" or second.kind != "sea":
        return (first.kind, first.cell) == (second.kind, second.cell)
    reach = max(SAME_SEA * side, first.breadth / 2)
    return bool(np.square(first.line - second.cell).sum(1).min() < reach * reach)
