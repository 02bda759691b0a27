"""Paths, bridges and stairs, which join every door and terrace to the start.

Each way is routed over the cells. It may cross water or a straight cliff at a price, without
turning, and a bridge or stairs is built where it does. Nothing is placed on a way afterwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.curves import distances_along, resample
from seedscape.basics.notices import notify
from seedscape.formats.levels import EAST, NORTH, SOUTH, SURROUNDED, WEST, blob_mask
from seedscape.growth.sites.paths import path_line
from seedscape.media.pixels.levels.cells import cells_at, grown, shifted, steps_from
from seedscape.media.pixels.levels.cliffs import FACE_ROWS
from seedscape.media.pixels.levels.routing import SHUT, cheapest_way
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces, below

Cell = tuple[int, int]  # row, column

# What it costs to enter a cell. Open ground costs more, up to a limit, away from the site's paths.
WORN, OPEN, STRAYING, MOST_STRAYING, BRINK = 4, 7, 2, 5, 9
FIELD, WATER, STAIRS, SIDE_STAIRS, FENCE, WALL = 70, 55, 45, 190, 120, 90
WAYPOINT_GAP, WINDING = 16, 1.5  # A path needs them if it is this much longer than its chord.
EDGE_PULL = 7  # A path that ends this near the map's edge runs off it.
LEAST_REGION = 24  # A smaller piece of the lowest ground is not worth a bridge.
LONGEST_BRIDGE = 14  # to ground that has no door or terrace
EASING = 9  # cells of a way to each side of a corner
BRIDGE_REACH = 7  # One that is this near to the site's own stands for it.
LONGEST_SPUR = 44  # A longer way to a terrace is left as grass.


@dataclass
class Ways:
    paths: Flags
    kept_clear: Flags
    crossed: Flags  # (2, rows, columns): from north to south, and from west to east
    start: Cell = (0, 0)


class _Router:
    def __init__(
        self, survey: Survey, terraces: Terraces, built: Structures, taken: Flags, guide: Flags
    ) -> None:
        shape, water = survey.shape, terraces.water & ~built.decks
        self.hazards = water | terraces.cliffs | built.fences | built.walls
        self.free = ~self.hazards & ~taken
        straying = np.minimum(steps_from(guide), MOST_STRAYING).astype(np.int64) * STRAYING
        cost = OPEN + straying + grown(~self.free) * BRINK
        cost += ~np.pad(np.ones_like(water)[3:-3, 3:-3], 3) * BRINK  # The map's edge is shunned.
        for cells, price in (
            (survey.town_ground[1] | built.decks, WORN),
            (built.fields, FIELD),
            (water, WATER),
            (water & _bridged(survey), OPEN),
            (built.fences, FENCE),
            (built.walls, WALL),
        ):
            cost[cells] = price
        self.costs = np.where(taken | terraces.cliffs, SHUT, np.stack([cost, cost]))
        for axis, (cells, price) in enumerate(
            zip(_stair_sites(terraces, taken), (STAIRS, SIDE_STAIRS), strict=True)
        ):
            self.costs[axis][cells] = price
        self.ways = Ways(np.zeros(shape, bool), np.zeros(shape, bool), np.zeros((2, *shape), bool))
        # A broad way is routed by the north-west cell of a square of four.
        self.broad_costs = np.stack([_over_squares(each) for each in self.costs])
        self.broad_costs[:, -1], self.broad_costs[:, :, -1] = SHUT, SHUT
        self.broad_hazards = _over_squares(self.hazards)

    def route(self, cell: Cell, goals: Flags, width: int) -> tuple[Integers, int]:
        """A broad way gives place to a narrow one where there is no room for it."""
        if width == 2:
            row, column = cell
            for at in ((row, column), (row, column - 1), (row - 1, column), (row - 1, column - 1)):
                if min(at) >= 0 and self.broad_costs[0][at] < SHUT and not self.broad_hazards[at]:
                    way = cheapest_way(self.broad_costs, self.broad_hazards, goals, *at)
                    if len(way):
                        return self.eased(way, 2), 2
                    break
        return cheapest_way(self.costs, self.hazards, goals, *cell), 1

    def eased(self, way: Integers, width: int) -> Integers:
        """With its corners rounded wherever there is room, by moving corner cells to their
        opposites until they lie nearest a moving average of the way."""
        if len(way) < 3:
            return way
        costs, hazards = (
            (self.broad_costs, self.broad_hazards) if width == 2 else (self.costs, self.hazards)
        )
        window = (np.arange(len(way))[:, None] + np.arange(-EASING, EASING + 1)).clip(
            0, len(way) - 1
        )
        sums, way = way[window].sum(1), way.copy()
        is_fixed = ndimage.maximum_filter1d(hazards[way[:, 0], way[:, 1]], 3)
        for parity in range(EASING * 2):
            at = np.arange(1 + parity % 2, len(way) - 1, 2)
            opposite = way[at - 1] + way[at + 1] - way[at]
            old, new = (
                ((each * window.shape[1] - sums[at]) ** 2).sum(1) for each in (way[at], opposite)
            )
            row, column = opposite.T
            moves = (
                (new < old)
                & ~is_fixed[at]
                & ~hazards[row, column]
                & (costs[0, row, column] < STAIRS)
            )
            way[at[moves]] = opposite[moves]
        return way

    def build(self, way: Integers, width: int, worn: Flags | bool = True) -> None:
        """`worn` says which of its cells are a path."""
        if not len(way):
            return
        axes = np.abs(np.diff(way[:, 1], prepend=way[0, 1]))
        worn = np.broadcast_to(worn, len(way))
        for south, east in np.ndindex(width, width):
            row, column = way[:, 0] + south, way[:, 1] + east
            self.ways.kept_clear[row, column] = True
            self.ways.paths[row[worn], column[worn]] = True
            is_new = self.hazards[row, column] & ~self.ways.crossed[:, row, column].any(0)
            self.ways.crossed[axes[is_new], row[is_new], column[is_new]] = True
            self.costs[axes, row, column] = WORN
        if width == 2:
            self.broad_costs[axes, way[:, 0], way[:, 1]] = WORN

    def nearest_free(self, place: Floats) -> Cell:
        """To a place in tiles. It prefers one with room about it."""
        (row, column), reach = map(int, cells_at(place, self.free.shape)), 6
        while True:
            top, left = max(row - reach, 0), max(column - reach, 0)
            free = self.free[top : row + reach + 1, left : column + reach + 1]
            if free.any() or reach > max(self.free.shape):
                break
            reach *= 2
        south, east = np.indices(free.shape) + np.array([top - row, left - column])[:, None, None]
        gaps = south * south + east * east + grown(~free) * 8 + ~free * SHUT
        south, east = np.unravel_index(gaps.argmin(), free.shape)
        return int(top + south), int(left + east)


def _bridged(survey: Survey) -> Flags:
    """Where the site has its bridges, water is as cheap to cross as land."""
    middles = np.zeros(survey.shape, bool)
    places = np.array([each.at for each in survey.site.bridges]).reshape(-1, 2)
    middles[cells_at(places / survey.metres, survey.shape)] = True
    return grown(middles, 2)


def _over_squares(grid: np.ndarray) -> np.ndarray:
    grid = np.maximum(grid, shifted(grid, -1, 0))
    return np.maximum(grid, shifted(grid, 0, -1))


def _stair_sites(terraces: Terraces, taken: Flags) -> tuple[Flags, Flags]:
    """The cliff cells that stairs may climb: from north or south, and from west or east."""
    is_unfit = terraces.water | taken

    def facing(side: int) -> Flags:
        return (terraces.rims == blob_mask(SURROUNDED & ~side)) & ~grown(is_unfit) & ~terraces.faces

    brinks = facing(SOUTH) & ~shifted(is_unfit, 0, -FACE_ROWS - 1)
    flights = np.logical_or.reduce([below(brinks, row) for row in range(FACE_ROWS + 1)])
    return flights | facing(NORTH), facing(EAST) | facing(WEST)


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
    router = _Router(survey, terraces, built, taken, guide)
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
            notify(
                f"The level has no bridge at [{x:.0f}, {y:.0f}]: it has no room, or another is near."
            )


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


def _waypoints(line: Floats, router: _Router) -> list[Cell]:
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


def _start(router: _Router, doors: Sequence[Cell], ends: Sequence[Cell]) -> Cell:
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


def _join_to_start(router: _Router, cells: list[tuple[Cell, int]]) -> None:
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


def _reach_regions(router: _Router, terraces: Terraces, built: Structures) -> None:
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
