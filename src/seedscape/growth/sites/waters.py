"""Rivers, lakes and the sea: the ground that they cut, and their water as grids.

Each channel is planned (channels.py) and given its level (levels.py). Then its valley, banks and
bed are cut. The cut is always made afresh in the uncut land, so water that moves leaves no scar.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Flags, Floats, clamp, runs_of, smoothstep
from seedscape.basics.curves import distances_along, sideways
from seedscape.basics.threads import beside
from seedscape.growth.land.lines import cells_near
from seedscape.growth.sites.channels import plan_channels
from seedscape.growth.sites.ground import Heightfield
from seedscape.growth.sites.levels import BANK_CELLS, Course, rasterised, settle_courses
from seedscape.growth.sites.valleys import refuse_too_much_cutting, with_valleys
from seedscape.recipes.site import Site

FAR = 1e6  # metres from water, where there is none
# No other cut may take a channel's banks: they stand as a spur with sides this steep.
SPUR_SLOPE, SPUR_CELLS = 1.0, 9
BANK_SLOPE, BANK_WIDTH = 0.2, 1.2  # a bank rises from the water at this slope, for so many metres
FULL_DEPTH = 0.35  # how far in from the edge the bed reaches full depth, as a fraction of the width

CALM_SPEED, FALL_SPEED = 0.7, 3.0  # metres a second
# The foam that a full fall leaves below it. That fades by 1 in so many of the river's widths.
FOAM_BELOW_FALL, FOAM_WIDTHS = 0.62, 1.3
# Where waters overlap, a river's current has a weight of 1, and still water has these.
SEA_WEIGHT, LAKE_WEIGHT = 6, 9
# How far in from its edge each has its full weight, as a fraction of its width.
RIVER_BLEND, LAKE_BLEND = 0.3, 0.2


class Basin(NamedTuple):
    """A lake, as it was filled."""

    at: tuple[float, float]
    radius: float
    level: float
    seed: int


class Waterfall(NamedTuple):
    at: tuple[float, float]  # its middle
    height: float
    width: float
    top: tuple[float, ...]  # x, y and the water's level at its lip
    foot: tuple[float, ...]


class NearestWater(NamedTuple):
    shore: Floats  # the signed distance to the water's edge in metres, negative in the water
    level: Floats


@dataclass(frozen=True)
class Waters:
    rivers: tuple[Course, ...]
    lakes: tuple[Basin, ...]
    sea_level: float  # minus infinity where there is no sea
    cell: float
    water: Floats  # the height of the surface, NaN where the ground is dry
    flow: Floats  # (rows, columns, 3): metres a second east and south, and foam

    @cached_property
    def waterfalls(self) -> tuple[Waterfall, ...]:
        return tuple(fall for river in self.rivers for fall in _waterfalls(river))

    @property
    def bar_width(self) -> float:
        """Of the widest gravel bars, in metres."""
        return max((river.bar_width for river in self.rivers), default=0)

    @property
    def foam(self) -> Floats:
        """How broken the water is, 0..1."""
        return self.flow[..., 2]

    @cached_property
    def speed(self) -> Floats:
        """Roughly: the flow east and the flow south, added."""
        return np.abs(self.flow[..., 0]) + np.abs(self.flow[..., 1])

    @cached_property
    def wet(self) -> Flags:
        return ~np.isnan(self.water)

    @cached_property
    def nearest(self) -> NearestWater:
        """By a Euclidean distance transform from each side of the edge."""
        if not self.wet.any():
            return NearestWater(np.full_like(self.water, FAR), self.water)
        from_land = beside(lambda: FAR if self.wet.all() else distance_transform_edt(self.wet))
        inland, (row, column) = distance_transform_edt(~self.wet, return_indices=True)
        shore = np.where(self.wet, 0.5 - from_land(), inland - 0.5) * self.cell
        return NearestWater(shore.astype(np.float32), self.water[row, column])


def cut_waters(site: Site, land: Heightfield) -> tuple[Floats, Waters]:
    """The heights of the cut ground, and the water on it."""
    shape, cell = land.heights.shape, land.cell
    channels, margin = plan_channels(site, land), SPUR_CELLS * cell
    refuse_too_much_cutting(
        sum(cells_near(shape, cell, each.points, each.width / 2 + margin) for each in channels)
    )
    rasters = [rasterised(channel, shape, cell, margin) for channel in channels]
    courses = settle_courses(channels, rasters, land)
    height, surface = _with_beds(with_valleys(site.seed, courses, land), courses, land)

    rivers = tuple(courses[: len(site.rivers)])
    lakes = tuple(
        Basin(lake.at, lake.radius, float(course.surface[0]), course.seed)
        for lake, course in zip(site.lakes, courses[len(rivers) :], strict=True)
    )
    return height, Waters(rivers, lakes, land.sea_level, cell, surface, _flow(courses, land))


def _with_beds(valleys: Floats, courses: list[Course], land: Heightfield) -> tuple[Floats, Floats]:
    """The ground with banks and beds, and the water's surface."""
    uncut, cell, sea = land
    ground, floor = valleys.ravel(), np.full(uncut.size, np.inf)
    water = np.where(uncut < sea, sea, np.nan).ravel()
    for course in courses:
        raster = course.raster
        cells, gap, level = raster.cells, raster.gap, raster.values(course.surface)
        behind_bank = np.maximum(gap - cell * (BANK_CELLS + 1), 0)
        bank = level + BANK_SLOPE * clamp(gap, 0, BANK_WIDTH) - behind_bank * SPUR_SLOPE
        ground[cells] = np.maximum(ground[cells], np.minimum(bank, uncut.flat[cells]))
        # The section is a parabola, at full depth well before a narrowed channel's middle.
        inward = clamp(-gap / (raster.values(course.width) * FULL_DEPTH))
        section = level - (level - raster.values(course.bed)) * inward * (2 - inward)
        is_wet = gap < 0
        wet = cells[is_wet]
        floor[wet] = np.minimum(floor[wet], section[is_wet])
        water[wet] = np.fmin(water[wet], level[is_wet])
    height = np.minimum(ground, floor).astype(np.float32).reshape(uncut.shape)
    surface = water.astype(np.float32).reshape(uncut.shape)
    surface[~(surface > height)] = np.nan
    return height, surface


