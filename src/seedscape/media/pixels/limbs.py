"""Wood: bars for thick limbs, clean lines for thin ones, and a haze of winter twigs."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, clamp, interpolate, length
from seedscape.basics.chance import derive
from seedscape.basics.curves import shares_along
from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.plant import BARK, LIMB_POINTS, TWIG, Plant, ranks, root_swell
from seedscape.media.pixels.bark import banded, pattern
from seedscape.media.pixels.dabs import WOOD, Dabs, Easel, dabs, frame_round, pairs
from seedscape.media.pixels.marks import zoom_for
from seedscape.media.pixels.shapes import bars, lines
from seedscape.media.pixels.wind import sway_at

THIN = 0.8
# Sprites read better with sturdier wood than life has.
STURDY = 1.12
# Leafless stems take three values by depth, -1 at the back to 1 in front.
BACK, FRONT = -0.25, -0.05
# Twigs per pixel of the plant's size; more makes a cloud.
TWIGS_PER_PIXEL = {"painted": 0.8, "crisp": 0.55}
HAZE_PER_PIXEL = {"painted": 1.9, "crisp": 0.3}
ROOT_STATIONS = np.array([0, 0.35, 0.8, 1.4, 2.2])


def _shown(plant: Plant, easel: Easel) -> Integers:
    """The limbs to paint. A bare crown keeps only as many twigs as it has pixels to show."""
    generation = plant.limbs.generation
    lasting = len(generation) - plant.winter_twigs
    if not plant.winter_twigs:
        return np.arange(lasting)
    kept = np.ones(len(generation), bool)
    growth = easel.size * min(max(easel.size / 128, 0.5), 2)
    twigs = np.flatnonzero(generation[:lasting] == generation[lasting - 1])
    kept[twigs] = ranks(len(twigs)) < growth * TWIGS_PER_PIXEL[easel.style] / len(twigs)
    kept[lasting:] = (
        ranks(plant.winter_twigs) < growth * HAZE_PER_PIXEL[easel.style] / plant.winter_twigs
    )
    for _ in range(2):  # A twig whose parent is left out would float.
        kept &= kept[plant.limbs.parent] | (plant.limbs.parent < 0)
    return np.flatnonzero(kept)


def _segments(plant: Plant, easel: Easel) -> tuple[Integers, Floats, Floats]:
    """Each segment's limb, and its two ends as world x, y, z, radius and distance up the limb."""
    shown = _shown(plant, easel)
    points, radii = plant.limbs.points[shown], plant.limbs.radii[shown] * STURDY
    spans = length(points[:, -1] - points[:, 0])
    stations = np.dstack([points, radii, spans[:, None] * shares_along(LIMB_POINTS)])
    # A short limb is drawn in fewer pieces: lines of a pixel or two would clot.
    stride = np.select([spans * easel.scale < 9, spans * easel.scale < 20], [6, 3], 1)
    stride[(stride == 1) & (spans * easel.scale < 34)] = 2
    limb, place = np.nonzero(np.arange(LIMB_POINTS - 1) % stride[:, None] == 0)
    starts, ends = stations[limb, place], stations[limb, place + stride[limb]]
    if plant.limbs.generation[0] == 0:
        trunk = stations[0]
        roots = ROOT_STATIONS * trunk[0, 3]
        along = np.union1d(roots[roots < trunk[-1, 4]], trunk[:, 4])
        trunk = interpolate(along, trunk[:, 4], trunk)
        trunk[:, 3] *= 1 + root_swell(plant.flare, along / trunk[0, 3])
        rest = limb > 0
        limb = np.append(np.zeros(len(along) - 1, np.intp), limb[rest])
        starts, ends = np.vstack([trunk[:-1], starts[rest]]), np.vstack([trunk[1:], ends[rest]])
    return shown[limb], starts, ends


