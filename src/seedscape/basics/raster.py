"""A software rasteriser: triangles to fragments, and a depth test."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, runs

EDGE = 1e-9  # A centre this far outside still counts, so that rounding leaves no cracks.
LEAST_AREA = 1e-12  # of a triangle, in pixels
NEXT, LAST = [1, 2, 0], [2, 0, 1]  # the two corners that face each one


class Coverage(NamedTuple):
    """One row for each pixel of each triangle."""

    pixel: Integers  # row * width + column
    triangle: Integers
    weights: Floats  # (fragments, 3) barycentric coordinates


class Spans(NamedTuple):
    """One for each row of pixels in each triangle."""

    triangle: Integers
    pixel: Integers  # its first
    length: Integers
    weights: Floats  # (3, spans) barycentric coordinates at its first pixel
    steps: Floats  # (3, spans): how they change from one pixel to the next


def rasterise(corners: Floats, width: int, height: int) -> Coverage:
    """The pixels whose centres lie in (triangles, 3, 2) corners, given as (x, y) in pixels."""
    xs, ys = np.ascontiguousarray(corners.transpose(2, 1, 0))
    triangle, pixel, count, weights, steps = scan(xs, ys, width, height)
    span, place = runs(count)
    weights = weights.repeat(count, 1) + steps.repeat(count, 1) * place
    return Coverage(pixel[span] + place, triangle[span], weights.T)


def scan(xs: Floats, ys: Floats, width: int, height: int) -> Spans:
    """Scan conversion. The corners are (3, triangles), since NumPy is slow along short axes.

    Along a row each barycentric coordinate is linear, so it bounds the span where it passes zero.
    """
    next_x, next_y, last_x, last_y = xs[NEXT], ys[NEXT], xs[LAST], ys[LAST]
    area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (ys[1] - ys[0]) * (xs[2] - xs[0])
    (left, columns), (top, rows) = _spanned(xs, width), _spanned(ys, height)
    is_drawn = (np.abs(area) > LEAST_AREA) & (columns > 0)
    area, rows = np.where(is_drawn, area, 1), rows * is_drawn
    per_column, per_row = (next_y - last_y) / area, (last_x - next_x) / area
    at_corner = (left + 0.5 - next_x) * per_column + (top + 0.5 - next_y) * per_row

    triangle, row = runs(rows)
    steps = per_column.repeat(rows, 1)
    weights = at_corner.repeat(rows, 1) + per_row.repeat(rows, 1) * row
    zero_at = -(weights + EDGE) / np.where(steps == 0, LEAST_AREA, steps)
    first = np.ceil(np.where(steps >= 0, zero_at, 0).max(0).clip(0, width))
    last = np.minimum(np.where(steps < 0, zero_at, width).min(0), columns[triangle] - 1)
    count = np.maximum(np.floor(last) - first + 1, 0).astype(np.intp)
    pixel = (top[triangle] + row) * width + left[triangle] + first.astype(np.intp)
    return Spans(triangle, pixel, count, weights + steps * first, steps)


def marked_fragments(spans: Spans, marked: Flags) -> tuple[Spans, Integers, Integers]:
    """The spans that hold a marked pixel of a flat picture; and each such pixel's span and index.

    A running count of the marks tells which a span holds, with two look-ups.
    """
    before = np.append(0, marked).cumsum()
    first = before.take(spans.pixel, mode="clip")
    counts = before.take(spans.pixel + spans.length, mode="clip") - first
    kept = np.flatnonzero(counts)
    span, place = runs(counts.take(kept))
    pixel = np.flatnonzero(marked).take(first.take(kept).take(span) + place)
    return Spans._make(each.take(kept, -1) for each in spans), span, pixel


def _spanned(places: Floats, side: int) -> tuple[Integers, Integers]:
    """The first pixel of each triangle's box along one axis, and how many there are."""
    low = np.maximum(np.ceil(places.min(0) - 0.5), 0).astype(np.intp)
    high = np.minimum(np.floor(places.max(0) - 0.5), side - 1).astype(np.intp)
    return low, np.maximum(high - low + 1, 0)


def depth_test(pixel: Integers, depth: Floats, pixels: int) -> Integers:
    """For each covered pixel, the fragment of greatest depth; of equals, the last."""
    nearest = np.full(pixels, -np.inf)
    np.maximum.at(nearest, pixel, depth)
    level = np.flatnonzero(depth == nearest[pixel])
    winner = np.full(pixels, -1)
    np.maximum.at(winner, pixel[level], level)
    return winner[winner >= 0]
