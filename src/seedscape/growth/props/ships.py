"""A ship, from the solids in ships.toml."""

from seedscape.growth.assets.asset import Asset, solid_asset
from seedscape.growth.props.fittings import Flag, Sail
from seedscape.growth.props.shapes import SolidRow, read_shapes, solids_of
from seedscape.recipes.fields import Record
from seedscape.recipes.structure import BuildingDesign


class ShipFile(Record, frozen=True):
    colours: dict[str, str]
    solids: tuple[SolidRow, ...]
    sails: tuple[Sail, ...]
    flag: Flag


def grow_ship(design: BuildingDesign) -> Asset:
    ship = read_shapes("ships.toml", ShipFile)
    own = {"hull": design.wall_colour, "flag": design.flag_colour, "sail": design.sail_colour}
    colours = ship.colours | own
    solids = [*solids_of(ship.solids, colours), *ship.flag.solids(colours)]
    solids += [solid for sail in ship.sails for solid in sail.solids(colours)]
    lit = [x._replace(role="window") if x.colour == colours["glass"] else x for x in solids]
    return solid_asset("ship", "buildings", lit, stands_on="water")
