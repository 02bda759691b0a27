"""A building, ship, wall or bridge from above: its roofs and decks, inside a dark casing.

Lengths are in the sheet's units, of which `scale` make a metre.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import numpy as np
from scipy.spatial import ConvexHull

from seedscape.basics.arrays import Floats, cross
from seedscape.basics.colour import encode, mixed, ramp, to_hex
from seedscape.growth.assets.asset import Asset
from seedscape.media.charts.drawing import PAPER, Fill, Shape, Stroke, Symbol, closed

CASING, CASING_WIDTH = "#3a2f28", 1.5
SEAM_WIDTH, SEAM_OPACITY, SMALLEST_SEAMED = 0.4, 0.55, 14  # the last is a panel's area
SMALLEST_PANEL = 0.5  # its area
TONES, PAPER_TINT = (0.42, 0.6, 0.76), 0.14  # shaded, level and lit, as places on a colour's ramp
LIT_SLOPE = 0.12
# A solid is left out, as a mast or rail is, if it is narrower than this beside its asset's widest.
THINNEST_SOLID = 0.25
WIDE_ENOUGH = 14  # A narrower thing has a thinner casing.

Face = tuple[Floats, str]  # an outline and its fill


def built_tone(asset: Asset) -> str:
    """That of its largest panel, or else of its widest solid."""
    if asset.has_panels:
        return _tones(asset.palette[asset.panels.paint[_areas_from_above(asset).argmax()]])[1]
    return _tones(max(asset.solids, key=lambda solid: solid.wide).colour)[1]


def built_symbol(asset: Asset, scale: float, turn: float) -> tuple[Symbol, list[Floats]]:
    """As it is lit when it has been turned so far clockwise; and its outline."""
    faces = [*_solids(asset, scale), *_panels(asset, scale, turn)]
    outline, weight = [ring for ring, _ in faces], min(asset.width * scale / WIDE_ENOUGH, 1)
    shapes: list[Shape] = [Stroke(outline, CASING, CASING_WIDTH * weight)]
    for fill, run in groupby(faces, lambda face: face[1]):
        rings = [ring for ring, _ in run]
        shapes.append(Fill(rings, fill))
        if seamed := [ring for ring in rings if _area(ring) > SMALLEST_SEAMED]:
            shapes.append(Stroke(seamed, CASING, SEAM_WIDTH, SEAM_OPACITY))
    return shapes, outline


@lru_cache(maxsize=256)
def _tones(colour: str) -> tuple[str, ...]:
    return tuple(mixed(to_hex(tone), PAPER, PAPER_TINT) for tone in encode(ramp(colour, TONES)))


def _area(ring: Floats) -> float:
    return abs(float(ring[1:, 0] @ ring[:-1, 1] - ring[:-1, 0] @ ring[1:, 1])) / 2


def _solids(asset: Asset, scale: float) -> Iterator[Face]:
    """The convex hull of each, the lowest first."""
    thinnest = max((solid.wide for solid in asset.solids), default=0) * THINNEST_SOLID
    pairs = zip(asset.solids, asset.solid_meshes, strict=True)
    for solid, mesh in sorted(pairs, key=lambda pair: pair[1].points[:, 1].max()):
        if solid.wide >= thinnest:
            corners = mesh.points[:, ::2] * scale
            # It runs the same way round as the panels, or their shadows would cancel.
            yield closed(corners[ConvexHull(corners).vertices[::-1]]), _tones(solid.colour)[1]


def _areas_from_above(asset: Asset) -> Floats:
    """Of its panels. Those that face down have less than none."""
    corners = asset.panels.corners
    return cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])[:, 1] / 2


def _panels(asset: Asset, scale: float, turn: float) -> Iterator[Face]:
    """Those that face up, the lowest first."""
    panels, areas = asset.panels, _areas_from_above(asset) * scale * scale
    shown = np.flatnonzero(areas > min(SMALLEST_PANEL, areas.max(initial=0) / 4))
    shown = shown[np.argsort(panels.corners[shown, :, 1].mean(1), kind="stable")]
    sun = math.radians(225 - turn)
    light = panels.normals[shown, 0, ::2] @ (math.cos(sun), math.sin(sun))
    tones = 1 + (light > LIT_SLOPE).astype(int) - (light < -LIT_SLOPE)
    rings = panels.corners[shown][:, [0, 1, 2, 3, 0], ::2] * scale
    for ring, paint, tone in zip(rings, panels.paint[shown].tolist(), tones.tolist(), strict=True):
        yield ring, _tones(asset.palette[paint])[tone]
