"""A plant's trunk, branches and stems as one surface of tubes, within a budget of triangles.

Limbs fall into four tiers: trunk, main limbs, boughs and twigs. The finest row of TUBE_LEVELS that
fits the budget gives each tier its sides and rings. Where even that is too dear, the youngest limbs
are left out. Coarse tubes are slimmer, so each tier is widened to cover the area that it would at
the finest row. It is then meshed by one matrix product with a template from tubes.py.

Large arrays have their three axes first, which NumPy works on several times as fast.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, clamp, cross, length, unit_planes
from seedscape.basics.colour import linear
from seedscape.basics.curves import fractions_along
from seedscape.basics.rows import picked
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BARK, LIMB_POINTS, TWIG, Limbs, thinning_ranks
from seedscape.media.models.bark import PATTERNS
from seedscape.media.models.geometry import normalised, repeated
from seedscape.media.models.tubes import (
    TANGENT_WEIGHTS,
    Tube,
    limb_tube,
    polygon_width,
    trunk_tube,
    tube_triangles,
    width_weights,
)

TRUNK_TIER, TWIG_TIER = 0, 3
# The (sides, rings) of a tube in each tier, finest row first. More sides make a limb rounder, and
# more rings make its curve smoother. Two rings are a straight spike.
TUBE_LEVELS = (
    ((20, 13), (8, 13), (5, 7), (3, 4)),
    ((20, 12), (7, 10), (4, 6), (3, 3)),
    ((10, 9), (5, 7), (3, 4), (3, 2)),
    ((10, 8), (4, 5), (3, 3), (3, 2)),
    ((6, 6), (3, 4), (3, 2), (3, 2)),
    ((5, 4), (3, 3), (3, 2), (3, 2)),
    ((4, 3), (3, 2), (3, 2), (3, 2)),
)
SPIKE_RINGS = 2
FINEST_LEVEL_UNDER_LEAVES = 1  # the first row is spent only on wood that is in plain view
MOST_WIDENING, TWIG_STRETCH = 3.0, 2.2
# The fraction of a left-out limb's area that the others make up for. The rest lay behind something.
EXPOSED_FRACTION = 0.88
# Colours are brightened by this much under a bark texture, which takes light away.
BARK_TEXTURE_GAIN = 1.3
# A limb is this much darker at its base: at the damp foot, or where it leaves its parent.
BASE_DARKENING = 0.25
BRIGHTNESS_ALONG_LIMB = 1 - BASE_DARKENING * (1 - fractions_along(LIMB_POINTS)) ** 4
# Wood has the bark's colour from the first radius up, and the twigs' from the second down. Both
# are fractions of the radius at the plant's foot.
BARK_RADIUS, TWIG_RADIUS = 0.48, 0.0625


class Tier(NamedTuple):
    limbs: int
    sides: int
    rings: int
    widening: float = 1.0


def mesh_wood(plant: Asset, material: Material, budget: int, finest: int = 0) -> Surface | None:
    """`finest` is the first row of TUBE_LEVELS to try. Gives None if no limb fits the budget."""
    limbs = plant.limbs
    tier_of_limb = np.minimum(limbs.generation, TWIG_TIER)
    has_crown = len(plant.clumps.limb) > 0
    if has_crown:
        finest = max(finest, FINEST_LEVEL_UNDER_LEAVES)
        tier_of_limb[limbs.generation == limbs.generation[-1]] = TWIG_TIER
    elif plant.is_woody and not len(plant.blades.rank) + len(plant.beads.rank):
        limbs = _with_long_twigs(limbs)
    counts = np.bincount(tier_of_limb, minlength=TWIG_TIER + 1).tolist()
    tiers = _fit_tiers(counts, budget, finest)
    kept = sum(tier.limbs for tier in tiers)
    if kept == 0:
        return None
    if kept < len(tier_of_limb):
        # Oldest first, and evenly through the crown within a generation.
        order = np.argsort(limbs.generation + thinning_ranks(len(tier_of_limb)), kind="stable")
        limbs = picked(limbs, order)
    if not has_crown:  # Leaves hide the loss, and thick twigs would show through them.
        tiers = _widened(tiers, limbs, TUBE_LEVELS[finest])
    if kept < len(tier_of_limb):
        limbs = picked(limbs, np.arange(kept))
    return _mesh_tiers(plant, limbs, tiers, material)


def _with_long_twigs(limbs: Limbs) -> Limbs:
    """Growth ends them inside their clumps. Bare, they must fill the space that the leaves did."""
    is_twig = limbs.generation >= max(limbs.generation[-1], TWIG_TIER - 1)
    bases, top = limbs.points[:, :1], limbs.points[..., 1].max()
    rise = np.maximum(limbs.points[:, -1, 1] - bases[:, 0, 1], 1e-6)
    stretch = np.where(is_twig, clamp((top - bases[:, 0, 1]) / rise, 1, TWIG_STRETCH), 1)
    points = bases + (limbs.points - bases) * stretch[:, None, None]
    return limbs._replace(points=points, radii=limbs.radii / np.sqrt(stretch)[:, None])


def _fit_tiers(counts: list[int], budget: int, finest: int) -> list[Tier]:
    """`counts` are the limbs in each tier."""
    for level in TUBE_LEVELS[finest:]:
        costs = [tube_triangles(sides, rings) for sides, rings in level]
        needed = [count * cost for count, cost in zip(counts, costs, strict=True)]
        # Once twigs are only spikes, it is better to lose some than to coarsen the rest.
        if level[TWIG_TIER][1] == SPIKE_RINGS:
            needed[TWIG_TIER] = 0
        if sum(needed) <= budget:
            break
    tiers = []
    for count, cost, (sides, rings) in zip(counts, costs, level, strict=True):
        kept = min(count, budget // cost)
        tiers.append(Tier(kept, sides, rings))
        # Once a tier is cut short, the next would float.
        budget = budget - kept * cost if kept == count else 0
    return tiers


def _widened(tiers: list[Tier], limbs: Limbs, finest: Sequence[tuple[int, int]]) -> list[Tier]:
    """The limbs are in order of tier, with any that are left out last.

    Area that a tier cannot make up for, from the twigs inward, is passed on to the next.
    """
    # Weighted by `width_weights`, each row gives its limb's area as seen from the side.
    areas = limbs.radii * length(limbs.points[:, -1] - limbs.points[:, 0])[:, None]
    ends = [0, *accumulate(tier.limbs for tier in tiers), None]
    *by_tier, left_out = (areas[first:last] for first, last in pairwise(ends))
    missing = (left_out * width_weights(*finest[TWIG_TIER])).sum() * EXPOSED_FRACTION
    widened = list(tiers)
    for index in range(TWIG_TIER, TRUNK_TIER, -1):
        tier = tiers[index]
        if tier.limbs:
            wanted = (by_tier[index] * width_weights(*finest[index])).sum() + missing
            covered = (by_tier[index] * width_weights(tier.sides, tier.rings)).sum()
            widened[index] = tier._replace(widening=min(wanted / covered, MOST_WIDENING))
            missing = wanted - covered * widened[index].widening
    trunk, (finest_sides, _) = tiers[TRUNK_TIER], finest[TRUNK_TIER]
    widened[TRUNK_TIER] = trunk._replace(
        widening=polygon_width(finest_sides) / polygon_width(trunk.sides)
    )
    return widened


def _mesh_tiers(plant: Asset, limbs: Limbs, tiers: list[Tier], material: Material) -> Surface:
    points = limbs.points.transpose(2, 0, 1).astype(np.float32, order="C")
    radii = limbs.radii.astype(np.float32)
    axes = _cross_section_axes(points, has_trunk=limbs.has_trunk)
    widening = np.repeat([tier.widening for tier in tiers], [tier.limbs for tier in tiers])
    girths = np.multiply(radii, widening[:, None], dtype=np.float32)
    controls = np.concatenate([points, axes * np.concatenate([girths, girths], 1)], 2)
    bark = _bark_controls(points, radii, PATTERNS[plant.bark].tile_length)

    positions, normals, barks, us, triangles = [], [], [], [], []
    first_limb = first_vertex = 0
    for index, tier in enumerate(tiers):
        if tier.limbs == 0:
            continue
        if index == TRUNK_TIER:
            tube = _trunk_tube(plant, tier)
        else:
            tube = limb_tube(tier.sides, tier.rings)
        own, weights = slice(first_limb, first_limb + tier.limbs), tube.weights.T
        positions.append((controls[:, own] @ weights).reshape(3, -1))
        normals.append((axes[:, own] @ weights[LIMB_POINTS:]).reshape(3, -1))
        barks.append((bark[:, own] @ weights[:LIMB_POINTS]).reshape(3, -1))
        us.append(tube.u[None].repeat(tier.limbs, 0).ravel())
        triangles.append(repeated(tube.triangles + np.int32(first_vertex), len(tube.u), tier.limbs))
        first_limb += tier.limbs
        first_vertex += tier.limbs * len(tube.u)

    position, normal, bark = (np.concatenate(each, 1) for each in (positions, normals, barks))
    np.maximum(position[1], 0, out=position[1])  # Nothing goes under the ground.
    gain = BARK_TEXTURE_GAIN if material.role == "bark" else 1
    colours = _colour_matrix(plant.palette[BARK], plant.palette[TWIG], gain) @ bark[:2]
    uv = np.stack([np.concatenate(us), bark[2]])
    faces = np.concatenate(triangles)
    return Surface(material, faces, position.T, normalised(normal.T), colours.clip(0, 1).T, uv.T)


def _trunk_tube(plant: Asset, tier: Tier) -> Tube:
    stoutness = float(plant.limbs.radii[0, 0] / max(plant.limbs.points[0, -1, 1], 1e-9))
    # To one significant figure, so that similar trunks find their template in the cache.
    stoutness = round(stoutness, -math.floor(math.log10(stoutness)))
    return trunk_tube(tier.sides, tier.rings, plant.flare, stoutness)


def _cross_section_axes(points: Floats, has_trunk: bool) -> Floats:
    """(3, limbs, 2 * LIMB_POINTS) unit vectors square to each limb: all first axes, then second."""
    tangent = points @ TANGENT_WEIGHTS.T
    if has_trunk:
        tangent[:, 0, 0] = UP  # A leaning trunk still meets the ground all round.
    # A limb bends in an upright plane, so that plane's normal is a reference that never twists.
    chord = points[..., -1:] - points[..., :1]
    sideways = np.zeros_like(points)
    sideways[0], sideways[2] = chord[2] + 1e-4, -chord[0]
    second = cross(sideways, tangent, 0)
    return unit_planes(np.concatenate([cross(second, tangent, 0), second], 2))


def _bark_controls(points: Floats, radii: Floats, tile_length: float) -> Floats:
    """(3, limbs, LIMB_POINTS): how much bark colour, how much twig colour, and the texture's V."""
    twigginess = clamp((BARK_RADIUS - radii / radii[0, 0]) / (BARK_RADIUS - TWIG_RADIUS))
    tiles = length((points[..., -1] - points[..., 0]).T) / (radii[:, 0] * tile_length)
    controls = np.empty_like(points)
    controls[0] = (1 - twigginess) * BRIGHTNESS_ALONG_LIMB
    controls[1] = twigginess * BRIGHTNESS_ALONG_LIMB
    controls[2] = tiles[:, None] * fractions_along(LIMB_POINTS)
    return controls


@lru_cache(maxsize=64)
def _colour_matrix(bark: str, twig: str, gain: float) -> Floats:
    """(3, 2): the two linear colours, as columns."""
    return (np.stack([linear(bark), linear(twig)], 1) * gain).astype(np.float32)
