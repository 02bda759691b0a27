"""Stamps one template mesh, a tuft, into each of a crown's clumps, and lights them as one mass.

Normals come from the crown's bounding ellipsoid, the lobe and the clump, and not from the leaves:
that is normal transfer, which gives a crown a lit and a shaded side. Ambient occlusion is painted
into the vertex colours in the same way.

Position, normal and light are each an affine function of a tuft's point. So each is one matrix
product for the whole crown, which leaves the vertices ordered by tuft point, then by clump.
"""

import numpy as np

from seedscape.basics.arrays import UP, Floats, dot, length, perpendiculars, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.colour import linear
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import Clumps
from seedscape.media.models.geometry import normalised
from seedscape.media.models.shades import shade
from seedscape.media.models.snow import whitened
from seedscape.media.models.tufts import NO_CARD, Tuft

# In clump radii: the crown's ellipsoid beyond its outermost centres, and a lobe's size.
CROWN_MARGIN, LOBE_RADIUS = 0.7, 1.4
# How much a normal points out of the whole crown, out of its lobe, out of its clump, and up.
CROWN_NORMAL, LOBE_NORMAL, CLUMP_NORMAL, UPWARD_NORMAL = 0.55, 0.4, 0.3, 0.22

# Light is a place on the leaf colour's ramp, 0..1. This is at the crown's centre.
CENTRE_LIGHT = 0.31
# What is added at the crown's surface, at its top, and at the top of a lobe.
CROWN_SURFACE_LIGHT, CROWN_TOP_LIGHT, LOBE_TOP_LIGHT = 0.28, 0.09, 0.17
# What is added on the outer side of a clump, and at its top.
CLUMP_OUTSIDE_LIGHT, CLUMP_TOP_LIGHT = 0.07, 0.17

# Leaves that show their pale undersides: the colour, and how much of it in full light.
SILVER, SILVER_STRENGTH = linear("#dfe8dc").astype(np.float32), 0.85
LOWEST_SILVER = -0.7  # in the crown, which runs from -1 to 1
SNOW_ON_CLUMP, SNOW_OUTSIDE = 0.85, 0.15  # how much each counts as facing up
# A bough holds snow all along its back, unless the upward part of its axis is over this.
STEEPEST_BOUGH, BOUGH_SNOW = 0.8, 0.9
# Degrees by which a tuft is spun for each limb and each clump before it, so that none are alike.
SPIN_PER_LIMB, SPIN_PER_CLUMP = 77.7, 33.1


def stamp_tufts(plant: Asset, clumps: Clumps, tuft: Tuft, material: Material) -> Surface:
    # Each of these is (4, clumps, ...): what a tuft's x, y and z are multiplied by, then an offset.
    rotations = _rotations(clumps)
    placings = rotations * clumps.radius.astype(np.float32)[:, None]
    placings[1], placings[3] = clumps.axis * clumps.reach[:, None], clumps.centre
    positions = _transformed(tuft.points, placings)
    np.maximum(positions[:, 1], 0, out=positions[:, 1])

    in_crown, in_lobe = _place_in_crown(plant, clumps), _place_in_lobe(clumps)
    facings = rotations * np.float32(CLUMP_NORMAL)
    facings[3] = in_crown * CROWN_NORMAL + in_lobe * LOBE_NORMAL + UP * UPWARD_NORMAL
    normals = normalised(_transformed(tuft.points, facings))

    from_centre = length(in_crown)
    outward = in_crown / (from_centre + 0.01)[:, None]
    toward_light = outward * CLUMP_OUTSIDE_LIGHT + UP * CLUMP_TOP_LIGHT
    lightings = dot(rotations, toward_light.astype(np.float32))
    lightings[3] = (
        CENTRE_LIGHT
        + from_centre * CROWN_SURFACE_LIGHT
        + in_crown[:, 1] * CROWN_TOP_LIGHT
        + in_lobe[:, 1] * LOBE_TOP_LIGHT
    )
    light = tuft.points @ lightings + tuft.light[:, None]
    colours = shade(plant.palette, clumps.paint, clumps.nudge, light)
    if plant.silver and tuft.card[0] != NO_CARD:
        may_be_silver = ~clumps.blossom & (in_crown[:, 1] > LOWEST_SILVER)
        _add_silver(plant, tuft, colours, np.where(may_be_silver, light, 0))

    if plant.snow:  # It lies on the top of each clump, and most on those that are outermost.
        tops = (
            positions[:, 1].reshape(len(tuft.points), -1) - clumps.centre[:, 1]
        ) / _half_heights(clumps)
        is_bough = clumps.are_plumes & (np.abs(clumps.axis[:, 1]) < STEEPEST_BOUGH)
        backs = tuft.points[:, ::2] @ rotations[::2, :, 1] * BOUGH_SNOW
        tops = np.where(is_bough, backs, tops)
        colours = whitened(colours, tops * SNOW_ON_CLUMP + from_centre * SNOW_OUTSIDE, plant.snow)

    count = len(clumps.limb)
    triangles = tuft.triangles.ravel() * np.int32(count) + np.arange(count, dtype=np.int32)[:, None]
    return Surface(material, triangles.reshape(-1, 3), positions, normals, colours.reshape(-1, 3))


def _half_heights(clumps: Clumps) -> Floats:
    upright = np.square(clumps.axis[:, 1])
    return np.sqrt(np.square(clumps.reach) * upright + np.square(clumps.radius) * (1 - upright))


def _rotations(clumps: Clumps) -> Floats:
    """Each turns a tuft's Y to its clump's axis, and spins it about that."""
    count = len(clumps.limb)
    across, third = perpendiculars(clumps.axis)
    degrees = clumps.limb * SPIN_PER_LIMB + np.arange(count) * SPIN_PER_CLUMP
    sine, cosine = sine_cosine(degrees)[..., None]
    rotations = np.zeros((4, count, 3), np.float32)
    rotations[0] = across * cosine + third * sine
    rotations[1] = clumps.axis
    rotations[2] = third * cosine - across * sine
    return rotations


def _place_in_crown(plant: Asset, clumps: Clumps) -> Floats:
    """Each centre, in a space where the whole crown's ellipsoid is the unit ball."""
    low, high = plant.clumps.centre.min(0), plant.clumps.centre.max(0)
    radii = (high - low) / 2 + plant.clumps.radius[0] * CROWN_MARGIN
    return (clumps.centre - (low + high) / 2) / radii


def _place_in_lobe(clumps: Clumps) -> Floats:
    """Each centre, within the unit ball of the larger mass that it is part of."""
    offsets = (clumps.centre - clumps.lobe) / (clumps.radius[:, None] * LOBE_RADIUS)
    return offsets / np.maximum(length(offsets), 1)[:, None]


def _transformed(vectors: Floats, matrices: Floats) -> Floats:
    """(vertices, 3), from (4, clumps, 3) affine matrices."""
    return (vectors @ matrices.transpose(2, 0, 1).copy()).reshape(3, -1).T


def _add_silver(plant: Asset, tuft: Tuft, colours: Floats, light: Floats) -> None:
    """Blends a random `plant.silver` of the cards toward silver, the more where they are lit."""
    cards, clumps = int(tuft.card.max()) + 1, light.shape[1]
    draws = Stream(plant.seed, "silver").uniform(cards, clumps)
    is_silver = (draws < plant.silver)[tuft.card] & (tuft.card != NO_CARD)[:, None]
    strength = light[is_silver, None].clip(0, 1) ** 2 * SILVER_STRENGTH
    colours[is_silver] += (SILVER - colours[is_silver]) * strength
