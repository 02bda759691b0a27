"""Places worth walking to: caves, camps, stone rings and ruins, about one to a screen.

Their clearings are chosen first, so that ways lead to them and go round them.
"""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.formats.levels import SOUTH, SURROUNDED, blob_mask
from seedscape.growth.assets.instances import Origin
from seedscape.growth.props.wares import WareColours
from seedscape.growth.sites.paths import path_line
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import cells_at, draws_for, grown, steps_from
from seedscape.media.pixels.levels.cliffs import FACE_ROWS
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces, below

# The least cells from a landmark to the next, to the next if it is alone on its ground, and to
# anything that the recipe built.
GAP, LONE_GAP, BUILT_GAP = 25, 12, 9
CAVE_GAP, GREAT_GAP = 55, 38  # from another of its class
STRAY_CHANCE = 0.3  # that a ware stands one cell from its place
CLOTHS = ("#c8452f", "#3f6fb5", "#e0a22e", "#7a4f9a")
LEAST_GROUND, MARGIN = 70, 3  # cells of a piece of ground that gets one; from the map's edge


class Plan(NamedTuple):
    """Places are in cells, from the one at which its path ends."""

    name: str
    clearing: Rect
    floor: str  # the terrain of its clearing, if it has one
    wares: tuple[tuple[str, int, int], ...]  # each with its east and south


def _both_sides(ware: str, *places: tuple[int, int]) -> Iterator[tuple[str, int, int]]:
    return ((ware, east * side, south) for east, south in places for side in (-1, 1))


WIDE, SMALL = Rect(-4, -6, 9, 6), Rect(-2, -2, 5, 2)
CAVE = Plan("cave", Rect(-1, -FACE_ROWS - 1, 4, FACE_ROWS + 1), "", ())
GREAT = (
    Plan(
        "camp",
        WIDE,
        "path",
        (
            ("tent", -2, -5),
            ("tent", 2, -5),
            ("campfire", 0, -2),
            ("log-seat", -3, -2),
            ("sacks", 3, -2),
        ),
    ),
    Plan(
        "stone-ring",
        WIDE,
        "path",
        (("dolmen", 0, -6), *_both_sides("menhir", (3, -5), (4, -3), (2, -1))),
    ),
    Plan(
        "ruin",
        WIDE,
        "paving",
        (("ruined-arch", 0, -6), *_both_sides("broken-column", (3, -4), (3, -1))),
    ),
    Plan(
        "woodyard",
        WIDE,
        "path",
        (("timber-stack", -2, -5), ("crates", 2, -5), ("cart", -3, -2), ("log-seat", 3, -2)),
    ),
    Plan(
        "quarry",
        WIDE,
        "path",
        (("crane", 0, -5), ("stone-blocks", -3, -3), ("ore-heap", 3, -3), ("cart", 2, -1)),
    ),
    Plan(
        "hunters",
        WIDE,
        "path",
        (("tent", -2, -5), ("hide-rack", 2, -5), ("campfire", 1, -2), ("log-seat", -2, -2)),
    ),
)
LESSER = (
    Plan("cairn", SMALL, "path", (("cairn", 0, -2),)),
    Plan("shrine", SMALL, "paving", (("runestone", 0, -2), *_both_sides("broken-column", (2, -1)))),
    Plan("well", SMALL, "path", (("well", 0, -2),)),
    Plan("rest", SMALL, "path", (("campfire", 1, -1), ("log-seat", -1, -2))),
    Plan("grave", SMALL, "path", (("menhir", 0, -2), ("broken-column", -2, -1))),
    Plan("tent", SMALL, "path", (("tent", -1, -2), ("campfire", 2, -1))),
)


