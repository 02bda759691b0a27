"""Meshes and textures laid out as Godot holds them, so that they need no importing."""

from typing import Any

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Floats, bounds
from seedscape.basics.colour import encode, to_bytes
from seedscape.formats.godot.records import Resource, Variant
from seedscape.formats.scene import Mesh, Surface

# The bits of Mesh.ArrayFormat.
VERTEX, NORMAL, COLOUR, UV, UV2, INDEX, LAYOUT_2 = 1, 2, 8, 16, 32, 1 << 12, 1 << 35
TRIANGLES = 3
MOST_SHORT_INDICES = 1 << 16
LARGEST_SHORT = 0xFFFF


def array_mesh(mesh: Mesh, file: str = "", margin: float = 0) -> Resource:
    """Without materials, and with bounds that leave a `margin` for it to move in.

    Vertex colours are 8-bit sRGB, for the shader to decode: as linear light, darks would band.
    """
    low, high = mesh.bounds()
    properties = {
        "resource_name": mesh.name,
        "_surfaces": [_surface(each) for each in mesh.surfaces],
        "custom_aabb": box(low - margin, high + margin),
    }
    return Resource("ArrayMesh", properties, file)


def box(low: Floats, high: Floats) -> Variant:
    return Variant("AABB", np.concatenate([low, high - low]))


def _surface(surface: Surface) -> dict[str, Any]:
    count = len(surface.positions)
    layout, attributes = LAYOUT_2 | VERTEX | NORMAL | INDEX | COLOUR, np.full((count, 4), 255, "u1")
    if surface.colours is not None:
        attributes[:, :3] = to_bytes(encode(surface.colours[:, :3]))
    for bit, array in ((UV, surface.uv), (UV2, surface.motion)):
        if array is not None:
            layout |= bit
            attributes = np.hstack([attributes, np.ascontiguousarray(array, "<f4").view("u1")])
    positions = surface.positions.astype("<f4")
    # Godot's front faces are clockwise.
    indices = surface.triangles[:, ::-1].astype("<u2" if count <= MOST_SHORT_INDICES else "<u4")
    return {
        "format": layout,
        "primitive": TRIANGLES,
        "aabb": box(*bounds(positions)),
        "vertex_count": count,
        "vertex_data": positions.tobytes() + _octahedral(surface.normals).tobytes(),
        "attribute_data": attributes.tobytes(),
        "index_count": indices.size,
        "index_data": indices.tobytes(),
    }


def _octahedral(normals: Floats) -> np.ndarray:
    """Each as two shorts, by octahedral encoding."""
    x, y, z = normals.T / np.maximum(np.abs(normals).sum(1), 1e-9)
    folded = np.copysign(1 - np.abs(y), x), np.copysign(1 - np.abs(x), y)
    shorts = np.rint((np.where(z >= 0, (x, y), folded).T * 0.5 + 0.5) * LARGEST_SHORT).astype("<u2")
    # Godot reserves this corner to mark compressed meshes. Every corner means the same normal.
    shorts[(shorts[:, 0] == 0) & (shorts[:, 1] == LARGEST_SHORT)] = LARGEST_SHORT
    return shorts


def image_texture(pixels: np.ndarray, file: str = "") -> Resource:
    """From (rows, columns, 3 or 4) bytes, with mipmaps; or from (rows, columns, 1) floats."""
    rows, columns, channels = pixels.shape
    is_picture = pixels.dtype == np.uint8
    data = {
        "width": columns,
        "height": rows,
        "format": {1: "RFloat", 3: "RGB8", 4: "RGBA8"}[channels],
        "mipmaps": is_picture,
        "data": _mipmaps(pixels) if is_picture else pixels.astype("<f4").tobytes(),
    }
    return Resource("ImageTexture", {"image": Resource("Image", {"data": data})}, file)


def _mipmaps(pixels: np.ndarray) -> bytes:
    levels = [Image.fromarray(pixels)]
    while max((last := levels[-1]).size) > 1:
        size = max(last.width // 2, 1), max(last.height // 2, 1)
        # Band by band, or Pillow would blacken what is transparent, and leaves get dark edges.
        bands = [band.resize(size, Image.Resampling.BOX) for band in last.split()]
        levels.append(Image.merge(last.mode, bands))
    return b"".join(level.tobytes() for level in levels)


def collision_shape(mesh: Mesh, convex: bool, file: str = "") -> Resource:
    if convex:
        points = np.vstack([each.positions for each in mesh.surfaces])
        hull = {"points": Variant("PackedVector3Array", points)}
        return Resource("ConvexPolygonShape3D", hull, file)
    faces = np.vstack([each.positions[each.triangles[:, ::-1]] for each in mesh.surfaces])
    return Resource("ConcavePolygonShape3D", {"data": Variant("PackedVector3Array", faces)}, file)
