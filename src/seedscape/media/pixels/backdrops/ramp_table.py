"""All the colour ramps of one backdrop. A shade is a ramp's first shade plus a step."""

from math import ceil, floor

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers, blend
from seedscape.basics.colour import to_bytes
from seedscape.basics.looks import HOURS
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.ramps import BAND_HAZE, CLEAR_AIR, Air, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

# Aerial perspective: how far each depth band fades toward the hour's haze, from near to far.
DEPTH_HAZE = (0.0, 0.13, 0.34, 0.5, 0.62)
PARTS_TO_A_BAND = 3  # On a wall, the step from one whole band to the next would show.
# The fraction of that to use with a user's palette, which would give greys for faded colours.
PALETTE_HAZE = 0.6
# What the sun does not reach is a step down its ramp, and its sRGB is multiplied by this.
SKYLIGHT = np.array([0.84, 0.87, 0.96])
CAST_SHADOW = np.array([0.8, 0.76, 0.86])  # multiplies the sRGB of dry ground


class RampTable:
    def __init__(self, options: PaintOptions, air: Air = CLEAR_AIR) -> None:
        self._air = air
        self.hour, self.palette = options.hour, palette_of(options)
        self.ramps: list[Bytes] = []
        self._overall_haze = BAND_HAZE[options.band]
        self._first_shades: dict[tuple[PixelMaterial, float, bool], int] = {}
        self._shadows: dict[int, int] = {}  # first shades, by ramp

    def add(self, ramps: Bytes) -> int:
        """Appends one ramp or several, and gives the first one's first shade."""
        first = len(self.ramps) * STEPS
        self.ramps += list(ramps.reshape(-1, STEPS, 3))
        return first

    def colours(self, material: PixelMaterial, haze: float, is_shaded: bool = False) -> Bytes:
        """A ramp in this backdrop's light, which is not added."""
        if self.palette is not None:
            haze *= PALETTE_HAZE
        haze += (1 - haze) * self._overall_haze
        ramp = material_ramp(material, self.hour, haze, self._air)
        if not is_shaded:
            return ramp
        # Shade is as deep as the sun is strong, and haze lies in front of it.
        strength, lit = min(HOURS[self.hour].sun_strength, 1), ramp / 255
        lower = blend(lit, lit[np.maximum(np.arange(STEPS) - 1, 0)], strength)
        return to_bytes(lower * blend(1, SKYLIGHT, strength * (1 - haze)))

    def first_shade(self, material: PixelMaterial, band: float, is_shaded: bool = False) -> int:
        """Of a material in a depth band. Its ramp is added when it is first asked for."""
        key = material, band, is_shaded
        if key not in self._first_shades:
            haze = float(blend(DEPTH_HAZE[floor(band)], DEPTH_HAZE[ceil(band)], band % 1))
            self._first_shades[key] = self.add(self.colours(material, haze, is_shaded))
        return self._first_shades[key]

    def in_cast_shadow(self, shades: Integers) -> Integers:
        """The same steps of darker, cooler ramps. What is already on one of those stays."""
        ramps, steps = np.divmod(shades, STEPS)
        tint = blend(1, CAST_SHADOW, min(HOURS[self.hour].sun_strength, 1))
        table = np.zeros(len(self.ramps), np.intp)
        for ramp in np.unique(ramps).tolist():
            if ramp not in self._shadows:
                first = self.add(to_bytes(self.ramps[ramp] / 255 * tint))
                self._shadows[ramp] = self._shadows[first // STEPS] = first
            table[ramp] = self._shadows[ramp]
        return table[ramps] + steps

    def tinted(self, shades: Integers, colour: Bytes, amount: float) -> Integers:
        """The same steps of new ramps, which are mixed toward a colour."""
        ramps, steps = np.divmod(shades, STEPS)
        used, own = np.unique(ramps, return_inverse=True)
        mixtures = blend(np.array(self.ramps)[used] / 255, colour / 255, amount)
        return self.add(to_bytes(mixtures)) + own * STEPS + steps

    def first_shades(
        self,
        materials: list[PixelMaterial],
        which: Integers | int,
        band: Integers | Floats,
        is_shaded: Flags | bool = False,
    ) -> Integers:
        """`first_shade` for many pixels, each with an index into `materials` and a band."""
        bands = len(DEPTH_HAZE) * PARTS_TO_A_BAND
        keys = (which * bands + np.rint(band * PARTS_TO_A_BAND).astype(np.intp)) * 2 + is_shaded
        table = np.zeros(len(materials) * bands * 2, np.int32)
        for key in np.flatnonzero(np.bincount(keys.ravel())).tolist():
            material, part = divmod(key // 2, bands)
            own = materials[material], part / PARTS_TO_A_BAND, bool(key % 2)
            table[key] = self.first_shade(*own)
        return table[keys]
