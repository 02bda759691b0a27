"""What a picture of a town should show, and what each camera's picture lacks of that."""

from collections.abc import Iterator

import numpy as np

from seedscape.basics.arrays import Amount, Bytes, Floats, midpoints
from seedscape.basics.curves import resample
from seedscape.basics.rows import joined
from seedscape.growth.land.compass import span
from seedscape.growth.sites.previews import COLUMNS, ROWS, Cards, Shown, previews
from seedscape.growth.sites.shots import Want
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.towns.moorings import are_boats
from seedscape.growth.sites.towns.plots import Plots
from seedscape.growth.sites.towns.records import GrownTown
from seedscape.growth.sites.towns.waterfront import DECK_HEIGHT, PIER_WIDTH

NEAR, LOWEST_TREE, TREE_REACH = 32.0, 2.5, 300.0  # metres

# Most are fractions of the picture.
WANTS = {
    "houses": Want(0.13, 0.34, 7),
    "houses aside": Want(0, 0.5, 3),  # in half widths
    "landmark": Want(0.016, 0.1, 6),
    "cut landmark": Want(0, 0.0005, 1),
    "landmark aside": Want(0.15, 0.62, 1.5),
    "trees": Want(0, 0.2, 2),
    "sky": Want(0.14, 0.5, 3),
    "near things": Want(0, 0.012, 1.5),
    "near ground": Want(0, 0.12, 2),
}
PORT_WANTS = {
    "water": Want(0.17, 0.38, 6),
    "ships": Want(0.018, 0.06, 4),
    "ships in the middle": Want(0, 0.016, 1),
    "cut hulls": Want(0, 0.001, 1.5),
}


def picture_costs(
    site: GrownSite, town: GrownTown, cameras: Floats, half_height: float, floor: Floats
) -> Floats:
    """For each camera, as `previews` takes them."""
    cards = joined(_cards(site, town, floor))
    measures = _measures(*previews(cameras, half_height, floor, site.wet, site.cell, cards))
    wants = WANTS | PORT_WANTS if town.waterfront else WANTS
    return np.asarray(sum(want.cost_of(measures[name]) for name, want in wants.items()))


def _measures(shown: Bytes, depths: Floats) -> dict[str, Floats]:
    def fill(is_it: np.ndarray) -> Floats:
        return np.asarray(is_it.sum((1, 2)) / (ROWS * COLUMNS))

    is_landmark, is_ship, is_near = shown == Shown.LANDMARK, shown == Shown.SHIP, depths < NEAR
    is_border = np.ones((ROWS, COLUMNS), bool)
    is_border[1:-1, 2:-2] = False
    aside = np.abs(midpoints(COLUMNS) * 2 - 1)
    is_house = shown == Shown.HOUSE
    return {
        "houses": fill(is_house & ~is_near),
        "houses aside": fill(is_house * aside) / (fill(is_house) + 1e-9),
        "landmark": fill(is_landmark),
        "cut landmark": fill(is_landmark & is_border),
        "landmark aside": fill(is_landmark * aside) / (fill(is_landmark) + 1e-9),
        "trees": fill(shown == Shown.TREE),
        "sky": fill(shown == Shown.SKY),
        "near things": fill(is_near & (shown > Shown.GROUND)),
        "near ground": fill((depths < NEAR * 2) & (shown == Shown.GROUND)),
        "water": fill(shown == Shown.WATER),
        "ships": fill(is_ship & (aside < 0.8)),
        "ships in the middle": fill(is_ship & (aside < 0.25)),
        "cut hulls": fill((is_ship | (shown == Shown.BOAT)) & is_border),
    }


def _card(shown: Amount, at: Floats, half_width: Amount, foot: Amount, height: Amount) -> Cards:
    ones = np.ones(len(at))
    return Cards(
        at, ones * half_width, ones * foot, ones * (foot + height), (ones * shown).astype(np.intp)
    )


def _cards(site: GrownSite, town: GrownTown, floor: Floats) -> Iterator[Cards]:
    table = site.instances
    heights = table.per_instance(lambda asset: asset.height) * table.scale
    is_tree = table.per_instance(lambda asset: asset.has_plant_parts) & (heights > LOWEST_TREE)
    is_tree &= span(table.at[:, ::2] - town.market.middle) < TREE_REACH
    crowns = (table.per_instance(lambda asset: asset.width) * table.scale)[is_tree] * 0.4
    yield _card(Shown.TREE, table.at[is_tree, ::2], crowns, table.at[is_tree, 1], heights[is_tree])

    is_building = table.per_instance(lambda asset: asset.layer == "buildings")

    def heights_on(plots: Plots) -> Floats:
        nearest = span(table.at[is_building, None, ::2] - plots.middle).argmin(0)
        return np.asarray(heights[is_building][nearest])

    # A roof narrows toward its ridge, and a tower or a sail is narrower than what bears it.
    for shown, (plots, _, _, levels) in (
        (Shown.HOUSE, town.houses),
        (Shown.LANDMARK, town.landmark),
    ):
        half = (plots.half_length + plots.half_width) / 2
        yield _card(
            shown, plots.middle, half, levels, np.minimum(heights_on(plots) * 0.7, half * 1.6)
        )
        yield _card(shown, plots.middle, half / 2.5, levels, heights_on(plots))
    hulls, level = town.ships.plots, town.ships.levels
    kinds = np.where(are_boats(hulls.half_length), Shown.BOAT, Shown.SHIP) * 1.0
    for place in (-0.85, -0.45, 0, 0.45, 0.85):
        at = hulls.middle + hulls.ahead * hulls.half_length[:, None] * place
        tall = heights_on(hulls) * (1 - abs(place))
        yield _card(kinds, at, np.maximum(hulls.half_width, hulls.half_length / 4), level, tall)

    lines = [(run, 5.0) for run in town.wall.runs] + [
        (each.ends[:, ::2], 2.5) for each in site.bridges
    ]
    lines += [(pier, DECK_HEIGHT) for pier in town.waterfront.piers] if town.waterfront else []
    for line, height in lines:
        places = resample(line, PIER_WIDTH)
        yield _card(Shown.WORKS, places, PIER_WIDTH / 2, site.at(floor, places), height)
