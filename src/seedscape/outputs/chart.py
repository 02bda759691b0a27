"""A map result."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from seedscape.formats.signatures import signed_png
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.worlds.records import GrownWorld
from seedscape.media.charts.drawing import PNG_ZOOM, with_fonts
from seedscape.media.charts.fonts import FONT_FILES
from seedscape.media.charts.maps import world_svg
from seedscape.media.charts.options import layers_shown
from seedscape.media.charts.plan import plan_svg
from seedscape.options import ChartOptions
from seedscape.outputs.exporters import Files
from seedscape.outputs.result import Result


class Chart(Result):
    VERB = "chart"

    def __init__(self, grown: GrownSite | GrownWorld, options: ChartOptions) -> None:
        self._recipe, self.options = grown.recipe, options
        layers = layers_shown(options, isinstance(grown, GrownSite))
        self._drawing, self.labels = (
            (plan_svg(grown, layers), [])
            if isinstance(grown, GrownSite)
            else world_svg(grown, options.style, layers)
        )

    @property
    def svg(self) -> str:
        return with_fonts(self._drawing)

    def recipes(self) -> Sequence[Any]:
        return [self._recipe]

    def png(self, zoom: float = PNG_ZOOM) -> bytes:
        from resvg_py import svg_to_bytes

        # Other fonts are slow to load, and are needed only for scripts that ours lacks.
        is_plain = self._drawing.isascii()
        return svg_to_bytes(
            self._drawing,
            zoom=zoom,
            image_rendering="optimize_speed",
            font_files=FONT_FILES,
            skip_system_fonts=is_plain,
        )

    def _summary(self) -> str:
        return f"a {self._recipe.kind}, seed {self._recipe.seed}"

    def _repr_png_(self) -> bytes:
        return self.png(zoom=1)


def png_files(chart: Chart, path: Path) -> Files:
    return {path: signed_png(chart.png(), "map")}


def svg_files(chart: Chart, path: Path) -> Files:
    return {path: chart.svg.encode()}
