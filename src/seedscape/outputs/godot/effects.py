"""Grass and mist, whose shaders do the placing."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import UP, Floats
from seedscape.basics.raster import rasterise
from seedscape.formats.godot.meshes import array_mesh, box, image_texture
from seedscape.formats.godot.records import Resource, SceneNode, Variant
from seedscape.formats.scene import Material, Mesh, Surface, transforms
from seedscape.growth.land.grids import far_corner, resized
from seedscape.media.models import lawn
from seedscape.media.models.sites import SiteModel
from seedscape.outputs.godot.nodes import mesh_properties
from seedscape.outputs.godot.resources import Folder, shader, shader_material
from seedscape.outputs.viewer import Fall

LAWN_INSTANCES, LARGEST_LAND_TEXTURE = 9000, 1025
LAWN_TRIANGLES = LAWN_INSTANCES * lawn.lawn_mesh().triangles // 2
PUFFS = 40  # to a fall, as mist.glsl expects
QUAD_CORNERS, QUAD_FACES = [(-1, -1), (1, -1), (1, 1), (-1, 1)], [(0, 1, 2), (0, 2, 3)]


def lawn_nodes(folder: Folder, model: SiteModel) -> list[SceneNode]:
    """One node, or none where no grass shows."""
    site, tuft = model.site, lawn.lawn_mesh()
    is_lawn, picture = lawn.lawn_ground(site), model.ground[0].surfaces[0].material.texture
    if not is_lawn.any() or picture is None:
        return []
    shape = tuple(min(side, LARGEST_LAND_TEXTURE) for side in is_lawn.shape)
    heights = _drawn_heights(model, shape)
    land = np.dstack([heights, resized(is_lawn.astype(np.float32), shape)])
    east, south = far_corner(site.height, site.cell)
    material = shader_material(
        shader("lawn"),
        picture=folder.texture(picture),
        land=image_texture(land, folder.file("texture", "land")),
        land_size=Variant("Vector2", (east, south)),
        scales=Variant("Vector2", (lawn.SMALLEST_SCALE, lawn.SMALLEST_SCALE + lawn.SCALE_RANGE)),
        sway=tuft.extras["sway"],
    )
    # The shader draws both sides of a blade, so one winding is enough.
    blades = replace(tuft.surfaces[0], triangles=tuft.surfaces[0].triangles[::2])
    unmoved = transforms(np.zeros((1, 3)), np.zeros(1), np.ones(1)).repeat(LAWN_INSTANCES, 0)
    bounds = box(np.array([0, heights.min(), 0]), np.array([east, heights.max() + 1, south]))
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
    return [SceneNode("Grass", "MultiMeshInstance3D", properties)]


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


def mist_nodes(folder: Folder, falls: list[Fall]) -> list[SceneNode]:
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
    material = Resource("ShaderMaterial", {"shader": shader("mist"), "render_priority": 1})
    properties = mesh_properties(folder, Mesh("mist", (puffs,)), [material])
    properties["extra_cull_margin"] = sizes[:, 0].max() * 1.2
    return [SceneNode("Mist", "MeshInstance3D", properties)]
