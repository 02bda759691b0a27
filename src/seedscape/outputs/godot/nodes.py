"""Meshes and colliders as nodes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from seedscape.basics.arrays import UP, Floats, cross, unit
from seedscape.formats.godot.meshes import collision_shape
from seedscape.formats.godot.records import Resource, SceneNode, Variant
from seedscape.formats.scene import Mesh
from seedscape.outputs.godot.resources import Folder, moving_mesh

SHADOWLESS = ("grass", "outland", "surroundings", "water")


def mesh_properties(
    folder: Folder, mesh: Mesh, materials: Sequence[Resource] = ()
) -> dict[str, Any]:
    """Of a MeshInstance3D. Its materials are the usual ones unless others are given."""
    properties: dict[str, Any] = {"mesh": moving_mesh(mesh, folder.file("mesh", mesh.name))}
    for index, material in enumerate(materials or folder.materials(mesh)):
        properties[f"surface_material_override/{index}"] = material
    if mesh.surfaces[0].material.role in SHADOWLESS:
        properties["cast_shadow"] = 0
    return properties


def mesh_node(
    folder: Folder, mesh: Mesh, is_solid: bool = False, materials: Sequence[Resource] = ()
) -> SceneNode:
    bodies = []
    if is_solid:
        shape = collision_shape(mesh, convex=False, file=folder.file("shape", mesh.name))
        bodies.append(SceneNode("Body", "StaticBody3D", {}, [shape_node("Shape", shape)]))
    return SceneNode(mesh.name, "MeshInstance3D", mesh_properties(folder, mesh, materials), bodies)


def shape_node(name: str, shape: Resource, **properties: Any) -> SceneNode:
    return SceneNode(name, "CollisionShape3D", {"shape": shape} | properties)


def group_node(name: str, children: Sequence[SceneNode]) -> list[SceneNode]:
    """One node, or none where it would be empty."""
    return [SceneNode(name, "Node3D", {}, children)] if children else []


def transform(matrix: Floats) -> Variant:
    """From a (3, 4) matrix."""
    return Variant("Transform3D", [*matrix[:, :3].ravel(), *matrix[:, 3]])


def looking(along: Floats, at: Floats) -> Variant:
    """The transform of a camera or a light, which looks along its own -Z."""
    back = unit(-along)
    right = unit(cross(UP, back))
    return transform(np.column_stack([right, cross(back, right), back, at]))
