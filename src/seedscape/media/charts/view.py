"""The part of a world or site that a sheet shows, and how finely.

Places on the ground are in a world's cells, from the corner of its first, or in a site's metres.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.errors import SeedscapeError
from seedscape.media.charts.drawing import MARGIN, SHEET, Box
from seedscape.media.charts.writers.pages import PAPERS, zoom_to_fit
from seedscape.options import ChartOptions

USUAL_ZOOM = 4 / 3
MOST_PIXELS = 420_000_000
# What lies this far beyond the frame, in the sheet's units, still shows within it as a ripple or a
# ribbon. A patch has a few more samples for its filters.
BLEED, SPARE_SAMPLES = 24, 4


class Patch(NamedTuple):
    """The part of a grid that a view needs."""

    values: np.ndarray
    first: Floats  # the column and row, in the whole grid, of its own first
    origin: Floats  # where the whole grid's first sample lies on the sheet
    step: Floats  # the sheet's units from one sample to the next, east and south
    period: int = 0  # the whole grid's columns, if it wraps

    def indices(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Of places on the sheet, among its own columns and rows."""
        left, top = self.origin + self.first * self.step
        return (x - left) / self.step[0], (y - top) / self.step[1]


@dataclass(frozen=True)
class View:
    ground: Box
    whole: tuple[float, float]  # the width and height of all the ground
    wraps: bool = False
    side: float = SHEET  # the longer one, in the sheet's units
    zoom: float = USUAL_ZOOM  # pixels to a unit

    @property
    def scale(self) -> float:
        """The sheet's units to a cell or a metre."""
        left, top, right, bottom = self.ground
        return self.side / max(right - left, bottom - top)

    @property
    def width(self) -> float:
        return (self.ground[2] - self.ground[0]) * self.scale

    @property
    def height(self) -> float:
        return (self.ground[3] - self.ground[1]) * self.scale

    @property
    def box(self) -> Box:
        return 0.0, 0.0, self.width, self.height

    @property
    def is_cropped(self) -> bool:
        return self.ground != (0, 0, *self.whole)

    def on_sheet(self, places: object) -> Floats:
        return (np.asarray(places, float) - self.ground[:2]) * self.scale

    def shows(self, points: Floats, beyond: float | Floats = 0.0) -> Flags:
        """Of (..., 2) points on the sheet."""
        x, y = points[..., 0], points[..., 1]
        return np.minimum(np.minimum(x, self.width - x), np.minimum(y, self.height - y)) >= -beyond

    def patch(self, grid: np.ndarray, has_corners: bool = False) -> Patch:
        """The grid spans all the ground. Its samples are cells' middles, or else their corners."""
        counts = np.array(grid.shape[1::-1])
        step = np.array(self.whole) / (counts - has_corners) * self.scale
        origin = self.on_sheet((0, 0)) + step / 2 * (not has_corners)
        first = np.floor((-BLEED - origin) / step).astype(int) - SPARE_SAMPLES
        last = np.ceil((np.array(self.box[2:]) + BLEED - origin) / step).astype(int) + SPARE_SAMPLES
        values = grid.take(np.arange(first[1], last[1] + 1), 0, mode="clip")
        values = values.take(
            np.arange(first[0], last[0] + 1), 1, mode="wrap" if self.wraps else "clip"
        )
        return Patch(values, first, origin, step, int(counts[0]) * self.wraps)

    def sized(self, options: ChartOptions, foot: float) -> Self:
        """With the zoom that the options ask for, if there is this much paper under the frame."""
        width, height = self.paper(foot)
        zoom = USUAL_ZOOM * SHEET / self.side
        if options.width:
            zoom = options.width / width
        elif options.paper in PAPERS:
            zoom = zoom_to_fit(width, height, options.paper)
        if width * height * zoom * zoom > MOST_PIXELS:
            widest = int(np.sqrt(MOST_PIXELS * width / height))
            raise SeedscapeError(
                f"width is {options.width:,}, but a map this tall can be at most {widest:,} wide."
            )
        return replace(self, zoom=zoom)

    def paper(self, foot: float) -> tuple[int, int]:
        return round(self.width + 2 * MARGIN), round(self.height + MARGIN + foot)


def view_of(options: ChartOptions, whole: tuple[float, float], unit: str, wraps: bool) -> View:
    """`unit` names the ground's. A crop of a wrapped world may run east over the seam."""
    left, top, right, bottom = options.crop or (0, 0, *whole)
    if max(left, right) > whole[0] or bottom > whole[1]:
        raise SeedscapeError(
            f"crop is {','.join(f'{each:g}' for each in options.crop)}, but the map ends at "
            f"{whole[0]:g},{whole[1]:g} {unit}."
        )
    right += whole[0] * (right < left)
    return View((left, top, right, bottom), whole, wraps, SHEET * 100 / options.lettering)


def reduced(grid: np.ndarray, factor: float) -> Floats:
    """The means of squares of about so many cells each way."""
    values = grid.astype(np.float32, copy=False)
    if factor <= 1:
        return values
    size = max(round(grid.shape[1] / factor), 2), max(round(len(grid) / factor), 2)
    return np.array(Image.fromarray(values).resize(size, Image.Resampling.BOX))
