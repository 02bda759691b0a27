"""A model's meshes as plain arrays, for users' own code."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, Integers
from seedscape.formats.scene import InstancedNode, Node, Role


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
        transforms = _transforms(node)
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
                    transforms=transforms,
                )
            )
    return meshes


def _transforms(node: Node | InstancedNode) -> Floats:
    angle, scale = np.zeros(1), np.ones(1)
    if isinstance(node, InstancedNode):
        angle, scale = np.radians(node.turn), np.asarray(node.scale)
    matrices = np.zeros((len(angle), 4, 4))
    matrices[:, 0, 0] = matrices[:, 2, 2] = np.cos(angle) * scale
    matrices[:, 0, 2], matrices[:, 2, 0] = np.sin(angle) * scale, -np.sin(angle) * scale
    matrices[:, 1, 1], matrices[:, :3, 3], matrices[:, 3, 3] = scale, node.at, 1
    return matrices
