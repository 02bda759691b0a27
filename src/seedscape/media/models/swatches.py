"""Vertex colours baked into a palette texture, for engines that ignore them."""

from dataclasses import replace

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.colour import decode, encode, to_bytes
from seedscape.formats.scene import Mesh, Surface, Texture, unwelded
from seedscape.media.models import strokes
from seedscape.media.models.cards import CARD_TRIANGLES

SWATCHES, SWATCH_SIZE = 256, 8
# Cut-out strokes need a whole tile for each colour, so they get fewer.
STROKE_COLOURS, STROKE_SIZE = 48, 64


def with_palette_texture(mesh: Mesh) -> Mesh:
    return replace(mesh, surfaces=tuple(_baked(surface) for surface in mesh.surfaces))


def _quantised(colours: Floats, count: int) -> tuple[Floats, Integers]:
    image = Image.fromarray(to_bytes(encode(colours))[None]).quantize(count, kmeans=2)
    palette = np.array(image.getpalette()).reshape(-1, 3)
    return decode(palette / 255), np.array(image)[0].astype(np.intp)


def _baked(surface: Surface) -> Surface:
    assert surface.colours is not None and surface.uv is not None
    texture = surface.material.texture
    if surface.material.role == "impostor":
        return replace(surface, colours=None)
    # The pattern that each face keeps: its stroke, the inked bands, or plain white.
    patterns, colours = np.ones((1, SWATCH_SIZE, SWATCH_SIZE, 3)), surface.colours
    flat = unwelded(surface)
    assert flat.uv is not None
    face_colours = colours[surface.triangles].mean(1)
    pattern, within = np.zeros(len(face_colours), np.intp), np.full_like(flat.uv, 0.5)
    count = SWATCHES
    if texture and surface.material.cut_out:
        count, rows = STROKE_COLOURS, len(texture.pixels) // strokes.CELL
        small = np.array(Image.fromarray(texture.pixels).reduce(strokes.CELL // STROKE_SIZE)) / 255
        small[..., :3] = np.where(small[..., 3:] > 0, small[..., :3], strokes.BACKGROUND / 255)
        cells = small.reshape(rows, STROKE_SIZE, strokes.CELLS, STROKE_SIZE, 4).swapaxes(1, 2)
        patterns = cells.reshape(-1, STROKE_SIZE, STROKE_SIZE, 4)
        scaled = flat.uv * (strokes.CELLS, rows)
        cell = np.floor(scaled.reshape(-1, 3, 2).mean(1)).astype(np.intp)
        pattern, within = cell[:, 1] * strokes.CELLS + cell[:, 0], scaled - cell.repeat(3, 0)
        # A card is four faces in a row, which get one colour.
        face_colours = face_colours.reshape(-1, CARD_TRIANGLES, 3).mean(1).repeat(CARD_TRIANGLES, 0)
    elif texture and texture.repeats:
        patterns = patterns * texture.pixels.mean() / 255
    elif texture:
        patterns, within = texture.pixels[None].repeat(len(texture.pixels[0]), 1) / 255, flat.uv

    palette, swatch = _quantised(face_colours, count)
    pairs, tile = np.unique(pattern * count + swatch, return_inverse=True)
    tiles = patterns[pairs // count]
    tints = palette[pairs % count, None, None]
    tiles[..., :3] = encode(decode(patterns[..., :3])[pairs // count] * tints)
    side, (size, _, channels) = int(np.ceil(np.sqrt(len(tiles)))), tiles.shape[1:]
    sheet = np.resize(to_bytes(tiles), (side, side, size, size, channels)).swapaxes(1, 2)
    uv = (np.stack([tile % side, tile // side], 1).repeat(3, 0) + within) / side
    pixels = sheet.reshape(side * size, side * size, channels)
    baked = Texture(f"{surface.material.name} palette", pixels, smooth=surface.material.cut_out)
    material = replace(surface.material, texture=baked)
    return replace(flat, material=material, colours=None, uv=uv.astype(np.float32))
