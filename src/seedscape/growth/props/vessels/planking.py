"""One hull: its strakes, rails, transoms, and its deck or thwarts."""

from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import Floats, midpoints, vectors
from seedscape.growth.assets.joinery import Coat, Patches
from seedscape.growth.assets.panels import TRIM, Finish
from seedscape.growth.props.fittings import Workshop
from seedscape.growth.props.vessels.loft import Loft
from seedscape.recipes.ship import STRAKES

# Closer together toward the ends, where the lines bend most.
STATIONS = np.array([-1, -0.93, -0.82, -0.66, -0.46, -0.23, 0, 0.23, 0.46, 0.66, 0.82, 0.93, 1])
LEVELS = np.arange(STRAKES + 1)[:, None] / STRAKES
# The keel and the turn of the bilge, as multiples of the waterline, and their depths in beams.
UNDERWATER = np.array([[(0.88, 0, 0)], [(0.95, 0, 0.7)]])
DEPTHS = np.array([[(0, -0.22, 0)], [(0, -0.13, 0)]])
# From the keel up: a hull is wet and dark low down.
SHADES = np.array([-0.4, -0.3, -0.15, 0.15, 0.25, 0.3, 0.3, 0.3, 0.3])[:, None]
LAP_SHADE, INSIDE_SHADE = -0.22, np.array([[-0.2], [0.3]])
RAIL_JUT, RAIL_DEPTH, RAIL_WIDTH = 0.05, 0.13, 0.16  # in timbers
THWART_SPACING, THWART_WIDTH, THWART_UP, THWART_REACH = 1.7, 0.45, 0.8, 0.75
OPEN_FLOOR_SHADE = -0.3


def plank_hull(shop: Workshop, loft: Loft) -> None:
    design, timber = loft.design, loft.timber
    topsides = vectors(*loft.point(STATIONS, LEVELS))
    skin = np.vstack([topsides[0] * UNDERWATER + DEPTHS * loft.beam, topsides])
    rail, planks = topsides[-1], Coat(design.wall_colour, Finish.PLANKS)
    outer = rail + (0, 0, RAIL_JUT * timber)
    inner, floor = (
        _inboard(each, RAIL_WIDTH * timber)
        for each in (rail, vectors(*loft.point(STATIONS, loft.deck_up)))
    )
    paints = _strake_paints(loft)
    _both_sides(shop, planks, skin, SHADES, paints)
    capping = np.stack([outer - (0, RAIL_DEPTH * timber, 0), outer, inner])
    _both_sides(shop, Coat(design.trim_colour), capping, np.array([[-0.2], [0.2], [0.2]]))
    _both_sides(shop, planks, np.stack([floor, inner])[:, ::-1], INSIDE_SHADE)
    for end, station in ((loft.ship.stern, 0), (loft.ship.bow, -1)):
        if end.transom:
            edges = [skin[:, station] * (1, 1, -1), skin[:, station]]
            transom = np.stack(edges[::-1] if station else edges, 1)
            shop.grid(planks, transom, SHADES, both_sides=True, patches=paints)

    shade = 0.0 if loft.ship.decked else OPEN_FLOOR_SHADE
    deck = Coat(loft.ship.deck_colour, Finish.PLANKS, shade)
    for aft, fore in pairwise(floor.tolist()):
        shop.quad(deck, aft, fore, (*fore[:2], -fore[2]), (*aft[:2], -aft[2]))
    if not loft.ship.decked:
        _thwarts(shop, loft)


def _strake_paints(loft: Loft) -> Patches:
    """A coat for each row of the skin. Every other strake is darker, as if it were lapped."""
    top, bottom = loft.ship.top_strakes, loft.ship.bottom_strakes
    colours = [*bottom, *[loft.design.wall_colour] * (STRAKES - len(bottom))]
    colours[STRAKES - len(top) :] = top[::-1]
    colours[:0] = [colours[0]] * len(UNDERWATER)
    rows = np.arange(len(colours))[:, None]
    return [
        (Coat(colour, Finish.PLANKS, LAP_SHADE * (row % 2)), rows == row)
        for row, colour in enumerate(colours)
    ]


def _inboard(points: Floats, by: float) -> Floats:
    return np.maximum(points - (0, 0, by), (-np.inf, -np.inf, 0))


def _both_sides(
    shop: Workshop, coat: Coat, points: Floats, shade: Floats, patches: Patches = ()
) -> None:
    shop.grid(coat, points, shade, patches=patches)
    shop.grid(coat, points[:, ::-1] * (1, 1, -1), shade, patches=patches)


def _thwarts(shop: Workshop, loft: Loft) -> None:
    coat, half = Coat(loft.ship.deck_colour, detail=TRIM), THWART_WIDTH * loft.timber / 2
    count = max(round(loft.length * THWART_REACH / THWART_SPACING / loft.timber), 1)
    for along in ((midpoints(count) * 2 - 1) * THWART_REACH).tolist():
        x, y, z = loft.point(along, THWART_UP)
        z *= 0.94
        shop.quad(coat, (x - half, y, z), (x + half, y, z), (x + half, y, -z), (x - half, y, -z))
