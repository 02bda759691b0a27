"""One port of a world, as the recipe of a site that stands alone.

The world's cells are far too coarse to cut the site from. So its land is a seeded coast, which
takes from the world the way that it faces, its hills, its biome and any river. A cove and a hill
are sculpted where the shore crosses its middle, and a town is laid out round a quay there.
"""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Floats, sine_cosine
from seedscape.basics.chance import derive
from seedscape.growth.land.grids import sample_at
from seedscape.growth.sites.ground import Heightfield
from seedscape.growth.sites.stages import SitePipeline
from seedscape.growth.sites.towns import lay_out_town, toward
from seedscape.growth.worlds.country import window
from seedscape.growth.worlds.records import GrownWorld, Port
from seedscape.recipes.goods import BIOMES, Biome
from seedscape.recipes.loading import from_table
from seedscape.recipes.site import Building, Site

SIZE, CELLS = 400.0, 401  # Lengths are metres.
# The site's relief: beside flat land, and the most that the world's hills add. They add HILL_GAIN
# times their fraction of the world's relief, looked for within so many cells.
LEAST_RELIEF, MOST_ADDED_RELIEF, HILL_GAIN, HILL_REACH = 46, 50, 200, 6
SEA_REACH, RIVER_REACH = 3, 2  # the world's cells in which each is looked for
SHORE_SEARCH = 170.0  # each way from the site's middle
FEWEST_HOUSES, MOST_ADDED_HOUSES, PEOPLE_PER_HOUSE = 14, 26, 1200

# A river's mouth is this far along the shore from the quay. Its points are given from there, as
# metres out to sea and further along the shore.
MOUTH_ASIDE, RIVER_COURSE = 92, ((-230, 30), (-110, -8), (12, 0))
# Its width grows by FLOW_GAIN times its flow over the world's area.
NARROWEST_RIVER, MOST_ADDED_WIDTH, FLOW_GAIN = 9, 12, 4000


class Sculpt(NamedTuple):
    tool: str
    offshore: float  # from the shore to the brush's middle
    radius: float
    height: float  # by which it lowers or raises


COVE = Sculpt("lower", offshore=36, radius=60, height=4)  # for the ships
TOWN_HILL = Sculpt("raise", offshore=-66, radius=85, height=11)  # for the houses to climb


class Setting(NamedTuple):
    """How one of a world's biomes is shown on a site."""

    site_biome: str
    plant_density: float = 1.0  # multiplies that of each of its stands
    ground: dict[str, Any] | None = None


SETTINGS: dict[Biome, Setting] = {
    "ice": Setting("boreal", 0.05),
    "tundra": Setting("boreal", 0.2, {"dryness": 0.7}),
    "taiga": Setting("boreal"),
    "mountain": Setting("boreal", 0.6),
    "grassland": Setting("temperate", 0.4, {"dryness": 0.5}),
    "forest": Setting("temperate"),
    "desert": Setting("savanna", 0.35, {"dryness": 1.0, "dry_grass": "#dfc488"}),
    "savanna": Setting("savanna"),
    "jungle": Setting("tropical"),
}
# For each site's biome: walls, then roofs.
TOWN_COLOURS = {
    "boreal": ("#a8432f #d9a548 #e9e0cb #a8432f #5f7f8c", "#4c5560 #5d5248"),
    "temperate": ("#efe4c8 #f1dcae #e2c3a0 #f3eee0", "#b5523a #c4683f #5f6b7a"),
    "savanna": ("#f1e3c4 #e0b681 #f6f0e2", "#c07a48 #b5623c"),
    "tropical": ("#f6efdd #f2cf7a #e9a48c #9fd0c6", "#c05a3a #b8934f"),
}


