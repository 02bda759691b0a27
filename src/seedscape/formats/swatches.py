"""Binary palettes: Microsoft RIFF, Adobe's colour tables and swatches, and Aseprite's sprites."""

import colorsys
import io
import struct
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from seedscape.basics.colour import encode, to_bytes
from seedscape.basics.errors import SeedscapeError, quote
from seedscape.basics.notices import notify

Rgba = tuple[int, ...]

TABLE_BYTES = 768
BLACK = (0, 0, 0, 255)
COLOUR_KEYS = ((255, 0, 255), (0, 255, 0), (0, 255, 255))
VGA_WHITE = 63
ASE_COLOUR_BLOCK = 1
ASE_CHANNELS = {"RGB": 3, "CMYK": 4, "LAB": 3, "GRAY": 1}
ASEPRITE_HEADER, ASEPRITE_PALETTE, ASEPRITE_OLD_PALETTE = 128, 0x2019, 0x0004
# CIELAB under D50, as Adobe has it, and the Bradford-adapted matrix from there to linear sRGB.
D50_WHITE = np.array([0.96422, 1.0, 0.82521])
D50_TO_SRGB = np.array(
    [
        [3.1338561, -1.6168667, -0.4906146],
        [-0.9787684, 1.9161415, 0.0334540],
        [0.0719453, -0.2289914, 1.4052427],
    ]
)


class Fields(io.BytesIO):
    def take(self, layout: str) -> tuple[Any, ...]:
        """The next fields, in a layout of `struct`."""
        return struct.unpack(layout, self.exactly(struct.calcsize(layout)))

    def exactly(self, count: int) -> bytes:
        content = self.read(max(count, 0))
        if len(content) != count:
            raise SeedscapeError("it is cut short or damaged.")
        return content


def riff(content: bytes) -> list[Rgba]:
    file = Fields(content[12:])
    while True:
        name, size = file.take("<4sI")
        if name == b"data":
            (count,) = file.take("<2xH")
            # The fourth byte is a flag, not an opacity.
            return [(*file.take("3Bx"), 255) for _ in range(count)]
        file.exactly(size + size % 2)


def colour_table(content: bytes, may_be_vga: bool) -> list[Rgba]:
    """256 entries; then, in Adobe's later files, how many count and which is transparent."""
    colours: list[Rgba] = [(*each, 255) for each in struct.iter_unpack("3B", content[:TABLE_BYTES])]
    count, transparent = struct.unpack(">HH", content[TABLE_BYTES:] or b"\0\0\xff\xff")
    # Some programs write 0 for "none", so the first entry is clear only if it looks meant to be.
    if transparent == 0 and colours[0][:3] not in COLOUR_KEYS:
        transparent = None
    if count:
        return [colour for at, colour in enumerate(colours[:count]) if at != transparent]
    if colours[-2:] == [BLACK, BLACK]:
        while colours and colours[-1] == BLACK:
            colours.pop()
        if BLACK not in colours:
            notify(
                f"The palette does not say how many colours it has. The black after its first"
                f" {len(colours)} was taken for padding, and left out."
            )
    if may_be_vga and max(content) <= VGA_WHITE:
        return [_rgba("RGB", [value / VGA_WHITE for value in colour[:3]]) for colour in colours]
    return [colour for at, colour in enumerate(colours) if at != transparent]


def swatch_exchange(content: bytes) -> Iterator[Rgba]:
    """Adobe's `.ase`. Blocks that open and close groups hold no colour."""
    file = Fields(content)
    (blocks,) = file.take(">8xI")
    for _ in range(blocks):
        kind, size = file.take(">HI")
        block = Fields(file.exactly(size))
        if kind == ASE_COLOUR_BLOCK:
            block.exactly(block.take(">H")[0] * 2)  # Its name.
            model = block.exactly(4).decode("latin-1").strip().upper()
            yield _rgba(model, block.take(f">{ASE_CHANNELS.get(model, 0)}f"))


def photoshop_swatches(content: bytes) -> Iterator[Rgba]:
    """Adobe's `.aco`. Version 2 adds names, and follows version 1 where a file has both."""
    file = Fields(content)
    version, count = file.take(">HH")
    for _ in range(count):
        space, fields = file.take(">H8s")
        if version == 2:
            file.exactly(file.take(">I")[0] * 2)
        fractions = [value / 0xFFFF for value in struct.unpack(">4H", fields)]
        first, second, third = struct.unpack(">3h2x", fields)
        match space:
            case 0:
                yield _rgba("RGB", fractions[:3])
            case 1:
                yield _rgba("RGB", colorsys.hsv_to_rgb(*fractions[:3]))
            case 2:
                yield _rgba("CMYK", [1 - each for each in fractions])
            case 7:
                yield _rgba("LAB", [first / 10_000, second / 100, third / 100])
            case 8:
                yield _rgba("GRAY", [1 - first / 10_000])
            case _:
                yield _rgba(f"colour space {space}", [])


def aseprite(content: bytes) -> list[Rgba]:
    """The palette of a sprite's first frame."""
    file = Fields(content[ASEPRITE_HEADER:])
    old_count, count = file.take("<6xH4xI")
    colours: list[Rgba] = []
    for _ in range(count or old_count):
        size, kind = file.take("<IH")
        chunk = Fields(file.exactly(size - 6))
        if kind == ASEPRITE_PALETTE:
            return list(_aseprite_entries(chunk))
        if kind == ASEPRITE_OLD_PALETTE:
            for _ in range(chunk.take("<H")[0]):
                colours += [(*chunk.take("3B"), 255) for _ in range(chunk.take("xB")[0] or 256)]
    return colours


def _aseprite_entries(chunk: Fields) -> Iterator[Rgba]:
    first, last = chunk.take("<4xII8x")
    for _ in range(first, last + 1):
        flags, *colour = chunk.take("<H4B")
        if flags & 1:
            chunk.exactly(chunk.take("<H")[0])  # Its name.
        yield tuple(colour)


def _rgba(model: str, values: Sequence[float]) -> Rgba:
    """Values run from 0 to 1, apart from Lab's a and b."""
    channels = np.array(values)
    if not np.isfinite(channels).all():
        raise SeedscapeError("one of its swatches is not a number.")
    match model:
        case "RGB":
            encoded = channels
        case "GRAY":
            encoded = channels.repeat(3)
        case "CMYK":
            notify("The palette's CMYK swatches were made RGB with no printer's profile.")
            encoded = (1 - channels[:3]) * (1 - channels[3])
        case "LAB":
            roots = (channels[0] * 100 + 16) / 116 + channels[[1, 0, 2]] * (1 / 500, 0, -1 / 200)
            xyz = np.where(roots > 6 / 29, roots**3, (roots - 4 / 29) * 108 / 841) * D50_WHITE
            encoded = encode(D50_TO_SRGB @ xyz)
        case _:
            raise SeedscapeError(f"a swatch is in {quote(model)}. Save it as RGB.")
    return *to_bytes(encoded).tolist(), 255
