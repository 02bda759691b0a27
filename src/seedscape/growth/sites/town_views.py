"""Where a town is seen from: the best of many cameras, near a shot that the site's seed picks."""

import numpy as np

from seedscape.basics.arrays import Floats, blend, clamp, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined
from seedscape.growth.land.compass import along, bearing_of, direction, left_of, span, toward
from seedscape.growth.sites.previews import COLUMNS, ROWS
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.town_pictures import picture_costs
from seedscape.growth.sites.towns.records import GrownTown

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
    costs = costs[kept] + np.abs(horizons - ideal) * OFF_ROW + (rises - 1) * OFF_HEIGHT
    costs += picture_costs(site, town, cameras, half_height, floor)
    best = int(costs.round(4).argmin())
    target = places[best] + aheads[best] * span(places[best] - subject)
    return places[best], target, float(heights[best]), float(horizons[best])
