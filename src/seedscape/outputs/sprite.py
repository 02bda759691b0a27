"""Pixel-art results: a sprite, and a sheet of them."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Bytes
from seedscape.basics.errors import SeedscapeError
from seedscape.formats.images import to_gif, to_indexed_png, to_png
from seedscape.formats.sheets import (
    Strip,
    assemble,
    first_key,
    frame_milliseconds,
    lay_out,
    sheet_data,
)
from seedscape.formats.signatures import signed_png
from seedscape.media.pixels.sprites import Picture, paint_sprite
from seedscape.options import PaintOptions
from seedscape.outputs.exporters import Files
from seedscape.outputs.result import Result
from seedscape.outputs.sources import grown_from, recipe_of
from seedscape.recipes.bed import Bed, Design
from seedscape.recipes.site import Site
from seedscape.recipes.structure import BuildingDesign


class Sheet(Result):
    VERB = STEM = "sheet"

    def __init__(
        self,
        names: Sequence[str],
        pictures: Sequence[Picture],
        recipes: Sequence[Any],
        palettes: list[Path],
    ) -> None:
        self._pictures, self._recipes, self._palettes = pictures, recipes, palettes
        self.layout = lay_out([*chain(*map(strips_of, names, pictures))])

    def recipes(self) -> Sequence[Any]:
        return self._recipes

    def inputs(self) -> list[Path]:
        return self._palettes + super().inputs()

    @cached_property
    def png(self) -> bytes:
        return signed_png(self._png([picture.frames for picture in self._pictures]), "sheet")

    def data(self, stem: str) -> dict[str, Any]:
        """What goes in the JSON beside `stem`.png."""
        return sheet_data(self.layout, f"{stem}.png", first_key(self.png))

    def side_pngs(self) -> dict[str, bytes]:
        """Layers and the normal map, by name. A sprite that lacks one is clear in it."""
        pictures, pngs = self._pictures, {}
        for name in dict.fromkeys(name for picture in pictures for name in picture.layers):
            layers = [each.layers.get(name, np.zeros_like(each.frames)) for each in pictures]
            pngs[name] = signed_png(self._png(layers), f"{name} layer")
        if any(picture.normals is not None for picture in pictures):
            normals = [
                np.zeros((*each.frames.shape, 4), np.uint8)
                if each.normals is None
                else each.normals
                for each in pictures
            ]
            pngs["normal"] = signed_png(to_png(assemble(self.layout, normals)), "normal map")
        return pngs

    def _png(self, frames: list[Bytes]) -> bytes:
        """Indexed, unless its sprites have more colours between them than that can hold."""
        stacked = np.vstack([picture.colours for picture in self._pictures])
        colours, index = np.unique(stacked, axis=0, return_inverse=True)
        ends = np.cumsum([len(picture.colours) for picture in self._pictures])
        narrowest = np.min_scalar_type(len(colours))
        tables = [np.append(0, own + 1).astype(narrowest) for own in np.split(index, ends[:-1])]
        sheet = assemble(
            self.layout, [table[each] for table, each in zip(tables, frames, strict=True)]
        )
        if len(colours) < 256:
            return to_indexed_png(sheet, colours)
        return to_png(_with_alpha(colours)[sheet])

    def _summary(self) -> str:
        return f"{len(self._pictures):,} sprites, {self.layout.width} x {self.layout.height} px"

    def _repr_png_(self) -> bytes:
        return self.encode(".png")


class Sprite(Sheet):
    VERB = "paint"

    def __init__(
        self,
        recipe: Design | Bed | BuildingDesign | Site,
        name: str,
        picture: Picture,
        options: PaintOptions,
        palettes: list[Path],
    ) -> None:
        self.recipe, self.picture, self.options = recipe, picture, options
        self.plant_name = name
        self.name = f"{name}-{self.recipe.seed}-{self.recipe.season}"
        super().__init__([self.name], [picture], [recipe], palettes)

    @property
    def pivot(self) -> tuple[int, int]:
        """The foot, in pixels from a frame's top left corner."""
        return self.picture.pivot

    @property
    def pixels(self) -> Bytes:
        """(frames, rows, columns, 4) RGBA."""
        return _with_alpha(self.picture.colours)[self.picture.frames]

    def _summary(self) -> str:
        frames, rows, columns = self.picture.frames.shape
        return f"{self.name}, {columns} x {rows} px" + (f", {frames} frames" if frames > 1 else "")


