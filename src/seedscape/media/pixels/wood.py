"""Limbs: tapered capsules for thick ones, lines for thin ones, and a haze of winter twigs."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, clamp, interpolate, length
from seedscape.basics.chance import derive
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BARK, LIMB_POINTS, TWIG, ranks
from seedscape.growth.assets.trunks import root_swell
from seedscape.media.pixels.bark import banded, pattern
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.marks import mark_scale
from seedscape.media.pixels.rasterising import LEAST_RADIUS, capsules, lines
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.wind import sway_at

THICKENING = 1.12  # Sprites read better with sturdier wood than life has.
# A limb whose radius is at most this many pixels is drawn as a line, and counts as the second.
LINE_BELOW, LINE_RADIUS = 0.8, 0.5
LEAST_TRUNK_RADIUS = 1 / 30  # of a tiny tree's size, up to one pixel
# A limb under each of these lengths in pixels takes this many of its points at a stride, since
# segments of a pixel or two would clot.
STRIDES = {9: 6, 20: 3, 34: 2}
# Extra points up a trunk, in its radii, which give its flare a curve.
FLARE_POINTS = np.array([0, 0.35, 0.8, 1.4, 2.2])

# A bare crown's twigs, and its finest winter twigs, to each pixel of its side. More makes a cloud.
TWIGS_PER_PIXEL = {"painted": 0.8, "crisp": 0.55}
WINTER_TWIGS_PER_PIXEL = {"painted": 1.9, "crisp": 0.3}
# A thin branch has the twigs' colour if its radius is under this fraction of the trunk's.
YOUNG_BELOW = 0.4
# With -1 at the back and 1 in front: limbs behind the first are darker, and lines before the second
# can be lit. Without three values, a leafless shrub is one blob.
BACK, FRONT = -0.25, -0.05
# Light of 0..1 round a limb: at its brightest, how many radii sunward that is, and its falloff.
HIGHLIGHT, HIGHLIGHT_OFFSET, FALLOFF = 0.8, 0.55, 0.5
BARE_TWIG_SWAY = 0.8  # as a fraction of what leaves there would have

# The columns of a point on a limb, in metres.
POSITION, RADIUS, DISTANCE_UP = slice(3), 3, 4


class WoodPixels(NamedTuple):
    """One row for each pixel of wood."""

    limb: Integers
    x: Integers
    y: Integers
    radius: Floats  # in pixels
    offset: Floats  # (pixels, 2) from the limb's axis, in radii
    direction: Floats  # (pixels, 3): the way the limb runs, in view space
    point: Floats  # (pixels, 5): the point on the axis


def paint_wood(call: DrawCall, twig_haze: int) -> Fragments:
    """`twig_haze` is the material of the finest winter twigs."""
    asset, pixels = call.asset, rasterise_wood(call)
    limb, x, y, radius, offset, _, point = pixels
    z = call.camera.project(point[:, POSITION])[:, 2]
    nearness = z / (np.abs(z).max(initial=0) + 1e-9)
    is_branch = asset.limbs.generation[limb] > 0
    step = _capsule_steps(call, pixels)
    step[is_branch & (nearness < BACK)] -= 1
    step = np.where(radius == LINE_RADIUS, _line_steps(asset, pixels, nearness), step)

    is_young = is_branch & (radius < 1) & (point[:, RADIUS] < asset.limbs.radii[0, 0] * YOUNG_BELOW)
    material = np.where(is_young, TWIG, BARK)
    if call.style == "painted":
        is_winter_twig = limb >= len(asset.limbs.parent) - asset.winter_twigs
        material[is_winter_twig] = twig_haze
        step = np.where(is_winter_twig, 2 + (x + y) % 2, step)

    sway = sway_at(asset, point[:, POSITION])
    if asset.is_woody:  # Thick wood stands still, and so does any that leaves would hide.
        is_bare = not len(asset.clumps.limb)
        sway[:, 0] *= np.where((radius < 1) & is_bare, BARE_TWIG_SWAY, 0)
    step = step.clip(0, STEPS - 1)
    return Fragments.of(x, y, z + radius * 0.7, material, step, WOOD, offset * 0.9, sway)


def rasterise_wood(call: DrawCall) -> WoodPixels:
    """With one limb to each pixel."""
    limbs, camera = call.asset.limbs, call.camera
    limb, starts, ends = _segments(call)
    first, last = camera.project(starts[:, POSITION]), camera.project(ends[:, POSITION])
    first_radius = starts[:, RADIUS] * camera.scale
    last_radius = np.maximum(ends[:, RADIUS] * camera.scale, LEAST_RADIUS)
    if call.asset.limbs.has_trunk:
        least = min(call.size * LEAST_TRUNK_RADIUS, 1.0)
        first_radius[limb == 0] = np.maximum(first_radius[limb == 0], least)

    is_thick = first_radius > LINE_BELOW
    thick, thin = np.flatnonzero(is_thick), np.flatnonzero(~is_thick)
    capsule, *in_capsules, radius, offset = capsules(
        first[thick], last[thick], first_radius[thick], last_radius[thick]
    )
    line, *on_lines = lines(first[thin], last[thin])
    segment = np.append(thick[capsule], thin[line])
    x, y, along = (np.append(*both) for both in zip(in_capsules, on_lines, strict=True))
    radius = np.append(radius, np.full(len(line), LINE_RADIUS))
    offset = np.vstack([offset, np.zeros((len(line), 2))])

    # The foot is cut level, or a little rounded when the ground is seen from above.
    ground: Floats | int = 0
    if not camera.is_side_view:
        beneath = camera.project(starts[:, POSITION] * (1, 0, 1))[:, 1][segment]
        ground = np.ceil(beneath + radius * camera.pitch / 90)
    above = np.flatnonzero((y < ground) | (radius == LINE_RADIUS))

    # An older generation always wins a pixel, or each junction would have a pale band. Then the
    # nearer limb wins, and then the segment whose axis is closer.
    limb_z = np.rint(camera.project(limbs.points[:, LIMB_POINTS // 2])[:, 2])
    off_axis = offset[:, 0] * offset[:, 0] + offset[:, 1] * offset[:, 1]
    priority = (limb_z - limbs.generation * 1e4)[limb][segment] - off_axis * 0.5
    kept = above[Rect.around(x, y).nearest(x[above], y[above], priority[above])]
    segment = segment[kept]
    point = blend(starts.take(segment, 0), ends.take(segment, 0), along[kept, None])
    direction = (last - first).take(segment, 0)
    return WoodPixels(limb[segment], x[kept], y[kept], radius[kept], offset[kept], direction, point)


def _shown_limbs(call: DrawCall) -> Integers:
    """A bare crown keeps only as many twigs as it has pixels to show."""
    asset, limbs = call.asset, call.asset.limbs
    lasting = len(limbs.parent) - asset.winter_twigs
    if not asset.winter_twigs:
        return np.arange(lasting)
    side = np.sqrt(asset.width * asset.height) * call.camera.scale
    room = side * min(max(side / 128, 0.42), 2)  # A large crown has room for more, by its area.
    twigs = np.flatnonzero(limbs.generation[:lasting] == limbs.generation[lasting - 1])
    winter_twigs = np.arange(lasting, len(limbs.parent))
    kept = np.ones(len(limbs.parent), bool)
    for which, density in ((twigs, TWIGS_PER_PIXEL), (winter_twigs, WINTER_TWIGS_PER_PIXEL)):
        kept[which] = ranks(len(which)) < room * density[call.style] / len(which)
    for _ in range(2):  # A twig whose parent is left out would float.
        kept &= kept[limbs.parent] | (limbs.parent < 0)
    return np.flatnonzero(kept)


def _segments(call: DrawCall) -> tuple[Integers, Floats, Floats]:
    """Each straight segment's limb, and the points at its two ends."""
    limbs, shown = call.asset.limbs, _shown_limbs(call)
    positions, radii = limbs.points[shown], limbs.radii[shown] * THICKENING
    lengths = length(positions[:, -1] - positions[:, 0])
    points = np.dstack([positions, radii, lengths[:, None] * fractions_along(LIMB_POINTS)])
    stride_index = np.searchsorted([*STRIDES], lengths * call.camera.scale, "right")
    stride = np.array([*STRIDES.values(), 1])[stride_index]
    limb, place = np.nonzero(np.arange(LIMB_POINTS - 1) % stride[:, None] == 0)
    starts, ends = points[limb, place], points[limb, place + stride[limb]]
    if call.asset.limbs.has_trunk:
        trunk, rest = _flared(points[0], call.asset.flare), limb > 0
        limb = np.append(np.zeros(len(trunk) - 1, np.intp), limb[rest])
        starts, ends = np.vstack([trunk[:-1], starts[rest]]), np.vstack([trunk[1:], ends[rest]])
    return shown[limb], starts, ends


