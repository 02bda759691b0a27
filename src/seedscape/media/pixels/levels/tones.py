"""The ground's colours: calm ramps, which stay distinct from each other in a user's palette."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Integers
from seedscape.media.pixels.families import chroma_of, fit_material, kin_of
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.palettes import UNITS, whole_oklab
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
LEAST_STEP, GLOW = UNITS // 60, UNITS // 30  # of lightness; of chroma
STRANGER_COST = CLASH_COST // 4  # of a colour from another family of hues
# How far a patch or a highlight may be from its ground: in lightness, and in hue and chroma.
NEAR_LIGHTNESS, NEAR_TINT = int(0.135 * UNITS), int(0.065 * UNITS)


class Paint(NamedTuple):
    colour: str
    is_ground: bool = True  # Else it is modelled with a full ramp, as rock and timber are.
    # The earlier grounds that it must not be taken for, from the worst. None is all of them.
    rivals: tuple[str, ...] | None = None
    sought: str = ""  # the colour to look for in a palette, if it is not its own
    patch_of: str = ""  # With no colour near this earlier ground's, it differs only in its marks.
    shade_shuns: tuple[str, ...] = ()  # the grounds that its shadows must not be taken for
    glints: bool = False  # Its highlights may be far lighter than it is.


def shade_table(paints: Mapping[str, Paint]) -> dict[str, Integers]:
    """Each paint's shades, by step."""
    return {name: np.arange(STEPS) + index * STEPS for index, name in enumerate(paints)}


def paint_ramps(paints: Mapping[str, Paint], options: PaintOptions) -> Bytes:
    """(paints, STEPS, 3). In a palette, earlier grounds have first pick."""
    palette = palette_of(options)
    ramps = np.array([_ramp(paint, options) for paint in paints.values()])
    if palette is None:
        return ramps
    offered, wanted = whole_oklab(palette), dict(zip(paints, whole_oklab(ramps), strict=True))
    bases: dict[str, int] = {}
    for name, paint in paints.items():
        if paint.is_ground:
            bases[name] = _base(paint, wanted[name][BASE], offered, bases)
    for ramp, (name, paint) in zip(ramps, paints.items(), strict=True):
        if paint.is_ground:
            shunned = [bases[each] for each in paint.shade_shuns]
            ramp[:] = palette[
                _steps_about(bases[name], wanted[name], offered, paint.glints, shunned)
            ]
        else:
            ramp[:] = fit_material(ramp, palette)
    return ramps


def _base(paint: Paint, wanted: Integers, offered: Integers, earlier: Mapping[str, int]) -> int:
    """The place in the palette of a ground's main colour."""
    is_drained = (chroma_of(wanted) > GREYISH) & (chroma_of(offered) < GREYISH // 2)
    costs = _misses(wanted, offered) + (~kin_of(wanted, offered) | is_drained) * STRANGER_COST
    rivals = [
        each for each in (earlier if paint.rivals is None else paint.rivals) if each in earlier
    ]
    for weight, rival in enumerate(reversed(rivals), 1):
        is_alike = ((offered - offered[earlier[rival]]) ** 2).sum(1) < DISTINCT**2
        costs += is_alike * weight * CLASH_COST
    if not paint.patch_of:
        return int(costs.argmin())
    ground = earlier[paint.patch_of]
    # A darker patch would be taken for a shadow, and trees would sink into it.
    if wanted[0] <= offered[ground, 0]:
        return ground
    return _cheapest(costs, _is_highlight(ground, offered), ground)


def _cheapest(costs: Integers, allowed: Flags, otherwise: int) -> int:
    places = np.flatnonzero(allowed)
    return int(places[costs[places].argmin()]) if len(places) else otherwise


def _is_highlight(colour: int, offered: Integers) -> Flags:
    """A little lighter than this colour. Sunlight is warm: a bluer one would look like frost."""
    rise, redder, yellower = (offered - offered[colour]).T
    is_close = (
        (rise > LEAST_STEP) & (rise < NEAR_LIGHTNESS) & (redder**2 + yellower**2 < NEAR_TINT**2)
    )
    return is_close & (yellower >= -LEAST_STEP * 2) & kin_of(offered[colour], offered)


def _ramp(paint: Paint, options: PaintOptions) -> Bytes:
    colour = paint.sought if paint.sought and options.palette else paint.colour
    full = material_ramp(PixelMaterial(colour), options.hour, BAND_HAZE[options.band])
    if not paint.is_ground:
        return full
    _, ink, dark, base, light, _ = full.astype(int)
    return np.array([ink, dark, (dark + base) // 2, base, (base + light) // 2, light], np.uint8)


def _misses(wanted: Integers, offered: Integers) -> Integers:
    """How ill each of a palette's colours would serve as a wide stretch of this one."""
    own, other = chroma_of(wanted), chroma_of(offered)
    squares, gain = (offered - wanted) ** 2, other - own
    hue = np.maximum(squares[:, 1:].sum(1) - gain * gain, 0)
    bold = BOLD_GAIN_WEIGHT if wanted[1] < -GREYISH // 2 else GAIN_WEIGHT
    weights = np.where(gain < 0, LOSS_WEIGHT, GREY_GAIN_WEIGHT if own < GREYISH else bold)
    return squares[:, 0] * 2 + hue * HUE_WEIGHT + gain * gain * weights


def _steps_about(
    base: int, wanted: Integers, offered: Integers, glints: bool, shunned: list[int]
) -> list[int]:
    """The palette's colours that stand to this one as a ramp's steps do to its base."""
    lightness, chroma, is_kin = offered[:, 0], chroma_of(offered), kin_of(offered[base], offered)
    if chroma[base] > GREYISH:  # A more vivid shadow would glow, and a grey one look like stone.
        is_kin &= (chroma < chroma[base] + GLOW) & (chroma > GREYISH // 2)
    is_kin[shunned] = False
    targets, steps = wanted - wanted[BASE] + offered[base], [base] * STEPS
    costs = [_misses(each, offered) + ~is_kin * STRANGER_COST for each in targets]
    is_darker = lightness < lightness[base] - LEAST_STEP
    for step in (DIM, DARK, INK):
        last = steps[step + 1]
        steps[step] = _cheapest(costs[step], is_darker & (lightness <= lightness[last]), last)
    is_lighter = (
        lightness > lightness[base] + LEAST_STEP if glints else _is_highlight(base, offered)
    )
    for step in (PALE, LIGHT):
        steps[step] = _cheapest(costs[step], is_lighter, base)
    return steps
