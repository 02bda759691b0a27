"""A top-down level as a result."""

from pathlib import Path
from typing import Any

import numpy as np

from seedscape.formats.levels import Level, level_picture
from seedscape.media.pixels.sprites import Picture
from seedscape.options import PaintOptions
from seedscape.outputs.sprite import Sprite


class TileMap(Sprite):
    """A sprite of the whole map. `level` holds its tiles, layers, objects and markers."""

    def __init__(
        self, recipe: Any, name: str, level: Level, options: PaintOptions, palettes: list[Path]
    ) -> None:
        self.level = level
        frames = np.stack([level_picture(level, frame) for frame in range(options.frames)])
        _, _, x, y = level.markers[0]
        super().__init__(
            recipe, name, Picture(frames, level.colours, (x, y), {}, None), options, palettes
        )
