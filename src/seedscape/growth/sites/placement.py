"""Every kind of thing that stands on a site. To add a kind, write its placer and list it here."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace

from seedscape.growth.sites.bridges import place_bridges
from seedscape.growth.sites.buildings import place_buildings
from seedscape.growth.sites.clearings import cleared
from seedscape.growth.sites.fences import place_fences
from seedscape.growth.sites.fields import clear_fields
from seedscape.growth.sites.life import place_life
from seedscape.growth.sites.paths import place_paths
from seedscape.growth.sites.placed import Placed
from seedscape.growth.sites.planting import place_plants
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.towns.placing import place_towns
from seedscape.recipes.site import Site

# A placer is given all that was placed before it, and returns only what it adds.
Placer = Callable[[Site, Terrain, Placed], Placed]

# Earlier kinds have first pick of the ground.
PLACERS: list[Placer] = [
    place_bridges,
    place_buildings,
    place_paths,
    place_fences,
    clear_fields,
    place_towns,
    place_life,
    place_plants,
]


def place_all(site: Site, terrain: Terrain) -> Placed:
    placed = Placed()
    for place in PLACERS:
        added = place(site, terrain, placed)
        placed, terrain = placed + added, terrain.regraded(added.height)
        site = replace(site, plants=site.plants + added.plants, fields=site.fields + added.fields)
    terrain.on_land("clearings.{}.at", [each.at for each in site.clearings])
    return dataclasses.replace(placed, instances=cleared(site, placed.instances))
