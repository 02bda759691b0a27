"""The ramps that pixel artists give the common stuffs of things, as `swatches` has for ground.

Step by step, a palette's nearest colours would make a patchwork of a stone, and rust of straw.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.colour import linear, srgb, to_oklab, to_oklch
from seedscape.basics.looks import SNOW
from seedscape.media.pixels.families import fit_material
from seedscape.media.pixels.levels.tones import BASE, DARK, PALE, Paint, paint_ramps
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.palettes import UNITS, whole_oklab
from seedscape.media.pixels.ramps import BAND_HAZE, PixelMaterial, material_ramp
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.trees import RIME
from seedscape.options import PaintOptions

LIMESTONE = "#d6c09a"  # No cliff is of it, so a ruin shows against any.
# A colour that is within LIKENESS of one of these, in OKLab, is painted in that role.
STUFFS = {
    "#8c8ea0": "boulder",
    "#9a9aa4": "boulder",
    "#b0aca4": "boulder",
    "#c88050": "sandstone",
    LIMESTONE: "limestone",
    "#a88c7c": "warm-boulder",
    "#a8743f": "logs",
    "#d0a858": "thatch",
    "#c09854": "thatch",
    "#a88a55": "thatch",
    "#9c784a": "logs",
    "#644530": "beams",
    "#dcb040": "hay",
    "#f3ead4": "plaster",
    SNOW: "lying-snow",
}
# Dry grass, from spring to winter. Only these very colours are stalks, since thatch is near them.
STRAW = ("#c8b848", "#dcb044", "#d89c3c", "#c8a868")
LIMEWASH = "#f0d0b0"
BLADES = ("#6cb844", "#62a83e")  # of tall grass, in spring and in summer
HEATHER, RUST, CANE = "#b8709c", "#a85838", "#b8d058"
BLUE_PAINT, HEATH_LEAVES, CROWN_SNOW = "#2f7890", "#3c7048", "#f0f6ff"
# Only these very colours have these roles.
EXACT = dict.fromkeys(STRAW, "stalks") | dict.fromkeys(BLADES, "blades")
EXACT |= {HEATHER: "heather", RUST: "rust", CANE: "cane", HEATH_LEAVES: "dark-leaves"}
EXACT |= {BLUE_PAINT: "blue-paint", RIME: "rime", CROWN_SNOW: "crown-snow"}
ROLES = STUFFS | EXACT | {LIMEWASH: "limewash"}
THATCHES = ("thatch", "old-thatch", "pale-thatch")  # A roof takes the first that shows.
# The bounds of lightness, chroma and hue.
MUD, WITHERED = ((0.55, 0.9), (0.05, 0.14), (40, 80)), ((0.55, 0.9), (0.03, 0.14), (60, 100))
KHAKI, KHAKI_TURN = ((0.5, 0.8), (0.05, 0.115), (100, 120)), 18  # of leaves; toward green
GREEN, GREEN_TURN = ((0, 1), (0.05, 1), (112, 170)), 30  # A bluer green may show, if no other does.
SNOWY = 0.75  # the least red in a bluish white
LIKENESS = 0.048
LOST_WITHIN = int(0.09 * UNITS)  # of the ground's colour
DARK_TURF, TURF_SHIFTS = 0.63, (0.06, 0.12, 0.2, 0.3)  # of lightness
GLOOM, GLARE = 0.45, 0.92  # A crown is shifted past these lightnesses only as a last resort.
BROAD = ("thatch", "sandstone", "limestone")  # the stuffs of whole roofs and walls
WHOLE_TURN = 360.0  # of hue, which tells a stuff from a leaf that has the same colour
_LABS = np.array([to_oklab(linear(each)) for each in STUFFS])


def as_stuff(material: PixelMaterial) -> PixelMaterial:
    """For what is not a plant, and is to be fitted to a palette."""
    if material.colour in EXACT:
        return PixelMaterial(material.colour, (WHOLE_TURN, 0))
    gaps = np.square(_LABS - to_oklab(linear(material.colour))).sum(1)
    is_like = gaps.min() < LIKENESS**2 and not material.is_window
    colour = list(STUFFS)[gaps.argmin()]
    is_darker = material.tint[1] < 0 and STUFFS[colour] == "thatch"  # Its straws are half steps.
    return PixelMaterial(colour, (WHOLE_TURN, -float(is_darker))) if is_like else material


def as_wall(material: PixelMaterial, is_snowy: bool) -> PixelMaterial:
    """As `as_stuff`, for plaster. Mud would be lost against a cliff, and white against snow."""
    stuff = as_stuff(material)
    is_mud = _is_within(material.colour, MUD) and not material.is_window
    if is_snowy and (is_mud or (STUFFS.get(stuff.colour) == "plaster" and not stuff.is_window)):
        return PixelMaterial(LIMESTONE, (WHOLE_TURN, 0))
    return PixelMaterial(LIMEWASH, (WHOLE_TURN, 0)) if is_mud else stuff


def as_blade(material: PixelMaterial) -> PixelMaterial:
    """For a tuft of grass. If withered, it is gold, where a darker tan would make it a claw."""
    return as_stuff(PixelMaterial(STRAW[1])) if _is_within(material.colour, WITHERED) else material


def as_frost(material: PixelMaterial) -> PixelMaterial:
    """For a plant. A palette's nearest colours would fleck its snow with mint and sky blue."""
    colour = {SNOW: CROWN_SNOW, RIME: RIME}.get(material.colour)
    return as_stuff(PixelMaterial(colour)) if colour else material


