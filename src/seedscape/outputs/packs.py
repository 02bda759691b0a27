"""The pieces of a viewer's scene. Each is named by its content, so none need be sent twice."""

import math
import zlib
from collections.abc import Callable, Container, Sequence
from hashlib import blake2s
from operator import call
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.threads import in_threads
from seedscape.formats.images import to_webp
from seedscape.formats.packing import Column, Precision, mesh_planes, planes_of
from seedscape.formats.scene import Material, Mesh, Node

# Steps of quantisation for an instance: of its place in metres, its turn in degrees, and its scale.
PLACE_STEP, TURN_STEP, SCALE_STEP = 1 / 256, 1.0, 1 / 128
NAME_BYTES = 6


class PackedMesh(NamedTuple):
    content: bytes
    textures: dict[str, bytes]


def name_of(content: bytes) -> str:
    return blake2s(content, digest_size=NAME_BYTES).hexdigest()


def finest_precision(size: float) -> Precision:
    """For a thing of this many metres that is looked at closely."""
    return Precision(size / 32768, 1 / 127, 1 / 255, 1 / 8192, 1 / 255)


def packed_mesh(mesh: Mesh, precision: Precision, effort: int) -> PackedMesh:
    pictures = [_picture(surface.material) for surface in mesh.surfaces]
    names = [name_of(picture) if picture else None for picture in pictures]
    planes = mesh_planes(mesh.surfaces, names, mesh.extras, precision)
    textures = {name: picture for name, picture in zip(names, pictures, strict=True) if name}
    return PackedMesh(zlib.compress(planes, effort), textures)


def _picture(material: Material) -> bytes:
    if material.texture is None:
        return b""
    is_far_off = material.role == "impostor"
    return to_webp(material.texture.pixels) if is_far_off else material.texture.encoded


class Packs:
    """Gathers one scene's packs, but not those that are `known` to the viewer already."""

    def __init__(self, effort: int, known: Container[str] = ()) -> None:
        """`effort` is zlib's level."""
        self.effort, self._known = effort, known
        self.contents: dict[str, bytes] = {}
        # Meshes that the scene names but can do without, until they are asked for.
        self.deferred: dict[str, Callable[[], PackedMesh]] = {}

    @property
    def size(self) -> int:
        return sum(map(len, self.contents.values()))

    def lacks(self, name: str) -> bool:
        return name not in self._known and name not in self.contents

    def picture(self, content: bytes) -> str:
        if self.lacks(name := name_of(content)):
            self.contents[name] = content
        return name

    def table(self, **columns: Column) -> str:
        planes = planes_of({}, columns)
        if self.lacks(name := name_of(planes)):
            self.contents[name] = zlib.compress(planes, self.effort)
        return name

    def places(self, at: Floats, turn: Floats, scale: Floats, roughness: int = 1) -> str:
        """`roughness` multiplies the steps."""
        return self.table(
            at=Column(at, PLACE_STEP * roughness),
            turn=Column(turn, TURN_STEP * roughness, lags=()),
            scale=Column(scale, SCALE_STEP * roughness, lags=()),
        )

    def place_of(self, node: Node) -> list[str]:
        return [self.places(np.array([node.at]), np.zeros(1), np.ones(1))]

    def mesh(self, mesh: Mesh, precision: Precision) -> str:
        packed = packed_mesh(mesh, precision, self.effort)
        return self.add(name_of(packed.content), lambda: packed)

    def add_deferred(self, names: Sequence[str], budget: float = math.inf) -> None:
        """In this order, until there are more than `budget` bytes. They are made in threads."""
        wanted = {name: self.deferred[name] for name in names if self.lacks(name)}
        for name, packed in zip(wanted, in_threads(call, wanted.values()), strict=True):
            if self.size > budget:
                break
            self._add(name, packed)

    def add(self, name: str, pack: Callable[[], PackedMesh]) -> str:
        """A mesh with its textures. It is made only if the viewer lacks it."""
        if self.lacks(name):
            self._add(name, pack())
        return name

    def _add(self, name: str, packed: PackedMesh) -> None:
        self.contents[name] = packed.content
        for content in packed.textures.values():
            self.picture(content)
