"""Scenes as binary glTF 2.0."""

import struct
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import numpy as np
from msgspec import json

from seedscape.basics.arrays import Floats, bounds
from seedscape.formats import draco
from seedscape.formats.scene import (
    ALPHA_CUTOFF,
    VERTEX_ARRAYS,
    InstancedNode,
    Material,
    Mesh,
    Node,
    Surface,
    Texture,
)

Reused = TypeVar("Reused", bound=Hashable)
Entry = dict[str, Any]

COMPONENT_TYPES = {np.uint8: 5121, np.uint16: 5123, np.uint32: 5125, np.float32: 5126}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
NEAREST, LINEAR, TRILINEAR = 9728, 9729, 9987
CLAMP, REPEAT = 33071, 10497
# 65,535 itself is reserved for restarting a strip.
LARGEST_SHORT_INDEX = 65534
UNLIT, INSTANCING, LODS = "KHR_materials_unlit", "EXT_mesh_gpu_instancing", "MSFT_lod"
DRACO = "KHR_draco_mesh_compression"
ATTRIBUTES = ("POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1")  # as VERTEX_ARRAYS
# The least fraction of the screen at which each LOD is shown, finest first.
SCREEN_COVERAGE = (0.25, 0.04, 0.005, 0)


def to_glb(
    nodes: Sequence[Node | InstancedNode], instancing: bool = False, compress: bool = False
) -> bytes:
    """Each instance becomes a plain node, or with `instancing` they stay one node."""
    document, roots, finest = _Document(compress), list[int](), list[int]()
    for each in nodes:
        if isinstance(each, Node):
            entries = [document.node(each)]
        elif instancing and len(each.at):
            entries = [document.instances(each)]
        else:
            entries = document.copies(each)
        indices = [document.add("nodes", entry) for entry in entries]
        if each.lod == 0:
            roots += (finest := indices)
            continue
        # They stay out of the scene, so that an importer that knows no LODs shows only the finest.
        for root, coarser in zip(finest, indices, strict=True):
            document.add_lod(root, coarser)
    content = {
        "asset": {"version": "2.0", "generator": "Seedscape"},
        "scene": 0,
        "scenes": [{"nodes": roots}],
        "buffers": [{"byteLength": document.size}],
        **document.lists,
    }
    text = json.encode(content, enc_hook=float)
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + document.size, len(text), b"JSON")
    return b"".join([header, text, struct.pack("<I4s", document.size, b"BIN\0"), *document.chunks])


def _transforms(instanced: InstancedNode) -> dict[str, Floats]:
    half = np.radians(instanced.turn) / 2
    return {
        "TRANSLATION": instanced.at,
        "ROTATION": np.stack([half * 0, np.sin(half), half * 0, np.cos(half)], 1),
        "SCALE": instanced.scale[:, None].repeat(3, 1),
    }


def _by_rows(array: np.ndarray) -> np.ndarray:
    # Column by column, since NumPy is slow to copy rows as short as these.
    return (
        array
        if array.flags.c_contiguous
        else np.stack(list(array.T), -1, out=np.empty(array.shape, array.dtype))
    )


