"""Masts, with their sails set, their rigging and their flags.

The wind is on the -Z quarter. Every sail is swung well off the ship's axes, twisted and deeply
bellied, so that some of it shows from any heading.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, interpolate, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.joinery import Coat, Patches
from seedscape.growth.assets.panels import Finish
from seedscape.growth.assets.solids import Point, as_point, rod
from seedscape.growth.props.fittings import Workshop
from seedscape.growth.props.vessels.castles import castle_height
from seedscape.growth.props.vessels.cuts import COLUMNS, CUTS, HOIST, ROWS, Cut, coarser, jib
from seedscape.growth.props.vessels.loft import Loft
from seedscape.recipes.ship import Cloth, Mast
from seedscape.recipes.structure import BuildingDesign

SPAR_COLOUR = "#6e4a30"
# Degrees off the keel, for square sails and for the others; and how far seeds vary that.
SQUARE_SWING, FORE_AND_AFT_SWING, SWING_VARIETY = 58.0, 16.0, 4.0
HEIGHT_VARIETY = 0.05
BELLY = 0.24  # of a sail's lesser side
TWIST = 0.6  # how much further the masthead's sail falls off than the deck's, as a tangent
SMALL_SAIL = 0.4  # of the ship's length
# Sizes are in timbers.
MAST_GIRTH, MAST_TAPER, YARD_GIRTH, HEADROOM = 0.34, 0.5, 0.17, 0.7
TOP = np.array([(0.15, -0.3), (0.62, 0), (0.68, 0.5), (0.55, 0.5), (0, 0.1)])
FLAGS = {"flag": (1.7, 1.05, 0.9), "pennant": (3.2, 0.6, 0.1)}  # length, hoist and taper
FURL_RADII = np.array([0.05, 0.26, 0.16, 0.32, 0.18, 0.32, 0.16, 0.26, 0.05])
BOWSPRIT_STEEVE = 0.42  # its rise for each metre ahead
SHROUDS_ABAFT = (0.06, 0.16)  # in half lengths
# A pattern is darker as well as coloured, so that it shows where the two colours are alike.
CLOTH_SHADE, PATTERN_SHADE, FOOT_SHADE, BELLY_SHADE = -0.05, -0.38, -0.22, 0.2
FOLD_SHADE = -0.16  # Every other column of points is darker, so that the cloth hangs in folds.
ROW, COLUMN = np.indices((ROWS, COLUMNS))
# For each cloth, the cells in the flag's colour, and those that are only darker.
PATTERNS: dict[Cloth, tuple[Flags | bool, Flags | bool]] = {
    "plain": (False, False),
    "striped": (COLUMN % 2 == 1, False),
    "cross": (
        ((COLUMN == 4) & (abs(ROW - 3) < 3)) | ((ROW == 3) & (abs(COLUMN - 4) < 3)),
        False,
    ),
    "panelled": ((ROW > 4) & (abs(COLUMN - 4) == 1), COLUMN % 2 == 1),
    "battened": (False, ROW % 2 == 1),
    "checked": (ROW == 0, (ROW + COLUMN) % 2 == 1),
}


class Plane(NamedTuple):
    """Where a flat cut is hung."""

    foot: Floats
    across: Floats
    up: Floats
    leeward: Floats
    height: float  # of the mast
    twist: float

    def place(self, points: Floats) -> Floats:
        across, up = points[..., :1], points[..., 1:]
        fallen_off = across * (up / self.height - 0.5) * self.twist
        return self.foot + across * self.across + up * self.up + fallen_off * self.leeward


def rig_ship(shop: Workshop, loft: Loft) -> None:
    """Each mast is stayed to the one ahead of it, and the foremost to the bow or the bowsprit."""
    x, y, _ = ahead = loft.rail(1.0, 0)
    if loft.ship.bowsprit:
        reach = loft.ship.bowsprit * loft.length
        ahead = x + reach, y + reach * BOWSPRIT_STEEVE, 0
        shop.spar(SPAR_COLOUR, (loft.rail(0.8, 0), ahead), MAST_GIRTH * 0.7 * loft.timber, 0.5)
    for index, mast in sorted(enumerate(loft.ship.masts), key=lambda each: -each[1].at):
        ahead = _step_mast(shop, loft, mast, ahead, Stream(loft.design.seed, "mast", index))


def _step_mast(shop: Workshop, loft: Loft, mast: Mast, ahead: Point, chance: Stream) -> Point:
    """It returns the point that the next mast is stayed to."""
    along, timber = mast.at * 2, loft.timber
    height = mast.height * loft.length * (1 + chance.between(-HEIGHT_VARIETY, HEIGHT_VARIETY))
    swing = SQUARE_SWING if mast.rig == "square" else FORE_AND_AFT_SWING
    plane = _plane(loft, mast, height, swing + chance.between(-SWING_VARIETY, SWING_VARIETY))
    foot, head, hounds = (as_point(plane.foot + plane.up * height * up) for up in (0, 1, HOIST))
    shop.solids.append(rod(SPAR_COLOUR, foot, head, MAST_GIRTH * timber, MAST_TAPER))

    shop.rope(hounds if mast.jib else head, ahead)
    for abaft in SHROUDS_ABAFT[: 1 + mast.top]:
        for side in (1, -1) if mast.rig == "square" else (-1,):  # none through a sail
            shop.rope(_belay(loft, along - abaft, side), hounds)
    abaft = max(along - mast.span * 0.8, -1) if mast.rig != "square" else along
    clear = min(_belay(loft, abaft, 0)[1] - foot[1] + HEADROOM * timber, height / 2)
    cuts = list(CUTS[mast.rig](mast, mast.span * loft.length, clear, height))
    for tier, cut in enumerate(cuts):
        _set_sail(shop, loft, mast, plane, cut, "plain" if tier else mast.cloth)
    if mast.jib:
        tack = max(ahead[1] - foot[1], 0)
        cut = jib(ahead[0] - foot[0], min(tack, height / 2), height)
        _set_sail(shop, loft, mast, _plane(loft, mast, height, 0)._replace(twist=0), cut, "plain")

    if mast.top:
        level = cuts[0].points[-1, 0, 1] if len(cuts) > 1 else height * HOIST
        coat = Coat(loft.design.trim_colour)
        shop.lathe(coat, plane.foot + plane.up * (level + 0.3 * timber), TOP * timber, sides=6)
    if mast.flag != "none":
        _fly_flag(shop, loft, mast, plane, cuts[-1], head)
    return as_point(plane.foot + plane.up * height * 0.4)


def _plane(loft: Loft, mast: Mast, height: float, swing: float) -> Plane:
    (sine, lean), (cosine, upright) = sine_cosine(np.array([swing, mast.rake])).tolist()
    foot = mast.at * loft.length, loft.deck_height(mast.at * 2), 0
    across, up, leeward = np.array([(-cosine, 0, sine), (lean, upright, 0), (sine, 0, cosine)])
    return Plane(np.array(foot), across, up, leeward, height, TWIST)


def _belay(loft: Loft, along: float, side: int) -> Point:
    """On the rail, or on the castle above it."""
    along = min(max(along, -0.97), 0.97)
    x, y, z = loft.rail(along, side * 0.85)
    return x, y + castle_height(loft, along), z


def _set_sail(shop: Workshop, loft: Loft, mast: Mast, plane: Plane, cut: Cut, cloth: Cloth) -> None:
    timber, design = loft.timber, loft.design
    plane = plane._replace(foot=plane.foot + plane.leeward * MAST_GIRTH * timber * 0.6)
    for spar in cut.spars:
        shop.spar(SPAR_COLOUR, plane.place(spar).tolist(), YARD_GIRTH * timber, 0.75)
    canvas = Coat(design.sail_colour, Finish.CLOTH, CLOTH_SHADE)
    if mast.furled and cut.spars:
        yard = plane.place(cut.spars[0] - (0, YARD_GIRTH * timber))
        roll = interpolate(fractions_along(len(FURL_RADII)), fractions_along(len(yard)), yard)
        shop.tube(canvas, roll, FURL_RADII * timber)
        return
    size = np.ptp(cut.points, axis=(0, 1))
    if cloth == "plain" and size.max() < SMALL_SAIL * loft.length:
        cut = coarser(cut)
    depth = BELLY * size.min()
    points = plane.place(cut.points) + plane.leeward * (cut.belly * depth)[..., None]
    down = fractions_along(len(points))[::-1, None]
    folds = np.arange(points.shape[1]) % 2 * FOLD_SHADE
    shade = (FOOT_SHADE + folds) * down + BELLY_SHADE * (cut.belly - 0.5)
    shop.grid(canvas, points, shade, both_sides=True, patches=_patterned(design, canvas, cloth))
    for x, y, z in points[0, cut.sheeted].tolist():
        shop.rope((x, y, z), _belay(loft, x / loft.length * 2 - 0.2, 1 if z > 0 else -1))


def _patterned(design: BuildingDesign, canvas: Coat, cloth: Cloth) -> Patches:
    is_dyed, is_darker = PATTERNS[cloth]
    darker = canvas._replace(shade=CLOTH_SHADE + PATTERN_SHADE)
    dyed = canvas._replace(colour=design.flag_colour, shade=CLOTH_SHADE + PATTERN_SHADE / 2)
    return [(darker, is_darker), (dyed, is_dyed)]


def _fly_flag(shop: Workshop, loft: Loft, mast: Mast, plane: Plane, cut: Cut, head: Point) -> None:
    """From a staff on the masthead, or from the highest spar where that rises above it."""
    length, hoist, taper = FLAGS[mast.flag]
    tips = [as_point(plane.place(spar[-1])) for spar in cut.spars]
    x, y, z = max([head, *tips], key=lambda tip: tip[1])
    top = x, y + hoist * loft.timber, z
    shop.spar(SPAR_COLOUR, ((x, y, z), top), YARD_GIRTH * loft.timber / 2)
    shop.flag(loft.design.flag_colour, top, length * loft.timber, hoist * loft.timber, taper)
