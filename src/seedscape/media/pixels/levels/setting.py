"""What a level's own things take from its site: a climate, a season and some colours."""

from typing import NamedTuple

from seedscape.basics.colour import mixed
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.levels.covers import base_of
from seedscape.media.pixels.levels.paints import stone_of
from seedscape.media.pixels.levels.plans import Climate, Wilds, places_file
from seedscape.recipes.fields import Season
from seedscape.recipes.site import Site

SAVANNA_DRYNESS = 0.55
BROADLEAVES = {"oak", "beech", "cottonwood", "red-alder"}  # which mark a milder climate
LOOSE_STONE, TINGE = ("#8c8ea0", "#c88050"), 0.7  # It leans so far toward granite or sandstone.


class Setting(NamedTuple):
    climate: Climate
    season: Season
    is_snowy: bool
    stone: str

    @property
    def wilds(self) -> Wilds:
        return places_file().wilds[self.climate]


def setting_of(site: GrownSite) -> Setting:
    recipe = site.recipe
    stone = mixed(recipe.ground.rock, LOOSE_STONE[stone_of(recipe) == "sandstone"], TINGE)
    return Setting(_climate_of(recipe), recipe.season, site.has_snow, stone)


def _climate_of(site: Site) -> Climate:
    """A recipe does not keep its biome's name, so its ground and its trees tell."""
    designs = {stand.design for stand in site.stands}
    if base_of(site) == "sand":
        return "desert"
    if not site.ground.snow and site.ground.dryness >= SAVANNA_DRYNESS:
        return "savanna"
    if "palm" in designs:
        return "jungle"
    if site.land.seeded_form == "marsh":
        return "marsh"
    if "dwarf-willow" in designs:
        return "tundra"
    if "spruce" in designs and not designs & BROADLEAVES:
        return "boreal" if "pine" in designs else "alpine"
    return "temperate"
