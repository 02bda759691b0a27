"""A material's ramp: the colours of its steps, graded in OKLab for the hour and hazed."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend, smoothstep
from seedscape.basics.colour import encode, from_oklab, linear, ramp, srgb, to_bytes, to_oklab
from seedscape.basics.looks import HOURS, LAMPLIGHT
from seedscape.options import Hour

# Where the steps lie on the dark-to-light ramp that every medium shades with.
STEP_POSITIONS = np.array([0.0, 0.2, 0.4, 0.6, 0.79, 1.0])
# Each step's lightness is multiplied by this: pixel art has no renderer to deepen its shadows.
LIGHTNESS_FACTORS = np.array([0.88, 0.94, 0.98, 1, 1, 1.01])
# The fraction of the hour's tint that the middle of a ramp takes. Its ends take a half more.
MIDTONE_TINT = 0.65
# The darkest step takes this multiple of the haze, and the lightest takes less by the falloff.
DARK_HAZE, HAZE_FALLOFF = 1.08, 0.24
# For each value of the `band` option, how far colours fade toward the hour's haze.
BAND_HAZE = (0.0, 0.3, 0.55, 0.8)
# A colour that daytime haze leans toward, and how far.
Air = tuple[str, float]
CLEAR_AIR = "#ffffff", 0.0


class PixelMaterial(NamedTuple):
    colour: str
    tint: tuple[float, float] = (0, 0)  # a turn of hue in degrees, and a shift of lightness
    is_window: bool = False  # it is lit after dark
    shadow: str | None = None  # With one, its ramp runs straight from that up to its colour.


@lru_cache(maxsize=1024)
def material_ramp(material: PixelMaterial, hour: Hour, haze: float, air: Air = CLEAR_AIR) -> Bytes:
    """(STEPS, 3) sRGB. `haze` runs from 0 for none to 1."""
    light, (hue_turn, lightness_shift) = HOURS[hour], material.tint
    if material.is_window and light.darkness:
        return to_bytes(np.tile(srgb(LAMPLIGHT), (len(STEP_POSITIONS), 1)))
    position = STEP_POSITIONS[:, None]
    if material.shadow:
        lab = blend(_lab(material.shadow), _lab(material.colour), position)
    else:
        lab = to_oklab(ramp(material.colour, STEP_POSITIONS, hue_turn))

    # Split toning: darks lean toward the shadow's hue, and lights toward the sun's.
    toning = blend(_lab(light.shadow), _lab(light.sun), smoothstep(0, 1, position))
    lab[:, 1:] = blend(lab, toning, light.tint * (MIDTONE_TINT + np.abs(position - 0.5)))[:, 1:]

    lightness = lab[:, 0] * (1 if material.shadow else LIGHTNESS_FACTORS) + lightness_shift
    lab[:, 0] = blend(lightness.mean(), lightness, light.contrast) * light.exposure

    fading = np.minimum(haze * (DARK_HAZE - HAZE_FALLOFF * position), 1)
    veil = blend(_lab(light.haze), _lab(air[0]), air[1] * (1 - light.darkness))
    return to_bytes(encode(from_oklab(blend(lab, veil, fading))))


@lru_cache(maxsize=64)
def _lab(colour: str) -> Floats:
    return to_oklab(linear(colour))
