"""Clumps of leaves as meshes, in each style."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, dot, length, perpendiculars, sine_cosine, unit
from seedscape.basics.chance import Stream
from seedscape.basics.colour import linear
from seedscape.basics.rows import picked
from seedscape.formats.scene import Material, Surface
from seedscape.growth.plants.plant import Clumps, Plant
from seedscape.media.models.cards import CARD_TRIANGLES
from seedscape.media.models.geometry import finest_ball, normalised, smooth_normals
from seedscape.media.models.merging import merge_clumps
from seedscape.media.models.options import Style
from seedscape.media.models.shades import shade
from seedscape.media.models.tufts import Tuft, leafy_tuft, solid_tuft
from seedscape.recipes.tree import Mark

FEWEST_CARDS, MOST_CARDS, MOST_SPRIGS = 6, 19, 40
# Below this density a clump has no blob, and the sky shows through it.
AIRY = 0.45
SILVER = linear("#dfe8dc").astype(np.float32)
# How far foliage normals follow the whole crown, the lobe and the clump itself.
HULL_SHARE, LOBE_SHARE, CLUMP_SHARE = 0.55, 0.4, 0.3
# For the solid styles: grown clumps to a mass, its most faces, and how lumpy it is.
SOLIDS: dict[Style, tuple[float, int, float]] = {
    "low-poly": (3.0, 32, 0.13),
    "clay": (3.2, 320, 0.075),
    "inked": (2.7, 320, 0.055),
}


class Hull(NamedTuple):
    """The egg that the whole crown is lit as."""

    heart: Floats
    radii: Floats


def hull_of(clumps: Clumps) -> Hull:
    low, high = clumps.centre.min(0), clumps.centre.max(0)
    return Hull((low + high) / 2, (high - low) / 2 + clumps.radius[0] * 0.7)


def marks_of(plant: Plant) -> tuple[Mark, ...]:
    """The rows of the atlas that its clumps show."""
    blossom, marks = plant.clumps.blossom, list[Mark]()
    if not blossom.all():
        marks.append(plant.mark)
    if blossom.any():
        marks.append("petal")
    return tuple(marks)


def mesh_leafy_crown(
    plant: Plant, material: Material, marks: tuple[Mark, ...], budget: int, sprigs: bool
) -> list[Surface]:
    """Cards of brush strokes round blobs, or cards of single leaves."""
    clumps, hull = plant.clumps, hull_of(plant.clumps)
    roomy = budget >= len(clumps.limb) * 60
    blob_faces = 0 if sprigs or plant.density < AIRY else 20 if roomy else 8
    fewest = FEWEST_CARDS * (2 if sprigs else 1)
    clumps = merge_clumps(clumps, max(budget // (blob_faces + fewest * CARD_TRIANGLES), 1))
    cards = (budget // len(clumps.limb) - blob_faces) // CARD_TRIANGLES
    # An airy clump has fewer and larger strokes, so that its leaves can be told apart.
    most = MOST_SPRIGS if sprigs else min(int(4 + 26 * plant.density), MOST_CARDS)
    cards = max(min(cards, most), 1)

    surfaces = []
    plumes = clumps.are_plumes
    for plume in sorted(set(plumes.tolist())):
        group = clumps if plumes.all() == plumes.any() else picked(clumps, plumes == plume)
        tuft = leafy_tuft(marks_of(plant), cards, blob_faces, plant.density, plume, sprigs)
        surface = _stamp(plant, group, hull, tuft, material)
        uv = tuft.uv[:, None].repeat(len(group.limb), 1)
        if len(marks) > 1:
            blossom_row = marks.index("petal") if "petal" in marks else 0
            leaf_row = marks.index(plant.mark) if plant.mark in marks else 0
            rows = np.where(group.blossom, blossom_row, leaf_row)
            uv[..., 1] = (uv[..., 1] + rows) / len(marks)
        surfaces.append(replace(surface, uv=uv.reshape(-1, 2)))
    return surfaces


def mesh_solid_crown(plant: Plant, material: Material, style: Style, budget: int) -> Surface:
    """Lumpy masses with no cards."""
    merging, most_faces, lumpiness = SOLIDS[style]
    if plant.density < AIRY or plant.clumps.reach.mean() > plant.clumps.radius.mean():
        merging = 1 + (merging - 1) * 0.25  # Airy crowns and plumes would turn to lumps.
    wanted = int(len(plant.clumps.limb) / merging) + 1
    clumps = merge_clumps(
        plant.clumps, max(min(wanted, budget // min(most_faces, 32 if budget > 2500 else 20)), 1)
    )
    count = len(clumps.limb)
    fullness = 0.62 + 0.45 * plant.density
    clumps = clumps._replace(radius=clumps.radius * fullness, reach=clumps.reach * fullness * 1.08)
    if plant.mark == "spray":
        clumps = _as_spindles(clumps)
    tuft = solid_tuft(finest_ball(count, budget, most_faces))
    surface = _stamp(plant, clumps, hull_of(plant.clumps), tuft, material)

    # A few waves across each mass: lumps for clay, and uneven facets where vertices are few.
    waves = Stream(plant.recipe.seed, "lumps").swings(count, 4, 3) * 6.5
    lumps = np.sin(tuft.points @ waves.astype(np.float32)).sum(-1).T[..., None] * (lumpiness * 0.7)
    points = surface.positions.reshape(-1, count, 3)
    points += (points - clumps.centre.astype(np.float32)) * lumps
    points[..., 1] = np.maximum(points[..., 1], 0)
    normals = smooth_normals(surface.positions, surface.triangles) + surface.normals * 0.8
    return replace(surface, normals=normalised(normals), uv=np.zeros((len(normals), 2), np.float32))


def _as_spindles(clumps: Clumps) -> Clumps:
    """Sprays of narrow leaves droop outward as one long leaf: balls would look like fruit."""
    round_ones = ~clumps.are_plumes
    drooping = unit(unit(clumps.centre * (1, 0, 1)) + (0.01, -0.75, 0))
    return clumps._replace(
        axis=np.where(round_ones[:, None], drooping, clumps.axis),
        radius=np.where(round_ones, clumps.radius * 0.5, clumps.radius),
        reach=np.where(round_ones, clumps.radius * 1.9, clumps.reach),
    )


def _stamp(plant: Plant, clumps: Clumps, hull: Hull, tuft: Tuft, material: Material) -> Surface:
    """A tuft for each clump.

    Position, normal and light are each linear in the tuft's points, so one matrix product gives
    them for the whole crown. That leaves the vertices ordered by point first, then by clump.
    """
    count = len(clumps.limb)
    across, third = perpendiculars(clumps.axis)
    spin = sine_cosine(clumps.limb * 77.7 + np.arange(count) * 33.1)[..., None]
    turn = np.zeros((4, count, 3), np.float32)
    turn[0] = across * spin[1] + third * spin[0]
    turn[1] = clumps.axis
    turn[2] = third * spin[1] - across * spin[0]

    frame = turn * clumps.radius.astype(np.float32)[:, None]
    frame[1], frame[3] = clumps.axis * clumps.reach[:, None], clumps.centre
    positions = _blended(tuft, frame)
    np.maximum(positions[:, 1], 0, out=positions[:, 1])

    in_hull = (clumps.centre - hull.heart) / hull.radii
    in_lobe = (clumps.centre - clumps.lobe) / (clumps.radius[:, None] * 1.4)
    in_lobe /= np.maximum(length(in_lobe), 1)[:, None]
    facing = turn * np.float32(CLUMP_SHARE)
    facing[3] = in_hull * HULL_SHARE + in_lobe * LOBE_SHARE + UP * 0.22
    normals = normalised(_blended(tuft, facing))

    # Lighter toward the sky and the outside; darker deep in the crown and under each lobe.
    outward = length(in_hull)
    lighting = dot(
        turn, (in_hull * (0.07 / (outward + 0.01))[:, None] + UP * 0.17).astype(np.float32)
    )
    lighting[3] = 0.31 + outward * 0.28 + in_hull[:, 1] * 0.09 + in_lobe[:, 1] * 0.17
    light = tuft.points @ lighting + tuft.light[:, None]
    colours = shade(plant.palette, clumps.paint, clumps.nudge, light)
    if plant.silver and tuft.card[0] >= 0:
        _silver(plant, tuft, colours, light * (~clumps.blossom & (in_hull[:, 1] > -0.7)))
    triangles = tuft.triangles.ravel() * np.int32(count) + np.arange(count, dtype=np.int32)[:, None]
    return Surface(material, triangles.reshape(-1, 3), positions, normals, colours.reshape(-1, 3))


def _blended(tuft: Tuft, frames: Floats) -> Floats:
    """(vertices, 3), from (4, clumps, 3) frames."""
    return (tuft.points @ frames.transpose(2, 0, 1).copy()).reshape(3, -1).T


def _silver(plant: Plant, tuft: Tuft, colours: Floats, light: Floats) -> None:
    """Turns some sunlit cards to show their pale undersides."""
    draws = Stream(plant.recipe.seed, "silver").shares(int(tuft.card.max()) + 2, light.shape[1])
    draws[-1] = 1  # The blob's row.
    flashing = (draws < plant.silver)[tuft.card]
    strength = light[flashing, None].clip(0, 1) ** 2 * 0.85
    colours[flashing] += (SILVER - colours[flashing]) * strength
