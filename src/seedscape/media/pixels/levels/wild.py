"""What lies wild between the woods, composed in clusters with calm ground between them.

A cluster is one large thing, with middling things against it and small ones against those. Clusters
are spaced by Poisson-disc sampling, and take the feet of cliffs and the banks first.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import (
    draws_for,
    grown,
    opened,
    patches,
    steps_from,
    tidied,
)
from seedscape.media.pixels.levels.flora import (
    Flora,
    is_animal,
    is_bush,
    is_low,
    is_tree,
    wild_rows,
)
from seedscape.media.pixels.levels.landmarks import HEADROOM
from seedscape.media.pixels.levels.placed import cells_of, kinds_of
from seedscape.media.pixels.levels.plans import places_file
from seedscape.media.pixels.levels.props import FLOWERS, SNOWY
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.standing import Floor, spaced, window_of
from seedscape.media.pixels.levels.survey import Survey

# The cells that each keeps from the next of its class, and from any other thing.
GREAT_GAP, GREAT_ROOM, KNOT_GAP, KNOT_ROOM = 12, 4, 8, 4
FRINGE_GAP, SHORE_GAP, ANIMAL_GAP, HERD_GAP = 7, 6, 9, 45
SHELTER, BARE = 2.5, 6  # cells: so near to an edge is sheltered, and so far from anything is bare
DRIFT_WIDTH, LEAST_DRIFT = 10, 10  # cells
BED_CHANCE = 0.55  # that a cell in a bed of reeds or lilies has one
HERD = ((0, 0), (1, 3), (3, 1))  # cells south and east
Pick = Callable[[Cell], int]  # the kind of thing for a cell


class Ground(NamedTuple):
    unfit: dict[str, Flags]  # by what a thing stands on
    in_view: Flags  # Nothing large may hide it.
    edges: Flags  # cliffs, water and woods
    snow: Flags
    beach: Flags


def _is_leafy(asset: Asset) -> bool:
    """A low plant that is not better drawn as a drift of flowers."""
    return is_low(asset) and asset.stands_on == "ground" and asset.name not in ("daisy", "heather")


class _Composer:
    def __init__(self, floor: Floor, survey: Survey, ground: Ground) -> None:
        self.floor, self.survey, self.ground = floor, survey, ground
        self.wilds, self.unfit = (
            places_file().wilds[floor.kinds.setting.climate],
            ground.unfit["ground"],
        )
        self.order = draws_for(survey.seed, "wild", survey.shape)
        self.trees, self.bushes, self.lows = (
            Flora(floor.kinds, survey, each) for each in (is_tree, is_bush, _is_leafy)
        )
        self.has_rocks = len(wild_rows(survey, lambda each: each.is_rock)) > 0
        self.is_stony = ground.snow | ground.beach
        self.turns = count(int(self.order[0, 0] * 1000))

    def prop(self, *names: str) -> Pick:
        def pick(cell: Cell) -> int:
            turn = int(self.order[cell] * 9973)
            name = SNOWY * bool(self.ground.snow[cell]) + names[turn % len(names)]
            return self.floor.kinds.prop(name, turn // len(names))

        return pick

    def scatter(self, cells: Flags, gap: int, place: Callable[[Cell], bool]) -> None:
        """It tries the sheltered cells first."""
        cells = cells & ~self.unfit
        costs = self.order + (steps_from(self.ground.edges) > SHELTER)
        for row, column in np.argwhere(cells)[costs[cells].argsort(kind="stable")].tolist():
            if cells[row, column]:
                reach = gap if place((row, column)) else 1
                cells[window_of(Rect(0, 0, 1, 1), row, column, reach)] = False

    def stand(self, kind: int, cell: Cell) -> bool:
        floor = self.floor
        if floor.covered[cell] or not floor.fits(kind, *cell, self.unfit):
            return False
        if floor.hides(kind, *cell, self.ground.in_view):
            return False
        floor.set_down_astray(kind, *cell)
        return True

    def cluster(self, kind: int, cell: Cell, *rings: tuple[Pick, int]) -> bool:
        """Each ring is so many things, which stand against those before."""
        if not self.stand(kind, cell):
            return False
        stood = [(kind, cell)]
        for pick, most in rings:
            beside = sorted(
                {at for each in stood for at in self._beside(*each)}, key=self.order.item
            )
            wanted = len(stood) + most
            for at in beside:
                if len(stood) < wanted and not self.unfit[at] and self.stand(pick(at), at):
                    stood.append((pick(at), at))
        return True

    def _beside(self, kind: int, cell: Cell) -> Iterator[Cell]:
        """To the sides of its base, and in front."""
        (left, top, width, height), (rows, columns) = self.floor.stance(kind).base, self.order.shape
        for south in (top + height - 1, top + height):
            for east in range(left - 1, left + width + 1):
                if 0 <= cell[0] + south < rows and 0 <= cell[1] + east < columns:
                    yield cell[0] + south, cell[1] + east

    def plants(self, cell: Cell, bushes: int, lows: int) -> list[tuple[Pick, int]]:
        """Rings of one species each."""
        return [
            (lambda at, flora=flora: flora.kind(at, cell), most)  # type: ignore[misc]
            for flora, most in ((self.bushes, bushes), (self.lows, lows))
            if flora and not self.is_stony[cell]
        ]

    def great(self, cell: Cell) -> bool:
        """Rock formations, and trees that stand alone."""
        turn = next(self.turns)
        if self.has_rocks and (turn % 3 or self.is_stony[cell] or not self.trees):
            stones = (self.prop("boulder", "boulders"), 2), (self.prop("pebbles"), 1)
            kind = self.prop(*self.wilds.formations)(cell)
            return self.cluster(kind, cell, *stones, *self.plants(cell, 2, 3))
        if not self.trees or self.is_stony[cell]:
            return False
        return self.cluster(self.prop(*self.wilds.trees)(cell), cell, *self.plants(cell, 2, 3))

    def knot(self, cell: Cell) -> bool:
        turn = next(self.turns) % 5
        if self.has_rocks and (turn < 2 or self.is_stony[cell] or not self.bushes):
            stones = self.prop("boulder", "pebbles"), 1
            return self.cluster(self.prop("boulders")(cell), cell, stones, *self.plants(cell, 1, 2))
        if not self.bushes or self.is_stony[cell]:
            return False
        if turn == 2:
            return self.cluster(self.prop(*self.wilds.finds)(cell), cell, *self.plants(cell, 0, 2))
        return self.cluster(self.bushes.kind(cell), cell, *self.plants(cell, 3, 2))

    def fringe(self, cell: Cell) -> bool:
        return self.cluster(self.bushes.kind(cell), cell, *self.plants(cell, 1, 2))

    def herd(self, cell: Cell) -> bool:
        name = self.wilds.herds[next(self.turns) % len(self.wilds.herds)]
        for number, (south, east) in enumerate(HERD):
            self.stand(self.floor.kinds.prop(name, number // 2), (cell[0] + south, cell[1] + east))
        return True

    def drifts(self) -> None:
        """Tall grass or flowers, which run up to whatever stands near."""
        floor, survey, names = self.floor, self.survey, self.wilds.drifts
        lushness = patches(survey.seed, "drifts", survey.shape, DRIFT_WIDTH)
        lushness += (steps_from(self.ground.edges | floor.taken) < SHELTER) * 0.08
        is_open = ~(self.unfit | self.is_stony)
        cells = opened(tidied(lushness > self.wilds.drift_edge, LEAST_DRIFT) & is_open, 3)
        labels, is_edge = ndimage.label(cells)[0], grown(~cells)
        cells = ndimage.binary_opening(cells) & ~floor.taken
        for row, column in np.argwhere(cells).tolist():
            name, draw = names[labels[row, column] % len(names)], self.order[row, column]
            if name not in FLOWERS or draw > 0.45 * is_edge[row, column] + 0.15:
                kind = floor.kinds.prop(
                    name, 2 if is_edge[row, column] and draw < 0.6 else int(draw * 99) % 2
                )
                floor.set_down(
                    kind, row, column, (row % 2 * 1.5 - 1.25 + draw, draw * 37 % 1 + 0.7)
                )

    def shores(self, footing: str) -> None:
        """Reeds and lilies, in beds."""
        floor, unfit = self.floor, self.ground.unfit[footing]
        flora = Flora(
            floor.kinds, self.survey, lambda each: is_low(each) and each.stands_on == footing
        )
        cells = grown(flora.grows) & ~unfit & (grown(self.ground.unfit["water"], 2))
        for cell in spaced(cells, SHORE_GAP, self.order):
            for at in floor.cells_near(*cell, 1):
                if self.order[at] < BED_CHANCE and floor.fits(flora.kind(at), *at, unfit):
                    floor.set_down_astray(flora.kind(at), *at)

    def animals(self) -> None:
        table = wild_rows(self.survey, lambda each: is_animal(each) and "person" not in each.name)
        crowded = grown(self.floor.covered)
        for index, kind, cell in zip(
            table.asset, kinds_of(self.floor, table), cells_of(self.survey, table), strict=True
        ):
            unfit = self.ground.unfit[table.assets[index].stands_on]
            if not crowded[cell] and self.floor.fits(kind, *cell, unfit):
                crowded[window_of(Rect(0, 0, 1, 1), *cell, ANIMAL_GAP)] = True
                self.floor.set_down(kind, *cell)


def place_wild(floor: Floor, survey: Survey, woods: Flags, ground: Ground) -> None:
    wild, in_country = _Composer(floor, survey, ground), ~survey.in_town
    is_sheltered = steps_from(ground.edges) < SHELTER
    in_country[:HEADROOM] = False
    in_country &= survey.inland(2)
    wild.scatter(in_country & (steps_from(floor.covered) > GREAT_ROOM), GREAT_GAP, wild.great)
    if wild.bushes:
        wild.scatter(grown(woods) & grown(~woods) & ~wild.is_stony, FRINGE_GAP, wild.fringe)
    if wild.wilds.herds and survey.site.recipe.life.on:
        has_room = steps_from(floor.covered | wild.unfit | ~survey.inland(1)) > 4
        wild.scatter(in_country & has_room, HERD_GAP, wild.herd)
    if wild.lows:
        wild.drifts()
    room = steps_from(floor.covered)
    wild.scatter(room > np.where(is_sheltered, KNOT_ROOM, BARE), KNOT_GAP, wild.knot)
    for footing in ("shallows", "water"):
        wild.shores(footing)
    wild.animals()
