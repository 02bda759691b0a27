"""What a map is made of: a display list that is written as PNG, SVG or PDF.

Lengths are in the sheet's own units, east and south of the mapped area's corner. Angles are
degrees, clockwise. Every line has round ends and joins.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, Integers, sine_cosine
from seedscape.media.charts.fonts import REGULAR, advances, face_for, printable, text_width

# The longer side of the mapped area, and the paper round it.
SHEET, MARGIN = 1200, 30
INK, PAPER = "#2f3b44", "#f6f0df"
HALO_WIDTH, HALO_OPACITY = 0.22, 0.7  # the first is in ems
ASCENT, DESCENT = 0.8, 0.24  # a line's box, in ems: accents and descenders included

Lines = Sequence[Floats]  # each is (points, 2)
Box = tuple[float, float, float, float]  # left, top, right, bottom


class Fill(NamedTuple):
    """By the nonzero rule: a hole runs the other way round."""

    lines: Lines
    colour: str
    opacity: float = 1.0


class Stroke(NamedTuple):
    lines: Lines
    colour: str
    width: float
    opacity: float = 1.0
    dashes: tuple[float, ...] = ()


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    opacity: float = 1.0


Shape = Fill | Stroke | Disc
Symbol = Sequence[Shape]


class Stamps(NamedTuple):
    """A few symbols, each set down many times."""

    symbols: Sequence[Symbol]
    which: Integers
    at: Floats
    scale: Floats
    turn: Floats


class Text(NamedTuple):
    text: str
    x: float  # the left end of the baseline
    y: float
    size: float
    face: int = REGULAR
    colour: str = INK
    spacing: float = 0.0  # added between letters
    halo: str = ""  # its colour, if it has one
    turn: float = 0.0  # of the baseline where it starts
    bend: float = 0.0  # how far the baseline turns in each unit of its length

    @property
    def width(self) -> float:
        return text_width(self.text, self.size, self.face, self.spacing)

    def along(self, distances: Floats) -> tuple[Floats, Floats]:
        """The points so far along the baseline, which is a circle's arc, and its turn at each."""
        half_turns = distances * self.bend / 2
        chords, headings = distances * np.sinc(half_turns / 180), np.radians(self.turn + half_turns)
        points = [self.x + chords * np.cos(headings), self.y + chords * np.sin(headings)]
        return np.stack(points, -1), self.turn + half_turns * 2

    def letters(self) -> tuple[Floats, Floats]:
        """Each letter's origin and turn. Its middle rests on the baseline."""
        widths = advances(self.text, self.face) * self.size
        starts = np.cumsum(widths + self.spacing) - widths - self.spacing
        middles, turns = self.along(starts + widths / 2)
        headings = np.radians(turns)
        return middles - (np.array([np.cos(headings), np.sin(headings)]) * widths / 2).T, turns

    @property
    def box(self) -> Box:
        points = self.along(np.linspace(0, self.width, 5))[0]
        (left, top), (right, bottom) = points.min(0) - self.size, points.max(0) + self.size
        return left, top, right, bottom


class Picture(NamedTuple):
    """Pixels that are painted on demand, a part at a time, so that a large map is never whole."""

    # From the evenly spaced middles of some columns and rows to their RGB or RGBA.
    paint: Callable[[Floats, Floats], Bytes]
    box: Box
    finest: float = np.inf  # More pixels to a unit than this would show nothing more.


Mark = Shape | Stamps | Text | Picture


class Layer(NamedTuple):
    name: str
    marks: Sequence[Mark]
    clip: Lines | None = None  # It shows only within these rings.


class Sheet(NamedTuple):
    """Its corner is `MARGIN` to the north and west of the mapped area's."""

    title: str
    width: float
    height: float
    zoom: float  # pixels to a unit
    layers: Sequence[Layer]  # from the bottom up

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.zoom), round(self.height * self.zoom)


def text(
    words: str,
    x: float,
    y: float,
    size: float,
    face: int = REGULAR,
    colour: str = INK,
    *,
    spacing: float = 0.0,
    halo: str = "",
    anchor: float = 0.0,
) -> Text:
    """`anchor` is the fraction of its width that lies to the left of `x`."""
    words = printable(words)
    made = Text(words, float(x), float(y), size, face_for(words, face), colour, spacing, halo)
    return made._replace(x=made.x - made.width * anchor) if anchor else made


def stamps(
    symbols: Sequence[Symbol], which: object, at: object, scale: object = 1.0, turn: object = 0.0
) -> Stamps:
    """A single value stands for every stamp's."""
    places = np.asarray(at, float).reshape(-1, 2)
    return Stamps(
        symbols,
        np.broadcast_to(np.asarray(which, np.intp), len(places)),
        places,
        np.broadcast_to(np.asarray(scale, float), len(places)),
        np.broadcast_to(np.asarray(turn, float), len(places)),
    )


def rectangle(left: float, top: float, right: float, bottom: float) -> Floats:
    return np.array(
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], float
    )


def circle(x: float, y: float, radius: float, sides: int = 120) -> Floats:
    return sine_cosine(np.linspace(0, 360, sides + 1)).T * radius + (x, y)


def closed(line: Floats) -> Floats:
    return np.concatenate([line, line[:1]])


def overlap(first: Box, second: Box) -> bool:
    left, top, right, bottom = first
    return left < second[2] and second[0] < right and top < second[3] and second[1] < bottom
