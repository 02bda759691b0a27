"""The last step: from materials and steps to a picture's own colours."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.media.pixels.dabs import LEAVES, STEPS
from seedscape.media.pixels.options import BAND_HAZE, palette_of
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.palettes import among, are_alike, fit_ramp, merge_colours
from seedscape.media.pixels.ramps import Material, material_ramp
from seedscape.options import PaintOptions

MOST_COLOURS = {"painted": 255, "crisp": 11}


class Colouring(NamedTuple):
    colours: Bytes
    table: Bytes  # an index for each shade; the last entry, which EMPTY picks, is 0

    def indices(self, shades: Integers) -> Bytes:
        return self.table[shades]


def colour_in(
    shades: Integers, materials: tuple[Material, ...], options: PaintOptions
) -> Colouring:
    ramps = np.zeros((len(materials), STEPS, 3), np.uint8)
    for index in np.flatnonzero(np.bincount(shades[shades >= 0] // STEPS)):
        ramps[index] = material_ramp(materials[index], options.hour, BAND_HAZE[options.band])
    return colour_ramps(shades, ramps, palette_of(options), MOST_COLOURS[options.style])


def colour_ramps(shades: Integers, ramps: Bytes, palette: Bytes | None, most: int) -> Colouring:
    """`ramps` are (materials, STEPS, 3), and are fitted to any palette in place."""
    pixels = np.bincount(shades[shades >= 0], minlength=len(ramps) * STEPS).reshape(-1, STEPS)
    if palette is not None:
        for index in np.flatnonzero(pixels.any(1)):
            steps = np.flatnonzero(pixels[index])
            # A ramp that is in the palette already was fitted by a rule of its own.
            if not among(ramps[index, steps], palette).all():
                ramps[index, steps] = fit_ramp(ramps[index, steps], palette)
    used = np.flatnonzero(pixels)
    colours, colour_of = np.unique(ramps.reshape(-1, 3)[used], axis=0, return_inverse=True)
    areas = np.bincount(colour_of, pixels.ravel()[used]).astype(np.int64)
    kept, stand_in = np.unique(merge_colours(colours, areas, most), return_inverse=True)
    # Shades that are hidden in the picture may show in a layer: they take the nearest in use.
    nearest = np.searchsorted((used[1:] + used[:-1]) / 2, np.arange(pixels.size))
    return Colouring(colours[kept], np.append(stand_in[colour_of[nearest]] + 1, 0).astype(np.uint8))


def with_like_materials_joined(painting: Painting) -> Painting:
    """Two near greens become one ramp, so that a crisp sprite's clusters stay large."""
    paint, ramps = painting.dabs, [material_ramp(each, "noon", 0) for each in painting.materials]
    stand_in = np.arange(len(ramps))
    for is_leaf in (False, True):
        areas = np.bincount(
            paint.material[(paint.layer == LEAVES) == is_leaf], minlength=len(ramps)
        )
        kept: list[int] = []
        for index in np.argsort(-areas, kind="stable")[: np.count_nonzero(areas)].tolist():
            stand_in[index] = next(
                (each for each in kept if are_alike(ramps[each], ramps[index])), index
            )
            kept += [index] * int(stand_in[index] == index)
    return painting._replace(dabs=paint._replace(material=stand_in[paint.material]))