def _flow(courses: list[Course], land: Heightfield) -> Floats:
    """A weighted mean of the flows of all waters near each cell, so that a junction has no seam."""
    is_sea = land.heights < land.sea_level
    flow = np.zeros((is_sea.size, 3), np.float32)
    weights = np.where(is_sea.ravel(), np.float32(SEA_WEIGHT), np.float32(0)) + np.float32(1e-6)
    for course in courses:
        raster, width = course.raster, course.width[-1]
        if course.is_lake:  # Still water drowns the current of a river that runs through it.
            weights[raster.cells] += (
                smoothstep(0, -width * LAKE_BLEND, raster.gap) * LAKE_WEIGHT + 1e-4
            )
            continue
        weight = smoothstep(SPUR_CELLS * land.cell / 2, -width * RIVER_BLEND, raster.gap) + 1e-4
        # A running maximum on a slope, which makes each fall's foam fade evenly downstream.
        fading = distances_along(course.points) / (width * FOAM_WIDTHS)
        wake = np.maximum.accumulate(course.fall * FOAM_BELOW_FALL + fading) - fading
        speed = CALM_SPEED + (FALL_SPEED - CALM_SPEED) * course.fall
        velocity = sideways(course.points)[:, ::-1] * (1, -1) * speed[:, None]
        own = raster.values(np.column_stack([velocity, np.maximum(course.fall, wake)]))
        flow[raster.cells] += own * weight[:, None]
        weights[raster.cells] += weight
    return (flow / weights[:, None]).reshape(*is_sea.shape, 3)


def _waterfalls(river: Course) -> list[Waterfall]:
    """Each run of samples that are more than half falling is one fall."""
    edges = runs_of(river.fall > 0.5)
    falls = []
    for first, after in edges.tolist():
        lip, middle, foot = max(first - 1, 0), (first + after) // 2, min(after, len(river.fall) - 1)
        top, bottom = ((*river.points[at].tolist(), float(river.surface[at])) for at in (lip, foot))
        x, y = river.points[middle].tolist()
        falls.append(Waterfall((x, y), top[2] - bottom[2], float(river.width[middle]), top, bottom))
    return falls