def picture_files(sheet: Sheet, path: Path) -> Files:
    """The picture, with any layers and normal map beside it."""
    sides = {path.with_stem(f"{path.stem}-{name}"): png for name, png in sheet.side_pngs().items()}
    return {path: sheet.png} | sides


def atlas_files(sheet: Sheet, path: Path) -> Files:
    data = json.dumps(sheet.data(path.stem), indent=1).encode()
    return {path: data} | picture_files(sheet, path.with_suffix(".png"))


def gif_files(sprite: Sprite, path: Path) -> Files:
    frames, colours = sprite.picture.frames, sprite.picture.colours
    loop = sprite.layout.strips[0].frames
    return {path: to_gif(frames, colours, frame_milliseconds(loop if loop > 1 else len(frames)))}


def strips_of(name: str, picture: Picture) -> list[Strip]:
    """One, or one for each of its headings."""
    frames, height, width = picture.frames.shape
    names = [f"{name}-{heading}" for heading in picture.headings] or [name]
    loop = frames // len(names)
    return [Strip(each, loop, width, height, picture.pivot, picture.tile) for each in names]


def sheet_of(sprites: Sequence[Sprite]) -> Sheet:
    """The seasons, ages and states of one plant get one canvas, with the foot in one place."""
    if not sprites or not all(isinstance(sprite, Sprite) for sprite in sprites):
        raise SeedscapeError("sheet takes one or more sprites, as paint makes them.")
    plants = [_individual(sprite.recipe) for sprite in sprites]
    reaches: dict[str, np.ndarray] = {}
    for plant, sprite in zip(plants, sprites, strict=True):
        reaches[plant] = np.maximum(reaches.get(plant, 0), _reach(sprite.picture))
    names, seen = [], Counter[str]()
    for sprite in sprites:
        seen[sprite.name] += 1
        names.append(sprite.name + (f"-{seen[sprite.name]}" if seen[sprite.name] > 1 else ""))
    pictures = [
        _padded(sprite.picture, reaches[plant])
        for plant, sprite in zip(plants, sprites, strict=True)
    ]
    palettes = dict.fromkeys(path for sprite in sprites for path in sprite._palettes)
    return Sheet(names, pictures, [sprite.recipe for sprite in sprites], [*palettes])


def stages_of(sprite: Sprite, ages: Iterable[float], states: Iterable[str]) -> list[Sprite]:
    if not isinstance(sprite, Sprite):
        raise SeedscapeError("stages takes a sprite, as paint makes it.")
    stages = []
    for field, value in [*(("age", age) for age in ages), *(("state", each) for each in states)]:
        if not hasattr(sprite.recipe, field):
            kinds = "a tree" if field == "state" else "a tree or a flower"
            raise SeedscapeError(f"{field} is for {kinds}, and this is a {sprite.recipe.kind}.")
        recipe: Any = recipe_of(sprite.recipe, {field: value})
        picture = paint_sprite(grown_from(recipe, None), sprite.options, None, sprite.picture.scale)
        label = f"age-{recipe.age:g}" if field == "age" else recipe.state
        name = f"{sprite.plant_name}-{label}"
        stages.append(Sprite(recipe, name, picture, sprite.options, sprite._palettes))
    return stages or [sprite]


def _individual(recipe: Any) -> str:
    """What is the same at every time of its life."""
    times = {"season": "summer", "age": 1.0, "state": "alive"}
    return repr(replace(recipe, **{name: times[name] for name in times if hasattr(recipe, name)}))


def _with_alpha(colours: Bytes) -> Bytes:
    return np.pad(np.pad(colours, ((0, 0), (0, 1)), constant_values=255), ((1, 0), (0, 0)))


def _reach(picture: Picture) -> np.ndarray:
    """Pixels above and below the foot, and to its left and right."""
    (x, y), (rows, columns) = picture.pivot, picture.frames.shape[1:]
    return np.array([(y, rows - y), (x, columns - x)])


def _padded(picture: Picture, reach: np.ndarray) -> Picture:
    if picture.tile:  # Rows are added above, until it is in whole tiles again.
        reach = reach + [(-reach[0].sum() % picture.tile, 0), (0, 0)]
    extra = [(0, 0), *(reach - _reach(picture)).tolist()]
    return picture._replace(
        frames=np.pad(picture.frames, extra),
        pivot=(int(reach[1, 0]), int(reach[0, 0])),
        layers={name: np.pad(layer, extra) for name, layer in picture.layers.items()},
        normals=None if picture.normals is None else np.pad(picture.normals, [*extra, (0, 0)]),
    )
