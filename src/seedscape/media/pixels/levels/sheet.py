"""A tileset in the making, and laying its terrains on a map."""

from collections.abc import Iterable

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers
from seedscape.formats import levels
from seedscape.formats.levels import NO_TILE, Box, TerrainSet, TerrainTile, TileLayer, Tileset
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import USUAL_TILE
from seedscape.media.pixels.levels.tones import shade_table

COLUMNS = 72
FRAMES, FRAME_MILLISECONDS = 4, 200


class TileSheet:
    """Its tiles are shades of `paints`, whose ramps come first among a level's."""

    def __init__(self, side: int, paints: Iterable[str]) -> None:
        self.side, self.unit, self.shades = side, side // USUAL_TILE, shade_table(paints)
        self.terrains: dict[str, list[TerrainTile]] = {}
        self._tiles: list[Integers] = []
        self._animations: dict[int, int] = {}
        self._blocks: dict[int, tuple[Box, ...]] = {}
        self._names: dict[int, str] = {}

    @property
    def whole(self) -> tuple[Box, ...]:
        return (Box(0, 0, self.side, self.side),)

    def add(self, name: str, shades: Integers, blocks: tuple[Box, ...] = ()) -> int:
        """One (side, side) tile, or the (frames, side, side) of one that moves."""
        frames = shades.reshape(-1, self.side, self.side).astype(np.int16)
        if len(self._tiles) % COLUMNS + len(frames) > COLUMNS:
            self.end_row()
        tile = len(self._tiles)
        self._tiles += list(frames)
        self._names[tile] = name
        if blocks:
            self._blocks[tile] = blocks
        if len(frames) > 1:
            self._animations[tile] = len(frames)
        return tile

    def add_block(self, name: str, shades: Integers) -> Integers:
        """A picture of whole tiles, or its frames. It gives their numbers, by row and column."""
        *_, height, width = shades.shape
        tiles = shades.reshape(-1, height // self.side, self.side, width // self.side, self.side)
        return np.array(
            [[self.add(name, each) for each in row] for row in tiles.transpose(1, 3, 0, 2, 4)]
        )

    def add_to_terrain(
        self, name: str, mask: int, shades: Integers, chance: float, blocks: tuple[Box, ...] = ()
    ) -> int:
        tile = TerrainTile(self.add(name, shades, blocks), mask, chance)
        self.terrains.setdefault(name, []).append(tile)
        return tile.tile

    def end_row(self) -> None:
        self._tiles += [np.full((self.side, self.side), EMPTY)] * (-len(self._tiles) % COLUMNS)

    def picture(self) -> Integers:
        self.end_row()
        tiles = np.array(self._tiles, np.int32).reshape(-1, COLUMNS, self.side, self.side)
        return tiles.swapaxes(1, 2).reshape(-1, COLUMNS * self.side)

    def tileset(self, picture: Bytes) -> Tileset:
        """`picture` is its own, as indices of colours."""
        terrains = tuple(TerrainSet(name, tuple(tiles)) for name, tiles in self.terrains.items())
        return Tileset(
            self.side,
            picture,
            terrains,
            dict(self._animations),
            FRAME_MILLISECONDS,
            dict(self._blocks),
            dict(self._names),
        )

    def layer(
        self, terrain: str, cells: Flags, draws: Floats, crossed: Flags | None = None
    ) -> TileLayer:
        """`draws` of 0..1 pick the variants. Cells that are `crossed` get any twins."""
        masks, own = levels.neighbour_masks(cells), self.terrains[terrain]
        # Each mask's tiles share out the range from the mask to the mask + 1.
        tiles = sorted((each for each in own if each.chance), key=lambda each: each.mask)
        totals, starts = np.zeros(256), []
        for _, mask, chance in tiles:
            starts.append(totals[mask])
            totals[mask] += chance
        numbers, of_mask = np.array([each[:2] for each in tiles]).T
        bounds = of_mask + np.array(starts) / totals[of_mask]
        laid = numbers[np.searchsorted(bounds, masks + draws, "right") - 1]
        if crossed is not None:
            twins = np.full(256, NO_TILE)
            for tile, mask, chance in own:
                twins[mask] = twins[mask] if chance else tile
            laid = np.where(crossed & (twins[masks] != NO_TILE), twins[masks], laid)
        return TileLayer(terrain, np.where(cells, laid, NO_TILE), terrain)
