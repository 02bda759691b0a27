"""A flower, grass, crop or fungus for a tile map: a few leaves, under a few large heads.

Every part is laid out in every season, whether it shows or not, so that all have one frame.
"""

import numpy as np

from seedscape.basics.arrays import clamp, midpoints, sine_cosine
from seedscape.growth.plants.ages import young_flower
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.top_down.fungi import caps, gourds
from seedscape.media.pixels.top_down.heads import FlowerSketch
from seedscape.media.pixels.top_down.mats import cushion, pads
from seedscape.media.pixels.top_down.sketch import sketched_figure
from seedscape.media.pixels.top_down.stance import SOFT_INK, Figure
from seedscape.media.pixels.top_down.strokes import (
    BAR,
    BLADE,
    HIDDEN,
    LEAF,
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
FINEST_HEAD = 0.03  # of its height; finer ones are left out, with their stalks
CUSHION_FROM = 0.8  # the width of a patch of spikes, in heights


class Herb(FlowerSketch):
    """Lays out the parts of a soft plant."""

    def strokes(self) -> list[Stroke]:
        design = self.design
        if design.has_caps:
            return self.rosette(0.5) + caps(design, self.size, self.paints, self.chance)
        if design.leaves.shape == "pad":
            return pads(self)
        tops = self.stalk_tops()
        strokes = [self.stalk(top) for top in tops]
        if design.stems.footprint > CUSHION_FROM and len(tops) == MOST_SPIKES:
            return cushion(self)
        if design.leaves.climb and tops:
            strokes += self.stalk_leaves(tops)
        else:
            strokes = self.rosette(0.8 if tops else 1) + strokes
        strokes += gourds(design, self.size, self.paints, self.season)
        return strokes + [part for index, top in enumerate(tops) for part in self.head(top, index)]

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
        if most_height == 1 and leaves.shape in ("strap", "blade"):
            # Its heart shows, as it would from above.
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


def flower_figure(plant: Plant, design: Flower, options: PaintOptions) -> Figure:
    sketch = Herb(plant, young_flower(design) if design.age < 1 else design, options)
    strokes = sketch.strokes()
    if all(each.material == HIDDEN for each in strokes):  # It has died back to a bud.
        strokes.append(ball(0.5, -1, sketch.zoom * 2, sketch.zoom, 0))
    return sketched_figure(plant, strokes, sketch.paints, options)._replace(ink=SOFT_INK)
