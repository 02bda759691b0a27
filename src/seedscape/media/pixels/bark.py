"""The steps of bark: bands round the limb, and each kind's own pattern."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.noise import lattice
from seedscape.media.pixels.dabs import STEPS, steps
from seedscape.options import PixelStyle
from seedscape.recipes.tree import BarkKind

# The share of a band's width, on each side of its edge, that is checkered.
HANDOVER = 0.17
# Limbs thinner than this many pixels in radius are too small for a pattern.
PATTERNED = 1.3


def banded(light: Floats, x: Integers, y: Integers, radius: Floats, style: PixelStyle) -> Integers:
    """Light of 0..1 as steps. Painted bands hand over through a checker."""
    if style == "crisp":
        return np.array([0, 2, 2, 3, 4, 4])[steps(light)]
    checker = ((x + y) % 2 * 2 - 1) * HANDOVER * (radius > 2.5)
    return (light * STEPS + checker).astype(np.intp).clip(0, STEPS - 1)


def pattern(
    kind: BarkKind, state: int, across: Floats, along: Floats, radius: Floats, zoom: float
) -> Integers:
    """Steps to add. `across` is pixels from the limb's axis, sunward negative; `along`, up it."""
    across, along = across / zoom, along / zoom

    def cells(column: Floats, row: Floats, salt: int = 0) -> Floats:
        return lattice(
            state + salt, np.floor(column).astype(np.intp), np.floor(row).astype(np.intp)
        )

    shift = np.zeros(len(across), np.intp)
    if kind in ("furrowed", "plated"):
        groove, place = np.divmod(np.floor(across + 300), 3)
        run = 8 if kind == "furrowed" else 5
        stagger = along + cells(groove, groove * 0, 1) * run
        cut = (cells(groove, stagger / run) < 0.72) & (stagger % run >= 1)
        # Each groove has a highlight on its sunward edge.
        shift = cut * ((place == 0) * 1 - (place == 1) * (1 + (radius > 3)))
        if kind == "plated":
            shift -= stagger % run < 1
    elif kind == "ringed":
        shift -= (along + np.abs(across) * 0.3) % 3 < 1
    elif kind == "jointed":
        place = along % np.maximum(np.rint(radius / zoom * 2) * 4, 9)
        return (place < 2) * 1 - (place < 1) * 3
    elif kind == "lichen":
        patch = cells((across + along * 0.2) / 2.5, along / 5) < 0.36
        pore = cells(across / 2.2 + np.floor(along) * 0.4, along, 1) < 0.11
        shift = np.where(pore, -2, patch)
    return shift * (radius > PATTERNED)
