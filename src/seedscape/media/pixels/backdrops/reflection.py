"""What still water reflects: a screen-space planar reflection, in dimmed and tinted ramps."""

import numpy as np
from scipy.ndimage import median_filter

from seedscape.basics.arrays import Integers, blend
from seedscape.basics.colour import mixed, to_bytes
from seedscape.basics.looks import WATER as WATER_COLOURS
from seedscape.basics.raster import depth_test
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.fragments import WATER
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.ramps import PixelMaterial

# The step that each step is reflected as: the lights are dimmed, and close shades become one.
REFLECTED_STEPS = [1, 1, 2, 2, 4, 4]
# The colour that reflections are tinted toward, and how far: 0 is a mirror, and 1 is flat colour.
# The pale sky that it reflects would turn water of its own colour grey, so this is bluer.
TINT_COLOUR, TINT = mixed(WATER_COLOURS.deep, "#0898e8", 0.9), 0.56
# The same with a user's palette, which has no faint blues and would answer them with greys.
PALETTE_TINT_COLOUR, PALETTE_TINT = "#2f8ff0", 0.62
PEAT_COLOUR = "#14908c"  # in a swamp
TINT_STEP = 2  # of that colour's ramp
# A thing is reflected only if its depth is over this fraction of that of the water it falls on.
LEAST_DEPTH_RATIO = 0.9
LONGEST_TRAIL = 0.025  # of the picture's height: how far a reflection is drawn on past its end
MASSING = 5  # pixels
SKY_DEPTH = 1e6  # metres


def planar_reflection(picture: Framebuffer, view: SiteView) -> Integers:
    """The shade that is reflected at each pixel. All water is taken to lie at one level."""
    is_water = picture.tag == WATER
    y, x = np.nonzero(is_water)
    heights = view.eye[1] - (y + 0.5 - view.horizon) * picture.depth[y, x] / view.focal
    median_level = float(np.sort(heights)[len(heights) // 2]) if len(heights) else 0.0

    # Each other pixel is flipped about the row that this level has at the pixel's own depth.
    y, x = np.nonzero(~is_water)
    depth = np.minimum(picture.depth[y, x].astype(float), SKY_DEPTH)
    waterline = view.row(median_level, depth)
    row = np.floor(2 * waterline - y - 0.5).astype(np.intp)
    kept = np.flatnonzero((row >= waterline - 1) & (row >= 0) & (row < view.height))
    kept = kept[depth[kept] > picture.depth[row[kept], x[kept]] * LEAST_DEPTH_RATIO]
    kept = kept[depth_test(row[kept] * view.width + x[kept], -depth[kept], picture.shade.size)]
    image = np.full(picture.shade.shape, EMPTY)
    image[row[kept], x[kept]] = picture.shade[y[kept], x[kept]]

    # What the eye cannot see leaves a gap. That takes the image just above it, or else the sky.
    rows = np.arange(view.height)[:, None]
    above = np.maximum.accumulate(np.where(image == EMPTY, 0, rows), 0)
    is_beyond = rows > above + view.height * LONGEST_TRAIL
    image = np.take_along_axis(image, above, 0)
    # Past the image of the picture's top, the sky's is folded back, so that no cloud is cut off.
    end = int(view.horizon * 2) - 1
    if view.height * 0.75 < end < view.height:
        is_sky = np.isinf(picture.depth[0])
        image[end:, is_sky] = image[end - 1 : 2 * end - view.height - 1 : -1, is_sky]
        is_beyond[end:, is_sky] = False
    zenith = np.bincount(picture.shade[0, picture.depth[0] >= SKY_DEPTH].clip(0), minlength=1)
    image = np.where(is_beyond | (image == EMPTY), zenith.argmax(), image)
    # Water keeps a thing's masses and loses its leaves, which would be specks.
    wet = slice(int(is_water.any(1).argmax()), None)
    image[wet] = median_filter(image[wet], (1, MASSING), mode="wrap" if view.tiles else "nearest")
    return image


def add_reflected_ramps(table: RampTable, stain: float) -> int:
    """Adds every ramp again as water reflects it. Gives what to add to a shade to reflect it."""
    if table.palette is None:
        colour, tint = TINT_COLOUR, TINT
    else:
        colour, tint = PALETTE_TINT_COLOUR, PALETTE_TINT
    water = table.colours(PixelMaterial(mixed(colour, PEAT_COLOUR, stain)), 0.0)[TINT_STEP] / 255
    dimmed = np.array(table.ramps)[:, REFLECTED_STEPS] / 255
    return table.add(to_bytes(blend(dimmed, water, tint)))
