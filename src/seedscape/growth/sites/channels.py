"""The plan of each river and lake: a line of samples, each with a width. Lengths are metres.

A river is a Catmull-Rom spline through its points, with two sine waves added for meanders. One that
has only a source first follows the land's drainage. A lake is a short, fat channel.
"""

from dataclasses import dataclass, replace

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, clamp, sine, sine_cosine
from seedscape.basics.chance import Seed, Stream, derive
from seedscape.basics.curves import (
    catmull_rom,
    distances_along,
    fractions_along,
    resample,
    sideways,
)
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.land.compass import span
from seedscape.growth.land.drainage import route
from seedscape.growth.land.grids import blurred, far_corner, sample_at
from seedscape.growth.sites.ground import Heightfield, refuse_off_land
from seedscape.recipes.site import Lake, River, Site

SOURCE_WIDTH = 0.6  # of the mouth's
NARROWEST = 3  # cells; a narrower channel could not be cut into the grid
SAMPLES_TO_A_WIDTH, LONGEST_STEP = 8, 4  # the last is in cells
MOST_SAMPLES = 60_000
JOINING = 2.0  # a mouth that ends within this many widths of other water is carried on into it

JOINED_WITHIN = 0.25  # of its width; a mouth this near the middle of other water is there already
MEANDER_WIDTHS = (8, 12)  # the range of a meander's wavelength
# As fractions of that: how far a river swings at a `wander` of 1, and how soon after each point.
MEANDER_SWING, MEANDER_EASING = 0.1, 0.4
SLOW_WAVE_FREQUENCY, SLOW_WAVE_SWING = 0.43, 0.6  # beside the main wave's

# A path down the drainage is blurred so many times, and then has a point every so many widths.
PATH_BLUR, PATH_STEP_WIDTHS = 8, 5
WATER_CHECK_STRIDE = 4  # cells of that path between looks for other water

# As fractions of a lake's radius: from its middle to each end of its line, and its width.
LAKE_STRETCH, LAKE_WIDTH = 0.14, 1.72


@dataclass(frozen=True)
class Channel:
    points: Floats  # (samples, 2), source first
    width: Floats
    depth: float
    bar_width: float  # of the gravel beside it
    is_lake: bool
    seed: int  # from its own recipe alone, so that no other water's coming or going changes it

    def gaps_to(self, place: Floats) -> Floats:
        """From the place to the edge of the water round each sample."""
        return span(self.points - place) - self.width / 2


def plan_channels(site: Site, land: Heightfield) -> list[Channel]:
    """The rivers, then the lakes, each in the recipe's order."""
    ground, cell = land.heights, land.cell
    refuse_off_land("lakes.{}.at", [lake.at for lake in site.lakes], ground, cell)
    lakes = [_lake(lake, site.seed, cell) for lake in site.lakes]
    lines = [_in_flow_order(river, index, land) for index, river in enumerate(site.rivers)]
    _refuse_too_long(site.rivers, lines, cell)

    rivers = {
        index: _river(site.rivers[index], line, site.seed, land)
        for index, line in enumerate(lines)
        if len(line) > 1
    }
    if sources := [index for index in range(len(lines)) if index not in rivers]:
        is_sea, drawn = ground < land.sea_level, [*rivers.values(), *lakes]
        downstream = route(ground, is_sea if is_sea.any() else None).downstream
        for index in sources:
            line = _downhill(site.rivers[index], lines[index][0], downstream, cell, drawn)
            if distances_along(line)[-1] < cell * NARROWEST:
                raise SeedscapeError(
                    f"rivers.{index}.points: from this source the water leaves the land at once."
                    " Move it inland, or add a second point."
                )
            rivers[index] = _river(site.rivers[index], line, site.seed, land)

    channels = []
    for index in range(len(lines)):
        others = [river for other, river in rivers.items() if other != index] + lakes
        channels.append(_joined(rivers[index], others, far_corner(ground, cell)))
    return channels + lakes


def _refuse_too_long(rivers: tuple[River, ...], lines: list[Floats], cell: float) -> None:
    pairs = zip(lines, rivers, strict=True)
    samples = sum(distances_along(line)[-1] / _step(river, cell) for line, river in pairs)
    if samples > MOST_SAMPLES:
        raise SeedscapeError(
            f"rivers: together they are {samples:,.0f} steps long; the limit is {MOST_SAMPLES:,}."
            " A step is an eighth of a river's width, but from 1 to 4 cells. Lower land.cells."
        )


def _step(river: River, cell: float) -> float:
    """Between its samples."""
    return max(cell, min(river.width / SAMPLES_TO_A_WIDTH, LONGEST_STEP * cell))


