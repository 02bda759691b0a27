"""Seamless grey tiles of grass, soil and rock, which keep a plain `.glb` sharp at eye level.

They hold only fine detail, so that their repeats do not show from afar. Values are brightness.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from seedscape.basics.arrays import Floats, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.colour import decode
from seedscape.formats.scene import Material, Texture

PIXELS = 512
BLADES, BLADE_LENGTH, BLADE_WIDTH, BLADE_FAN = 4200, (9, 24), 2.2, 55  # pixels, and degrees
PEBBLES, PEBBLE_RADIUS = 1100, (1.5, 9)
SLABS, SLAB_HALF_SIZE = 260, ((10, 34), (22, 70))  # across, and up
OCTAGON = sine_cosine(np.arange(8) * 45.0).T


class Tile(NamedTuple):
    # Gives (shapes, corners, 2) polygons about their own middles, and the grey of each.
    shapes: Callable[[Stream], tuple[Floats, Floats]]
    background: int
    shadow: int  # the grey under the lower edge of each shape
    metres: float


def _between(bounds: tuple[float, float], fractions: Floats) -> Floats:
    return bounds[0] + (bounds[1] - bounds[0]) * fractions


def _blades(chance: Stream) -> tuple[Floats, Floats]:
    size, grey = chance.uniform(2, BLADES)
    along = sine_cosine(180 + chance.signed(BLADES) * BLADE_FAN).T
    across = along[:, ::-1] * (1, -1) * BLADE_WIDTH
    tips = along * _between(BLADE_LENGTH, size)[:, None]
    return np.stack([across, tips, -across], 1), _between((204, 255), grey)


def _pebbles(chance: Stream) -> tuple[Floats, Floats]:
    size, grey = chance.uniform(2, PEBBLES)
    radii = _between(PEBBLE_RADIUS, size**4)[:, None] * (1 + chance.signed(PEBBLES, 8) * 0.22)
    return OCTAGON * radii[..., None], _between((205, 255), grey)


def _slabs(chance: Stream) -> tuple[Floats, Floats]:
    width, height, grey = chance.uniform(3, SLABS)
    halves = np.stack([_between(SLAB_HALF_SIZE[0], width), _between(SLAB_HALF_SIZE[1], height)], 1)
    corners = np.array([(-1, -1), (0, -1.2), (1, -1), (1, 1), (0, 1.1), (-1, 1)])
    ragged = corners + chance.signed(SLABS, 6, 2) * 0.3
    return ragged * halves[:, None], _between((200, 255), grey)


TILES = {
    "grass": Tile(_blades, background=212, shadow=188, metres=3.5),
    "soil": Tile(_pebbles, background=228, shadow=190, metres=4.0),
    "rock": Tile(_slabs, background=215, shadow=160, metres=9.0),
}


@cache
def tile_material(name: str) -> tuple[Material, float]:
    """With the mean fraction of light that its texture lets through."""
    tile, chance = TILES[name], Stream(name, "tile")
    shapes, greys = tile.shapes(chance)
    # It is drawn with a margin, which is then folded over, so that shapes wrap round.
    margin = int(np.abs(shapes).max()) + 4
    image = Image.new("L", (PIXELS + 2 * margin,) * 2)
    pen, placed = (
        ImageDraw.Draw(image),
        shapes + margin + chance.uniform(len(shapes), 1, 2) * PIXELS,
    )
    for corners, shadow, grey in zip(
        placed.reshape(len(shapes), -1).tolist(),
        (placed + (1, 2)).reshape(len(shapes), -1).tolist(),
        greys.astype(int).tolist(),
        strict=True,
    ):
        pen.polygon(shadow, tile.shadow)
        pen.polygon(corners, grey)
    grey_tile = _folded(_folded(np.array(image), margin).T, margin).T
    grey_tile[grey_tile == 0] = tile.background
    texture = Texture(name, grey_tile[..., None].repeat(3, 2), repeats=True, lossy=True)
    return Material(name, "ground", texture), float(decode(grey_tile[::4, ::4] / 255).mean())


def _folded(image: np.ndarray, margin: int) -> np.ndarray:
    """The rows of each margin, laid over the opposite edge."""
    inner = image[margin:-margin].copy()
    for rows, spill in ((inner[-margin:], image[:margin]), (inner[:margin], image[-margin:])):
        np.copyto(rows, spill, where=spill > 0)
    return inner
