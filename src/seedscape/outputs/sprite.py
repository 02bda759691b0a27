"""Pixel-art results: a sprite, and a sheet of them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Bytes
from seedscape.basics.errors import SeedscapeError
from seedscape.formats.images import to_gif, to_indexed_png, to_png
from seedscape.formats.sheets import Strip, assemble, frame_milliseconds, lay_out, sheet_json
from seedscape.media.pixels.sprites import Picture
from seedscape.outputs.result import Result
from seedscape.recipes.bed import Bed, Design
from seedscape.recipes.site import Site

# The wind loop takes about this long, however many frames it has.
LOOP_MILLISECONDS = 1280


class Sheet(Result):
    VERB = "sheet"

    def __init__(
        self, names: Sequence[str], pictures: Sequence[Picture], sources: list[Path]
    ) -> None:
        self._pictures, self._sources = pictures, sources
        strips = [
            Strip(
                name,
                len(picture.frames),
                picture.frames.shape[2],
                picture.frames.shape[1],
                picture.pivot,
            )
            for name, picture in zip(names, pictures, strict=True)
        ]
        self._layout = lay_out(strips)

    def inputs(self) -> list[Path]:
        return self._sources

    def encode(self, suffix: str) -> bytes:
        if suffix == ".json":
            return sheet_json(self._layout, "sheet.png", LOOP_MILLISECONDS)
        return self._png([picture.frames for picture in self._pictures])

    def files(self, path: Path) -> dict[Path, bytes]:
        """A `.json` comes with its `.png`, and a `.png` with any layers and normal map."""
        files = {}
        if path.suffix.lower() == ".gif":
            return super().files(path)
        if path.suffix.lower() == ".json":
            files[path] = sheet_json(self._layout, path.stem + ".png", LOOP_MILLISECONDS)
            path = path.with_suffix(".png")
        files[path] = self.encode(".png")
        if all(picture.layers for picture in self._pictures):
            for name in self._pictures[0].layers:
                layers = [picture.layers[name] for picture in self._pictures]
                files[path.with_stem(f"{path.stem}-{name}")] = self._png(layers)
        normals = [picture.normals for picture in self._pictures if picture.normals is not None]
        if len(normals) == len(self._pictures):
            files[path.with_stem(f"{path.stem}-normal")] = to_png(assemble(self._layout, normals))
        return files

    def _png(self, frames: list[Bytes]) -> bytes:
        """Indexed, unless its sprites have more colours between them than that can hold."""
        stacked = np.vstack([picture.colours for picture in self._pictures])
        colours, index = np.unique(stacked, axis=0, return_inverse=True)
        ends = np.cumsum([len(picture.colours) for picture in self._pictures])
        tables = [np.append(0, own + 1).astype(np.uint32) for own in np.split(index, ends[:-1])]
        sheet = assemble(
            self._layout, [table[each] for table, each in zip(tables, frames, strict=True)]
        )
        if len(colours) < 256:
            return to_indexed_png(sheet.astype(np.uint8), colours)
        return to_png(_with_alpha(colours)[sheet])

    def _repr_png_(self) -> bytes:
        return self.encode(".png")


class Sprite(Sheet):
    VERB = "paint"

    def __init__(
        self, recipe: Design | Bed | Site, name: str, picture: Picture, sources: list[Path]
    ) -> None:
        self.recipe, self.picture = recipe, picture
        self.name = f"{name}-{self.recipe.seed}-{self.recipe.season}"
        super().__init__([self.name], [self.picture], sources)

    @property
    def pivot(self) -> tuple[int, int]:
        """The foot, in pixels from a frame's top left corner."""
        return self.picture.pivot

    @property
    def pixels(self) -> Bytes:
        """(frames, rows, columns, 4) RGBA."""
        return _with_alpha(self.picture.colours)[self.picture.frames]

    def encode(self, suffix: str) -> bytes:
        if suffix == ".gif":
            frames, colours = self.picture.frames, self.picture.colours
            return to_gif(frames, colours, frame_milliseconds(LOOP_MILLISECONDS, len(frames)))
        return super().encode(suffix)


def sheet_of(sprites: Sequence[Sprite]) -> Sheet:
    """The seasons of one plant are brought to one canvas, with the foot in one place."""
    if not sprites or not all(isinstance(sprite, Sprite) for sprite in sprites):
        raise SeedscapeError("sheet takes one or more sprites, as paint makes them.")
    plants = [repr(replace(sprite.recipe, season="summer")) for sprite in sprites]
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
    return Sheet(names, pictures, [path for sprite in sprites for path in sprite.inputs()])


def _with_alpha(colours: Bytes) -> Bytes:
    return np.pad(np.pad(colours, ((0, 0), (0, 1)), constant_values=255), ((1, 0), (0, 0)))


def _reach(picture: Picture) -> np.ndarray:
    """Pixels above and below the foot, and to its left and right."""
    (x, y), (rows, columns) = picture.pivot, picture.frames.shape[1:]
    return np.array([(y, rows - y), (x, columns - x)])


def _padded(picture: Picture, reach: np.ndarray) -> Picture:
    extra = [(0, 0), *(reach - _reach(picture)).tolist()]
    return picture._replace(
        frames=np.pad(picture.frames, extra),
        pivot=(int(reach[1, 0]), int(reach[0, 0])),
        layers={name: np.pad(layer, extra) for name, layer in picture.layers.items()},
        normals=None if picture.normals is None else np.pad(picture.normals, [*extra, (0, 0)]),
    )
