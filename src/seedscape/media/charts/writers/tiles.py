"""What SVG and PDF share: pictures cut into tiles, and lines as runs of numbers."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from seedscape.basics.arrays import Bytes, midpoints
from seedscape.basics.threads import in_threads
from seedscape.media.charts.drawing import Box, Lines, Picture

# Pixels. XML readers refuse an attribute of over 10 MB. Each tile runs on under the next, or a
# reader would smooth their edges and show a seam.
TILE, OVERLAP = 2048, 4
STRIP_ROWS = 256  # A tile is painted in strips, on every core.
SYMBOL_DECIMALS = 3
FINE_ZOOM = 2  # With more pixels to a unit than this, places need a second decimal.


def tiles_of(picture: Picture, zoom: float) -> Iterator[tuple[Box, Bytes]]:
    """Those that are wholly clear are left out."""
    west, north, east, south = picture.box
    zoom = min(zoom, picture.finest)
    x, y = (
        start + midpoints(max(round((end - start) * zoom), 2)) * (end - start)
        for start, end in ((west, east), (north, south))
    )
    half_x, half_y = (x[1] - x[0]) / 2, (y[1] - y[0]) / 2
    for top, left in product(range(0, len(y) - 1, TILE), range(0, len(x) - 1, TILE)):
        columns, rows = x[left : left + TILE + OVERLAP], y[top : top + TILE + OVERLAP]
        strips = np.array_split(rows, len(rows) // STRIP_ROWS + 1)
        pixels = np.vstack(list(in_threads(partial(picture.paint, columns), strips)))
        if pixels.shape[2] == 3 or pixels[..., 3].any():
            box = columns[0] - half_x, rows[0] - half_y, columns[-1] + half_x, rows[-1] + half_y
            yield box, pixels


def decimals_at(zoom: float) -> int:
    return 2 if zoom > FINE_ZOOM else 1


def path_text(lines: Lines, decimals: int, move: str, draw: str) -> str:
    """`move` and `draw` are a format's own commands, with {} for a point."""
    first, rest = (each.format(f"%.{decimals}f %.{decimals}f") for each in (move, draw))
    return "".join(
        (first + rest * (len(line) - 1)) % tuple(np.ravel(line).tolist()) for line in lines
    )
