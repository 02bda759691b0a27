"""Sea stacks: pillars of rock in the shallows, which give a wild coast its landmarks."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import blend, vectors
from seedscape.basics.chance import Stream
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.plants.rocks import grow_rock
from seedscape.growth.sites.climate import has_open_sea
from seedscape.growth.sites.spacing import uncrowded
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.rock import Rock
from seedscape.recipes.site import Site

SEA_STACK = "sea-stack"
# A site's seed picks one: a leaning fang, or a broad crag.
LOOKS = (
    Rock(height=13, width=1.05, count=9, spread=0.75, uneven=0.8, sheared=0.95, strata=3, dip=34),
    Rock(height=12, width=1.3, count=7, spread=0.65, uneven=0.82, sheared=0.85, strata=4, dip=22),
)
# Metres: how far out they stand, in how deep a sea at most, and how far apart.
OFFSHORE, DEEPEST, APART = (12, 28), 5.0, 120
TRIES, SCALES = 40, (0.8, 1.15)  # places tried; the least and the most of its look's size


def has_stacks(site: Site) -> bool:
    """Only on seeded land that has features of its own, and no harbour for them to block."""
    is_wild = bool(site.features) and not (site.towns or site.buildings or site.land.heightmap)
    return is_wild and has_open_sea(site) and site.life.stones > 0


def scatter_stacks(site: Site, terrain: Terrain) -> InstanceTable:
    suits = (terrain.water == np.float32(terrain.sea_level)) & (terrain.depth < DEEPEST)
    suits &= (-terrain.shore > OFFSHORE[0]) & (-terrain.shore < OFFSHORE[1])
    places, chance = np.argwhere(suits)[:, ::-1] * terrain.cell, Stream(site.seed, "sea stacks")
    places = places[terrain.holds(places, OFFSHORE[1])]
    places = places[chance.integers(len(places), TRIES)] if len(places) else places
    sizes = np.tile((APART / 2, APART / 2, 0), (len(places), 1))
    places = places[uncrowded(places, sizes, np.zeros((0, 3)))]
    at, (turn, size) = (
        vectors(places[:, 0], terrain.ground(places), places[:, 1]),
        chance.uniform(2, len(places)),
    )
    asset, origin = np.zeros(len(at), np.intp), np.full(len(at), Origin.SCATTERED)
    look = structs.replace(LOOKS[int(chance.between(0, len(LOOKS)))], seed=site.seed)
    stack = replace(grow_rock(look), name=SEA_STACK)
    return InstanceTable((stack,), asset, at, turn * 360, blend(*SCALES, size), origin)
