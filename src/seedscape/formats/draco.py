"""One glTF primitive's vertices and triangles, compressed by Draco."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.errors import SeedscapeError

# Colours are linear, so dark leaves would band with only 8 bits.
POSITION_BITS, NORMAL_BITS, UV_BITS, COLOUR_BITS, MOTION_BITS = 14, 8, 12, 10, 6
EFFORT = 7  # of 10
# Draco's numbers for the kinds of attribute that it knows, and ours for the others.
KINDS = {0: "POSITION", 1: "NORMAL", 3: "TEXCOORD_0"}
GENERIC_IDS = {"COLOR_0": 10, "TEXCOORD_1": 11}


class Compressed(NamedTuple):
    content: bytes
    ids: dict[str, int]  # by attribute
    # What a decoder gives back, since Draco drops, joins and reorders vertices.
    attributes: dict[str, np.ndarray]
    triangles: Integers


def compress(attributes: dict[str, Floats], triangles: Integers) -> Compressed:
    try:
        import DracoPy
    except ImportError:
        raise SeedscapeError("compress needs Draco: run `pip install DracoPy`.") from None
    doubles = {name: array.astype(float) for name, array in attributes.items()}
    extras = {
        name: _rounded(doubles[name], bits)
        for name, bits in (("COLOR_0", COLOUR_BITS), ("TEXCOORD_1", MOTION_BITS))
        if name in doubles
    }
    content = DracoPy.encode(
        doubles["POSITION"],
        triangles,
        quantization_bits=POSITION_BITS,
        compression_level=EFFORT,
        normals=doubles["NORMAL"],
        normal_quantization_bits=NORMAL_BITS,
        tex_coord=doubles.get("TEXCOORD_0"),
        tex_coord_quantization_bits=UV_BITS,
        generic_attributes={GENERIC_IDS[name]: values for name, values in extras.items()},
    )
    decoded, generic = DracoPy.decode(content), {id: name for name, id in GENERIC_IDS.items()}
    found = {
        KINDS.get(each["attribute_type"]) or generic[each["unique_id"]]: each
        for each in decoded.attributes
    }
    return Compressed(
        content,
        {name: each["unique_id"] for name, each in found.items()},
        {
            name: each["data"].astype(extras[name].dtype if name in extras else np.float32)
            for name, each in found.items()
        },
        decoded.faces,
    )


def _rounded(values: Floats, bits: int) -> np.ndarray:
    """Fractions become glTF's normalised integers. Draco keeps any other numbers whole."""
    if values.min() < 0 or values.max() > 1:
        return values.astype(np.float16).astype(np.float32)
    steps, kind = (1 << bits) - 1, np.uint8 if bits <= 8 else np.uint16
    return np.asarray(np.rint(np.rint(values * steps) * (np.iinfo(kind).max / steps)), kind)
