"""Paths, bridges and stairs, which join every door and terrace to the start.

Nothing is placed on a way afterwards, so each stays open.
"""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.curves import distances_along, resample
from seedscape.basics.notices import notify
from seedscape.growth.sites.paths import path_line
from seedscape.media.pixels.levels.cells import cells_at, grown, steps_from
from seedscape.media.pixels.levels.dijkstra import SHUT
from seedscape.media.pixels.levels.router import Cell, Router, Ways
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces

WAYPOINT_GAP, WINDING = 16, 1.5  # A path needs them if it is this much longer than its chord.
EDGE_PULL = 7  # A path that ends this near the map's edge runs off it.
LEAST_REGION = 24  # A smaller piece of the lowest ground is not worth a bridge.
LONGEST_BRIDGE = 14  # to ground that has no door or terrace
BRIDGE_REACH = 7  # One that is this near to the site's own stands for it.
LONGEST_SPUR = 44  # A longer way to a terrace is left as grass.


def lay_ways(
    survey: Survey, terraces: Terraces, built: Structures, taken: Flags, doors: Sequence[Cell]
) -> Ways:
    """`taken` cells are shut, and `doors` are the cells in front of them."""
    site, shape = survey.site, survey.shape
    lines = [
        (_run_off(path_line(path), survey), path.width > survey.metres / 2)
        for path in site.footpaths
    ]
    guide = np.zeros(shape, bool)
    for line, _ in lines:
        guide |= survey.line(line)
    # A bridge that no path crosses has a way of its own.
    on_path = grown(guide)
    for bridge in site.bridges:
        if not on_path[cells_at(np.array(bridge.at) / survey.metres, shape)]:
            lines.insert(0, (_over(bridge.ends[:, ::2], survey.metres), True))
            guide |= survey.line(lines[0][0])
    router = Router(survey, terraces, built, taken, guide)
    ways, goals, ends = router.ways, np.zeros(shape, bool), []
    for line, is_broad in lines:
        stops = _waypoints(line / survey.metres, router)
        at = stops[0]
        for stop in stops[1:]:
            goals[stop] = True
            way, used = router.route(at, goals, 1 + is_broad)
            goals[stop] = False
            router.build(way, used)
            at = stop if len(way) else at
        ends.append(at)
    ways.start = _start(router, doors, ends)
    _join_to_start(router, [(cell, 2) for cell in ends] + [(cell, 1) for cell in doors])
    _reach_regions(router, terraces, built)
    for path in site.footpaths:
        if (width := round(path.width / survey.metres)) > 2:
            ways.paths |= survey.line(path_line(path), width) & router.free
    _report_bridges(survey, ways.crossed.any(0) & terraces.water)
    return ways


def _report_bridges(survey: Survey, decks: Flags) -> None:
    is_near = grown(decks, BRIDGE_REACH)
    for x, y in (each.at for each in survey.site.bridges):
        if not is_near[cells_at(np.array([x, y]) / survey.metres, survey.shape)]:
            notify(f"The level has no bridge at [{x:.0f}, {y:.0f}], since a way round is shorter.")


def _run_off(line: Floats, survey: Survey) -> Floats:
    """Drawn out to the map's edge, where it ends near that."""
    for _ in range(2):
        edge = survey.nearest_edge(line[-1])
        is_near = 0 < np.abs(edge - line[-1]).max() < EDGE_PULL * survey.metres
        line = (np.vstack([line, edge]) if is_near else line)[::-1]
    return line


def _over(ends: Floats, metres: int) -> Floats:
    """A bridge's line, drawn out to where a level's wider river still has banks."""
    ahead = (ends[1] - ends[0]) / distances_along(ends)[-1]
    return ends + ahead * np.array([[-1], [1]]) * metres * 2.5


def _waypoints(line: Floats, router: Router) -> list[Cell]:
    """Its ends; and if it winds, some places between that are well clear of any hazard."""
    places, stops = resample(line, WAYPOINT_GAP), []
    doubles_back = distances_along(line)[-1] > distances_along(line[[0, -1]])[-1] * WINDING
    for index, place in enumerate(places):
        row, column = map(int, cells_at(place, router.free.shape))
        around = router.free[max(row - 3, 0) : row + 5, max(column - 3, 0) : column + 5]
        if index in (0, len(places) - 1) or (around.all() and doubles_back):
            row, column = router.nearest_free(place - 0.5)
            stops.append((min(row, len(router.free) - 2), min(column, router.free.shape[1] - 2)))
    return stops


def _start(router: Router, doors: Sequence[Cell], ends: Sequence[Cell]) -> Cell:
    """Before the first door; or else on a path, or on the widest ground, near the middle."""
    if doors:
        return doors[0]
    choices = router.ways.paths & router.free
    if not choices.any():
        labels, _ = ndimage.label(router.free)
        choices = labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax()
    cells = np.argwhere(choices)
    gaps = ((cells * 2 - choices.shape) ** 2).sum(1) + grown(~router.free)[choices] * SHUT
    row, column = cells[gaps.argmin()].tolist()
    return row, column


def _joined(ways: Ways) -> Flags:
    labels, _ = ndimage.label(ways.kept_clear)
    return labels == labels[ways.start]


def _join_to_start(router: Router, cells: list[tuple[Cell, int]]) -> None:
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


def _reach_regions(router: Router, terraces: Terraces, built: Structures) -> None:
    """Every piece of a terrace, every deck, and each large piece of the lowest ground."""
    ways, (labels, count) = router.ways, ndimage.label(router.free)
    is_needed = built.decks | (terraces.tops[0] if terraces.tops else False)
    sizes, needs = (
        np.bincount(labels.ravel(), each, count + 1) for each in (None, is_needed.ravel())
    )
    room, water = steps_from(~np.pad(router.free, 1))[1:-1, 1:-1], terraces.water & ~built.decks
    windows, joined = ndimage.find_objects(labels), _joined(ways)
    for label in np.argsort(-sizes[1:], kind="stable") + 1:
        window = windows[label - 1]
        own = labels[window] == label
        if joined[window][own].any() or sizes[label] < (4 if needs[label] else LEAST_REGION):
            continue
        row, column = np.unravel_index((room[window] * own).argmax(), own.shape)
        way, width = router.route(
            (int(row + window[0].start), int(column + window[1].start)), joined, 2
        )
        cells = way[:, 0], way[:, 1]
        if not len(way) or (
            not needs[label]
            and (water & ~ways.kept_clear)[cells].sum() > min(LONGEST_BRIDGE, sizes[label] / 20)
        ):
            continue
        is_crossing = (router.broad_hazards if width == 2 else router.hazards)[cells]
        worn = np.logical_or.accumulate(np.roll(is_crossing, 1))
        worn &= worn.sum() < LONGEST_SPUR and ways.paths[cells][-1]
        router.build(way, width, worn)
        joined[cells] = True
