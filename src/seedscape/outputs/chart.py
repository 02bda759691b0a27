"""A map result."""

from pathlib import Path

from seedscape.media.charts.atlas import atlas_svg
from seedscape.media.charts.labels import FONT_FILES
from seedscape.media.charts.plan import plan_svg
from seedscape.outputs.result import Result
from seedscape.outputs.site_data import SiteData
from seedscape.outputs.world_data import WorldData

PNG_ZOOM = 1.5


class Chart(Result):
    VERB = "chart"

    def __init__(self, grown: SiteData | WorldData) -> None:
        self._sources = grown.inputs()
        self.svg = plan_svg(grown) if isinstance(grown, SiteData) else atlas_svg(grown)

    def inputs(self) -> list[Path]:
        return self._sources

    def encode(self, suffix: str) -> bytes:
        if suffix == ".svg":
            return self.svg.encode()
        from resvg_py import svg_to_bytes

        return svg_to_bytes(self.svg, zoom=PNG_ZOOM, font_files=FONT_FILES, skip_system_fonts=True)

    def _repr_png_(self) -> bytes:
        return self.encode(".png")
