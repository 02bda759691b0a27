"""A crown's fruit and flowers: a few, large enough to read, and well apart."""

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.fragments import Fragments, Rect
from seedscape.media.pixels.top_down.skeleton import Build
from seedscape.media.pixels.top_down.sketch import Paints, open_head
from seedscape.media.pixels.top_down.strokes import Point, Stroke, ball
from seedscape.recipes.tree import Tree

FRUIT_RADIUS, HEAD_RADIUS = 2.0, 2.0  # the least, in pixels at the smallest tile
SMALL_CROWN = 32  # Under this many pixels, its fruit is berries.
SPACING, BLOOM_SPACING = 3.6, 4.0  # in radii. Any closer, and a shrub is a chequer.
LONG_FROM, LONGEST = 1.6, 2.6  # a catkin's or candle's length over its width
CANDIDATES = 120


def ornaments(
    plant: Plant, tree: Tree, build: Build, crown: list[Stroke], leaves: Fragments, paints: Paints
) -> list[Stroke]:
    if tree.state != "alive":
        return []
    chance, zoom, strokes = Stream(plant.seed, "ornaments"), (build.zoom + 1) / 2, []
    fruit, blossom = tree.fruit, tree.blossom
    has_fruit = plant.season in fruit.seasons and fruit.count
    # Three pixels make a square, and four a ball.
    least = FRUIT_RADIUS * zoom * (1 if build.size > SMALL_CROWN * build.zoom else 0.6)
    radius = max(least, fruit.size * build.height / 2)
    if has_fruit and tree.form == "fronds":
        (x, y), material, radius = crown[0].start, paints(fruit.colours[0]), radius * 1.1
        bunch = ((-1, 1), (1, 1), (0, 2))[: fruit.count]
        return [
            ball(
                x + right * radius, y + down * radius, radius, radius, material, light=0.4, rim=0.3
            )
            for right, down in bunch
        ]
    if has_fruit:
        across, up = radius, radius
        if fruit.stretch > LONG_FROM:
            across, up = zoom, zoom * min(fruit.stretch, LONGEST)
        spacing = max(radius, up * 0.7, FRUIT_RADIUS * zoom) * SPACING
        places = _scattered(leaves, spacing, chance)[: fruit.count]
        for index, (x, y) in enumerate(places):
            material = paints(fruit.colours[index % len(fruit.colours)])
            strokes.append(ball(x, y, across, up, material, light=0.52, relief=0.42))
    if plant.season in blossom.seasons and blossom.count:
        radius = max(HEAD_RADIUS * zoom, min(blossom.size, 0.22) * build.height / 2)
        places = _scattered(leaves, radius * BLOOM_SPACING, chance)[: blossom.count]
        for index, (x, y) in enumerate(places):
            petal = paints(blossom.colours[index % len(blossom.colours)])
            strokes += open_head(blossom, x, y, radius, petal, paints(blossom.centre_colour))
    return strokes


def _scattered(leaves: Fragments, spacing: float, chance: Stream) -> list[Point]:
    """Dart throwing, on pixels that are well inside the crown."""
    inset = max(int(spacing / 3), 1)
    rect = Rect.around(leaves.x, leaves.y, inset)
    is_leafy = np.zeros(rect.area, bool)
    is_leafy[rect.flat_index(leaves.x, leaves.y)] = True
    darts = np.flatnonzero(is_leafy)
    darts = darts[chance.integers(len(darts), CANDIDATES)]
    darts = darts[
        is_leafy[darts + np.array([-1, 1, -rect.width, rect.width])[:, None] * inset].all(0)
    ]
    places: list[Point] = []
    for row, column in zip(*(each.tolist() for each in np.divmod(darts, rect.width)), strict=True):
        x, y = column + rect.left + 0.5, row + rect.top + 0.5
        if all((x - u) * (x - u) + (y - v) * (y - v) >= spacing * spacing for u, v in places):
            places.append((x, y))
    return places
