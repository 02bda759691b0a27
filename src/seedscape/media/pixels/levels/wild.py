"""A site's wild plants, stones and animals, composed for a map.

A tree is drawn far smaller than it grows, so woods are filled in with more of their own trees.
All else is thinned, by Poisson-disc sampling, so that the ground between stays calm.
"""

from itertools import cycle

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.land.grids import blurred, quantile
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import (
    cells_at,
    draws_for,
    grown,
    patches,
    steps_from,
    tidied,
)
from seedscape.media.pixels.levels.covers import base_of, beach_of
from seedscape.media.pixels.levels.people import is_angler
from seedscape.media.pixels.levels.placed import cells_of, kinds_of
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.survey import Survey

LOWEST_TREE = 4.5  # metres
# A wood is where so much of the sky is leaves, but it takes no more than so much of the map.
WOOD_CANOPY, MOST_WOODED, CANOPY_BLUR, LEAST_WOOD = 0.2, 0.32, 14, 30
LEAST_WOODED, THINNEST_CANOPY = 0.16, 0.05  # Open country has its trees gathered into copses.
CROWN_OVERLAP = 0.62  # Trunks in a wood are this fraction of a crown's width apart.
# The cells that each keeps from the next of its class.
BUSH_GAP, LOW_GAP, SHORE_GAP, ANIMAL_GAP = 3, 5, 3, 9
# A cell this far from anything is bare. The chances that one starts a knot, and has a thing in it.
BARE_REACH, BARE_CHANCE, KNOT_CHANCE = 5, 0.02, 0.4
TWIN_GAP = 4  # cells between two rocks of one shape
WOOD_TRIES = 0.75  # the fraction of a wood's cells at which a tree is tried
CALM_EDGE = -0.1  # of the noise, below which no small plant grows
MINGLING = 5  # cells over which neighbouring kinds mix
# Small things gather so near to water, cliffs, houses and woods, and in thickets: where the noise
# is past the second. The third is the fraction of a thicket's cells at which one is tried.
SHELTER, THICKET_EDGE, THICKET_TRIES = 3.5, 0.36, 0.26
CLUSTER_CHANCE = 0.24  # that a small plant has another in each cell beside it


Try = tuple[int, Cell]  # a kind of thing, and where it would stand


def _is_tree(asset: Asset) -> bool:
    return asset.is_woody and asset.blocks and asset.height > LOWEST_TREE


def _wild(survey: Survey) -> InstanceTable:
    """Towns have cleared their ground of rocks."""
    table = survey.site.instances
    is_left_out = survey.in_town[cells_at(table.at[:, ::2] / survey.metres, survey.shape)]
    is_left_out &= table.per_instance(lambda each: each.is_rock)
    is_left_out |= table.per_instance(lambda each: each.close_up_only)
    return table.rows((table.origin >= Origin.SCATTERED) & ~is_left_out)


def woods_of(survey: Survey, cleared: Flags) -> Flags:
    table = _wild(survey)
    trees = table.rows(table.per_instance(_is_tree))
    crowns = np.zeros(survey.shape)
    widths = (
        trees.per_instance(lambda asset: float(round(asset.height * 0.7)))
        * trees.scale
        / survey.metres
    )
    np.add.at(
        crowns,
        cells_at(trees.at[:, ::2] / survey.metres, survey.shape),
        np.minimum(widths * widths, 30),
    )
    canopy = blurred(crowns, CANOPY_BLUR)
    most, least = (quantile(canopy, 1 - each) for each in (MOST_WOODED, LEAST_WOODED))
    thinnest = WOOD_CANOPY if base_of(survey.site.recipe) == "sand" else THINNEST_CANOPY
    is_dense = canopy > max(min(WOOD_CANOPY, least), most, thinnest)
    return tidied(is_dense & ~cleared, LEAST_WOOD, 2)


