"""Limbs as tubes."""

from functools import cache, lru_cache

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, clamp, cross, length, unit_planes
from seedscape.basics.colour import linear
from seedscape.basics.curves import shares_along
from seedscape.basics.rows import picked
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Surface
from seedscape.growth.plants.plant import BARK, LIMB_POINTS, TWIG, Limbs, Plant, ranks, root_swell
from seedscape.media.models.bark import TILE_LENGTHS
from seedscape.media.models.geometry import normalised, repeated

# Sides and rings of the trunk, main limbs, boughs, and all that is finer; the best first.
LADDER = (
    ((20, 13), (8, 13), (5, 7), (3, 4)),
    ((20, 12), (7, 10), (4, 6), (3, 3)),
    ((10, 9), (5, 7), (3, 4), (3, 2)),
    ((10, 8), (4, 5), (3, 3), (3, 2)),
    ((6, 6), (3, 4), (3, 2), (3, 2)),
    ((5, 4), (3, 3), (3, 2), (3, 2)),
    ((4, 3), (3, 2), (3, 2), (3, 2)),
)
# A rung may leave out twigs, but not boughs, unless nothing else fits.
NEEDED_CLASSES = 3
ROOTS = 5
# Makes up for the light that a bark pattern takes away.
PATTERN_GAIN = 1.3
# Darker at the damp foot, and where a limb leaves its parent.
JOINT_SHADE = 1 - 0.25 * (1 - shares_along(LIMB_POINTS)) ** 4


def _spline_weights(along: Floats) -> Floats:
    """(stations, LIMB_POINTS) weights of a smooth curve that runs on straight past its end."""
    identity = np.eye(LIMB_POINTS)
    slopes = _slopes()
    place = np.minimum(along, 1) * (LIMB_POINTS - 1)
    before = np.minimum(place.astype(int), LIMB_POINTS - 2)
    past = (place - before)[:, None]
    ease = past * past * (3 - 2 * past)
    bend = past * (1 - past) * ((1 - past) * slopes[before] - past * slopes[before + 1])
    beyond = np.maximum(along - 1, 0)[:, None] * (LIMB_POINTS - 1) * slopes[-1]
    return identity[before] * (1 - ease) + identity[before + 1] * ease + bend + beyond


