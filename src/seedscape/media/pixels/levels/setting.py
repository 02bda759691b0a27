"""What a level's own things take from its site: a climate, a season and some colours."""

from typing import NamedTuple

from seedscape.basics.colour import mixed
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.levels.climates import Climate, climate_of
from seedscape.media.pixels.levels.paints import stone_of
from seedscape.media.pixels.levels.plans import Wilds, places_file
from seedscape.recipes.fields import Season

# Loose stone leans so far toward one of these colours, or else toward granite's.
LOOSE_STONES, GRANITE, TINGE = {"desert": "#c88050", "savanna": "#a88c7c"}, "#8c8ea0", 0.7


class Setting(NamedTuple):
    climate: Climate
    season: Season
    is_snowy: bool
    stone: str

    @property
    def wilds(self) -> Wilds:
        return places_file().wilds[self.climate]


def setting_of(site: GrownSite) -> Setting:
    recipe, climate = site.recipe, climate_of(site.recipe)
    usual = LOOSE_STONES["desert"] if stone_of(recipe) == "sandstone" else GRANITE
    stone = mixed(recipe.ground.rock, LOOSE_STONES.get(climate, usual), TINGE)
    return Setting(climate, recipe.season, site.has_snow, stone)
