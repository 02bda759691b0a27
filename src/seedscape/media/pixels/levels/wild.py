"""What lies wild between the woods, composed in clusters with calm ground between them.

A cluster is one large thing, with middling things against it and small ones against those. Clusters
are spaced by Poisson-disc sampling, and take the feet of cliffs and the banks first.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels import afloat
from seedscape.media.pixels.levels.cells import (
    draws_for,
    grown,
    steps_from,
)
from seedscape.media.pixels.levels.climates import base_of, has_ferns, has_rank_ground
from seedscape.media.pixels.levels.drifts import sow_drifts
from seedscape.media.pixels.levels.flora import (
    Flora,
    is_bush,
    is_low,
    is_tree,
    wild_rows,
)
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.siting import HEADROOM
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.top_down.formations import FORMATIONS

# The cells that each keeps from the next of its class, and from any other thing.
GREAT_GAP, GREAT_ROOM, KNOT_GAP, KNOT_ROOM = 12, 4, 8, 4
FRINGE_GAP, GREEN_GAP, HERD_GAP, HERD_ROOM, GIANT_ROOM = 7, 5, 36, 3, 4
THICKET_GAP = 5  # between knots of low plants among a jungle's ferns
SHELTER, BARE = 2.5, 6  # cells: so near to an edge is sheltered, and so far from anything is bare
HUDDLE = 1.7  # how far a small plant leans toward its cluster's middle
# The ways in which one may stand, in cells south and east.
HERDS = (
    ((0, 0), (1, 3), (3, 1)),
    ((0, 0), (0, 3), (2, 2), (3, 0)),
    ((0, 0), (2, 3)),
    ((0, 0), (2, 1), (3, 3)),
)
STONES = (*FORMATIONS, "menhir")  # A crown may overhang a river, but these would stand in it.
PALMY = ("jungle", "savanna", "desert")  # Their beaches have palms; the first's, on any site.
Pick = Callable[[Cell], int]  # the kind of thing for a cell


class Ground(NamedTuple):
    unfit: dict[str, Flags]  # by what a thing stands on
    in_view: Flags  # Nothing large may hide it.
    edges: Flags  # cliffs, water and woods
    water: Flags
    beach: Flags
    covers: Mapping[str, Flags]


def _is_leafy(asset: Asset) -> bool:
    """A low plant that is not better drawn as a drift of flowers."""
    return is_low(asset) and asset.stands_on == "ground" and asset.name not in ("daisy", "heather")


class _Composer:
    def __init__(self, floor: Floor, survey: Survey, ground: Ground) -> None:
        self.floor, self.survey, self.ground = floor, survey, ground
        self.wilds, self.unfit = floor.kinds.setting.wilds, ground.unfit["ground"]
        self.is_sheltered = steps_from(ground.edges) < SHELTER
        self.order = draws_for(survey.seed, "wild", survey.shape)
        self.trees, self.bushes, self.lows = (
            Flora(floor.kinds, survey, each) for each in (is_tree, is_bush, _is_leafy)
        )
        self.has_rocks = len(wild_rows(survey, lambda each: each.is_rock)) > 0
        self.is_stony = floor.snow | ground.beach
        self.pasture = np.zeros(survey.shape, bool)  # Herds would be lost in tall grass.
        self.turns = count(int(self.order[0, 0] * 1000))

    def prop(self, *names: str) -> Pick:
        def pick(cell: Cell) -> int:
            turn = int(self.order[cell] * 9973)
            return self.floor.kinds.prop(names[turn % len(names)], turn // len(names))

        return pick

    def scatter(self, cells: Flags, gap: int, place: Callable[[Cell], bool]) -> None:
        """It tries the sheltered cells first."""
        cells = cells & ~self.unfit
        costs = self.order + ~self.is_sheltered
        for row, column in np.argwhere(cells)[costs[cells].argsort(kind="stable")].tolist():
            if cells[row, column]:
                reach = gap if place((row, column)) else 1
                cells[window_of(Rect(0, 0, 1, 1), row, column, reach)] = False

    def stand(self, kind: int, cell: Cell, toward: Cell | None = None) -> bool:
        floor = self.floor
        if floor.covered[cell] or not floor.fits(kind, *cell, self.unfit):
            return False
        if floor.hides(kind, *cell, self.ground.in_view):
            return False
        if floor.kinds.painted[kind].name in STONES and floor.overlaps(
            kind, *cell, self.ground.water
        ):
            return False
        if toward and not floor.kinds.painted[kind].thing.block:
            floor.set_down(
                kind, *cell, (np.sign(np.subtract(toward, cell)[::-1]) * HUDDLE).tolist()
            )
        else:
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
                if (
                    len(stood) < wanted
                    and not self.unfit[at]
                    and self.stand(own := pick(at), at, cell)
                ):
                    stood.append((own, at))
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

    def giant(self, cell: Cell) -> bool:
        stones = (self.prop(*self.wilds.formations), 2), (self.prop("boulder", "boulders"), 2)
        return self.cluster(
            self.floor.kinds.prop(self.wilds.giant, next(self.turns)),
            cell,
            *stones,
            *self.plants(cell, 3, 3),
        )

    def great(self, cell: Cell) -> bool:
        """Rock formations, and trees that stand alone."""
        turn = next(self.turns)
        if self.ground.beach[cell]:
            return self.knot(cell)
        if self.floor.snow[cell] and self.survey.is_left_wild and self.trees and turn % 3:
            trees = self.prop(*self.wilds.trees)  # A copse, since no wood grows on a snowfield.
            return self.cluster(trees(cell), cell, (trees, 5), (self.prop("boulder"), 1))
        if self.has_rocks and (turn % 3 or self.is_stony[cell] or not self.trees):
            stones = (self.prop("boulder", "boulders"), 2), (self.prop("pebbles"), 1)
            names = self.wilds.formations
            kind = self.floor.kinds.prop(names[turn % len(names)], turn // len(names))
            return self.cluster(kind, cell, *stones, *self.plants(cell, 2, 2))
        if not self.trees or self.is_stony[cell]:
            return False
        pick = self.prop(*self.wilds.trees) if self.survey.is_left_wild else self.trees.kind
        return self.cluster(pick(cell), cell, *self.plants(cell, 2, 2))

    def knot(self, cell: Cell) -> bool:
        turn = next(self.turns) % 5
        palmy = PALMY if self.survey.is_left_wild else PALMY[:1]
        if self.ground.beach[cell] and self.floor.kinds.setting.climate in palmy:
            return self.cluster(self.prop("palm")(cell), cell, (self.prop("palm", "boulder"), 2))
        if self.has_rocks and (turn < 2 or self.is_stony[cell] or not self.bushes):
            stones = self.prop("boulder", "pebbles"), 1
            return self.cluster(self.prop("boulders")(cell), cell, stones, *self.plants(cell, 1, 1))
        if not self.bushes or self.is_stony[cell]:
            return False
        if turn == 2 and self.survey.is_left_wild:
            return self.cluster(self.prop(*self.wilds.finds)(cell), cell, *self.plants(cell, 0, 1))
        return self.cluster(self.bushes.kind(cell), cell, *self.plants(cell, 3, 2))

    def fringe(self, cell: Cell) -> bool:
        return self.cluster(self.bushes.kind(cell), cell, *self.plants(cell, 1, 1))

    def thicket(self, cell: Cell) -> bool:
        return self.cluster(self.lows.kind(cell), cell, *self.plants(cell, 0, 2))

    def green(self, cell: Cell) -> bool:
        """In a town: a tree, with flowers under it."""
        flowers = self.prop(self.wilds.drifts[-1]), 3
        return self.cluster(self.trees.kind(cell), cell, flowers)

    def herd(self, cell: Cell) -> bool:
        name = self.wilds.herds[next(self.turns) % len(self.wilds.herds)]
        self.pasture[window_of(Rect(0, 0, 4, 4), *cell, 2)] = True
        for number, (south, east) in enumerate(HERDS[sum(cell) % len(HERDS)]):
            self.stand(self.floor.kinds.prop(name, number // 2), (cell[0] + south, cell[1] + east))
        return True


def place_wild(floor: Floor, survey: Survey, woods: Flags, ground: Ground) -> None:
    """Land with no stands is left as bare as its recipe has it, whatever lies on its shores."""
    wild, unfit = _Composer(floor, survey, ground), ground.unfit
    has_stands = bool(survey.site.recipe.stands)
    if has_stands:
        _compose_land(wild, woods)
    afloat.plant_beds(floor, survey, "shallows", unfit["shallows"])
    afloat.plant_beds(floor, survey, "water", unfit["water"] | ~grown(unfit["water"], 2))
    afloat.place_offshore(floor, survey, unfit["water"], wild.has_rocks and has_stands)
    afloat.place_animals(floor, survey, unfit)


def _compose_land(wild: _Composer, woods: Flags) -> None:
    floor, survey, ground = wild.floor, wild.survey, wild.ground
    in_country = ~survey.in_town & survey.inland(3)
    in_country[:HEADROOM] = False
    if wild.has_rocks:
        has_room = steps_from(floor.covered | ground.in_view) > GIANT_ROOM
        wild.scatter(in_country & has_room & ~ground.beach, wild.wilds.giant_gap, wild.giant)
    wild.scatter(in_country & (steps_from(floor.covered) > GREAT_ROOM), GREAT_GAP, wild.great)
    if wild.trees:
        has_room = steps_from(floor.covered) > SHELTER
        wild.scatter(survey.in_town & has_room & ~wild.is_stony, GREEN_GAP, wild.green)
    if wild.bushes:
        wild.scatter(grown(woods) & grown(~woods) & ~wild.is_stony, FRINGE_GAP, wild.fringe)
    if wild.wilds.herds and survey.is_left_wild:
        has_room = steps_from(floor.covered | wild.unfit | ~survey.inland(1)) > HERD_ROOM
        has_room &= ~ground.beach  # or it might be stranded on a cay
        if base_of(survey.site.recipe) == "dry-grass":  # On straw, a tawny beast would be lost.
            has_room &= ~grown(~ground.covers["undergrowth"], 2)
        elif has_rank_ground(survey.site.recipe):
            has_room &= ~grown(ground.covers["undergrowth"], HERD_ROOM)
        wild.scatter(in_country & has_room, HERD_GAP, wild.herd)
    if wild.lows:
        is_near = steps_from(ground.edges | floor.taken) < SHELTER
        is_shut = wild.unfit | wild.is_stony | wild.pasture | woods | ground.covers["clay"]
        if base_of(survey.site.recipe) == "dry-grass":  # Its banks stay green.
            is_shut |= ground.covers["grass"]
        if has_rank_ground(survey.site.recipe):
            is_shut |= ~ground.covers["undergrowth"]
        sow_drifts(floor, survey, ~is_shut, is_near)
    has_room = steps_from(floor.covered) > np.where(wild.is_sheltered, KNOT_ROOM, BARE)
    wild.scatter(has_room & survey.inland(2), KNOT_GAP, wild.knot)
    if wild.lows and has_ferns(survey.site.recipe):
        is_bare = ground.covers["undergrowth"] & ~grown(floor.covered)
        wild.scatter(is_bare, THICKET_GAP, wild.thicket)
