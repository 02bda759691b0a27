"""A PNG of any size, painted and packed a strip at a time on every core.

Each strip is deflated alone and ends on a byte, so that together they are one stream, as in pigz.
"""

import struct
import zlib
from collections.abc import Callable

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.threads import in_threads
from seedscape.formats.signatures import PNG_START, png_chunk

STRIP_PIXELS, FEWEST_ROWS = 400_000, 96
SUB_FILTER, RGB, METRES = 1, 2, 1
ZLIB_HEADER, LAST_BLOCK, ADLER_PRIME = b"\x78\x01", b"\x03\x00", 65521


def png_in_strips(
    width: int, height: int, paint: Callable[[int, int], Bytes], dots_per_inch: int
) -> bytes:
    """`paint` gives the RGB from one row up to another."""
    rows = max(STRIP_PIXELS // width, FEWEST_ROWS)

    def packed(top: int) -> tuple[bytes, int, int]:
        pixels = paint(top, min(top + rows, height)).reshape(-1, width * 3)
        filtered = np.empty((len(pixels), 1 + width * 3), np.uint8)
        filtered[:, 0], filtered[:, 1:4] = SUB_FILTER, pixels[:, :3]
        np.subtract(pixels[:, 3:], pixels[:, :-3], out=filtered[:, 4:])
        packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS, strategy=zlib.Z_RLE)
        content = packer.compress(filtered.data) + packer.flush(zlib.Z_SYNC_FLUSH)
        return png_chunk(b"IDAT", content), zlib.adler32(filtered.data), filtered.size

    per_metre = round(dots_per_inch / 0.0254)
    parts = [
        PNG_START,
        png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, RGB, 0, 0, 0)),
        png_chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, METRES)),
        png_chunk(b"IDAT", ZLIB_HEADER),
    ]
    low, high = 1, 0  # the two sums of the whole stream's Adler-32
    for chunk, checksum, size in in_threads(packed, range(0, height, rows)):
        parts.append(chunk)
        high = (high + (checksum >> 16) + size * (low - 1)) % ADLER_PRIME
        low = (low + (checksum & 0xFFFF) - 1) % ADLER_PRIME
    parts += [
        png_chunk(b"IDAT", LAST_BLOCK + struct.pack(">HH", high, low)),
        png_chunk(b"IEND", b""),
    ]
    return b"".join(parts)
