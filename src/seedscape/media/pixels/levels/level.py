"""A site as a level."""

import numpy as np

from seedscape.formats import levels
from seedscape.formats.levels import BLOB_MASKS, NO_TILE, Box, Level, TerrainSet, TerrainTile
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.sites import GrownSite
from seedscape.options import PaintOptions

COLUMNS, FRAMES = 32, 4


def paint_level(site: GrownSite, options: PaintOptions) -> Level:
    side = options.tile
    columns, rows = (far_corner(site.height, site.cell) // options.metres).astype(int)
    places = (np.indices((rows, columns))[::-1].transpose(1, 2, 0) + 0.5) * options.metres
    wet = site.is_wet(places)
    tiles = np.zeros((COLUMNS * 6, side, side), np.uint8)
    tiles[0], tiles[FRAMES:] = 1, 2
    water = [TerrainTile((index + 1) * FRAMES, mask) for index, mask in enumerate(BLOB_MASKS)]
    tile_of = np.zeros(256, int)
    for tile, mask, _ in water:
        tile_of[mask] = tile
        for frame in range(FRAMES):
            tiles[tile + frame, side // 2, frame : frame + 3] = 1
    tileset = levels.Tileset(
        side,
        tiles.reshape(-1, COLUMNS, side, side).swapaxes(1, 2).reshape(-1, COLUMNS * side),
        (TerrainSet("water", tuple(water)),),
        {each.tile: FRAMES for each in water},
        180,
        {each.tile: (Box(0, 0, side, side),) for each in water},
        {0: "grass"} | {each.tile: "water" for each in water},
    )
    layers = (
        levels.TileLayer("ground", np.zeros(wet.shape, int)),
        levels.TileLayer(
            "water", np.where(wet, tile_of[levels.neighbour_masks(wet)], NO_TILE), "water"
        ),
    )
    dry = (np.argwhere(~wet) * side + side // 2).tolist()
    (y, x), stamp = (
        dry[len(dry) // 2],
        levels.Stamp("post", Box(0, 0, 8, 24), (4, 24), Box(-4, -4, 8, 4)),
    )
    return Level(
        np.array([(96, 150, 70), (60, 130, 170), (110, 80, 50)], np.uint8),
        tileset,
        layers,
        np.full((24, 8), 3, np.uint8),
        (stamp,),
        tuple(levels.LevelObject(0, x, y) for y, x in dry[::97]),
        (levels.Marker("start", "start", x, y),),
    )
