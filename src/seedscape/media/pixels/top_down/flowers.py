"""A flower, grass, crop or fungus for a tile map: a few leaves, under a few large heads.

Every part is laid out in every season, whether it shows or not, so that all have one frame.
"""

import numpy as np

from seedscape.basics.arrays import clamp, midpoints, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.plants.ages import young_flower
from seedscape.growth.plants.flowers import STRAW, UNCHOSEN_CENTRE
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.top_down.fungi import caps, gourds
from seedscape.media.pixels.top_down.sketch import Paints, double_head, open_head, sketched_figure
from seedscape.media.pixels.top_down.stance import (
    SMALL_TILE,
    SOFT_INK,
    Figure,
    drawn_size,
)
from seedscape.media.pixels.top_down.strokes import (
    BAR,
    BLADE,
    CUP,
    DOME,
    HIDDEN,
    LEAF,
    ROUND,
    Point,
    Stroke,
    ball,
)
from seedscape.options import PaintOptions
from seedscape.recipes.flower import Flower

# The most stalks drawn: with wide heads, and with spikes or ears.
MOST_HEADS, MOST_SPIKES = 3, 5
MOST_LEAVES = {"blade": 5, "oval": 5, "pad": 3, "strap": 7, "frond": 5}
LONGEST_LEAF = 0.95  # of the size
OPEN_FROM = 45  # degrees; a head whose petals' tips open less is a cup
FINEST_HEAD = 0.03  # of its height; finer ones are left out, with their stalks
CUSHION_FROM = 0.8  # the width of a patch of spikes, in heights
CUSHION_SPIKES = (
    *((-0.2, 0.5), (0.02, 0.55), (0.24, 0.48), (-0.42, 0.34), (0.44, 0.32)),
    *((-0.25, 0.14), (0.0, 0.2), (0.24, 0.12)),
)
DOUBLE_FROM = 4  # rings of petals, which hide the centre


