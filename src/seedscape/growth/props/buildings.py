"""The solids of a building, quay or ship, from its form in buildings.toml and its recipe's colours.

A form is a fixed table of solids, plus whichever it asks for of a gabled house (houses.py) and a
jetty, sails and a flag (fittings.py). Every size is in that file: this one only puts them together.
"""

from functools import cache

from seedscape.growth.assets.asset import StandsOn
from seedscape.growth.assets.solids import Solid
from seedscape.growth.props.fittings import Flag, Jetty, Sail
from seedscape.growth.props.houses import gabled_house
from seedscape.growth.props.shapes import SolidRow, read_shapes, solids_of
from seedscape.recipes.fields import Record
from seedscape.recipes.site import Building, BuildingForm


class GroundPlan(Record, frozen=True):
    """Of its walls, deck or hull from above, in metres. The front is toward +X."""

    back: float
    front: float
    width: float
    is_round: bool = False


class Form(Record, frozen=True):
    radius: float  # of the ground that it needs
    plan: GroundPlan
    stands_on: StandsOn = "ground"  # a quay runs from the shore out over the shallows
    solids: tuple[SolidRow, ...] = ()
    storeys: int = 0  # of a gabled house that fills the plan
    jetty: Jetty | None = None
    sails: tuple[Sail, ...] = ()
    flag: Flag | None = None


class BuildingsFile(Record, frozen=True):
    colours: dict[str, str]
    forms: dict[BuildingForm, Form]


def form_named(name: BuildingForm) -> Form:
    return _buildings_file().forms[name]


def building_solids(building: Building) -> list[Solid]:
    """Facing +X, with the ground or the water at Y = 0."""
    form = form_named(building.form)
    own_colours = {"walls": building.walls, "roof": building.roof, "flag": building.flag}
    colours, plan = _buildings_file().colours | own_colours, form.plan
    solids = list(solids_of(form.solids, colours))
    if form.storeys:
        solids += gabled_house(plan.front - plan.back, plan.width, form.storeys, colours)
    if form.jetty:
        solids += form.jetty.solids(plan.front, colours)
    for sail in form.sails:
        solids += sail.solids(colours)
    if form.flag:
        solids += form.flag.solids(colours)
    return [
        each._replace(role="window") if each.colour == colours["glass"] else each for each in solids
    ]


@cache
def _buildings_file() -> BuildingsFile:
    return read_shapes("buildings.toml", BuildingsFile)
