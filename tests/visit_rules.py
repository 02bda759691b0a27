"""What must hold of a visited site. Run alone, it checks every port and town of three worlds."""

import sys
import warnings
from collections import Counter

import numpy as np
from town_rules import check_town

import seedscape as ss
from seedscape.recipes.goods import BIOMES

TREES = {
    "jungle": "bamboo",
    "savanna": "baobab",
    "desert": "saguaro",
    "forest": "oak",
    "grassland": "oak",
    "tundra": "dwarf-willow",
}


def is_near(world, ways, cell, reach):
    laps = np.array([-1, 0, 1] if world.recipe.wrap else [0])[:, None, None] * (
        world.sea.shape[1],
        0,
    )
    return any(np.abs(each.cells + laps - cell).max(-1).min() <= reach for each in ways)


def check_visit(world, place):
    site, (column, row) = ss.grow(ss.visit(world, place.name)), place.cell
    assert len(site.rivers) == is_near(world, world.rivers, place.cell, 2)
    assert bool(site.recipe.paths) <= is_near(world, world.roads, place.cell, 1)
    if tree := TREES.get(BIOMES[world.biome[row, column]]):
        assert tree in [stand.design for stand in site.recipe.stands]
    (town,), faction = site.recipe.towns, world.factions[place.faction]
    assert (town.culture, town.flag) == (faction.culture, faction.colour)
    doors, ships = check_town(site)
    assert doors == town.houses + (town.houses >= 12)

    if isinstance(place, ss.Port):
        assert ships >= 3 and {"wharf", "pier"} == {
            each["form"] for each in site.records()["quays"]
        }
        assert all(abs(river.surface[-1]) < 0.05 for river in site.rivers)
        # The way to the site's sea leads, on the map, to sea beside the port.
        seaward = np.argwhere(site.water == 0).mean(0) - np.array(site.height.shape) / 2
        steps = np.argwhere(np.pad(world.sea, 1)[row : row + 3, column : column + 3]) - 1
        cosines = steps @ seaward / np.linalg.norm(steps, axis=1) / np.linalg.norm(seaward)
        assert cosines.max() > 0.6
    return site.recipe.land.shaped_shore or site.recipe.land.form


if __name__ == "__main__":
    warnings.simplefilter("error")
    for name in sys.argv[1:] or ("archipelago", "continents", "inland-sea"):
        world = ss.grow(name, seed=31, set={"land.cells": 512})
        lands = Counter(check_visit(world, each) for each in (*world.ports, *world.towns))
        print(f"{name}: {len(world.ports)} ports and {len(world.towns)} towns: {lands}", flush=True)