class FlowerSketch:
    def __init__(self, plant: Plant, design: Flower, options: PaintOptions) -> None:
        self.design, self.season, self.paints = design, plant.season, Paints(plant)
        self.chance, self.zoom = Stream(plant.seed, "sketch"), options.tile / SMALL_TILE
        longest = plant.height * max(1, design.stems.footprint / 2)
        self.size = drawn_size(longest, options)
        colours = design.leaves.colours(self.season)
        shows = bool(colours) or not design.stems.count
        self.greens = [self.paints(colour, shows) for colour in colours or (STRAW,)]
        self.in_flower = self.season in design.bloom.seasons

    def strokes(self) -> list[Stroke]:
        design = self.design
        if design.has_caps:
            return self.rosette(0.5) + caps(design, self.size, self.paints, self.chance)
        if design.leaves.shape == "pad":
            return self.pads()
        tops = self.stalk_tops()
        strokes = [self.stalk(top) for top in tops]
        if design.stems.footprint > CUSHION_FROM and len(tops) == MOST_SPIKES:
            return self.cushion()
        if design.leaves.climb and tops:
            strokes += self.stalk_leaves(tops)
        else:
            strokes = self.rosette(0.8 if tops else 1) + strokes
        strokes += gourds(design, self.size, self.paints, self.season)
        return strokes + [part for index, top in enumerate(tops) for part in self.head(top, index)]

    @property
    def has_wide_heads(self) -> bool:
        bloom = self.design.bloom
        return bool(bloom.rings) and bloom.arrangement != "spike"

    @property
    def head_radius(self) -> float:
        most = 0.28 if self.design.stems.count == 1 else 0.21
        return self.size * float(clamp(self.design.bloom.size * 0.8, 0.1, most))

    def stalk_tops(self) -> list[Point]:
        """Where each head is, from the back to the front."""
        stems, size = self.design.stems, self.size
        if self.has_wide_heads:
            count, radius = min(stems.count, MOST_HEADS), self.head_radius
            side, high = 1 if self.chance.uniform(1)[0] < 0.5 else -1, size - radius
            if count == 1:
                return [(0.5, -high)]
            places = (0.15, 1.15), (-1.45, 0.72), (1.5, 0.56)
            return [(side * out * radius, -high * up) for out, up in places[:count]]
        count = min(stems.count, MOST_SPIKES if stems.spread > 30 else MOST_HEADS)
        if self.design.bloom.size < FINEST_HEAD and self.design.leaves.count:
            return []
        reach = size * float(clamp(stems.spread / 70 + stems.footprint * 0.15, 0.3, 0.46))
        outs = sorted((midpoints(count) * 2 - 1).tolist(), key=abs)
        draws = self.chance.uniform(count).tolist()
        squat = 1 - min(stems.footprint, 1) * 0.22
        return [
            (round(out * reach * 1.25) + 0.5, -size * squat * (1 - out * out * 0.3 - draw * 0.12))
            for out, draw in zip(outs, draws, strict=True)
        ]

    def stalk(self, top: Point) -> Stroke:
        half_width = max(self.design.stems.girth * self.size, self.zoom * 0.4)
        foot = round(top[0] * 0.3) + 0.5, 0
        return Stroke(foot, top, half_width, 0, BAR, 0.5, 0.25, top[0] * 0.06)

    def leaf(self, start: Point, angle: float, length: float, index: int) -> Stroke:
        leaves, (right, up) = self.design.leaves, sine_cosine(angle).tolist()
        end = start[0] + right * length, start[1] - up * length
        half_width = max(length * min(leaves.width * 0.6, 0.27), self.zoom * 1.3)
        bow = -right * length * leaves.curl / 420
        profile = BLADE if leaves.shape == "blade" and leaves.width < 0.1 else LEAF
        tooth = 1.2 + 1.8 * self.zoom if leaves.shape == "frond" else 0
        material, light = self.greens[index % len(self.greens)], 0.52 + up * 0.08 - right * 0.08
        half_width *= 1.5 if profile == BLADE else 1
        return Stroke(start, end, half_width, material, profile, light, 0.3, bow, 0.3, tooth)

    def rosette(self, most_height: float) -> list[Stroke]:
        """A fan of leaves from the ground, with the outermost in front."""
        leaves = self.design.leaves
        count = min(
            leaves.count, MOST_LEAVES[leaves.shape] - (self.has_wide_heads and most_height < 1) * 2
        )
        length = self.size * float(clamp(leaves.length * 1.1, 0.48, LONGEST_LEAF * most_height))
        if leaves.shape == "frond":  # Its leaflets need room.
            length *= 1.2
        widest = float(
            clamp(leaves.spread + leaves.curl * 0.3, 38, 50 if leaves.shape == "blade" else 88)
        )
        outs = sorted(
            (np.linspace(-1, 1, count) if count > 1 else np.zeros(count)).tolist(), key=abs
        )
        draws, foot = self.chance.signed(count).tolist(), min(self.design.stems.footprint + 0.3, 1)
        strokes = [
            self.leaf(
                (out * foot * self.size * 0.25 + 0.5, 0),
                out * widest + draw * 5,
                length * (1 - out * out * widest / 330 + draw * 0.06),
                index,
            )
            for index, (out, draw) in enumerate(zip(outs, draws, strict=True))
        ]
        if most_height == 1 and leaves.shape in (
            "strap",
            "blade",
        ):  # Its heart shows, as seen from above.
            strokes += [
                self.leaf((0.5, 1), angle, length * 0.55, 0)
                for angle in (-widest / 2.4, widest / 2.4, 0)
            ]
        return strokes

    def stalk_leaves(self, tops: list[Point]) -> list[Stroke]:
        leaves, size = self.design.leaves, self.size
        count = min(leaves.count, 4 if len(tops) == 1 and leaves.width < 0.4 else 2)
        length = size * float(clamp(leaves.length, 0.36, 0.46))
        highest = min(leaves.climb, 0.7) * (0.85 if count > 2 else 0.4)
        return [
            self.leaf((0.5, -size * highest * rise), 68 if index % 2 else -68, length, index)
            for index, rise in enumerate(midpoints(count).tolist())
        ]

    def cushion(self) -> list[Stroke]:
        """A low mound, with short spikes all over it."""
        size, bloom = self.size, self.design.bloom
        strokes = [Stroke((0, 1), (0, -size * 0.6), size * 0.62, self.greens[0], DOME, 0.45)]
        for index, (out, rise) in enumerate(CUSHION_SPIKES):
            x, y = out * size, -rise * size
            petal = self.paints(bloom.colours[index % len(bloom.colours)], self.in_flower)
            end, tooth = (x * 1.15, y - size * 0.3), self.zoom * 2
            strokes.append(Stroke((x, y), end, self.zoom * 1.4, petal, ROUND, 0.58, tooth=tooth))
        return strokes

    def pads(self) -> list[Stroke]:
        """Seen from well above, each with its notch, and with one flower among them."""
        size, side = self.size, 1 if self.chance.uniform(1)[0] < 0.5 else -1
        places = ((0.42, -0.42, 0.3), (-0.4, -0.2, 0.42), (0.3, 0.1, 0.4))[
            : self.design.leaves.count
        ]
        strokes = []
        for index, (x, y, radius) in enumerate(
            np.array(places).reshape(-1, 3) * (side, 1, 1) * size
        ):
            green = self.greens[index % len(self.greens)]
            strokes.append(
                ball(x, y, radius, radius * 0.68, green, light=0.58, relief=0.2, rim=0.4)
            )
            notch = x + np.sign(x) * radius * 0.75, y + radius * 0.5
            strokes.append(Stroke(notch, (x, y), radius * 0.22, green, BLADE, 0.05, 0))
        if not self.design.stems.count:
            return strokes
        bloom, foot = self.design.bloom, (0.5, -size * 0.22)
        for index, angle in enumerate((-78, 78, -38, 38, 0)):
            right, up = sine_cosine(angle) * size * 0.48
            petal = self.paints(bloom.colours[index // 2 % len(bloom.colours)], self.in_flower)
            end = foot[0] + right, foot[1] - up
            strokes.append(Stroke(foot, end, size * 0.11, petal, LEAF, 0.68, rim=0.2))
        eye = self.paints(bloom.centre_colour, self.in_flower)
        return [*strokes, ball(foot[0], foot[1] - 1, size * 0.1, size * 0.07, eye)]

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


def flower_figure(plant: Plant, design: Flower, options: PaintOptions) -> Figure:
    sketch = FlowerSketch(plant, young_flower(design) if design.age < 1 else design, options)
    strokes = sketch.strokes()
    if all(each.material == HIDDEN for each in strokes):  # It has died back to a bud.
        strokes.append(ball(0.5, -1, sketch.zoom * 2, sketch.zoom, 0))
    return sketched_figure(plant, strokes, sketch.paints, options)._replace(ink=SOFT_INK)
