"""Whole worlds, beside one pyflwdir routing and beside mapwright."""

from mapwright import PRESETS, RegionalTerrainGenerator, SeededRNG, WorldMapConfig
from sites import peer_seconds
from timing import FIRST_SEED, command_table, median_seconds, table

import seedscape as ss
from seedscape.basics.chance import Stream


def world_seconds(cells, runs, warm_ups):
    return median_seconds(
        lambda seed: ss.chart("continents", seed=seed, set={"land.cells": cells}).encode(".png"),
        runs,
        warm_ups,
    )


def sailing_row(preset, cells):
    """Between a hundred pairs of ports, picked by chance."""
    world = ss.grow(preset, seed=FIRST_SEED, set={"land.cells": cells})

    def sail(seed):
        start, end = Stream(seed, "voyage").integers(len(world.ports), 2)
        world.sail(world.ports[start], world.ports[end])

    first, later = median_seconds(sail, 1, 0), median_seconds(sail, 100, 0)
    return f"`{preset}`, {cells}²", f"{first * 1000:.0f}", f"{later * 1000:.1f}"


def mapwright(seed):
    settings = WorldMapConfig(**PRESETS["world"])
    RegionalTerrainGenerator(SeededRNG(seed)).generate(240, 130, settings, tectonic=True)


def run():
    routing, usual = peer_seconds(1024), world_seconds(1024, 5, 1)
    times = {
        "pyflwdir: one routing of 1024²": routing,
        "mapwright: land alone, 240 x 130": median_seconds(mapwright, 1, 0),
        "World and PNG, 256²": world_seconds(256, 3, 0),
        "World and PNG, 1024²": usual,
        "World and PNG, 4096²": world_seconds(4096, 1, 0),
    }
    rows = (
        (name, f"{time:.2f}", f"{time / routing:.1f}", f"{time / usual:.2f}")
        for name, time in times.items()
    )
    table("Warm | s | Routings | Of the 1024² time", rows)
    sailing_row("classic", 256)  # Its kernels are compiled, or loaded.
    voyages = (("continents", 1024), ("archipelago", 1024), ("archipelago", 4096))
    table("`world.sail` | First, ms | Then, median ms", (sailing_row(*each) for each in voyages))
    command_table("chart continents --set land.cells=4096 -o a.png", runs=1)
