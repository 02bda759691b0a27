"""Tufts of grass: a few blades that splay from one foot, each a single triangle."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, heading
from seedscape.basics.chance import Stream
from seedscape.formats.scene import Material, Surface
from seedscape.media.models.geometry import repeated

GRASS = Material("grass", "grass")
BLADES_PER_TUFT = 5
SHORTEST, LENGTH_RANGE = 0.5, 0.7  # as multiples of the tuft's height
LEAST_TILT, TILT_RANGE = 8, 38  # degrees from upright
HALF_WIDTH = 0.1  # as a fraction of the blade's length
WIDTH_ANGLE = 60  # degrees between the way that a blade leans and the way that it is wide
ROOT_SPREAD = 0.35  # how far out a level blade would be rooted, as a fraction of the height
ROOT_TINT, TIP_TINT = (0.36, 0.52, 0.48), (1.18, 1.16, 0.8)  # multiply the tuft's colour
PHASE_RANGE = 0.3  # of the wind, among the blades
BOTH_WINDINGS = np.array([[0, 1, 2], [0, 2, 1]], np.int32)


def grass_blades(feet: Floats, colours: Floats, height: float, chance: Stream) -> Surface:
    """A tuft at each foot. Normals point up, so that tufts are lit as the ground is."""
    count = len(feet) * BLADES_PER_TUFT
    turn, tilt, size = chance.uniform(3, count)
    lengths = (height * (SHORTEST + LENGTH_RANGE * size))[:, None]
    along = heading(turn * 360, LEAST_TILT + tilt * TILT_RANGE)
    across = heading(turn * 360 + WIDTH_ANGLE, 90.0) * lengths * HALF_WIDTH
    roots = feet.repeat(BLADES_PER_TUFT, 0) + along * (1, 0, 1) * height * ROOT_SPREAD
    positions = np.stack([roots - across, roots + across, roots + along * lengths], 1)
    tinted = colours.repeat(BLADES_PER_TUFT, 0)[:, None] * (ROOT_TINT, ROOT_TINT, TIP_TINT)
    sway = np.tile([0.0, 0.0, 1.0], count)
    return Surface(
        GRASS,
        triangles=repeated(BOTH_WINDINGS, 3, count),
        positions=positions.reshape(-1, 3),
        normals=np.tile(UP, (count * 3, 1)),
        colours=tinted.clip(0, 1).reshape(-1, 3),
        uv=np.zeros((count * 3, 2)),
        motion=np.stack([sway, turn.repeat(3) * PHASE_RANGE], 1),
    )
