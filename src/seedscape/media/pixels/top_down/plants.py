"""Plants and rocks, with their sizes pulled together."""

import numpy as np

from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.painter import paint_asset
from seedscape.media.pixels.top_down.oblique import ObliqueCamera
from seedscape.media.pixels.top_down.stance import Figure, centred, in_whole_tiles
from seedscape.options import PaintOptions

TILES_FOR_ONE = 1.3


def plant_figure(asset: Asset, options: PaintOptions) -> Figure:
    width = asset.width if asset.blocks else asset.height * max(asset.ground_spread, 2)
    longest = max(asset.height, width)
    scale = TILES_FOR_ONE * options.tile * np.sqrt(longest / options.metres) / longest
    painting = paint_asset(DrawCall(asset, ObliqueCamera(scale, 15), options.style))
    frame = in_whole_tiles(width * scale * 0.6, asset.height * scale * 1.15, 0, options.tile)
    shadow = centred(width * scale * 0.6, options.tile * 0.6) if asset.blocks else None
    block = centred(options.tile * 0.6, options.tile * 0.4) if asset.blocks else None
    return Figure(painting, frame, shadow, block)
