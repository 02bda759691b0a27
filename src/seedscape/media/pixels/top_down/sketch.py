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
from seedscape.media.pixels.top_down.stance import SMALL_TILE, Figure, centred, in_whole_tiles
from seedscape.media.pixels.top_down.strokes import (
    HIDDEN,
    LEAF,
    ROUND,
    Stroke,
    ball,
    rasterised,
    reach_of,
)
from seedscape.options import PaintOptions
from seedscape.recipes.plant_parts import Head

# In pixels of radius: a smaller head is a cross of four petals, and a larger has its own number.
LEAST_PETALLED = 3.0
PIXELS_TO_A_PETAL = 0.5
# A double flower's, from the outside in: its size, how far it is raised, and its light.
WHORLS = ((1, 0, 0.56), (0.55, 0.2, 0.66), (0.15, 0.25, 0.15))
LEAST_SCALLOPED = 5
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
    core = max(round(radius * max(head.centre_size * 0.9, 0.2) - 0.45), 0) + 0.5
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
    backing = ball(x, y, radius * 0.72, radius * 0.72, petal, light=0.55, relief=0, rim=0.2)
    return [backing, *strokes, ball(x, y, core, core, eye, light=0.5)]


def double_head(x: float, y: float, radius: float, petal: int) -> list[Stroke]:
    """Whorls round a dark heart, each smaller and a little higher. A large one's are scalloped."""
    strokes = []
    for whorl, (part, rise, light) in enumerate(WHORLS):
        size, middle = radius * part, y - radius * rise
        ways, lobe = [(0.0, 0.0)], size
        if size >= LEAST_SCALLOPED:
            ways, lobe = sine_cosine(np.arange(5) * 72.0 + whorl * 36).T.tolist(), size * 0.58
        for right, up in ways:
            at = x + right * size / 2, middle - up * size * 0.45
            strokes.append(ball(*at, lobe, lobe * 0.9, petal, light=light, rim=0.3))
    return strokes


def sway_of(x: Floats, y: Floats, size: float, tile: int) -> Floats:
    """Amplitude in pixels and phase in turns, for parts at these places."""
    rise = clamp(-y / size)
    return pairs(rise * (2 - rise) * tile * SWING, x / size * LAG_ACROSS + rise * LAG_UP)


def snowed_on(asset: Asset, fragments: Fragments, paints: Paints, size: float) -> Painting:
    if asset.snow:
        call = DrawCall(asset, Camera(size * 1.5 / max(asset.height, asset.width)))
        fragments = with_snow(call, fragments, paints(SNOW))
    return Painting(fragments, tuple(paints.materials))


def sketched_figure(
    asset: Asset, strokes: list[Stroke], paints: Paints, options: PaintOptions
) -> Figure:
    """Of a plant that is all strokes. Those that are hidden keep its frame the same all year."""
    pixels, (half_width, above, below) = rasterised(strokes), reach_of(strokes)
    # Whole rows move together, so that no head leaves its stalk.
    sway = sway_of(pixels.x * 0.0, pixels.y * 1.0, max(above, 1), options.tile) * (
        bool(asset.sway),
        0,
    )
    painting = snowed_on(asset, pixels.fragments()._replace(sway=sway), paints, max(above, 1))
    shadow = centred(half_width * 1.4, half_width * 0.55)
    margin, below = 1 + options.tile / SMALL_TILE, max(below + 1, shadow.height / 2)
    frame = in_whole_tiles(half_width + margin, above + 1, below, options.tile)
    block = centred(half_width, half_width * 0.5) if asset.blocks else None
    return Figure(painting, frame, (shadow,) if asset.stands_on == "ground" else (), block)
