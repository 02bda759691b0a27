"""A sheet as pixels, a strip of rows at a time, so that memory does not grow with its height."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, Integers
from seedscape.basics.colour import srgb
from seedscape.media.charts.drawing import (
    MARGIN,
    Box,
    Disc,
    Fill,
    Lines,
    Mark,
    Picture,
    Shape,
    Sheet,
    Stamps,
    Stroke,
    stamps,
)
from seedscape.media.charts.writers import scanlines
from seedscape.media.charts.writers.letters import report_missing_letters, without_text

NO_CLIP = np.zeros((0, 0), np.uint8)
WHITE = "#ffffff"
SHORTEST_DASH = 1e-6  # Anything shorter is an error of rounding.


class Packed(NamedTuple):
    """Stamps as the arrays that `scanlines.draw` takes."""

    segments: Floats
    shape_starts: Integers
    pens: Floats
    symbols: Integers
    placings: Floats


def strip_painter(sheet: Sheet) -> Callable[[int, int], Bytes]:
    """Gives the RGB of any run of rows. Threads may call it together."""
    report_missing_letters(sheet)
    zoom, corner = sheet.zoom, (-MARGIN, -MARGIN)
    layers = [
        (list(_steps(without_text(layer.marks, zoom), zoom)), layer.clip) for layer in sheet.layers
    ]
    outlines = {id(clip): clip for _, clip in layers if clip is not None}
    clips = {key: _packed([Fill(clip, WHITE)], zoom, corner) for key, clip in outlines.items()}

    def paint(top: int, bottom: int) -> Bytes:
        canvas = np.full((bottom - top, sheet.pixels[0], 3), 255, np.uint8)
        masks = {key: _coverage(packed, canvas.shape, top) for key, packed in clips.items()}
        for steps, clip in layers:
            mask = masks.get(id(clip), NO_CLIP)
            for step in steps:
                if isinstance(step, Picture):
                    _lay(canvas, mask, step, top, zoom)
                else:
                    scanlines.draw(canvas, mask, top, *step)
        return canvas

    return paint


def covered(shapes: Sequence[Fill | Stroke], box: Box, step: float = 1.0) -> Flags:
    """Which squares of this side, in a part of the sheet, the shapes mostly cover."""
    columns, rows = (max(int(np.ceil((box[at + 2] - box[at]) / step)), 2) for at in (0, 1))
    white = [shape._replace(colour=WHITE, opacity=1.0) for shape in shapes]
    return _coverage(_packed(white, 1 / step, box[:2]), (rows, columns, 3), 0) > 127


def _coverage(packed: Packed, shape: tuple[int, ...], top: int) -> Bytes:
    canvas = np.zeros(shape, np.uint8)
    scanlines.draw(canvas, NO_CLIP, top, *packed)
    return canvas[..., 0].copy()


def _lay(canvas: Bytes, clip: Bytes, picture: Picture, top: int, zoom: float) -> None:
    west, north, east, south = (np.array(picture.box) + MARGIN) * zoom
    columns = np.arange(max(int(west), 0), min(int(east) + 1, canvas.shape[1]))
    rows = np.arange(max(int(north), top), min(int(south) + 1, top + len(canvas)))
    if len(rows) and len(columns):
        pixels = picture.paint((columns + 0.5) / zoom - MARGIN, (rows + 0.5) / zoom - MARGIN)
        scanlines.lay(canvas, clip, np.require(pixels, None, ("C", "W")), columns[0], rows[0] - top)


def _steps(marks: Iterable[Mark], zoom: float) -> Iterable[Packed | Picture]:
    for is_shape, run in groupby(marks, lambda mark: isinstance(mark, Shape)):
        for each in [list(run)] if is_shape else run:
            yield each if isinstance(each, Picture) else _packed(each, zoom, (-MARGIN, -MARGIN))  # type: ignore[arg-type]


def _packed(drawn: Stamps | Sequence[Shape], zoom: float, corner: tuple[float, float]) -> Packed:
    drawn = drawn if isinstance(drawn, Stamps) else stamps([drawn], 0, (0, 0))
    shapes = [shape for symbol in drawn.symbols for shape in symbol]
    pieces = [_segments(shape) for shape in shapes]
    segments = np.concatenate([np.zeros((0, 4)), *pieces])
    starts = np.cumsum([0, *map(len, pieces)])
    pens = np.array([_pen(shape) for shape in shapes], float).reshape(-1, 5)
    firsts = np.cumsum([0, *map(len, drawn.symbols)])
    # No point is further from the origin than the sum of its coordinates' sizes.
    start_x, start_y, end_x, end_y = np.abs(segments).T
    reaches = np.maximum(start_x + start_y, end_x + end_y)
    reaches += np.repeat(pens[:, 4], np.diff(starts))
    reach = np.array([each.max(initial=0) for each in np.split(reaches, starts[firsts[1:-1]])])
    size, turn = drawn.scale * zoom, np.radians(drawn.turn)
    placings = np.column_stack(
        [
            size * np.cos(turn),
            size * np.sin(turn),
            (drawn.at - corner) * zoom,
            reach[drawn.which] * size + 2,
        ]
    )
    symbols = np.column_stack([firsts[drawn.which], firsts[drawn.which + 1]])
    return Packed(segments, starts, pens, symbols, placings)


def _pen(shape: Shape) -> tuple[float, ...]:
    half_width = shape.width / 2 if isinstance(shape, Stroke) else 0
    radius = shape.radius if isinstance(shape, Disc) else half_width
    return *_levels(shape.colour), shape.opacity, radius


@lru_cache(maxsize=1024)
def _levels(colour: str) -> list[float]:
    return (srgb(colour) * 255).tolist()


def _segments(shape: Shape) -> Floats:
    if isinstance(shape, Disc):
        return np.array([(shape.x, shape.y) * 2], float)
    if not len(shape.lines):
        return np.zeros((0, 4))
    if isinstance(shape, Stroke) and shape.dashes:
        return _dashed(shape.lines, shape.dashes)
    return _joined(shape.lines, isinstance(shape, Fill))


def _joined(lines: Lines, are_rings: bool) -> Floats:
    points, ends = np.concatenate(lines), np.cumsum([len(line) for line in lines])
    following = np.arange(1, len(points) + 1)
    following[ends - 1] = np.append(0, ends[:-1]) if are_rings else ends - 1
    return np.hstack([points, points[following]])


def _dashed(lines: Lines, pattern: tuple[float, ...]) -> Floats:
    """All the lines are cut together, as one with an uninked jump from each to the next."""
    points, ends = np.concatenate(lines), np.cumsum(pattern)
    lasts = np.cumsum([len(line) for line in lines]) - 1
    steps = np.append(np.hypot(*np.diff(points, axis=0).T), 0)
    # Each jump is as long as starts the next line's pattern afresh.
    steps[lasts] = 0
    steps[lasts] = ends[-1] - np.diff(steps.cumsum()[lasts], prepend=0) % ends[-1]
    along = np.append(0, steps.cumsum()[:-1])
    breaks = (np.arange(0, along[-1], ends[-1])[:, None] + ends).ravel()
    cuts = np.union1d(along, breaks[breaks < along[-1]])
    middles = (cuts[1:] + cuts[:-1]) / 2
    is_inked = (np.searchsorted(breaks, middles) % 2 == 0) & (np.diff(cuts) > SHORTEST_DASH)
    is_inked &= ~np.isin(np.searchsorted(along, middles) - 1, lasts)
    points = np.column_stack([np.interp(cuts, along, axis) for axis in points.T])
    return np.hstack([points[:-1], points[1:]])[is_inked]
