"""The life along a site's water: animals, then stones. Its plants are among the stands."""

import numpy as np

from seedscape.growth.assets.seating import seated
from seedscape.growth.sites.animals import HABITATS, scatter_animals
from seedscape.growth.sites.placed import Placed
from seedscape.growth.sites.spacing import uncrowded
from seedscape.growth.sites.stacks import has_stacks, scatter_stacks
from seedscape.growth.sites.stones import STONE_ROOM, scatter_stones
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Site

# Plants keep out of this fraction of the radius that animals and stones keep from each other.
ROOM_FROM_PLANTS = 0.8


def place_life(site: Site, terrain: Terrain, earlier: Placed) -> Placed:
    if not site.life.on:
        return Placed()
    animals, stones = scatter_animals(site, terrain), scatter_stones(site, terrain)
    animal_radii = animals.per_instance(lambda asset: HABITATS[asset.record["species"]].room)
    life, radii = animals + stones, np.append(animal_radii, np.full(len(stones), STONE_ROOM))
    if has_stacks(site):
        stacks = scatter_stacks(site, terrain)
        life, radii = (
            stacks + life,
            np.append(stacks.per_instance(lambda asset: asset.width / 2), radii),
        )
    radii = radii * life.scale
    has_room = uncrowded(life.at[:, ::2], radii[:, None] * (1, 1, 0), earlier.clearings)
    life = seated(life.rows(has_room), terrain.ground)
    return Placed(life, np.column_stack([life.at[:, ::2], radii[has_room] * ROOM_FROM_PLANTS]))
