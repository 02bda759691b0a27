"""A soft plant's heads for a tile map: rosettes, cups, spikes, tassels and pods."""

import numpy as np

from seedscape.basics.arrays import clamp
from seedscape.basics.chance import Stream
from seedscape.growth.plants.flowers import STRAW, UNCHOSEN_CENTRE
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.top_down.sketch import Paints, double_head, open_head
from seedscape.media.pixels.top_down.stance import SMALL_TILE, drawn_size
from seedscape.media.pixels.top_down.strokes import (
    BAR,
    BLADE,
    CUP,
    HIDDEN,
    ROUND,
    Point,
    Stroke,
    ball,
)
from seedscape.options import PaintOptions
from seedscape.recipes.flower import Flower

OPEN_FROM = 45  # degrees; a head whose petals' tips open less is a cup
DOUBLE_FROM = 4  # rings of petals, which hide the centre


class FlowerSketch:
    """A soft plant's size and paints, and the heads on its stalks."""

    def __init__(self, plant: Plant, design: Flower, options: PaintOptions) -> None:
        self.design, self.season, self.paints = design, plant.season, Paints(plant)
        self.chance, self.zoom = Stream(plant.seed, "sketch"), options.tile / SMALL_TILE
        longest = plant.height * max(1, design.stems.footprint / 2)
        self.size = drawn_size(longest, options)
        colours = design.leaves.colours(self.season)
        shows = bool(colours) or not design.stems.count
        self.greens = [self.paints(colour, shows) for colour in colours or (STRAW,)]
        self.in_flower = self.season in design.bloom.seasons

    @property
    def has_wide_heads(self) -> bool:
        bloom = self.design.bloom
        return bool(bloom.rings) and bloom.arrangement != "spike"

    @property
    def head_radius(self) -> float:
        most = 0.28 if self.design.stems.count == 1 else 0.21
        return self.size * float(clamp(self.design.bloom.size * 0.8, 0.1, most))

    def head(self, top: Point, index: int) -> list[Stroke]:
        """In flower, or else as a bud or pod."""
        bloom, (x, y), zoom = self.design.bloom, top, self.zoom
        petal = self.paints(bloom.colours[index % len(bloom.colours)], self.in_flower)
        eye = self.paints(bloom.centre_colour, self.in_flower)
        pod = ball(x, y + zoom, zoom, zoom * 1.5, HIDDEN if self.in_flower else 1)
        if self.has_wide_heads:
            return [pod, *self.wide_head(top, petal, eye)]
        if not bloom.rings and bloom.centre_colour != UNCHOSEN_CENTRE:
            petal = eye
        is_spike = bloom.arrangement == "spike"
        length = bloom.span + 0.28 if is_spike else bloom.size * bloom.centre_stretch * 1.7
        length = self.size * float(clamp(length, 0.12, 0.48))
        half_width = zoom * (1.6 if is_spike else 1.3)
        start = x - is_spike * x * 0.5 * length / -y, y + length
        tooth = 2 * zoom if is_spike else 0
        profile = ROUND if is_spike else BAR
        return [
            pod,
            Stroke(start, top, half_width * 1.1, petal, profile, 0.56, 0.45, 0, 0.3, tooth),
        ]

    def wide_head(self, top: Point, petal: int, eye: int) -> list[Stroke]:
        bloom, (x, y), radius = self.design.bloom, top, self.head_radius
        if len(bloom.rings) >= DOUBLE_FROM:
            return double_head(x, y, radius, petal)
        if bloom.rings[0].width < 0.15 and bloom.centre_size < 0.2:  # a tassel
            ends = (
                (x + out * radius, y - radius * (1.3 - abs(out) * 0.5)) for out in (-0.8, 0.8, 0)
            )
            return [
                Stroke((x, y + radius * 0.4), end, self.zoom * 0.5, petal, BAR, 0.65)
                for end in ends
            ]
        if max(ring.openness + ring.curl / 2 for ring in bloom.rings) >= OPEN_FROM:
            return open_head(bloom, x, y, radius + 0.4, petal, eye)
        x, half = int(np.floor(x)) + 0.5, round(radius * 0.75 - 0.5) + 0.5
        y, tip = round(y), max(round(radius * 0.4), 1)
        cup = Stroke((x, y + round(radius)), (x, y - tip), half, petal, CUP, 0.52, 0.45, rim=0.3)
        tips = (x + out * (half - tip / 2) for out in (-1, 0, 1))
        return [*(Stroke((at, y), (at, y - tip * 2), tip, petal, BLADE, 0.65) for at in tips), cup]
