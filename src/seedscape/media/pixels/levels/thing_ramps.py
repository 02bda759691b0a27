"""A thing's ramps in a palette, which keep off the colours of the ground behind it."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.colour import srgb, to_hex
from seedscape.basics.looks import SNOW
from seedscape.media.pixels.families import fit_material
from seedscape.media.pixels.levels.plant_stuffs import CROWNS, GREENS
from seedscape.media.pixels.levels.stuffs import Stuff, is_within
from seedscape.media.pixels.levels.tones import BASE, DARK, PALE, Paint, paint_ramps, role_ramp
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.palettes import UNITS, whole_oklab
from seedscape.media.pixels.ramps import BAND_HAZE, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

# Straw or fur takes the first that shows. A roof may take more contrast than a paler tan has.
STRAWS, THATCHES = ("thatch", "old-thatch", "pale-thatch"), ("thatch", "brown-thatch")
# The roles that a crown tries in turn, where its own would be lost.
OTHER_CROWNS = {
    "leaves": ("sunlit-leaves", "deep-leaves"),
    "dull-leaves": ("leaves", "sunlit-leaves", "deep-leaves"),
    "deep-leaves": ("leaves", "sunlit-leaves"),
    "shrub-leaves": ("leaves", "sunlit-leaves"),
    "gold-leaves": ("amber-leaves", "leaves"),
    "amber-leaves": ("leaves",),
}
# Their own colours are richer than any swatch. A dull green's would be acid or mud.
OWN_FIRST = ("leaves", "deep-leaves", "shrub-leaves", "gold-leaves", "amber-leaves")
FEWEST_TONES = 3  # With fewer, a crown has no form.
KHAKI, KHAKI_TURN = ((0.5, 0.8), (0.05, 0.115), (100, 120)), 18  # of leaves; toward green
GREEN, GREEN_TURN = ((0, 1), (0.05, 1), (112, 170)), 30  # A bluer green may show, if no other does.
GOLDEN = (0.72, 0.9), (0.08, 0.2), (65, 95)  # Such fur pales first, as darker it would be rust.
SAGE = (0.45, 0.9), (0.035, 0.2), (100, 175)  # the greens of plants that have no role
SNOWY = 0.75  # the least red in a bluish white
LOST_WITHIN = int(0.09 * UNITS)  # of the ground's colour
DARK_TURF, TURF_SHIFTS = 0.63, (0.06, 0.12, 0.2, 0.3)  # of lightness
GLOOM, GLARE = 0.45, 0.92  # A crown is shifted past these lightnesses only as a last resort.
BROAD = ("thatch", "sandstone", "limestone")  # the stuffs of whole roofs and walls


def off_turf(
    stuff: Stuff, options: PaintOptions, turf: Bytes, behind: Sequence[Bytes] = ()
) -> Bytes:
    """Its ramp in a palette, made darker or lighter if its main colour would be the `turf` ramp's.

    A wood would be lost in that, or in the turf's shade, which is its floor. It keeps off the
    colours `behind` it too, unless it is a small stuff with a role.
    """
    if _is_green_on_straw(stuff, turf) and (ramp := role_ramp("dry-leaves", options)) is not None:
        return ramp
    if stuff.role in (*CROWNS, *GREENS):
        crown, own = (
            _crown_ramp(stuff, options, turf, behind),
            off_turf(Stuff(stuff.material), options, turf, behind),
        )
        # Where its role's first ramp was lost, the ground is of its own hue.
        is_first = crown is role_ramp(stuff.role, options) and stuff.role in OWN_FIRST
        is_clear = _shows(own, turf, behind) and not _is_lost(own[PALE], [turf[BASE]])
        return own if crown is None or (is_first and is_clear) else crown
    if stuff.role == "tussocks" and _is_lost(
        thing_ramp(stuff, options, ())[BASE], [turf[BASE], *behind]
    ):
        stuff = stuff._replace(role="gold-tussocks")  # On olive they are gold.
    if stuff.role:
        return thing_ramp(stuff, options, behind if stuff.role in BROAD else ())
    material = stuff.material
    turn, lift = material.tint
    if is_within(material.colour, KHAKI):  # Between two families, it would be mottled with both.
        turn += KHAKI_TURN
        material = material._replace(tint=(turn, lift))
    ramp, ground = thing_ramp(Stuff(material), options, ()), [turf[BASE], *behind]
    if not _is_lost(ramp[BASE], ground):
        return ramp
    ways, extremes = (1,) if whole_oklab(turf[BASE])[0] < DARK_TURF * UNITS else (-1, 1), []
    ways = ways[::-1] if is_within(material.colour, GOLDEN) else ways
    is_green = is_within(material.colour, GREEN)
    for greener, shift, way in product((0, GREEN_TURN)[: 1 + is_green], TURF_SHIFTS, ways):
        tint = turn + greener, lift + shift * way
        other = thing_ramp(Stuff(material._replace(tint=tint)), options, ())
        if is_green and other[BASE, 0] > other[BASE, 1]:  # It has paled to peach or yellow.
            continue
        if (other[BASE] != turf[DARK]).any() and not _is_lost(other[BASE], ground):
            base, pale = whole_oklab(other[[BASE, PALE]])[:, 0] / UNITS
            if base > GLOOM if way < 0 else pale < GLARE:
                return other
            extremes.append(other)
    return [*extremes, ramp][0]


def thing_ramp(stuff: Stuff, options: PaintOptions, behind: Sequence[Bytes]) -> Bytes:
    """In a palette, a thing would look hollow if it were filled with a colour `behind` it."""
    palette, material = palette_of(options), stuff.material
    if palette is None:
        return material_ramp(material, options.hour, BAND_HAZE[options.band])
    red, _, blue = srgb(material.colour)
    is_cool = palette[:, 2] >= palette[:, 1]
    # Snow in a greener grey would be lichen.
    is_snow = blue > red > SNOWY and is_cool.sum() > 2 and not stuff.role
    palette = palette[is_cool] if is_snow else palette
    fitted = _fitted(stuff, options, palette)
    if material.colour == SNOW or stuff.role == "plaster":
        return fitted  # Any colour but white would be taken for paint.
    if stuff.role == "thatch" and behind:  # Its darker straws must weather with the rest.
        for role in THATCHES if stuff.may_darken else STRAWS:
            whole = _fitted(Stuff(material, role), options, palette)
            if not any(_is_lost(each, behind) for each in whole[BASE : PALE + 1]):
                if role == "pale-thatch" and stuff.is_darker:  # Its own next step is too dark.
                    return _fitted(Stuff(material, "old-thatch"), options, palette)
                return _fitted(stuff._replace(role=role), options, palette)
    for colour in behind:
        is_hollow, others = (fitted == colour).all(1), palette[(palette != colour).any(1)]
        if is_hollow[BASE : PALE + 1].any() and len(others):
            fitted = np.where(is_hollow[:, None], _fitted(stuff, options, others), fitted)
    return fitted


def _is_green_on_straw(stuff: Stuff, turf: Bytes) -> bool:
    """Beside gold, a palette's middle greens look like mint."""
    is_leaf = stuff.role in (*GREENS, "dull-leaves") or (
        not stuff.role and is_within(stuff.material.colour, SAGE)
    )
    return is_leaf and is_within(to_hex(turf[BASE] / 255), GOLDEN)


