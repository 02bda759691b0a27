"""Paths: Catmull-Rom splines that plants keep off, with a bridge or a ford at each water.

Lengths are metres. The worn ground itself is part of the site's cover.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, runs_of, vectors
from seedscape.basics.curves import catmull_rom, distances_along, resample
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.growth.assets.instances import NO_INSTANCES, InstanceTable, Origin
from seedscape.growth.plants.rocks import grow_rock
from seedscape.growth.sites.bridges import (
    DECK_WIDTH,
    LANDING,
    LONGEST_SPAN,
    Bridge,
    bridge_asset,
    crown_of,
)
from seedscape.growth.sites.footprints import Footprint
from seedscape.growth.sites.placed import Placed, circles
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.fields import Place
from seedscape.recipes.rock import Rock
from seedscape.recipes.site import Footpath, Site

STEP, STEPS_TO_A_STRETCH, MOST_LENGTH = 1.0, 4, 50_000
VERGE = 0.3  # kept clear on each side
KNEE_DEEP, DEEPEST_FORD = 0.55, 1.6
BRIDGE_NEARBY = 6.0  # One that is this near already serves the path.
# A stepping stone is a pillar that stands in the bed, with so much above the water.
STEPPING_STONE = Rock(height=1.9, width=0.52, sheared=0.55, strata=2, dip=0, variety=0)
STONE_FREEBOARD, STONE_STAGGER = 0.2, 0.22


class Stretch(NamedTuple):
    """A straight piece of path or fence."""

    footprint: Footprint


def stretch_between(start: Floats, end: Floats, width: float) -> Stretch:
    span = float(distances_along(np.array([start, end]))[-1])
    ahead = (end - start) / span if span else np.array([1.0, 0])
    return Stretch(Footprint((start + end) / 2, ahead, span / 2, width / 2, is_deck=True))


def lines_on_land(
    field: str, lines: Sequence[Sequence[Place]], terrain: Terrain, most: float
) -> list[Floats]:
    """Refuses any that leaves the land or has no length, and too great a length in all."""
    checked = [terrain.on_land(f"{field}.{index}.points", each) for index, each in enumerate(lines)]
    lengths = [float(distances_along(line)[-1]) for line in checked]
    if sum(lengths) > most:
        raise SeedscapeError(
            f"{field}: together they are {sum(lengths):,.0f} m; the limit is {most:,}."
        )
    if lengths and min(lengths) < STEP:
        raise SeedscapeError(
            f"{field}.{np.argmin(lengths)}.points: it must be {STEP:g} m long or more."
        )
    return checked


def path_line(path: Footpath) -> Floats:
    """A place for every step of it."""
    points = np.array(path.points)
    points = points[np.append(True, np.diff(distances_along(points)) > 1e-3)]
    spans = catmull_rom(points, STEP)
    return resample(np.vstack([*(span[:-1] for span in spans), points[-1]]), STEP)


def place_paths(site: Site, terrain: Terrain, earlier: Placed) -> Placed:
    lines_on_land("paths", [path.points for path in site.paths], terrain, MOST_LENGTH)
    placed, stones = Placed(), list[Floats]([np.zeros((0, 2))])
    bridges = [each for each in earlier.structures if isinstance(each, Bridge)]
    for index, path in enumerate(site.paths):
        line = path_line(path)
        corners = np.vstack([line[:-1:STEPS_TO_A_STRETCH], line[-1]])
        placed += Placed(
            clearings=circles(line, path.width / 2 + VERGE),
            structures=tuple(stretch_between(*ends, path.width) for ends in pairwise(corners)),
        )
        for reach in _wet_reaches(line, terrain):
            wet = reach[terrain.is_wet(reach)]
            if any(np.abs(wet - each.at).max(1).min() < BRIDGE_NEARBY for each in bridges):
                continue
            if _is_forded(wet, path, terrain):
                stones.append(wet)
                continue
            where = "paths.{}: the water at [{:.0f}, {:.0f}]".format(index, *wet[len(wet) // 2])
            if bridge := _bridge_over(reach, path.width, terrain):
                asset = bridge_asset(bridge, len(bridges), terrain)
                placed += Placed(
                    InstanceTable.one_of_each([asset], [bridge.origin]), structures=(bridge,)
                )
                bridges.append(bridge)
                if path.crossing == "ford":
                    notify(f"{where} is too deep for a ford, so it has a bridge.")
            else:
                notify(
                    f"{where} has no crossing: a bridge needs two dry banks,"
                    f" {LONGEST_SPAN:g} m apart or less."
                )
    return placed + Placed(_stepping_stones(np.vstack(stones), terrain))


def impasses(path: Footpath, terrain: Terrain) -> Iterator[Floats]:
    """Each piece of a path that neither a ford nor a bridge can serve."""
    for reach in _wet_reaches(path_line(path), terrain):
        wet = reach[terrain.is_wet(reach)]
        if not (_is_forded(wet, path, terrain) or _bridge_over(reach, path.width, terrain)):
            yield reach


def _is_forded(wet: Floats, path: Footpath, terrain: Terrain) -> bool:
    deepest = {"auto": KNEE_DEEP, "ford": DEEPEST_FORD, "bridge": -1}[path.crossing]
    return bool(terrain.depth_at(wet).max() <= deepest)


def _wet_reaches(line: Floats, terrain: Terrain) -> Iterator[Floats]:
    """Each piece of the line that crosses water, from a firm bank to a firm bank if it has them."""
    is_soft = ~terrain.is_inland(line, LANDING)
    edges = runs_of(is_soft)
    for first, after in edges.tolist():
        reach = line[max(first - 1, 0) : after + 1]
        if terrain.is_wet(reach).any():
            yield reach


def _bridge_over(reach: Floats, width: float, terrain: Terrain) -> Bridge | None:
    banks = reach[[0, -1]]
    span = float(distances_along(banks)[-1])
    if not (terrain.is_inland(banks).all() and LANDING * 2 <= span <= LONGEST_SPAN):
        return None
    ends, (x, y) = vectors(banks[:, 0], terrain.ground(banks), banks[:, 1]), banks.mean(0).tolist()
    level = float(terrain.at(terrain.level, reach[terrain.is_wet(reach)]).max())
    return Bridge((x, y), ends, crown_of(level, ends), max(width, DECK_WIDTH))


def _stepping_stones(places: Floats, terrain: Terrain) -> InstanceTable:
    if not len(places):
        return NO_INSTANCES
    east, south, turn = (random_at(places, salt) for salt in range(3))
    places = places + (np.stack([east, south], 1) * 2 - 1) * STONE_STAGGER
    foot = terrain.at(terrain.level, places) + STONE_FREEBOARD - STEPPING_STONE.height
    stone = replace(grow_rock(STEPPING_STONE), name="stepping-stone", stands_on="water")
    count, at = len(places), vectors(places[:, 0], foot, places[:, 1])
    origin = np.full(count, Origin.GROUP)
    return InstanceTable((stone,), np.zeros(count, np.intp), at, turn * 360, np.ones(count), origin)
