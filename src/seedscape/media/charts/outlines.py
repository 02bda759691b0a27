"""Curved outlines as lines of points: those of letters, and those written as SVG path data."""

import numpy as np
from fontTools.pens.basePen import BasePen

from seedscape.basics.arrays import Floats

Point = tuple[float, float]
SIGN_STEPS = 6


class FlatteningPen(BasePen):  # type: ignore[misc]
    def __init__(self, steps: int, glyphs: object = None) -> None:
        super().__init__(glyphs)
        along = np.arange(1, steps + 1)[:, None] / steps
        self._weights = (1, 3, 3, 1) * along ** np.arange(4) * (1 - along) ** np.arange(3, -1, -1)
        self._lines: list[list[Point]] = []

    @property
    def lines(self) -> list[Floats]:
        return [np.array(line, float) for line in self._lines if len(line) > 1]

    def _moveTo(self, point: Point) -> None:
        self._lines.append([point])

    def _lineTo(self, point: Point) -> None:
        self._lines[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:
        self._lines[-1] += (self._weights @ (self._lines[-1][-1], *controls)).tolist()

    def _closePath(self) -> None:
        self._lines[-1].append(self._lines[-1][0])


def lines_of(path_data: str) -> list[Floats]:
    from fontTools.svgLib.path import parse_path

    pen = FlatteningPen(SIGN_STEPS)
    parse_path(path_data, pen)
    return pen.lines