def _is_within(colour: str, bounds: tuple[tuple[float, float], ...]) -> bool:
    return all(low < own < high for own, (low, high) in zip(to_oklch(colour), bounds, strict=True))


def off_turf(
    material: PixelMaterial, options: PaintOptions, turf: Bytes, behind: Sequence[Bytes] = ()
) -> Bytes:
    """Its ramp in a palette, made darker or lighter if its main colour would be the `turf` ramp's.

    A wood would be lost in that, or in the turf's shade, which is its floor. A broad stuff keeps
    off the colours `behind` it.
    """
    turn, lift = material.tint
    if turn == WHOLE_TURN:
        return thing_ramp(material, options, behind if ROLES[material.colour] in BROAD else ())
    if _is_within(material.colour, KHAKI):  # Between two families, it would be mottled with both.
        turn += KHAKI_TURN
        material = material._replace(tint=(turn, lift))
    ramp, ground = thing_ramp(material, options, ()), [turf[BASE]]
    if not _is_lost(ramp[BASE], ground):
        return ramp
    ways, extremes = (1,) if whole_oklab(turf[BASE])[0] < DARK_TURF * UNITS else (-1, 1), []
    is_green = _is_within(material.colour, GREEN)
    for greener, shift, way in product((0, GREEN_TURN)[: 1 + is_green], TURF_SHIFTS, ways):
        tint = turn + greener, lift + shift * way
        other = thing_ramp(material._replace(tint=tint), options, ())
        if is_green and other[BASE, 0] > other[BASE, 1]:  # It has paled to peach or yellow.
            continue
        if (other[BASE] != turf[DARK]).any() and not _is_lost(other[BASE], ground):
            base, pale = whole_oklab(other[[BASE, PALE]])[:, 0] / UNITS
            if base > GLOOM if way < 0 else pale < GLARE:
                return other
            extremes.append(other)
    return [*extremes, ramp][0]


def thing_ramp(material: PixelMaterial, options: PaintOptions, behind: Sequence[Bytes]) -> Bytes:
    """In a palette, a thing would look hollow if it were filled with a colour `behind` it."""
    palette = palette_of(options)
    if palette is None:
        return material_ramp(material, options.hour, BAND_HAZE[options.band])
    red, _, blue = srgb(material.colour)
    is_cool = palette[:, 2] >= palette[:, 1]
    # Snow in a greener grey would be lichen.
    is_snow = blue > red > SNOWY and is_cool.sum() > 2 and material.tint[0] != WHOLE_TURN
    palette = palette[is_cool] if is_snow else palette
    fitted = _fitted(material, options, palette)
    if material.colour == SNOW or STUFFS.get(material.colour) == "plaster":
        return fitted  # Any colour but white would be taken for paint.
    is_thatch = material.tint[0] == WHOLE_TURN and ROLES[material.colour] == "thatch"
    if is_thatch and behind:  # Its darker straws must weather with the rest.
        plain = material._replace(tint=(WHOLE_TURN, 0))
        for role in THATCHES:
            whole = _fitted(plain, options, palette, role)
            if not any(_is_lost(each, behind) for each in whole[BASE : PALE + 1]):
                if role == "pale-thatch" and material != plain:  # Its own next step is too dark.
                    return _fitted(plain, options, palette, "old-thatch")
                return _fitted(material, options, palette, role)
    for colour in behind:
        is_hollow, others = (fitted == colour).all(1), palette[(palette != colour).any(1)]
        if is_hollow[BASE : PALE + 1].any() and len(others):
            fitted = np.where(is_hollow[:, None], _fitted(material, options, others), fitted)
    return fitted


def _is_lost(colour: Bytes, grounds: Sequence[Bytes]) -> bool:
    lab = whole_oklab(np.array([colour, *grounds]))
    return bool(((lab[1:] - lab[0]) ** 2).sum(1).min() < LOST_WITHIN**2)


def _fitted(
    material: PixelMaterial, options: PaintOptions, palette: Bytes, role: str = ""
) -> Bytes:
    if material.tint[0] != WHOLE_TURN:
        return fit_material(material_ramp(material, options.hour, BAND_HAZE[options.band]), palette)
    paint = Paint(material.colour, False, role or ROLES[material.colour])
    steps = np.arange(STEPS) + int(material.tint[1])
    return paint_ramps({paint.role: paint}, options, palette)[0, steps.clip(0)]
