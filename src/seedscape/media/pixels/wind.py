"""The wind loop: dabs shift sideways by whole pixels, and keep their marks."""

import numpy as np

from seedscape.basics.arrays import Floats, clamp, sine
from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.dabs import WOOD, Dabs, pairs

# At full weight, the swing as a share of the plant's height.
SWING = {"tree": 0.013, "flower": 0.03}


def sway_at(plant: Plant, places: Floats) -> Floats:
    """Weight, in metres of swing, and phase, in turns, for parts at these places."""
    rise = clamp(places[..., 1] / plant.height)
    is_tree = plant.recipe.kind == "tree"
    weight = (rise * 0.6 + 0.4 * (rise > 0.1) if is_tree else rise * rise) * plant.height
    phase = places[..., 0] / plant.width * 0.45 + rise * 0.3 if is_tree else rise * 0.12
    return pairs(weight * SWING[plant.recipe.kind], phase)


def _swings(paint: Dabs, scale: float) -> Floats:
    """In pixels. Even a small sprite's top moves by one."""
    swing = paint.sway[:, 0] * scale
    return swing * max(1.0, 0.95 / (swing.max() + 1e-9))


def widest_swing(paint: Dabs, scale: float) -> int:
    return int(np.rint(_swings(paint, scale).max()))


def blown(paint: Dabs, scale: float, moment: float) -> Dabs:
    """The dabs at `moment`, 0..1, of the loop."""
    shift = _swings(paint, scale) * sine((moment - paint.sway[:, 1]) * 360)
    moved = paint._replace(x=paint.x + np.rint(shift).astype(np.intp))
    # Where a stem steps sideways, a pixel left behind keeps it in one piece.
    lagging = np.rint(shift * (1 - 2.5 / np.maximum(-paint.y, 3))).astype(np.intp)
    stepping = (paint.x + lagging != moved.x) & (paint.layer == WOOD)
    return joined([picked(paint._replace(x=paint.x + lagging), stepping), moved])
