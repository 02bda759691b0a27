"""The sea chart's parchment, and the washes and ripples along its coasts."""

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Bytes, Floats, blend, smoothstep
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred
from seedscape.media.charts.amplify import resampled
from seedscape.media.charts.drawing import Fill, Mark, Picture, Stroke
from seedscape.media.charts.lines import rings_round
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.view import BLEED, Patch
from seedscape.media.charts.writers.raster import covered

SEPIA, PARCHMENT, LAND_TINT = "#46311f", "#ecdcb4", "#f7ecce"
SEA_TINT, SHORE_TINT, STAIN = "#e3dbba", "#adc3b2", "#b8975c"
LAND_OPACITY = 0.86  # The stains show through it a little.
RIPPLES = ((3.0, 0.62), (6.2, 0.42), (10.4, 0.27), (16, 0.14))  # distances offshore, and opacities
RIPPLE_WIDTH, STEP = 0.5, 1.5  # the second is the sheet's units between samples
STAIN_WIDTH, STAIN_STRENGTH, EDGE_WIDTH, EDGE_STAIN = 170, 0.24, 200, 0.3
WASH_WIDTH, WASH_STRENGTH = BLEED, 0.8
FINEST_PARCHMENT = 1.0  # pixels to a unit


def sea(projection: Projection) -> list[Mark]:
    _, _, width, height = projection.view.box
    bounds = -BLEED, -BLEED, width + BLEED, height + BLEED
    is_wet = ~covered(
        [Fill(projection.coast, ""), Stroke(projection.coast, "", STEP)], bounds, STEP
    )
    offshore = (
        np.full(is_wet.shape, 2.0 * BLEED) if is_wet.all() else distance_transform_edt(is_wet)
    )
    distances = blurred((offshore * STEP).astype(np.float32), 2)
    patch = Patch(distances, np.zeros(2), np.full(2, STEP / 2 - BLEED), np.full(2, STEP))
    ripples = (
        Stroke(rings_round(patch, out, projection.zoom / 2), SEPIA, RIPPLE_WIDTH, opacity)
        for out, opacity in RIPPLES
    )
    return [_parchment(projection, patch), *ripples]


def land(projection: Projection) -> list[Mark]:
    return [Fill(projection.coast, LAND_TINT, LAND_OPACITY)]


def _parchment(projection: Projection, offshore: Patch) -> Picture:
    """The sea, washed darker along its shores and stained toward the edges."""
    patch = offshore._replace(values=offshore.values[::2, ::2], step=offshore.step * 2)
    (rows, columns), (_, _, width, height) = patch.values.shape, projection.view.box
    x, y = (np.arange(count) * patch.step[0] - BLEED for count in (columns, rows))
    y = y[:, None]
    age = fractal(projection.seed, "parchment", x / STAIN_WIDTH, y / STAIN_WIDTH, 6, roughness=0.72)
    from_edge = np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))
    age = age * STAIN_STRENGTH + smoothstep(EDGE_WIDTH, -EDGE_WIDTH / 2, from_edge) * EDGE_STAIN
    wash = smoothstep(WASH_WIDTH, 0, patch.values) * (patch.values > 0) * WASH_STRENGTH
    colours = blend(srgb(SEA_TINT), srgb(SHORE_TINT), wash[..., None])
    fields = blend(colours, srgb(STAIN), age[..., None]).astype(np.float32)

    def paint(x: Floats, y: Floats) -> Bytes:
        return to_bytes(resampled(fields, *patch.indices(x, y)))

    return Picture(paint, projection.view.box, FINEST_PARCHMENT)
