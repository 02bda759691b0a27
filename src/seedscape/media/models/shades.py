"""Vertex colours by table: the colour maths is done once per colour, not once per vertex."""

from functools import lru_cache

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp
from seedscape.basics.colour import ramp
from seedscape.basics.curves import shares_along

STEPS = 256
HUE_STEP = 4.0
HUE_TURNS = np.arange(-4, 5) * HUE_STEP
# A ramp spans about this much OKLab lightness.
RAMP_SPAN = 0.55


@lru_cache(maxsize=256)
def _colour_table(colour: str) -> Floats:
    table = ramp(colour, shares_along(STEPS), HUE_TURNS[:, None])
    return table.reshape(-1, 3).astype(np.float32)


@lru_cache(maxsize=64)
def _palette_table(palette: tuple[str, ...]) -> Floats:
    return np.concatenate([_colour_table(colour) for colour in palette])


def shade(palette: tuple[str, ...], paint: Integers, nudge: Floats | None, light: Floats) -> Floats:
    """(vertices, parts, 3) linear colours, from (vertices, parts) shares of each part's ramp."""
    row = paint * len(HUE_TURNS) + len(HUE_TURNS) // 2
    if nudge is not None:
        row += np.rint(clamp(nudge[:, 0], HUE_TURNS[0], HUE_TURNS[-1]) / HUE_STEP).astype(np.intp)
        light = light + (nudge[:, 1] / RAMP_SPAN).astype(light.dtype)
    step = (light * (STEPS - 1)).clip(0, STEPS - 1).astype(np.intp)
    step += row * STEPS
    return _palette_table(palette).take(step, 0)
