"""The steps of bark: bands of light round a limb, and each kind's own hashed pattern."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.media.pixels.shading import STEPS, to_steps
from seedscape.options import PixelStyle
from seedscape.recipes.tree import BarkKind

# The fraction of a band's width, on each side of its edge, that is dithered in a checker.
DITHER_WIDTH = 0.17
# The crisp style has no dither, and uses these in place of the six steps.
CRISP_STEPS = np.array([0, 2, 2, 3, 4, 4])
# A limb's least radius, in pixels, for a pattern, for a dither, and for grooves two steps deep.
PATTERN_RADIUS, DITHER_RADIUS, DEEP_GROOVE_RADIUS = 1.3, 2.5, 3

# Sizes of patterns are in pixels, at a mark scale of 1.
GROOVE_SPACING = 3
GROOVE_LENGTHS = {"furrowed": 8, "plated": 5}
GROOVE_ODDS = 0.72  # that any one length of a groove is cut
RING_SPACING, RING_CURVE = 3, 0.3
JOINT_SPACING, LEAST_JOINT_SPACING = 4, 9  # in diameters; in pixels
LICHEN_WIDTH, LICHEN_HEIGHT, LICHEN_COVER = 2.5, 5, 0.36
SCAR_COVER = 0.2
FOLDED_RADIUS, FOLD_WIDTH, FOLD_LENGTH = 5, 6, 26  # Smooth bark folds on a thicker limb than that.
CREASE_LENGTH, CREASE_COVER = 5, 0.05
PORE_WIDTH, PORE_COVER = 2.2, 0.11


def banded(light: Floats, x: Integers, y: Integers, radius: Floats, style: PixelStyle) -> Integers:
    """Light of 0..1 as steps."""
    if style == "crisp":
        return CRISP_STEPS[to_steps(light)]
    dither = np.where(radius > DITHER_RADIUS, ((x + y) % 2 * 2 - 1) * DITHER_WIDTH, 0)
    return (light * STEPS + dither).astype(np.intp).clip(0, STEPS - 1)


def pattern(
    kind: BarkKind, state: int, across: Floats, along: Floats, radius: Floats, scale: float
) -> Integers:
    """Steps to add. `across` is pixels from the limb's axis, sunward negative; `along`, up it."""
    across, along = across / scale, along / scale

    def random(column: Floats, row: Floats, salt: int = 0) -> Floats:
        return lattice(state + salt, *(np.floor(each).astype(np.intp) for each in (column, row)))

    shift = np.zeros(len(across), np.intp)
    if kind in GROOVE_LENGTHS:
        # Grooves are counted from well to one side of the limb.
        groove, column = np.divmod(np.floor(across + GROOVE_SPACING * 100), GROOVE_SPACING)
        length = GROOVE_LENGTHS[kind]
        staggered = along + random(groove, groove * 0, 1) * length
        is_break = staggered % length < 1
        is_cut = (random(groove, staggered / length) < GROOVE_ODDS) & ~is_break
        shift[is_cut & (column == 0)] = 1  # the highlight on a groove's sunward edge
        depth = np.where(radius > DEEP_GROOVE_RADIUS, 2, 1)
        shift = np.where(is_cut & (column == 1), -depth, shift)
        if kind == "plated":
            shift[is_break] = -1
    elif kind == "smooth":  # Only a vast trunk shows its folds and creases.
        sway = gradient_noise(state, across / FOLD_WIDTH, along / FOLD_LENGTH)
        shift = np.select([np.abs(sway) < 0.07, (sway > 0) & (sway < 0.22)], [-1, 1], 0)
        sag = along - across * across / radius * RING_CURVE
        shift[(random(across / CREASE_LENGTH, sag) < CREASE_COVER)] = -1
        shift *= radius > FOLDED_RADIUS
    elif kind == "ringed":
        shift[(along + np.abs(across) * RING_CURVE) % RING_SPACING < 1] = -1
    elif kind == "jointed":  # A dark line under a light one, which shows on the thinnest cane.
        spacing = np.maximum(np.rint(radius / scale * 2) * JOINT_SPACING, LEAST_JOINT_SPACING)
        return np.select([along % spacing < 1, along % spacing < 2], [-2, 1], 0)
    elif kind == "papery":  # Dark dashes, which show on the thinnest trunk.
        is_scar = random(np.sign(across), along, 2) < SCAR_COVER
        return np.where(is_scar, -STEPS, 1)
    elif kind == "lichen":
        patch = random((across + along * 0.2) / LICHEN_WIDTH, along / LICHEN_HEIGHT)
        shift[patch < LICHEN_COVER] = 1
        shift[random(across / PORE_WIDTH + np.floor(along) * 0.4, along, 1) < PORE_COVER] = -2
    return np.where(radius > PATTERN_RADIUS, shift, 0)
