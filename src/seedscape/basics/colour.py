"""Colour: hex text, sRGB, linear light and OKLab, and the ramps that every medium shades with."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Amount, Bytes, Floats, blend, clamp, vectors

# Björn Ottosson's published OKLab matrices.
_LINEAR_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_CONES_TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_LAB_TO_CONES, _CONES_TO_LINEAR = np.linalg.inv(_CONES_TO_LAB), np.linalg.inv(_LINEAR_TO_CONES)

SUN_HUE, SHADE_HUE = 100.0, 265.0
# Yellows darken through orange, as painters have it; through green they turn to mud.
WARM_LIMIT = 112.0
# The fraction of a ramp at which it shows its own colour.
RAMP_MIDDLE = 0.6
# The fraction of the way to each of those hues that a ramp's end turns, and its limits in degrees.
SHADE_PULL, SHADE_TURNS = 0.4, (-30, 40)
SUN_PULL, SUN_TURNS = 0.75, (-30, 11)
DARKEST = 0.5  # the dark end's lightness, as a fraction of the colour's own
MOST_LIGHTENING = 0.22  # the lightness added at the light end
SHADE_GREYING = 0.45  # the fraction of chroma lost at the dark end


def srgb(colour: str) -> Floats:
    """'#rrggbb' as three fractions of 0..1."""
    return np.array(list(bytes.fromhex(colour[1:]))) / 255


def to_hex(encoded: Floats) -> str:
    return "#" + to_bytes(encoded).tobytes().hex()


@lru_cache(maxsize=1024)
def mixed(first: str, second: str, fraction: float) -> str:
    """The colour that lies this fraction of the way from one to the other, in sRGB."""
    return to_hex(blend(srgb(first), srgb(second), fraction))


def to_bytes(fractions: Floats) -> Bytes:
    return np.rint(clamp(fractions) * 255).astype(np.uint8)


def decode(encoded: Floats) -> Floats:
    """sRGB to linear light."""
    return np.where(encoded > 0.04045, ((encoded + 0.055) / 1.055) ** 2.4, encoded / 12.92)


def encode(light: Floats) -> Floats:
    """Linear light to sRGB."""
    light = clamp(light)
    return np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, light * 12.92)


def linear(colour: str) -> Floats:
    return decode(srgb(colour))


def to_oklab(light: Floats) -> Floats:
    return np.cbrt(light @ _LINEAR_TO_CONES.T) @ _CONES_TO_LAB.T


def from_oklab(lab: Floats) -> Floats:
    """Linear light, clipped to what a screen shows."""
    return clamp((lab @ _LAB_TO_CONES.T) ** 3 @ _CONES_TO_LINEAR.T)


def to_oklch(colour: str) -> tuple[float, float, float]:
    """Lightness, chroma, and hue in degrees."""
    lightness, red, yellow = to_oklab(linear(colour))
    return lightness, np.hypot(red, yellow), np.degrees(np.arctan2(yellow, red)) % 360


def from_oklch(lightness: Amount, chroma: Amount, hue: Amount) -> Floats:
    angle = np.radians(hue)
    return from_oklab(vectors(lightness, chroma * np.cos(angle), chroma * np.sin(angle)))


def ramp(colour: str, fractions: ArrayLike, hue_turn: Amount = 0.0) -> Floats:
    """Linear shades of `colour`, from a cool dark at fraction 0 to a warm light at fraction 1.

    This is the painter's hue shifting, in OKLCh: darks turn toward blue, and lights toward yellow.
    """
    lightness, chroma, hue = to_oklch(colour)
    dark = clamp(1 - np.asarray(fractions) / RAMP_MIDDLE)
    light = clamp((np.asarray(fractions) - RAMP_MIDDLE) / (1 - RAMP_MIDDLE))
    to_shade = SHADE_HUE - hue if hue > WARM_LIMIT else SHADE_HUE - hue - 360
    to_sun = SUN_HUE - hue if hue < SHADE_HUE else SUN_HUE - hue + 360
    turn = dark * clamp(to_shade * SHADE_PULL, *SHADE_TURNS) + light * clamp(
        to_sun * SUN_PULL, *SUN_TURNS
    )
    # Pale colours stay pale in shade: a white petal must not turn to slate.
    darkest = lightness * DARKEST + max(lightness - 0.7, 0) * 0.55
    lightest = lightness + min(MOST_LIGHTENING, (1 - lightness) * 0.62)
    value = blend(lightness, darkest, dark) + (lightest - lightness) * light
    # They also gain chroma in shade and lose it in light, where others do the opposite.
    paling = max(lightness - 0.68, 0) * 2.6
    strength = chroma * (1 + dark * (paling - SHADE_GREYING) + light * (0.08 - paling))
    return from_oklch(value, strength, hue + turn + hue_turn)
