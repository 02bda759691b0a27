"""A land with no sea has no ports, so its realms spread from its towns."""

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.notices import notify
from seedscape.growth.worlds import peoples, realms
from seedscape.growth.worlds.country import Country
from seedscape.growth.worlds.edits import Settlement
from seedscape.growth.worlds.names import Namer
from seedscape.growth.worlds.roads import build_roads
from seedscape.growth.worlds.settling import Founding
from seedscape.growth.worlds.towns import town_sites
from seedscape.recipes.world import World


def settle_inland(world: World, country: Country, namer: Namer) -> Settlement:
    no_ports, count = np.zeros((0, 2), np.intp), world.ports.factions
    sites = town_sites(world, country, np.zeros(country.flow.shape, bool), no_ports)
    if 0 < len(sites.cells) < count:
        notify(f"towns: with no sea, {len(sites.cells)} towns are too few for {count} factions.")
    owners = _owners(sites.cells, count)
    seats = [Founding(cell, owner, 0) for cell, owner in zip(sites.cells, owners, strict=True)]
    holder = realms.hinterlands(world, country, sites.cells, np.inf)
    realm = realms.realm_of(seats, holder)
    towns = peoples.people_towns(world, sites.cells, realm, country.fertility, namer)
    roads = build_roads(world, country, no_ports, sites, holder)
    return Settlement([], towns, sites, [], roads, np.full(realm.shape, -1, np.int16), realm, 0)


def _owners(towns: Integers, factions: int) -> list[int]:
    """Even shares of neighbouring towns, by halving them again and again across their length."""
    owners = np.zeros(len(towns), np.intp)

    def share(among: Integers, first: int, count: int) -> None:
        if count == 1 or len(among) <= 1:
            owners[among] = first
            return
        along = towns[among, np.ptp(towns[among], axis=0).argmax()]
        among, half = among[np.argsort(along, kind="stable")], count // 2
        cut = max(len(among) * half // count, 1)
        share(among[:cut], first, half)
        share(among[cut:], first + half, count - half)

    share(np.arange(len(towns)), 0, factions)
    return owners.tolist()
