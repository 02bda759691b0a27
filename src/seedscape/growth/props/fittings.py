"""What ships, quays and wares share: spars, ropes, tubes, discs, flags and barrels.

Lengths are metres. Spars and ropes are solids, since a thin solid is still drawn as a line of
pixels when a thin panel would be lost. Solids take no part in `placed`.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from seedscape.basics.arrays import UP, Amount, Floats, cross, sine_cosine, unit, vectors
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.asset import Asset, solid_asset
from seedscape.growth.assets.joinery import Coat, Corner, PanelBuilder, Patches
from seedscape.growth.assets.panels import TRIM, Finish
from seedscape.growth.assets.solids import Point, Solid, beam

ROPE_COLOUR, ROPE_GIRTH = "#86735a", 0.04
IRON, OAK = "#3d3a3c", "#8a5a36"
CLOTH_LIFT = 0.5  # added to the upward part of its normals
FLAG_COLUMNS = 6
FLAG_WAVES, FLAG_SWING, FLAG_DROOP = 430.0, 0.14, 0.12  # degrees; fractions of its length
FLAG_FOLD_SHADE = 0.3
# A barrel of height 1: its radius at each height, and which of the rings between are hoops.
BARREL = np.array([(0.31, 0), (0.37, 0.2), (0.39, 0.3), (0.39, 0.7), (0.37, 0.8), (0.31, 1)])
BARREL_HOOPS = np.array([False, True, False, True, False])[:, None]
BARREL_SIDES, LID_SHADE = 6, 0.3


class Workshop(PanelBuilder):
    """Collects solids beside its panels."""

    def __init__(self) -> None:
        super().__init__()
        self.solids: list[Solid] = []

    def spar(self, colour: str, points: Iterable[Corner], girth: float, taper: float = 1.0) -> None:
        """Along a line, thinning to `taper` of its girth."""
        ends = [_point(each) for each in points]
        for index, (start, end) in enumerate(pairwise(ends)):
            near, far = (1 + (taper - 1) * at / (len(ends) - 1) for at in (index, index + 1))
            wide = girth * near
            self.solids.append(Solid("beam", colour, start, end, wide, wide, far / near))

    def rope(self, start: Corner, end: Corner) -> None:
        self.solids.append(beam(ROPE_COLOUR, _point(start), _point(end), ROPE_GIRTH, role="rope"))

    def tube(
        self, coat: Coat, spine: Floats, radii: Amount, sides: int = 5, patches: Patches = ()
    ) -> None:
        """Swept along (points, 3) that lie in one upright plane. Its ends are open."""
        ahead = unit(np.gradient(spine, axis=0))
        across = unit(cross(spine[-1] - spine[0] + (1e-6, 0, 0), UP))
        sine, cosine = sine_cosine(np.arange(sides + 1) * 360 / sides)[..., None]
        ring = across * cosine + cross(ahead, across)[:, None] * sine
        self.grid(coat, spine[:, None] + ring * np.reshape(radii, (-1, 1, 1)), patches=patches)

    def disc(self, coat: Coat, centre: Corner, right: Corner, up: Corner, sides: int = 8) -> None:
        """An ellipse of an even number of sides, from its half axes as seen from the front."""
        (x, y, z), (sines, cosines) = centre, _circle(sides)
        rim = [
            (
                x + right[0] * c + up[0] * s,
                y + right[1] * c + up[1] * s,
                z + right[2] * c + up[2] * s,
            )
            for s, c in zip(sines, cosines, strict=True)
        ]
        for index in range(1, sides - 1, 2):
            self.quad(coat, rim[0], rim[index], rim[index + 1], rim[(index + 2) % sides])

    def flag(self, colour: str, top: Corner, length: float, hoist: float, taper: float = 1) -> None:
        """It flies toward +X from the top of its pole, narrowing to `taper` of its hoist."""
        along = fractions_along(FLAG_COLUMNS)
        wave, slope = sine_cosine(along * FLAG_WAVES)
        depth = hoist * (1 + (taper - 1) * along) * np.array([[-0.5], [0.5]]) - hoist / 2
        droop = (along * along * FLAG_DROOP + wave * along * FLAG_SWING / 3) * length
        points = vectors(along * length, depth - droop, wave * np.sqrt(along) * length * FLAG_SWING)
        self.grid(Coat(colour), points + top, slope * FLAG_FOLD_SHADE, both_sides=True)

    def barrel(self, colour: str, foot: Corner, height: float) -> None:
        (x, y, z), lid = foot, BARREL[-1, 0] * height
        hoops = [(Coat(colour, shade=-0.8, detail=TRIM), BARREL_HOOPS)]
        self.lathe(Coat(colour, detail=TRIM), foot, BARREL * height, BARREL_SIDES, patches=hoops)
        top = Coat(colour, shade=LID_SHADE, detail=TRIM)
        self.disc(top, (x, y + height, z), (0, 0, -lid), (-lid, 0, 0), BARREL_SIDES)

    def finished(self, name: str, layer: str, **traits: Any) -> Asset:
        """Light shines through cloth, so both its sides are shaded as if they faced the sky."""
        panels, palette = self.table()
        normals, is_cloth = panels.normals, panels.finish == Finish.CLOTH
        normals[is_cloth] = unit(normals[is_cloth] + UP * CLOTH_LIFT)
        return solid_asset(name, layer, self.solids, panels, palette=palette, **traits)


@cache
def _circle(sides: int) -> Sequence[Sequence[float]]:
    """Sines and cosines."""
    return list(sine_cosine(np.arange(sides) * 360 / sides).tolist())


def _point(corner: Corner) -> Point:
    return float(corner[0]), float(corner[1]), float(corner[2])
