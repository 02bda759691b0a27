"""How a sheet lies on paper: on a page of its own size, or across pages of a standard one."""

import math
from typing import NamedTuple

from seedscape.media.charts.drawing import MARGIN, Box, Sheet

DOTS_PER_INCH, POINTS_PER_INCH = 300, 72
POINTS_PER_MM = POINTS_PER_INCH / 25.4
POINTS_PER_PIXEL = POINTS_PER_INCH / DOTS_PER_INCH
PAPERS = {  # millimetres
    "letter": (215.9, 279.4),
    "a4": (210, 297),
    "a3": (297, 420),
    "a2": (420, 594),
    "a1": (594, 841),
    "a0": (841, 1189),
}
# Points. A printer cannot reach the border. Each page repeats a strip of the last, to paste it on.
BORDER, PASTING_STRIP = 10 * POINTS_PER_MM, 8 * POINTS_PER_MM


class Page(NamedTuple):
    width: float  # points
    height: float
    left: float  # points from the page's corner to what it shows
    top: float
    shows: Box  # in the sheet's units
    caption: str = ""


def zoom_to_fit(width: float, height: float, paper: str) -> float:
    """The pixels to a unit with which a sheet fills one page, whichever way up holds more."""
    fits = (
        min((across - 2 * BORDER) / width, (down - 2 * BORDER) / height)
        for across, down in _both_ways(paper)
    )
    return math.floor(max(fits) / POINTS_PER_PIXEL * width) / width


def pages_of(sheet: Sheet, paper: str) -> list[Page]:
    scale = sheet.zoom * POINTS_PER_PIXEL
    width, height = sheet.width * scale, sheet.height * scale
    whole = -MARGIN, -MARGIN, sheet.width - MARGIN, sheet.height - MARGIN
    if paper not in PAPERS:
        across, down = (side * POINTS_PER_PIXEL for side in sheet.pixels)
        return [Page(across, down, 0, 0, whole)]
    across, down = min(
        _both_ways(paper), key=lambda page: _count(width, page[0]) * _count(height, page[1])
    )
    columns, rows = _count(width, across), _count(height, down)
    if columns == rows == 1:
        return [Page(across, down, (across - width) / 2, (down - height) / 2, whole)]
    pages = []
    for row in range(rows):
        for column in range(columns):
            left = column * (across - 2 * BORDER - PASTING_STRIP) / scale - MARGIN
            top = row * (down - 2 * BORDER - PASTING_STRIP) / scale - MARGIN
            right = min(left + (across - 2 * BORDER) / scale, whole[2])
            bottom = min(top + (down - 2 * BORDER) / scale, whole[3])
            caption = f"Row {row + 1} of {rows}, column {column + 1} of {columns}"
            pages.append(Page(across, down, BORDER, BORDER, (left, top, right, bottom), caption))
    return pages


def _both_ways(paper: str) -> list[tuple[float, float]]:
    short, long = (side * POINTS_PER_MM for side in PAPERS[paper])
    return [(short, long), (long, short)]


def _count(length: float, page: float) -> int:
    return max(math.ceil((length - PASTING_STRIP) / (page - 2 * BORDER - PASTING_STRIP) - 1e-9), 1)
