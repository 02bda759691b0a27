"""Vertex colours baked into a palette texture, for engines that ignore them.

Each face gets one colour, from a palette found by median cut and refined by k-means. Each face
also keeps a pattern: its leaf stroke, the inked bands, or a plain square. The new texture has a
tile for every pair of pattern and colour in use.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Bytes, Floats, Integers
from seedscape.basics.colour import decode, encode, to_bytes
from seedscape.formats.scene import Mesh, Surface, Texture, unwelded
from seedscape.media.models import strokes
from seedscape.media.models.cards import CARD_TRIANGLES

PLAIN_COLOURS, PLAIN_TILE_PIXELS = 256, 8
# Leaf strokes need larger tiles, so they get fewer colours.
STROKE_COLOURS, STROKE_TILE_PIXELS = 48, 64
K_MEANS = 2  # Pillow refines until no more than about this many faces change colour


class Patterns(NamedTuple):
    pictures: Floats  # (patterns, size, size, 3 or 4), sRGB 0..1
    of_face: Integers
    uv: Floats  # of each corner of each face, within its pattern


def with_palette_texture(mesh: Mesh) -> Mesh:
    return replace(mesh, surfaces=tuple(_baked(surface) for surface in mesh.surfaces))


def _baked(surface: Surface) -> Surface:
    assert surface.colours is not None
    material = surface.material
    if material.role == "impostor":  # Its colours are in its texture already.
        return replace(surface, colours=None)
    face_colours, colour_count = surface.colours[surface.triangles].mean(1), PLAIN_COLOURS
    if material.role == "leaves":
        # A card's faces come in a row, and get one colour.
        by_card = face_colours.reshape(-1, CARD_TRIANGLES, 3)
        face_colours, colour_count = by_card.mean(1).repeat(CARD_TRIANGLES, 0), STROKE_COLOURS
    surface = unwelded(surface)
    patterns = _patterns(surface)
    palette, colour_of_face = _quantised(face_colours, colour_count)

    pairs, tile = np.unique(patterns.of_face * colour_count + colour_of_face, return_inverse=True)
    pattern, colour = np.divmod(pairs, colour_count)
    tiles = patterns.pictures[pattern]
    tiles[..., :3] = encode(
        decode(patterns.pictures[..., :3])[pattern] * palette[colour, None, None]
    )
    across = math.ceil(math.sqrt(len(tiles)))
    uv = (np.stack([tile % across, tile // across], 1).repeat(3, 0) + patterns.uv) / across
    pixels = _packed(to_bytes(tiles), across)
    texture = Texture(f"{material.name} palette", pixels, smooth=material.cut_out)
    material = replace(material, texture=texture)
    return replace(surface, material=material, colours=None, uv=uv.astype(np.float32))


def _patterns(surface: Surface) -> Patterns:
    assert surface.uv is not None
    texture, role = surface.material.texture, surface.material.role
    first = np.zeros(len(surface.triangles), np.intp)
    if texture and role == "leaves":
        return _stroke_patterns(texture, surface.uv)
    if texture and role == "inked":
        square = texture.pixels.repeat(texture.pixels.shape[1], 0)
        return Patterns(square[None] / 255, first, surface.uv)
    # Bark repeats, which a tile cannot, so it keeps only its mean.
    grey = texture.pixels.mean() / 255 if texture else 1.0
    plain = np.full((1, PLAIN_TILE_PIXELS, PLAIN_TILE_PIXELS, 3), grey)
    return Patterns(plain, first, np.full_like(surface.uv, 0.5))


def _stroke_patterns(atlas: Texture, uv: Floats) -> Patterns:
    """Each cell of the atlas, at a smaller size."""
    size, rows = STROKE_TILE_PIXELS, len(atlas.pixels) // strokes.CELL_PIXELS
    small = np.array(Image.fromarray(atlas.pixels).reduce(strokes.CELL_PIXELS // size)) / 255
    small[..., :3] = np.where(small[..., 3:] > 0, small[..., :3], strokes.BACKGROUND_GREY / 255)
    cells = small.reshape(rows, size, strokes.CELLS, size, 4).swapaxes(1, 2)
    in_cells = uv * (strokes.CELLS, rows)
    cell = np.floor(in_cells.reshape(-1, 3, 2).mean(1)).astype(np.intp)
    of_face = cell[:, 1] * strokes.CELLS + cell[:, 0]
    return Patterns(cells.reshape(-1, size, size, 4), of_face, in_cells - cell.repeat(3, 0))


def _quantised(colours: Floats, count: int) -> tuple[Floats, Integers]:
    """A linear palette, and each colour's index in it."""
    image = Image.fromarray(to_bytes(encode(colours))[None]).quantize(count, kmeans=K_MEANS)
    palette = np.array(image.getpalette()).reshape(-1, 3)
    return decode(palette / 255), np.array(image)[0].astype(np.intp)


def _packed(tiles: Bytes, across: int) -> Bytes:
    """One square picture. Tiles repeat to fill its last rows."""
    _, size, _, channels = tiles.shape
    grid = np.resize(tiles, (across, across, size, size, channels)).swapaxes(1, 2)
    return grid.reshape(across * size, across * size, channels)
