"""Where a town is seen from: the best of many cameras, near a shot that the site's seed picks."""

from collections.abc import Iterator

import numpy as np

from seedscape.basics.arrays import Amount, Bytes, Floats, blend, clamp, midpoints, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import resample
from seedscape.basics.rows import joined
from seedscape.growth.land.compass import along, bearing_of, direction, left_of, span, toward
from seedscape.growth.sites.previews import COLUMNS, ROWS, Cards, Shown, previews
from seedscape.growth.sites.shots import Want
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.towns.moorings import are_boats
from seedscape.growth.sites.towns.plots import Plots
from seedscape.growth.sites.towns.records import GrownTown
from seedscape.growth.sites.towns.waterfront import DECK_HEIGHT, PIER_WIDTH

# Cameras stand all round. Each aims this far aside of the town, in half widths of its picture.
BEARINGS, AIMS = np.arange(0.0, 360, 5), np.array([-0.4, -0.13, 0.13, 0.4])
BREADTHS = np.array([46.0, 56, 68, 82, 98, 118, 140, 165, 195])  # of the picture, at the town
HAMLET_BREADTH, FULL_BREADTH_HOUSES = 0.65, 40  # A small town is seen from nearer.
# Each is the eye's height, the picture's breadth, and the degrees round from the town's front.
FRONTAL_SHOTS = ((2.4, 72, 0), (50, 195, 0), (3, 170, 0), (22, 105, 0), (34, 125, 180))
SIDE_SHOTS = (  # from a boat up to a gull; and then over the roofs, out to sea
    (2.4, 60, 58), (42, 165, 72), (13, 72, 80), (3, 140, 50), (26, 110, 40), (8, 90, 30),
    (20, 96, 102), (44, 165, 128), (17, 70, 150), (12, 120, 64),
)  # fmt: skip
SHOTS = FRONTAL_SHOTS + tuple(
    (height, breadth, swing * way) for way in (-1, 1) for height, breadth, swing in SIDE_SHOTS
)
LOWEST_AFLOAT, LOWEST_INLAND = 2.4, 9.0  # Inland, an eye must see over the first roofs.
OVER_ROOFS = 13.0  # metres that a high shot keeps above the ground, however high that is
RISES = np.array([1, 1.7, 2.6])  # It may rise so many times higher, to see over trees.
TOWN_ROWS, HORIZONS = (0.28, 0.44), (0.17, 0.78)  # where the market may lie in the picture, upward
MOST_CAMERAS, MOST_PORT_CAMERAS = 200, 40  # those nearest the shot are pictured
# What a camera costs for missing the shot's bearing, breadth, row and height, or leaving the land.
OFF_BEARING, OFF_BREADTH, OFF_ROW, OFF_HEIGHT, OFF_LAND = 9.0, 4.0, 18.0, 0.9, 1e4
AGROUND, ELBOW_ROOM = 8.0, 11.0  # A boat's camera keeps off the land, and so far from any hull.
OFF_BEARING_INLAND = 0.2  # With no waterfront, any side will do.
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


def town_view(site: GrownSite, town: GrownTown) -> tuple[Floats, Floats, float, float]:
    """The camera's place, the place that it looks toward, the eye's height, and the horizon."""
    lens, chance = site.recipe.viewpoint, Stream(site.seed, "town view")
    sine, cosine = sine_cosine(lens.angle / 2)
    half_height, floor = float(sine / cosine), np.fmax(site.height, site.water)
    half_width, subject = half_height * COLUMNS / ROWS, town.market.fronts[0]
    if town.landmark.plots.count:
        subject = blend(subject, town.landmark.plots.middle[0], 0.35)
    height, breadth, swing = SHOTS[(lens.shot or int(chance.integers(len(SHOTS), 1)[0])) - 1]
    scale = blend(HAMLET_BREADTH, 1, min(town.houses.plots.count / FULL_BREADTH_HOUSES, 1))
    lowest = LOWEST_AFLOAT if town.waterfront else LOWEST_INLAND
    height = lens.height or max(float(height * scale), lowest)

    outward, breadths = toward(BEARINGS).repeat(len(BREADTHS), 0), np.tile(BREADTHS, len(BEARINGS))
    places = subject + outward * (breadths / half_width / 2)[:, None]
    preferred = toward(bearing_of(town.outlook) + swing)
    off_bearing = OFF_BEARING if town.waterfront else OFF_BEARING_INLAND
    costs = (1 - along(outward, preferred)) * off_bearing + ~site.holds(places, 2.0) * OFF_LAND
    costs += np.abs(breadths / (breadth * scale) - 1) * OFF_BREADTH
    if town.waterfront and height < LOWEST_INLAND:
        costs += (site.at(site.shore, places) > 0) * AGROUND
    decks = [town.waterfront.decks] if town.waterfront and height < LOWEST_INLAND else []
    for footprint in joined([town.ships.plots, *decks]).footprints():
        costs += (footprint.distances(places) < ELBOW_ROOM) * AGROUND
    rises = RISES[:1] if lens.height or town.waterfront else RISES
    most = MOST_PORT_CAMERAS if town.waterfront else MOST_CAMERAS // len(rises)
    nearest = np.argsort(costs.round(4), kind="stable")[:most]
    kept, aims, rises = (each.ravel() for each in np.meshgrid(nearest, AIMS, rises, indexing="ij"))
    places, outward, heights = places[kept], outward[kept], height * rises

    aheads = direction(left_of(outward) * aims[:, None] * half_width - outward)
    market, under = town.market.fronts[0], site.at(floor, places)
    if town.waterfront and not lens.height:  # On a cliff, it is high enough already.
        heights = np.maximum(heights - under + town.waterfront.level, min(height, OVER_ROOFS))
    eyes = under + heights
    drop = (eyes - site.ground(market)) / span(places - market) / half_height / 2
    ideal = 1 - chance.between(*TOWN_ROWS) - drop
    horizons = np.full(len(kept), lens.horizon) if lens.horizon else clamp(ideal, *HORIZONS)
    cameras = np.column_stack([places, eyes, aheads, horizons])
    pictures = previews(
        cameras, half_height, floor, site.wet, site.cell, joined(_cards(site, town, floor))
    )
    wants = WANTS | PORT_WANTS if town.waterfront else WANTS
    measures = _measures(*pictures)
    costs = costs[kept] + np.abs(horizons - ideal) * OFF_ROW + (rises - 1) * OFF_HEIGHT
    costs += sum(want.cost_of(measures[name]) for name, want in wants.items())
    best = int(costs.round(4).argmin())
    target = places[best] + aheads[best] * span(places[best] - subject)
    return places[best], target, float(heights[best]), float(horizons[best])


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
