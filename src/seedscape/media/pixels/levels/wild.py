"""A site's wild plants, stones and animals, composed for a map.

A tree is drawn far smaller than it grows, so woods are filled in with more of their own trees.
All else is thinned, by Poisson-disc sampling, so that the ground between stays calm.
"""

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
from seedscape.media.pixels.levels.placed import cells_of, kinds_of
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.survey import Survey

LOWEST_TREE = 4.5  # metres
# A wood is where so much of the sky is leaves, but it takes no more than so much of the map.
WOOD_CANOPY, MOST_WOODED, CANOPY_BLUR, LEAST_WOOD = 0.2, 0.32, 14, 30
CROWN_OVERLAP = 0.62  # Trunks in a wood are this fraction of a crown's width apart.
# The cells that each keeps from the next of its class.
BUSH_GAP, LOW_GAP, SHORE_GAP, ANIMAL_GAP = 3, 5, 2, 9
# A cell this far from anything is bare. The chances that one starts a knot, and has a thing in it.
BARE_REACH, BARE_CHANCE, KNOT_CHANCE = 4, 0.025, 0.14
CLUSTER_CHANCE = 0.24  # that a small plant has another in each cell beside it


def _is_tree(asset: Asset) -> bool:
    return asset.is_woody and asset.blocks and asset.height > LOWEST_TREE


def _wild(survey: Survey) -> InstanceTable:
    table = survey.site.instances
    return table.rows(
        (table.origin >= Origin.SCATTERED) & ~table.per_instance(lambda each: each.close_up_only)
    )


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
    is_dense = canopy > max(WOOD_CANOPY, quantile(canopy, 1 - MOST_WOODED))
    return tidied(is_dense & ~cleared, LEAST_WOOD, 2)


def place_wild(
    floor: Floor, survey: Survey, woods: Flags, unfit: dict[str, Flags], in_view: Flags
) -> None:
    """No tree hides a cell that is to be kept `in_view`."""
    table, shape = _wild(survey), survey.shape
    leans = [draws_for(survey.seed, name, shape) * 2 - 1 for name in ("lean east", "lean south")]
    order, hidden = draws_for(survey.seed, "order", shape), np.zeros(shape, bool)

    def scatter(
        kinds: list[int],
        cells: list[tuple[int, int]],
        shunned: Flags,
        crowded: Flags,
        gap: int | None,
    ) -> list[int]:
        """With no `gap`, each keeps the room that its crown needs. It gives those that stand."""
        stood = []
        for index, (kind, (row, column)) in enumerate(zip(kinds, cells, strict=True)):
            if crowded[row, column] or not floor.fits(kind, row, column, shunned):
                continue
            picture = floor.stance(kind).picture
            if gap is None:
                inset = picture.width // 4
                crown = Rect(
                    picture.left + inset, picture.top + 1, picture.width - inset * 2, -picture.top
                )
                if in_view[window_of(crown, row, column)].any():
                    continue
                hidden[window_of(picture._replace(height=-picture.top), row, column)] = True
                reach = max(round(picture.width * CROWN_OVERLAP) - 1, 1)
                crowded[window_of(Rect(-reach, -1, reach * 2 + 1, 3), row, column)] = True
                crowded[window_of(Rect(0, -2, 1, 5), row, column)] = True
            else:
                crowded[window_of(Rect(0, 0, 1, 1), row, column, gap)] = True
            floor.set_down(kind, row, column, (leans[0][row, column], leans[1][row, column]))
            stood.append(index)
        return stood

    def chosen(rows: Flags) -> tuple[list[int], list[tuple[int, int]]]:
        """In a random order, and one to a cell."""
        own = table.rows(rows)
        row, column = cells_at(own.at[:, ::2] / survey.metres, shape)
        own = own.rows(np.unique(order[row, column], return_index=True)[1])
        return kinds_of(floor, own), cells_of(survey, own)

    is_tree, blocks = table.per_instance(_is_tree), table.per_instance(lambda asset: asset.blocks)
    is_rock = table.per_instance(lambda asset: asset.is_rock)
    moves = table.per_instance(lambda asset: asset.layer == "animals")
    stands_on = table.per_instance(lambda asset: asset.stands_on).astype(str)
    ground, crowns = unfit["ground"], grown(floor.taken)
    kinds, cells = chosen(is_tree)
    if kinds:
        kind_at = np.full(shape, -1)
        kind_at[tuple(np.transpose(cells))] = kinds
        nearest = ndimage.distance_transform_edt(
            kind_at < 0, return_distances=False, return_indices=True
        )
        inside = np.argwhere(woods & (order < 0.75))
        filled = [(row, column) for row, column in inside.tolist()]
        scatter(kind_at[tuple(nearest)][tuple(inside.T)].tolist(), filled, ground, crowns, None)
        scatter(kinds, cells, ground, crowns, None)
    scatter(
        *chosen(blocks & ~is_tree & ~moves & (stands_on == "ground")),
        ground,
        grown(floor.taken) | hidden,
        BUSH_GAP,
    )

    # Bare stretches get a few of the site's own rocks and bushes, in knots.
    kinds = sorted(set(chosen(~is_tree & ~moves & (stands_on == "ground") & (blocks | is_rock))[0]))
    is_bare = (steps_from(floor.taken) > BARE_REACH) & ~ground & (order < BARE_CHANCE)
    is_knot = grown(is_bare, 2) & (order < KNOT_CHANCE) & bool(kinds)
    knots = [(row, column) for row, column in np.argwhere(is_knot).tolist()]
    picks = [kinds[int(order[row, column] * 9973) % len(kinds)] for row, column in knots]
    scatter(picks, knots, ground, hidden.copy(), 1)

    for footing, shunned in unfit.items():
        is_own = stands_on == footing
        scatter(*chosen(is_own & moves), shunned, hidden.copy(), ANIMAL_GAP)
        kinds, cells = chosen(is_own & ~blocks & ~moves)
        is_calm = patches(survey.seed, "calm", shape, 12) < -0.15
        stood = scatter(
            kinds,
            cells,
            shunned,
            is_calm | hidden,
            LOW_GAP if footing == "ground" else SHORE_GAP + 1,
        )
        beside = [
            (kinds[index], at)
            for index in stood
            for at in floor.cells_near(*cells[index], 1)
            if order[at] > 1 - CLUSTER_CHANCE
        ]
        scatter(
            [kind for kind, _ in beside],
            [at for _, at in beside],
            shunned,
            hidden.copy(),
            0,
        )
