"""A 3D scene as plain records, laid out as glTF wants it: metres, Y up, linear colours."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, Integers, bounds
from seedscape.formats.images import to_jpeg, to_png

# Of cut-outs. Below a half, so that leaves do not thin away as mipmaps average their alpha.
ALPHA_CUTOFF = 0.4
# What a material is for. Renderers choose their shader by it; glTF has it as `extras.role`.
Role = Literal[
    "solid",  # opaque, in its vertex colours
    "window",  # a solid that is lit after dark
    "panels",  # a building's, under a repeating grey texture; V of TEXCOORD_1 marks its windows
    "bark",  # a solid under a repeating grey texture
    "leaves",  # cut-out cards
    "petals",  # thin and double-sided, so that light comes through
    "inked",  # unlit, with the sun baked in
    "impostor",  # crossed cards, which should take no shadows
    "grass",  # blades too fine to cast shadows
    "ground",
    "water",
    "outland",  # ground in its vertex colours, beyond a site's edge
    "buttress",  # rock that the ground's shader colours
    "surroundings",  # the cut edge of a site, or the meadow round a plant: it casts no shadows
    "collider",  # invisible
]


@dataclass(frozen=True, eq=False)
class Texture:
    name: str
    pixels: Bytes  # (rows, columns, 3 or 4), sRGB
    repeats: bool = False
    smooth: bool = True
    mipmaps: bool = True  # if it is smooth
    lossy: bool = False  # JPEG, for a large picture with no edges to keep

    @cached_property
    def encoded(self) -> bytes:
        return to_jpeg(self.pixels) if self.lossy else to_png(self.pixels, effort=3)


@dataclass(frozen=True)
class Material:
    name: str
    role: Role
    texture: Texture | None = None
    cut_out: bool = False
    see_through: bool = False
    both_sides: bool = False
    unlit: bool = False
    roughness: float = 1.0
    glow: tuple[float, ...] = ()  # linear light that it gives off, in a plain `.glb`


@dataclass(frozen=True)
class Surface:
    """One glTF primitive. Every array but `triangles` has a row for each vertex."""

    material: Material
    triangles: Integers
    positions: Floats
    normals: Floats
    colours: Floats | None
    uv: Floats | None = None
    motion: Floats | None = None  # TEXCOORD_1: a plant's sway weight and phase, or water's flow


VERTEX_ARRAYS = ("positions", "normals", "colours", "uv", "motion")


@dataclass(frozen=True, eq=False)
class Mesh:
    name: str
    surfaces: tuple[Surface, ...]
    extras: dict[str, Any] = field(default_factory=dict)

    @property
    def triangles(self) -> int:
        return sum(len(surface.triangles) for surface in self.surfaces)

    def bounds(self) -> tuple[Floats, Floats]:
        return bounds(np.vstack([surface.positions for surface in self.surfaces]))


@dataclass(frozen=True)
class Node:
    name: str
    mesh: Mesh
    at: Sequence[float] = (0, 0, 0)
    lod: int = 0  # above 0, it is a coarser stand-in for the last node that has 0


@dataclass(frozen=True)
class InstancedNode:
    """One mesh in many places. As plain nodes, each is named `name`-N`suffix`."""

    name: str
    mesh: Mesh
    at: Floats  # (instances, 3)
    turn: Floats  # degrees about Y
    scale: Floats
    suffix: str = ""
    lod: int = 0


def merged(surfaces: Sequence[Surface]) -> Surface:
    """One surface from several that have the same arrays. It takes the first one's material."""
    if len(surfaces) == 1:
        return surfaces[0]
    first, triangles = 0, []
    for surface in surfaces:
        triangles.append(surface.triangles + np.int32(first))
        first += len(surface.positions)
    arrays: dict[str, Any] = {
        name: np.concatenate([getattr(surface, name) for surface in surfaces])
        for name in VERTEX_ARRAYS
        if getattr(surfaces[0], name) is not None
    }
    return replace(surfaces[0], triangles=np.concatenate(triangles), **arrays)


def merged_by_material(surfaces: Sequence[Surface]) -> tuple[Surface, ...]:
    groups: dict[str, list[Surface]] = {}
    for surface in surfaces:
        if len(surface.triangles):
            groups.setdefault(surface.material.name, []).append(surface)
    return tuple(merged(group) for group in groups.values())


def reindexed(surface: Surface, vertices: Integers, triangles: Integers) -> Surface:
    """A surface of just these vertices; `triangles` index the new order."""
    arrays = {
        name: array.take(vertices, 0)
        for name in VERTEX_ARRAYS
        if (array := getattr(surface, name)) is not None
    }
    return replace(surface, triangles=triangles, **arrays)


def unwelded(surface: Surface) -> Surface:
    """The same surface with three vertices of its own for each triangle."""
    corners = surface.triangles.ravel()
    return reindexed(surface, corners, np.arange(len(corners), dtype=np.int32).reshape(-1, 3))


def transforms(at: Floats, turn: Floats, scale: Floats) -> Floats:
    """(n, 3, 4) matrices that place instances. `turn` is degrees about Y."""
    sine, cosine = np.sin(np.radians(turn)) * scale, np.cos(np.radians(turn)) * scale
    zero, (x, y, z) = np.zeros(len(at)), at.T
    rows = [(cosine, zero, sine, x), (zero, scale, zero, y), (-sine, zero, cosine, z)]
    return np.array(rows).transpose(2, 0, 1)
