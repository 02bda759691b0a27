"""What every part of one house is built with: its panels so far, its coats and its chance."""

from collections.abc import Sequence

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.growth.assets.joinery import EVEN, Coat, PanelBuilder, Shades
from seedscape.growth.assets.panels import MASS, Finish
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.houses.masses import Mass
from seedscape.recipes.blocks import Paint
from seedscape.recipes.structure import BuildingDesign

GLASS, DARK, BRASS = "#2f3a4c", "#352c2e", "#d2a548"
WALL_TONE, ROOF_TONE = 0.1, 0.2  # from seed to seed, along the colour's ramp
SUNKEN = 0.4  # metres by which walls run on into the ground


class Works:
    def __init__(self, design: BuildingDesign) -> None:
        self.design, self.build = design, PanelBuilder()
        self.masses: list[Mass] = []
        self.chance = Stream(design.seed, "house")
        side, wall_tone, roof_tone = self.chance.signed(3).tolist()
        self.side = 1 if side > 0 else -1
        self._paints = {
            "wall": (design.wall_colour, wall_tone * WALL_TONE),
            "roof": (design.roof_colour, roof_tone * ROOF_TONE),
            "trim": (design.trim_colour, 0.0),
            "stone": (design.stone_colour, 0.0),
            "door": (design.door_colour, 0.0),
        }

    def coat(
        self, paint: Paint, finish: Finish = Finish.PLAIN, shade: float = 0.0, detail: int = MASS
    ) -> Coat:
        colour, tone = self._paints[paint]
        return Coat(colour, finish, shade + tone, False, detail)

    def walling(self, mass: Mass, shade: float = 0.0) -> Coat:
        return self.coat(mass.block.wall_paint, _finish(mass.block.walling), shade)

    def roofing(self, mass: Mass, shade: float = 0.0) -> Coat:
        return self.coat(mass.block.roof_paint, _finish(mass.block.roofing), shade)

    def is_hidden(self, mass: Mass, *points: Point) -> bool:
        """Whether any of these is within another mass."""
        others = (other for other in self.masses if other is not mass)
        return any(other.covers(point) for other in others for point in points)

    def band(
        self, coat: Coat, lower: Sequence[Point], upper: Sequence[Point], shade: Shades = EVEN
    ) -> None:
        """Flat faces between two rings."""
        for at in range(len(lower)):
            self.build.quad(coat, lower[at - 1], lower[at], upper[at], upper[at - 1], shade)

    def loft(self, coat: Coat, rings: Sequence[Sequence[Point]], shades: Sequence[float]) -> None:
        """A smooth surface through rings, each with its shade."""
        closed = np.array([[*ring, ring[0]] for ring in rings])
        self.build.grid(coat, closed, np.array(shades)[:, None])

    def lid(self, coat: Coat, ring: Sequence[Point]) -> None:
        """It fills a ring of an even number of corners, which run anticlockwise from its front."""
        for at in range(len(ring) // 2 - 1):
            self.build.quad(coat, ring[-1 - at], ring[at], ring[at + 1], ring[-2 - at])


def _finish(material: str) -> Finish:
    return Finish.SLATES if material == "shingles" else Finish[material.upper()]
