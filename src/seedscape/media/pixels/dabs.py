"""Dabs: pixels that hold a material and a step on its ramp. Colour is applied last."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Amount, Floats, Integers, sine_cosine, spun, unit, vectors
from seedscape.basics.raster import frontmost
from seedscape.growth.plants.plant import Plant
from seedscape.options import PixelStyle

STEPS = 6
WOOD, LEAVES, GROUND = range(3)
# Toward the sun, in view space: x right, y down, z toward the viewer.
TO_SUN = (-0.58, -0.72, 0.38)
SUN = unit(np.array(TO_SUN))


class Dabs(NamedTuple):
    """Columns and rows count from the plant's foot, with y down; greater depth is nearer."""

    x: Integers
    y: Integers
    depth: Floats
    material: Integers
    step: Integers
    layer: Integers
    normal: Floats  # (dabs, 2): the x and y of a unit vector
    sway: Floats  # (dabs, 2): the wind's weight and phase; equal weights move as one


def dabs(
    x: Integers,
    y: Integers,
    depth: Amount,
    material: Integers | int,
    step: Integers | int,
    layer: int,
    normal: Floats,
    sway: Amount,
) -> Dabs:
    """Dabs from values that may be shared by all of them."""
    count = len(x)
    each = (np.broadcast_to(value, count) for value in (depth, material, step, layer))
    return Dabs(x, y, *each, normal, np.broadcast_to(sway, (count, 2)))  # type: ignore[call-arg]


class Frame(NamedTuple):
    """A box of pixels."""

    left: int
    top: int
    width: int
    height: int

    def pixels(self, x: Integers, y: Integers) -> Integers:
        return (y - self.top) * self.width + (x - self.left)

    def front(self, x: Integers, y: Integers, depth: Floats) -> Integers:
        """The index of the nearest dab on each covered pixel."""
        return frontmost(self.pixels(x, y), depth, self.width * self.height)


def frame_round(x: Integers, y: Integers, margin: int = 0) -> Frame:
    left, top = int(x.min()) - margin, int(y.min()) - margin
    return Frame(left, top, int(x.max()) + margin + 1 - left, int(y.max()) + margin + 1 - top)


class Easel(NamedTuple):
    """How a plant is seen."""

    look_down: float  # degrees
    level_foot: bool  # whether the ground is one row, however steeply the plant is seen
    scale: float = 1.0  # pixels to a metre
    style: PixelStyle = "painted"
    size: float = 0.0  # the plant's longer side, in pixels
    in_hedge: bool = False  # whether it is lit as part of a row, and not as an egg
    windy: bool = False  # whether hidden dabs are kept, for the wind to uncover
    spin: float = 0.0  # degrees about its trunk

    def turn(self, world: Floats) -> Floats:
        world = spun(world, self.spin) if self.spin else world
        sine, cosine = sine_cosine(self.look_down)
        y, z = world[..., 1], world[..., 2]
        return vectors(world[..., 0], z * sine - y * cosine, z * cosine + y * sine)

    def project(self, world: Floats) -> Floats:
        # The half pixel puts a thin upright stem in the middle of a column.
        return self.turn(world) * self.scale + (0.5, 0, 0)

    def steps(self, light: Floats) -> Integers:
        """The crisp style does without the highest."""
        return steps(light, STEPS - 1 - (self.style == "crisp"))

    def proud_of_leaves(self, plant: Plant) -> float:
        """How far flowers and fruit are brought forward, so that no mark cuts across them."""
        return float(plant.clumps.radius.max(initial=0)) * self.scale * 0.6


def steps(light: Floats, highest: int = STEPS - 1) -> Integers:
    """Light of 0..1 as steps on a ramp."""
    return (light * STEPS).astype(np.intp).clip(0, highest)


def pairs(first: Amount, second: Amount) -> Floats:
    return np.stack(np.broadcast_arrays(first, second), -1)


def sunlit(normal: Floats) -> Floats:
    """How squarely (dabs, 2) normals face the sun, -1..1."""
    x, y = normal[:, 0], normal[:, 1]
    return x * SUN[0] + y * SUN[1] + np.sqrt(np.maximum(1 - x * x - y * y, 0)) * SUN[2]
