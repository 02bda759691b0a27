"""All the colour ramps of one backdrop. A shade is a ramp's first shade plus a step."""

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

# Aerial perspective: how far each depth band fades toward the hour's haze, from near to far.
DEPTH_HAZE = (0.0, 0.13, 0.3, 0.45, 0.58)
# The fraction of that to use with a user's palette, which would give greys for faded colours.
PALETTE_HAZE = 0.6


class RampTable:
    def __init__(self, options: PaintOptions) -> None:
        self.hour, self.palette = options.hour, palette_of(options)
        self.ramps: list[Bytes] = []
        self._overall_haze = BAND_HAZE[options.band]
        self._first_shades: dict[tuple[PixelMaterial, int], int] = {}

    def add(self, ramps: Bytes) -> int:
        """Appends one ramp or several, and gives the first one's first shade."""
        first = len(self.ramps) * STEPS
        self.ramps += list(ramps.reshape(-1, STEPS, 3))
        return first

    def colours(self, material: PixelMaterial, haze: float) -> Bytes:
        """A ramp in this backdrop's light, which is not added."""
        if self.palette is not None:
            haze *= PALETTE_HAZE
        return material_ramp(material, self.hour, haze + (1 - haze) * self._overall_haze)

    def first_shade(self, material: PixelMaterial, band: int) -> int:
        """Of a material in a depth band. Its ramp is added when it is first asked for."""
        if (material, band) not in self._first_shades:
            self._first_shades[material, band] = self.add(self.colours(material, DEPTH_HAZE[band]))
        return self._first_shades[material, band]

    def first_shades(
        self, materials: list[PixelMaterial], which: Integers | int, band: Integers
    ) -> Integers:
        """`first_shade` for many pixels, each with an index into `materials` and a band."""
        bands = len(DEPTH_HAZE)
        keys, table = which * bands + band, np.zeros(len(materials) * bands, np.int32)
        for key in np.flatnonzero(np.bincount(keys.ravel())).tolist():
            table[key] = self.first_shade(materials[key // bands], key % bands)
        return table[keys]
