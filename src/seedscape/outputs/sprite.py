"""A pixel-art result."""

import io

from PIL import Image

from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.dabs import Style
from seedscape.media.pixels.sprites import paint_sprite
from seedscape.outputs.result import Result


class Sprite(Result):
    VERB = "paint"

    def __init__(self, grown: Plant | GrownBed, height: int, style: Style = "painted") -> None:
        self.picture = paint_sprite(grown, height, style)

    def encode(self, suffix: str) -> bytes:
        image = Image.fromarray(self.picture.indices)
        image.putpalette(bytes(3) + self.picture.colours.tobytes())
        file = io.BytesIO()
        image.save(file, "PNG", transparency=0)
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.encode(".png")
