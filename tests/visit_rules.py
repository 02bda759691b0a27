"""What must hold of a port's site. Run it by itself to check every port of three worlds."""

import warnings

import numpy as np

import seedscape as ss
from seedscape.growth.props.forms import form_named
from seedscape.recipes.goods import BIOMES

TREES = {
    "jungle": "bamboo",
    "savanna": "baobab",
    "desert": "baobab",
    "forest": "oak",
    "grassland": "oak",
}


def check_visit(world, port):
    site, (column, row) = ss.grow(ss.visit(world, port.name)), port.cell

    # The way to the site's sea leads, on the map, to sea beside the port.
    seaward = np.argwhere(site.water == 0).mean(0) - np.array(site.height.shape) / 2
    steps = np.argwhere(np.pad(world.sea, 1)[row : row + 3, column : column + 3]) - 1
    cosines = steps @ seaward / np.linalg.norm(steps, axis=1) / np.linalg.norm(seaward)
    assert cosines.max() > 0.6

    laps = np.array([-1, 0, 1] if world.recipe.wrap else [0])[:, None, None] * (
        world.sea.shape[1],
        0,
    )
    has_river = any(
        np.abs(each.cells + laps - port.cell).max(-1).min() <= 2 for each in world.rivers
    )
    assert len(site.rivers) == has_river
    assert all(abs(river.surface[-1]) < 0.05 for river in site.rivers)
    tree = TREES.get(BIOMES[world.biome[row, column]], "sitka-alder")
    assert tree in [stand.design for stand in site.recipe.stands]

    buildings = site.recipe.buildings
    assert len(site.buildings) == len(buildings) >= 12
    assert {"quay", "ship", "hall", "tower"} <= {each.form for each in buildings}
    assert {each.flag for each in buildings} == {world.factions[port.faction].colour}
    wet = np.argwhere(site.wet)[:, ::-1] * site.cell
    for each in buildings:
        if each.form == "ship":
            assert site.water_at(*each.at) is not None
        elif each.form != "quay":
            assert np.hypot(*(wet - each.at).T).min() > form_named(each.form).radius
    return has_river


if __name__ == "__main__":
    warnings.simplefilter("error")
    for name in ("archipelago", "continents", "inland-sea"):
        world = ss.grow(name, seed=31, set={"land.cells": 512})
        rivers = [check_visit(world, port) for port in world.ports]
        print(f"{name}: {len(rivers)} ports, {sum(rivers)} with a river", flush=True)
