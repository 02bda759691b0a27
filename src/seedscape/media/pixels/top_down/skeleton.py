"""A tree's wood, as an artist redraws it for a map: a short, stout trunk, and few limbs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, clamp, interpolate, vectors
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.parts import BARK, NO_CLUMPS, Limbs
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.top_down.stance import SMALL_TILE, drawn_size
from seedscape.media.pixels.top_down.strokes import BLADE, Stroke, rasterised
from seedscape.media.pixels.wood import paint_wood
from seedscape.options import PaintOptions
from seedscape.recipes.tree import Tree

# Each pair is a measure in life, and as it is drawn. All are fractions of the height.
WIDTHS = np.array([[0.1, 0.22, 0.5, 0.75, 1.1, 1.55, 3.3], [0.24, 0.33, 0.58, 0.8, 1.0, 1.28, 1.5]])
CROWN_BASES = np.array([[0, 0.1, 0.28, 0.45, 0.72, 1], [0.02, 0.09, 0.22, 0.32, 0.53, 0.8]])
GIRTHS = np.array([[0, 0.035, 0.09, 0.22, 0.45], [0.03, 0.075, 0.15, 0.3, 0.45]])
# The crown's base of a plant with several stems, which its design does not give.
STEMS_SHOWN = {"fan": 0.08, "j-stems": 0.28, "mat": 0.0}
OVERHEAD = 0.22  # how far a bough is drawn lower for being nearer
TIP_INSET = 0.07  # of the size: room for the leaves round the twigs' ends
CENTRING = 0.75  # how far a lopsided crown is brought back over its foot
TWIG_STEP = 2  # the lightest for a line, which has no outline
ROOTS_FROM = 2.4  # pixels of the trunk's radius


class Build(NamedTuple):
    """A tree's drawn proportions, in pixels."""

    height: float
    half_width: float
    base: float  # the height of its lowest leaves
    radius: float  # of its trunk
    zoom: float  # its tile, over the smallest

    @property
    def size(self) -> float:
        return float(np.sqrt(self.height * self.half_width * 2))


def build_of(plant: Plant, tree: Tree, options: PaintOptions) -> Build:
    aspect = float(interpolate(plant.width / plant.height, *WIDTHS))
    size = drawn_size(max(plant.height, plant.width * 0.8), options)
    height = size / np.sqrt(max(aspect, 1))
    base = STEMS_SHOWN.get(tree.form, float(interpolate(tree.crown.base, *CROWN_BASES)))
    if tree.form == "whorled":
        base = tree.trunk.bare * tree.trunk.bare * 4.4
    girth = float(interpolate(plant.limbs.radii[0, 0] * 2 / plant.height, *GIRTHS))
    zoom = options.tile / SMALL_TILE
    return Build(height, height * aspect / 2, height * min(base, 0.8), height * girth / 2, zoom)


class Warp:
    """From a tree's metres to its pixels, with y up. It is the same in every season."""

    def __init__(self, plant: Plant, build: Build) -> None:
        lasting = np.arange(len(plant.limbs.parent) - plant.winter_twigs)
        limbs, self.build = picked(plant.limbs, lasting), build
        tips = self.tips = limbs.points[limbs.generation >= min(limbs.generation[-1], 2), -1]
        heights, inset = np.sort(tips[:, 1]), build.size * TIP_INSET
        self.top = max(limbs.points[..., 1].max(), plant.height * 0.01)
        low = clamp(heights[len(heights) // 8], self.top * 0.02, self.top * 0.9)
        self.heights = np.array([0, low, self.top])
        self.rows = np.array([0, build.base + inset * 1.5, build.height - inset])
        self.rows[1] = min(self.rows[1], self.rows[2] * 0.9)
        left, right = min(tips[:, 0].min(), 0), max(tips[:, 0].max(), 0)
        self.middle = (left + right) / 2 * CENTRING
        reach = max(right - self.middle, self.middle - left, plant.width / 8)
        self.scale = (build.half_width - inset) / reach

    def __call__(self, points: Floats) -> Floats:
        rise = clamp(points[..., 1] / self.heights[1])
        x, z = (points[..., 0] - self.middle * rise) * self.scale, points[..., 2] * self.scale
        y = interpolate(points[..., 1], self.heights, self.rows) - z * OVERHEAD * rise
        half_width = self.build.half_width
        return vectors(clamp(x, -half_width, half_width), clamp(y, 0, self.build.height), z)

    def filling(self, points: Floats) -> Floats:
        """(points, 2), stretched to fill the box that the leaves would."""
        x, y, _ = self(points).T
        build, lowest = self.build, self.rows[1]
        x = x * ((build.half_width - 1) / max(np.abs(x).max(), build.half_width / 2))
        y = np.maximum(y * ((build.height - 1) / max(y.max(), 1)), lowest)
        return np.stack([x, y], 1)


def paint_skeleton(plant: Plant, limbs: Limbs, build: Build, options: PaintOptions) -> Fragments:
    """With spreading roots, and all behind z = 0."""
    redrawn = replace(
        plant,
        limbs=limbs,
        clumps=NO_CLUMPS,
        height=build.height,
        width=build.half_width * 2,
        winter_twigs=0,
        flare=plant.flare * 0.6,
    )
    wood = paint_wood(DrawCall(redrawn, Camera(centre=(0, 0)), options.style), BARK)
    wood = _without_clots(wood)
    step = np.where(wood.normal.any(1), wood.step, np.minimum(wood.step, TWIG_STEP))
    wood = wood._replace(z=wood.z / (np.abs(wood.z).max() + 1) - 2, step=step)
    if not limbs.has_trunk or build.radius < ROOTS_FROM:
        return wood
    roots = rasterised(_roots(build.radius, plant.flare, build.zoom)).fragments()
    return joined([wood, roots._replace(z=roots.z / 100 - np.where(roots.y < -1, 4, 1))])


def _without_clots(wood: Fragments) -> Fragments:
    """Where twigs meet in a block of four pixels, which would be outlined, one is left out."""
    rect, is_twig = Rect.around(wood.x, wood.y, margin=1), ~wood.normal.any(1)
    at, twigs = rect.flat_index(wood.x, wood.y), np.zeros(rect.area, bool)
    twigs[at] = is_twig
    return picked(wood, ~twigs[at - np.array([0, 1, rect.width, rect.width + 1])[:, None]].all(0))


def _roots(radius: float, flare: float, zoom: float) -> list[Stroke]:
    spread = radius + min(radius * (0.7 + 0.7 * flare), 5 * zoom)
    drop, width = min(radius * 0.55, 2.5 * zoom) + 1, min(radius * 0.62, 3.5 * zoom)
    # Each as: where it leaves the trunk, where its tip is, how low, and its light.
    roots = (
        (-0.6, -1, 0.3, 0.55),
        (0.6, 1, 0.3, 0.25),
        (0.35, 0.42, 1, 0.35),
        (-0.35, -0.42, 1, 0.58),
    )
    return [
        Stroke(
            (start * radius, -width * 0.9),
            (float(tip * spread), low * drop),
            width,
            BARK,
            BLADE,
            light,
            rim=0.2,
            tag=WOOD,
        )
        for start, tip, low, light in roots
    ]
