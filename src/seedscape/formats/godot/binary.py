"""Godot's compressed binary format, `.res`, for meshes and textures, which are huge as text."""

import struct
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from seedscape.formats.godot.records import Resource, Variant, resources_in

# As Godot 4.3 writes it, which later versions read.
ENGINE_VERSION, FORMAT_VERSION = (4, 3), 5
NAMED_IDS, RESERVED_FIELDS = 1, 11
DEFLATE, BLOCK_SIZE, EFFORT = 1, 1 << 18, 1

# The tag that stands before each type of value.
NIL, BOOL, FLOAT, STRING, OBJECT, DICTIONARY, ARRAY, BYTES, INT64 = 1, 2, 4, 5, 24, 26, 30, 31, 40
INTERNAL = 2  # the kind of an OBJECT that lies in the same file
VECTORS = {"Vector2": 10, "Vector3": 12, "AABB": 15, "Transform3D": 17, "Color": 20}
# With the floats in each element.
PACKED_ARRAYS = {"PackedFloat32Array": (33, 1), "PackedVector3Array": (35, 3)}

References = Mapping[Resource, bytes]


def to_binary(root: Resource) -> bytes:
    """It may use no other file, since Godot misreads a relative path in this format."""
    internal = [*resources_in(root.properties)[0], root]
    references = {each: _words(INTERNAL, index) for index, each in enumerate(internal)}
    names = list(dict.fromkeys(name for each in internal for name in each.properties))

    little_endian = single_precision = external_files = 0
    no_import_data = no_uid = bytes(8)
    head = [_words(little_endian, single_precision, *ENGINE_VERSION, FORMAT_VERSION)]
    head += [_string(root.type), no_import_data, _words(NAMED_IDS), no_uid]
    head += [bytes(4 * RESERVED_FIELDS), _words(len(names)), *map(_string, names)]
    head.append(_words(external_files, len(internal)))

    labels = [_string(f"local://{index}") for index in range(len(internal))]
    bodies = [_body(each, names, references) for each in internal]
    offset = sum(map(len, head + labels)) + 8 * len(labels)
    for label, body in zip(labels, bodies, strict=True):
        head.append(label + struct.pack("<Q", offset))
        offset += len(body)
    return _compressed(b"".join([*head, *bodies, b"RSRC"]))


def _body(resource: Resource, names: list[str], references: References) -> bytes:
    parts = [_string(resource.type), _words(len(resource.properties))]
    for name, value in resource.properties.items():
        parts += [_words(names.index(name)), _value(value, references)]
    return b"".join(parts)


def _value(value: Any, references: References) -> bytes:
    match value:
        case None:
            return _words(NIL)
        case bool():
            return _words(BOOL, value)
        case int():
            return struct.pack("<Iq", INT64, value)
        case float():
            return struct.pack("<If", FLOAT, value)
        case str():
            return _words(STRING) + _string(value)
        case bytes():
            return b"".join([_words(BYTES, len(value)), value, bytes(-len(value) % 4)])
        case Resource():
            return _words(OBJECT) + references[value]
        case Variant():
            floats = np.asarray(value.numbers, "<f4")
            if value.type in VECTORS:
                return _words(VECTORS[value.type]) + floats.tobytes()
            tag, width = PACKED_ARRAYS[value.type]
            return _words(tag, floats.size // width) + floats.tobytes()
        case Mapping():
            tag, items = DICTIONARY, [each for pair in value.items() for each in pair]
        case _:
            tag, items = ARRAY, value
    return b"".join([_words(tag, len(value)), *(_value(each, references) for each in items)])


def _compressed(content: bytes) -> bytes:
    starts = range(0, len(content) + 1, BLOCK_SIZE)  # Godot expects a last block even if empty.
    blocks = [zlib.compress(content[start : start + BLOCK_SIZE], EFFORT) for start in starts]
    sizes = _words(DEFLATE, BLOCK_SIZE, len(content), *map(len, blocks))
    return b"".join([b"RSCC", sizes, *blocks, b"RSCC"])


def _words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def _string(text: str) -> bytes:
    encoded = text.encode(errors="replace") + b"\0"
    return _words(len(encoded)) + encoded
