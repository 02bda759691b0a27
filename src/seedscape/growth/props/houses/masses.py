"""A design's blocks, laid out in metres for one seed. The front is toward +X."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from seedscape.basics.arrays import sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.plans import GroundPlan
from seedscape.recipes.blocks import Block, Feature
from seedscape.recipes.structure import BuildingDesign

SIDES = {"box": 4, "octagon": 8, "round": 12, "oval": 12}
# From seed to seed: a fraction of every height, and degrees of pitch.
HEIGHT_JITTER, PITCH_JITTER, STEEPEST_JITTERED = 0.05, 2.5, 65
EXTRA_CHANCE = 0.55
TIER_LOWERING = 0.5  # A tier's walls lose this fraction of what its plan does.
LEAST_HALF = 0.08  # metres
HIPPED = ("hip", "half-hip", "hip-and-gable")
PITCHED = ("gable", "shed", *HIPPED)


@dataclass(frozen=True, slots=True)
class Mass:
    """One tier of one copy of a block."""

    block: Block
    x: float
    z: float
    half_length: float
    half_width: float
    foot: float
    top: float  # of its walls
    slope: float  # of its roof: rise over run
    is_across: bool  # its ridge runs along Z
    features: frozenset[Feature]
    is_grounded: bool
    is_topmost: bool = True

    @property
    def radius(self) -> float:
        return min(self.half_length, self.half_width)

    @property
    def storey(self) -> float:
        return (self.top - self.foot) / self.block.storeys

    def inset_at(self, y: float) -> float:
        """How far its walls have leant in."""
        return self.block.taper * self.radius * (y - self.foot) / (self.top - self.foot)

    def ring(self, y: float, out: float = 0.0) -> list[Point]:
        """Its outline at a height, so far out from the foot of its walls.

        Corners run anticlockwise from above, and the first two are those of its front.
        """
        radius = self.radius
        ahead = self.half_length - radius
        aside = self.half_width - radius
        reach = max(radius + out, 0)
        return [
            (
                self.x + x * reach + (ahead if x > 0 else -ahead),
                y,
                self.z + z * reach + (aside if z > 0 else -aside),
            )
            for x, z in _polygon(SIDES[self.block.shape])
        ]

    def wall_ring(self, y: float, out: float = 0.0) -> list[Point]:
        return self.ring(y, out - self.inset_at(y))

    def covers(self, point: Point) -> bool:
        """Roughly, whether this is inside its walls or under its roof."""
        x, y, z = point
        along, across = self.half_length - abs(x - self.x), self.half_width - abs(z - self.z)
        if min(along, across) < 0 or y < self.foot:
            return False
        if y <= self.top:
            return self.block.openings != "open"
        run = (
            min(along, across)
            if self.block.roof != "gable"
            else along
            if self.is_across
            else across
        )
        return self.block.roof not in ("flat", "none") and y < self.top + run * self.slope


def lay_out(design: BuildingDesign, deck: GroundPlan, floor: float, side: int) -> list[Mass]:
    """Within `deck`. `side` is 1 or -1: where blocks that stand aside go."""
    chance = Stream(design.seed, "masses")
    layouts = sorted({each for block in design.blocks for each in block.layouts}) or [1]
    layout = layouts[chance.integers(len(layouts), 1)[0]]
    stretch, tilt = 1 + chance.between(-1, 1) * HEIGHT_JITTER, chance.between(-1, 1) * PITCH_JITTER
    masses: list[Mass] = []
    for number, block in enumerate(design.blocks):
        if layout in (block.layouts or layouts):
            first = _mass(block, deck, side, tilt, Stream(design.seed, "block", number))
            foot, top = (floor + y * stretch for y in (block.foot, block.foot + block.height))
            for copy in _copies(replace(first, foot=foot, top=top), deck):
                masses += _tiers(copy)
    return _within_circle(masses, deck) if deck.is_round else masses


def _mass(block: Block, deck: GroundPlan, side: int, tilt: float, chance: Stream) -> Mass:
    reach, span = (deck.front - deck.back) / 2, deck.width / 2
    half_length, half_width = reach * block.length, span * block.width
    if block.shape in ("round", "octagon"):
        half_length = half_width = min(half_length, half_width)
    turned, *draws = chance.uniform(1 + len(block.extras)).tolist()
    is_across = block.ridge == "across" or (block.ridge == "either" and turned < 0.5)
    if block.roof in HIPPED and abs(half_length - half_width) > min(half_length, half_width) / 4:
        is_across = half_width > half_length
    sine, cosine = sine_cosine(block.pitch + tilt * (block.pitch < STEEPEST_JITTERED)).tolist()
    extras = (each for each, draw in zip(block.extras, draws, strict=True) if draw < EXTRA_CHANCE)
    return Mass(
        block,
        x=deck.back + reach + (reach - half_length) * block.ahead,
        z=(span - half_width) * block.aside * side,
        half_length=max(half_length, LEAST_HALF),
        half_width=max(half_width, LEAST_HALF),
        foot=0,
        top=0,
        slope=sine / cosine,
        is_across=is_across,
        features=frozenset([*block.features, *extras]),
        is_grounded=not block.foot,
    )


def _copies(mass: Mass, deck: GroundPlan) -> list[Mass]:
    xs = [mass.x, deck.back + deck.front - mass.x] if mass.block.copies == "corners" else [mass.x]
    zs = [mass.z] if mass.block.copies == "one" else [mass.z, -mass.z]
    return [replace(mass, x=x, z=z) for x in dict.fromkeys(xs) for z in dict.fromkeys(zs)]


def _tiers(mass: Mass) -> Iterator[Mass]:
    """Each rises from where its walls meet the roof below."""
    block = mass.block
    for _ in range(block.tiers - 1):
        yield replace(mass, is_topmost=False)
        setback = mass.radius * (1 - block.shrink)
        foot = mass.top + (setback * mass.slope if block.roof in PITCHED else 0)
        mass = replace(
            mass,
            half_length=mass.half_length * block.shrink,
            half_width=mass.half_width * block.shrink,
            foot=foot,
            top=foot + (mass.top - mass.foot) * (1 - (1 - block.shrink) * TIER_LOWERING),
            is_grounded=False,
        )
    yield mass


def _within_circle(masses: list[Mass], deck: GroundPlan) -> list[Mass]:
    """All are drawn in by as much as the farthest corner needs."""
    farthest = np.sqrt(max(x * x + z * z for mass in masses for x, _, z in mass.ring(0)))
    scale = min(float(deck.width / 2 / farthest), 1)
    return [
        replace(
            mass,
            x=mass.x * scale,
            z=mass.z * scale,
            half_length=mass.half_length * scale,
            half_width=mass.half_width * scale,
        )
        for mass in masses
    ]


@cache
def _polygon(sides: int) -> list[tuple[float, float]]:
    """The x and z of a regular polygon's corners, whose sides are 1 from its middle."""
    sines, cosines = sine_cosine((0.5 - np.arange(sides)) * 360 / sides)
    return list(zip((cosines / cosines[0]).tolist(), (sines / cosines[0]).tolist(), strict=True))
