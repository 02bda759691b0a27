"""Roofs with a ridge: gables, hips, the mixtures of those, and vaults.

A roof is a stack of rectangles that narrow from the eaves to the ridge. Where they shorten too it
is hipped, and elsewhere a gable closes its end. In its own axes the ridge runs along X, and the
origin is over the mass's middle, on the ground. Lengths are metres.
"""

from contextlib import AbstractContextManager
from itertools import pairwise
from typing import NamedTuple

from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import TRIM, Finish
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.houses.masses import Mass
from seedscape.growth.props.houses.works import Works

# The stretch of each form that is hipped, as fractions of the way from the eaves to the ridge.
HIPS = {
    "gable": (0, 0),
    "vault": (0, 0),
    "hip": (0, 1),
    "half-hip": (0.6, 1),
    "hip-and-gable": (0, 0.55),
}
THICKNESS = {
    "tiles": 0.16,
    "slates": 0.14,
    "thatch": 0.36,
    "turf": 0.3,
    "boards": 0.12,
    "plaster": 0.1,
}
CAP_GIRTH = {"tiles": 0.24, "slates": 0.18, "thatch": 0.46, "boards": 0.2}
CURVED_ROWS, VAULT_ROWS = (0.3, 0.55), ((0.08, 0.39), (0.3, 0.71), (0.62, 0.92), (1, 1))
STRAIGHT, BOWED = (-1.0, 1.0), (-1.0, -0.6, 0.6, 1.0)  # where a slope is divided along its length
VERGE, WIDEST_VERGE, GABLET_VERGE = 0.8, 0.7, 0.3  # The first is a fraction of the eaves.
UPTURN, PROW = 0.8, 0.55  # corners rise by this, of curve times eaves; gables lean, of the saddle
# Shades: at the eaves and the ridge, of the edge and the underside, and of a ridge's cap.
EAVES_SHADE, RIDGE_SHADE, EDGE_SHADE, UNDER_SHADE = -0.1, 0.1, -0.4, -0.7
CAP_SHADE = {"tiles": 0.3, "slates": 0.25, "thatch": -0.35, "boards": -0.3}


class Row(NamedTuple):
    """One rectangle of the stack."""

    up: float  # from 0 at the eaves to 1 at the ridge
    half_length: float
    half_width: float
    y: float
    upturn: float  # of its corners
    saddle: float  # the rise of both its ends

    def side(self, along: float, drop: float = 0.0) -> Point:
        """On its edge toward +Z, from -1 to 1."""
        y = self.y + (self.upturn + self.saddle) * along * along - drop
        return self.half_length * along, y, self.half_width

    def end(self, along: float, drop: float = 0.0) -> Point:
        """On its edge toward +X."""
        y = self.y + self.upturn * along * along + self.saddle - drop
        return self.half_length, y, -self.half_width * along


