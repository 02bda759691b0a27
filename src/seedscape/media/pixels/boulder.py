"""The rock under a mat: a dome with a chipped outline, split into flat faces by Voronoi cells."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, dot, sine_cosine, unit, vectors
from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.growth.assets.parts import Boulder
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Fragments
from seedscape.media.pixels.marks import mark_scale
from seedscape.media.pixels.rasterising import Ellipses, projected_spheroids
from seedscape.media.pixels.shading import lambert, to_steps

# The outline is cut by this many lines, this many radii from the middle. Less is more angular.
CHIPS, CHIP_DISTANCE = 9, 0.95
CHIP_JITTER = 14  # degrees
# Faces' normals are scattered by the spread about the mean, in view space.
FACES, NORMAL_MEAN, NORMAL_SPREAD = 12, (0, -0.3, 0.55), (1.1, 0.85, 0.4)
# Light of 0..1: the usual, what a face gains in the sun, and the falloff downward and rightward.
AMBIENT, DIFFUSE, FALLOFF_DOWN, FALLOFF_RIGHT = 0.4, 0.26, 0.26, 0.12
CRACK_WIDTH, CRACK_DARKENING = 0.22, 0.2
# The painted style's flecks: the fractions of the rock that are light and dark, and by how much.
LIGHT_FLECKS, DARK_FLECKS, FLECK_CONTRAST = 0.05, 0.04, 0.17
SETBACK = 4  # pixels of z, which keep it behind what grows on it


def paint_boulder(call: DrawCall, boulder: Boulder) -> Fragments:
    scale, chance = call.camera.scale, Stream(call.asset.seed, "boulder")
    up, radius = call.camera.to_view(UP[None]), np.array([boulder.radius * scale])
    axis, reach = projected_spheroids(up, np.array([boulder.height * scale]), radius)
    ellipse = Ellipses(np.zeros((1, 2)), axis, reach, radius)
    index, x, y = ellipse.pixels()
    across, below = ellipse.places(index, x, y)

    # Only what is above the ground: its near edge is half of an ellipse.
    kept = y < np.sqrt(np.maximum(1 - across * across, 0)) * radius * up[0, 2]
    chip_angles = np.arange(CHIPS) * 360 / CHIPS + chance.signed(CHIPS) * CHIP_JITTER
    for sine, cosine in sine_cosine(chip_angles).T:
        kept &= across * cosine + below * sine < CHIP_DISTANCE
    x, y, across, below = x[kept], y[kept], across[kept], below[kept]

    bulge = np.sqrt(np.maximum(1 - across * across - below * below, 0))
    normals = unit(chance.signed(FACES, 3) * NORMAL_SPREAD + NORMAL_MEAN)
    face, margin = _nearest_faces(vectors(across, below, bulge), normals)
    light = AMBIENT + lambert(normals)[face] * DIFFUSE
    light = light - below * FALLOFF_DOWN - across * FALLOFF_RIGHT
    if call.style == "painted":
        cell = int(mark_scale(call.size) * 2)
        fleck = lattice(chance.state, (x + y // 2) * 2 // (3 * cell), y // cell)
        light[fleck > 1 - LIGHT_FLECKS] += FLECK_CONTRAST
        light[fleck < DARK_FLECKS] -= FLECK_CONTRAST
    light[margin * radius < CRACK_WIDTH] -= CRACK_DARKENING
    z = (bulge * 0.6 + below * 0.2) * radius - SETBACK
    step = to_steps(light, call.style)
    return Fragments.of(x, y, z, boulder.paint, step, WOOD, normals[face, :2])


def _nearest_faces(points: Floats, normals: Floats) -> tuple[Integers, Floats]:
    """For points on a unit sphere: the normal that is closest, and its lead over the next."""
    best, second = np.full((2, len(points)), -2.0)
    face = np.zeros(len(points), np.intp)
    for index, normal in enumerate(normals):
        closeness = dot(points, normal)
        face[closeness > best] = index
        best, second = np.maximum(best, closeness), np.maximum(second, np.minimum(best, closeness))
    return face, best - second
