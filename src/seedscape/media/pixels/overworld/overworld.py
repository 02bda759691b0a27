"""A world as a level: its plan on the tiles, and then its ground, scenery and markers."""

from collections.abc import Iterator

import numpy as np

from seedscape.formats.levels import Level, Marker
from seedscape.growth.worlds.settling import cells_of
from seedscape.media.pixels.levels.assembly import assembled, packed
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.tones import DARK
from seedscape.media.pixels.overworld.ground import covers_of, lay_ground, paints_for
from seedscape.media.pixels.overworld.plan import Plan
from seedscape.media.pixels.overworld.scenery import Scenery
from seedscape.options import PaintOptions


def paint_overworld(plan: Plan, options: PaintOptions) -> Level:
    paints, covers = paints_for(plan), covers_of(plan)
    sheet = TileSheet(options.tile, paints)
    layers, scenery = lay_ground(sheet, plan, covers), Scenery(plan, covers, options)
    grounds = {"grass": ~plan.water, **covers, "water": plan.water}
    shadows = np.zeros(plan.biome.shape, np.intp)
    for name, tiles in grounds.items():
        shadows[tiles] = sheet.shades[name][DARK]
    things = packed(scenery.kinds, scenery.standing, shadows, sheet)
    return assembled(sheet, paints, layers, things, _markers(plan, options.tile), options)


def _markers(plan: Plan, tile: int) -> Iterator[Marker]:
    """The start is at the first port or town. They are numbered in the world's order."""
    places = [
        Marker(f"{kind}-{number}", kind, *plan.middle_of(cell, tile))
        for kind, group in (("port", plan.world.ports), ("town", plan.world.towns))
        for number, cell in enumerate(cells_of(group).tolist(), 1)
    ]
    row, column = divmod(int(np.argmax(~plan.water)), plan.biome.shape[1])
    start = places[0][2:] if places else (column * tile + tile // 2, row * tile + tile // 2)
    yield Marker("start", "start", *start)
    yield from places
