"""The things that a level adds to its site's own, by name."""

from dataclasses import replace
from functools import cache

from msgspec import structs

from seedscape.basics.colour import mixed
from seedscape.basics.looks import SNOW
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.planting import grow_siblings
from seedscape.growth.props.buildings import grow_building
from seedscape.growth.props.wares import WARES, WareColours, grow_ware
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.plans import places_file
from seedscape.media.pixels.levels.setting import Setting
from seedscape.media.pixels.levels.stuffs import LIMESTONE
from seedscape.media.pixels.levels.variants import variant_of
from seedscape.media.pixels.top_down import tufts
from seedscape.media.pixels.top_down.drawing import Drawing, awash
from seedscape.media.pixels.top_down.formations import FORMATIONS
from seedscape.media.pixels.top_down.glyphs import glyph, glyph_file
from seedscape.media.pixels.top_down.masonry import PLANS, RUINS, ruin
from seedscape.media.pixels.top_down.stones import BUILDS, formation
from seedscape.recipes.flower import Flower
from seedscape.recipes.loading import load
from seedscape.recipes.structure import BuildingDesign
from seedscape.recipes.tree import Tree

AWASH, FOAM = "awash-", "#e4f2fa"  # before a formation's, in the sea
DEAD = "dead-"  # before a tree's
MOSS, CLAY, DRESSED_STONE = "#5c9a40", "#c8703c", "#b0aca4"
CLOTHS = ("#c8452f", "#3f6fb5", "#8a4a9a")
MOSSINESS = {
    "temperate": 0.3,
    "boreal": 0.25,
    "alpine": 0.1,
    "tundra": 0.2,
    "marsh": 0.55,
    "jungle": 0.55,
}
SNOW_COVER = 0.85  # of a stone's top
# From spring to winter, each with its role in a palette.
STRAW = tuple((each, "tussocks") for each in ("#bca434", "#d0a034", "#cc9030", "#c09848"))
GRASS = (("#6cb844", "blades"), ("#62a83e", "blades"), *STRAW[1::2])
EARS = tuple((each, "") for each in ("#e0dc60", "#f0c850", "#e8b040", "#d0b880"))
HEATHER, RUST, HEATH_LEAVES = (
    ("#b8709c", "heather"),
    ("#a85838", "rust"),
    ("#3c7048", "dark-leaves"),
)
HEATHS = {"heath": (HEATHER, HEATHER, RUST, RUST), "ling": (HEATHER, HEATHER, HEATHER, RUST)}
WITHERED = ("#b08858", "twigs"), ("#d0e0f6", "crown-snow")
WHEAT = ("#3c8040", ""), ("#dcb044", "stalks"), ("#d89c3c", "stalks"), ("#c8a868", "stalks")
TUSSOCKS = {"tall-grass": GRASS, "dry-grass": STRAW}
TUFTS = (*TUSSOCKS, "wheat")
FLOWERS = {"white-flowers": "#ffffff", "red-flowers": "#e83838", "blue-flowers": "#5890f8"}
GROUND_COVER = (*TUFTS, *FLOWERS, *HEATHS)
SMALL_TUFT = 2  # the sibling for the edge of a drift
EYE = "#ffcc30"

_preset = cache(load)


@cache
def siblings_of(name: str) -> int:
    """Fewer of what is slow to paint."""
    if name in PLANS:
        return len(PLANS[name])
    if name.removeprefix(AWASH) in FORMATIONS:
        return len(BUILDS)
    is_varied = name in (*glyph_file().glyphs, *GROUND_COVER, *WARES, *places_file().houses)
    is_common = any(name == each.accent[0] for each in places_file().wilds.values())
    return 3 if is_varied else 1 + is_common


def prop_of(name: str, sibling: int, setting: Setting, tile: int) -> Drawing | Asset:
    if name.startswith(AWASH):
        return awash(
            formation(name.removeprefix(AWASH), sibling, (setting.stone, MOSS), 0, tile), FOAM
        )
    is_snowy = setting.is_snowy
    top, cover = (SNOW, SNOW_COVER) if is_snowy else (MOSS, MOSSINESS.get(setting.climate, 0))
    if name in glyph_file().glyphs:
        return glyph(name, sibling, is_snowy)
    if name in FORMATIONS:
        stone = CLAY if name == "termite-mound" else setting.stone
        return formation(name, sibling, (stone, top), cover, tile)
    if name in RUINS:
        stone = setting.stone if setting.climate == "desert" else LIMESTONE
        return ruin(name, sibling, (stone, top), cover)
    if name in GROUND_COVER:
        return _ground_cover(name, sibling, setting)
    if name in WARES:
        stone = mixed(DRESSED_STONE, setting.stone, 0.35)
        return grow_ware(
            name,
            sibling,
            WareColours(stone=stone, cloth=CLOTHS[sibling]),
        )
    design = places_file().houses.get(name) or _preset(name.removeprefix(DEAD))
    if isinstance(design, BuildingDesign):
        return replace(grow_building(variant_of(design, sibling)), name=name)
    assert isinstance(design, Tree | Flower)
    if name.startswith(DEAD):
        design = structs.replace(design, state="dead")
    return grow_siblings({name: design}, setting.season, [(name, sibling)])[0][0]


def _ground_cover(name: str, sibling: int, setting: Setting) -> Drawing:
    """Snow buries all but the stalks of tussocks and heath."""
    season = ("spring", "summer", "autumn", "winter").index(setting.season)
    if setting.climate == "jungle" and name != "wheat":  # Nothing withers there.
        season = min(season, 1)
    colours: tuple[str, ...]
    roles: tuple[str, ...]
    if name in FLOWERS:
        colours, roles = zip(GRASS[season], (FLOWERS[name], ""), (EYE, ""), strict=True)
        drawing = tufts.flowers(sibling, colours, in_flower=season < 3)
    elif name in HEATHS and not setting.is_snowy:
        colours, roles = zip(HEATH_LEAVES, HEATHS[name][season], strict=True)
        drawing = tufts.heath(sibling, colours)
    elif name == "wheat":
        colours, roles = zip(WHEAT[season], EARS[season], strict=True)
        drawing = tufts.wheat(sibling, colours)
    elif setting.is_snowy:
        colours, roles = zip(*WITHERED, strict=True)
        return tufts.stalks(sibling, colours)._replace(roles=roles)
    else:
        colours, roles = zip(TUSSOCKS[name][season], strict=True)
        drawing = tufts.tussock(sibling, colours)
    if setting.is_snowy:
        drawing.shades[:] = EMPTY
    return drawing._replace(roles=roles)
