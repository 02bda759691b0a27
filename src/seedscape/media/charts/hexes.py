"""A numbered grid of hexagons, as tabletop games use: flat-topped, with even columns set lower.

A hexagon's number is its column and then its row, from 0101. The grid is fixed to the ground, so a
crop keeps the whole map's numbers.
"""

import math

import numpy as np

from seedscape.basics.colour import mixed
from seedscape.media.charts.drawing import Mark, Stroke, text
from seedscape.media.charts.view import View
from seedscape.options import HEX_COLUMNS

LINE_WIDTH, LINE_OPACITY, NUMBER_FADE = 0.55, 0.45, 0.22
NUMBER_SIZE, LARGEST_NUMBER = 0.17, 13.0  # the first is of a column's width


def hexes(view: View, columns: int, ink: str, paper: str) -> list[Mark]:
    """There are so many columns across all the ground, or at 0 the usual number."""
    columns = columns or HEX_COLUMNS
    across = view.whole[0] / columns * view.scale
    radius, down = across / 1.5, across * 2 / math.sqrt(3)
    west, north = view.on_sheet((0, 0))
    digits = max(len(str(max(columns, math.ceil(view.whole[1] * view.scale / down)))), 2)
    size = min(across * NUMBER_SIZE * 2 / digits, LARGEST_NUMBER)
    # Three sides of each, since its neighbours draw the others.
    sides = np.array([(-radius, 0), (-radius / 2, -down / 2), (radius / 2, -down / 2), (radius, 0)])
    lines, numbers, faded = [], [], mixed(ink, paper, NUMBER_FADE)
    for column in range(int(-west // across) - 1, int((view.width - west) // across) + 2):
        for row in range(int(-north // down) - 1, int((view.height - north) // down) + 2):
            x, y = west + (column + 0.5) * across, north + (row + 0.5 + column % 2 / 2) * down
            lines.append(sides + (x, y))
            baseline = y - down / 2 + size * 1.15
            if (
                size * digits / 2 < x < view.width - size * digits / 2
                and size < baseline < view.height
            ):
                number = f"{column % columns + 1:0{digits}}{row + 1:0{digits}}"
                numbers.append(text(number, x, baseline, size, colour=faded, anchor=0.5))
    width = min(LINE_WIDTH * math.sqrt(across / 36), 2 * LINE_WIDTH)
    return [Stroke(lines, ink, width, LINE_OPACITY), *numbers]
