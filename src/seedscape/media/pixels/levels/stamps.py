"""Things' pictures, each painted once, and packed into an atlas on shelves."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.formats.levels import Box, Stamp
from seedscape.growth.assets.asset import Asset
from seedscape.growth.props.wares import WareColours, grow_ware
from seedscape.growth.sites.climate import SNOWFALL, SUMMER_LIFE, holds_snow
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.things import Thing, paint_top_down
from seedscape.options import PaintOptions

ATLAS_TILES = 48  # across
HEADINGS, FACINGS = 4, 2  # of a ship or boat; of an animal
WARE_SIBLINGS = 3
GONE_IN_SNOW = (*SUMMER_LIFE, "duck", "mushroom")


class Kind(NamedTuple):
    name: str
    thing: Thing


class Kinds:
    """Every kind of thing that a level has asked for, by number."""

    def __init__(self, options: PaintOptions, is_snowy: bool, wares: WareColours) -> None:
        self.options, self.is_snowy, self.wares = options, is_snowy, wares
        self.painted: list[Kind] = []
        self._numbers: dict[tuple[Hashable, float], int] = {}

    def number_of(self, key: Hashable, asset: Asset, turn: float = 0.0) -> int:
        """`key` tells the asset from the level's others."""
        ways = HEADINGS if asset.floats and asset.has_panels else FACINGS if asset.moves else 1
        turn = round(turn / 360 * ways) % ways * 360 / ways
        if (key, turn) not in self._numbers:
            self._numbers[key, turn] = len(self.painted)
            self.painted.append(Kind(asset.name, self._paint(asset, turn)))
        return self._numbers[key, turn]

    def ware(self, name: str, sibling: int = 0) -> int:
        key = name, sibling % WARE_SIBLINGS
        if (key, 0) in self._numbers:
            return self._numbers[key, 0]
        return self.number_of(key, grow_ware(*key, self.wares))

    def _paint(self, asset: Asset, turn: float) -> Thing:
        """What is gone in snow keeps its place on the map, with a clear picture."""
        if self.is_snowy and not asset.snow and holds_snow(asset):
            asset = replace(asset, snow=SNOWFALL)
        thing = paint_top_down(asset, self.options, turn)
        is_gone = asset.record.get("species", asset.name) in GONE_IN_SNOW and not thing.block
        if self.is_snowy and is_gone:
            return thing._replace(shades=np.full_like(thing.shades, EMPTY))
        return thing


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
