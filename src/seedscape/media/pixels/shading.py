"""The sun, and how light becomes a step on a ramp. Sprites and backdrops are lit alike."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, unit
from seedscape.options import PixelStyle

# A material's ramp has this many steps, from dark to light. A shade is material * STEPS + step.
STEPS = 6
# Toward the sun in view space, where x is right, y is down and z is toward the viewer.
TO_SUN = np.array([-0.58, -0.72, 0.38])
SUN = unit(TO_SUN)
LIGHTEST_STEP = {"painted": STEPS - 1, "crisp": STEPS - 2}


def to_steps(light: Floats, style: PixelStyle = "painted") -> Integers:
    """Quantises light of 0..1."""
    return (light * STEPS).astype(np.intp).clip(0, LIGHTEST_STEP[style])


def lambert(normal: Floats) -> Floats:
    """N·L, from -1 to 1, for the x and y of normals that face the viewer."""
    x, y = normal[:, 0], normal[:, 1]
    return x * SUN[0] + y * SUN[1] + np.sqrt(np.maximum(1 - x * x - y * y, 0)) * SUN[2]