class PitchedRoof:
    def __init__(self, works: Works, mass: Mass) -> None:
        self.works, self.mass, block = works, mass, mass.block
        self.half_length, self.half_width = mass.half_length, mass.half_width
        if mass.is_across:
            self.half_length, self.half_width = self.half_width, self.half_length
        self.half_length -= mass.inset_at(mass.top)
        self.half_width -= mass.inset_at(mass.top)
        self.hips, self.thickness = HIPS[block.roof], THICKNESS[block.roofing]
        self.verge = block.eaves if self.is_hipped(0) else min(block.eaves * VERGE, WIDEST_VERGE)
        self.rows = self._rows()
        self.divisions = BOWED if block.saddle or block.curve < 0 else STRAIGHT

    def placed(self, turn: float = 0.0) -> AbstractContextManager[None]:
        """In its own axes."""
        return self.works.build.placed(
            (self.mass.x, 0, self.mass.z), self.mass.is_across * 90 + turn
        )

    def is_hipped(self, up: float) -> bool:
        return self.hips[0] <= up < self.hips[1]

    def height_at(self, half_width: float) -> float:
        """Of its top, half way along."""
        return _height_at(self.rows, half_width)

    def gables(self) -> list[tuple[Row, Row]]:
        """The pairs of rows that a gable closes."""
        return [pair for pair in pairwise(self.rows) if not self.is_hipped(pair[0].up)]

    def _rows(self) -> list[Row]:
        block, (first, last) = self.mass.block, self.hips
        span, reach = self.half_width + block.eaves, self.half_length + self.verge
        ups = sorted({0.0, first, last, 1.0, *(CURVED_ROWS if block.curve else ())})
        profile = [(up, up + block.curve * up * (1 - up)) for up in ups]
        if block.roof == "vault":
            profile = [(0, 0), *VAULT_ROWS]
        upturn, rows = max(-block.curve, 0) * UPTURN * block.eaves, []
        for up, rise in profile:
            hip = (min(max(up, first), last) - first) * min(span, reach)
            half_length = reach - hip + max(block.saddle, 0) * PROW * up
            y, fading = rise * span * self.mass.slope, (1 - up) * (1 - up)
            rows.append(
                Row(up, half_length, span * (1 - up), y, upturn * fading, block.saddle * up)
            )
        lift = self.mass.top + self.thickness * 0.9 - _height_at(rows, self.half_width)
        return [row._replace(y=row.y + lift) for row in rows]

    def build(self) -> None:
        for turn in (0, 180):
            with self.placed(turn):
                self._slopes()
                self._gable()
                self._caps(has_ridge=not turn)

    def _slopes(self) -> None:
        works, mass, quad, drop = self.works, self.mass, self.works.build.quad, self.thickness
        top, edge, under = works.roofing(mass), *edge_coats(works, mass)
        for low, high in pairwise(self.rows):
            below, above = (
                EAVES_SHADE + (RIDGE_SHADE - EAVES_SHADE) * row.up for row in (low, high)
            )
            is_hipped = self.is_hipped(low.up)
            for on in (Row.side, Row.end) if is_hipped else (Row.side,):
                for left, right in pairwise(self.divisions):
                    a, b, c, d = on(low, left), on(low, right), on(high, right), on(high, left)
                    quad(top, a, b, c, d, (below, below, above, above))
                    if low.half_width > self.half_width or not is_hipped or low.up == self.hips[0]:
                        works.lid(under, [(x, y - drop, z) for x, y, z in (d, c, b, a)])
                    if low.up == (self.hips[0] if on is Row.end else 0):
                        quad(edge, on(low, left, drop), on(low, right, drop), b, a)
            if not is_hipped:
                for near, far, side in ((low, high, -1), (high, low, 1)):
                    quad(
                        edge,
                        near.end(side, drop),
                        far.end(side, drop),
                        far.end(side),
                        near.end(side),
                    )

    def _gable(self) -> None:
        works, mass = self.works, self.mass
        is_gablet, inset = mass.block.roof == "hip-and-gable", self.thickness * 0.5
        coat = works.walling(mass, -0.1)
        if is_gablet and mass.block.roofing == "thatch":
            coat = works.coat("trim", Finish.BOARDS, -0.6)
        for low, high in self.gables():
            if high.half_width >= self.half_width:
                continue
            ends = [row.end(0, inset) for row in (low, high)]
            (near, foot, _), (far, top, _) = ends
            verge, wide = GABLET_VERGE if is_gablet else self.verge, low.half_width
            if wide >= self.half_width:  # It starts from the top of the wall.
                near, foot, wide = self.half_length + verge, mass.top, self.half_width
            near, far, narrow = near - verge, far - verge, high.half_width
            works.build.quad(
                coat,
                (near, foot, wide),
                (near, foot, -wide),
                (far, top, -narrow),
                (far, top, narrow),
            )

    def _caps(self, has_ridge: bool) -> None:
        works, roofing, ridge = self.works, self.mass.block.roofing, self.rows[-1]
        if roofing not in CAP_GIRTH:
            return
        girth = min(CAP_GIRTH[roofing], self.half_width / 4) * (1 + max(-self.mass.block.curve, 0))
        cap = works.coat(self.mass.block.roof_paint, shade=CAP_SHADE[roofing])
        if has_ridge and ridge.half_length > girth:
            for left, right in pairwise(BOWED if ridge.saddle else STRAIGHT):
                works.build.beam(cap, ridge.side(left), ridge.side(right), girth)
        if roofing == "thatch":
            return
        cap = cap._replace(detail=TRIM)
        for low, high in pairwise(self.rows):
            if self.is_hipped(low.up):
                for side in (-1, 1):
                    works.build.beam(cap, low.end(side), high.end(side), girth * 0.75)


def edge_coats(works: Works, mass: Mass) -> tuple[Coat, Coat]:
    """Of a roof's edge, and of its underside."""
    roofing, paint = mass.block.roofing, mass.block.roof_paint
    if roofing in ("thatch", "plaster"):
        return works.roofing(mass, EDGE_SHADE), works.coat(paint, shade=UNDER_SHADE, detail=TRIM)
    edge = works.coat("trim") if roofing == "turf" else works.coat(paint, shade=EDGE_SHADE)
    return edge, works.coat("trim", Finish.BOARDS, UNDER_SHADE / 2, TRIM)


def _height_at(rows: list[Row], half_width: float) -> float:
    low, high = next(pair for pair in pairwise(rows) if pair[1].half_width <= half_width)
    return low.y + (high.y - low.y) * (low.half_width - half_width) / (
        low.half_width - high.half_width
    )
