"""Tufts: the template mesh of one clump of leaves, about as large as the unit ball.

A card tuft is cut-out cards on a Fibonacci spiral round a sphere, often with a dark ball inside,
its core. The cards lie like shingles, rooted inside with their tips hanging out: laid flat on the
sphere they would look like a ball. A solid tuft is only a ball. Lengths are in clump radii.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    Integers,
    cross,
    midpoints,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined
from seedscape.basics.shapes import ball
from seedscape.media.models.cards import (
    CARD_FACES,
    CARD_VERTICES,
    card_points,
    card_uv,
    front_and_back,
    linked,
)
from seedscape.media.models.geometry import FEWEST_BALL_FACES, repeated
from seedscape.media.models.leaves import LeafShape
from seedscape.media.models.strokes import BRUSH, CELLS, SOLID_UV, SPRIG, STROKES, stroke_corners

NO_CARD = -1
LOWEST_CARD = -0.85  # of the spiral, which starts at 1: nobody sees a clump from straight below


class Lie(NamedTuple):
    """Where a card's tip points and its face looks: each a sum of outward, up and random parts."""

    tip_outward: tuple[float, float, float]
    tip_up: float
    tip_random: float
    face_outward: tuple[float, float, float]
    face_up: float
    face_random: tuple[float, float, float]
    sparse_growth: float  # how much larger the tuft would be with almost no cards


ROUND = Lie((1, 0.75, 1), -0.3, 0.55, (0.9, 0.9, 0.9), 0.25, (1.1, 0.5, 1.1), 0.42)
PLUME = Lie((0.42, 0, 0.42), 1, 0.1, (1, 0, 1), 0, (0.7, 0.7, 0.7), 0.55)
FACE_OVER_TIP = 1.35  # where the two directions disagree, how much more the face's counts

# Half a card's size is (COVERAGE + COVERAGE_PER_DENSITY * density) / sqrt(cards).
COVERAGE, COVERAGE_PER_DENSITY, LARGEST_CARD, SIZE_JITTER = 1.7, 0.8, 0.85, 0.2
SPRIG_GROWTH, LARGEST_SPRIG = 1.05, 0.62
# A card's centre lies at (TIP_RADIUS - CARD_INSET * its half size) times a random depth.
TIP_RADIUS, CARD_INSET, MEAN_DEPTH, DEPTH_JITTER = 1.15, 0.85, 0.9, 0.32
# With fewer cards than this a tuft has gaps, so it is made larger.
ENOUGH_CARDS, ENOUGH_CARDS_PER_DENSITY = 5, 11
CORE_RADIUS, CORE_RADIUS_PER_DENSITY = 0.16, 0.48
OCTAHEDRON_GROWTH = 1.2  # the coarsest ball looks smaller than its radius

# Shifts along the leaf colour's ramp, 0..1. The core is the shadow between leaves.
CARD_LIGHT_JITTER, OUTER_CARD_LIGHT, CARD_TIP_LIGHT = 0.04, 0.04, 0.075
CORE_LIGHT, CORE_LIGHT_JITTER = -0.13, 0.03


class Tuft(NamedTuple):
    """Every array but `triangles` has a row for each vertex."""

    points: Floats  # x, y, z and 1, to be multiplied by an affine matrix
    triangles: Integers
    uv: Floats  # within one row of the atlas
    light: Floats  # its own shift along the ramp
    card: Integers  # its card's index, or NO_CARD


@lru_cache(maxsize=16)
def solid_tuft(faces: int) -> Tuft:
    sphere, triangles = ball(faces)
    return _ball_tuft(sphere, triangles, np.zeros(len(sphere)))


