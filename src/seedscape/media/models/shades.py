"""Vertex colours by look-up table, so that colour maths is done once for each colour.

A colour's table holds its ramp from dark to light, at each of a few turns of hue.
"""

from functools import lru_cache

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp
from seedscape.basics.colour import ramp
from seedscape.basics.curves import fractions_along

RAMP_STEPS = 256
HUE_STEP = 4.0  # degrees
HUE_TURNS = np.arange(-4, 5) * HUE_STEP
RAMP_LIGHTNESS = 0.55  # about how much OKLab lightness a ramp spans


def shade(palette: tuple[str, ...], paint: Integers, nudge: Floats | None, light: Floats) -> Floats:
    """(vertices, parts, 3) linear colours.

    Each part has a `paint`, which indexes the palette, and may have a `nudge` of hue in degrees and
    of OKLab lightness. `light` is (vertices, parts): places on the ramp, 0..1.
    """
    row = paint * len(HUE_TURNS) + len(HUE_TURNS) // 2
    if nudge is not None:
        hue, lightness = nudge.T
        row += np.rint(clamp(hue, HUE_TURNS[0], HUE_TURNS[-1]) / HUE_STEP).astype(np.intp)
        light = light + (lightness / RAMP_LIGHTNESS).astype(light.dtype)
    entry = (light * (RAMP_STEPS - 1)).clip(0, RAMP_STEPS - 1).astype(np.intp)
    entry += row * RAMP_STEPS
    return _palette_table(palette).take(entry, 0)


@lru_cache(maxsize=64)
def _palette_table(palette: tuple[str, ...]) -> Floats:
    return np.concatenate([_colour_table(colour) for colour in palette])


@lru_cache(maxsize=256)
def _colour_table(colour: str) -> Floats:
    table = ramp(colour, fractions_along(RAMP_STEPS), HUE_TURNS[:, None])
    return table.reshape(-1, 3).astype(np.float32)