@lru_cache(maxsize=256)
def _tube(
    sides: int, rings: int, flare: float, stoutness: float
) -> tuple[Floats, Floats, Integers]:
    """Weights from a limb's points and two cross-section axes to its vertices, their U, and faces.

    A trunk has a `stoutness`, its radius over its length, and gets roots and a domed top.
    """
    along, girth = shares_along(rings), np.ones((rings, sides + 1))
    angle = shares_along(sides + 1) * 2 * np.pi
    if rings > 3 and not stoutness:  # Full girth almost to the tip, where a head may sit.
        along = np.append(shares_along(rings - 1) * 0.97, 1)
    if stoutness:
        roots = np.array([0, 0.4, 1.0, 1.9])[: (rings - 1) // 2] * min(stoutness, 0.2)
        shaft = roots[-1] + (1 - roots[-1]) * shares_along(rings - len(roots))[1:]
        along = np.concatenate([roots, shaft, [1 + stoutness * 0.45]])
        buttress = (
            0.95 + 0.42 * np.cos(angle * ROOTS) * (sides >= 2 * ROOTS) + 0.18 * np.sin(angle * 2)
        )
        girth += root_swell(flare, along / stoutness)[:, None] * buttress
    girth[-1] = 1e-3
    spine = _spline_weights(along)[:, None].repeat(sides + 1, 1)
    section = _spline_weights(np.minimum(along, 1))[:, None] * girth[..., None]
    weights = np.dstack([spine, section * np.cos(angle)[:, None], section * np.sin(angle)[:, None]])
    around = np.tile(shares_along(sides + 1), rings) * (2 if stoutness else 1)
    triangles = grid_triangles(rings, sides + 1)
    # The last ring is a point, so half of the last faces have no area.
    triangles = np.vstack([triangles[: -2 * sides], triangles[-2 * sides :: 2]])
    return (
        weights.reshape(-1, 3 * LIMB_POINTS).astype(np.float32),
        around.astype(np.float32),
        triangles,
    )


def _plan(counts: list[int], budget: int, coarsest: int) -> list[tuple[int, int, int]]:
    """Limbs, sides and rings for each class of limb."""
    for rung in LADDER[coarsest:]:
        costs = [sides * (2 * rings - 3) for sides, rings in rung]
        needed = sum(
            count * cost for count, cost in zip(counts[:NEEDED_CLASSES], costs, strict=False)
        )
        if needed + (counts[-1] * costs[-1] if rung[-1][1] > 2 else 0) <= budget:
            break
    plan = []
    for count, cost, (sides, rings) in zip(counts, costs, rung, strict=True):
        kept = min(count, budget // cost)
        plan.append((kept, sides, rings))
        # Children of limbs that are left out would float.
        budget = budget - kept * cost if kept == count else 0
    return plan


@cache
def _slopes() -> Floats:
    return np.asarray(np.gradient(np.eye(LIMB_POINTS, dtype=np.float32), axis=0))


@lru_cache(maxsize=64)
def _bark_colours(bark: str, twig: str, gain: float) -> Floats:
    """Rows that turn a vertex's (light, light * youth) into its colour."""
    return (np.stack([linear(bark), linear(twig) - linear(bark)]) * gain).astype(np.float32)


def _controls(plant: Plant, limbs: Limbs) -> tuple[Floats, Floats, Floats]:
    """What a tube's weights blend, each as (3, limbs, weights).

    Positions come from its points and two cross-section axes; normals from the axes alone; and
    light, light * youth and the texture's V from its points alone.
    """
    points = limbs.points.transpose(2, 0, 1).astype(np.float32, order="C")
    radii, chord = limbs.radii.astype(np.float32), points[..., -1:] - points[..., :1]
    tangent = points @ _slopes().T
    if limbs.generation[0] == 0:
        tangent[:, 0, 0] = UP  # A leaning trunk still meets the ground all round.
    # Square to the limb's upright plane, where the tangent never points.
    sideways = np.zeros_like(points)
    sideways[0], sideways[2] = chord[2] + 1e-4, -chord[0]
    second = cross(sideways, tangent, 0)
    axes = unit_planes(np.concatenate([cross(second, tangent, 0), second], 2))
    shape = np.concatenate([points, axes * np.concatenate([radii, radii], 1)], 2)

    finish = np.empty_like(points)
    finish[0] = JOINT_SHADE
    finish[1] = clamp(1.15 - radii * (2.4 / radii[0, 0])) * JOINT_SHADE
    tiles = length(chord.T).T / (radii[:, :1] * TILE_LENGTHS[plant.bark])
    finish[2] = tiles * shares_along(LIMB_POINTS)
    return shape, axes, finish


def mesh_wood(plant: Plant, material: Material, budget: int, coarsest: int = 0) -> Surface | None:
    """Tubes of at most `budget` triangles, from no finer a rung of the ladder than `coarsest`."""
    limbs = plant.limbs
    classes = np.minimum(limbs.generation, 3)
    if len(plant.clumps.limb):  # Twigs are mostly hidden by their leaves.
        classes[limbs.generation == limbs.generation[-1]] = 3
    counts = np.bincount(classes, minlength=4).tolist()
    plan = _plan(counts, budget, coarsest)
    if (kept := sum(count for count, _, _ in plan)) == 0:
        return None
    if kept < len(classes):
        order = np.argsort(limbs.generation + ranks(len(classes)), kind="stable")
        limbs = picked(limbs, order[:kept])
    shape, axes, finish = _controls(plant, limbs)

    pieces, triangles, first, vertices = [], [], 0, 0
    for kind, (count, sides, rings) in enumerate(plan):
        if not count:
            continue
        stoutness = limbs.radii[0, 0] / max(limbs.points[0, -1, 1], 1e-9) if kind == 0 else 0.0
        # Rounded, so that siblings share a tube.
        weights, around, faces = _tube(
            sides, rings, plant.flare * (kind == 0), float(f"{stoutness:.1g}")
        )
        group, size = slice(first, first + count), len(weights)
        on_spine, on_section = weights.T[:LIMB_POINTS], weights.T[LIMB_POINTS:]
        blends = (
            shape[:, group] @ weights.T,
            axes[:, group] @ on_section,
            finish[:, group] @ on_spine,
        )
        pieces.append(
            (*(each.reshape(3, -1) for each in blends), around[None].repeat(count, 0).ravel())
        )
        triangles.append(repeated(faces + np.int32(vertices), size, count))
        first, vertices = first + count, vertices + count * size
    positions, normals, finish, around = (
        np.concatenate(each, -1) for each in zip(*pieces, strict=True)
    )
    np.maximum(positions[1], 0, out=positions[1])
    gain = PATTERN_GAIN if material.role == "bark" else 1
    colours = _bark_colours(plant.palette[BARK], plant.palette[TWIG], gain).T @ finish[:2]
    finish[1] = around  # With V after it, that makes the texture's coordinates.
    return Surface(
        material,
        np.concatenate(triangles),
        positions.T,
        normalised(normals.T),
        colours.clip(0, 1).T,
        finish[1:].T,
    )
