"""The ground's materials; and grass and mist, whose shaders do the placing."""

from typing import Any

import numpy as np

from seedscape.basics.arrays import UP, Floats
from seedscape.basics.raster import rasterise
from seedscape.formats.godot.meshes import array_mesh, box, image_texture
from seedscape.formats.godot.records import Resource, SceneNode, Variant
from seedscape.formats.scene import Material, Mesh, Surface, transforms
from seedscape.growth.land.grids import far_corner, resized
from seedscape.media.models.sites import SiteModel
from seedscape.outputs.godot.nodes import mesh_properties
from seedscape.outputs.godot.resources import Folder, colour, shader, shader_material, vector
from seedscape.outputs.lighting import Lighting
from seedscape.outputs.site_views import Fall

LAWN_INSTANCES, TUFT_CORNERS, LARGEST_LAND_TEXTURE = 36_000, 12, 1025
LAWN_TRIANGLES = LAWN_INSTANCES * TUFT_CORNERS // 3
PUFFS = 40  # to a fall, as mist.glsl expects
VEIL_REACH = 4.0  # metres by which mist may rise beyond that of a fall's width
QUAD_CORNERS, QUAD_FACES = [(-1, -1), (1, -1), (1, 1), (-1, 1)], [(0, 1, 2), (0, 2, 3)]


def ground_material(folder: Folder, model: SiteModel, lighting: Lighting, role: str) -> Resource:
    """For the ground, the outland or buttresses."""
    return shader_material(
        shader("ground", role, source=role.upper()),
        **_land_uniforms(folder, model, lighting),
        **{name: vector(each) for name, each in model.finish.rock_colours.items()},
        sunward=vector(lighting.sunward),
        snow_height=model.finish.snow_height,
    )


def _land_uniforms(folder: Folder, model: SiteModel, lighting: Lighting) -> dict[str, Any]:
    return {name: folder.texture(each) for name, each in model.finish.maps.items()} | {
        "land_size": vector(far_corner(model.site.height, model.site.cell)),
        "clearing": vector(lighting.clearing),
    }


def lawn_node(folder: Folder, model: SiteModel, lighting: Lighting) -> SceneNode:
    site = model.site
    heights = _drawn_heights(
        model, tuple(min(side, LARGEST_LAND_TEXTURE) for side in site.height.shape)
    )
    east, south = far_corner(site.height, site.cell)
    material = shader_material(
        shader("lawn"),
        **_land_uniforms(folder, model, lighting),
        **{name: vector(each) for name, each in model.finish.lawn_colours.items()},
        land_heights=image_texture(heights[..., None], folder.file("texture", "land")),
        land_levels=vector((0, 1)),
    )
    corners = np.tile(UP, (TUFT_CORNERS, 1))
    faces = np.arange(TUFT_CORNERS).reshape(-1, 3)
    blades = Surface(Material("grass", "grass"), faces, corners, corners, None)
    unmoved = transforms(np.zeros((1, 3)), np.zeros(1), np.ones(1)).repeat(LAWN_INSTANCES, 0)
    bounds = box(np.array([0, heights.min(), 0]), np.array([east, heights.max() + 2, south]))
    multimesh = {
        "transform_format": 1,
        "instance_count": LAWN_INSTANCES,
        "mesh": array_mesh(Mesh("grass", (blades,))),
        "buffer": Variant("PackedFloat32Array", unmoved),
    }
    resource = Resource("MultiMesh", multimesh, folder.file("grass", ""))
    properties = {
        "multimesh": resource,
        "material_override": material,
        "custom_aabb": bounds,
        "cast_shadow": 0,
    }
    return SceneNode("Grass", "MultiMeshInstance3D", properties)


def _drawn_heights(model: SiteModel, shape: tuple[int, ...]) -> Floats:
    """Of the ground's own triangles, which differ a little from the land's true heights."""
    site, (rows, columns) = model.site, shape
    heights = resized(site.height, shape).flatten()
    texels_a_metre = (columns - 1, rows - 1) / far_corner(site.height, site.cell)
    for surface in (surface for mesh in model.ground for surface in mesh.surfaces):
        corners = surface.positions[surface.triangles]
        texel, triangle, weights = rasterise(
            corners[..., ::2] * texels_a_metre + 0.5, columns, rows
        )
        heights[texel] = (corners[triangle, :, 1] * weights).sum(1)
    return heights.reshape(shape)


def mist_nodes(folder: Folder, falls: list[Fall], sky: str) -> list[SceneNode]:
    """One node, or none where there is no waterfall."""
    if not falls:
        return []
    quads = len(falls) * PUFFS
    feet = np.repeat([fall["foot"] for fall in falls], PUFFS * 4, 0)
    sizes = np.repeat([(fall["width"], fall["height"]) for fall in falls], PUFFS * 4, 0)
    faces = (np.arange(quads)[:, None, None] * 4 + QUAD_FACES).reshape(-1, 3)
    corners, normals = np.tile(QUAD_CORNERS, (quads, 1)), np.tile(UP, (quads * 4, 1))
    puffs = Surface(Material("mist", "water"), faces, feet, normals, None, corners, sizes)
    # It is drawn after the water, which would otherwise be sorted in front of it.
    settings = {
        "shader": shader("mist"),
        "shader_parameter/sky_colour": colour(sky),
        "render_priority": 1,
    }
    material = Resource("ShaderMaterial", settings)
    properties = mesh_properties(folder, Mesh("mist", (puffs,)), [material])
    properties["extra_cull_margin"] = sizes[:, 0].max() * 1.2 + VEIL_REACH
    return [SceneNode("Mist", "MeshInstance3D", properties)]
