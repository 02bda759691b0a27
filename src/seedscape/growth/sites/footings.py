"""Carrying a structure's masonry and piles down into the ground, and steps up to its door."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import UP, Floats, unit
from seedscape.basics.curves import shares_along
from seedscape.growth.props.parts import Part, Point, Prop, beam
from seedscape.growth.sites.terrain import Terrain

# A footing ends this far under the lowest ground: metres, and cells, since ground is drawn coarser.
BURIED, BURIED_CELLS = 0.5, 0.3
# Each course of stone stands out a little from the one above, as in a retaining wall. Metres.
COURSE, BATTER, MOST_COURSES = 0.8, 0.05, 12
STONES = ("#9b978f", "#8d8a84", "#a39d92")
RISER, TREAD, STAIR_WIDTH, LANDING = 0.25, 0.28, 1.3, 1.2
# A door this near the ground needs no steps; a flight is no longer than a building's clearing.
DOORSTEP, MOST_STEPS = 0.75, 14
SAMPLES = 7  # each way, across a footing


def founded(prop: Prop, terrain: Terrain) -> Prop:
    """For a prop in the site's own coordinates."""
    parts: list[Part] = []
    for part in prop.parts:
        if part.role == "masonry":
            parts += _courses(part, terrain)
        elif part.role == "pile":
            x, y, z = part.start
            foot = min(y, _lowest(part, terrain) - _burial(terrain))
            parts.append(part._replace(start=(x, foot, z)))
        elif part.role == "door":
            parts += [part, *_stairs(part, terrain)]
        else:
            parts.append(part)
    return prop._replace(parts=tuple(parts))


def _burial(terrain: Terrain) -> float:
    return BURIED + BURIED_CELLS * terrain.cell


def _lowest(part: Part, terrain: Terrain, margin: float = 0.0) -> float:
    """The lowest ground under an upright rod or a level beam."""
    start, end = np.array(part.start)[::2], np.array(part.end)[::2]
    if part.shape == "rod":
        start, end = start - (part.wide / 2, 0), start + np.array([part.wide / 2, 0])
    half = (end - start) / 2
    ahead = half / np.sqrt((half * half).sum())
    steps = shares_along(SAMPLES)[:, None] * 2 - 1
    along = steps * (half + ahead * margin)
    across = steps * ahead[::-1] * (-1, 1) * (part.wide / 2 + margin)
    return float(terrain.ground(start + half + along + across[:, None]).min())


def _courses(part: Part, terrain: Terrain) -> Iterator[Part]:
    """The part, and courses of stone under it. The last runs on down out of sight."""
    start, end = np.array(part.start), np.array(part.end)
    bottom = start[1] if part.shape == "rod" else max(start[1], end[1]) - part.tall / 2
    drop = bottom - _lowest(part, terrain, BATTER * MOST_COURSES)
    yield part
    if drop < -_burial(terrain):
        return
    count = min(int(max(drop, 0) / COURSE) + 1, MOST_COURSES)
    levels = bottom - np.arange(count + 1) * max(COURSE, drop / count)
    levels[-1] = bottom - drop - _burial(terrain)
    start[1] = end[1] = 0
    for index, (top, foot) in enumerate(pairwise(levels.tolist()), 1):
        colour, wide = STONES[index % len(STONES)], part.wide + 2 * BATTER * index
        if part.shape == "rod":
            ends = _point(start + UP * foot), _point(start + UP * top)
            yield Part("rod", colour, *ends, wide, wide)
        else:
            out, middle = unit(end - start) * BATTER * index, UP * (top + foot) / 2
            ends = _point(start - out + middle), _point(end + out + middle)
            yield beam(colour, *ends, wide, top - foot)


def _stairs(door: Part, terrain: Terrain) -> list[Part]:
    """A landing, and the shortest flight from it to the ground: straight out, or along the wall."""
    face = np.array(door.end) - UP * (door.tall / 2)
    out = unit(np.subtract(door.end, door.start))
    middle = face + out * (LANDING / 2)
    if middle[1] - terrain.ground(middle[::2]) < DOORSTEP:
        return []
    aside, steps = out[::-1] * (1, 0, -1), np.arange(1, MOST_STEPS + 1)[:, None]
    flights = []
    for way, edge in ((out, LANDING / 2), (aside, STAIR_WIDTH / 2), (-aside, STAIR_WIDTH / 2)):
        noses = middle + way * (edge + steps * TREAD) - UP * (steps * RISER)
        is_down = noses[:, 1] - terrain.ground(noses[:, ::2]) < RISER
        if is_down.any():
            flights.append((noses[: is_down.argmax() + 1], way))
    if not flights:
        return []
    noses, way = min(flights, key=lambda flight: len(flight[0]))
    wide = STAIR_WIDTH if way is out else LANDING
    treads = [(face - out * 0.1, face + out * LANDING, STAIR_WIDTH)]
    treads += [(nose - way * TREAD, nose, wide) for nose in noses]
    return [_block(STONES[index % 2 * 2], *tread, terrain) for index, tread in enumerate(treads)]


def _block(colour: str, start: Floats, end: Floats, wide: float, terrain: Terrain) -> Part:
    """Solid from this level top down into the ground."""
    top = beam(colour, _point(start), _point(end), wide)
    tall = max(start[1] - _lowest(top, terrain), 0) + _burial(terrain)
    return beam(colour, _point(start - UP * tall / 2), _point(end - UP * tall / 2), wide, tall)


def _point(vector: Floats) -> Point:
    x, y, z = vector.tolist()
    return x, y, z
