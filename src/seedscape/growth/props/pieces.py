"""The shapes that wares are made of, and the row of a data file that asks for one.

Lengths are metres, with Y up. Whatever stands on Y = 0 is carried down by FOOT.
"""

from collections.abc import Callable
from itertools import pairwise, product
from typing import Literal

import numpy as np

from seedscape.basics.arrays import UP, blend, cross, heading, unit
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import Finish
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.fittings import Workshop
from seedscape.recipes.fields import Record

FOOT = 0.4
FOOT_SHADE, CROWN_SHADE = -0.35, 0.2  # of a lathed shape
FOLD_SHADE = 0.2
PieceShape = Literal["box", "beam", "pole", "log", "lathe", "slab", "sheet", "barrel"]


class Piece(Record, frozen=True):
    shape: PieceShape
    colour: str  # names with spaces between, of which each copy takes one
    at: Point = (0.0, 0.0, 0.0)  # the middle of its underside, or where it starts
    size: Point = (1.0, 1.0, 1.0)  # for a beam, pole or log: its width and its depth
    run: Point = (0.0, 0.0, 0.0)  # from the start of a beam, pole, log or sheet to its end
    drop: Point = (0.0, 0.0, 0.0)  # from a sheet's upper edge to its lower
    outline: tuple[tuple[float, float], ...] = ()  # across and up, in units of its size
    sides: int = 6  # of a lathed shape or a log; or a sheet's strips
    rough: float = 0.0  # how lumpy a lathed shape is
    turn: float = 0.0  # degrees
    finish: str = "plain"
    shade: float = 0.0
    trim: str = ""  # colours: for a top, a log's ends, every other strip, or the last rings
    variant: int = 0  # If it is not 0, the seed picks one number and builds only those pieces.
    # Copies, along X, Y and Z.
    count: tuple[int, int, int] = (1, 1, 1)
    step: Point = (0.0, 0.0, 0.0)
    fewer: tuple[int, int] = (0, 0)  # in each layer than in the last, along X and Z
    # How the seed varies them: the share that are built, metres, degrees and a share of size.
    kept: float = 1.0
    scatter: float = 0.0
    spin: float = 0.0
    uneven: float = 0.0

    @property
    def foot(self) -> float:
        return FOOT if self.at[1] == 0 else 0.0

    @property
    def ends(self) -> tuple[Point, Point]:
        (x, y, z), (ahead, up, aside) = self.at, self.run
        below = self.foot / up if up > 0 else 0
        return (x - ahead * below, y - up * below, z - aside * below), (
            x + ahead,
            y + up,
            z + aside,
        )


def _box(shop: Workshop, piece: Piece, coats: list[Coat], _: Stream) -> None:
    (x, y, z), (long, high, wide) = piece.at, piece.size
    top = coats[-1]._replace(shade=coats[-1].shade + 0.1)
    shop.box(coats[0], (x, y - piece.foot, z), (long, high + piece.foot, wide), piece.turn, top)


def _beam(shop: Workshop, piece: Piece, coats: list[Coat], _: Stream) -> None:
    shop.beam(coats[0], *piece.ends, *piece.size[:2])


def _pole(shop: Workshop, piece: Piece, coats: list[Coat], _: Stream) -> None:
    shop.spar(coats[0].colour, piece.ends, piece.size[0])


def _barrel(shop: Workshop, piece: Piece, coats: list[Coat], _: Stream) -> None:
    shop.barrel(coats[0].colour, piece.at, piece.size[1])
    if piece.foot:
        chock = piece.size[1] * 0.45
        shop.box(coats[0], (piece.at[0], -FOOT, piece.at[2]), (chock, FOOT, chock))


def _log(shop: Workshop, piece: Piece, coats: list[Coat], _: Stream) -> None:
    """Lying level, with cut ends."""
    ends, radius = np.array(piece.ends), piece.size[0] / 2
    shop.tube(coats[0], ends, radius, piece.sides)
    across = unit(cross(ends[1] - ends[0], UP)) * radius
    cut = coats[-1]._replace(finish=Finish.PLAIN)
    for end, way in zip(ends.tolist(), (1, -1), strict=True):
        shop.disc(cut, end, (across * way).tolist(), (0, radius, 0), piece.sides)


def _lathe(shop: Workshop, piece: Piece, coats: list[Coat], chance: Stream) -> None:
    """Its outline is radii and heights. With four sides it is square."""
    (radius, _), sides = piece.outline[0], piece.sides
    buried = [(radius, -piece.foot / piece.size[1])] if piece.foot else []
    radii, heights = np.array([*buried, *piece.outline]).T[..., None]
    around = np.arange(sides + 1) % sides
    radii = radii * (1 + chance.signed(len(radii), sides)[:, around] * piece.rough)
    circle = heading((0.5 - around) * 360 / sides, 90.0) * (1, 0, 1)
    reach = np.sqrt(2) if sides == 4 else 1
    points = (circle * radii[..., None] * reach + UP * heights[..., None]) * piece.size
    rings = [coats[0]] * (len(points) - len(coats)) + coats[1:]
    with shop.placed(piece.at, piece.turn):
        if sides > 4:
            shade = blend(FOOT_SHADE, CROWN_SHADE, np.maximum(heights, 0) / heights.max())
            patches = [(coat, np.arange(len(rings))[:, None] == n) for n, coat in enumerate(rings)]
            shop.grid(coats[0], points, shade, patches=patches)
            return
        for (coat, (low, high)), side in product(
            zip(rings, pairwise(points.tolist()), strict=True), range(sides)
        ):
            shop.quad(coat, low[side], low[side + 1], high[side + 1], high[side])


def _slab(shop: Workshop, piece: Piece, coats: list[Coat], _: Stream) -> None:
    """An outline, anticlockwise from +X and all in sight of its middle. It may have no depth."""
    depth, high, wide = piece.size
    flat = [(up * high if up else -piece.foot, -across * wide) for across, up in piece.outline]
    middle = sum(y for y, _ in flat) / len(flat), sum(z for _, z in flat) / len(flat)
    front, back = ([(x, y, z) for y, z in [*flat, middle]] for x in (depth / 2, -depth / 2))
    with shop.placed(piece.at, piece.turn):
        for near, far in pairwise([*range(len(flat)), 0]):
            shop.triangle(coats[0], front[near], front[far], front[-1])
            shop.triangle(coats[0], back[far], back[near], back[-1])
            if depth:
                shop.quad(coats[-1], back[near], back[far], front[far], front[near])


def _sheet(shop: Workshop, piece: Piece, coats: list[Coat], _: Stream) -> None:
    """Cloth in strips, which are striped if it has a trim and are otherwise shaded as folds."""
    upper = np.add(piece.at, fractions_along(piece.sides + 1)[:, None] * piece.run)
    lower = upper + np.multiply(piece.drop, piece.size[1])
    for strip, (top, hem) in enumerate(
        zip(pairwise(upper.tolist()), pairwise(lower.tolist()), strict=True)
    ):
        coat = coats[strip % len(coats)]
        if len(coats) == 1:
            coat = coat._replace(shade=coat.shade - FOLD_SHADE * (strip % 2))
        shop.sheet(coat, hem[0], hem[1], top[1], top[0])


SHAPES: dict[PieceShape, Callable[[Workshop, Piece, list[Coat], Stream], None]] = {
    "box": _box,
    "beam": _beam,
    "pole": _pole,
    "log": _log,
    "lathe": _lathe,
    "slab": _slab,
    "sheet": _sheet,
    "barrel": _barrel,
}
