"""How well each way of founding ports fills a world."""

import numpy as np
from scipy.spatial import KDTree
from timing import seeds, table

import seedscape as ss
from seedscape.growth.worlds.seas import find_seas

WORLDS, ASKED = 5, 175


def figures(world):
    cells, factions = (
        np.array([getattr(port, name) for port in world.ports]) for name in ("cell", "faction")
    )
    coast, tree = np.argwhere(find_seas(world.height, False).coast)[:, ::-1], KDTree(cells)
    gaps, nearest = (each[:, 1] for each in tree.query(cells, 2))
    served = tree.query(coast)[0] <= 0.7 * len(coast) / ASKED
    poorest = min(faction.ports for faction in world.factions)
    return (
        len(cells) / ASKED,
        poorest,
        np.median(gaps),
        served.mean(),
        (factions[nearest] == factions).mean(),
    )


def run(cells=1024):
    rows = []
    for name in ("archipelago", "continents", "inland-sea"):
        for method in ("drift", "survey"):
            settings = {"ports.method": method, "land.cells": cells, "towns": 0}
            found = np.array(
                [figures(ss.grow(name, seed=seed, set=settings)) for seed in seeds(WORLDS)]
            )
            placed, poorest, spacing, served, own = found.mean(0)
            rows.append(
                (
                    name,
                    method,
                    f"{placed:.0%}",
                    f"{poorest:.1f}",
                    f"{spacing:.1f}",
                    f"{served:.0%}",
                    f"{own:.0%}",
                )
            )
    table(
        "Preset | Method | Placed | Poorest faction | Spacing | Coast served | Nearest is own", rows
    )
