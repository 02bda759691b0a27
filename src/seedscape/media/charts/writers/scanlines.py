"""The rasteriser's kernels: antialiased fills and round strokes, on a strip of a picture's rows.

A fill accumulates each edge's signed area, as font rasterisers do. A stroke's coverage comes from
the distance to its nearest segment. Only the blocks of a row that a shape touched are read back.
"""

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers
from seedscape.basics.kernels import kernel

BLOCK = 8  # pixels
FAINTEST = 1 / 512


@kernel
def draw(
    canvas: Bytes,
    clip: Bytes,
    top: int,
    segments: Floats,
    shape_starts: Integers,
    pens: Floats,
    symbols: Integers,
    placings: Floats,
) -> None:
    """Draws symbols on a strip that starts at row `top`. An empty `clip` lets all through.

    `segments` are (n, 4) ends. A shape is a run of them, with a pen: red, green, blue, opacity and
    half-width, which is 0 for a fill. Each of `symbols` is a first and last shape, and has a
    placing: the scaled cosine and sine of its turn, its place, and how far it reaches from there.
    """
    rows, columns = canvas.shape[:2]
    cover = np.zeros((rows, columns + 2 * BLOCK), np.float32)
    touched = np.zeros((rows, columns // BLOCK + 2), np.bool_)
    for each in range(len(symbols)):
        cosine, sine, x, y, reach = placings[each]
        y -= top
        if y + reach < 0 or y - reach > rows:
            continue
        for shape in range(symbols[each, 0], symbols[each, 1]):
            radius = pens[shape, 4] * np.sqrt(cosine * cosine + sine * sine)
            west, north, east, south = np.inf, np.inf, -np.inf, -np.inf
            for at in range(shape_starts[shape], shape_starts[shape + 1]):
                y0 = sine * segments[at, 0] + cosine * segments[at, 1] + y
                y1 = sine * segments[at, 2] + cosine * segments[at, 3] + y
                if max(y0, y1) < -radius - 1 or min(y0, y1) > rows + radius + 1:
                    continue
                x0 = cosine * segments[at, 0] - sine * segments[at, 1] + x
                x1 = cosine * segments[at, 2] - sine * segments[at, 3] + x
                west, east = min(west, x0, x1), max(east, x0, x1)
                north, south = min(north, y0, y1), max(south, y0, y1)
                if radius > 0:
                    _segment(cover, touched, columns, x0, y0, x1, y1, radius)
                elif y0 != y1:
                    _edge(cover, touched, columns, x0, y0, x1, y1)
            if west <= east:
                first, last = _span(west - radius - 1, east + radius + 2, columns)
                for row in range(*_span(north - radius - 1, south + radius + 2, rows)):
                    blocks = first // BLOCK, last // BLOCK + 2
                    _blend(canvas, clip, cover, touched, row, blocks, pens[shape])


@kernel
def _span(low: float, high: float, count: int) -> tuple[int, int]:
    return int(min(max(low, 0.0), count)), int(min(max(high, 0.0), count))


@kernel
def _edge(
    cover: Floats, touched: Flags, columns: int, x0: float, y0: float, x1: float, y1: float
) -> None:
    """Adds to each pixel how much more of it is inside than of the pixel to its left."""
    run, sign = (x1 - x0) / (y1 - y0), 1.0 if y1 > y0 else -1.0
    north, south = min(y0, y1), max(y0, y1)
    for row in range(*_span(north, np.ceil(south), len(cover))):
        above, below = max(north, row), min(south, row + 1)
        start = min(max(x0 + (above - y0) * run, 0.0), columns)
        end = min(max(x0 + (below - y0) * run, 0.0), columns)
        left, right, fall = min(start, end), max(start, end), (below - above) * sign
        for column in range(int(left), int(right) + 1):
            enters, leaves = max(left, column), min(right, column + 1)
            part = fall * (leaves - enters) / (right - left) if right > left else fall
            beyond = part * ((enters + leaves) / 2 - column)
            cover[row, column] += part - beyond
            cover[row, column + 1] += beyond
            touched[row, column // BLOCK] = touched[row, (column + 1) // BLOCK] = True


@kernel
def _segment(
    cover: Floats,
    touched: Flags,
    columns: int,
    x0: float,
    y0: float,
    x1: float,
    y1: float,
    radius: float,
) -> None:
    east, south, reach = x1 - x0, y1 - y0, radius + 0.5
    inverse, most = 1 / (east * east + south * south + 1e-12), min(2 * radius, 1.0)
    for row in range(*_span(min(y0, y1) - radius, max(y0, y1) + radius + 1, len(cover))):
        down, left, right = row + 0.5 - y0, x0, x1
        if abs(south) > reach:  # Only part of a long segment is near this row.
            left = x0 + east * min(max((down - reach) / south, 0.0), 1.0)
            right = x0 + east * min(max((down + reach) / south, 0.0), 1.0)
        first, last = _span(min(left, right) - radius, max(left, right) + radius + 1, columns)
        for column in range(first, last):
            across = column + 0.5 - x0
            along = min(max((across * east + down * south) * inverse, 0.0), 1.0)
            gap = np.sqrt((across - along * east) ** 2 + (down - along * south) ** 2)
            cover[row, column] = max(cover[row, column], min(reach - gap, most))
            touched[row, column // BLOCK] = True


@kernel
def _blend(
    canvas: Bytes,
    clip: Bytes,
    cover: Floats,
    touched: Flags,
    row: int,
    blocks: tuple[int, int],
    pen: Floats,
) -> None:
    """Paints what one row's coverage says, and clears it."""
    total, is_fill, is_clipped, columns = 0.0, pen[4] == 0, len(clip) > 0, canvas.shape[1]
    red, green, blue, opacity = pen[0], pen[1], pen[2], pen[3]
    for block in range(*blocks):
        if not touched[row, block] and abs(total) < FAINTEST:
            continue
        touched[row, block] = False
        for column in range(block * BLOCK, (block + 1) * BLOCK):
            total = total + cover[row, column] if is_fill else cover[row, column]
            cover[row, column] = 0
            alpha = min(abs(total), 1.0) * opacity
            if alpha > FAINTEST and column < columns:
                if is_clipped:
                    alpha *= clip[row, column] * (1 / 255)
                kept = 1 - alpha
                canvas[row, column, 0] = canvas[row, column, 0] * kept + red * alpha + 0.5
                canvas[row, column, 1] = canvas[row, column, 1] * kept + green * alpha + 0.5
                canvas[row, column, 2] = canvas[row, column, 2] * kept + blue * alpha + 0.5
        total *= is_fill


@kernel
def lay(canvas: Bytes, clip: Bytes, pixels: Bytes, left: int, top: int) -> None:
    """Lays RGB or RGBA pixels over a part of the canvas."""
    for row in range(top, top + len(pixels)):
        for column in range(left, left + pixels.shape[1]):
            alpha = int(clip[row, column]) if len(clip) else 255
            if pixels.shape[2] == 4:
                alpha = alpha * int(pixels[row - top, column - left, 3]) // 255
            if alpha:
                for channel in range(3):
                    under = int(canvas[row, column, channel]) * (255 - alpha)
                    over = int(pixels[row - top, column - left, channel]) * alpha
                    canvas[row, column, channel] = (under + over + 127) // 255