def _crown_ramp(
    stuff: Stuff, options: PaintOptions, ground: Bytes, behind: Sequence[Bytes]
) -> Bytes | None:
    """In the first of its roles that shows."""
    for role in (stuff.role, *OTHER_CROWNS.get(stuff.role, ())):
        if (ramp := role_ramp(role, options)) is None:
            break
        if _shows(ramp, ground, behind):
            return ramp
    return None


def _shows(crown: Bytes, ground: Bytes, behind: Sequence[Bytes]) -> bool:
    """Whether it keeps its form, and is not lit in the ground's colour."""
    is_lost = _is_lost(crown[BASE], [ground[BASE], *behind]) or (crown[PALE] == ground[BASE]).all()
    return not is_lost and len(np.unique(crown[DARK:], axis=0)) >= FEWEST_TONES


def _is_lost(colour: Bytes, grounds: Sequence[Bytes]) -> bool:
    lab = whole_oklab(np.array([colour, *grounds]))
    return bool(((lab[1:] - lab[0]) ** 2).sum(1).min() < LOST_WITHIN**2)


def _fitted(stuff: Stuff, options: PaintOptions, palette: Bytes) -> Bytes:
    material, role, is_darker, _ = stuff
    if not role:
        return fit_material(material_ramp(material, options.hour, BAND_HAZE[options.band]), palette)
    steps = (np.arange(STEPS) - is_darker).clip(0)
    return paint_ramps({role: Paint(material.colour, False, role)}, options, palette)[0, steps]
