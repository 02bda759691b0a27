"""One port of a world, as the recipe of a site that stands alone."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, sine_cosine
from seedscape.basics.chance import derive
from seedscape.growth.land.grids import sample_at
from seedscape.growth.sites.stages import SitePipeline
from seedscape.growth.sites.towns import lay_out_town, toward
from seedscape.growth.worlds.country import window
from seedscape.growth.worlds.records import GrownWorld, Port
from seedscape.recipes.goods import BIOMES, Biome
from seedscape.recipes.loading import from_table
from seedscape.recipes.site import Building, Site

SIZE, CELLS = 400.0, 401
# For each of the world's biomes: the site's, the share of its plants that grow, and its ground.
LIKENESS: dict[Biome, tuple[str, float, dict[str, Any]]] = {
    "ice": ("boreal", 0.05, {}),
    "tundra": ("boreal", 0.2, {"dryness": 0.7}),
    "taiga": ("boreal", 1, {}),
    "mountain": ("boreal", 0.6, {}),
    "grassland": ("temperate", 0.4, {"dryness": 0.5}),
    "forest": ("temperate", 1, {}),
    "desert": ("savanna", 0.35, {"dryness": 1.0, "dry_grass": "#dfc488"}),
    "savanna": ("savanna", 1, {}),
    "jungle": ("tropical", 1, {}),
}
# Walls, then roofs.
TOWN_COLOURS = {
    "boreal": ("#a8432f #d9a548 #e9e0cb #a8432f #5f7f8c", "#4c5560 #5d5248"),
    "temperate": ("#efe4c8 #f1dcae #e2c3a0 #f3eee0", "#b5523a #c4683f #5f6b7a"),
    "savanna": ("#f1e3c4 #e0b681 #f6f0e2", "#c07a48 #b5623c"),
    "tropical": ("#f6efdd #f2cf7a #e9a48c #9fd0c6", "#c05a3a #b8934f"),
}


def visit_port(world: GrownWorld, port: Port) -> Site:
    (column, row), seed = port.cell, derive(world.recipe.seed, f"visit to {port.cell}")
    own_biome = BIOMES[world.biome[row, column]]
    biome, share, ground = LIKENESS.get(own_biome, LIKENESS["grassland"])
    facing = sea_side(world, port)
    hills = window(world.height, port.cell, 6, world.recipe.wrap).max() / world.recipe.land.relief
    out, aside = toward(facing), toward(facing + 90) * (1 if seed % 2 else -1)
    land = {
        "form": "coast",
        "facing": facing,
        "size": SIZE,
        "cells": CELLS,
        "relief": round(46 + min(float(hills) * 200, 50)),
    }
    table: dict[str, Any] = {
        "kind": "site",
        "seed": seed,
        "biome": biome,
        "land": land,
        "ground": ground,
    }
    table["season"] = "winter" if own_biome == "ice" else "summer"
    table["viewpoint"] = {"horizon": 0.7, "angle": 36}
    table["life"] = {"animals": ["egret", "duck", "person"], "stones": 0.3}

    pipeline = SitePipeline()
    unsculpted, cell, _ = pipeline.land(from_table(table))

    def shore_along(heights: Floats, offset: Floats | float = 0.0) -> Floats:
        """The last dry land, on a line from the hills out to sea."""
        line = SIZE / 2 + offset + out * np.arange(-170.0, 170)[:, None]
        return line[(sample_at(heights, line, cell) > 0).argmin() - 1]

    # A cove for the ships, and a hill for the houses to climb.
    shore = shore_along(unsculpted)
    strokes: list[tuple[str, Floats, float, float]] = [
        ("lower", shore + out * 36, 60, 4),
        ("raise", shore - out * 66, 85, 11),
    ]
    table["strokes"] = [
        {"tool": tool, "points": [_place(at)], "radius": radius, "height": height}
        for tool, at, radius, height in strokes
    ]
    uncut = pipeline.land(from_table(table)).heights
    if flow := river_flow(world, port):
        mouth = shore_along(uncut, aside * 92)
        points = [mouth - out * 230 + aside * 30, mouth - out * 110 - aside * 8, mouth + out * 12]
        width = round(9 + min(flow / world.height.size * 4000, 12))
        table |= {
            "rivers": [{"points": [_place(at) for at in points], "width": width}],
            "crossings": 1,
        }

    site = from_table(table)
    quay = Building(
        _place(shore_along(uncut)), "quay", facing, flag=world.factions[port.faction].colour
    )
    walls, roofs = (each.split() for each in TOWN_COLOURS[biome])
    houses = 14 + min(port.population // 1200, 26)
    town = lay_out_town(pipeline.terrain(site), quay, houses, walls, roofs, seed)
    stands = tuple(replace(stand, density=round(stand.density * share, 2)) for stand in site.stands)
    # Reeds and lilies do not grow in the sea.
    life = replace(site.life, growth=tuple(each for each in site.life.growth if each.nearest > 0))
    return replace(site, buildings=tuple(town), stands=stands, life=life)


def sea_side(world: GrownWorld, port: Port) -> float:
    """The bearing with most sea, its nearest cells counting for most. An isthmus has two sides."""
    south, east = np.mgrid[-3:4, -3:4]
    gaps, (sine, cosine) = np.maximum(east * east + south * south, 1), sine_cosine(np.arange(360.0))
    ahead = np.maximum(east * sine[:, None, None] - south * cosine[:, None, None], 0)
    weights = (ahead * ahead * 1e6 / (gaps * gaps * gaps * gaps)).astype(np.int64)
    sea = window(world.sea, port.cell, 3, world.recipe.wrap)
    return float((weights * sea).sum((1, 2)).argmax())


def river_flow(world: GrownWorld, port: Port) -> float:
    """That of the largest river within two cells, or 0."""
    columns, largest = world.sea.shape[1], 0.0
    for river in world.rivers:
        east, south = np.abs(river.cells - port.cell).T
        if world.recipe.wrap:
            east = np.minimum(east, columns - east)
        largest = max(largest, float(river.flow[np.maximum(east, south) <= 2].max(initial=0)))
    return largest


def _place(at: Floats) -> tuple[float, float]:
    x, y = at.clip(0, SIZE).round(1).tolist()
    return x, y
