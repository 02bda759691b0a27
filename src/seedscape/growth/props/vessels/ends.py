"""What stands at a hull's ends: stem and stern posts with their carved heads, a ram, a rudder.

Each end is built as a bow, pointing toward +X, and the stern is then turned round.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, sine_cosine, vectors
from seedscape.basics.curves import arcs, fractions_along
from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import Finish
from seedscape.growth.props.fittings import Workshop
from seedscape.growth.props.vessels.loft import Loft
from seedscape.recipes.ship import End

PITCH, LIME, BRONZE, GILT = "#2b2629", "#f1ead8", "#b98a3c", "#d9a640"
STEM_LEVELS = np.array([0, 0.3, 0.6, 0.85])
POST_STEPS = 10
STEM_RADIUS, POST_RADIUS, TIP_RADIUS = 0.13, 0.27, 0.13  # in timbers
# A dragon's head, in timbers ahead of and above its neck: each part's ends, width and depth.
DRAGON = (
    ((-0.3, 0.1), (0.5, 0.0), 0.46, 0.7),  # skull
    ((0.4, 0.12), (1.2, 0.04), 0.34, 0.32),  # snout
    ((1.08, 0.05), (1.2, 0.42), 0.3, 0.2),  # nose
    ((0.2, -0.25), (0.98, -0.5), 0.28, 0.18),  # jaw
    ((0.1, 0.3), (-0.6, 0.8), 0.22, 0.22),  # crest
    ((-0.2, 0.0), (-0.8, 0.2), 0.16, 0.2),  # mane
)
FAN_ANGLES, FAN_LENGTH, FAN_GIRTH = (-10, 25, 60, 95), 1.25, 0.16  # degrees; timbers
TASSEL = np.array([(0.0, -1.7), (0.3, -1.6), (0.3, -0.9), (0.08, -0.25), (0.05, 0)])
RAM_LENGTH, RAM_HEIGHT = 0.1, 0.5  # of length; of the bow's height
RUDDER_WIDTH, RUDDER_DEPTH = 0.06, 0.035  # of length


def build_ends(shop: Workshop, loft: Loft) -> None:
    for end, way in ((loft.ship.bow, 1.0), (loft.ship.stern, -1.0)):
        with shop.placed(turn=90 - 90 * way):
            stem = vectors(*loft.point(way, np.append(STEM_LEVELS, 1))) * (way, 1, 0)
            _post(shop, loft, end, stem)
    if loft.ship.ram:
        _ram(shop, loft)
    if loft.ship.rudder == "stern":
        _rudder(shop, loft)


def _post(shop: Workshop, loft: Loft, end: End, stem: Floats) -> None:
    """It curls most at its tip, as a scroll does."""
    coat, timber = Coat(loft.design.trim_colour), loft.timber
    if not end.post:
        if not end.transom:
            shop.tube(coat, stem, STEM_RADIUS * timber, sides=4)
        return
    along = fractions_along(POST_STEPS)
    tilts = end.lean + end.curl * along * along * along
    post = arcs(stem[-1:], np.zeros(1), tilts[None], np.array([end.post * loft.length]))[0]
    stem_radii = blend(STEM_RADIUS, POST_RADIUS, STEM_LEVELS * STEM_LEVELS)
    tip = POST_RADIUS if end.head == "banded" else TIP_RADIUS
    radii = np.concatenate([stem_radii, blend(POST_RADIUS, tip, along), [0]]) * timber
    from_tip = np.arange(len(radii) - 1)[::-1, None]
    bands = [(Coat(LIME), from_tip < 5), (Coat(PITCH), from_tip < 4)]
    spine = np.vstack([stem[:-1], post])
    shop.tube(coat, spine, radii, sides=4, patches=bands if end.head == "banded" else ())
    with shop.placed(post[-2]):
        _head(shop, loft, end, float(tilts[-1]))


def _head(shop: Workshop, loft: Loft, end: End, tilt: float) -> None:
    """At the origin, on a post that ends `tilt` degrees from upright."""
    carving, size = Coat(GILT), loft.timber
    if end.head == "dragon":
        for (x, y), (far_x, far_y), wide, tall in DRAGON:
            ends = (x * size, y * size, 0), (far_x * size, far_y * size, 0)
            shop.beam(carving, *ends, wide * size, tall * size)
        eyes = ((0.25 * size, 0.17 * size, side * 0.25 * size) for side in (-1, 1))
        shop.beam(Coat(PITCH), next(eyes), next(eyes), 0.16 * size)
    elif end.head == "fan":
        for x, y in (sine_cosine(np.add(FAN_ANGLES, tilt)).T * FAN_LENGTH * size).tolist():
            shop.beam(carving, (0, 0, 0), (x, y, 0), FAN_GIRTH * size)
    elif end.head == "tassel":
        shop.lathe(Coat(PITCH), (0, 0, 0), TASSEL * size, sides=5)


def _ram(shop: Workshop, loft: Loft) -> None:
    """A wedge of the hull's timber, with a bronze tip."""
    (x, y, _), reach = loft.point(1.0, RAM_HEIGHT), RAM_LENGTH * loft.length
    root, _, half = loft.point(0.8, 0.0)
    tip = 0.3 * y
    sections = [(root, y, half), (x, y, half / 2), (x + reach / 2, y / 2, half / 3)]
    sections += [(x + reach, tip, half / 4), (x + reach, 0, 0)]
    points = np.array(
        [[(x, 0, z), (x, y, z / 2), (x, y, -z / 2), (x, 0, -z)] for x, y, z in sections]
    )
    is_tip = np.arange(len(sections) - 1)[:, None] > 1
    shop.grid(Coat(loft.design.wall_colour), points[:, ::-1], patches=[(Coat(BRONZE), is_tip)])


def _rudder(shop: Workshop, loft: Loft) -> None:
    """In two pieces that meet at the waterline, where a sprite is cut."""
    coat, width = Coat(loft.design.trim_colour, Finish.BOARDS), RUDDER_WIDTH * loft.length
    (x, _, _), (top_x, top, _) = loft.point(-1.0, 0.0), loft.point(-1.0, 0.8)
    aft, depth = min(x - width, top_x - width / 2), -RUDDER_DEPTH * loft.length
    shop.sheet(coat, (aft, 0, 0), (x, 0, 0), (top_x, top, 0), (top_x - width / 3, top, 0))
    shop.sheet(coat, (aft, depth, 0), (x, depth, 0), (x, 0, 0), (aft, 0, 0))
