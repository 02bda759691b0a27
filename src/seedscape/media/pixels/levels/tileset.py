"""All of a level's tiles, whether or not it has a use for them. Levels of a kind share them."""

from functools import lru_cache
from typing import NamedTuple

from seedscape.basics.arrays import Integers
from seedscape.growth.sites.climate import is_snowy_winter
from seedscape.media.pixels.levels.bridges import add_bridge_shadows
from seedscape.media.pixels.levels.cliffs import CliffTiles, add_cliffs
from seedscape.media.pixels.levels.climates import base_of, has_ferns, has_rank_ground
from seedscape.media.pixels.levels.falls import FallTiles, add_falls
from seedscape.media.pixels.levels.paints import paints_of, stone_of
from seedscape.media.pixels.levels.rock import Look
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.swells import add_swells
from seedscape.media.pixels.levels.terrains import (
    STYLES,
    Land,
    add_blossoms,
    add_corner_shadows,
    add_ground,
    add_shadow,
    add_tier,
    style_of,
)
from seedscape.media.pixels.levels.water import (
    add_channel,
    add_deep_water,
    add_surf,
    add_water,
    add_waves,
)
from seedscape.media.pixels.levels.works import WorkTiles, add_works
from seedscape.recipes.site import Site


class LevelTiles(NamedTuple):
    """The sheet, and tables of the tiles that are not of its terrains."""

    sheet: TileSheet
    swells: dict[str, list[Integers]]  # by ground
    blossoms: Integers
    slopes: Integers  # of the sea, by step and variant
    waves: list[Integers]
    cliffs: CliffTiles
    falls: FallTiles
    works: WorkTiles
    bridge_shadows: Integers
    corner_shadows: Integers  # on undergrowth


def tiles_for(site: Site, side: int, has_palette: bool) -> LevelTiles:
    look = Look(stone_of(site) == "sandstone", is_snowy_winter(site))
    is_icy = look.is_snowy and site.ground.ice
    land = Land(base_of(site), look.is_snowy, has_palette, has_ferns(site) or has_rank_ground(site))
    return _drawn(side, tuple(paints_of(site)), land, look, is_icy)


@lru_cache(maxsize=2)
def _drawn(side: int, paints: tuple[str, ...], land: Land, look: Look, is_icy: bool) -> LevelTiles:
    sheet, swells, base = TileSheet(side, paints), {}, land.base
    for name in STYLES:
        add_ground(sheet, name, style_of(name, land))
    for name, like in {base: base, "upland": base, "highland": base, "snowcap": "snow"}.items():
        if name != base:
            add_tier(sheet, name, style_of(like, land))
        add_shadow(sheet, name)
        swells[name] = add_swells(sheet, name, "snow" if look.is_snowy else like, land.has_palette)
    add_shadow(sheet, "undergrowth")
    add_water(sheet, is_icy)
    add_surf(sheet)
    slopes = add_channel(sheet)
    add_deep_water(sheet)
    return LevelTiles(
        sheet,
        swells,
        add_blossoms(sheet, base),
        slopes,
        add_waves(sheet),
        add_cliffs(sheet, look),
        add_falls(sheet),
        add_works(sheet),
        add_bridge_shadows(sheet),
        add_corner_shadows(sheet, "undergrowth"),
    )