class _Scatterer:
    """The site's wild things, and the cells that trees have hidden so far."""

    def __init__(self, floor: Floor, survey: Survey) -> None:
        self.floor, self.survey, self.table = floor, survey, _wild(survey)
        self.order, *self.leans = (
            draws_for(survey.seed, name, survey.shape) for name in ("order", "east", "south")
        )
        self.hidden = np.zeros(survey.shape, bool)
        self.rocks = {
            kind for kind, _ in self.own(self.table.per_instance(lambda each: each.is_rock))
        }
        self.kinds = np.full(survey.shape, -1)  # that stand in each cell

    def own(self, rows: Flags) -> list[Try]:
        """Those rows where they grow, in a random order, and one to a cell."""
        table = self.table.rows(rows)
        cells = cells_at(table.at[:, ::2] / self.survey.metres, self.survey.shape)
        table = table.rows(np.unique(self.order[cells], return_index=True)[1])
        return list(zip(kinds_of(self.floor, table), cells_of(self.survey, table), strict=True))

    def like_nearest(self, tries: list[Try], cells: Flags) -> list[Try]:
        """For each of the cells, the kind of one of the nearest of these."""
        if not tries:
            return []
        kinds = np.full(cells.shape, -1)
        for kind, cell in tries:
            kinds[cell] = kind
        nearest = ndimage.distance_transform_edt(
            kinds < 0, return_distances=False, return_indices=True
        )
        places = np.argwhere(cells)
        strays = (np.column_stack([each[cells] for each in self.leans]) * 2 - 1) * MINGLING
        found = kinds[tuple(nearest)][cells_at(places[:, ::-1] + strays, cells.shape)]
        picks = zip(found.tolist(), places.tolist(), strict=True)
        return [(kind, (row, column)) for kind, (row, column) in picks]

    def plant_trees(self, tries: list[Try], unfit: Flags, in_view: Flags) -> None:
        """Each keeps the room that its crown needs."""
        crowded = grown(self.floor.taken)
        for kind, cell in tries:
            if crowded[cell] or not self.floor.fits(kind, *cell, unfit):
                continue
            left, top, width, _ = self.floor.stance(kind).picture
            crown = Rect(left + width // 4, top + 1, width - width // 4 * 2, -top)
            if not in_view[window_of(crown, *cell)].any():
                reach = max(round(width * CROWN_OVERLAP) - 1, 1)
                crowded[window_of(Rect(-reach, -1, reach * 2 + 1, 3), *cell)] = True
                crowded[window_of(Rect(0, -2, 1, 5), *cell)] = True
                self.hidden[window_of(Rect(left, top, width, -top), *cell)] = True
                self._set_down(kind, cell)

    def thin(
        self, tries: list[Try], unfit: Flags, gap: int, shunned: Flags | bool = False
    ) -> list[Try]:
        """It gives those that stand, which are more than `gap` cells apart."""
        crowded, stood = self.hidden | shunned, []
        for kind, cell in tries:
            if (
                not crowded[cell]
                and self.floor.fits(kind, *cell, unfit)
                and not self._is_twin(kind, cell)
            ):
                crowded[window_of(Rect(0, 0, 1, 1), *cell, gap)] = True
                self._set_down(kind, cell)
                stood.append((kind, cell))
        return stood

    def _is_twin(self, kind: int, cell: Cell) -> bool:
        return (
            kind in self.rocks and kind in self.kinds[window_of(Rect(0, 0, 1, 1), *cell, TWIN_GAP)]
        )

    def _set_down(self, kind: int, cell: Cell) -> None:
        self.kinds[cell] = kind
        east, south = (each[cell] * 2 - 1 for each in self.leans)
        self.floor.set_down(kind, *cell, (east, south))


def place_wild(
    floor: Floor,
    survey: Survey,
    woods: Flags,
    unfit: dict[str, Flags],
    in_view: Flags,
    shelter: Flags,
) -> None:
    """`unfit` is by what a thing stands on. No tree hides a cell that is to be kept `in_view`."""
    wild, ground = _Scatterer(floor, survey), unfit["ground"]
    trait, order = wild.table.per_instance, wild.order
    is_tree, is_animal = trait(_is_tree), trait(lambda asset: asset.layer == "animals")
    is_low = trait(lambda asset: not asset.blocks) & ~is_animal
    stands_on = trait(lambda asset: asset.stands_on).astype(str)

    trees = wild.own(is_tree)
    wild.plant_trees(
        wild.like_nearest(trees, woods & (order < WOOD_TRIES)) + trees, ground, in_view
    )
    bushes = wild.own(~(is_tree | is_animal | is_low) & (stands_on == "ground"))
    lows = wild.own(is_low & (stands_on == "ground"))
    lushness = patches(survey.seed, "calm", survey.shape, 9)
    is_thicket = (lushness > THICKET_EDGE) & (order < THICKET_TRIES)
    is_sheltered = steps_from(shelter | woods) < SHELTER
    is_calm = lushness < np.where(is_sheltered, CALM_EDGE, THICKET_EDGE / 2)
    wild.thin(bushes, ground, BUSH_GAP, grown(floor.taken) | is_calm)
    wild.thin(wild.like_nearest(bushes, is_thicket), ground, 2, grown(floor.taken))
    barren = ground | grown(beach_of(survey))
    wild.thin(wild.like_nearest(lows, is_thicket), barren, 0)
    # Each has a few small plants about its foot, and so has each house.
    is_beside = grown(floor.taken) & (lushness > CALM_EDGE) | grown(floor.taken, 2) & survey.in_town
    wild.thin(wild.like_nearest(lows, is_beside & (order > 1 - CLUSTER_CHANCE)), barren, 1)

    for footing, shunned in unfit.items():
        is_own, gap = stands_on == footing, LOW_GAP if footing == "ground" else SHORE_GAP
        wild.thin(
            wild.own(is_own & is_animal & ~trait(is_angler)),
            shunned,
            ANIMAL_GAP,
            grown(floor.taken),
        )
        shunned = barren if footing == "ground" else shunned
        stood = wild.thin(wild.own(is_own & is_low), shunned, gap, is_calm & ~ground)
        beside = [(kind, at) for kind, cell in stood for at in floor.cells_near(*cell, 1)]
        wild.thin([each for each in beside if order[each[1]] > 1 - CLUSTER_CHANCE], shunned, 0)

    # A stretch that is still bare gets a knot of the site's rocks, with small plants about it.
    is_bare = (
        (steps_from(floor.taken) > BARE_REACH) & ~ground & ~survey.in_town & (order < BARE_CHANCE)
    )
    rocks = wild.own(trait(lambda asset: asset.is_rock and asset.blocks))
    wild.thin(
        _in_turn(rocks + bushes[: len(rocks)], grown(is_bare) & (order < KNOT_CHANCE)), ground, 1
    )
    wild.thin(wild.like_nearest(lows, grown(is_bare, 2) & (order > 1 - CLUSTER_CHANCE)), barren, 1)


def _in_turn(tries: list[Try], cells: Flags) -> list[Try]:
    """Each of their kinds in turn, so that neighbours are not twins."""
    kinds = cycle(dict.fromkeys(kind for kind, _ in tries))
    return [
        (kind, (row, column))
        for kind, (row, column) in zip(kinds, np.argwhere(cells).tolist(), strict=False)
    ]
