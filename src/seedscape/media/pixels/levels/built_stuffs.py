"""The roles of a house's materials in a palette, where its roof and walls must not merge."""

from collections.abc import Sequence

from seedscape.growth.assets.asset import Asset
from seedscape.growth.props.grown import GrownBuilding
from seedscape.media.pixels.levels.stuffs import Stuff, as_stuff, as_wall, is_within
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.recipes.structure import BuildingDesign

# A palette has one run of browns and brick reds, which a roof and its walls cannot share.
BROWN_ROOF, BROWN_WALL = ((0.3, 0.5), (0.04, 0.2), (20, 80)), ((0.3, 0.68), (0.04, 0.2), (20, 80))
SHINGLES, LOGS = Stuff(PixelMaterial("#6c6a70"), "shingles"), as_stuff(PixelMaterial("#a8743f"))
SLATY = (0.42, 0.58), (0.02, 0.095), (240, 285)  # Its nearest colour would be a stone wall's.
SLATE = Stuff(PixelMaterial("#5a6488"), "slate")
WOODEN = ("logs", "boards")


def built_stuffs(
    asset: Asset, materials: Sequence[PixelMaterial], is_snowy: bool
) -> tuple[Stuff, ...]:
    if isinstance(asset, GrownBuilding):
        return tuple(_of_house(each, asset.recipe, is_snowy) for each in materials)
    return tuple(map(as_stuff, materials))


def _of_house(material: PixelMaterial, design: BuildingDesign, is_snowy: bool) -> Stuff:
    stuff, wallings = as_stuff(material), {each.walling for each in design.blocks}
    if material.colour == design.wall_colour:
        if "plaster" in wallings:
            return as_wall(material, is_snowy)
        return LOGS if stuff.role == "thatch" and wallings.intersection(WOODEN) else stuff
    if material.colour != design.roof_colour:
        return stuff
    is_darker = material.tint[1] < 0  # as some of its slates are
    if any(each.roofing == "thatch" for each in design.blocks):
        return stuff._replace(may_darken="plaster" in wallings)
    if is_within(material.colour, BROWN_ROOF) and is_within(design.wall_colour, BROWN_WALL):
        return SHINGLES._replace(is_darker=is_darker)
    if is_within(material.colour, SLATY):
        return SLATE._replace(is_darker=is_darker)
    return stuff
