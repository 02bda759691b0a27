"""Soft plants that lie low on a tile map: cushions, and floating pads."""

import numpy as np

from seedscape.basics.arrays import blend, sine_cosine
from seedscape.media.pixels.top_down.heads import FlowerSketch
from seedscape.media.pixels.top_down.strokes import (
    BLADE,
    LEAF,
    ROUND,
    Stroke,
    ball,
)

# As fractions of its size: each sprig's tip across and up, and each pad's x, y and radius.
SPRIGS = (
    *((-0.36, 0.76), (-0.1, 0.88), (0.16, 0.8), (0.42, 0.74), (-0.6, 0.56), (0.64, 0.5)),
    *((-0.3, 0.52), (0.3, 0.5), (0.02, 0.58), (-0.5, 0.26), (0.52, 0.24), (-0.12, 0.26)),
)
PADS = np.array([(0.42, -0.42, 0.3), (-0.4, -0.2, 0.42), (0.3, 0.1, 0.4)])


def cushion(sketch: FlowerSketch) -> list[Stroke]:
    """A low bush of upright sprigs, whose tips flower."""
    size, bloom, greens = sketch.size, sketch.design.bloom, sketch.greens
    strokes = [ball(0, -size * 0.26, size * 0.56, size * 0.36, greens[0], light=0.42)]
    for index, (out, rise) in enumerate(SPRIGS):
        foot = np.array([out * size * 0.6, min(0.55 - rise, 0) * size])
        tip = np.array([out, -rise - sketch.chance.between(0, 0.12)]) * size
        petal = sketch.paints(bloom.colours[index % len(bloom.colours)], sketch.in_flower)
        width, light = sketch.zoom * 0.7 + 0.6, 0.62 - out * 0.15
        strokes += [
            Stroke(tuple(foot), tuple(tip), width, greens[index % len(greens)], LEAF, light),
            Stroke(
                tuple(blend(foot, tip, 0.5)),
                tuple(tip),
                width,
                petal,
                ROUND,
                light,
                tooth=sketch.zoom * 2,
            ),
        ]
    return strokes


def pads(sketch: FlowerSketch) -> list[Stroke]:
    """Seen from well above, each with its notch, and with one flower among them."""
    size, side = sketch.size, 1 if sketch.chance.uniform(1)[0] < 0.5 else -1
    strokes = []
    for index, (x, y, radius) in enumerate(
        PADS[: sketch.design.leaves.count] * (side, 1, 1) * size
    ):
        green = sketch.greens[index % len(sketch.greens)]
        strokes.append(ball(x, y, radius, radius * 0.68, green, light=0.58, relief=0.2, rim=0.4))
        notch = x + np.sign(x) * radius * 0.75, y + radius * 0.5
        strokes.append(Stroke(notch, (x, y), radius * 0.22, green, BLADE, 0.05, 0))
    if not sketch.design.stems.count:
        return strokes
    bloom, foot = sketch.design.bloom, (0.5, -size * 0.22)
    for index, angle in enumerate((-78, 78, -38, 38, 0)):
        right, up = sine_cosine(angle) * size * 0.48
        petal = sketch.paints(bloom.colours[index // 2 % len(bloom.colours)], sketch.in_flower)
        end = foot[0] + right, foot[1] - up
        strokes.append(Stroke(foot, end, size * 0.11, petal, LEAF, 0.68, rim=0.2))
    eye = sketch.paints(bloom.centre_colour, sketch.in_flower)
    return [*strokes, ball(foot[0], foot[1] - 1, size * 0.1, size * 0.07, eye)]
