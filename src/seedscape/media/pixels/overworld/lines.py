"""A world's rivers and roads on its tiles, which join only by their sides."""

from itertools import pairwise

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Integers
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.pixels.overworld.searching import AROUND, SIDES, Extent, Tile

# A river is a whole tile wide, so it is drawn only where it drains this many tiles' worth of rain.
LEAST_FLOW = 14
SHORTEST_RIVER = 4  # tiles
# What a road pays for a tile: on another road, on its own line, off it, and on fresh water or sea.
ROAD_COST, LINE_COST, STRAY_COST, BRIDGE_COST, FERRY_COST = 2, 3, 6, 24, 200
SIDE_KERNEL = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
ROAD_STRAY = 2  # tiles from its own line


def river_tiles(world: GrownWorld, land: Flags, built: Flags, extent: Extent, step: int) -> Flags:
    """They pass round the tiles that are `built` on."""
    rivers = np.zeros(land.shape, bool)
    for river in world.rivers:
        line = _line(river.cells[river.flow >= LEAST_FLOW * step * step] // step)
        if len(line) < SHORTEST_RIVER:
            continue
        # The water that it ends in may have become land. It then runs one tile on.
        line += [tile for tile in extent.beside(line[-1], AROUND) if not land[tile[::-1]]][:1]
        line = [tile for tile in line if not built[tile[::-1]]]
        for start, end in pairwise(line):
            way = [start, end]
            if end not in extent.beside(start, SIDES):
                near = extent.corridor(way, 1)
                costs = {at: 1 + int(land[at[::-1]] and not rivers[at[::-1]]) for at in near}
                way = extent.way_among({at: costs[at] for at in near if not built[at[::-1]]}, *way)
            for column, row in way:
                rivers[row, column] = True
    # Where two run side by side before they meet, one leaves a stub.
    sides = ndimage.convolve((rivers | ~land) * 1, SIDE_KERNEL, mode="nearest")
    is_fork = (rivers & (sides > 2)) | ~land
    return rivers & land & ~((sides == 1) & ndimage.binary_dilation(is_fork))


def road_tiles(world: GrownWorld, sea: Flags, fresh: Flags, extent: Extent, step: int) -> Flags:
    """Each is found again near its own line, so that it keeps to a river's bank and not its bed."""
    costs = np.select([sea, fresh], [FERRY_COST, BRIDGE_COST], STRAY_COST).tolist()
    roads = np.zeros(sea.shape, bool)
    for road in world.roads:
        line = _line(road.cells // step)
        near = {(x, y): costs[y][x] for x, y in extent.corridor(line, ROAD_STRAY)}
        near |= {tile: LINE_COST for tile in line if near[tile] == STRAY_COST}
        for column, row in extent.way_among(near, line[0], line[-1]):
            roads[row, column], costs[row][column] = True, ROAD_COST
    return roads & ~sea


def _line(tiles: Integers) -> list[Tile]:
    """With each only once."""
    return list(dict.fromkeys((column, row) for column, row in tiles.tolist()))
