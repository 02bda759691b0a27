"""A building, ship, wall or bridge from above: its roofs and decks, inside a dark casing.

Lengths are in the sheet's units, of which `scale` make a metre.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from seedscape.basics.arrays import Floats, blend, cross
from seedscape.basics.colour import encode, mixed, ramp, to_hex
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.panels import UNITS, Finish
from seedscape.media.charts.drawing import PAPER, Fill, Shape, Stroke, Symbol, closed

CASING, CASING_WIDTH = "#3a2f28", 1.5
SEAM_WIDTH, SEAM_OPACITY, SMALLEST_SEAMED = 0.4, 0.55, 14  # the last is a panel's area
SMALLEST_PANEL = 0.5  # its area
TONES, PAPER_TINT = (0.42, 0.6, 0.76), 0.14  # shaded, level and lit, as places on a colour's ramp
LIT_SLOPE = 0.12
# A solid is left out, as a mast or rail is, if it is narrower than this beside its asset's widest.
THINNEST_SOLID = 0.25
WIDE_ENOUGH = 14  # A narrower thing has a thinner casing.

# The courses of a roof or deck are ruled no closer than this, on panels of so great an area.
CLOSEST_COURSES, SMALLEST_RULED, COURSE_WIDTH, COURSE_OPACITY = 2.4, 40, 0.35, 0.3
ALONG_V = (Finish.BOARDS, Finish.TILES, Finish.THATCH, Finish.CLOTH)  # The others run along U.
UNRULED = (Finish.PLAIN, Finish.PLASTER, Finish.TURF)


class Face(NamedTuple):
    ring: Floats
    fill: str
    courses: list[Floats]


def built_tone(asset: Asset) -> str:
    """That of its largest panel, or else of its widest solid."""
    if asset.has_panels:
        return _tones(asset.palette[asset.panels.paint[_areas_from_above(asset).argmax()]])[1]
    return _tones(max(asset.solids, key=lambda solid: solid.wide).colour)[1]


def built_symbol(asset: Asset, scale: float, turn: float) -> tuple[Symbol, list[Floats]]:
    """As it is lit when it has been turned so far clockwise; and its outline."""
    faces = [*_solids(asset, scale), *_panels(asset, scale, turn)]
    outline, weight = [face.ring for face in faces], min(asset.width * scale / WIDE_ENOUGH, 1)
    shapes: list[Shape] = [Stroke(outline, CASING, CASING_WIDTH * weight)]
    for fill, grouped in groupby(faces, lambda face: face.fill):
        run = list(grouped)
        rings = [face.ring for face in run]
        shapes.append(Fill(rings, fill))
        if courses := [line for face in run for line in face.courses]:
            shapes.append(Stroke(courses, CASING, COURSE_WIDTH, COURSE_OPACITY))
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
            hull = closed(corners[ConvexHull(corners).vertices[::-1]])
            yield Face(hull, _tones(solid.colour)[1], [])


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
    for ring, panel, tone in zip(rings, shown.tolist(), tones.tolist(), strict=True):
        finish = Finish(panels.finish[panel])
        is_ruled = areas[panel] > SMALLEST_RULED and finish not in UNRULED
        courses = _courses(ring, panels.uv[panel], finish, scale) if is_ruled else []
        yield Face(ring, _tones(asset.palette[panels.paint[panel]])[tone], courses)


def _courses(ring: Floats, uv: Floats, finish: Finish, scale: float) -> list[Floats]:
    """Lines across a panel, wherever U or V passes a whole number of its finish's courses."""
    axis = int(finish not in ALONG_V)
    gap = UNITS[finish][axis] * math.ceil(CLOSEST_COURSES / scale / UNITS[finish][axis])
    counts = closed(uv)[:, axis] / gap + 0.5
    levels = np.arange(np.ceil(counts.min()), counts.max())[:, None]
    # A line enters a convex panel by one edge and leaves by another.
    level, edge = np.nonzero((counts[:-1] <= levels) != (counts[1:] <= levels))
    along = (levels[level, 0] - counts[edge]) / (counts[edge + 1] - counts[edge])
    return list(blend(ring[edge], ring[edge + 1], along[:, None]).reshape(-1, 2, 2))
