"""Fragments: candidate pixels, of which the nearest at each place is shown."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seedscape.basics.arrays import Amount, Flags, Floats, Integers
from seedscape.basics.raster import depth_test
from seedscape.basics.rows import picked

# The tags of pixels. A sprite's layers are split by them. Rock and solids count as WOOD.
WOOD, LEAVES, GROUND, WATER = range(4)


class Fragments(NamedTuple):
    """One row for each. Columns and rows count from the asset's foot, with y down."""

    x: Integers
    y: Integers
    z: Floats  # pixels toward the viewer
    material: Integers
    step: Integers  # on the material's ramp
    tag: Integers
    normal: Floats  # (fragments, 2): the x and y of a unit vector in view space
    sway: Floats  # (fragments, 2): the wind's amplitude in metres, and its phase in turns

    @classmethod
    def of(
        cls,
        x: Integers,
        y: Integers,
        z: Amount,
        material: Integers | int,
        step: Integers | int,
        tag: int,
        normal: Amount = 0.0,
        sway: Amount = 0.0,
    ) -> "Fragments":
        """A value that is given once holds for all."""

        def column(value: ArrayLike, dtype: type, *shape: int) -> NDArray[Any]:
            array: NDArray[Any] = np.asarray(value, dtype)
            whole = (len(x), *shape)
            return array if array.shape == whole else np.broadcast_to(array, whole)

        # Narrow types, since much of a sprite's time goes on fetching fresh memory.
        return cls(
            x=column(x, np.int32),
            y=column(y, np.int32),
            z=column(z, np.float64),
            material=column(material, np.int32),
            step=column(step, np.int8),
            tag=column(tag, np.int8),
            normal=column(normal, np.float32, 2),
            sway=column(sway, np.float64, 2),
        )

    def visible(self) -> Integers:
        """The indices of those that pass the depth test."""
        return Rect.around(self.x, self.y).nearest(self.x, self.y, self.z)

    def within(self, rect: "Rect") -> "Fragments":
        x, y = self.x - rect.left, self.y - rect.top
        is_inside = (x >= 0) & (x < rect.width) & (y >= 0) & (y < rect.height)
        return self if is_inside.all() else picked(self, is_inside)


class Rect(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, x: Integers, y: Integers, margin: int = 0) -> "Rect":
        left, top = int(x.min()) - margin, int(y.min()) - margin
        return cls(left, top, int(x.max()) + margin + 1 - left, int(y.max()) + margin + 1 - top)

    @property
    def area(self) -> int:
        return self.width * self.height

    def flat_index(self, x: Integers, y: Integers) -> Integers:
        # In the type that NumPy indexes with, so that no look-up has to convert it.
        return np.multiply(y, self.width, dtype=np.intp) + x - (self.top * self.width + self.left)

    def nearest(self, x: Integers, y: Integers, z: Floats) -> Integers:
        """For each pixel that any of these points is on, the index of the one of greatest z."""
        return depth_test(self.flat_index(x, y), z, self.area)


def overlaps(
    owner: Integers, x: Integers, y: Integers, z: Floats, gap: float
) -> tuple[Integers, Flags]:
    """The pixels that are visible, and those just right of or below another part that is nearer."""
    rect = Rect.around(x, y, margin=1)
    at, visible = rect.flat_index(x, y), rect.nearest(x, y, z)
    owners, z_buffer = np.full((2, rect.area), -np.inf)
    owners[at[visible]], z_buffer[at[visible]] = owner[visible], z[visible]
    left, above = (
        (owners[beside] != owner) & (z_buffer[beside] > z + gap)
        for beside in (at - 1, at - rect.width)
    )
    return visible, left | above


def pairs(first: Amount, second: Amount) -> Floats:
    result = np.empty((*np.broadcast(first, second).shape, 2))
    result[..., 0], result[..., 1] = first, second
    return result
