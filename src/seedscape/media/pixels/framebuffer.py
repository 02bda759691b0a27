"""The framebuffer of a sprite or of a backdrop's layer: shades, with a z-buffer and tags."""

from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Amount, Floats, Integers
from seedscape.basics.raster import depth_test
from seedscape.media.pixels.fragments import Fragments, Rect
from seedscape.media.pixels.shading import STEPS

EMPTY = -1


@dataclass
class Framebuffer:
    """Planes of (rows, columns)."""

    shade: Integers  # material * STEPS + step, or EMPTY
    depth: Floats  # away from the viewer
    tag: Integers  # WOOD, LEAVES, GROUND or WATER, or EMPTY if it has none
    wraps: bool = False  # whether what is drawn past one side comes in at the other
    normal: Floats | None = None  # (rows, columns, 2), as in `Fragments`

    @classmethod
    def blank(cls, width: int, height: int, wraps: bool = False) -> "Framebuffer":
        shape = height, width
        shade, tag = np.full(shape, EMPTY, np.int32), np.full(shape, EMPTY, np.int8)
        return cls(shade, np.full(shape, np.inf, np.float32), tag, wraps)

    @classmethod
    def resolved(cls, fragments: Fragments, rect: Rect, normals: bool = False) -> "Framebuffer":
        """The nearest fragment on each pixel. All must lie within `rect`."""
        buffer = cls.blank(rect.width, rect.height)
        front = rect.nearest(fragments.x, fragments.y, fragments.z)
        at = rect.flat_index(fragments.x[front], fragments.y[front])
        buffer.shade.put(at, fragments.material[front] * STEPS + fragments.step[front])
        buffer.depth.put(at, -fragments.z[front])
        buffer.tag.put(at, fragments.tag[front])
        if normals:
            buffer.normal = np.zeros((rect.height, rect.width, 2), np.float32)
            buffer.normal.reshape(-1, 2)[at] = fragments.normal[front]
        return buffer

    def draw(self, x: Integers, y: Integers, depth: Amount, shade: Integers) -> None:
        """Clips these pixels, tests their depth, and writes those that pass, with no tag.

        With one depth for all, no two may be on one place.
        """
        height, width = self.shade.shape
        if self.wraps:
            x = x % width
        depths = np.broadcast_to(depth, len(x))
        kept = np.flatnonzero((x >= 0) & (x < width) & (y >= 0) & (y < height))
        kept = kept[depths[kept] < self.depth[y[kept], x[kept]]]
        if np.ndim(depth):
            kept = kept[depth_test(y[kept] * width + x[kept], -depths[kept], self.shade.size)]
        at = y[kept], x[kept]
        self.shade[at], self.depth[at], self.tag[at] = shade[kept], depths[kept], EMPTY

    def overlay(self, nearer: "Framebuffer") -> None:
        """Copies in every pixel that the other has, with no depth test."""
        covered = nearer.shade != EMPTY
        np.copyto(self.shade, nearer.shade, where=covered)
        np.copyto(self.depth, nearer.depth, where=covered)
        np.copyto(self.tag, nearer.tag, where=covered)
