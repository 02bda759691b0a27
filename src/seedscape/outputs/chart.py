"""A map result."""

from seedscape.growth.worlds.worlds import GrownWorld
from seedscape.media.charts.atlas import atlas_svg
from seedscape.media.charts.labels import FONT_FILES
from seedscape.outputs.result import Result

PNG_ZOOM = 1.5


class Chart(Result):
    VERB = "chart"

    def __init__(self, world: GrownWorld) -> None:
        self.svg = atlas_svg(world)

    def encode(self, suffix: str) -> bytes:
        if suffix == ".svg":
            return self.svg.encode()
        from resvg_py import svg_to_bytes

        return svg_to_bytes(self.svg, zoom=PNG_ZOOM, font_files=FONT_FILES, skip_system_fonts=True)

    def _repr_png_(self) -> bytes:
        return self.encode(".png")
