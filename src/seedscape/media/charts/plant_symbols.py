"""A plant or rock from above, as a landscape plan draws it: an inked outline round a soft wash.

Lengths are in the sheet's units, of which `scale` make a metre.
"""

from functools import lru_cache

import numpy as np
from scipy.spatial import ConvexHull

from seedscape.basics.arrays import Floats, blend
from seedscape.basics.chance import Stream
from seedscape.basics.colour import encode, mixed, ramp, to_hex
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import TWIG
from seedscape.media.charts.drawing import PAPER, Fill, Shape, Stroke, Symbol, closed

# The line, the shade and the light: places on a colour's ramp, and how far each fades to paper.
TONES, FADES = (0.24, 0.52, 0.7), (0.16, 0.3, 0.36)
LINE_WIDTH, WIDE_ENOUGH = 0.6, 6  # Anything of a smaller radius has a thinner line.
# A crown's edge has so many lobes for the root of its radius, each with these depths: in leaf, and
# in needles. Its own clumps move the edge by no more than a fraction of the radius.
LOBES, LOBE_DEPTH, NEEDLE_DEPTH, UNEVENNESS = 2.9, 0.15, 0.24, 0.24
LIT_SIZE, LIT_SHIFT = 0.76, -0.12  # the lit part, as fractions of the radius
SMALLEST_DETAILED = 16  # A crown of this radius has lobes within it too.
FROND_WIDTH, MOST_BOUGHS, TWIG_HAZE = 0.13, 90, 0.4  # the last is a bare crown's opacity


def plant_tones(asset: Asset) -> tuple[str, ...]:
    """From its leaves or flowers, or else its body, or else its twigs."""
    body = asset.shells.paint.ravel()[: 0 if len(asset.limbs[0]) else 1]
    paints = np.concatenate([asset.clumps.paint[:1], asset.blades.tip_paint[-1:], body, [TWIG]])
    return _tones(asset.palette[int(paints[0])])


@lru_cache(maxsize=256)
def _tones(colour: str) -> tuple[str, ...]:
    tones = zip(encode(ramp(colour, TONES)), FADES, strict=True)
    return tuple(mixed(to_hex(tone), PAPER, fade) for tone, fade in tones)


def plant_symbol(asset: Asset, scale: float, zoom: float) -> tuple[Symbol, list[Floats]]:
    """Its shapes, and the outline that casts its shadow."""
    (line, shade, light), radius = plant_tones(asset), asset.width / 2 * scale
    width = LINE_WIDTH * min(radius / WIDE_ENOUGH, 1)
    if asset.has_fronds:
        leaves = _fronds(asset, scale)
        pens = (
            Stroke(leaves, line, width * 1.6),
            Fill(leaves[::2], shade),
            Fill(leaves[1::2], light),
        )
        return pens, leaves
    if len(asset.shells.points) and not len(asset.clumps.centre):
        corners = asset.shells.points.reshape(-1, 3)[:, ::2] * scale
        edge = closed(corners[ConvexHull(corners, qhull_options="QJ").vertices])
    elif asset.is_woody and not (len(asset.clumps.centre) or len(asset.blades[0])):
        boughs = list(asset.limbs.points[:MOST_BOUGHS, :, ::2] * scale)
        haze = Fill([_crown(asset, radius, scale, zoom)], light, TWIG_HAZE)
        return [haze, Stroke(boughs, line, width * 0.7), Stroke(boughs[:8], line, width * 1.4)], []
    else:
        edge = _crown(asset, radius, scale, zoom)
    lit = edge * LIT_SIZE + radius * LIT_SHIFT
    shapes: list[Shape] = [Fill([edge], shade), Fill([lit], light), Stroke([edge], line, width)]
    if radius > SMALLEST_DETAILED and not asset.is_rock:
        arcs = [*np.array_split(lit[::-1, ::-1] * 0.82, 7)[::2], *np.array_split(lit * 0.4, 4)[::2]]
        shapes.append(Stroke([arc for arc in arcs if len(arc) > 1], line, width, 0.45))
    return shapes, [edge]


def _crown(asset: Asset, radius: float, scale: float, zoom: float) -> Floats:
    """Scalloped if it is in leaf, and a star if it has needles."""
    has_needles = asset.mark in ("needle", "scale")
    lobes = max(round(LOBES * radius**0.5 * (1 + has_needles)), 5)
    steps = 2 if has_needles else int(np.clip(radius * zoom / lobes * 2.4, 3, 12))
    shares = blend(0.6, 1.4, Stream(asset.seed, "lobes").uniform(lobes)).repeat(steps)
    angles = (shares.cumsum() - shares) / shares.sum() * 2 * np.pi
    toward = np.stack([np.cos(angles), np.sin(angles)], 1)
    reach = np.full(len(angles), radius)
    if len(asset.clumps.centre):
        extents = (toward @ asset.clumps.centre[:, ::2].T + asset.clumps.radius).max(1) * scale
        reach = extents.clip(radius * (1 - UNEVENNESS), radius)
    swell = np.abs(np.sin(np.arange(len(angles)) * np.pi / steps))
    depth = NEEDLE_DEPTH if has_needles else LOBE_DEPTH
    depth *= min(SMALLEST_DETAILED / radius, 1) ** 0.4
    return closed(toward * (reach * (1 - depth * (1 - swell)))[:, None])


def _fronds(asset: Asset, scale: float) -> list[Floats]:
    """A pointed leaf along each rib."""
    ribs = asset.limbs.points[1:, :, ::2] * scale
    across = (ribs[:, -1] - ribs[:, 0])[:, None, ::-1] * (-1, 1) * FROND_WIDTH
    across = across * np.sin(np.linspace(0, np.pi, ribs.shape[1]))[:, None]
    return list(np.concatenate([ribs + across, (ribs - across)[:, ::-1]], 1))