def paint_wood(plant: Plant, easel: Easel, haze: int) -> Dabs:
    """`haze` is the material of the finest twigs."""
    limb, starts, ends = _segments(plant, easel)
    first, last = easel.project(starts[:, :3]), easel.project(ends[:, :3])
    first_radius, last_radius = starts[:, 3] * easel.scale, ends[:, 3] * easel.scale
    if plant.limbs.generation[0] == 0:  # Even a tiny tree stands on a trunk that shows.
        first_radius[limb == 0] = np.maximum(first_radius[limb == 0], min(easel.size / 30, 1.0))
    is_thick = first_radius > THIN
    thick, thin = np.flatnonzero(is_thick), np.flatnonzero(~is_thick)
    last_radius = np.maximum(last_radius, 0.72)
    bar, *in_bars, radius, offset = bars(
        first[thick], last[thick], first_radius[thick], last_radius[thick]
    )
    line, *on_lines = lines(first[thin], last[thin])
    segment = np.append(thick[bar], thin[line])
    x, y, along = (np.append(*both) for both in zip(in_bars, on_lines, strict=True))
    radius = np.append(radius, np.full(len(line), 0.5))
    offset = np.vstack([offset, np.zeros((len(line), 2))])

    # A limb never paints over an elder: that would leave a pale band at each junction.
    generation = plant.limbs.generation[limb]
    limb_depth = easel.project(plant.limbs.points[:, 3])[:, 2]
    off_axis = offset[:, 0] * offset[:, 0] + offset[:, 1] * offset[:, 1]
    rank = (np.rint(limb_depth[limb]) - generation * 1e4)[segment] - off_axis * 0.5
    # The foot is cut level, a little rounded when it is seen from above.
    ground = easel.project(starts[:, :3] * (1, 0, 1))[:, 1][segment]
    ground = ground + radius * (1 - offset[:, 0] * offset[:, 0]) * easel.look_down / 90
    above = np.flatnonzero((y < np.ceil(ground) * (not easel.level_foot)) | (radius < 0.6))
    kept = above[frame_round(x, y).front(x[above], y[above], rank[above])]
    segment, x, y = segment[kept], x[kept], y[kept]
    along, radius, offset = along[kept], radius[kept], offset[kept]

    world = blend(starts[segment], ends[segment], along[:, None])
    depth = easel.project(world[:, :3])[:, 2]
    chord = (last - first)[segment]
    sideways = pairs(-chord[:, 1], chord[:, 0]) / (length(chord * (1, 1, 0)) + 1e-9)[:, None]
    sideways *= np.where(sideways[:, :1] + sideways[:, 1:] * 0.6 < 0, -1, 1)
    across = offset[:, 0] * sideways[:, 0] + offset[:, 1] * sideways[:, 1]
    # Brightest a little inside the sunward edge, as on any round thing.
    light = 0.8 - np.abs(across + 0.55) * 0.5 - clamp(3 - radius) * (across < 0) * 0.08
    step = banded(light, x, y, radius, easel.style)
    state = derive(plant.recipe.seed, "bark")
    up_limb = world[:, 4] * easel.scale + limb[segment] * 3.7
    markings = pattern(plant.bark, state, across * radius, up_limb, radius, zoom_for(easel.size))
    step = np.where(radius > 0.6, step + markings, _line_steps(plant, depth, chord))
    step -= (depth < BACK * np.abs(depth).max()) & (radius > 0.6) & (generation[segment] > 0)

    is_young = (radius < 1) & (world[:, 3] < plant.limbs.radii[0, 0] * 0.4) & (generation[segment] > 0)
    material = np.where(is_young, TWIG, BARK)
    sway = sway_at(plant, world[:, :3])
    if plant.recipe.kind == "tree":  # Thick wood stands still, and leaves hide the rest.
        sway[:, 0] *= (radius < 1) * (not len(plant.clumps.limb)) * 0.8
    wood = dabs(x, y, depth + radius * 0.7, material, step.clip(0, 5), WOOD, offset * 0.9, sway)
    is_fine = limb[segment] >= len(plant.limbs.parent) - plant.winter_twigs
    if easel.style == "crisp" or not is_fine.any():
        return wood
    fine = picked(wood, is_fine)
    fine = fine._replace(material=fine.material * 0 + haze, step=2 + (fine.x + fine.y) % 2)
    return joined([picked(wood, ~is_fine), fine])


def _line_steps(plant: Plant, depth: Floats, chord: Floats) -> Integers:
    nearness = depth / (np.abs(depth).max() + 1e-9)
    sunward = chord[:, 0] < np.abs(chord[:, 1]) * 0.35
    return (
        2
        - (nearness < BACK)
        + ((nearness > FRONT) & sunward) * (1 + (plant.limbs.generation[0] > 0))
        + (plant.recipe.kind == "flower") * (nearness < FRONT)
    )