class _Document:
    def __init__(self, compress: bool) -> None:
        self.compress = compress
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.chunks: list[memoryview | bytes] = []
        self.size = 0
        self.indices: dict[Hashable, int] = {}

    def add(self, name: str, entry: Any) -> int:
        self.lists[name].append(entry)
        return len(self.lists[name]) - 1

    def once(self, name: str, reused: Reused, describe: Callable[[Reused], Any]) -> int:
        if reused not in self.indices:
            self.indices[reused] = self.add(name, describe(reused))
        return self.indices[reused]

    def view(self, content: memoryview, **notes: int) -> int:
        entry = {"buffer": 0, "byteOffset": self.size, "byteLength": content.nbytes, **notes}
        self.chunks += [content, padding := bytes(-content.nbytes % 4)]
        self.size += content.nbytes + len(padding)
        return self.add("bufferViews", entry)

    def accessor(self, array: np.ndarray, is_stored: bool = True, **notes: Any) -> int:
        is_indices = array.ndim == 1
        entry = {
            "componentType": COMPONENT_TYPES[array.dtype.type],
            "count": len(array),
            "type": "SCALAR" if is_indices else f"VEC{array.shape[1]}",
        }
        if array.dtype.kind == "u" and not is_indices:
            entry["normalized"] = True
        if is_stored:
            target = INDEX_BUFFER if is_indices else VERTEX_BUFFER
            entry["bufferView"] = self.view(_by_rows(array).data, target=target)
        return self.add("accessors", entry | notes)

    def require(self, extension: str) -> None:
        if extension not in self.lists["extensionsRequired"]:
            self.once("extensionsUsed", extension, str)
            self.add("extensionsRequired", extension)

    def node(self, node: Node) -> Entry:
        entry: Entry = {"name": node.name, "mesh": self.once("meshes", node.mesh, self.mesh)}
        if any(node.at):
            entry["translation"] = [round(float(value), 4) for value in node.at]
        return entry

    def copies(self, instanced: InstancedNode) -> list[Entry]:
        if not len(instanced.at):
            return []
        name, mesh = instanced.name, self.once("meshes", instanced.mesh, self.mesh)
        columns = (
            each.astype(float).round(digits).tolist()
            for each, digits in zip(_transforms(instanced).values(), (4, 7, 4), strict=True)
        )
        return [
            {
                "name": f"{name}-{index}{instanced.suffix}",
                "mesh": mesh,
                "translation": translation,
                "rotation": rotation,
                "scale": scale,
            }
            for index, (translation, rotation, scale) in enumerate(zip(*columns, strict=True))
        ]

    def add_lod(self, finest: int, coarser: int) -> None:
        self.once("extensionsUsed", LODS, str)
        entry = self.lists["nodes"][finest]
        entry.setdefault("extensions", {}).setdefault(LODS, {"ids": []})["ids"].append(coarser)
        entry["extras"] = {"MSFT_screencoverage": SCREEN_COVERAGE}

    def instances(self, instanced: InstancedNode) -> Entry:
        arrays = _transforms(instanced)
        attributes = {
            name: self.accessor(array.astype(np.float32)) for name, array in arrays.items()
        }
        # An importer that ignored it would keep one plant of each kind, and say nothing.
        self.require(INSTANCING)
        entry = self.node(Node(instanced.name + instanced.suffix, instanced.mesh))
        return entry | {"extensions": {INSTANCING: {"attributes": attributes}}}

    def mesh(self, mesh: Mesh) -> Entry:
        entry = {"name": mesh.name, "primitives": [self.primitive(each) for each in mesh.surfaces]}
        return entry | ({"extras": mesh.extras} if mesh.extras else {})

    def primitive(self, surface: Surface) -> Entry:
        arrays = {
            name: array.astype(np.float32, copy=False)
            for name, field in zip(ATTRIBUTES, VERTEX_ARRAYS, strict=True)
            if (array := getattr(surface, field)) is not None
        }
        triangles, is_stored = surface.triangles, not self.compress
        entry: Entry = {"material": self.once("materials", surface.material, self.material)}
        if self.compress:
            self.require(DRACO)
            content, ids, arrays, triangles = draco.compress(arrays, triangles)
            packed = {"bufferView": self.view(memoryview(content)), "attributes": ids}
            entry["extensions"] = {DRACO: packed}
        low, high = bounds(arrays["POSITION"])
        notes = {"POSITION": {"min": low.tolist(), "max": high.tolist()}}
        index_type = np.uint16 if len(arrays["POSITION"]) <= LARGEST_SHORT_INDEX + 1 else np.uint32
        return entry | {
            "attributes": {
                name: self.accessor(array, is_stored, **notes.get(name, {}))
                for name, array in arrays.items()
            },
            "indices": self.accessor(triangles.astype(index_type).ravel(), is_stored),
        }

    def material(self, material: Material) -> Entry:
        finish: Entry = {"metallicFactor": 0, "roughnessFactor": material.roughness}
        entry: Entry = {"name": material.name, "pbrMetallicRoughness": finish}
        entry["extras"] = {"role": material.role}
        if material.texture:
            index = self.once("textures", material.texture, self.texture)
            finish["baseColorTexture"] = {"index": index}
        if material.role == "collider":
            finish["baseColorFactor"] = [1, 1, 1, 0]
        if material.cut_out or material.role == "collider":
            entry |= {"alphaMode": "MASK", "alphaCutoff": ALPHA_CUTOFF}
        if material.glow:
            entry["emissiveFactor"] = material.glow
        if material.see_through:
            entry["alphaMode"] = "BLEND"
        if material.both_sides:
            entry["doubleSided"] = True
        if material.unlit:
            self.once("extensionsUsed", UNLIT, str)
            entry["extensions"] = {UNLIT: {}}
        return entry

    def texture(self, texture: Texture) -> Entry:
        wrap = REPEAT if texture.repeats else CLAMP
        near = LINEAR if texture.smooth else NEAREST
        far = TRILINEAR if texture.smooth and texture.mipmaps else near
        sampler = {"magFilter": near, "minFilter": far, "wrapS": wrap, "wrapT": wrap}
        image = {
            "name": texture.name,
            "mimeType": "image/jpeg" if texture.lossy else "image/png",
            "bufferView": self.view(memoryview(texture.encoded)),
        }
        return {"sampler": self.add("samplers", sampler), "source": self.add("images", image)}
