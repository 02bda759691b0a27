"""The mesh of one clump, in a unit ball. A crown is copies of it, each spun and stretched."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    Integers,
    cross,
    even_steps,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.shapes import ball
from seedscape.media.models.cards import (
    CARD_FACES,
    CARD_VERTICES,
    card_points,
    front_and_back,
    linked,
)
from seedscape.media.models.geometry import repeated
from seedscape.media.models.strokes import BRUSH, CELLS, SOLID_U, SPRIG, stroke_corners
from seedscape.recipes.tree import Mark

# The blob is the shadow between leaves, so it is darker than they are.
BLOB_SHADE = -0.13


class Tuft(NamedTuple):
    points: Floats  # (vertices, 4): x, y, z and 1, to be multiplied by a clump's frame
    triangles: Integers
    uv: Floats  # within one row of the atlas
    light: Floats  # each vertex's own shift along the ramp
    card: Integers  # -1 on the blob


def _tuft(points: Floats, triangles: Integers, uv: Floats, light: Floats, card: Integers) -> Tuft:
    homogeneous = np.hstack([points, np.ones((len(points), 1))]).astype(np.float32)
    return Tuft(homogeneous, triangles, uv.astype(np.float32), light.astype(np.float32), card)


@lru_cache(maxsize=16)
def solid_tuft(faces: int) -> Tuft:
    points, triangles = ball(faces)
    uv = np.tile((SOLID_U, 0.5), (len(points), 1))
    return _tuft(points, triangles, uv, np.zeros(len(points)), np.full(len(points), -1))


@lru_cache(maxsize=256)
def leafy_tuft(
    marks: tuple[Mark, ...], cards: int, blob_faces: int, density: float, plume: bool, sprigs: bool
) -> Tuft:
    """Cards standing round a blob. In a `plume` they all point along the axis."""
    chance = Stream(cards, "cards")
    height = 1 - even_steps(cards) * 1.85  # Few look straight down: nobody sees them.
    ring = np.sqrt(1 - height * height)
    around = sine_cosine(np.arange(cards) * GOLDEN_ANGLE)
    outward = vectors(around[1] * ring, height, around[0] * ring)
    tilt, roll = chance.swings(2, cards, 3)
    depth, size, tint = chance.swings(3, cards)

    # Cards lie like shingles: rooted inside the clump, with their tips hanging out of it. Laid
    # flat on its surface they would make a ball.
    if plume:
        pointing = unit(UP + outward * (0.42, 0, 0.42) + roll * 0.1)
        facing = outward * (1, 0, 1) + tilt * 0.7
    else:
        pointing = unit(outward * (1, 0.75, 1) + roll * 0.55 - UP * 0.3)
        facing = outward * 0.9 + tilt * (1.1, 0.5, 1.1) + UP * 0.25
    right = unit(cross(pointing, facing))
    up = unit(pointing + cross(unit(facing), right) * 1.35)
    half = min((1.7 + 0.8 * density) / np.sqrt(cards), 0.85) * (1 + 0.2 * size)
    if sprigs:
        half = np.minimum(half * 1.05, 0.62)
    centres = outward * ((1.15 - half * 0.85) * (0.9 + 0.32 * depth))[:, None]
    # A few large cards leave more gaps than many small ones, so they reach further.
    fullness = 1 + max(1 - cards / (5 + 11 * density), 0) * (0.55 if plume else 0.42)
    centres, half = centres * fullness, half * fullness

    strokes = np.arange(cards) % 3
    cell = np.full(cards, SPRIG) if sprigs else np.where(plume, BRUSH, strokes)
    corners = np.stack([stroke_corners(marks, each) for each in cell.tolist()])
    points = linked(card_points(centres, right * half[:, None], up * half[:, None], corners))
    corners = front_and_back(corners)
    uv = (corners * (0.5, -0.5) + 0.5 + vectors(cell, 0.0, 0.0)[:, None, :2]) / (CELLS, 1)
    card = np.arange(cards).repeat(CARD_VERTICES)
    # Each stroke runs from dark at its root to light at its tip.
    light = (tint * 0.04 + depth * 0.04)[card] + corners[..., 1].ravel() * 0.075
    triangles, uv = repeated(CARD_FACES, CARD_VERTICES, cards), uv.reshape(-1, 2)
    if not blob_faces:
        return _tuft(points, triangles, uv, light, card)

    sphere, faces = ball(blob_faces)
    blob = sphere * (0.16 + 0.48 * density) * (1.2 if blob_faces == 8 else 1)
    return _tuft(
        np.vstack([points, blob]),
        np.vstack([triangles, faces + len(points)]),
        np.vstack([uv, np.tile((SOLID_U, 0.5), (len(blob), 1))]),
        np.append(light, BLOB_SHADE + chance.swings(len(blob)) * 0.03),
        np.append(card, np.full(len(blob), -1)),
    )
