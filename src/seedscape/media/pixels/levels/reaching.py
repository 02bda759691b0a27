"""Ways from the start to what must be reached: doors, landmarks, terraces and decks."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Integers
from seedscape.media.pixels.levels.cells import steps_from
from seedscape.media.pixels.levels.router import Cell, Router, Ways
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.terraces import Terraces

LEAST_REGION = 80  # A smaller piece of ground is not worth stairs or a bridge.
LONGEST_BRIDGE = 15  # to ground that has no door or terrace
LONGEST_SPUR = 30  # of a path that leads only to stairs or a bridge


def join_to_start(router: Router, cells: list[tuple[Cell, int]]) -> None:
    ways = router.ways
    ways.kept_clear[ways.start] = True
    row, column = ways.start
    joined = _joined(ways)
    for cell, width in sorted(
        cells, key=lambda each: (-each[1], abs(each[0][0] - row) + abs(each[0][1] - column))
    ):
        if not joined[cell]:
            way, used = router.route(cell, joined, width)
            router.build(way, used)
            joined = _joined(ways) if width == 2 else joined
            joined[way[:, 0], way[:, 1]] = True


def lead_to(router: Router, places: Sequence[Sequence[Cell]], water: Flags) -> None:
    """A path to each place that needs no long bridge, by whichever of its gates is the nearest."""
    ways, joined = router.ways, _joined(router.ways)
    for gates in sorted(places, key=lambda own: np.abs(np.subtract(own[0], ways.start)).sum()):
        routes = [router.route(gate, joined, 2) for gate in gates]
        way, width = min(routes, key=lambda each: (not len(each[0]), -each[1], len(each[0])))
        if _bridging(ways, way, water) <= LONGEST_BRIDGE:
            router.build(way, width)
            joined[way[:, 0], way[:, 1]] = True


def reach_regions(router: Router, terraces: Terraces, built: Structures, leads_on: bool) -> None:
    """Every terrace, every deck, and each other large piece of ground.

    If it `leads_on`, a road crosses each piece that has a way off the map.
    """
    ways, (labels, count) = router.ways, ndimage.label(router.free)
    sizes, needs = (
        np.bincount(labels.ravel(), each, count + 1) for each in (None, built.decks.ravel())
    )
    tiers = np.sum(terraces.tops, axis=0)
    for tier, top in enumerate(terraces.tops, 1):
        # A terrace is reached by its largest piece.
        parts, _ = ndimage.label(top)
        for part, window in enumerate(ndimage.find_objects(parts), 1):
            pieces = labels[window][(parts[window] == part) & (tiers[window] == tier)]
            needs[1 + np.bincount(pieces, minlength=2)[1:].argmax()] = 1
    room, water = steps_from(~np.pad(router.free, 1))[1:-1, 1:-1], terraces.water & ~built.decks
    windows, joined = ndimage.find_objects(labels), _joined(ways)
    for label in np.argsort(-sizes[1:], kind="stable") + 1:
        window = windows[label - 1]
        own = labels[window] == label
        if joined[window][own].any() or sizes[label] < (4 if needs[label] else LEAST_REGION):
            continue
        longest = min(LONGEST_BRIDGE, sizes[label] / 20)
        exits = router.exits[labels[*router.exits.T] == label]
        if leads_on and len(exits) and _lead_on(router, exits, joined, water, longest):
            joined = _joined(ways)
            continue
        row, column = np.unravel_index((room[window] * own).argmax(), own.shape)
        way, width = router.route(
            (int(row + window[0].start), int(column + window[1].start)), joined, 2
        )
        if needs[label] or (width == 2 and _bridging(ways, way, water) <= longest):
            # A path is worn only as far as the stairs or bridge, and only if they are near.
            crossings = np.flatnonzero(router.hazards[way[:, 0], way[:, 1]])
            router.build(way, width, worn=False)
            if len(crossings) and len(way) - crossings[0] < LONGEST_SPUR:
                end = way[-1]
                if ways.paths[end[0] : end[0] + 2, end[1] : end[1] + 2].any():
                    router.build(way[max(crossings[0] - 2, 0) :], width)
            joined[way[:, 0], way[:, 1]] = True


def _lead_on(router: Router, exits: Integers, joined: Flags, water: Flags, longest: float) -> bool:
    """Whether a broad road could be built from the nearest of these exits to a path."""
    paths = joined & router.ways.paths
    row, column = exits[steps_from(paths)[*exits.T].argmin()].tolist()
    way, width = router.route((row, column), paths, 2)
    is_fit = width == 2 and _bridging(router.ways, way, water) <= longest
    if is_fit:
        router.build(way, width)
    return is_fit


def _joined(ways: Ways) -> Flags:
    labels, _ = ndimage.label(ways.kept_clear)
    return labels == labels[ways.start]


def _bridging(ways: Ways, way: Integers, water: Flags) -> int:
    """How many cells of new bridge it needs."""
    cells = way[:, 0], way[:, 1]
    return int((water[cells] & ~ways.kept_clear[cells]).sum())
