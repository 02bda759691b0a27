"""Where stones lie: pebbles and boulders along the shore, most in rough water, and scree on slopes.

Each zone is a mask over the terrain. Stones are scattered over it, and kept in patches of noise.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, vectors
from seedscape.basics.chance import derive
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.plants.rocks import grow_rock
from seedscape.growth.sites.scattering import HECTARE, in_patches, random_at, scatter
from seedscape.growth.sites.stacks import has_stacks
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.rock import Rock
from seedscape.recipes.site import Site

MOST_STONES = 20_000
USUAL_STONINESS = 0.5  # the recipe's `life.stones` at which a zone has its own density
PATCH_WIDTH = 12.0  # metres
STONE_ROOM = 0.55  # the radius that a stone of scale 1 keeps to itself, in metres
# Of a zone's largest. Sizes follow the cube of a random number, so most are small.
SMALLEST, SIZE_RANGE = 0.22, 0.78
BEDDING = 0.28  # how deep a stone is set into a slope of 1, as a fraction of its scale
CLIFF_SLOPE = 0.8  # from here on only the first, round stone will do: a flat one juts like a shelf

# The zones' bounds. Distances are metres from the water's edge, and foam runs from 0 to 1.
WATERLINE, WATERLINE_REACH = 0.2, 1.6
BAR_HEIGHT = 0.7  # above the water
RAPIDS_REACH, RAPIDS_FOAM, FALL_FOAM = 2.5, 0.08, 0.6
FALL_SIDE, FALL_SIDE_REACH = 0.3, 0.8
SCREE_NEAREST, SCREE_SLOPES = 2.0, (0.5, 1.1)

LOOKS = {
    "stone-round": Rock(height=0.56, width=1.9, sheared=0.62, variety=0, seed=3),
    "stone-flat": Rock(height=0.36, width=3.2, sheared=0.85, variety=0, seed=5, dip=14),
    "stone-pair": Rock(height=0.5, width=1.6, sheared=0.75, variety=0, count=2, uneven=0.45),
}


class Zone(NamedTuple):
    cells: Flags
    density: float  # stones to a hectare, within a patch
    cover: float  # the fraction of the zone that patches take
    largest: float  # a scale, and so about a width in metres


def _zones(terrain: Terrain) -> Iterator[Zone]:
    shore, foam, slope = terrain.shore, terrain.waters.foam, terrain.slope
    waterline = np.abs(shore - WATERLINE) < WATERLINE_REACH
    yield Zone(waterline, density=2400, cover=0.55, largest=1.1)
    gravel_bars = (shore > 0) & (shore < terrain.waters.bar_width) & (terrain.rise < BAR_HEIGHT)
    yield Zone(gravel_bars, density=700, cover=0.7, largest=0.6)
    rapids = (shore < RAPIDS_REACH) & (foam > RAPIDS_FOAM) & (foam < FALL_FOAM)
    yield Zone(rapids, density=800, cover=1.0, largest=2.0)
    beside_falls = (np.abs(shore - FALL_SIDE) < FALL_SIDE_REACH) & (foam >= FALL_FOAM)
    yield Zone(beside_falls, density=9000, cover=1.0, largest=3.2)
    scree = (shore > SCREE_NEAREST) & (slope > SCREE_SLOPES[0]) & (slope < SCREE_SLOPES[1])
    yield Zone(scree, density=170, cover=0.45, largest=3.4)


@cache
def stone_assets() -> tuple[Asset, ...]:
    """A walker steps over them."""
    return tuple(replace(grow_rock(look), name=name, blocks=False) for name, look in LOOKS.items())


def scatter_stones(site: Site, terrain: Terrain) -> InstanceTable:
    """They may still overlap one another."""
    state, zones, assets = derive(site.seed, "stones"), list(_zones(terrain)), stone_assets()
    if has_stacks(site):  # They take the last stone's place, so that there is no more to draw.
        assets = assets[:-1]
    found = []
    for index, zone in enumerate(zones):
        hectares = zone.cells.sum() * terrain.cell * terrain.cell / HECTARE
        densest = MOST_STONES / len(zones) / max(hectares, 1e-9)
        density = min(zone.density * site.life.stones / USUAL_STONINESS, densest)
        places = scatter(terrain, state + index * 8, density, zone.cells)
        found.append(places[in_patches(places, state, PATCH_WIDTH, zone.cover)])
    places = np.vstack(found)
    largest = np.repeat([zone.largest for zone in zones], [len(each) for each in found])

    size, turn, shape = (random_at(places, state + salt) for salt in (1, 2, 3))
    scale = largest * (SMALLEST + SIZE_RANGE * size * size * size)
    slope = terrain.at(terrain.slope, places)
    at = vectors(places[:, 0], terrain.ground(places) - slope * scale * BEDDING, places[:, 1])
    asset = np.where(slope < CLIFF_SLOPE, (shape * len(assets)).astype(np.intp), 0)
    return InstanceTable(assets, asset, at, turn * 360, scale, np.full(len(at), Origin.SCATTERED))
