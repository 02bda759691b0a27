"""The camera that an asset or a bed is usually seen through, and its bounding box in that view."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, blend, bounds, interpolate
from seedscape.basics.rows import picked
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.panels import seen_panels
from seedscape.media.pixels.solids import solid_triangles

# Pitches are degrees below level. These are for woody plants, soft ones and beds.
WOODY_PITCH, SOFT_PITCH, BED_PITCH = 2.0, 16.0, 22.0
# A plant that spreads over more than this many heights of ground lies flat, and is seen from above:
FLAT_SPREAD = 1.9
# at these spreads it has these pitches, if they are steeper than its own.
SPREADS, SPREAD_PITCHES = np.array([0, FLAT_SPREAD, 2.6, 6.0]), np.array([0.0, 0, 20, 32])
# What has solids is seen in a three-quarter view, with its front turned toward the viewer.
SOLID_PITCH, SOLID_TURN = 20.0, -30.0
HOUSE_PITCH, HOUSE_TURN = 20.0, -120.0  # Its front is turned to the sun.
SQUAT = 1.15  # So is a rock or stump that is wider than this, beside its height, from the front.
# A limb's box reaches this many radii to either side, for a flared foot, and none up or down.
LIMB_MARGIN = np.array([1.9, 0])


def usual_camera(grown: Asset | GrownBed) -> Camera:
    """Orthographic, at one pixel to the metre."""
    if isinstance(grown, GrownBed):
        if is_hedge(grown) and not grown.recipe.points:  # It is straight.
            return Camera(pitch=WOODY_PITCH, is_side_view=True)
        return Camera(pitch=BED_PITCH)
    if grown.has_panels and grown.stands_on == "ground":
        return Camera(pitch=HOUSE_PITCH).seeing_turn(HOUSE_TURN)
    if grown.has_built_parts:
        return Camera(pitch=SOLID_PITCH).seeing_turn(SOLID_TURN)
    return plant_camera(grown)


def plant_camera(asset: Asset) -> Camera:
    if (
        len(asset.shells.points)
        and not len(asset.limbs.parent)
        and asset.width > asset.height * SQUAT
    ):
        return Camera(pitch=SOLID_PITCH)  # Its top is much of what there is to see.
    by_spread = float(interpolate(asset.ground_spread, SPREADS, SPREAD_PITCHES))
    pitch = max(by_spread, WOODY_PITCH if asset.is_woody else SOFT_PITCH)
    return Camera(pitch=pitch, is_side_view=asset.ground_spread <= FLAT_SPREAD)


def above_water(grown: Asset | GrownBed) -> Asset | GrownBed:
    """What floats, without its sunken panels. A hull has a seam along its waterline."""
    if isinstance(grown, GrownBed) or not (grown.floats and grown.has_panels):
        return grown
    return replace(grown, panels=picked(grown.panels, grown.panels.corners[..., 1].max(1) > 0))


def is_hedge(bed: GrownBed) -> bool:
    return bed.recipe.shape == "line"


def places_in_bed(bed: GrownBed, camera: Camera) -> Floats:
    """Each plant's foot in view space, in pixels from the middle of the bed."""
    at = bed.instances.at
    places = camera.to_view(at - (at.min(0) + at.max(0)) / 2) * camera.scale
    if camera.is_side_view:
        places[:, 1] = 0
    return places


def view_bounds(grown: Asset | GrownBed, camera: Camera) -> Floats:
    """The least and the greatest x and y in view space, as (2, 2), for a camera of scale 1."""
    if isinstance(grown, GrownBed):
        boxes = np.array([view_bounds(asset, camera) for asset in grown.instances.assets])
        placed = boxes[grown.instances.asset] + places_in_bed(grown, camera)[:, None, :2]
        return np.array([placed[:, 0].min(0), placed[:, 1].max(0)])
    centres, half_sizes = map(np.vstack, zip(*_part_boxes(grown, camera), strict=True))
    centres = camera.to_view(centres)[:, :2]
    (low, _), (_, high) = bounds(centres - half_sizes), bounds(centres + half_sizes)
    if camera.is_side_view:
        high[1] = 0
    return np.array([low, high])


def _part_boxes(asset: Asset, camera: Camera) -> list[tuple[Floats, Floats]]:
    """For each sort of part: points in the world, and half the width and height seen round each."""
    limbs, blades = asset.limbs, asset.blades
    blade_sides = np.abs(camera.to_view(blades.side))[:, :2].repeat(blades.spine.shape[1], 0)
    boxes = [
        (limbs.points.reshape(-1, 3), limbs.radii.reshape(-1, 1) * LIMB_MARGIN),
        (blades.spine.reshape(-1, 3), blade_sides),
    ]
    for spheroids in (asset.clumps, asset.beads):
        axis = camera.to_view(spheroids.axis)[:, :2]
        radius, reach = spheroids.radius[:, None], spheroids.reach[:, None]
        boxes.append(
            (spheroids.centre, np.sqrt(blend(radius * radius, reach * reach, axis * axis)))
        )
    on_shells = np.maximum(asset.shells.points[:, ::2, ::2].reshape(-1, 3), (-np.inf, 0, -np.inf))
    boxes.append((on_shells, np.zeros((len(on_shells), 2))))
    corners = seen_panels(asset).corners.reshape(-1, 3)
    boxes.append((corners, np.zeros((len(corners), 2))))
    if asset.solids:
        corners = solid_triangles(asset)[0].reshape(-1, 3)
        boxes.append((corners, np.zeros((len(corners), 2))))
    return boxes
