"""A small picture of each preset, for the page's gallery."""

from functools import cache

from seedscape import api
from seedscape.options import MAP_LAYERS
from seedscape.outputs.result import Result

PLANT_PIXELS, SITE_PIXELS = 56, 72  # the pictures' heights
WORLD_PIXELS = 320  # its width
# Lands are grown on coarse grids, which is quick and looks the same at this size.
SITE_CELLS, WORLD_CELLS = 201, 160
WORLD_LAYERS = ("relief", "rivers")


@cache
def thumbnail_of(preset: str) -> dict[str, str | bytes]:
    match api.presets()[preset]:
        case "world":
            hidden = [layer for layer in MAP_LAYERS if layer not in WORLD_LAYERS]
            small = {"land.cells": WORLD_CELLS}
            picture: Result = api.chart(preset, hide=hidden, width=WORLD_PIXELS, set=small)
        case "site":
            picture = api.paint(preset, height=SITE_PIXELS, set={"land.cells": SITE_CELLS})
        case _:
            picture = api.paint(preset, height=PLANT_PIXELS)
    return {"type": "image/png", "content": picture.encode(".png")}
