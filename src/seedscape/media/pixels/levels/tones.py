"""The ground's colours: calm ramps, which stay distinct from each other in a user's palette."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.palettes import UNITS, fit_ramp, misses_in, whole_oklab
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

# A ramp's steps. On ground, DIM and PALE are barely off the BASE.
INK, DARK, DIM, BASE, PALE, LIGHT = range(STEPS)
FAINT = 0.055  # their shift of lightness
# Two grounds that are nearer than this in OKLab are hard to tell apart.
DISTINCT, CLASH_COST = int(0.07 * UNITS), UNITS * UNITS
HUE_WEIGHT = 2  # beside lightness, when a ramp's other steps are found in a palette
LEAST_STEP = UNITS // 60
# A faint step is left out if the palette has no colour this near to it.
FARTHEST_FAINT = int(0.14 * UNITS)


class Paint(NamedTuple):
    colour: str
    is_ground: bool = True  # Else it is modelled with a full ramp, as rock and timber are.


def shade_table(paints: Mapping[str, Paint]) -> dict[str, Integers]:
    """Each paint's shades, by step."""
    return {name: np.arange(STEPS) + index * STEPS for index, name in enumerate(paints)}


def paint_ramps(paints: Mapping[str, Paint], options: PaintOptions) -> Bytes:
    """(paints, STEPS, 3). In a palette, earlier grounds have first pick."""
    ramps = np.array([_ramp(paint, options) for paint in paints.values()])
    palette = palette_of(options)
    if palette is None:
        return ramps
    offered, clashes = whole_oklab(palette), np.zeros(len(palette), np.int64)
    bases: dict[str, int] = {}
    for ramp, paint in zip(ramps, paints.values(), strict=True):
        if not paint.is_ground:
            ramp[:] = fit_ramp(ramp, palette)
            continue
        wanted = whole_oklab(ramp)
        misses = misses_in(wanted[[BASE]], offered)[0]
        base = bases.setdefault(paint.colour, int((misses + clashes).argmin()))
        clashes += (((offered - offered[base]) ** 2).sum(1) < DISTINCT**2) * CLASH_COST
        ramp[:] = palette[_steps_about(base, wanted, offered)]
    return ramps


def _ramp(paint: Paint, options: PaintOptions) -> Bytes:
    def steps(shift: float) -> Bytes:
        material = PixelMaterial(paint.colour, (0, shift))
        return material_ramp(material, options.hour, BAND_HAZE[options.band])

    full = steps(0)
    if not paint.is_ground:
        return full
    return np.array([full[1], steps(-0.01)[2], steps(-FAINT)[3], full[3], steps(FAINT)[3], full[4]])


def _steps_about(base: int, wanted: Integers, offered: Integers) -> list[int]:
    """The palette's colours that stand to this one as a ramp's steps do to its base."""
    steps, rise = [], offered[:, 0] - offered[base, 0]
    for step, colour in enumerate(wanted - wanted[BASE] + offered[base]):
        gaps = ((offered - colour) ** 2 * (1, HUE_WEIGHT, HUE_WEIGHT)).sum(1)
        fit = np.flatnonzero(rise * np.sign(step - BASE) > LEAST_STEP)
        best = int(fit[gaps[fit].argmin()]) if len(fit) else base
        steps.append(base if step in (DIM, PALE) and gaps[best] > FARTHEST_FAINT**2 else best)
    return steps
