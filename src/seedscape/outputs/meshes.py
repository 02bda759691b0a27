"""A model's meshes as plain arrays, for users' own code."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, Integers
from seedscape.formats.scene import InstancedNode, Node, Role, transforms


@dataclass(frozen=True, repr=False, eq=False)
class MeshArrays:
    """One glTF primitive: metres, Y up. The arrays are the model's own, so copy one to alter it."""

    name: str
    role: Role
    positions: Floats  # (vertices, 3)
    normals: Floats  # (vertices, 3)
    colours: Floats  # (vertices, 3 or 4) in linear light; the texture multiplies them
    uv: Floats  # (vertices, 2)
    faces: Integers  # (triangles, 3), anticlockwise seen from the front
    texture: Bytes | None  # (rows, columns, 3 or 4) sRGB
    transforms: Floats  # (instances, 4, 4): each takes a column [x, y, z, 1] to its place

    def __repr__(self) -> str:
        return (
            f"<MeshArrays: {self.name} {self.role}, {len(self.faces):,} faces"
            f" x {len(self.transforms):,}>"
        )


def mesh_arrays(nodes: Sequence[Node | InstancedNode]) -> list[MeshArrays]:
    meshes = []
    for node in nodes:
        matrices = _matrices(node)
        for surface in node.mesh.surfaces:
            vertices, texture = len(surface.positions), surface.material.texture
            meshes.append(
                MeshArrays(
                    name=node.name,
                    role=surface.material.role,
                    positions=surface.positions,
                    normals=surface.normals,
                    colours=np.ones((vertices, 3)) if surface.colours is None else surface.colours,
                    uv=np.zeros((vertices, 2)) if surface.uv is None else surface.uv,
                    faces=surface.triangles,
                    texture=texture.pixels if texture else None,
                    transforms=matrices,
                )
            )
    return meshes


def _matrices(node: Node | InstancedNode) -> Floats:
    if isinstance(node, InstancedNode):
        rows = transforms(node.at, node.turn, node.scale)
    else:
        rows = transforms(np.array([node.at], float), np.zeros(1), np.ones(1))
    return np.insert(rows, 3, (0, 0, 0, 1), axis=1)
