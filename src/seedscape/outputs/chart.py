"""A map result."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from seedscape.formats.png_strips import png_in_strips
from seedscape.formats.signatures import signed_png
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.charts.drawing import Text
from seedscape.media.charts.maps import world_sheet
from seedscape.media.charts.options import layers_shown
from seedscape.media.charts.plan import plan_sheet
from seedscape.media.charts.writers.pages import DOTS_PER_INCH, PAPERS
from seedscape.media.charts.writers.raster import strip_painter
from seedscape.media.charts.writers.svg import sheet_svg
from seedscape.options import ChartOptions
from seedscape.outputs.exporters import Files
from seedscape.outputs.result import Result

NOTEBOOK_WIDTH = 1260  # pixels, at most


class Chart(Result):
    VERB = "chart"

    def __init__(self, grown: GrownSite | GrownWorld, options: ChartOptions) -> None:
        self._recipe, self.options = grown.recipe, options
        layers = layers_shown(options, isinstance(grown, GrownSite))
        if isinstance(grown, GrownSite):
            self._sheet = plan_sheet(grown, options, layers)
        else:
            self._sheet = world_sheet(grown, options, layers)

    @property
    def size(self) -> tuple[int, int]:
        """The PNG's width and height in pixels."""
        return self._sheet.pixels

    @property
    def labels(self) -> list[Text]:
        """Every name that found a place on a map."""
        marks = (mark for each in self._sheet.layers if each.name == "names" for mark in each.marks)
        return [mark for mark in marks if isinstance(mark, Text)]

    @property
    def svg(self) -> str:
        sheet, is_sized = self._sheet, self.options.width or self.options.paper in PAPERS
        return sheet_svg(sheet, sheet.pixels if is_sized else (int(sheet.width), int(sheet.height)))

    def recipes(self) -> Sequence[Any]:
        return [self._recipe]

    def png(self, zoom: float | None = None) -> bytes:
        """`zoom` is the pixels to a unit of the SVG's view box, in place of `width`."""
        sheet = self._sheet._replace(zoom=zoom) if zoom else self._sheet
        return png_in_strips(*sheet.pixels, strip_painter(sheet), DOTS_PER_INCH)

    def _summary(self) -> str:
        return f"a {self._recipe.kind}, seed {self._recipe.seed}"

    def _repr_png_(self) -> bytes:
        return self.png(min(self._sheet.zoom, NOTEBOOK_WIDTH / max(self._sheet[1:3])))


def png_files(chart: Chart, path: Path) -> Files:
    return {path: signed_png(chart.png(), "map")}


def svg_files(chart: Chart, path: Path) -> Files:
    return {path: chart.svg.encode()}


def pdf_files(chart: Chart, path: Path) -> Files:
    from seedscape.media.charts.writers.pdf import sheet_pdf

    return {path: sheet_pdf(chart._sheet, chart.options.paper)}