def _lake(lake: Lake, seed: Seed, cell: float) -> Channel:
    own_seed, radius = derive(seed, f"lake at {lake.at}"), max(lake.radius, cell * NARROWEST)
    long_way = sine_cosine(own_seed % 180) * radius * LAKE_STRETCH
    points = np.array(lake.at) + np.array([[-1.0], [0], [1]]) * long_way
    width = np.full(3, LAKE_WIDTH * radius)
    return Channel(points, width, lake.depth, bar_width=0.0, is_lake=True, seed=own_seed)


def _in_flow_order(river: River, index: int, land: Heightfield) -> Floats:
    """Its points from the higher end, with none repeated."""
    points = refuse_off_land(f"rivers.{index}.points", river.points, land.heights, land.cell)
    points = points[np.append(True, np.diff(distances_along(points)) > 1e-3)]
    first, last = sample_at(land.heights, points[[0, -1]], land.cell)
    return points if first >= last else points[::-1]


def _downhill(
    river: River, source: Floats, downstream: Integers, cell: float, waters: list[Channel]
) -> Floats:
    """The way that water takes from a source, as far as other water or the land's end."""
    rows, columns = downstream.shape

    def next_cell(place: Floats) -> int:
        x, y = place / cell
        return int(downstream[min(round(y), rows - 1), min(round(x), columns - 1)])

    path = [source]
    while (index := next_cell(path[-1])) >= 0:
        path.append(np.array([index % columns, index // columns]) * cell)
        is_time_to_look = len(path) % WATER_CHECK_STRIDE == 0
        if is_time_to_look and any(water.gaps_to(path[-1]).min() < 0 for water in waters):
            break
    line = np.array(path)
    if len(line) < 2:
        return line
    line[1:-1] = np.stack([blurred(axis, PATH_BLUR) for axis in line.T], 1)[1:-1]
    line = resample(line, max(river.width, cell * NARROWEST) * PATH_STEP_WIDTHS)
    if next_cell(line[-1]) < 0:  # Two cells on, into the sea or over the edge.
        onward = (line[-1] - line[-2]) * (cell * 2 / distances_along(line[-2:])[-1])
        line[-1] = clamp(line[-1] + onward, 0, far_corner(downstream, cell))
    return line


def _river(river: River, points: Floats, seed: Seed, land: Heightfield) -> Channel:
    own_seed, narrowest = derive(seed, f"river from {min(river.points)}"), land.cell * NARROWEST
    chance, pieces = Stream(own_seed, "wander"), []
    for piece in catmull_rom(points, _step(river, land.cell)):
        along = distances_along(piece)
        wavelength = max(river.width, narrowest) * chance.between(*MEANDER_WIDTHS)
        (phase, slow_phase), angle = chance.uniform(2) * 360, along / wavelength * 360
        waves = sine(angle + phase) + SLOW_WAVE_SWING * sine(
            angle * SLOW_WAVE_FREQUENCY + slow_phase
        )
        # A smoothstep to no offset at the user's points, so the river runs through each of them.
        ease = clamp(np.minimum(along, along[-1] - along) / (wavelength * MEANDER_EASING))
        offset = waves * ease * ease * (3 - 2 * ease) * river.wander * wavelength * MEANDER_SWING
        pieces.append((piece + sideways(piece) * offset[:, None])[:-1])
    line = clamp(np.vstack([*pieces, points[-1]]), 0, far_corner(land.heights, land.cell))
    width = np.maximum(river.width * blend(SOURCE_WIDTH, 1, fractions_along(len(line))), narrowest)
    return Channel(line, width, river.depth, river.bars, is_lake=False, seed=own_seed)


def _joined(river: Channel, others: list[Channel], corner: Floats) -> Channel:
    """Carried on to the nearest water: meanders move a river off the line it was aimed at."""
    mouth, mouth_width, nearest, target = river.points[-1], river.width[-1], np.inf, None
    for other in others:
        gaps = other.gaps_to(mouth)
        reach = JOINING * (mouth_width if other.is_lake else max(other.width[-1], mouth_width))
        if gaps.min() < min(reach, nearest):
            # A lake at the edge reaches off the land, and the river must not follow it there.
            nearest, target = gaps.min(), clamp(other.points[gaps.argmin()], 0, corner)
    if (
        target is None
        or distances_along(np.array([mouth, target]))[-1] < mouth_width * JOINED_WITHIN
    ):
        return river
    step = distances_along(river.points)[-1] / (len(river.points) - 1)
    extra = resample(np.array([mouth, target]), step)[1:]
    width = np.append(river.width, np.full(len(extra), mouth_width))
    return replace(river, points=np.vstack([river.points, extra]), width=width)
