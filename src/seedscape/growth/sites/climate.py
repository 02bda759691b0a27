"""Where a site has snow and ice, and what its ground and weather do to the things on it."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, smoothstep
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import fractal
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.land.grids import resized
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.rock import Rock
from seedscape.recipes.site import Site

# The snow line wanders by this fraction of the relief, in waves of so many to the site's width.
LINE_WANDERING, LINE_WAVES, LINE_CELLS = 0.1, 6, 65
# A snow line that is left to the land lies this far up it, but only on so many metres of relief.
USUAL_SNOW_LINE, HIGH_LAND = 0.66, 90
DUSTED_BELOW = 0.025  # of the relief; trees this near the line have snow on them
TREE_LINE = 0.48  # of a mountain's height
DRIFTING_DRYNESS = 0.55
SWAMPY = 0.5  # With more murk than this, land is drawn as a swamp.
WATERED_REACH = 22  # metres from water within which dunes hold plants anyway
# On open sand, this fraction of the plants under so many metres live. The salt seeds the choice.
HARDY_FRACTION, TALLEST_ON_SAND, HARDY_SALT = 0.2, 2.0, 9
FLAT = 0.12  # None holds on a steeper slope of it.
BURIED_BELOW = 1.0  # metres; such plants lie under the snow
SNOWFALL = 0.72  # an asset's `snow`
SUMMER_LIFE = ("person", "canoe", "dragonfly")
FREEZING_SPEEDS = (0.4, 0.2)  # metres a second


def is_snowy_winter(site: Site) -> bool:
    return site.season == "winter" and site.ground.snow


def is_arid(site: Site) -> bool:
    return site.ground.dryness >= DRIFTING_DRYNESS


def has_open_sea(site: Site) -> bool:
    return site.land.has_sea and site.land.seeded_form != "marsh"


def is_swampy(site: Site) -> bool:
    return site.ground.murk > SWAMPY


def stain_of(site: Site) -> float:
    """0..1: how peaty its water is. An open sea washes it clear, and a hard winter bleaches it."""
    return 0.0 if has_open_sea(site) or is_snowy_winter(site) else site.ground.murk


def _lowest_and_relief(terrain: Terrain) -> tuple[float, float]:
    """Of the land that is above any sea."""
    lowest = max(float(terrain.height.min()), terrain.sea_level)
    return lowest, max(float(terrain.height.max()) - lowest, 1e-6)


def snow_line(site: Site, terrain: Terrain) -> float:
    """As a fraction of the relief; 1 is none. Left to the land, it caps no dune or knoll."""
    if site.ground.snow_line:
        return site.ground.snow_line
    return USUAL_SNOW_LINE if _lowest_and_relief(terrain)[1] >= HIGH_LAND else 1.0


def snow_height(site: Site, terrain: Terrain) -> float:
    """The snow line in metres, which is infinite where there is none."""
    line, (lowest, relief) = snow_line(site, terrain), _lowest_and_relief(terrain)
    return lowest + relief * line if line < 1 else np.inf


def above_snow_line(site: Site, terrain: Terrain) -> Floats:
    """For each cell, as a fraction of the relief. With no snow line, all are far below it."""
    line, (lowest, relief) = snow_line(site, terrain), _lowest_and_relief(terrain)
    if line == 1:
        return np.full(terrain.height.shape, -1, np.float32)
    rise = (terrain.height - lowest) / relief
    waves = fractions_along(LINE_CELLS) * LINE_WAVES
    wandering = fractal(site.seed, "snow line", waves[None], waves[:, None], 3) * LINE_WANDERING
    return rise - line + resized(wandering.astype(np.float32), rise.shape)


def ice_of(site: Site, terrain: Terrain) -> Floats:
    """0..1 for each cell, were it wet. The open sea never freezes."""
    if not site.ground.ice:
        return np.zeros(terrain.height.shape, np.float32)
    is_cold = (above_snow_line(site, terrain) > 0) | is_snowy_winter(site)
    if has_open_sea(site):
        is_cold &= terrain.level != np.float32(terrain.sea_level)
    return smoothstep(*FREEZING_SPEEDS, terrain.waters.speed) * is_cold


def has_drifting_dunes(site: Site) -> bool:
    """In a damp climate plants bind them, unless the recipe has none or asks for bare ground."""
    is_bound = not is_arid(site) and site.stands and not site.ground.bare
    return site.land.seeded_form == "dunes" and not is_bound


def weathered(site: Site, terrain: Terrain, instances: InstanceTable) -> InstanceTable:
    """With snow, and with rocks of the site's own stone.

    Nothing wild grows above the snow line or high on a mountain, or lives on ice. On the open sand
    of dunes there are only a few low plants.
    """
    places = instances.at[:, ::2]
    above = terrain.at(above_snow_line(site, terrain), places)
    is_frozen_in = instances.per_instance(lambda asset: asset.floats or asset.moves)
    is_frozen_in &= terrain.is_wet(places) & (terrain.at(ice_of(site, terrain), places) > 0.5)
    is_alive = ~instances.per_instance(lambda asset: asset.is_rock)
    is_barren = above > 0
    if is_snowy_winter(site) and site.ground.ice:  # In a hard frost, people stay indoors.
        is_barren |= instances.per_instance(
            lambda asset: (
                asset.record.get("species") in SUMMER_LIFE
                or (asset.height < BURIED_BELOW and not asset.moves)
            )
        )
    if site.land.seeded_form == "mountains":
        is_barren |= instances.at[:, 1] > terrain.height.max() * TREE_LINE
    is_gone = (is_barren | is_frozen_in) & is_alive
    if has_drifting_dunes(site):
        is_hardy = instances.per_instance(lambda asset: asset.height < TALLEST_ON_SAND) & is_alive
        is_hardy &= random_at(places, HARDY_SALT) < HARDY_FRACTION * (
            terrain.at(terrain.slope, places) < FLAT
        )
        is_gone |= (terrain.at(terrain.shore, places) > WATERED_REACH) & ~is_hardy
    is_gone &= instances.origin >= Origin.SCATTERED

    assets = [_in_local_stone(asset, site.ground.rock) for asset in instances.assets]
    is_under_snow = ((above > -DUSTED_BELOW) | is_snowy_winter(site)) & ~is_gone
    asset = instances.asset.copy()
    for index in np.unique(asset[is_under_snow]).tolist():
        own, plain = instances.asset == index, assets[index]
        if plain.snow or not holds_snow(plain):
            continue
        if (is_under_snow | is_gone)[own].all():
            assets[index] = replace(plain, snow=SNOWFALL)
        else:
            asset[own & is_under_snow] = len(assets)
            assets.append(replace(plain, snow=SNOWFALL, number=len(assets)))
    return replace(instances, assets=tuple(assets), asset=asset).rows(~is_gone)


def holds_snow(asset: Asset) -> bool:
    """It slides off what is soft, or moves."""
    return asset.is_woody or asset.is_rock or asset.is_structure or asset.has_panels


def _in_local_stone(asset: Asset, colour: str) -> Asset:
    """A rock whose design leaves its colour at the default."""
    if not asset.is_rock:
        return asset
    palette = tuple(colour if each == Rock().colour else each for each in asset.palette)
    return replace(asset, palette=palette)
