"""Things' pictures, each painted once, and packed into an atlas on shelves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.formats.levels import Box, Stamp
from seedscape.growth.assets.asset import Asset
from seedscape.growth.sites.climate import SNOWFALL, holds_snow
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.things import Thing, paint_top_down
from seedscape.options import PaintOptions

ATLAS_TILES = 48  # across
HEADINGS = 4  # of a ship or boat


class Kind(NamedTuple):
    name: str
    thing: Thing


class Kinds:
    """Every kind of thing that a level has asked for, by number."""

    def __init__(self, options: PaintOptions, is_snowy: bool) -> None:
        self.options, self.is_snowy = options, is_snowy
        self.painted: list[Kind] = []
        self._numbers: dict[tuple[int, float], int] = {}

    def number_of(self, index: int, asset: Asset, turn: float = 0.0) -> int:
        """`index` is the asset's among its site's."""
        turn = (
            round(turn / 360 * HEADINGS)
            % HEADINGS
            * 360
            / HEADINGS
            * (asset.floats and asset.has_panels)
        )
        if (index, turn) not in self._numbers:
            if self.is_snowy and not asset.snow and holds_snow(asset):
                asset = replace(asset, snow=SNOWFALL)
            self._numbers[index, turn] = len(self.painted)
            self.painted.append(Kind(asset.name, paint_top_down(asset, self.options, turn)))
        return self._numbers[index, turn]


class Atlas(NamedTuple):
    shades: Integers
    materials: tuple[PixelMaterial, ...]
    stamps: tuple[Stamp, ...]


def pack(shadowed: Sequence[tuple[Kind, int]], tile: int, first_material: int) -> Atlas:
    """Each kind comes with the shade of its shadow. Its own shades follow so many materials."""
    sizes = [kind.thing.shades.shape for kind, _ in shadowed]
    width = max([ATLAS_TILES * tile, *(size[1] for size in sizes)])
    corners, x, y, shelf = {}, 0, 0, tile
    for index in sorted(range(len(sizes)), key=lambda each: -sizes[each][0]):
        if x + sizes[index][1] > width:
            x, y = 0, y + shelf
        shelf = shelf if x else sizes[index][0]
        corners[index], x = (x, y), x + sizes[index][1]
    shades = np.full((y + shelf, width), EMPTY, np.int32)
    materials: dict[PixelMaterial, int] = {}
    stamps = []
    for index, ((name, thing), shadow) in enumerate(shadowed):
        numbers = [materials.setdefault(each, len(materials)) for each in thing.materials[:-1]]
        own = (np.array(numbers)[:, None] + first_material) * STEPS + np.arange(STEPS)
        lookup = np.concatenate([own.ravel(), np.full(STEPS, shadow), [EMPTY]])
        (x, y), (rows, columns), (foot_x, foot_y) = corners[index], sizes[index], thing.foot
        shades[y : y + rows, x : x + columns] = lookup[thing.shades]
        block = thing.block
        blocks = block and Box(block.left - foot_x, block.top - foot_y, block.width, block.height)
        stamps.append(Stamp(name, Box(x, y, columns, rows), thing.foot, blocks))
    return Atlas(shades, tuple(materials), tuple(stamps))