class Landmark(NamedTuple):
    plan: Plan
    cell: Cell

    @property
    def gates(self) -> list[Cell]:
        """Where a path may end: to its south, and then to its west and east."""
        (row, column), (left, _, width, height) = self.cell, self.plan.clearing
        sides = [(row - height // 2 - 1, column + east) for east in (left - 2, left + width)]
        return [self.cell] if self.plan is CAVE else [self.cell, *sides]


def landmarks_of(survey: Survey, terraces: Terraces, free: Flags, built: Flags) -> list[Landmark]:
    """Each large piece of ground has one, if there is room, so that its stairs lead somewhere."""
    if not survey.site.recipe.life.on:
        return []
    regions, _ = ndimage.label(free)
    sizes, is_open = np.bincount(regions.ravel()), free & ~_spoken_for(survey, built)
    is_open &= sizes[regions] >= LEAST_GROUND
    room = {box: _has_room(is_open, box) for box in (WIDE, SMALL)}
    room[CAVE.clearing] = _cave_sites(terraces, is_open)
    stream, draws = Stream(survey.seed, "landmarks"), draws_for(survey.seed, "sights", free.shape)
    fitting = tuple(each for each in GREAT if terraces.tops or each.name != "quarry")
    great, lesser = (
        cycle([plans[index] for index in stream.uniform(len(plans)).argsort()])
        for plans in (fitting, LESSER)
    )
    found, served = list[Landmark](), set[int]()
    is_near, is_close = np.zeros((2, *free.shape), bool)
    for box, plans, gap in (
        (CAVE.clearing, cycle([CAVE]), CAVE_GAP),
        (WIDE, great, GREAT_GAP),
        (SMALL, lesser, 0),
    ):
        is_alike = np.zeros_like(free)
        for row, column in np.argwhere(room[box])[draws[room[box]].argsort()].tolist():
            crowded = is_near if regions[row, column] in served else is_close
            if not (crowded[row, column] or is_alike[row, column]):
                found.append(Landmark(next(plans), (row, column)))
                served.add(regions[row, column])
                for cells, reach in ((is_near, GAP), (is_close, LONE_GAP), (is_alike, gap)):
                    cells[window_of(Rect(0, 0, 1, 1), row, column, reach)] = True
    return found


def _spoken_for(survey: Survey, built: Flags) -> Flags:
    table, planted = survey.site.instances, np.zeros_like(built)
    places = table.at[table.origin <= Origin.GROUP, ::2]
    planted[cells_at(places / survey.metres, survey.shape)] = True
    for path in survey.site.footpaths:
        planted |= survey.line(path_line(path))
    return grown(planted) | (steps_from(built) < BUILT_GAP) | ~survey.inland(MARGIN)


def _has_room(is_open: Flags, box: Rect) -> Flags:
    """For the clearing, for a way all round it, and for a path to arrive from the south."""
    across = ndimage.minimum_filter1d(is_open, box.width + 2, axis=1, mode="constant")
    return ~grown(~across, 0, north=1, south=box.height + 1)


def _cave_sites(terraces: Terraces, is_open: Flags) -> Flags:
    is_straight = (terraces.rims == blob_mask(SURROUNDED & ~SOUTH)) & ~terraces.water
    feet = below(is_straight, FACE_ROWS + 1) & ~grown(~is_open, 0, north=2)
    return ndimage.minimum_filter1d(feet, 5, axis=1, mode="constant")


def clearings(landmarks: Iterable[Landmark], shape: tuple[int, int]) -> Flags:
    cells = np.zeros(shape, bool)
    for plan, cell in landmarks:
        cells[window_of(plan.clearing, *cell)] = True
    return cells


def floors(landmarks: Iterable[Landmark], survey: Survey) -> dict[str, Flags]:
    """By terrain. A great one has its corners worn away, each by its own amount."""
    found = {name: np.zeros(survey.shape, bool) for name in ("path", "paving")}
    for plan, cell in landmarks:
        if plan is CAVE:
            found["path"][window_of(Rect(0, -1, 2, 2), *cell)] = True
            continue
        (left, top, width, height), behind = plan.clearing, int(plan.floor != "paving")
        own = found[plan.floor][
            window_of(Rect(left, top - behind, width, height + behind + 1), *cell)
        ]
        y, x = np.mgrid[: own.shape[0], : own.shape[1]]
        cuts = Stream(survey.seed, f"floor-{cell[0]}-{cell[1]}").integers(2, 4) + 1
        corners = np.array([y + x, y + x[:, ::-1], y[::-1] + x, y[::-1] + x[:, ::-1]])
        own |= (corners >= cuts[:, None, None] * (plan.clearing == WIDE)).all(0)
    return found


def ware_colours(survey: Survey) -> WareColours:
    """Stone is tinged with the site's own, and its tents have one colour of cloth."""
    cloth = CLOTHS[Stream(survey.seed, "cloth").integers(len(CLOTHS), 1)[0]]
    stone = mixed(WareColours().stone, survey.site.recipe.ground.rock, 0.35)
    return WareColours(stone=stone, cloth=cloth)


def furnish(floor: Floor, survey: Survey, landmarks: Iterable[Landmark], unfit: Flags) -> None:
    """No two are quite alike: a plan may be mirrored, and its wares stray."""
    for plan, (row, column) in landmarks:
        stream = Stream(survey.seed, f"furnish-{row}-{column}")
        side = 1 if stream.between(0, 1) < 0.5 else -1
        for ware, east, south in plan.wares:
            kind = floor.kinds.ware(ware, int(stream.between(0, 1000)))
            stray = int(
                plan.floor == "path"
                and east != 0
                and south > plan.clearing.top
                and stream.between(0, 1) < STRAY_CHANCE
            )
            floor.set_down_near(kind, (row + south - stray, column + east * side), 1, unfit)
