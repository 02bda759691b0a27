"""The layers of a level's terraces: their grounds and shadows, and their faces, rims and falls."""

from collections.abc import Iterator, Sequence

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.formats.levels import EAST, NO_TILE, WEST, TileLayer, neighbour_masks
from seedscape.media.pixels.levels.cells import grown, shifted
from seedscape.media.pixels.levels.cliffs import REPEAT, CliffTiles
from seedscape.media.pixels.levels.falls import COLUMNS, FallTiles
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.terraces import DROPS, Terraces, below


def tier_layers(
    sheet: TileSheet, terraces: Terraces, grounds: Sequence[str], draws: Floats
) -> Iterator[TileLayer]:
    """`grounds` are from the lowest, which is the base."""
    for number, top in enumerate(terraces.tops, 1):
        shaded = _shaded(terraces, number)
        shadow = sheet.layer(f"{grounds[number - 1]}-shadow", shaded, draws)
        yield shadow._replace(name=f"shadow-{number}")
        yield sheet.layer(grounds[number], top, draws)._replace(name=f"ground-{number}")


def undergrowth_shadows(
    sheet: TileSheet, corners: Integers, terraces: Terraces, undergrowth: Flags, draws: Floats
) -> TileLayer:
    """It hides the shadow of a cliff that it runs up to, and so has one of its own."""
    laid = np.full(draws.shape, NO_TILE)
    for number, top in enumerate(terraces.tops, 1):
        own = sheet.layer("undergrowth-shadow", _shaded(terraces, number), draws).tiles
        own = np.where(top, corners[neighbour_masks(top)], own)
        laid = np.where(undergrowth & (own != NO_TILE), own, laid)
    return TileLayer("undergrowth-shadows", laid)


def _shaded(terraces: Terraces, number: int) -> Flags:
    """A terrace, its faces, and the cells round them."""
    top = terraces.tops[number - 1]
    rock = top | terraces.faces & grown(top, 0, south=DROPS[-1])
    if number == 1:  # Some hang into the map from beyond it.
        rock |= terraces.faces
    shaded = shifted(rock, 1, 0) | shifted(rock, -1, 0) | shifted(rock, 0, 1) | rock
    return shaded | shifted(rock, 0, -1)  # Without it, a north rim would be a low wall.


def cliff_layers(
    sheet: TileSheet, tiles: CliffTiles, terraces: Terraces, stairs: Flags, draws: Floats
) -> Iterator[TileLayer]:
    row, way, drop = terraces.hung
    is_rock, feet = row >= 0, terraces.feet
    laid = tiles.faces[drop, way, np.arange(row.shape[1]) % REPEAT, row]
    yield TileLayer("cliffs", np.where(is_rock & ~stairs, laid, NO_TILE))
    # A face ends where the next column has none that joins it.
    ends = np.full(row.shape, NO_TILE)
    for side, east in enumerate((-1, 1)):
        is_jump = is_rock & (way == side + 1) & (shifted(~is_rock | (row > 0), -east, 0))
        is_jump &= shifted(~is_rock, -east, 0) | (shifted(row, -east, 0) > row + 1)
        cells = shifted(is_jump & ~feet, east, 0) & ~(is_jump & ~feet)
        ends[cells] = tiles.ends[side, shifted(row == drop - 1, east, 0)[cells] * 1]
        is_rim = terraces.facing((EAST, WEST)[side])
        ends[is_rim & shifted(terraces.faces & ~feet, east, 0)] = tiles.ends[side, 2]
    yield TileLayer("cliff-ends", ends)
    for number, top in enumerate(terraces.tops, 1):
        yield sheet.layer("terrace", top, draws, stairs)._replace(name=f"terrace-{number}")


def fall_layers(tiles: FallTiles, terraces: Terraces) -> Iterator[TileLayer]:
    falls = terraces.falls
    turns = 1 + np.arange(falls.shape[1]) % 2
    columns = np.select([~shifted(falls, 1, 0), ~shifted(falls, -1, 0)], [0, COLUMNS - 1], turns)
    yield TileLayer("falls", np.where(falls, tiles.falls[terraces.hung.row, columns], NO_TILE))
    feet, laid = falls & terraces.feet, np.full(falls.shape, NO_TILE)
    columns = np.select([feet, shifted(feet, 1, 0)], [columns + 1, COLUMNS + 1], 0)
    for down, own in enumerate(tiles.splashes):
        cells = below(feet | shifted(feet, 1, 0) | shifted(feet, -1, 0), down) & terraces.water
        laid[cells] = own[below(columns, down)[cells]]
    yield TileLayer("foam", laid)
