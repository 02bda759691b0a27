"""A site as Godot's nodes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seedscape.formats.godot.meshes import collision_shape
from seedscape.formats.godot.records import Resource, SceneNode
from seedscape.formats.scene import InstancedNode, Mesh, merged_by_material
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.instances import InstanceGroup
from seedscape.media.models.sites import SiteModel
from seedscape.options import ModelOptions
from seedscape.outputs.daylight import site_lighting
from seedscape.outputs.godot import playable
from seedscape.outputs.godot.effects import LAWN_TRIANGLES, ground_material, lawn_node, mist_nodes
from seedscape.outputs.godot.instances import chunked_node, instances_node, tree_order
from seedscape.outputs.godot.nodes import group_node, mesh_node, mesh_properties
from seedscape.outputs.godot.resources import Folder, colour, shader, shader_material, vector
from seedscape.outputs.site_views import site_falls, site_size

# What a frame may cost without shadows, with a little to spare for a game's own things.
TRIANGLES, DRAW_CALLS = 1_450_000, 240
FEWEST_INSTANCE_TRIANGLES = 300_000
# With more buildings and bridges than this, neighbours are merged into one mesh.
MOST_STRUCTURE_MESHES = 48


def site_nodes(folder: Folder, model: SiteModel, options: ModelOptions) -> list[SceneNode]:
    site = model.site
    eye, target, _ = near_views(site)["scene"]
    lighting = site_lighting(site, site_size(site))
    light = lighting.light(options.hour)
    folder.set_scene(lighting.clearing, model.finish.sea_level)
    structures = _structures([each for each in model.groups if each.asset.is_structure], options)

    soil, outland, stone = (
        [ground_material(folder, model, lighting, role)]
        for role in ("ground", "outland", "buttress")
    )
    ground = [mesh_node(folder, mesh, True, soil) for mesh in model.ground]
    # A level has land to the horizon. A scene for the user's own project is only the site.
    edge, far_water, groups = (
        model.horizon if options.playable else (model.sides, None, model.groups)
    )
    nodes = group_node(
        "Ground", [*ground, mesh_node(folder, edge, False, outland if options.playable else ())]
    )
    waters = {"Water": model.water, "FarWater": far_water}
    for name, water in waters.items():
        if not water:
            continue
        material = shader_material(
            shader("water"),
            sky=colour(light.middle),
            to_sun=vector(playable.to_sun(lighting, light)),
            tint=vector(lighting.water_tint),
            stain=lighting.stain,
        )
        properties = mesh_properties(folder, water, [material])
        nodes.append(SceneNode(name, "MeshInstance3D", properties))
    effects = [
        *mist_nodes(folder, site_falls(site), light.middle),
        lawn_node(folder, model, lighting),
    ]
    nodes += effects
    nodes += group_node("Structures", [mesh_node(folder, each, True) for each in structures])

    fixed = [*model.ground, edge, *filter(None, waters.values()), *structures]
    triangles = TRIANGLES - LAWN_TRIANGLES - sum(mesh.triangles for mesh in fixed)
    draw_calls = DRAW_CALLS - len(effects) - sum(len(mesh.surfaces) for mesh in fixed)
    scattered = [each for each in groups if not each.asset.is_structure]
    triangles = max(triangles, FEWEST_INSTANCE_TRIANGLES)
    bedrock = [*model.bedrock, *(model.far_bedrock if options.playable else ())]
    buttresses = (_bedrock_node(folder, each, stone) for each in bedrock)
    nodes.append(instances_node(folder, scattered, options, triangles, draw_calls, buttresses))

    if options.playable:
        from seedscape.outputs.godot.start import start_of

        east, south = far_corner(site.height, site.cell)
        low, high = np.array([0, site.height.min(), 0]), np.array([east, site.height.max(), south])
        nodes += playable.sky_nodes(lighting, light, site_size(site), has_scenery=True)
        nodes.append(playable.walls_node(low, high))
        if model.water:
            nodes.append(playable.water_surface_node(folder, model.water))
        nodes.append(playable.player_node(start_of(model, eye, target), target, lighting))
    return nodes


def _bedrock_node(folder: Folder, rocks: InstancedNode, materials: list[Resource]) -> SceneNode:
    extras: dict[str, object] = {"optional": False}
    if rocks.mesh.extras["girth"]:
        extras["shape"] = collision_shape(rocks.mesh, convex=True)
    return chunked_node(folder, rocks, [rocks.mesh], materials, extras)


def _structures(groups: Sequence[InstanceGroup], options: ModelOptions) -> list[Mesh]:
    """In the site's own coordinates."""
    meshes = [_placed(group.mesh(options, group.details[0]), group) for group in groups]
    if len(meshes) <= MOST_STRUCTURE_MESHES:
        return meshes
    order = tree_order(np.array([mesh.bounds()[0] for mesh in meshes]))
    return [
        Mesh(
            f"structures-{number}",
            merged_by_material([each for index in batch for each in meshes[index].surfaces]),
        )
        for number, batch in enumerate(np.array_split(order, MOST_STRUCTURE_MESHES))
    ]


def _placed(mesh: Mesh, group: InstanceGroup) -> Mesh:
    surfaces = (replace(each, positions=each.positions + group.at[0]) for each in mesh.surfaces)
    return replace(mesh, surfaces=tuple(surfaces))
