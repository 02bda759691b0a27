"""A lone plant or bed as Godot's nodes. It needs no script: each LOD has a range of distances."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import UP, length
from seedscape.basics.looks import HOURS, Light
from seedscape.formats.godot.meshes import box, collision_shape
from seedscape.formats.godot.records import SceneNode, Variant
from seedscape.formats.scene import Mesh, transforms
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.models.assets import mesh_asset
from seedscape.media.models.instances import InstanceGroup, groups_of
from seedscape.media.models.lods import DETAILS
from seedscape.options import ModelOptions
from seedscape.outputs.godot import playable
from seedscape.outputs.godot.nodes import mesh_node, mesh_properties, shape_node, transform
from seedscape.outputs.godot.resources import Folder
from seedscape.outputs.lighting import plant_lighting
from seedscape.outputs.specimen import Specimen
from seedscape.outputs.viewer import plant_stage

# The distance at which each detail gives way to the next, in radii of the plant. 0 is never.
LOD_ENDS = {"high": 6, "medium": 14, "low": 36, "impostor": 0}
# In sizes of the plant: half the side of the square that can be walked, and how far shadows reach.
WALKABLE, SHADOW_REACH = 24, 16
# The meadow round a very small plant is still wide enough to walk in.
SMALLEST_STAGE = 0.5
# The player stands this many sizes and this many metres from the plant.
START_SIZES, START_METRES = 1.4, 1.5


def plant_nodes(
    folder: Folder, grown: Specimen, name: str, options: ModelOptions
) -> list[SceneNode]:
    details = DETAILS[DETAILS.index(options.detail) :]
    meshes = [mesh_asset(grown, name, options, detail) for detail in details]
    low, high = meshes[0].bounds()
    radius, sway = float(length(high - low)) / 2, meshes[0].extras.get("sway", 0)
    nodes, begin = [], 0.0
    for level, (detail, mesh) in enumerate(zip(details, meshes, strict=True)):
        properties = mesh_properties(folder, replace(mesh, name=detail)) | {
            # Distance is measured to the middle of these bounds, so all must have the same.
            "custom_aabb": box(low - sway, high + sway),
            "visibility_range_begin": begin,
            "visibility_range_end": (begin := LOD_ENDS[detail] * radius),
        }
        nodes.append(SceneNode(f"LOD{level}", "MeshInstance3D", properties))
    if shapes := _trunk_shapes(grown, name):
        nodes.append(SceneNode("Body", "StaticBody3D", {}, shapes))
    if options.playable:
        nodes += _surroundings(folder, grown, meshes[0], HOURS[options.hour])
    return nodes


def _trunk_shapes(grown: Specimen, name: str) -> list[SceneNode]:
    if isinstance(grown, GrownBed):
        groups = groups_of(grown.instances)
    else:
        groups = [InstanceGroup(name, grown, np.zeros((1, 3)), np.zeros(1), np.ones(1))]
    shapes = []
    for group in groups:
        if collider := group.collider():
            shape = collision_shape(collider.mesh, collider.convex)
            for matrix in transforms(group.at, group.turn, group.scale):
                shapes.append(shape_node("Trunk", shape, transform=transform(matrix)))
    return shapes


def _surroundings(folder: Folder, grown: Specimen, mesh: Mesh, light: Light) -> list[SceneNode]:
    low, high = mesh.bounds()
    size, middle = max(float((high - low).max()), SMALLEST_STAGE), (low + high) / 2
    (stage,) = plant_stage(grown, mesh, size)
    meadow, *tufts = stage.mesh.surfaces
    ground = mesh_node(folder, Mesh("Ground", (meadow,)), is_solid=True)
    parts = [ground, *(mesh_node(folder, Mesh("Grass", (x,), stage.mesh.extras)) for x in tufts)]
    lighting, corner = plant_lighting(size), (1 - UP) * size * WALKABLE
    feet = middle * (1, 0, 1) + (0, 0, size * START_SIZES + START_METRES)
    return [
        SceneNode("Meadow", "Node3D", {"position": Variant("Vector3", stage.at)}, parts),
        *playable.sky_nodes(lighting, light, size * SHADOW_REACH, has_scenery=False),
        playable.walls_node(-corner, corner),
        playable.player_node(feet, middle, lighting),
    ]
