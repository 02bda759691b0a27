"""Tufts of grass, which keep ground from being a bare sheet."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, heading
from seedscape.basics.chance import Stream
from seedscape.formats.scene import Material, Surface
from seedscape.media.models.geometry import repeated
from seedscape.recipes.fields import Season

GROUND_COLOURS: dict[Season, str] = {
    "spring": "#98ba68",
    "summer": "#93af64",
    "autumn": "#aaad6c",
    "winter": "#dfe6ee",
}
BLADES = 5
BOTH_WINDINGS = np.array([[0, 1, 2], [0, 2, 1]], np.int32)


def grass_blades(feet: Floats, colours: Floats, height: float, chance: Stream) -> Surface:
    """A tuft at each foot. Lit as the ground is, so that tufts melt into it at their roots."""
    count = len(feet) * BLADES
    turn, tilt, size = chance.shares(3, count)
    sizes = (height * (0.5 + 0.7 * size))[:, None]
    leaning, side = heading(turn * 360, 8 + tilt * 38), heading(turn * 360 + 60, 90.0) * sizes * 0.1
    roots = feet.repeat(BLADES, 0) + leaning * (1, 0, 1) * height * 0.35
    positions = np.stack([roots - side, roots + side, roots + leaning * sizes], 1).reshape(-1, 3)
    tints = np.array([(0.5, 0.66, 0.55), (0.5, 0.66, 0.55), (1.05, 1.12, 0.75)])
    blade_colours = (colours.repeat(BLADES, 0)[:, None] * tints).clip(0, 1).reshape(-1, 3)
    motion = np.stack([np.tile([0.0, 0.0, 1.0], count), turn.repeat(3) * 0.3], 1)
    normals, triangles = np.tile(UP, (count * 3, 1)), repeated(BOTH_WINDINGS, 3, count)
    return Surface(
        Material("grass", "grass"), triangles, positions, normals, blade_colours, motion * 0, motion
    )
