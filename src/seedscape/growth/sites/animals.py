"""Where animals, people and canoes are: in small groups on each body of water.

By rejection sampling: random places near the water are tried against each species' habitat.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, vectors
from seedscape.basics.chance import Stream, derive
from seedscape.basics.curves import distances_along
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.props.catalogue import animal_assets
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Animal, Site

TRIES, MOST_GROUPS = 400, 100  # for each species on each body of water
BANK_REACH = 4.0  # metres beyond the water's edge that places are tried
SEA_WIDTH = 24.0  # metres; the strip along a coast counts as a river this wide
EDGE_MARGIN = 4.0  # metres from the land's edge
CALM = 0.03  # the most foam that any of them will bear
GROUP_SPREAD = 2.2  # metres each way from a group's leader
SMALLEST, SIZE_RANGE = 0.9, 0.2  # of its asset's size
DRY_FOOTING = 0.4  # metres of dry ground round what lives ashore
ANY = 99.0


class Habitat(NamedTuple):
    """Lengths are metres."""

    shore: tuple[float, float]  # from the water's edge, negative in the water
    depth: tuple[float, float]  # of the water; on land, minus the height above it
    spacing: float  # of shoreline for each group
    group_size: int = 1
    lift: float = 0.0  # above what it stands on
    room: float = 0.55  # the radius that it keeps to itself


HABITATS: dict[Animal, Habitat] = {
    "duck": Habitat(shore=(-ANY, -2.0), depth=(0.3, ANY), spacing=70, group_size=4),
    "fish": Habitat(shore=(-ANY, -1.8), depth=(0.35, 1.2), spacing=60, group_size=4, lift=-0.04),
    "canoe": Habitat(shore=(-ANY, -4.2), depth=(0.6, ANY), spacing=90, room=3.0),
    "egret": Habitat(shore=(-1.6, -0.2), depth=(0.03, 0.38), spacing=90),
    "dragonfly": Habitat(shore=(-3, -0.5), depth=(0.05, ANY), spacing=45, group_size=2, lift=0.8),
    "person": Habitat(shore=(1.2, 3.5), depth=(-1.6, -0.1), spacing=150, group_size=2),
}


class WaterBody(NamedTuple):
    """A river, lake or sea, as circles of water."""

    seed: int
    centres: Floats
    widths: Floats
    shoreline: float  # metres


def scatter_animals(site: Site, terrain: Terrain) -> InstanceTable:
    """They may still overlap one another."""
    all_species = dict.fromkeys(site.life.animals)
    assets = tuple(asset for species in all_species for asset in animal_assets(species))
    chosen, turn, scale = list[int](), list[float](), list[float]()
    at: list[Floats] = [np.zeros((0, 3))]
    for body in _water_bodies(site, terrain):
        for species in all_species:
            habitat, looks = HABITATS[species], animal_assets(species)
            chance = Stream(body.seed, species)
            places = _group_places(habitat, body, terrain, chance)
            level = terrain.at(terrain.level if looks[0].floats else terrain.height, places)
            at.append(vectors(places[:, 0], level + habitat.lift, places[:, 1]))
            turns, sizes, picks = chance.uniform(3, len(places))
            chosen += [assets.index(looks[int(pick * len(looks))]) for pick in picks]
            turn += (turns * 360).tolist()
            scale += (SMALLEST + SIZE_RANGE * sizes).tolist()
    origin = np.full(len(chosen), Origin.SCATTERED)
    asset = np.array(chosen, np.intp)
    return InstanceTable(assets, asset, np.vstack(at), np.array(turn), np.array(scale), origin)


def _water_bodies(site: Site, terrain: Terrain) -> Iterator[WaterBody]:
    for river in terrain.waters.rivers:
        yield WaterBody(river.seed, river.points, river.width, distances_along(river.points)[-1])
    for lake in terrain.waters.lakes:
        yield WaterBody(
            lake.seed, np.array([lake.at]), np.array([lake.radius * 2]), lake.radius * 6
        )
    is_sea = terrain.water == np.float32(terrain.sea_level)
    coast = np.argwhere(is_sea & (terrain.shore > -terrain.cell))[:, ::-1] * terrain.cell
    if len(coast):
        widths, shoreline = np.full(len(coast), SEA_WIDTH), len(coast) * terrain.cell / 2
        yield WaterBody(derive(site.seed, "sea"), coast, widths, shoreline)


def _group_places(habitat: Habitat, body: WaterBody, terrain: Terrain, chance: Stream) -> Floats:
    """The first places that suit are leaders, and the rest of each group gathers round them."""
    # Rounded by chance, and more often up than down, so that most ponds have something.
    groups = min(int(body.shoreline / habitat.spacing + chance.between(0.3, 1.3)), MOST_GROUPS)
    circle = chance.integers(len(body.centres), TRIES)
    reach = body.widths[circle, None] / 2 + BANK_REACH
    tries = body.centres[circle] + chance.signed(TRIES, 2) * reach
    leaders = tries[_suits(habitat, terrain, tries)][:groups]
    offsets = chance.signed(len(leaders), habitat.group_size, 2) * GROUP_SPREAD
    offsets[:, 0] = 0
    places = (leaders[:, None] + offsets).reshape(-1, 2)
    return places[_suits(habitat, terrain, places)]


def _suits(habitat: Habitat, terrain: Terrain, places: Floats) -> Flags:
    (nearest, farthest), (shallowest, deepest) = habitat.shore, habitat.depth
    shore, depth = terrain.at(terrain.shore, places), terrain.depth_at(places)
    suits = (nearest < shore) & (shore < farthest) & (shallowest < depth) & (depth < deepest)
    suits &= (terrain.at(terrain.waters.foam, places) < CALM) & terrain.holds(places, EDGE_MARGIN)
    if nearest > 0:
        suits &= terrain.is_dry(places, DRY_FOOTING)
    return suits
