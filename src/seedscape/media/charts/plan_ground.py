"""A plan's ground and water: flat tints of its cover under a hillshade, and bands of depth."""

import numpy as np

from seedscape.basics.arrays import Bytes, Floats
from seedscape.basics.colour import mixed, srgb
from seedscape.basics.kernels import kernel
from seedscape.basics.looks import SNOW, WATER
from seedscape.growth.land.grids import blurred, resized
from seedscape.growth.sites.cover import ground_cover
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.charts.amplify import hillshaded, resampled
from seedscape.media.charts.drawing import PAPER, Fill, Mark, Picture, Stroke
from seedscape.media.charts.lines import rings_round
from seedscape.media.charts.view import View

# The cover is sampled about once in so many pixels, within bounds on the samples the longer way.
COVER_PIXELS, COVER_SAMPLES = 3.6, (257, 1537)
SHARPEST = 0.6  # A cover's edge is sharpened by this much for each pixel to a sample.
# How far colours are blended: the summit's grass toward UPLAND, and all toward the paper.
UPLAND, UPLAND_TINT, GRASS_TINT, BARE_TINT = "#efe5bb", 0.55, 0.56, 0.48
HILLSHADE_GAIN = 0.17
GENTLEST_SHADED = 0.04  # a slope; on land flatter than this, shading fades

# Water is paler on paper, so that marks show on it.
SHALLOW, DEEP = mixed(WATER.shallow, WATER.foam, 0.62), mixed(WATER.deep, WATER.foam, 0.42)
DEPTHS = (0, 0.45, 1.0, 2.0, 3.5, 6.0)  # metres at which each band starts
FOAM_LEVELS, ICE = (0.5, 0.75), "#e3eff3"
SHORE, SHORE_WIDTH = "#3c6f86", 1.1


def ground(site: GrownSite, view: View) -> Picture:
    longest = np.clip(max(view.whole) * view.scale * view.zoom / COVER_PIXELS, *COVER_SAMPLES)
    shape = tuple(max(round(longest * side / max(view.whole)), 3) for side in view.whole[::-1])
    look, (south, east) = site.recipe.ground, site.gradients
    # Slopes are scaled to this land's own.
    gain = HILLSHADE_GAIN / max(float(np.std(east + south)), GENTLEST_SHADED)
    rise = (site.height - site.height.min()) / (np.ptp(site.height) + 1e-6)
    grids = [resized(each, shape) for each in (east * gain, south * gain, rise * UPLAND_TINT)]
    patch = view.patch(np.dstack([*grids, *ground_cover(site, shape)]).astype(np.float32), True)
    grass = SNOW if site.has_snow else mixed(look.grass, look.dry_grass, look.dryness)
    bare = (look.rock, look.gravel, look.mud, look.sand)
    tints = [mixed(grass, PAPER, GRASS_TINT * (not site.has_snow))]
    tints += [*(mixed(each, PAPER, BARE_TINT) for each in bare), SNOW]
    palette = np.array([*map(srgb, tints), srgb(SNOW if site.has_snow else UPLAND)], np.float32)
    sharpness = max(patch.step[0] * view.zoom * SHARPEST, 1.0)

    def paint(x: Floats, y: Floats) -> Bytes:
        fields = resampled(patch.values, *patch.indices(x, y))
        return hillshaded(_tinted(fields, palette, sharpness))

    return Picture(paint, view.box)


@kernel
def _tinted(fields: Floats, palette: Floats, sharpness: float) -> Floats:
    """From slopes, height and covers to slopes and colour. Only the covers that are nearly the
    greatest count, which keeps their edges crisp however much they are enlarged."""
    tinted = np.empty((len(fields), fields.shape[1], 5), np.float32)
    for row in range(len(fields)):
        for column in range(fields.shape[1]):
            greatest, total, red, green, blue = 0.0, 0.0, 0.0, 0.0, 0.0
            for cover in range(len(palette) - 1):
                greatest = max(greatest, fields[row, column, 3 + cover])
            for cover in range(len(palette) - 1):
                fraction = fields[row, column, 3 + cover]
                weight = fraction * (1 - (greatest - fraction) * sharpness)
                if weight > 0:
                    upland = weight * fields[row, column, 2] * (cover == 0)
                    total += weight
                    red += palette[cover, 0] * (weight - upland) + palette[-1, 0] * upland
                    green += palette[cover, 1] * (weight - upland) + palette[-1, 1] * upland
                    blue += palette[cover, 2] * (weight - upland) + palette[-1, 2] * upland
            tinted[row, column, 0], tinted[row, column, 1] = (
                fields[row, column, 0],
                fields[row, column, 1],
            )
            tinted[row, column, 2], tinted[row, column, 3] = red / total, green / total
            tinted[row, column, 4] = blue / total
    return tinted


def water(site: GrownSite, view: View) -> tuple[list[Mark], Stroke]:
    """What lies within the shore, and the shore."""
    depth = view.patch(site.depth, True)
    shore = rings_round(depth, 0, view.zoom)
    smooth = depth._replace(values=blurred(depth.values))
    bands = [shore, *(rings_round(smooth, level, view.zoom) for level in DEPTHS[1:])]
    marks: list[Mark] = [
        Fill(rings, mixed(SHALLOW, DEEP, index / (len(DEPTHS) - 1)))
        for index, rings in enumerate(bands)
    ]
    foam = view.patch(site.waters.foam, True)
    marks += [Fill(rings_round(foam, level, view.zoom), "#ffffff", 0.5) for level in FOAM_LEVELS]
    if site.has_snow:
        marks.append(Fill(rings_round(view.patch(site.ice, True), 0.5, view.zoom), ICE, 0.85))
    return marks, Stroke(shore, SHORE, SHORE_WIDTH)
