"""A plant or bed as a finished indexed picture."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.canvas import settle, without_orphans
from seedscape.media.pixels.dabs import Easel, Style, frame_round
from seedscape.media.pixels.painter import extent, look_down_on, paint_grown
from seedscape.media.pixels.ramps import material_ramp, merge_colours

SMALLEST_SPRITE, LARGEST_SPRITE = 4, 1024


class Picture(NamedTuple):
    indices: Bytes  # (rows, columns); 0 is transparent
    colours: Bytes  # (colours, 3), for indices from 1


def paint_sprite(grown: Plant | GrownBed, height: int, style: Style) -> Picture:
    look_down = look_down_on(grown)
    low, high = extent(grown, look_down)
    room = np.array([LARGEST_SPRITE, height])
    scale = float((room / (high - low)).min()) * 0.97
    while True:
        painting = paint_grown(grown, Easel(scale, look_down, style, 0))
        frame = frame_round(painting.dabs.x, painting.dabs.y)
        if frame.height <= height and frame.width <= LARGEST_SPRITE:
            break
        scale *= min(height / frame.height, LARGEST_SPRITE / frame.width) * 0.99
    shade = without_orphans(settle(painting.dabs, frame).shade, True)
    colours = np.vstack([material_ramp(material) for material in painting.materials])
    colours, colour_of = np.unique(colours, axis=0, return_inverse=True)
    solid = shade >= 0
    used, pixel_colour, pixels = np.unique(
        colour_of[shade[solid]], return_inverse=True, return_counts=True
    )
    kept, stand_in = np.unique(merge_colours(colours[used], pixels, 255), return_inverse=True)
    indices = np.zeros(shade.shape, np.uint8)
    indices[solid] = stand_in[pixel_colour] + 1
    return Picture(indices, colours[used[kept]])
