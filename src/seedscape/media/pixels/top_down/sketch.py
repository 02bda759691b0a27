"""What every sketched plant shares: its materials, small flower heads, snow and wind."""

import numpy as np

from seedscape.basics.arrays import Floats, clamp, sine_cosine
from seedscape.basics.looks import SNOW
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Fragments, pairs
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.snow import with_snow
from seedscape.media.pixels.top_down.strokes import HIDDEN, LEAF, ROUND, Stroke, ball
from seedscape.recipes.plant_parts import Head

# In pixels of radius: a smaller head is a cross of four petals, and a larger has its own number.
LEAST_PETALLED = 3.2
PIXELS_TO_A_PETAL = 0.5
SWING = 1 / 16  # of a tile, at the top
LAG_ACROSS, LAG_UP = 0.35, 0.25  # turns of the wind's loop, over the plant's size


class Paints:
    """A plant's materials. The first two are its bark and its twigs."""

    def __init__(self, asset: Asset) -> None:
        self.materials = [*map(PixelMaterial, asset.palette[:2])]

    def __call__(self, colour: str, shows: bool = True) -> int:
        if not shows:
            return HIDDEN
        if (material := PixelMaterial(colour)) not in self.materials[2:]:
            self.materials.append(material)
        return self.materials.index(material, 2)


def open_head(head: Head, x: float, y: float, radius: float, petal: int, eye: int) -> list[Stroke]:
    """A flower that faces the viewer, about the middle of a pixel."""
    x, y = int(np.floor(x)) + 0.5, int(np.floor(y)) + 0.5
    core = max(round(radius * max(head.centre_size, 0.25) - 0.3), 0) + 0.5
    if radius < LEAST_PETALLED:
        arm = int(radius) + 0.5
        return [
            ball(x, y, arm, arm - 1, petal, light=0.72, relief=0.1, rim=0.2),
            ball(x, y, arm - 1, arm, petal, light=0.72, relief=0.1),
            ball(x, y, 0.5, 0.5, eye, light=0.7, relief=0),
        ]
    own = head.rings[0].count if head.rings else 5
    count = min(own, 8 if radius * PIXELS_TO_A_PETAL < 4 else 12)
    half_width = radius * 1.75 / max(count, 4)
    profile = LEAF if head.petal == "pointed" else ROUND
    ways = sine_cosine(np.arange(count) * 360 / count).T.tolist()
    strokes = [
        Stroke((x, y), (x + right * radius, y - up * radius), half_width, petal, profile, 0.74, 0.2)
        for right, up in ways
    ]
    backing = ball(x, y, radius * 0.72, radius * 0.72, petal, light=0.45, relief=0, rim=0.2)
    return [backing, *strokes, ball(x, y, core, core, eye, light=0.5)]


def sway_of(x: Floats, y: Floats, size: float, tile: int) -> Floats:
    """Amplitude in pixels and phase in turns, for parts at these places."""
    rise = clamp(-y / size)
    return pairs(rise * (2 - rise) * tile * SWING, x / size * LAG_ACROSS + rise * LAG_UP)


def snowed_on(asset: Asset, fragments: Fragments, paints: Paints, size: float) -> Painting:
    if asset.snow:
        call = DrawCall(asset, Camera(size * 1.5 / max(asset.height, asset.width)))
        fragments = with_snow(call, fragments, paints(SNOW))
    return Painting(fragments, tuple(paints.materials))
