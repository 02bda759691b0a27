"""The last step: from shades to an indexed picture with few enough colours."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.basics.rows import joined
from seedscape.media.pixels.families import fit_material
from seedscape.media.pixels.fragments import LEAVES
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.palettes import among, are_alike, fit_ramp, merge_colours
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

MOST_SPRITE_COLOURS = {"painted": 255, "crisp": 11}
COUNTED_AT_ONCE = 1_000_000  # pixels


class Colouring(NamedTuple):
    colours: Bytes  # (colours, 3), for indices from 1
    lookup: Bytes  # each shade's index. The last entry, which EMPTY picks, is 0: transparent.

    def indices(self, shades: Integers) -> Bytes:
        return self.lookup[shades]


def colour_sprite(
    shades: Integers, materials: tuple[PixelMaterial, ...], options: PaintOptions
) -> Colouring:
    ramps = np.zeros((len(materials), STEPS, 3), np.uint8)
    for index in np.flatnonzero(_areas(shades, len(materials)).any(1)):
        ramps[index] = material_ramp(materials[index], options.hour, BAND_HAZE[options.band])
    most = MOST_SPRITE_COLOURS[options.style]
    fit = fit_material if options.is_top_down else fit_ramp
    return index_colours(shades, ramps, palette_of(options), most, fit)


def _areas(shades: Integers, materials: int) -> Integers:
    """(materials, STEPS) pixels. They are counted in pieces, since NumPy widens what it counts."""
    pieces = np.array_split(shades.ravel(), shades.size // COUNTED_AT_ONCE + 1)
    counts = (np.bincount(each[each >= 0], minlength=materials * STEPS) for each in pieces)
    return np.reshape(sum(counts), (-1, STEPS))


def index_colours(
    shades: Integers,
    ramps: Bytes,
    palette: Bytes | None,
    most: int,
    fit: Callable[[Bytes, Bytes], Bytes] = fit_ramp,
) -> Colouring:
    """At most `most` colours. `ramps` are (materials, STEPS, 3), and are fitted to any palette."""
    areas = _areas(shades, len(ramps))
    if palette is not None:
        ramps = ramps.copy()
        for material in np.flatnonzero(areas.any(1)):
            steps = np.flatnonzero(areas[material])
            # A ramp that is in the palette already was fitted by a rule of its own. Any other is
            # fitted whole, or its hue would depend on which steps a sprite of this size shows.
            if not among(ramps[material, steps], palette).all():
                ramps[material] = fit(ramps[material], palette)
    used = np.flatnonzero(areas)
    shown = ramps.reshape(-1, 3)[used]
    packed = shown @ (1 << 16, 1 << 8, 1)  # Numbers sort far faster than rows.
    _, firsts, colour_of = np.unique(packed, return_index=True, return_inverse=True)
    colours = shown[firsts]
    colour_areas = np.bincount(colour_of, areas.ravel()[used]).astype(np.int64)
    kept, merged_into = np.unique(merge_colours(colours, colour_areas, most), return_inverse=True)
    # Shades that are hidden in the picture may show in a layer: they take the nearest in use.
    nearest_used = np.searchsorted((used[1:] + used[:-1]) / 2, np.arange(areas.size))
    lookup = np.append(merged_into[colour_of[nearest_used]] + 1, 0)
    return Colouring(colours[kept], lookup.astype(np.uint8))


def with_like_materials_joined(paintings: list[Painting]) -> list[Painting]:
    """Two near greens become the commoner one, so that a crisp sprite's clusters stay large.

    Leaves are never joined with wood. The paintings are views of one thing, and are joined alike.
    """
    fragments = joined(painting.fragments for painting in paintings)
    ramps = [material_ramp(material, "noon", 0) for material in paintings[0].materials]
    joined_to, is_leaf = np.arange(len(ramps)), fragments.tag == LEAVES
    for group in (~is_leaf, is_leaf):
        areas = np.bincount(fragments.material[group], minlength=len(ramps))
        kept: list[int] = []
        for material in np.argsort(-areas, kind="stable")[: np.count_nonzero(areas)].tolist():
            alike = (other for other in kept if are_alike(ramps[other], ramps[material]))
            joined_to[material] = next(alike, material)
            if joined_to[material] == material:
                kept.append(material)
    return [
        Painting(own._replace(material=joined_to[own.material]), materials)
        for own, materials in paintings
    ]
