"""Fitting a structure to its ground: masonry and piles run down into it, and a door gets steps.

The ground under each solid is sampled on a small grid. Lengths are metres, in the site's own axes.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from seedscape.basics.arrays import UP, Floats, unit
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.asset import Asset, solid_asset
from seedscape.growth.assets.solids import Point, Solid, as_point, beam, moved, rod
from seedscape.growth.land.compass import left_of, span
from seedscape.growth.sites.terrain import Terrain

# A footing ends this far under the lowest ground: metres, and cells, since ground is drawn coarser.
BURIED, BURIED_CELLS = 0.5, 0.3
# Each course of stone stands out by BATTER from the one above, as in a retaining wall.
COURSE_HEIGHT, BATTER, MOST_COURSES = 0.8, 0.05, 12
COURSE_COLOURS, STEP_COLOURS = ("#9b978f", "#8d8a84", "#a39d92"), ("#9b978f", "#a39d92")
RISER, TREAD, STAIR_WIDTH = 0.25, 0.28, 1.3
LANDING, LANDING_INSET = 1.2, 0.1  # out from the door, and back into its wall
# A door this near the ground needs no steps; a flight is no longer than a building's clearing.
DOORSTEP, MOST_STEPS = 0.75, 14
SAMPLES = 7  # each way, across a footing


def structure_asset(
    name: str, layer: str, solids: Iterable[Solid], origin: Point, terrain: Terrain, **traits: Any
) -> Asset:
    """A structure's solids where they stand, with footings added, as an asset about `origin`."""
    fitted = (each for solid in solids for each in _with_footing(solid, terrain))
    x, y, z = origin
    return solid_asset(name, layer, moved(fitted, (-x, -y, -z)), is_structure=True, **traits)


def _with_footing(solid: Solid, terrain: Terrain) -> list[Solid]:
    match solid.role:
        case "masonry":
            return [solid, *_courses(solid, terrain)]
        case "pile":
            x, y, z = solid.start
            foot = min(y, _lowest_ground(solid, terrain) - _burial(terrain))
            return [solid._replace(start=(x, foot, z))]
        case "door":
            return [solid, *_stairs(solid, terrain)]
        case "plain" | "window" | "rope":
            return [solid]


def _burial(terrain: Terrain) -> float:
    return BURIED + BURIED_CELLS * terrain.cell


def _lowest_ground(solid: Solid, terrain: Terrain, margin: float = 0.0) -> float:
    """Under an upright rod or a level beam, and `margin` all round it."""
    start, end = np.array(solid.start)[::2], np.array(solid.end)[::2]
    if solid.shape == "rod":
        start, end = start - (solid.wide / 2, 0), start + np.array([solid.wide / 2, 0])
    half = (end - start) / 2
    ahead = half / span(half)
    steps = fractions_along(SAMPLES)[:, None] * 2 - 1
    along = steps * (half + ahead * margin)
    across = steps * -left_of(ahead) * (solid.wide / 2 + margin)
    return float(terrain.ground(start + half + along + across[:, None]).min())


def _courses(solid: Solid, terrain: Terrain) -> Iterator[Solid]:
    """Courses of stone under a solid. The last runs on down out of sight."""
    start, end = np.array(solid.start), np.array(solid.end)
    bottom = start[1] if solid.shape == "rod" else max(start[1], end[1]) - solid.tall / 2
    drop = bottom - _lowest_ground(solid, terrain, BATTER * MOST_COURSES)
    if drop < -_burial(terrain):
        return
    count = min(int(max(drop, 0) / COURSE_HEIGHT) + 1, MOST_COURSES)
    levels = bottom - np.arange(count + 1) * max(COURSE_HEIGHT, drop / count)
    levels[-1] = bottom - drop - _burial(terrain)
    start[1] = end[1] = 0
    for index, (top, foot) in enumerate(pairwise(levels.tolist()), 1):
        colour, wide = COURSE_COLOURS[index % len(COURSE_COLOURS)], solid.wide + 2 * BATTER * index
        if solid.shape == "rod":
            yield rod(colour, as_point(start + UP * foot), as_point(start + UP * top), wide)
        else:
            out, middle = unit(end - start) * BATTER * index, UP * (top + foot) / 2
            ends = as_point(start - out + middle), as_point(end + out + middle)
            yield beam(colour, *ends, wide, top - foot)


def _stairs(door: Solid, terrain: Terrain) -> list[Solid]:
    """A landing, and the shortest flight from it to the ground: straight out, or along the wall."""
    sill = np.array(door.end) - UP * (door.tall / 2)
    out = unit(np.subtract(door.end, door.start))
    landing = sill + out * (LANDING / 2)
    if landing[1] - terrain.ground(landing[::2]) < DOORSTEP:
        return []
    aside, steps = out[::-1] * (1, 0, -1), np.arange(1, MOST_STEPS + 1)[:, None]
    # Each way down: its direction, the landing's length along it, and the flight's width.
    ways = (
        (out, LANDING, STAIR_WIDTH),
        (aside, STAIR_WIDTH, LANDING),
        (-aside, STAIR_WIDTH, LANDING),
    )
    flights = []
    for way, landing_length, wide in ways:
        noses = landing + way * (landing_length / 2 + steps * TREAD) - UP * (steps * RISER)
        is_down = noses[:, 1] - terrain.ground(noses[:, ::2]) < RISER
        if is_down.any():
            flights.append(
                [(nose - way * TREAD, nose, wide) for nose in noses[: is_down.argmax() + 1]]
            )
    if not flights:
        return []
    treads = [
        (sill - out * LANDING_INSET, sill + out * LANDING, STAIR_WIDTH),
        *min(flights, key=len),
    ]
    return [_step(STEP_COLOURS[index % 2], *tread, terrain) for index, tread in enumerate(treads)]


def _step(colour: str, start: Floats, end: Floats, wide: float, terrain: Terrain) -> Solid:
    """Solid from this level top down into the ground."""
    top = beam(colour, as_point(start), as_point(end), wide)
    tall = float(max(start[1] - _lowest_ground(top, terrain), 0)) + _burial(terrain)
    return beam(colour, as_point(start - UP * tall / 2), as_point(end - UP * tall / 2), wide, tall)
