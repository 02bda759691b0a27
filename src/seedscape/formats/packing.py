"""The viewer's compact arrays and meshes. `web/viewer/unpacking.ts` reads them.

Each column is quantised, delta coded, zigzag coded and split into byte planes, and the whole is
deflated. A pack is the length of a JSON header, the header, and then each array's planes in turn.
"""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Floats, Integers, dot
from seedscape.formats.scene import ALPHA_CUTOFF, Material, Surface

LIKENESS = 0.15  # how far a step may differ from the one that it echoes, as a fraction of that


class Column(NamedTuple):
    """An array of (rows,) or (rows, width), and how it is to be stored."""

    values: Floats | Integers
    step: ArrayLike = 1.0  # of quantisation: one, or one for each of its width
    lags: tuple[int, ...] = (1,)  # each row is stored less the one so many before it, for each
    # The array that says for each row how much of the step two rows back to take off too: -1, 0, 1.
    echo: str = ""


class Precision(NamedTuple):
    """Steps of quantisation for a surface's arrays."""

    position: ArrayLike  # metres: one, or one for each axis
    normal: float
    colour: float  # of its square root, which spaces the steps about as the eye does
    uv: float
    motion: float


def planes_of(header: Mapping[str, Any], columns: Mapping[str, Column]) -> bytes:
    """A pack, not yet deflated."""
    described, planes = {}, []
    for name, (values, step, lags, echo) in columns.items():
        # Each of its width is one row here, since like numbers deflate best side by side.
        steps = np.broadcast_to(np.asarray(step, np.float32), values.shape[1:] or 1)
        scaled = np.atleast_2d(values.T) * (1 / steps[:, None]) if len(values) else values.T
        numbers = np.rint(scaled).astype(np.int32, order="C")
        for lag in lags:
            numbers[..., lag:] -= numbers[..., :-lag].copy()
        if echo:
            numbers[..., 2:] -= numbers[..., :-2] * columns[echo].values[2:].astype(np.int32)
        zigzag = ((numbers << 1) ^ (numbers >> 31)).view(np.uint32)
        count = (int(zigzag.max(initial=0)).bit_length() + 7) // 8
        planes += [(zigzag >> (8 * plane)).astype(np.uint8).tobytes() for plane in range(count)]
        described[name] = [len(values), steps.tolist(), lags, echo, count]
    text = json.dumps({**header, "arrays": described}, separators=(",", ":")).encode()
    return b"".join([struct.pack("<I", len(text)), text, *planes])


def surface_columns(surface: Surface, precision: Precision, prefix: str) -> dict[str, Column]:
    """Vertices go in the order of first use, so each is near the last, and most indices are new."""
    corners = surface.triangles.ravel()
    first_use = np.full(len(surface.positions), len(corners))
    first_use[corners[::-1]] = np.arange(len(corners))[::-1]
    is_new = first_use[corners] == np.arange(len(corners))
    used, next_new = corners[is_new], is_new.cumsum() - is_new
    renumbered = np.zeros(len(first_use), np.intp)
    renumbered[used] = np.arange(len(used))

    def picked(array: Floats) -> Floats:
        """With each axis in one piece, which is faster to work on."""
        return array.T.take(used, 1).T

    positions, echo = picked(surface.positions), f"{prefix}echo"
    columns = {
        "back": Column(next_new - renumbered[corners], lags=()),  # 0 is a new vertex
        "echo": Column(_echoes(positions), lags=()),
        "position": Column(positions, precision.position, echo=echo),
        "normal": Column(picked(surface.normals), precision.normal),
    }
    if surface.colours is not None:
        roots = np.sqrt(np.maximum(picked(surface.colours), 0))
        roots = np.rint(roots / precision.colour) * precision.colour
        roots[:, 0:3:2] -= roots[:, 1:2]  # Red and blue mostly follow green.
        columns["colour"] = Column(roots, precision.colour)
    if surface.uv is not None:
        columns["uv"] = Column(picked(surface.uv), precision.uv)
    if surface.motion is not None:
        columns["motion"] = Column(picked(surface.motion), precision.motion)
    return {prefix + name: column for name, column in columns.items()}


def _echoes(positions: Floats) -> Integers:
    """Parallelogram prediction: a quad's last side runs with or against its first."""
    steps = np.diff(positions.T, prepend=positions.T[:, :1]).T
    overlap, square = dot(steps[2:], steps[:-2]), dot(steps[:-2], steps[:-2])
    echoes = np.zeros(len(positions), np.int32)
    echoes[2:] = np.sign(overlap) * (
        np.abs(overlap - square * np.sign(overlap)) < square * LIKENESS
    )
    return echoes


def mesh_planes(
    surfaces: Sequence[Surface],
    textures: Sequence[str | None],
    extras: Mapping[str, Any],
    precision: Precision,
) -> bytes:
    """`textures` name the pack of each surface's picture."""
    columns = {
        name: column
        for index, surface in enumerate(surfaces)
        for name, column in surface_columns(surface, precision, f"{index}.").items()
    }
    materials = [
        _described(surface.material, texture)
        for surface, texture in zip(surfaces, textures, strict=True)
    ]
    return planes_of({"materials": materials, "extras": extras}, columns)


def _described(material: Material, texture: str | None) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "role": material.role,
        "cutoff": ALPHA_CUTOFF if material.cut_out else 0,
        "bothSides": material.both_sides,
        "unlit": material.unlit,
    }
    if texture and (own := material.texture):
        sampling = {"repeats": own.repeats, "smooth": own.smooth, "mipmaps": own.mipmaps}
        entry["texture"] = {"name": texture, **sampling}
    return entry
