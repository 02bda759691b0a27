"""A map result."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from seedscape.media.charts.drawing import PNG_ZOOM, with_fonts
from seedscape.media.charts.fonts import FONT_FILES
from seedscape.media.charts.maps import world_svg
from seedscape.media.charts.options import Look
from seedscape.media.charts.plan import plan_svg
from seedscape.outputs.result import Result
from seedscape.outputs.site_data import SiteData
from seedscape.outputs.world_data import WorldData


class Chart(Result):
    VERB = "chart"

    def __init__(self, grown: SiteData | WorldData, look: Look, layers: set[str]) -> None:
        self._recipe, self._sources = grown.recipe, grown.inputs()
        self._drawing, self.labels = (
            (plan_svg(grown, layers), [])
            if isinstance(grown, SiteData)
            else world_svg(grown, look, layers)
        )

    @property
    def svg(self) -> str:
        return with_fonts(self._drawing)

    def inputs(self) -> list[Path]:
        return self._sources

    def recipes(self) -> Sequence[Any]:
        return [self._recipe]

    def png(self) -> bytes:
        from resvg_py import svg_to_bytes

        # Other fonts are slow to load, and are needed only for scripts that ours lacks.
        is_plain = self._drawing.isascii()
        return svg_to_bytes(
            self._drawing,
            zoom=PNG_ZOOM,
            image_rendering="optimize_speed",
            font_files=FONT_FILES,
            skip_system_fonts=is_plain,
        )

    def _repr_png_(self) -> bytes:
        return self.encode(".png")
