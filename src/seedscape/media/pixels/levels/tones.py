"""The ground's colours: calm ramps, which stay distinct from each other in a user's palette."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.palettes import UNITS, fit_ramp, whole_oklab
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

# A ramp's steps. On ground, DIM and PALE are barely off the BASE.
INK, DARK, DIM, BASE, PALE, LIGHT = range(STEPS)

# Two grounds that are nearer than this in OKLab are hard to tell apart.
DISTINCT, CLASH_COST = int(0.05 * UNITS), UNITS * UNITS
# In a palette, beside lightness: the weights of a change of hue, and of losing and gaining chroma.
# Palettes are bolder than the land, so a colour may well gain some, though a grey may not.
HUE_WEIGHT, LOSS_WEIGHT, GAIN_WEIGHT, GREY_GAIN_WEIGHT = 9, 8, 6, 14
BOLD_GAIN_WEIGHT = 2  # for greens and blues, of which a palette has only bold ones
GREYISH = UNITS // 18
LEAST_STEP = UNITS // 60
# A faint step is left out if the palette has no colour this near to it.
FARTHEST_FAINT = int(0.3 * UNITS)


class Paint(NamedTuple):
    colour: str
    is_ground: bool = True  # Else it is modelled with a full ramp, as rock and timber are.
    # The earlier grounds that it must not be taken for, from the worst. None is all of them.
    rivals: tuple[str, ...] | None = None
    sought: str = ""  # the colour to look for in a palette, if it is not its own


def shade_table(paints: Mapping[str, Paint]) -> dict[str, Integers]:
    """Each paint's shades, by step."""
    return {name: np.arange(STEPS) + index * STEPS for index, name in enumerate(paints)}


def paint_ramps(paints: Mapping[str, Paint], options: PaintOptions) -> Bytes:
    """(paints, STEPS, 3). In a palette, earlier grounds have first pick."""
    palette = palette_of(options)
    ramps = np.array([_ramp(paint, options) for paint in paints.values()])
    if palette is None:
        return ramps
    offered, bases = whole_oklab(palette), dict[str, int]()
    for ramp, (name, paint) in zip(ramps, paints.items(), strict=True):
        if not paint.is_ground:
            ramp[:] = fit_ramp(ramp, palette)
            continue
        wanted = whole_oklab(ramp)
        costs = _misses(wanted[BASE], offered)
        rivals = [
            each for each in (bases if paint.rivals is None else paint.rivals) if each in bases
        ]
        for weight, rival in enumerate(reversed(rivals), 1):
            is_alike = ((offered - offered[bases[rival]]) ** 2).sum(1) < DISTINCT**2
            costs += is_alike * weight * CLASH_COST
        bases[name] = int(costs.argmin())
        ramp[:] = palette[_steps_about(bases[name], wanted, offered)]
    return ramps


def _ramp(paint: Paint, options: PaintOptions) -> Bytes:
    colour = paint.sought if paint.sought and options.palette else paint.colour
    full = material_ramp(PixelMaterial(colour), options.hour, BAND_HAZE[options.band])
    if not paint.is_ground:
        return full
    _, ink, dark, base, light, _ = full.astype(int)
    return np.array([ink, dark, (dark + base) // 2, base, (base + light) // 2, light], np.uint8)


def _misses(wanted: Integers, offered: Integers) -> Integers:
    """How ill each of a palette's colours would serve as a wide stretch of this one."""
    own, other = (
        np.sqrt((each[..., 1:] ** 2).sum(-1)).astype(np.int64) for each in (wanted, offered)
    )
    squares, gain = (offered - wanted) ** 2, other - own
    hue = np.maximum(squares[:, 1:].sum(1) - gain * gain, 0)
    bold = BOLD_GAIN_WEIGHT if wanted[1] < -GREYISH // 2 else GAIN_WEIGHT
    weights = np.where(gain < 0, LOSS_WEIGHT, GREY_GAIN_WEIGHT if own < GREYISH else bold)
    return squares[:, 0] * 2 + hue * HUE_WEIGHT + gain * gain * weights


def _steps_about(base: int, wanted: Integers, offered: Integers) -> list[int]:
    """The palette's colours that stand to this one as a ramp's steps do to its base."""
    steps, rise = [], offered[:, 0] - offered[base, 0]
    for step, colour in enumerate(wanted):
        lightness = colour[0] - wanted[BASE, 0] + offered[base, 0]
        misses = _misses(np.append(lightness, (colour[1:] + offered[base, 1:]) // 2), offered)
        fit = np.flatnonzero(rise * np.sign(step - BASE) > LEAST_STEP)
        best = int(fit[misses[fit].argmin()]) if len(fit) else base
        steps.append(base if step in (DIM, PALE) and misses[best] > FARTHEST_FAINT**2 else best)
    return steps
