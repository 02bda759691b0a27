"""Instances in chunks, for scripts/lod.gd to choose levels of detail (LODs) for."""

from collections.abc import Iterable

import numpy as np

from seedscape.basics.arrays import Floats, Integers, length
from seedscape.basics.threads import in_threads
from seedscape.formats.godot.meshes import collision_shape
from seedscape.formats.godot.records import Resource, SceneNode, Variant
from seedscape.formats.scene import InstancedNode, Mesh, transforms
from seedscape.media.models.instances import InstanceGroup
from seedscape.options import ModelOptions
from seedscape.outputs.godot.resources import Folder, moving_mesh, script


def lod_meshes(group: InstanceGroup, options: ModelOptions) -> list[Mesh]:
    """From the detail that was asked for to the coarsest."""
    finest = group.details.index(options.detail) if options.detail in group.details else 0
    return [group.mesh(options, detail) for detail in group.details[finest:]]


def instances_node(
    folder: Folder,
    groups: Iterable[InstanceGroup],
    options: ModelOptions,
    triangles: int,
    draw_calls: int,
    others: Iterable[SceneNode] = (),
) -> SceneNode:
    budgets = {
        "script": script("lod"),
        "triangle_budget": triangles,
        "draw_call_budget": draw_calls,
    }
    placed = [group for group in groups if len(group.at)]
    meshes = in_threads(lambda group: lod_meshes(group, options), placed)
    children = [_group_node(folder, *each) for each in zip(placed, meshes, strict=True)]
    return SceneNode("Instances", "Node3D", budgets, [*children, *others])


def tree_order(points: Floats) -> Integers:
    """The order of a k-d tree: each aligned run of 2, 4, 8... points lies close together."""
    order = index = np.arange(len(points))
    for run in _run_lengths(len(points))[:-1]:
        placed = points[order]
        low, high = _run_bounds(placed, run)
        longest_axis = (high - low).argmax(1)[index // run]
        order = order[np.lexsort((placed[index, longest_axis], index // run))]
    return order


def _group_node(folder: Folder, group: InstanceGroup, meshes: list[Mesh]) -> SceneNode:
    is_wild = group.asset.layer == "plants" and not group.is_planted
    materials = [material for mesh in meshes for material in folder.materials(mesh, is_wild)]
    extras: dict[str, object] = {"optional": group.optional}
    if collider := group.collider():
        extras["shape"] = collision_shape(collider.mesh, collider.convex)
    return chunked_node(folder, group, meshes, materials, extras)


def chunked_node(
    folder: Folder,
    group: InstanceGroup | InstancedNode,
    meshes: list[Mesh],
    materials: list[Resource],
    extras: dict[str, object],
) -> SceneNode:
    """For scripts/instances.gd, which is also given the `extras`."""
    order = tree_order(group.at)
    at, turn, scale = group.at[order], group.turn[order], group.scale[order]
    low, high = meshes[0].bounds()
    middles = at + scale[:, None] * (0, (low[1] + high[1]) / 2, 0)
    centres, spreads, radii = _chunks(middles, scale * length(high - low) / 2)
    data = {
        "meshes": [moving_mesh(mesh) for mesh in meshes],
        "transforms": Variant("PackedFloat32Array", transforms(at, turn, scale)),
        "count": len(at),
        "chunk_centres": Variant("PackedVector3Array", centres),
        "chunk_spreads": Variant("PackedFloat32Array", spreads),
        "chunk_instance_radii": Variant("PackedFloat32Array", radii),
    }
    metadata = {f"metadata/{name}": value for name, value in (data | extras).items()}
    properties = {
        "script": script("instances"),
        "data": Resource("Resource", metadata, folder.file("instances", group.name)),
        "materials": materials,
    }
    return SceneNode(group.name, "Node3D", properties)


def _chunks(middles: Floats, radii: Floats) -> tuple[Floats, Floats, Floats]:
    """Each chunk's bounding sphere and largest instance, in the layout of a binary heap."""
    runs = _run_lengths(len(middles))
    size = 2 * runs[0]
    centres, spreads, largest = np.zeros((size, 3)), np.zeros(size), np.zeros(size)
    for depth, run in enumerate(runs):
        low, high = _run_bounds(middles, run)
        row = slice(1 << depth, (1 << depth) + len(low))
        centres[row], spreads[row] = (low + high) / 2, length(high - low) / 2
        largest[row] = _run_bounds(radii, run)[1]
    return centres, spreads, largest


def _run_lengths(count: int) -> list[int]:
    """Powers of two, from the least that holds them all down to one."""
    return [1 << power for power in range((count - 1).bit_length(), -1, -1)]


def _run_bounds(values: Floats, run: int) -> tuple[Floats, Floats]:
    starts = np.arange(0, len(values), run)
    return np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
