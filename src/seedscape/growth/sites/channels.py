"""The plan of each river and lake: a line of samples, each with a width."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp, sine, sine_cosine
from seedscape.basics.chance import Seed, Stream, derive
from seedscape.basics.curves import catmull_rom, distances_along, resample, shares_along, sideways
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.land.drainage import route
from seedscape.growth.land.grids import blurred, far_corner, sample_at
from seedscape.growth.sites.ground import refuse_off_land, sea_level
from seedscape.recipes.site import Lake, River, Site

SOURCE_WIDTH = 0.6  # of the mouth's
# A channel narrower than this many cells could not be cut into the grid.
NARROWEST = 3
MOST_SAMPLES = 60_000
# A mouth that ends within this many widths of other water is carried on into it.
JOINING = 2.0


class Channel(NamedTuple):
    points: Floats  # (samples, 2), source first
    width: Floats
    depth: float
    bar: float
    is_lake: bool
    seed: int  # from its own recipe alone, so that no other water's coming or going changes it


def gaps_to(channel: Channel, place: Floats) -> Floats:
    """From the place to the edge of the water round each sample."""
    offset = channel.points - place
    return np.sqrt(offset[:, 0] * offset[:, 0] + offset[:, 1] * offset[:, 1]) - channel.width / 2


def widest_bars(site: Site) -> float:
    return max((river.bars for river in site.rivers), default=0)


def plan_channels(site: Site, ground: Floats, cell: float) -> list[Channel]:
    """The rivers, then the lakes, each in the recipe's order."""
    refuse_off_land("lakes.{}.at", [lake.at for lake in site.lakes], ground, cell)
    lakes = [_lake(lake, site.seed, cell) for lake in site.lakes]
    given = [
        _in_flow_order(river, f"rivers.{at}.points", ground, cell)
        for at, river in enumerate(site.rivers)
    ]
    samples = sum(
        distances_along(line)[-1] / _spacing(river, cell)
        for line, river in zip(given, site.rivers, strict=True)
    )
    if samples > MOST_SAMPLES:
        raise SeedscapeError(
            f"rivers: together they are {samples:,.0f} steps long; the limit is {MOST_SAMPLES:,}."
            " A step is an eighth of a river's width, but from 1 to 4 cells. Lower land.cells."
        )
    drawn = {
        at: _river(site.rivers[at], line, site.seed, ground, cell)
        for at, line in enumerate(given)
        if len(line) > 1
    }
    rivers = dict(drawn)
    if len(drawn) < len(given):
        sea = ground < sea_level(site)
        downstream = route(ground, sea if sea.any() else None).downstream
        for at in set(range(len(given))) - set(drawn):
            line = _downhill(
                site.rivers[at], given[at][0], downstream, cell, [*drawn.values(), *lakes]
            )
            if distances_along(line)[-1] < cell * NARROWEST:
                raise SeedscapeError(
                    f"rivers.{at}.points: from this source the water leaves the land at once."
                    " Move it inland, or add a second point."
                )
            rivers[at] = _river(site.rivers[at], line, site.seed, ground, cell)
    corner = far_corner(ground, cell)
    return [
        _joined(rivers[at], [*(rivers[other] for other in rivers if other != at), *lakes], corner)
        for at in range(len(given))
    ] + lakes


def _spacing(river: River, cell: float) -> float:
    return max(cell, min(river.width / 8, 4 * cell))


def _lake(lake: Lake, seed: Seed, cell: float) -> Channel:
    """A short, fat channel: its ragged edge is added with every other channel's."""
    own_seed, radius = derive(seed, f"lake at {lake.at}"), max(lake.radius, cell * NARROWEST)
    long_way = sine_cosine(own_seed % 180) * radius * 0.14
    points = np.array(lake.at) + np.array([[-1.0], [0], [1]]) * long_way
    return Channel(points, np.full(3, 1.72 * radius), lake.depth, 0.0, True, own_seed)


def _in_flow_order(river: River, name: str, ground: Floats, cell: float) -> Floats:
    points = refuse_off_land(name, river.points, ground, cell)
    points = points[np.append(True, np.diff(distances_along(points)) > 1e-3)]
    first, last = sample_at(ground, points[[0, -1]], cell)
    return points if first >= last else points[::-1]


def _downhill(
    river: River, source: Floats, downstream: np.ndarray, cell: float, waters: list[Channel]
) -> Floats:
    """The way that water takes from a source, as far as other water or the land's end."""
    rows, columns = downstream.shape
    at = min(round(source[1] / cell), rows - 1) * columns + min(
        round(source[0] / cell), columns - 1
    )
    path = [source]
    while (at := int(downstream.flat[at])) >= 0:
        path.append(np.array([at % columns, at // columns]) * cell)
        if len(path) % 4 == 0 and any(gaps_to(water, path[-1]).min() < 0 for water in waters):
            break
    if len(path) < 2:
        return np.array(path)
    line = np.array(path)
    line[1:-1] = np.stack([blurred(axis, 8) for axis in line.T], 1)[1:-1]
    line = resample(line, max(river.width, cell * NARROWEST) * 5)
    if downstream.flat[round(line[-1, 1] / cell) * columns + round(line[-1, 0] / cell)] < 0:
        # One step on, into the sea or over the edge.
        ahead = line[-1] - line[-2]
        line[-1] = clamp(
            line[-1] + ahead * (cell * 2 / distances_along(line[-2:])[-1]),
            0,
            far_corner(downstream, cell),
        )
    return line


def _river(river: River, points: Floats, seed: Seed, ground: Floats, cell: float) -> Channel:
    own_seed = derive(seed, f"river from {min(river.points)}")
    chance, spans = Stream(own_seed, "wander"), []
    for span in catmull_rom(points, _spacing(river, cell)):
        along = distances_along(span)
        wavelength = max(river.width, cell * NARROWEST) * chance.between(8, 12)
        phases, turns = chance.shares(2) * 360, along / wavelength * 360
        waves = sine(turns + phases[0]) + 0.6 * sine(turns * 0.43 + phases[1])
        # No offset at the user's points, so the river runs through each of them.
        easing = clamp(np.minimum(along, along[-1] - along) / (wavelength * 0.4))
        offset = waves * easing * easing * (3 - 2 * easing) * river.wander * wavelength * 0.1
        spans.append((span + sideways(span) * offset[:, None])[:-1])
    line = clamp(np.vstack([*spans, points[-1]]), 0, far_corner(ground, cell))
    width = np.maximum(
        river.width * blend(SOURCE_WIDTH, 1, shares_along(len(line))), cell * NARROWEST
    )
    return Channel(line, width, river.depth, river.bars, False, own_seed)


def _joined(river: Channel, others: list[Channel], corner: Floats) -> Channel:
    """Wander moves a river off the line that its tributary was aimed at."""
    mouth, best, target = river.points[-1], np.inf, None
    for other in others:
        gaps = gaps_to(other, mouth)
        reach = JOINING * (
            river.width[-1] if other.is_lake else max(other.width[-1], river.width[-1])
        )
        if gaps.min() < min(reach, best):
            # A lake at the edge reaches off the land, and the river must not follow it there.
            best, target = gaps.min(), clamp(other.points[gaps.argmin()], 0, corner)
    if target is None or distances_along(np.array([mouth, target]))[-1] < river.width[-1] / 4:
        return river
    spacing = distances_along(river.points)[-1] / (len(river.points) - 1)
    extra = resample(np.array([mouth, target]), spacing)[1:]
    width = np.append(river.width, np.full(len(extra), river.width[-1]))
    return river._replace(points=np.vstack([river.points, extra]), width=width)
