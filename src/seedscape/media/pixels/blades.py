"""Single leaves, leaflets and petals: strips of triangles, each with a line for its midrib.

Light runs from 0 to 1, so a sixth of it is one step on a ramp.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, dot, length, unit
from seedscape.basics.raster import rasterise
from seedscape.basics.rows import picked
from seedscape.growth.assets.parts import BLADE_POINTS, PAD, ROUND_PETAL, Blades
from seedscape.growth.plants.outlines import blade_grids
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import LEAVES, Fragments, Rect, overlaps
from seedscape.media.pixels.rasterising import lines
from seedscape.media.pixels.shading import SUN, to_steps
from seedscape.media.pixels.wind import sway_at

# Leaves of under a pixel are thinned out, or they would merge into a slab. The fraction kept is
# their half width in pixels times this, or else the least.
KEPT_BY_WIDTH, LEAST_KEPT = 0.84, 0.12
TIP_STARTS = 0.32  # the fraction of a blade's length past which it has its tip's colour

# The triangles between two rows of edge, midrib and edge.
STRIP = np.array([[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4]])
FEW_ROWS, MANY_ROWS = 3, 7
# Blades shorter than these many pixels need only the few rows: most, and slender ones.
SHORT, SHORT_IF_SLENDER = 11, 16.5
# Half widths in pixels: blades are slender below the first, and show folds above the second.
SLENDER, WIDE = 1.3, 1.2

LEAF_LIGHT, PETAL_LIGHT, PAD_EXTRA_LIGHT = 0.27, 0.36, 0.18
# How much lighter a leaf, or a petal, is for being on the sunny side of the whole plant.
LEAF_FORM_LIGHT, PETAL_FORM_LIGHT = 0.24, 0.05
NUDGE_LIGHT = 1.6  # how strongly each blade's own shift of lightness shows
DIFFUSE = 0.2
TIP_LIGHT = 0.27  # how much lighter a tip is than a base
FOLD_LIGHT = 0.12  # on one half of a wide leaf
PETAL_CURL = 0.07  # how much a wide petal darkens toward its edges
# A lily pad: its rim starts this far out and is lighter, and its veins are darker.
RIM_STARTS, RIM_LIGHT, VEIN_WIDTH, VEIN_DARKENING = 0.84, 0.17, 0.05, 0.15
# A dark line beside each nearer blade tells overlapping ones apart.
WIDE_CONTACT_SHADOW, NARROW_CONTACT_SHADOW = 0.24, 0.12
# Where fronds are the whole crown, their light is equalised: it starts here, and spans this much.
CROWN_DARKEST, CROWN_RANGE = 0.08, 0.85


class BladePixels(NamedTuple):
    """One row for each pixel of each blade."""

    blade: Integers
    x: Integers
    y: Integers
    z: Floats
    along: Floats  # 0 at the base, 1 at the tip
    side: Floats  # -1 at one edge, 1 at the other
    normal: Floats  # (pixels, 3), toward the viewer


def paint_blades(call: DrawCall) -> Fragments:
    asset, camera = call.asset, call.camera
    blades = _thinned(asset.blades, camera.scale)
    pixels = _rasterise(blades, camera)
    visible, is_shadowed = overlaps(*pixels[:4], gap=0.02)
    light = _light(blades, pixels, is_shadowed, camera)
    is_leaf = blades.outline < ROUND_PETAL
    if asset.is_woody and not len(asset.clumps.limb) and is_leaf[0]:
        rank = np.searchsorted(np.sort(light[visible]), light) / len(visible)
        light = rank * CROWN_RANGE + CROWN_DARKEST

    blade, x, y, z, along, _, normal = pixels
    material = np.where(along > TIP_STARTS, blades.tip_paint[blade], blades.paint[blade])
    # A leaf bends along its length, but a petal moves as its base does, with its head.
    point = np.where(is_leaf[blade], np.rint(along * (BLADE_POINTS - 1)), 0).astype(np.intp)
    sway, step = sway_at(asset, blades.spine[blade, point]), to_steps(light, call.style)
    return Fragments.of(x, y, z + call.ornament_bias, material, step, LEAVES, normal[:, :2], sway)


def _thinned(blades: Blades, scale: float) -> Blades:
    """Petals all stay, and so does at least one leaf."""
    fraction = np.maximum(length(blades.side) * scale * KEPT_BY_WIDTH, LEAST_KEPT)
    kept = (blades.rank <= fraction) | (blades.outline >= ROUND_PETAL)
    return picked(blades, kept if kept.any() else blades.rank.argmin(0, keepdims=True))


def _rasterise(blades: Blades, camera: Camera) -> BladePixels:
    longest = length(blades.spine[:, 1] - blades.spine[:, 0]).max() * (BLADE_POINTS - 1)
    is_slender = length(blades.side).max() * camera.scale < SLENDER
    is_short = longest * camera.scale < (SHORT_IF_SLENDER if is_slender else SHORT)
    rows = FEW_ROWS if is_short else MANY_ROWS
    world, normals, along = blade_grids(blades, rows, np.arange(rows * 3))
    points = camera.project(world).reshape(-1, 3)
    side, normals = np.tile([-1.0, 0, 1], len(points) // 3), camera.to_view(normals).reshape(-1, 3)
    attributes = np.vstack([points[:, 2], along.ravel(), side, normals.T])
    grid = np.arange(len(points)).reshape(-1, rows, 3)

    faces = (grid[:, :-1, 0, None, None] + STRIP).reshape(-1, 3)
    rect = Rect.around(points[:, 0].astype(np.intp), points[:, 1].astype(np.intp), margin=1)
    pixel, face, weights = rasterise(points[:, :2][faces] - rect[:2], rect.width, rect.height)
    in_faces = sum(attributes.take(faces[:, at][face], 1) * weights[:, at] for at in range(3))
    # The midrib's line keeps a thin blade from breaking up.
    start, end = grid[:, :-1:2, 1].ravel(), grid[:, 2::2, 1].ravel()
    line, rib_x, rib_y, fraction = lines(points[start], points[end])
    on_ribs = blend(attributes.take(start[line], 1), attributes.take(end[line], 1), fraction)
    values = np.hstack([in_faces, on_ribs])
    return BladePixels(
        blade=np.append(faces[:, 0][face], start[line]) // (rows * 3),
        x=np.append(pixel % rect.width + rect.left, rib_x),
        y=np.append(pixel // rect.width + rect.top, rib_y),
        z=values[0],
        along=values[1],
        side=values[2],
        normal=(values[3:] * np.where(values[5] < 0, -1.0, 1.0)).T,
    )


def _light(blades: Blades, pixels: BladePixels, is_shadowed: Flags, camera: Camera) -> Floats:
    blade, along, side = pixels.blade, pixels.along, pixels.side
    is_petal, is_pad = blades.outline >= ROUND_PETAL, blades.outline == PAD
    # Each blade's place in the ellipsoid round them all serves as a normal for the whole form.
    middle = camera.project(blades.spine[:, BLADE_POINTS // 2])
    in_plant = (middle - (middle.max(0) + middle.min(0)) / 2) / (np.ptp(middle, axis=0) / 2 + 1)
    own = dot(in_plant, unit(SUN * (1, 1, 1.6)))
    own *= np.where(is_petal, PETAL_FORM_LIGHT, LEAF_FORM_LIGHT)
    own += blades.nudge[:, 1] * NUDGE_LIGHT + np.where(is_petal, PETAL_LIGHT, LEAF_LIGHT)
    own[is_pad] += PAD_EXTRA_LIGHT

    is_wide = (length(blades.side) * camera.scale > WIDE)[blade]
    is_petal, is_pad = is_petal[blade], is_pad[blade]
    light = own[blade] + dot(pixels.normal, SUN) * DIFFUSE + np.where(is_pad, 0, along * TIP_LIGHT)
    light[is_wide & ~is_petal & (side < 0)] += FOLD_LIGHT
    light -= np.where(is_wide & is_petal, np.abs(side - 0.3) * PETAL_CURL, 0)
    light[is_pad] += _pad_markings(along[is_pad], side[is_pad], is_wide[is_pad])
    shadow = np.where(is_wide, WIDE_CONTACT_SHADOW, NARROW_CONTACT_SHADOW)
    return np.where(is_shadowed, light - shadow, light)


def _pad_markings(along: Floats, side: Floats, is_wide: Flags) -> Floats:
    """A light rim, a vein down the middle, and one slanting out to each side."""
    light, out = side * 0.05, np.abs(side)
    light[out > RIM_STARTS] += RIM_LIGHT
    is_vein = (out < VEIN_WIDTH) | (np.abs(out - along * 1.6 + 0.7) < VEIN_WIDTH)
    light[is_vein & is_wide] -= VEIN_DARKENING
    return light
