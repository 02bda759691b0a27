"""The line of a town's wall: a convex polygon round its houses, broken by gates and by water."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, runs_of
from seedscape.basics.curves import resample
from seedscape.growth.land.compass import along, left_of, toward
from seedscape.growth.sites.towns.plots import plots_along

SIDES, MARGIN = 12, 6.5  # The margin is metres from the outermost houses.
BAY, THICKNESS, TOWER_WIDTH = 3.0, 1.6, 4.6
FEWEST_BAYS, WIDEST_GATE = 2, 5  # A gap of more bays than this has no arch.
# A cliff needs no wall, nor does ground that the town would climb to at the second slope.
STEEPEST, CLIFF_TOP = 1.0, 0.75
TOWER_BAYS = 11  # the most from one tower to the next


class Wall(NamedTuple):
    runs: tuple[Floats, ...]  # each is the joints of its bays
    towers: Floats  # (towers, 2, 2): a place, and the way that the wall runs there
    gates: Floats  # (gates, 2, 2): the towers on each side


NO_WALL = Wall((), np.zeros((0, 2, 2)), np.zeros((0, 2, 2)))


def outline_round(places: Floats, turn: float) -> tuple[Floats, Flags]:
    """A closed line of joints, by the places' support function; and which joints are corners."""
    normals = toward(turn + np.arange(SIDES) * 360 / SIDES)
    reaches = along(places[:, None], normals).max(0) + MARGIN
    nexts, next_reaches = np.roll(normals, -1, 0), np.roll(reaches, -1)
    slide = (next_reaches - reaches * along(normals, nexts)) / along(left_of(normals), nexts)
    corners = normals * reaches[:, None] + left_of(normals) * slide[:, None]
    sides = [resample(corners[[side - 1, side]], BAY)[:-1] for side in range(SIDES)]
    is_corner = np.concatenate([np.arange(len(side)) == 0 for side in sides])
    return np.vstack(sides), is_corner


def wall_along(joints: Floats, is_corner: Flags, land: Floats, streets: Floats) -> Wall:
    """`land` and `streets` are each joint's distances from unfit ground and from a street."""
    room = TOWER_WIDTH / 2
    is_sound = (land > room) & (streets > room)
    # It is walked from a break, so that no run passes the end of the list.
    order = (np.arange(len(joints) + 1) + is_sound.argmin()) % len(joints)
    joints = joints[order]
    land = land[order]
    is_corner = is_corner[order]
    is_sound = is_sound[order]
    edges = runs_of(is_sound)
    edges = edges[np.diff(edges)[:, 0] > FEWEST_BAYS]
    if not len(edges):
        return NO_WALL
    runs, towers = [], []
    for first, after in edges.tolist():
        runs.append(joints[first:after])
        aheads, since = plots_along(runs[-1], THICKNESS).ahead, 0
        for at in range(after - first):
            left = after - first - 1 - at
            is_due = (is_corner[first + at] and since > 3) or since >= TOWER_BAYS
            since += 1
            if not at or not left or (is_due and left > 3):
                towers.append((joints[first + at], aheads[min(at, len(aheads) - 1)]))
                since = 0
    gates, count = [], len(joints) - 1
    for (_, after), (first, _) in zip(edges, np.roll(edges, -1, 0), strict=True):
        gap = np.arange(after, first if first > after else first + count) % count
        if 0 < len(gap) < WIDEST_GATE and (land[gap] > 0).all():
            gates.append(joints[[after - 1, first]])
    return Wall(tuple(runs), np.array(towers), np.array(gates).reshape(-1, 2, 2))