def visit_port(world: GrownWorld, port: Port) -> Site:
    seed, facing = derive(world.recipe.seed, f"visit to {port.cell}"), sea_side(world, port)
    biome = BIOMES[world.biome[port.cell[::-1]]]
    setting = SETTINGS.get(biome, SETTINGS["grassland"])
    relief = _relief(world, port)
    table: dict[str, Any] = {
        "kind": "site",
        "seed": seed,
        "biome": setting.site_biome,
        "season": "winter" if biome == "ice" else "summer",
        "land": {"form": "coast", "facing": facing, "size": SIZE, "cells": CELLS, "relief": relief},
        "ground": setting.ground or {},
        "features": [],
        "viewpoint": {"horizon": 0.7, "angle": 36},
        "life": {"animals": ["egret", "duck", "person"], "stones": 0.3},
    }
    # Each step needs the land that the steps before it made. The pipeline caches that.
    pipeline, seaward = SitePipeline(), toward(facing)
    shore = _shore(pipeline.land(from_table(table)), seaward)
    table["strokes"] = [_stroke(each, shore, seaward) for each in (COVE, TOWN_HILL)]
    land = pipeline.land(from_table(table))
    if flow := river_flow(world, port):
        alongshore = toward(facing + 90) * (1 if seed % 2 else -1)
        table["rivers"] = [_river(land, seaward, alongshore, flow / world.height.size)]
        table["crossings"] = 1

    site, flag = from_table(table), world.factions[port.faction].colour
    quay = Building(_place(_shore(land, seaward)), "quay", facing, flag=flag)
    walls, roofs = (each.split() for each in TOWN_COLOURS[setting.site_biome])
    houses = FEWEST_HOUSES + min(port.population // PEOPLE_PER_HOUSE, MOST_ADDED_HOUSES)
    town = lay_out_town(pipeline.terrain(site), quay, houses, walls, roofs, seed)
    return replace(_with_coastal_plants(site, setting), buildings=tuple(town))


def _relief(world: GrownWorld, port: Port) -> int:
    highest = window(world.height, port.cell, HILL_REACH, world.recipe.wrap).max()
    hills = float(highest / world.relief)
    return round(LEAST_RELIEF + min(hills * HILL_GAIN, MOST_ADDED_RELIEF))


def _shore(land: Heightfield, seaward: Floats, offset: Floats | float = 0.0) -> Floats:
    """The last dry land on a line out to sea, which passes `offset` from the site's middle."""
    line = SIZE / 2 + offset + seaward * np.arange(-SHORE_SEARCH, SHORE_SEARCH)[:, None]
    first_wet = (sample_at(land.heights, line, land.cell) > 0).argmin()
    return line[first_wet - 1]


def _stroke(sculpt: Sculpt, shore: Floats, seaward: Floats) -> dict[str, Any]:
    points = [_place(shore + seaward * sculpt.offshore)]
    return {"tool": sculpt.tool, "points": points, "radius": sculpt.radius, "height": sculpt.height}


def _river(land: Heightfield, seaward: Floats, alongshore: Floats, flow: float) -> dict[str, Any]:
    mouth = _shore(land, seaward, alongshore * MOUTH_ASIDE)
    return {
        "points": [_place(mouth + seaward * out + alongshore * by) for out, by in RIVER_COURSE],
        "width": round(NARROWEST_RIVER + min(flow * FLOW_GAIN, MOST_ADDED_WIDTH)),
    }


def _with_coastal_plants(site: Site, setting: Setting) -> Site:
    stands = tuple(
        replace(stand, density=round(stand.density * setting.plant_density, 2))
        for stand in site.stands
    )
    # Reeds and lilies stand in the water, and do not grow in the sea.
    ashore = tuple(stand for stand in site.life.growth if stand.nearest > 0)
    return replace(site, stands=stands, life=replace(site.life, growth=ashore))


def sea_side(world: GrownWorld, port: Port) -> float:
    """The bearing with most sea, its nearest cells counting for most. An isthmus has two sides."""
    south, east = np.mgrid[-SEA_REACH : SEA_REACH + 1, -SEA_REACH : SEA_REACH + 1]
    squared = np.maximum(east * east + south * south, 1)
    sine, cosine = sine_cosine(np.arange(360.0)[:, None, None])
    ahead = np.maximum(east * sine - south * cosine, 0)
    # A cell counts by the squared cosine to the bearing, over the sixth power of its distance.
    # The weights are whole numbers, so that their sums tie alike on every machine.
    weights = (ahead * ahead * 1e6 / squared**4).astype(np.int64)
    sea = window(world.sea, port.cell, SEA_REACH, world.recipe.wrap)
    return float((weights * sea).sum((1, 2)).argmax())


def river_flow(world: GrownWorld, port: Port) -> float:
    """That of the largest river near the port, or 0."""
    columns, largest = world.sea.shape[1], 0.0
    for river in world.rivers:
        east, south = np.abs(river.cells - port.cell).T
        if world.recipe.wrap:
            east = np.minimum(east, columns - east)
        is_near = np.maximum(east, south) <= RIVER_REACH
        largest = max(largest, float(river.flow[is_near].max(initial=0)))
    return largest


def _place(at: Floats) -> tuple[float, float]:
    x, y = at.clip(0, SIZE).round(1).tolist()
    return x, y
