"""A quay, from the solids in quays.toml."""

from seedscape.growth.assets.asset import Asset, solid_asset
from seedscape.growth.props.fittings import Flag, Jetty
from seedscape.growth.props.plans import ground_plan
from seedscape.growth.props.shapes import SolidRow, read_shapes, solids_of
from seedscape.recipes.fields import Record
from seedscape.recipes.structure import BuildingDesign


class QuayFile(Record, frozen=True):
    colours: dict[str, str]
    solids: tuple[SolidRow, ...]
    jetty: Jetty
    flag: Flag


def grow_quay(design: BuildingDesign) -> Asset:
    quay = read_shapes("quays.toml", QuayFile)
    colours = quay.colours | {"flag": design.flag_colour}
    solids = [*solids_of(quay.solids, colours), *quay.flag.solids(colours)]
    solids += quay.jetty.solids(ground_plan(design).front, colours)
    return solid_asset("quay", "buildings", solids, stands_on="shallows")
