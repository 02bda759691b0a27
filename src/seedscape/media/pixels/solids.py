"""An asset's solids, rasterised through either camera as flat-shaded triangles.

A solid that is too thin to be sure of covering a pixel is drawn as a wire too: a one-pixel line.
A rope is only ever a wire.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, cross, dot, runs, unit
from seedscape.basics.looks import SNOW
from seedscape.basics.raster import rasterise
from seedscape.basics.rows import joined
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.camera import NEAR_CLIP, Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

# Light of 0..1: on a face that is edge-on to the sun, and how much more or less on any other.
AMBIENT, DIFFUSE = 0.52, 0.36
# In pixels: a wire is thinner than the first, and longer than the second.
WIRE_THICKNESS, LEAST_WIRE_LENGTH = 1.3, 1.5
FINEST_ROPE = 0.12  # pixels; rigging finer than this would blot out its sails
WIRE_STEP = 2
# A face is under snow if its normal's upward part passes a bound: for a dusting, and a load.
DUSTING, LOAD = 1.0, 0.3


class SolidPixels(NamedTuple):
    """One row for each pixel of each triangle or wire."""

    x: Integers
    y: Integers
    z: Floats  # as the camera projects it
    source: Integers  # the triangle's or wire's index
    step: Integers
    normal: Floats  # (pixels, 2), in view space


def paint_solids(call: DrawCall) -> Fragments:
    """Their materials are `solid_materials`."""
    asset, camera = call.asset, call.camera
    triangles, solid_of = solid_triangles(asset)
    x, y = np.floor(camera.project(triangles.reshape(-1, 3))[:, :2]).astype(np.intp).T
    faces = rasterise_faces(triangles, camera, Rect.around(x, y))
    wires = rasterise_wires(asset, solid_axes(asset), camera)
    x, y, z, solid, step, normal = joined([faces._replace(source=solid_of[faces.source]), wires])
    return Fragments.of(x, y, z, solid, step, WOOD, normal)


def solid_materials(asset: Asset) -> list[PixelMaterial]:
    """One for each solid, and then snow."""
    own = [PixelMaterial(solid.colour, is_window=solid.role == "window") for solid in asset.solids]
    return [*own, PixelMaterial(SNOW)]


def solid_triangles(asset: Asset) -> tuple[Floats, Integers]:
    """(triangles, 3, 3) corners, and each triangle's index in `solid_materials`."""
    meshes = asset.solid_meshes
    solid_of, _ = runs(np.array([len(mesh.faces) for mesh in meshes]))
    corners = np.vstack([mesh.points[mesh.faces] for mesh in meshes])
    has_faces = np.array([solid.role != "rope" for solid in asset.solids])[solid_of]
    if asset.snow:
        upward = unit(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))[:, 1]
        solid_of = np.where(upward > blend(DUSTING, LOAD, asset.snow), len(meshes), solid_of)
    return corners[has_faces], solid_of[has_faces]


def solid_axes(asset: Asset) -> Floats:
    """(solids, 2, 3) starts and ends."""
    return np.array([(solid.start, solid.end) for solid in asset.solids], float).reshape(-1, 2, 3)


def rasterise_faces(corners: Floats, camera: Camera, viewport: Rect) -> SolidPixels:
    """Back faces are culled, and the rest take Lambert's shading."""
    normals = unit(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    view_normals, projected = camera.to_view(normals), camera.project(corners)
    z = projected[..., 2]
    if camera.eye is None:
        is_front = view_normals[:, 2] > 0
    else:
        is_front = (dot(normals, camera.eye - corners[:, 0]) > 0) & _are_unclipped(z, camera)
    front = np.flatnonzero(is_front)
    pixel, face, weights = rasterise(projected[front, :, :2] - viewport[:2], *viewport[2:])
    face = front[face]
    # In perspective it is 1 / z that is linear across the picture.
    pixel_z = dot(weights, z[face]) if camera.eye is None else 1 / dot(weights, 1 / z[face])
    row, column = np.divmod(pixel, viewport.width)
    x, y = column + viewport.left, row + viewport.top
    step = to_steps(AMBIENT + dot(view_normals, camera.to_sun) * DIFFUSE)
    return SolidPixels(x, y, pixel_z, face, step[face], view_normals[face, :2])


def rasterise_wires(asset: Asset, axes: Floats, camera: Camera) -> SolidPixels:
    """`axes` are the asset's `solid_axes`, wherever it stands."""
    projected = camera.project(axes)
    start, end = projected[:, 0], projected[:, 1]
    thickness = np.resize([max(solid.wide, solid.tall) for solid in asset.solids], len(axes))
    lengths = np.abs(end - start)[:, :2].max(1)
    thickness = thickness * camera.pixels_per_metre(start[:, 2])
    is_rope = np.resize([solid.role == "rope" for solid in asset.solids], len(axes))
    is_wire = np.where(is_rope, thickness >= FINEST_ROPE, thickness < WIRE_THICKNESS)
    is_wire &= (lengths > LEAST_WIRE_LENGTH) & _are_unclipped(projected[..., 2], camera)
    counts = np.where(is_wire, lengths + 1, 0).astype(np.intp)
    wire, place = runs(counts)
    points = blend(start[wire], end[wire], ((place + 0.5) / counts[wire])[:, None])
    x, y = np.floor(points[:, :2]).astype(np.intp).T
    step, normal = np.full(len(wire), WIRE_STEP), np.zeros((len(wire), 2))
    return SolidPixels(x, y, points[:, 2], wire % len(asset.solids), step, normal)


def _are_unclipped(z: Floats, camera: Camera) -> Flags:
    """Whether all of each shape's corners lie beyond the near plane, if there is one."""
    return (z.max(1) < -NEAR_CLIP) | (camera.eye is None)
