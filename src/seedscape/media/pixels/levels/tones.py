"""The ground's colours: calm ramps, which keep their roles in a user's palette."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Integers
from seedscape.media.pixels.families import chroma_of, fit_material, kin_of
from seedscape.media.pixels.levels.swatches import SWATCHES
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.palettes import UNITS, whole_oklab
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

# A ramp's steps. On ground, DIM and PALE are barely off the BASE.
INK, DARK, DIM, BASE, PALE, LIGHT = range(STEPS)
# A twin's steps among those of the ground that it is like.
SHADED = (INK, INK, INK, DARK, DARK, BASE)
MATTED, DAPPLED = (INK, DARK, DIM, BASE, DIM, DIM), (INK, DARK, DARK, BASE, BASE, BASE)
DEEPEST_FLOOR = int(0.14 * UNITS)  # of lightness, below its turf. Trees are lost on a darker one.
FERNS = ("ferns", "marsh-ferns")  # These floors may be darker, as a jungle's crowns are lit.

# Two grounds that are nearer than this in OKLab are hard to tell apart.
DISTINCT, CLASH_COST = int(0.05 * UNITS), UNITS * UNITS
STRANGER_COST = CLASH_COST // 4  # of a colour from another family of hues
GOOD_FIT = int(0.16 * UNITS) ** 2  # the most cost of a swatch that a level can do without
HUE_WEIGHT, BASE_WEIGHT = 3, 4  # in a miss, beside lightness; of a ramp's base, beside a step
# The most chroma that suits some roles. With more, a path or a beach would be orange.
MUTED = {
    "path": 0.118,
    "packed-snow": 0.118,
    "sand": 0.145,
    "gravel": 0.06,
}
DEEP_HUE = 0.8  # the least cosine of the turn from shallows to deeps, which would else be a stain
LEAST_STEP = UNITS // 60  # of lightness
# A colour whose tint is farther than this from every swatch of its role was chosen to be odd.
ODD = int(0.085 * UNITS)


class Paint(NamedTuple):
    colour: str
    is_ground: bool = True  # Else it is modelled with a full ramp, as rock and timber are.
    role: str = ""  # one of the SWATCHES
    # The earlier grounds that it must not be taken for, from the worst. None is all of them.
    rivals: tuple[str, ...] | None = None
    shade: str = ""  # its DARK and its LIGHT, where they have hues of their own
    glint: str = ""
    twin_of: str = ""  # In a palette, it has this earlier ground's colours, and its own marks.
    is_floor: bool = False  # of a wood, which is darker than its twin
    is_grained: bool = False  # Only a darker grain tells it from its twin.
    deepens: str = ""  # It is this one's twin, if a palette has no darker colour of a like hue.


def shade_table(paints: Iterable[str]) -> dict[str, Integers]:
    """Each paint's shades, by step."""
    return {name: np.arange(STEPS) + index * STEPS for index, name in enumerate(paints)}


def paint_ramps(
    paints: Mapping[str, Paint], options: PaintOptions, only: Bytes | None = None
) -> Bytes:
    """(paints, STEPS, 3). In a palette, or `only` a part of it, earlier grounds have first pick."""
    palette = palette_of(options) if only is None else only
    ramps = {name: _ramp(paint, options) for name, paint in paints.items()}
    if palette is None:
        return np.array([*ramps.values()])
    offered, bases = whole_oklab(palette), dict[str, int]()
    for name, paint in paints.items():
        swatches = _swatches(paint, ramps[name])
        if paint.twin_of:
            twin = ramps[paint.twin_of]
            ramps[name] = (
                _floor(twin, palette, paint.role if swatches else "") if paint.is_floor else twin
            )
            ramps[name] = _grained(twin) if paint.is_grained else ramps[name]
        elif not swatches and not paint.is_ground:
            ramps[name] = fit_material(ramps[name], palette)
        else:
            clashes = _clashes(paint, offered, bases)
            if swatches and paint.role in MUTED:
                clashes += (chroma_of(offered) > MUTED[paint.role] * UNITS) * STRANGER_COST
            _, steps = min(
                _fitted(whole_oklab(each), offered, clashes) for each in swatches or [ramps[name]]
            )
            ramps[name], bases[name] = palette[steps], steps[BASE]
            if paint.deepens and not _is_deeper(*offered[[bases[name], bases[paint.deepens]]]):
                ramps[name], bases[name] = ramps[paint.deepens], bases[paint.deepens]
    return np.array([*ramps.values()])


@lru_cache(maxsize=32)
def role_ramp(role: str, options: PaintOptions) -> Bytes | None:
    """In their palette. It has none if the hour or the haze has moved its colours."""
    colour = "#" + "".join(digit * 2 for digit in SWATCHES[role][0].split()[BASE])
    paint = Paint(colour, False, role)
    return (
        paint_ramps({role: paint}, options)[0] if _swatches(paint, _ramp(paint, options)) else None
    )