@lru_cache(maxsize=256)
def card_tuft(
    marks: tuple[LeafShape, ...],
    cards: int,
    core_faces: int,
    density: float,
    plume: bool,
    sprigs: bool,
) -> Tuft:
    """In a `plume` the cards all point along Y. With 0 `core_faces` there is no core."""
    chance, lie = Stream(cards, "cards"), PLUME if plume else ROUND
    outward = _fibonacci_sphere(cards)
    right, up = _card_axes(outward, lie, chance)
    depth, size, tint = chance.signed(3, cards)

    half_size = min((COVERAGE + COVERAGE_PER_DENSITY * density) / np.sqrt(cards), LARGEST_CARD)
    half_size = half_size * (1 + SIZE_JITTER * size[:, None])
    if sprigs:
        half_size = np.minimum(half_size * SPRIG_GROWTH, LARGEST_SPRIG)
    radius = (TIP_RADIUS - half_size * CARD_INSET) * (MEAN_DEPTH + DEPTH_JITTER * depth[:, None])
    sparseness = max(1 - cards / (ENOUGH_CARDS + ENOUGH_CARDS_PER_DENSITY * density), 0)
    growth = 1 + sparseness * lie.sparse_growth
    radius, half_size = radius * growth, half_size * growth

    pictures = (SPRIG,) if sprigs else (BRUSH,) if plume else STROKES
    cell = np.resize(pictures, cards)
    corners = np.stack([stroke_corners(marks, each) for each in cell.tolist()])
    points = linked(card_points(outward * radius, right * half_size, up * half_size, corners))
    uv = card_uv(corners, np.stack([cell, np.zeros(cards)], 1)) / (CELLS, 1)
    card = np.arange(cards).repeat(CARD_VERTICES)
    toward_tip = front_and_back(corners)[..., 1].ravel()
    card_light = tint * CARD_LIGHT_JITTER + depth * OUTER_CARD_LIGHT
    light = card_light[card] + toward_tip * CARD_TIP_LIGHT
    tuft = _tuft(points, repeated(CARD_FACES, CARD_VERTICES, cards), uv, light, card)
    return _with_core(tuft, core_faces, density, chance) if core_faces else tuft


def _fibonacci_sphere(count: int) -> Floats:
    height = 1 - midpoints(count) * (1 - LOWEST_CARD)
    sine, cosine = sine_cosine(np.arange(count) * GOLDEN_ANGLE) * np.sqrt(1 - height * height)
    return vectors(cosine, height, sine)


def _card_axes(outward: Floats, lie: Lie, chance: Stream) -> tuple[Floats, Floats]:
    """Unit vectors to each card's right, and to its tip."""
    face_draws, tip_draws = chance.signed(2, len(outward), 3)
    tip = unit(outward * lie.tip_outward + UP * lie.tip_up + tip_draws * lie.tip_random)
    face = outward * lie.face_outward + UP * lie.face_up + face_draws * lie.face_random
    right = unit(cross(tip, face))
    return right, unit(tip + cross(unit(face), right) * FACE_OVER_TIP)


def _with_core(cards: Tuft, faces: int, density: float, chance: Stream) -> Tuft:
    sphere, triangles = ball(faces)
    radius = CORE_RADIUS + CORE_RADIUS_PER_DENSITY * density
    if faces == FEWEST_BALL_FACES:
        radius *= OCTAHEDRON_GROWTH
    light = CORE_LIGHT + chance.signed(len(sphere)) * CORE_LIGHT_JITTER
    core = _ball_tuft(sphere * radius, triangles, light)
    return joined([cards, core._replace(triangles=triangles + len(cards.points))])


def _ball_tuft(points: Floats, triangles: Integers, light: Floats) -> Tuft:
    uv = np.tile(SOLID_UV, (len(points), 1))
    return _tuft(points, triangles, uv, light, np.full(len(points), NO_CARD))


def _tuft(points: Floats, triangles: Integers, uv: Floats, light: Floats, card: Integers) -> Tuft:
    points = np.pad(points, ((0, 0), (0, 1)), constant_values=1).astype(np.float32)
    return Tuft(points, triangles, uv.astype(np.float32), light.astype(np.float32), card)
