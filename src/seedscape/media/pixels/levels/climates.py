"""A site's climate and its base ground, which choose much else in its level."""

from typing import Literal

from seedscape.growth.sites.climate import has_drifting_dunes, is_swampy
from seedscape.recipes.site import Site

Climate = Literal["temperate", "boreal", "alpine", "tundra", "marsh", "jungle", "savanna", "desert"]
DESERT_BARENESS, STEPPE_DRYNESS, SAVANNA_DRYNESS = 0.5, 0.6, 0.55
BROADLEAVES = {"oak", "beech", "cottonwood", "red-alder"}  # which mark a milder climate
NORTHERN = {*BROADLEAVES, "spruce", "birch"}  # which no desert has


def base_of(site: Site) -> str:
    """The terrain that lies under all the rest."""
    if site.ground.bare >= DESERT_BARENESS or has_drifting_dunes(site):
        return "sand"
    return "dry-grass" if site.ground.dryness > STEPPE_DRYNESS else "grass"


def climate_of(site: Site) -> Climate:
    """A recipe does not keep its biome's name, so its ground and its trees tell."""
    designs = {stand.design for stand in site.stands}
    if base_of(site) == "sand" and not (site.ground.snow and designs & NORTHERN):
        return "desert"
    if not site.ground.snow and site.ground.dryness >= SAVANNA_DRYNESS:
        return "savanna"
    if "palm" in designs:
        return "jungle"
    if "dwarf-willow" in designs:
        return "tundra"
    if "spruce" in designs and not designs & BROADLEAVES:
        return "boreal" if "pine" in designs else "alpine"
    return "marsh" if is_marshy(site) else "temperate"


def is_marshy(site: Site) -> bool:
    return site.land.seeded_form == "marsh" or (is_swampy(site) and not site.land.has_sea)


def has_rank_ground(site: Site) -> bool:
    """Whether it is open country, whose tussocks or heath grow on patches of a darker ground."""
    return base_of(site) == "dry-grass" or (base_of(site), climate_of(site)) == ("grass", "tundra")


def has_ferns(site: Site) -> bool:
    """Whether its woods have a dark floor of them."""
    return climate_of(site) == "jungle" and base_of(site) == "grass"
