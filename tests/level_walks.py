"""Sample levels, and the walks that a scripted player must manage in them in any engine.

The walks are planned on `blocked_pixels`. An engine knows only the files, so it checks that plan.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import breadth_first_order

import seedscape as ss
from seedscape.formats.levels import NO_TILE, blocked_pixels, level_picture

# Each sample's recipe and options, and what its walks must include.
TOWN = {
    "kind": "site",
    "land": {"form": "coast", "size": 200, "cells": 201, "relief": 14},
    "towns": [{"culture": "norse", "houses": 12}],
}
SAMPLES = {
    "farm": ("farm", {}, {"door", "bridge", "stairs", "water", "cliff", "fence", "thing"}),
    "hills": (
        "valley",
        {"metres": 6, "tile": 32, "set": {"land.cells": 129}},
        {"bridge", "stairs", "water", "cliff", "thing"},
    ),
    "town": (TOWN, {}, {"door", "water", "thing"}),
}
# The player's feet and its step in one frame, in pixels with tiles of 16.
FEET, STEP = (8, 6), 2
PUSH_FRAMES, BUMPS_OF_A_KIND = 12, 2
WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Bump(NamedTuple):
    """From `start`, a player who keeps walking this way must be stopped at `stop`."""

    kind: str
    start: list[int]
    way: tuple[int, int]
    stop: list[int]


class Walks(NamedTuple):
    step: int
    routes: dict[str, list[list[int]]]  # to each marker: the corners of the way from the start
    bumps: list[Bump]


@cache
def sample(name):
    source, options, _ = SAMPLES[name]
    with ss.notices():
        return ss.seasons(source, view="top-down", playable=True, **options)


def saved(name, path):
    with ss.notices():
        sample(name).save(path)
    return sample(name)


def colours_of(level, frame=0):
    return level.colours[level_picture(level, frame) - 1].astype(int)


def walks(level):
    pixel = level.tileset.tile // 16
    step, feet = STEP * pixel, np.multiply(FEET, pixel)
    start = np.array([level.markers[0].x, level.markers[0].y])
    origin = start % step
    # With a pixel to spare, since engines differ on bodies that only touch.
    touching = ndimage.maximum_filter(
        blocked_pixels(level), feet[::-1] + 2, mode="constant", cval=1
    )
    free = ~touching[origin[1] :: step, origin[0] :: step]
    first = np.ravel_multi_index((start // step)[::-1], free.shape)
    assert free.flat[first], "the start is blocked"
    order, before = breadth_first_order(_grid_graph(free), first, directed=False)
    reached = np.zeros(free.shape, bool)
    reached.flat[order] = True
    places = np.indices(free.shape)[::-1].reshape(2, -1).T * step + origin

    routes = {}
    for name, _, x, y in level.markers[1:]:
        distances = np.abs(places[order] - (x, y)).max(1)
        assert distances.min() <= step, f"{name} at {x}, {y} cannot be reached"
        way = [order[distances.argmin()]]
        while way[-1] != first:
            way.append(before[way[-1]])
        routes[name] = _corners(places[way[::-1]])
    return Walks(step, routes, list(_bumps(level, places[order], feet, step)))


def check_walks(plan, ends, stops, wanted=()):
    """`ends` and `stops` are where an engine's player came to, on each route and at each bump."""
    assert {*wanted} <= {name.split("-")[0] for name in plan.routes} | {x.kind for x in plan.bumps}
    for (name, route), end in zip(plan.routes.items(), ends, strict=True):
        assert np.abs(np.subtract(end, route[-1])).max() <= plan.step, (name, end, route[-1])
    for bump, stop in zip(plan.bumps, stops, strict=True):
        # Godot eases a body away from whatever touches its side.
        limits = np.where(bump.way, 0.5, plan.step)
        assert (np.abs(np.subtract(stop, bump.stop)) < limits).all(), (bump, stop)


def _grid_graph(free):
    numbers = np.arange(free.size).reshape(free.shape)
    across, down = numbers[:, :-1][free[:, :-1] & free[:, 1:]], numbers[:-1][free[:-1] & free[1:]]
    ends = np.r_[across, down], np.r_[across + 1, down + free.shape[1]]
    return sparse.csr_array((np.ones(len(ends[0])), ends), shape=(free.size, free.size))


def _corners(points):
    turns = np.flatnonzero(np.diff(points, 2, axis=0).any(1)) + 1
    return points[[0, *turns, -1]].tolist()


def _obstacles(level):
    """What blocks, by its tile's name. All objects are one kind."""
    tileset = level.tileset
    laid = {int(tile) for layer in level.layers for tile in np.unique(layer.tiles)} - {NO_TILE}
    for name in sorted({tileset.names[tile] for tile in laid & tileset.blocks.keys()}):
        blocks = {tile: x for tile, x in tileset.blocks.items() if tileset.names[tile] == name}
        only = level._replace(tileset=tileset._replace(blocks=blocks), objects=())
        yield name, blocked_pixels(only)
    yield "thing", blocked_pixels(level._replace(tileset=tileset._replace(blocks={})))


def _bumps(level, places, feet, step):
    """From every side, at places where the feet meet one kind of obstacle squarely."""
    overlaps = ndimage.maximum_filter(blocked_pixels(level), feet[::-1], mode="constant", cval=1)
    brushes = ndimage.maximum_filter(blocked_pixels(level), feet[::-1] + 2)
    reach = 2 * step
    places = places[((places > 2 * feet) & (places < overlaps.shape[::-1] - 2 * feet)).all(1)]
    for kind, blocked in _obstacles(level):
        for way in WAYS:
            side = np.abs(way[::-1]) * (feet // 2 - 1)
            stops = places + np.multiply(way, reach)
            front = stops + way * (feet // 2) - (np.array(way) < 0)
            runway = [places + np.multiply(way, far) for far in range(reach - 1)]
            is_square = blocked[(*(front + side).T[::-1],)] | blocked[(*(front - side).T[::-1],)]
            is_clear = ~np.any([brushes[(*each.T[::-1],)] for each in runway], 0)
            found = np.flatnonzero(
                blocked[(*front.T[::-1],)] & is_square & is_clear & ~overlaps[(*stops.T[::-1],)]
            )
            for index in found[:: len(found) // BUMPS_OF_A_KIND + 1]:
                yield Bump(kind, places[index].tolist(), way, stops[index].tolist())
