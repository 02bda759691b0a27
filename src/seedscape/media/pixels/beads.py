"""Beads, such as fruit and the centres of flowers, as Lambert-shaded ellipses."""

import numpy as np

from seedscape.basics.rows import picked
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import LEAVES, Fragments, pairs
from seedscape.media.pixels.marks import LEAST_SPECKLED_SIZE
from seedscape.media.pixels.rasterising import Ellipses, projected_spheroids
from seedscape.media.pixels.shading import lambert, to_steps
from seedscape.media.pixels.wind import sway_at

# Beads of under a pixel are thinned out: the fraction kept is their area times this, or the least.
KEPT_BY_AREA, LEAST_KEPT = 0.6, 0.15
# Among leaves, a round fruit under this many pixels wide, or with a dark half, is only a scratch.
LEAST_FRUIT_WIDTH, SMALL_LIGHT = 2, 0.52
ROUND_BELOW = 2  # its length over its width
# However small, a flower whose petals open past these degrees keeps its eye, in front of them.
OPEN_PETALS = 60
EYE_BIAS = 0.5  # pixels
# Light of 0..1: where a bead is edge-on to the sun, and how much more or less elsewhere.
AMBIENT, DIFFUSE = 0.42, 0.42
ROUNDNESS = 0.9  # The normals at a bead's rim lean this far out. 0 would make it a flat disc.


def paint_beads(call: DrawCall) -> Fragments:
    asset, camera = call.asset, call.camera
    are_eyes = call.size < LEAST_SPECKLED_SIZE and asset.petal_openness > OPEN_PETALS
    beads = asset.beads
    if not are_eyes:
        widths = beads.radius * camera.scale * 2
        beads = picked(beads, beads.rank <= np.maximum(widths * widths * KEPT_BY_AREA, LEAST_KEPT))
    centre, radius = camera.project(beads.centre), beads.radius * camera.scale
    is_fruit = len(asset.clumps.limb) and call.size >= LEAST_SPECKLED_SIZE
    least = np.where(beads.reach < beads.radius * ROUND_BELOW, LEAST_FRUIT_WIDTH / 2, 0) * is_fruit
    radius = np.maximum(radius, least)
    axis, reach = projected_spheroids(
        camera.to_view(beads.axis), np.maximum(beads.reach * camera.scale, least), radius
    )

    # Beads are snapped to the grid, so that small ones all come out the same round shape.
    diameter = np.rint(radius * 2)
    half_pixel = (diameter % 2 * 0.5)[:, None]
    centre[:, :2] = np.rint(centre[:, :2] - half_pixel) + half_pixel
    ellipses = Ellipses(centre, axis, reach + 0.1, diameter / 2 + 0.1)
    bead, x, y = ellipses.pixels()

    normal = pairs(*ellipses.places(bead, x, y)) * ROUNDNESS
    z = centre[:, 2] + np.minimum(radius, reach) + call.ornament_bias
    if are_eyes:
        z += EYE_BIAS
    light = AMBIENT + lambert(normal) * DIFFUSE
    if is_fruit:
        light = np.where(diameter[bead] <= LEAST_FRUIT_WIDTH, np.maximum(light, SMALL_LIGHT), light)
    step = to_steps(light, call.style)
    sway = sway_at(asset, beads.centre)[bead]
    return Fragments.of(x, y, z[bead], beads.paint[bead], step, LEAVES, normal, sway)
