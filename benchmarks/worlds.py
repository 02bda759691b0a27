"""Whole worlds, beside one pyflwdir routing and beside mapwright."""

from functools import partial
from resource import RUSAGE_SELF, getrusage

from mapwright import PRESETS, RegionalTerrainGenerator, SeededRNG, WorldMapConfig
from sites import peer_seconds
from timing import FIRST_SEED, median_seconds, table

import seedscape as ss
from seedscape.basics.chance import Stream


def charted(cells, seed):
    world = ss.grow("continents", seed=seed, set={"land.cells": cells})
    ss.chart(world).encode(".png")
    return world


def sailing_row(name, world):
    """Between a hundred pairs of ports, picked by chance."""

    def sail(seed):
        start, end = Stream(seed, "voyage").integers(len(world.ports), 2)
        world.sail(world.ports[start], world.ports[end])

    first, later = median_seconds(sail, 1, 0), median_seconds(sail, 100, 0)
    return f"`{name}`, {len(world.sea)}²", f"{first * 1000:.0f}", f"{later * 1000:.1f}"


def mapwright(seed):
    settings = WorldMapConfig(**PRESETS["world"])
    RegionalTerrainGenerator(SeededRNG(seed)).generate(240, 130, settings, tectonic=True)


def run():
    routing, usual = peer_seconds(1024), median_seconds(partial(charted, 1024), 3)
    largest = []
    times = {
        "pyflwdir: one routing of 1024²": routing,
        "mapwright: land alone, 240 x 130": median_seconds(mapwright, 1, 0),
        "World and PNG, 1024²": usual,
        "World and PNG, 4096²": median_seconds(lambda n: largest.append(charted(4096, n)), 1, 0),
    }
    rows = (
        (name, f"{time:.2f}", f"{time / routing:.1f}", f"{time / usual:.2f}")
        for name, time in times.items()
    )
    table("Warm | s | Routings | Of the 1024² time", rows)
    print(f"\nThe peak, at 4096², is {getrusage(RUSAGE_SELF).ru_maxrss / 1024:.0f} MB.")

    sailing_row("classic", ss.grow("classic"))  # Its kernels are compiled, or loaded.
    worlds = [(name, ss.grow(name, seed=FIRST_SEED)) for name in ("continents", "archipelago")]
    rows = (sailing_row(*each) for each in (*worlds, ("continents", *largest)))
    table("`world.sail` | First, ms | Then, median ms", rows)
