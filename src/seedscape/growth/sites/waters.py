"""Rivers, lakes and the sea: the ground that they cut, and their water as grids.

The ground is always cut afresh from the uncut land, so water that moves leaves no scar.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, clamp, sine_cosine, smoothstep
from seedscape.basics.curves import distances_along, shares_along, sideways
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, far_corner, resized, sample_at
from seedscape.growth.land.lines import cells_near, cut_valley
from seedscape.growth.sites.channels import Channel, plan_channels
from seedscape.growth.sites.ground import report_sea, sea_level
from seedscape.growth.sites.levels import BANK_CELLS, Footprint, footprint, water_levels
from seedscape.recipes.site import Site

# The slopes of the surface at which water starts to break, and is a full fall.
CALM_SLOPE, FALL_SLOPE = 0.05, 0.6
# Even under level water the bed falls by this much to a metre.
BED_SLOPE = 2e-4
# No other cut may take a channel's banks: they stand as a spur with sides this steep.
SPUR_SLOPE, SPUR_CELLS = 1.0, 9
VALLEY_SPREAD = 3.6  # metres to each side, for each metre of cut
MOST_CUT = 3_000_000_000  # cells
CALM_SPEED, FALL_SPEED = 0.7, 3.0  # metres a second


@dataclass(frozen=True)
class Course:
    """A river as samples from source to mouth, in metres."""

    points: Floats  # (samples, 2)
    width: Floats
    bed: Floats
    surface: Floats
    fall: Floats  # 0 on calm water, 1 on a full fall
    seed: int


class Basin(NamedTuple):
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


@dataclass(frozen=True)
class Waters:
    rivers: tuple[Course, ...]
    lakes: tuple[Basin, ...]
    waterfalls: tuple[Waterfall, ...]
    water: Floats  # the height of the surface, NaN where the ground is dry
    flow: Floats  # (rows, columns, 3): metres a second east and south, and how broken it is

    @cached_property
    def speed(self) -> Floats:
        """Roughly: the flow east and the flow south, added."""
        return np.abs(self.flow[..., 0]) + np.abs(self.flow[..., 1])


def cut_waters(site: Site, uncut: Floats, cell: float) -> tuple[Floats, Waters]:
    report_sea(site, uncut)
    channels, sea = plan_channels(site, uncut, cell), sea_level(site)
    _refuse_too_much(
        sum(
            cells_near(uncut.shape, cell, each.points, each.width / 2 + SPUR_CELLS * cell)
            for each in channels
        )
    )
    prints = [footprint(channel, uncut.shape, cell, SPUR_CELLS * cell) for channel in channels]
    levels = water_levels(channels, prints, uncut, cell, sea)
    courses = [_course(*pair, uncut, cell) for pair in zip(channels, levels, strict=True)]

    ground = _with_valleys(site, channels, levels, uncut, cell).ravel()
    water, floor = np.where(uncut < sea, sea, np.nan).ravel(), np.full(ground.shape, np.inf)
    for cells, course in zip(prints, courses, strict=True):
        level, inside = cells.values(course.surface), cells.gap < 0
        bank = (
            level
            + 0.2 * clamp(cells.gap, 0, 1.2)
            - np.maximum(cells.gap - cell * (BANK_CELLS + 1), 0) * SPUR_SLOPE
        )
        ground[cells.cells] = np.maximum(
            ground[cells.cells], np.minimum(bank, uncut.flat[cells.cells])
        )
        # The section is a parabola, at full depth well before a narrowed channel's middle.
        inward = clamp(-cells.gap / (cells.values(course.width) * 0.35))
        section = level - (level - cells.values(course.bed)) * inward * (2 - inward)
        wet = cells.cells[inside]
        floor[wet], water[wet] = (
            np.minimum(floor[wet], section[inside]),
            np.fmin(water[wet], level[inside]),
        )
    height = np.minimum(ground, floor).astype(np.float32).reshape(uncut.shape)
    surface = water.astype(np.float32).reshape(uncut.shape)
    surface[~(surface > height)] = np.nan

    rivers = tuple(courses[: len(site.rivers)])
    lakes = tuple(
        Basin(lake.at, lake.radius, float(course.surface[0]), course.seed)
        for lake, course in zip(site.lakes, courses[len(rivers) :], strict=True)
    )
    falls = tuple(fall for river in rivers for fall in _waterfalls(river))
    return height, Waters(
        rivers, lakes, falls, surface, _flow(channels, prints, courses, uncut < sea, cell)
    )


def _refuse_too_much(cells: float) -> None:
    if cells > MOST_CUT:
        raise SeedscapeError(
            f"rivers and lakes: their steps would cut {cells:,.0f} cells in all; the limit is"
            f" {MOST_CUT:,}. Make them shorter or narrower, or lower land.cells."
        )


def _course(channel: Channel, level: Floats, uncut: Floats, cell: float) -> Course:
    along = distances_along(channel.points)
    bed = level - channel.depth
    if not channel.is_lake:
        bed = np.minimum.accumulate(np.minimum(bed, sample_at(uncut, channel.points, cell)))
        bed -= (
            along * min(BED_SLOPE, channel.depth / (along[-1] + 1))
            + (np.arange(len(bed)) + 1) * 2e-6
        )
    fall = smoothstep(
        CALM_SLOPE, FALL_SLOPE, -np.gradient(level) / np.maximum(np.gradient(along), 1e-6)
    )
    return Course(channel.points, channel.width, bed, level, fall, channel.seed)


def _with_valleys(
    site: Site, channels: list[Channel], levels: list[Floats], uncut: Floats, cell: float
) -> Floats:
    ground = uncut.copy()
    if not channels:
        return ground
    east, south = far_corner(uncut, cell) / 45
    x, y = np.meshgrid(shares_along(129) * min(east, 24), shares_along(129) * min(south, 24))
    rough = resized(smoothstep(-0.35, 0.45, fractal(site.seed, "banks", x, y, 3)), uncut.shape)
    cuts = []
    for channel, level in zip(channels, levels, strict=True):
        half = channel.width / 2
        # The cut must be as deep as the higher bank stands above the water.
        out = sideways(channel.points) * (half + channel.bar + cell)[:, None]
        rims = [channel.points + out * side for side in (-1, -0.5, 0.5, 1)]
        if channel.is_lake:
            rims += [
                channel.points + turn * half[:, None]
                for turn in sine_cosine(np.arange(0.0, 360, 20)).T
            ]
        depth = (
            np.maximum(
                blurred(np.max([sample_at(uncut, rim, cell) for rim in rims], 0) - level, 4), 0
            )
            + 0.4
        )
        samples = np.column_stack([level, half, depth, depth * VALLEY_SPREAD + 5 + cell * 2])
        # A valley is far wider than the steps of its river, so it needs only some of them.
        some = np.flatnonzero(
            (np.arange(len(level)) % 3 == 0) | (np.abs(np.diff(level, append=-np.inf)) > cell * 0.2)
        )
        cuts.append((channel.points[some], samples[some], channel.bar))
    _refuse_too_much(
        sum(
            cells_near(uncut.shape, cell, line, each[:, 1] + each[:, 3] + bar)
            for line, each, bar in cuts
        )
    )
    for cut in cuts:
        cut_valley(ground, uncut, cell, *cut, rough)
    return ground


def _flow(
    channels: list[Channel],
    prints: list[Footprint],
    courses: list[Course],
    sea: np.ndarray,
    cell: float,
) -> Floats:
    """Where waters overlap their flows are blended, so that a junction has no seam."""
    flow = np.zeros((sea.size, 3), np.float32)
    weights = sea.ravel() * np.float32(6) + np.float32(1e-6)
    for channel, cells, course in zip(channels, prints, courses, strict=True):
        weight = smoothstep(SPUR_CELLS * cell / 2, -course.width[-1] * 0.3, cells.gap) + 1e-4
        if channel.is_lake:  # Still water drowns the current of a river that runs through it.
            weights[cells.cells] += smoothstep(0, -course.width[-1] * 0.2, cells.gap) * 9 + 1e-4
            continue
        # A fall's foam lasts some way below it.
        fading = distances_along(course.points) / (course.width[-1] * 1.3)
        churn = np.maximum.accumulate(course.fall * 0.62 + fading) - fading
        speed = CALM_SPEED + (FALL_SPEED - CALM_SPEED) * course.fall
        ahead = sideways(course.points)[:, ::-1] * (1, -1) * speed[:, None]
        flow[cells.cells] += (
            cells.values(np.column_stack([ahead, np.maximum(course.fall, churn)])) * weight[:, None]
        )
        weights[cells.cells] += weight
    return (flow / weights[:, None]).reshape(*sea.shape, 3)


def _waterfalls(river: Course) -> list[Waterfall]:
    """Each run of samples that are more than half falling is one fall."""
    edges = np.flatnonzero(np.diff(river.fall > 0.5, prepend=False, append=False)).reshape(-1, 2)
    falls = []
    for first, after in edges.tolist():
        lip, middle, foot = max(first - 1, 0), (first + after) // 2, min(after, len(river.fall) - 1)
        top, bottom = ((*river.points[at].tolist(), float(river.surface[at])) for at in (lip, foot))
        x, y = river.points[middle].tolist()
        falls.append(Waterfall((x, y), top[2] - bottom[2], float(river.width[middle]), top, bottom))
    return falls