def _floor(turf: Bytes, palette: Bytes, role: str) -> Bytes:
    """A wood's: a jungle's ferns, its turf's shade, leaf litter, or the turf with darker marks."""
    offered = whole_oklab(palette)

    def fitting(own: str) -> list[Bytes]:
        cost, steps = min(_fitted(whole_oklab(each), offered, 0) for each in _swatches_of(own))
        return [palette[steps]] * (cost < GOOD_FIT)

    choices = [turf[list(SHADED)]]
    if role in FERNS:  # They have a fringe, which round the turf's own colour is a scribble.
        return [*fitting(role), *choices][0]
    choices += fitting("litter") if role else []
    for ramp in choices:
        if _is_a_step_darker(ramp[BASE], turf[BASE]):
            return ramp
    return _grained(turf)


def _grained(ground: Bytes) -> Bytes:
    """Its grain is drawn in its two lights, and here darkens. Much darker, it would be noise."""
    return ground[list(MATTED if _is_a_step_darker(ground[DIM], ground[BASE]) else DAPPLED)]


def _is_a_step_darker(colour: Bytes, turf: Bytes) -> bool:
    own, lit = whole_oklab(np.array([colour, turf]))[:, 0]
    return bool(LEAST_STEP < lit - own <= DEEPEST_FLOOR)


def _ramp(paint: Paint, options: PaintOptions) -> Bytes:
    full = material_ramp(PixelMaterial(paint.colour), options.hour, BAND_HAZE[options.band])
    if not paint.is_ground:
        return full
    _, ink, dark, base, light, _ = full.astype(int)
    dark, light = (
        _ramp(Paint(own), options)[BASE].astype(int) if own else usual
        for own, usual in ((paint.shade, dark), (paint.glint, light))
    )
    dim, pale = (dark * 3 + base * 2) // 5, (base + light * 2) // 3
    return np.array([ink, dark, dim, base, pale, light], np.uint8)


def _swatches(paint: Paint, own: Bytes) -> list[Bytes]:
    """Those of its role. It has none if its colour is odd, or the hour or the haze has moved it."""
    plain = material_ramp(PixelMaterial(paint.colour), "noon", 0)[BASE]
    swatches = _swatches_of(paint.role)
    daylit, graded = whole_oklab(np.array([plain, own[BASE]]))
    gaps = [((whole_oklab(each)[BASE] - daylit)[1:] ** 2).sum() for each in swatches]
    is_usual = any(each < ODD**2 for each in gaps) and ((graded - daylit) ** 2).sum() < ODD**2
    return swatches if is_usual else []


@cache
def _swatches_of(role: str) -> list[Bytes]:
    return [
        np.array([[int(digit, 16) * 17 for digit in step] for step in each.split()], np.uint8)
        for each in SWATCHES.get(role, ())
    ]


def _is_deeper(deep: Integers, shallow: Integers) -> bool:
    alike = (deep[1:] * shallow[1:]).sum()
    return bool(deep[0] < shallow[0] and alike >= DEEP_HUE * chroma_of(deep) * chroma_of(shallow))


def _clashes(paint: Paint, offered: Integers, bases: Mapping[str, int]) -> Integers:
    """The cost of each of a palette's colours, for being like a rival's."""
    costs = np.zeros(len(offered), np.int64)
    rivals = [each for each in (bases if paint.rivals is None else paint.rivals) if each in bases]
    for weight, rival in enumerate(reversed(rivals if paint.is_ground else []), 1):
        is_alike = ((offered - offered[bases[rival]]) ** 2).sum(1) < DISTINCT**2
        costs += is_alike * weight * CLASH_COST
    return costs


def _fitted(wanted: Integers, offered: Integers, clashes: Integers | int) -> tuple[int, list[int]]:
    """How ill a palette matches a ramp, and its colours for it, which never run backward."""
    squares = (offered - wanted[:, None]) ** 2
    gains = chroma_of(offered) - chroma_of(wanted)[:, None]
    turns = np.maximum(squares[..., 1:].sum(-1) - gains * gains, 0)
    costs = squares.sum(-1) + turns * HUE_WEIGHT
    costs += ~np.array([kin_of(each, offered) for each in wanted]) * STRANGER_COST
    costs[BASE] = costs[BASE] * BASE_WEIGHT + clashes
    lightness, steps = offered[:, 0], [int(costs[BASE].argmin())] * STEPS
    for step in (DIM, DARK, INK, PALE, LIGHT):
        way = 1 if step > BASE else -1
        allowed = (lightness - lightness[steps[step - way]]) * way >= 0
        if step <= DARK:  # Shadows must show.
            allowed &= lightness < lightness[steps[BASE]] - LEAST_STEP
        steps[step] = int(np.where(allowed, costs[step], CLASH_COST * 99).argmin())
        steps[step] = steps[step] if allowed.any() else steps[step - way]
    return int(costs[range(STEPS), steps].sum()), steps
