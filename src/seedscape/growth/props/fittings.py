"""Flags, sails and jetties: the parts of a building that are worked out from a few sizes.

Lengths are metres, with Y up and the front toward +X. buildings.toml gives each one's sizes.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from seedscape.growth.assets.solids import Point, Solid, beam, both_sides, rod
from seedscape.recipes.fields import Record

POLE_GIRTH = 0.14  # of a flagpole or a yard
FLAG_THICKNESS = 0.05
# As fractions of a flag's length: its height, and the drop from the pole's top to its middle.
FLAG_HEIGHT, FLAG_DROP = 0.6, 0.35
# It flies toward +Z, and is folded halfway. Its fold and tip trail aft by these fractions.
FOLD_TRAIL, TIP_TRAIL = 0.25, 0.3
FOLD_SAG, TIP_SAG, TIP_TAPER = 0.05, 0.1, 0.75  # metres; a fraction of its length; of its height

SAIL_THICKNESS = 0.06
SEAMS = (-0.94, -0.6, -0.2, 0.2, 0.6, 0.94)  # between a sail's cloths, from -1 to 1 along its yard
BELLY = 0.22  # how far the wind fills its middle, as a fraction of its reach
# As fractions of its drop: how far its middle hangs, and how much further its sides would.
MIDDLE_HANG, SIDE_HANG = 0.86, 0.24

BAY_LENGTH, BAY_GAP, DECK_THICKNESS = 3.0, 0.06, 0.24
# A pair of piles stands this far short of each bay's end. A site carries them down to the bed.
PILE_SETBACK, PILE_GIRTH, PILE_FOOT, PILE_HEAD = 0.2, 0.36, -1.0, 0.6  # the head is above the deck


class Flag(Record, frozen=True):
    x: float
    foot: float  # the heights of its pole's ends
    top: float
    length: float

    def solids(self, colours: Mapping[str, str]) -> Iterator[Solid]:
        x, length, y = self.x, self.length, self.top - self.length * FLAG_DROP
        yield rod(colours["timber"], (x, self.foot, 0), (x, self.top, 0), POLE_GIRTH)
        fold = x - length * FOLD_TRAIL, y - FOLD_SAG, length / 2
        tip = x - length * TIP_TRAIL, y - length * TIP_SAG, length
        cloth = beam(colours["flag"], (x, y, 0), fold, FLAG_THICKNESS, length * FLAG_HEIGHT)
        yield cloth
        yield cloth._replace(start=fold, end=tip, taper=TIP_TAPER)


class Sail(Record, frozen=True):
    """A square sail. Its yard is braced round by 45 degrees, so that it shows from any side."""

    x: float
    top: float
    drop: float
    reach: float  # of each end of the yard, along X and along Z
    stripe: str  # the name of every other cloth's colour

    def solids(self, colours: Mapping[str, str]) -> Iterator[Solid]:
        ends = self._point(-1, self.top), self._point(1, self.top)
        yield rod(colours["timber"], *ends, POLE_GIRTH)
        for cloth, (left, right) in enumerate(pairwise(SEAMS)):
            middle = (left + right) / 2
            hang = self.drop * (MIDDLE_HANG + middle * middle * SIDE_HANG)
            colour, y = colours[self.stripe if cloth % 2 else "sail"], self.top - hang / 2
            yield beam(colour, self._point(left, y), self._point(right, y), SAIL_THICKNESS, hang)

    def _point(self, along: float, y: float) -> Point:
        """On a parabola that bellies forward from the yard."""
        belly = (1 - along * along) * BELLY
        return self.x + self.reach * (along + belly), y, self.reach * (belly - along)


class Jetty(Record, frozen=True):
    """A deck of planks on piles, from X = `start` to the front of its building's plan."""

    start: float
    height: float  # above the water
    width: float

    def solids(self, front: float, colours: Mapping[str, str]) -> Iterator[Solid]:
        y, z = self.height - DECK_THICKNESS / 2, self.width / 2
        for bay in range(int((front - self.start) / BAY_LENGTH)):
            near, far = self.start + bay * BAY_LENGTH, self.start + (bay + 1) * BAY_LENGTH
            planks = colours["dark-plank" if bay % 2 else "plank"]
            yield beam(planks, (near, y, 0), (far - BAY_GAP, y, 0), self.width, DECK_THICKNESS)
            x = far - PILE_SETBACK
            foot, head = (x, PILE_FOOT, z), (x, self.height + PILE_HEAD, z)
            yield from both_sides(rod(colours["timber"], foot, head, PILE_GIRTH, role="pile"))
