"""Shells, such as rocks and cacti: rasterised triangles, with normals and tones interpolated."""

import numpy as np

from seedscape.basics.arrays import Floats, clamp, dot, unit
from seedscape.basics.noise import gradient_noise
from seedscape.basics.raster import rasterise
from seedscape.growth.assets.shells import shell_grids
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect, overlaps
from seedscape.media.pixels.shading import SUN, to_steps
from seedscape.media.pixels.wind import sway_at

# Light of 0..1: where a shell is edge-on to the sun, and how much more or less elsewhere.
AMBIENT, DIFFUSE, TONE_GAIN = 0.46, 0.34, 1.15
CONTACT_SHADOW, CONTACT_GAP = 0.2, 1.0  # beside a shell that is nearer by this many pixels
# Under each width in pixels, shells are drawn at a coarser stride. Their ribs would only flicker.
STRIDES = ((5, (4, 4)), (9, (2, 2)), (np.inf, (1, 1)))
# A rock of more pixels across is mottled, or a broad face would be one flat tone: how many patches
# lie across it and down it, and the light that they gain or lose.
MOTTLED_FROM, MOTTLES, MOTTLING = 30, (2.6, 5.0), 0.08
MOTTLE_SLANT, MOTTLE_SHARPNESS = 0.5, 4  # columns to a row; the gain on the noise
MOST_LIGHT = 0.86  # before mottling; any more, and all patches would have the last step
SETBACK = 4  # pixels of z, which keep a rock behind what grows on it


def paint_shells(call: DrawCall) -> Fragments:
    asset, camera = call.asset, call.camera
    width = np.ptp(asset.shells.points[:, ::4, ::6, 0], axis=2).max() * camera.scale
    strides = next(strides for widest, strides in STRIDES if width < widest)
    points, normals, paint, tone, faces = shell_grids(asset.shells, strides)
    vertices = paint.shape[1]
    faces = (faces + np.arange(len(paint))[:, None, None] * vertices).reshape(-1, 3)
    world, normals = points.reshape(-1, 3), camera.to_view(normals).reshape(-1, 3)
    seen = camera.project(world)
    faces = faces[normals[faces, 2].max(1) > -0.2]

    corner = np.floor(seen[:, :2]).astype(np.intp)
    rect = Rect.around(corner[:, 0], corner[:, 1], margin=1)
    pixel, face, weights = rasterise(seen[faces, :2] - rect[:2], rect.width, rect.height)
    # The highest point is always drawn, so that even the smallest has a pixel.
    highest = int(world[:, 1].argmax())
    corners = np.vstack([faces[face], [highest] * 3])
    weights = np.vstack([weights, (1, 0, 0)])
    x = np.append(pixel % rect.width + rect.left, corner[highest, 0])
    y = np.append(pixel // rect.width + rect.top, corner[highest, 1])

    def blended(values: Floats) -> Floats:
        return dot(values.take(corners), weights)

    z = blended(seen[:, 2])
    above = np.flatnonzero(blended(world[:, 1]) >= min(world[highest, 1], 0))
    kept = above[rect.nearest(x[above], y[above], z[above])]
    corners, weights, x, y, z = corners[kept], weights[kept], x[kept], y[kept], z[kept]

    normal = unit(np.stack([blended(axis) for axis in normals.T], 1))
    nearest = corners[np.arange(len(x)), weights.argmax(1)]
    light = AMBIENT + dot(normal, SUN) * DIFFUSE + blended(tone.ravel()) * TONE_GAIN
    if asset.is_rock and width > MOTTLED_FROM:
        slanted = x + y * MOTTLE_SLANT
        mottling = gradient_noise(7, slanted / width * MOTTLES[0], y / width * MOTTLES[1])
        light = np.minimum(light, MOST_LIGHT) + clamp(mottling * MOTTLE_SHARPNESS, -1, 1) * MOTTLING
    light[overlaps(nearest // vertices, x, y, z, CONTACT_GAP)[1]] -= CONTACT_SHADOW
    is_borne = len(asset.limbs.parent) and not asset.is_woody
    sway = sway_at(asset, world[nearest]) if is_borne else 0.0
    if len(asset.clumps.limb):
        z = z * 0.6 - SETBACK
    step = to_steps(light, call.style)
    return Fragments.of(x, y, z, paint.ravel()[nearest], step, WOOD, normal[:, :2], sway)
