"""A crown of leaves, within a budget of triangles: as cut-out cards, or as solid masses.

Growth gives a crown as clumps, which are spheroids of leaves. Where there are too many they are
clustered into fewer. One template mesh, a tuft, is then stamped into each (see stamping.py).
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, unit
from seedscape.basics.chance import Stream
from seedscape.basics.rows import picked
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import Clumps
from seedscape.media.models.boughs import boughs_of, tapered
from seedscape.media.models.cards import CARD_TRIANGLES
from seedscape.media.models.clustering import cluster_clumps
from seedscape.media.models.geometry import finest_ball, normalised, smooth_normals
from seedscape.media.models.leaves import LEAVES, LeafShape
from seedscape.media.models.stamping import stamp_tufts
from seedscape.media.models.tufts import Tuft, card_tuft, solid_tuft

# A plant of less density (0..1) than this is airy: the sky shows through its clumps.
AIRY = 0.45
WEEPING_AXIS = -0.3  # A crown weeps if the upward part of its clumps' axes is, on the mean, less.
STRAND_TOP = 0.9  # of a cluster's reach, above its middle

# Cards to a clump. Clumps are clustered until each can have the fewest.
FEWEST_CARDS, MOST_CARDS = 6, 19
FEWEST_SPRIGS, MOST_SPRIGS = 12, 40
# An airy clump has fewer and larger cards, so that its leaves can be told apart.
CARDS_AT_NO_DENSITY, CARDS_PER_DENSITY = 4, 26
# A dense clump has a dark ball, its core, among its cards. The finer needs this budget to a clump.
FINE_CORE_FACES, COARSE_CORE_FACES, FINE_CORE_BUDGET = 20, 8, 60

# Faces to a solid mass. Clumps are clustered until each can have the fewest.
FEWEST_FACES, FEWEST_FACES_WHEN_SHORT, SHORT_BUDGET = 32, 20, 2500
# Airy crowns and plumes would turn to lumps, so they are clustered this fraction as much.
AIRY_CLUSTERING = 0.25
# A mass's size as a multiple of its clump's, and the further stretch along its axis.
SIZE_AT_NO_DENSITY, SIZE_PER_DENSITY, STRETCH = 0.62, 0.45, 1.08
LUMP_WAVES, LUMP_FREQUENCY = 3, 6.5  # at most, in radians across a radius
CROWN_NORMAL_WEIGHT = 0.8  # against 1 for a mass's own normals
# A spray of narrow leaves is one drooping spindle, of these multiples of its clump's radius.
SPINDLE_RADIUS, SPINDLE_REACH, SPINDLE_DROOP = 0.5, 1.9, 0.75


class CardCrown(NamedTuple):
    sprigs: bool  # cards of single leaves, and not of brush strokes


class SolidCrown(NamedTuple):
    clumps_per_mass: float
    most_faces: int  # of a mass
    lumpiness: float  # the height of each wave across a mass, as a fraction of its radius


def marks_of(plant: Asset) -> tuple[LeafShape, ...]:
    """The leaf shapes that its clumps show."""
    blossom, marks = plant.clumps.blossom, list[LeafShape]()
    if not blossom.all():
        marks.append(_leaf_shape(plant))
    if blossom.any():
        marks.append("petal")
    return tuple(marks)


def _leaf_shape(plant: Asset) -> LeafShape:
    is_weeping = plant.mark == "spray" and plant.clumps.axis[:, 1].mean() < WEEPING_AXIS
    return "strand" if is_weeping else plant.mark


def mesh_card_crown(
    plant: Asset, crown: CardCrown, material: Material, marks: tuple[LeafShape, ...], budget: int
) -> list[Surface]:
    """A surface of round clumps and one of plumes. `marks` are the rows of the material's atlas."""
    is_weeping = _leaf_shape(plant) == "strand"  # A core would show between its strands.
    if crown.sprigs or plant.density < AIRY or is_weeping:
        core_faces = 0
    elif budget >= len(plant.clumps.limb) * FINE_CORE_BUDGET:
        core_faces = FINE_CORE_FACES
    else:
        core_faces = COARSE_CORE_FACES
    if crown.sprigs:
        fewest, most = FEWEST_SPRIGS, MOST_SPRIGS
    else:
        fewest = FEWEST_CARDS
        most = min(int(CARDS_AT_NO_DENSITY + CARDS_PER_DENSITY * plant.density), MOST_CARDS)
    is_conifer = LEAVES[plant.mark].is_frond
    gathered = boughs_of if is_conifer else cluster_clumps
    clumps = gathered(plant.clumps, budget // (core_faces + fewest * CARD_TRIANGLES))
    affordable = (budget // len(clumps.limb) - core_faces) // CARD_TRIANGLES
    cards = max(min(affordable, most), 1)

    surfaces = []
    are_plumes = clumps.are_plumes
    for is_plume in sorted(set(are_plumes.tolist())):
        group = picked(clumps, are_plumes == is_plume)
        tuft = card_tuft(marks_of(plant), cards, core_faces, plant.density, is_plume, crown.sprigs)
        tuft = tapered(tuft) if is_conifer else tuft
        surface = stamp_tufts(plant, group, tuft, material)
        if is_weeping and len(clumps.limb) < len(plant.clumps.limb):
            _hang_from_tops(surface, group)
        surfaces.append(replace(surface, uv=_atlas_uv(plant, group, tuft, marks)))
    return surfaces


def _hang_from_tops(surface: Surface, clumps: Clumps) -> None:
    """Shortens each tuft from above. A few large cards would stand out of the crown as spikes."""
    heights = surface.positions.reshape(-1, len(clumps.limb), 3)[..., 1]  # a view
    low, high = heights.min(0), heights.max(0)
    top = np.minimum(clumps.centre[:, 1] + clumps.reach * STRAND_TOP, high)
    heights[:] = low + (heights - low) * (top - low) / (high - low)


def _atlas_uv(plant: Asset, clumps: Clumps, tuft: Tuft, marks: tuple[LeafShape, ...]) -> Floats:
    """The tuft's UVs, moved to the row of leaves or of blossom that each clump shows."""
    uv = tuft.uv[:, None].repeat(len(clumps.limb), 1)
    if len(marks) > 1:
        row_of = {mark: row for row, mark in enumerate(marks)}
        rows = np.where(clumps.blossom, row_of.get("petal", 0), row_of.get(_leaf_shape(plant), 0))
        uv[..., 1] = (uv[..., 1] + rows) / len(marks)
    return uv.reshape(-1, 2)


def mesh_solid_crown(plant: Asset, crown: SolidCrown, material: Material, budget: int) -> Surface:
    masses = _masses(plant, crown, budget)
    count = len(masses.limb)
    tuft = solid_tuft(finest_ball(count, budget, crown.most_faces))
    surface = stamp_tufts(plant, masses, tuft, material)

    # Random plane waves push each vertex in or out: lumps for clay, and uneven facets for low-poly.
    waves = Stream(plant.seed, "lumps").signed(count, 4, LUMP_WAVES) * LUMP_FREQUENCY
    lumps = np.sin(tuft.points @ waves.astype(np.float32)).sum(-1).T[..., None] * crown.lumpiness
    points = surface.positions.reshape(-1, count, 3)  # a view, so the surface moves with it
    points += (points - masses.centre.astype(np.float32)) * lumps
    points[..., 1] = np.maximum(points[..., 1], 0)
    own_normals = smooth_normals(surface.positions, surface.triangles)
    normals = normalised(own_normals + surface.normals * CROWN_NORMAL_WEIGHT)
    return replace(surface, normals=normals, uv=np.zeros((len(normals), 2), np.float32))


def _masses(plant: Asset, crown: SolidCrown, budget: int) -> Clumps:
    clumps, clumps_per_mass = plant.clumps, crown.clumps_per_mass
    if plant.density < AIRY or clumps.reach.mean() > clumps.radius.mean():
        clumps_per_mass = 1 + (clumps_per_mass - 1) * AIRY_CLUSTERING
    wanted = int(len(clumps.limb) / clumps_per_mass) + 1
    fewest_faces = FEWEST_FACES if budget > SHORT_BUDGET else FEWEST_FACES_WHEN_SHORT
    masses = cluster_clumps(clumps, min(wanted, budget // min(crown.most_faces, fewest_faces)))
    size = SIZE_AT_NO_DENSITY + SIZE_PER_DENSITY * plant.density
    masses = masses._replace(radius=masses.radius * size, reach=masses.reach * size * STRETCH)
    return _as_spindles(masses) if plant.mark == "spray" else masses


def _as_spindles(clumps: Clumps) -> Clumps:
    """Round clumps drawn out and hanging outward. As balls, sprays would look like fruit."""
    is_round = ~clumps.are_plumes
    drooping = unit(unit(clumps.centre * (1, 0, 1)) + (0.01, -SPINDLE_DROOP, 0))
    return clumps._replace(
        axis=np.where(is_round[:, None], drooping, clumps.axis),
        radius=np.where(is_round, clumps.radius * SPINDLE_RADIUS, clumps.radius),
        reach=np.where(is_round, clumps.radius * SPINDLE_REACH, clumps.reach),
    )
