"""Things' pictures, each painted once, and packed into an atlas on shelves."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Integers
from seedscape.basics.looks import SNOW
from seedscape.formats.levels import Box, Stamp
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.planting import grow_plant
from seedscape.growth.props.grown import GrownBuilding
from seedscape.growth.sites.climate import SNOWFALL, SUMMER_LIFE, holds_snow
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.built_stuffs import built_stuffs
from seedscape.media.pixels.levels.plant_stuffs import plant_stuffs
from seedscape.media.pixels.levels.props import AWASH, prop_of, siblings_of
from seedscape.media.pixels.levels.setting import Setting
from seedscape.media.pixels.levels.stuffs import Stuff, as_stuff, is_within
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.things import Thing, paint_top_down, thing_of
from seedscape.options import PaintOptions
from seedscape.recipes.tree import Tree

ATLAS_TILES = 48  # across
HEADINGS, FACINGS = 4, 2  # of a ship or boat; of an animal
SIBLINGS = 3  # of any one plant, for a level to paint
Tint = tuple[float, float]  # as a material's
UNTINTED = (0, 0.0)
# A wild plant's siblings: a multiple of the metres to a tile, which shrinks it, and a tint.
BUILDS = ((1.0, UNTINTED), (1.5, (-8, 0.04)), (0.6, (5, -0.025)))
PROP_METRES = 2  # to a tile, whatever the level's, so that props fit their plans
GONE_IN_SNOW = (*SUMMER_LIFE, "duck", "mushroom", "fern", "grass-tuft", "reed", "water-lily")
WHITE, CANVAS = ((0.88, 1.1), (-1, 0.05), (-1, 361)), "#ecc468"  # of a building's sails
EVERGREEN = ("reed",)  # Withered and outlined, a clump looks like a hand.


class Kind(NamedTuple):
    name: str
    thing: Thing
    stuffs: tuple[Stuff, ...] = ()  # for its materials, if they have roles in a palette


Painter = Callable[[bool], Kind]  # from whether it is in snow


class Kinds:
    """Every kind of thing that a level has asked for, by number."""

    def __init__(self, options: PaintOptions, setting: Setting) -> None:
        self.options, self.setting = options, setting
        self.painted: list[Kind] = []
        self._numbers: dict[Hashable, int] = {}
        self._painters: list[Painter] = []

    def number_of(self, key: Hashable, asset: Asset, turn: float = 0.0, build: int = 0) -> int:
        """`key` tells the asset from the level's others."""
        ways = HEADINGS if asset.floats and asset.has_panels else FACINGS if asset.moves else 1
        turn = round(turn / 360 * ways) % ways * 360 / ways
        shrinking, tint = BUILDS[build]
        metres = max(round(self.options.metres * shrinking), 1)
        return self._number(
            (key, turn, build), lambda is_snowy: self._paint(asset, is_snowy, metres, turn, tint)
        )

    def prop(self, name: str, sibling: int = 0) -> int:
        key, tile = (name, sibling % siblings_of(name)), self.options.tile

        def paint(is_snowy: bool) -> Kind:
            own = prop_of(*key, self.setting._replace(is_snowy=is_snowy), tile)
            if isinstance(own, Asset):
                return self._paint(own, is_snowy, PROP_METRES)._replace(name=name)
            thing = thing_of(own.figure(tile))
            stuffs = _drawn_stuffs(thing.materials, own.roles) if self.options.palette else ()
            return Kind(name.removeprefix(AWASH), thing, stuffs)

        return self._number(key, paint)

    def in_snow(self, kind: int) -> int:
        """Its twin for ground that is under snow all year."""
        paint = self._painters[kind]
        return self._number(("snow", kind), lambda _: paint(True))

    def _number(self, key: Hashable, paint: Painter) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.painted)
            self._painters.append(paint)
            self.painted.append(paint(self.setting.is_snowy))
        return self._numbers[key]

    def _paint(
        self, asset: Asset, is_snowy: bool, metres: int, turn: float = 0.0, tint: Tint = UNTINTED
    ) -> Kind:
        """What is gone in snow keeps its place on the map, with a clear picture."""
        if is_snowy and not asset.snow and holds_snow(asset) and asset.layer != "wares":
            asset = replace(asset, snow=SNOWFALL)
        name, species = asset.name, asset.record.get("species", asset.name)
        if isinstance(asset, Plant) and (species in EVERGREEN or self._is_bare_on_turf(asset)):
            asset = _in_leaf(asset)
        thing = paint_top_down(asset, replace(self.options, metres=metres), turn)
        if is_snowy and isinstance(asset, GrownBuilding):
            thing = _with_tan_sails(thing, asset.recipe.sail_colour)
        thing = thing if tint == UNTINTED else _tinted(thing, tint)
        if is_snowy and species in GONE_IN_SNOW and not thing.block:
            thing = thing._replace(shades=np.full_like(thing.shades, EMPTY))
        if not self.options.palette:
            return Kind(name, thing)
        if asset.has_plant_parts:
            return Kind(name, thing, plant_stuffs(asset, thing.materials))
        return Kind(name, thing, built_stuffs(asset, thing.materials, is_snowy))

    def _is_bare_on_turf(self, plant: Plant) -> bool:
        """In a winter with no snow, its twigs would be scratches among its green neighbours."""
        is_mild = self.setting.season == "winter" and not self.setting.is_snowy
        is_tree = isinstance(plant.recipe, Tree) and plant.recipe.state == "alive"
        return is_mild and is_tree and not len(plant.clumps.limb)


