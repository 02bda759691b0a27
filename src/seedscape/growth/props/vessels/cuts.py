"""The cut of each rig's sails, laid flat.

A point is (across, up), in metres from the foot of the mast. Across is aft for a fore-and-aft
sail. A sail is a grid of rows from its foot up, each of columns across.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Amount, Floats, blend
from seedscape.basics.curves import fractions_along
from seedscape.recipes.ship import Mast, Rig

ROWS, COLUMNS = 7, 9
UPWARD, ACROSS = fractions_along(ROWS + 1)[:, None], fractions_along(COLUMNS + 1)
ARCH, BOW = 4 * ACROSS * (1 - ACROSS), 4 * UPWARD * (1 - UPWARD)  # 0 at each edge, 1 between
# Where each of a mast's square sails ends, from the lowest sail's foot to the highest's yard.
SQUARE_LEVELS = {1: (0, 1), 2: (0, 0.56, 1), 3: (0, 0.44, 0.77, 1)}
HOIST = 0.9  # of the mast's height
TOPSAIL_NARROWING, ROACH, SAIL_GAP = 0.7, 0.13, 0.05
# A lateen yard, in spans ahead of and abaft the mast, and how far its peak rises past its sling.
YARD_AHEAD, YARD_ABAFT, PEAK_RISE = 0.45, 0.55, 0.72
SETTEE_LUFF, SETTEE_PEAK_RISE = 0.36, 0.6
CLAW_SCOOP = 0.36  # how far down the claw's open end is cut


class Cut(NamedTuple):
    points: Floats  # (rows, columns, 2)
    belly: Floats  # (rows, columns): how far the wind fills it, 0..1
    spars: list[Floats]  # (points, 2) each; a furled sail is rolled on the first
    sheeted: tuple[int, ...] = ()  # the columns of its foot that ropes hold down


def flat(across: Amount, up: Amount) -> Floats:
    return np.stack(np.broadcast_arrays(across, up), -1)


def coarser(cut: Cut) -> Cut:
    """With a third of the cells, for a small sail that has no pattern."""
    kept = np.ix_((0, 1, 3, 5, ROWS), (0, 1, 3, 6, 8, COLUMNS))
    return cut._replace(points=cut.points[kept], belly=cut.belly[kept])


def _square(mast: Mast, span: float, foot: float, height: float) -> Iterator[Cut]:
    levels = blend(foot, height * HOIST, np.array(SQUARE_LEVELS[mast.sails])).tolist()
    has_boom = mast.cloth == "battened" and not mast.furled
    for tier in range(mast.sails):
        low, high = levels[tier] + SAIL_GAP * height * bool(tier), levels[tier + 1]
        head = span * (TOPSAIL_NARROWING if tier else 1)
        across = (ACROSS - 0.5) * blend(span, head, UPWARD) * (1 + BOW * 0.05)
        up = blend(low + ARCH * ROACH * (high - low) * (not has_boom), high, UPWARD)
        slack = BOW * 0.8 if has_boom else BOW * 0.7 + (1 - UPWARD) * ARCH * 0.6
        points = flat(across, up)
        yards = [points[row, [0, -1]] * (1.08, 1) for row in (-1, 0)[: 1 + has_boom]]
        yield Cut(points, slack * (0.55 + 0.45 * ARCH), yards, () if tier else (0, -1))
        span = head


def _lateen(mast: Mast, span: float, foot: float, height: float) -> Iterator[Cut]:
    """A settee is a lateen with its forward corner cut off."""
    is_settee, sling = mast.rig == "settee", height * HOIST
    heel = blend(foot, sling, SETTEE_LUFF if is_settee else 0.02)
    peak = sling + (sling - heel) * (SETTEE_PEAK_RISE if is_settee else PEAK_RISE)
    straight = blend(heel, peak, YARD_AHEAD)
    bend = (sling - straight) / (4 * YARD_AHEAD * YARD_ABAFT)
    yard = flat((ACROSS - YARD_AHEAD) * span, blend(heel, peak, ACROSS) + ARCH * bend * 0.6)
    hem = flat((ACROSS * 0.88 - YARD_AHEAD) * span, foot + (ARCH * 0.05 + ACROSS * 0.05) * height)
    belly = (BOW * 0.7 + (1 - UPWARD) * ARCH * 0.5) * (0.45 * ACROSS + 0.6 * ARCH)
    yield Cut(blend(hem, yard, UPWARD[..., None]), belly, [yard[::3]], (-1,))


def _crab_claw(mast: Mast, span: float, foot: float, height: float) -> Iterator[Cut]:
    """Two spars spring from one point, and the cloth is scooped out between their tips."""
    reach, rise = UPWARD * (1 - ARCH * CLAW_SCOOP), height * 1.3 - foot / 2
    upright = flat(span * (0.16 * reach - 0.16) * reach, foot / 2 + rise * reach)
    boom = flat(
        span * (2.35 - 1.5 * reach) * reach, foot / 2 + rise * (0.25 + 0.68 * reach) * reach
    )
    points = blend(upright, boom, ACROSS[:, None])
    spars = [points[[0, 4, 7], 0], points[[0, 2, 4, 6, 7], -1]]
    yield Cut(points, ARCH * np.sqrt(UPWARD), spars)


def _gaff(mast: Mast, span: float, foot: float, height: float) -> Iterator[Cut]:
    boom = flat(ACROSS * span, foot + ACROSS * height * 0.04)
    gaff = flat(ACROSS * span * 0.62, height * blend(0.68, 1.02, ACROSS))
    belly = (0.25 + 0.75 * BOW) * (0.75 * ARCH + 0.4 * ACROSS * BOW)
    yield Cut(blend(boom, gaff, UPWARD[..., None]), belly, [boom[[0, -1]], gaff[[0, -1]]], (-1,))


def jib(reach: float, foot: float, height: float) -> Cut:
    """From its tack, `reach` ahead of the mast, up the stay to the masthead."""
    stay = flat((ACROSS * 0.9 - 1) * reach, blend(foot, height * HOIST, ACROSS * 0.9 + 0.01))
    hem = flat((ACROSS * 0.85 - 1) * reach, foot + ACROSS * height * 0.06)
    belly = (BOW * 0.6 + (1 - UPWARD) * 0.7) * (0.5 * ACROSS + 0.5 * ARCH)
    return Cut(blend(hem, stay, UPWARD[..., None]), belly, [])


# Each takes the mast, its span, and the heights of the sails' foot and of the masthead.
CUTS: dict[Rig, Callable[[Mast, float, float, float], Iterator[Cut]]] = {
    "square": _square,
    "lateen": _lateen,
    "settee": _lateen,
    "crab-claw": _crab_claw,
    "gaff": _gaff,
}