def _flared(trunk: Floats, flare: float) -> Floats:
    known, extra = trunk[:, DISTANCE_UP], FLARE_POINTS * trunk[0, RADIUS]
    distances = np.union1d(extra[extra < known[-1]], known)
    trunk = interpolate(distances, known, trunk)
    trunk[:, RADIUS] *= 1 + root_swell(flare, distances / trunk[0, RADIUS])
    return trunk


def _capsule_steps(call: DrawCall, pixels: WoodPixels) -> Integers:
    limb, x, y, radius, offset, direction, point = pixels
    run, rise = direction[:, 0], direction[:, 1]
    across = (offset[:, 1] * run - offset[:, 0] * rise) / (np.sqrt(run * run + rise * rise) + 1e-9)
    across *= np.where(run * 0.6 < rise, -1, 1)  # Now it is negative toward the sun.
    light = HIGHLIGHT - np.abs(across + HIGHLIGHT_OFFSET) * FALLOFF
    light -= np.where(across < 0, clamp(3 - radius) * 0.08, 0)  # A thin limb's highlight is softer.
    # Each limb's pattern starts at its own place.
    along = point[:, DISTANCE_UP] * call.camera.scale + limb * 3.7
    state, scale = derive(call.asset.seed, "bark"), mark_scale(call.size)
    markings = pattern(call.asset.bark, state, across * radius, along, radius, scale)
    return banded(light, x, y, radius, call.style) + markings


def _line_steps(asset: Asset, pixels: WoodPixels, nearness: Floats) -> Integers:
    is_sunward = pixels.direction[:, 0] < np.abs(pixels.direction[:, 1]) * 0.35
    lit = 3 if asset.limbs.has_trunk else 4
    middle = 2 if asset.is_woody else 3
    return np.select([nearness < BACK, (nearness > FRONT) & is_sunward], [middle - 1, lit], middle)