def _drawn_stuffs(materials: Sequence[PixelMaterial], roles: Sequence[str]) -> tuple[Stuff, ...]:
    pairs = zip_longest(materials, roles)
    return tuple(Stuff(each, role) if role else as_stuff(each) for each, role in pairs)


def _in_leaf(plant: Plant) -> Asset:
    if plant.season in ("spring", "summer"):
        return plant
    summer = grow_plant(structs.replace(plant.recipe, season="summer"))
    return replace(summer, blocks=plant.blocks, stands_on=plant.stands_on)


def _with_tan_sails(thing: Thing, colour: str) -> Thing:
    """White ones would be lost against snow."""
    if not is_within(colour, WHITE):
        return thing
    own = (
        each._replace(colour=CANVAS) if each.colour == colour else each for each in thing.materials
    )
    return thing._replace(materials=tuple(own))


def _tinted(thing: Thing, tint: Tint) -> Thing:
    """All but its bark, its twigs, its snow, its outline and its shadow."""
    materials = thing.materials
    leaves = (each if each.colour == SNOW else each._replace(tint=tint) for each in materials[2:-2])
    return thing._replace(materials=(*materials[:2], *leaves, *materials[2:][-2:]))


class Atlas(NamedTuple):
    shades: Integers
    stuffs: tuple[Stuff, ...]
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
    stuffs: dict[Stuff, int] = {}
    stamps = []
    for index, ((name, thing, its_stuffs), shadow) in enumerate(shadowed):
        its_stuffs = its_stuffs or tuple(map(Stuff, thing.materials))
        numbers = [stuffs.setdefault(each, len(stuffs)) for each in its_stuffs[:-1]]
        own = (np.array(numbers)[:, None] + first_material) * STEPS + np.arange(STEPS)
        lookup = np.concatenate([own.ravel(), np.full(STEPS, shadow), [EMPTY]])
        (x, y), (rows, columns), (foot_x, foot_y) = corners[index], sizes[index], thing.foot
        shades[y : y + rows, x : x + columns] = lookup[thing.shades]
        block = thing.block
        blocks = block and Box(block.left - foot_x, block.top - foot_y, block.width, block.height)
        stamps.append(Stamp(name, Box(x, y, columns, rows), thing.foot, blocks))
    return Atlas(shades, tuple(stuffs), tuple(stamps))
