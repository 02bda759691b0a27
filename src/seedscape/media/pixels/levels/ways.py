"""Paths, bridges and stairs, which join every door, landmark and terrace to the start.

Nothing is placed on a way afterwards, so each stays open.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, Integers, largest_part
from seedscape.basics.curves import distances_along, resample
from seedscape.basics.notices import notify
from seedscape.growth.sites.paths import path_line
from seedscape.media.pixels.levels.cells import cells_at, grown, opened, shifted
from seedscape.media.pixels.levels.dijkstra import SHUT
from seedscape.media.pixels.levels.reaching import (
    join_to_start,
    lead_to,
    reach_regions,
)
from seedscape.media.pixels.levels.router import Cell, Router, Ways
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces

WAYPOINT_GAP, WINDING = 16, 1.5  # A path needs them if it is this much longer than its chord.
EDGE_PULL = 7  # A path that ends this near the map's edge runs off it.
BRIDGE_REACH = 7  # One that is this near to the site's own stands for it.
EXIT_REACH = 16  # A path may move this far along the map's edge, to leave it in the open.


def lay_ways(
    survey: Survey,
    terraces: Terraces,
    built: Structures,
    taken: Flags,
    hidden: Flags,
    doors: Sequence[Cell],
    gates: Sequence[Sequence[Cell]],
) -> Ways:
    """`taken` cells are shut. `doors` are the cells before houses. Each landmark has `gates`."""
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
    for town in site.towns:
        for line, _ in town.streets:
            guide |= survey.line(line)
    router = Router(survey, terraces, built, taken, hidden, guide)
    ways, goals, ends = router.ways, np.zeros(shape, bool), []
    for line, is_broad in lines:
        stops = _waypoints(line / survey.metres, router, bool(site.recipe.paths))
        at = stops[0]
        for stop in stops[1:]:
            goals[stop] = True
            way, used = router.route(at, goals, 1 + is_broad)
            goals[stop] = False
            router.build(way, used)
            at = stop if len(way) else at
        ends.append(at)
    ways.start = _start(router, doors)
    if gates and not lines and not doors:  # Its roads then meet at a landmark.
        ways.start = gates[0][0]
    ends += [*_middles(router, built.markets), *_middles(router, built.decks)]
    widths = [(cell, 2) for cell in ends] + [
        (cell, 1 + int(survey.in_town[cell])) for cell in doors
    ]
    join_to_start(router, widths)
    ways.paths |= built.markets & router.free
    water = terraces.water & ~built.decks
    if survey.is_left_wild and not lines:
        lead_to(router, [[each] for each in _exits(router)], water)
    lead_to(router, gates, water)
    reach_regions(router, terraces, built, survey.is_left_wild)
    for path in site.footpaths:
        if (width := round(path.width / survey.metres)) > 2:
            ways.paths |= survey.line(path_line(path), width) & router.free
    nubs = _nubs(ways.paths)
    for row, column in chain(*gates):
        nubs[row : row + 2, column : column + 2] = False
    ways.paths &= ~nubs
    if site.recipe.is_laid_out:  # No one asked for the bridge on a biome's own trail.
        _report_bridges(survey, ways.crossed.any(0) & terraces.water)
    return ways


def _nubs(paths: Flags) -> Flags:
    """Where one broad way overshoots another by a cell."""
    nubs = np.zeros_like(paths)
    for own, found in ((paths, nubs), (paths.T, nubs.T)):
        is_long = ndimage.grey_opening(own, (1, 3), mode="nearest")
        for step in (-1, 1):
            is_on_way = shifted(is_long, 0, step) & shifted(is_long, 0, step * 2)
            found |= opened(own, 2) & ~is_long & is_on_way & ~shifted(own, 0, -step)
    return nubs


def _report_bridges(survey: Survey, decks: Flags) -> None:
    is_near = grown(decks, BRIDGE_REACH)
    for x, y in (each.at for each in survey.site.bridges):
        if not is_near[cells_at(np.array([x, y]) / survey.metres, survey.shape)]:
            notify(f"The level has no bridge at [{x:.0f}, {y:.0f}], since a way round is shorter.")


def _run_off(line: Floats, survey: Survey) -> Floats:
    """Drawn out to the map's edge, where it ends near that or is a wild site's trail."""
    for _ in range(2):
        edge = survey.nearest_edge(line[-1])
        leads_on = (
            survey.is_left_wild and not survey.sea[cells_at(edge / survey.metres, survey.shape)]
        )
        pull = np.inf if leads_on else EDGE_PULL * survey.metres
        is_near = 0 < np.abs(edge - line[-1]).max() < pull
        line = (np.vstack([line, edge]) if is_near else line)[::-1]
    return line


def _over(ends: Floats, metres: int) -> Floats:
    """A bridge's line, drawn out to where a level's wider river still has banks."""
    ahead = (ends[1] - ends[0]) / distances_along(ends)[-1]
    return ends + ahead * np.array([[-1], [1]]) * metres * 2.5


def _waypoints(line: Floats, router: Router, is_drawn: bool) -> list[Cell]:
    """Its ends; and if a user drew it to wind, some places between, well clear of any hazard."""
    places, stops = resample(line, WAYPOINT_GAP), []
    doubles_back = distances_along(line)[-1] > distances_along(line[[0, -1]])[-1] * WINDING
    for index, place in enumerate(places):
        row, column = map(int, cells_at(place, router.free.shape))
        around = router.free[max(row - 3, 0) : row + 5, max(column - 3, 0) : column + 5]
        if index in (0, len(places) - 1) or (around.all() and doubles_back and is_drawn):
            is_on_edge = min(*place, *(router.free.shape[::-1] - place)) < 1
            reach = EXIT_REACH * (1 if is_drawn else 3)
            leaving = _nearest(router.exits, place, reach) if is_on_edge else None
            row, column = leaving or router.nearest_free(place - 0.5)
            stops.append((min(row, len(router.free) - 2), min(column, router.free.shape[1] - 2)))
    return stops


def _start(router: Router, doors: Sequence[Cell]) -> Cell:
    """Before the first door; or else on a path, or on the widest ground, near the middle."""
    if doors:
        return doors[0]
    choices = router.ways.paths & router.free
    if not choices.any():
        choices = largest_part(ndimage.label(router.free)[0])
    cells = np.argwhere(choices)
    gaps = ((cells * 2 - choices.shape) ** 2).sum(1) + grown(~router.free)[choices] * SHUT
    row, column = cells[gaps.argmin()].tolist()
    return row, column


def _middles(router: Router, cells: Flags) -> Iterator[Cell]:
    for rows, columns in ndimage.find_objects(ndimage.label(cells)[0]):
        yield router.nearest_free(
            np.array([columns.start + columns.stop, rows.start + rows.stop]) / 2
        )


def _exits(router: Router) -> list[Cell]:
    """For a site with no path: near the middles of two sides, and opposite ones if it can."""
    size = np.array(router.free.shape[::-1])
    middles = np.array([(0, 0.4), (1, 0.6), (0.5, 0), (0.5, 1)]) * size
    # One that needs no stairs or bridge is taken, if there is any.
    labels, _ = ndimage.label(router.free)
    is_level = labels[tuple(router.exits.T)] == labels[router.ways.start]
    exits = router.exits[is_level] if is_level.any() else router.exits
    found = (_nearest(exits, each, size.min() / 2.5) for each in middles)
    return [each for each in found if each][:2]


def _nearest(cells: Integers, place: Floats, reach: float) -> Cell | None:
    """To a place in tiles."""
    gaps = np.abs(cells - place[::-1]).sum(1)
    if not len(gaps) or gaps.min() > reach:
        return None
    row, column = cells[gaps.argmin()].tolist()
    return row, column
