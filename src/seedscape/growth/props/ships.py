"""A ship, made of the parts in `vessels`. Its bow is toward +X, and the water is at Y = 0."""

from seedscape.growth.assets.asset import Asset
from seedscape.growth.props.fittings import Workshop
from seedscape.growth.props.vessels.castles import build_cabin, build_castles
from seedscape.growth.props.vessels.ends import build_ends
from seedscape.growth.props.vessels.gear import fit_sides, join_hulls, stow_cargo
from seedscape.growth.props.vessels.loft import Loft
from seedscape.growth.props.vessels.masts import rig_ship
from seedscape.growth.props.vessels.planking import plank_hull
from seedscape.recipes.structure import BuildingDesign


def grow_ship(design: BuildingDesign) -> Asset:
    shop, loft = Workshop(), Loft(design)
    for offset in (-loft.offset, loft.offset) if loft.offset else (0.0,):
        with shop.placed((0, 0, offset)):
            plank_hull(shop, loft)
            build_ends(shop, loft)
            build_castles(shop, loft)
    for fit in (join_hulls, build_cabin, fit_sides, stow_cargo, rig_ship):
        fit(shop, loft)
    return shop.finished("ship", "buildings", stands_on="water")
