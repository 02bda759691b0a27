"""Clouds: high streaks of cirrus, a bank on the horizon, and cumulus made of heaped ellipses.

Sizes and heights are in focal lengths, so they are about the same as angles in radians.
"""

import math
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_FRACTION,
    Floats,
    Integers,
    blend,
    midpoints,
    sine,
    smoothstep,
)
from seedscape.basics.chance import Stream
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.basics.looks import HOURS
from seedscape.basics.noise import fractal, gradient_noise
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS


class Weather(NamedTuple):
    cumulus: float  # clouds to a focal length of the picture's width
    towers: float  # the same, of those in the bank on the horizon
    cirrus: float  # how much of the high sky it covers, 0..1


# A site's seed picks one for its climate.
MILD = Weather(4.2, 0, 0), Weather(0, 2.2, 0), Weather(2.2, 0.7, 0.3), Weather(0, 1.5, 0.3)
ARID = Weather(0, 0, 0.5), Weather(2.6, 0, 0.25), Weather(0, 0.9, 0.3)
WINTRY = Weather(0, 0, 0.6), Weather(3, 0, 0.45), Weather(4, 0, 0.2)
OVERCAST = Weather(7, 2.5, 0.9)
ARID_ABOVE = 0.55  # of the ground's dryness
USUAL_SKY, LEAST_HEADROOM = 0.44, 0.7  # the height of it that a picture shows

# The height of the farthest cloud's base, and how much higher the nearest one's is.
CLOUD_HEIGHT, NEAR_CLOUD_RISE = 0.12, 0.21
CLEARANCE, MOST_HIDDEN = 0.045, 0.5  # over the land; the fraction of a tower's height behind it
# The farthest cloud's half width, and how much more the nearest has. Each varies by a factor.
CLOUD_SIZE, NEAR_CLOUD_GROWTH, CLOUD_SIZE_FACTORS = 0.06, 0.15, (0.7, 1.25)
# The fraction of clouds that are far, and how opaque those are against the horizon's colour.
FAR_CLOUDS, FAR_CLOUD_OPACITY = 0.4, 0.7
# Of a towering cloud: its half widths, its heights over those, its base's height, and its opacity.
TOWER_SIZES, TOWER_HEAPS, TOWER_BASE, TOWER_OPACITY = (0.17, 0.36), (0.4, 0.72), 0.02, 0.95

# Streaks to a focal length of the picture's width, and up the sky; and how far they bend.
CIRRUS_ACROSS, CIRRUS_UP, CIRRUS_BEND = 1.6, 30, 0.1
CIRRUS_HEIGHTS = (0.05, 0.2)  # over which it thickens
# It shows where its noise, plus this gain times its cover, passes the threshold.
CIRRUS_GAIN, CIRRUS_THRESHOLD = 0.4, 0.34
CIRRUS_SHARPNESS = 15  # steps of opacity to each unit of noise past that
CIRRUS_OPACITIES = np.array([0.1, 0.18, 0.26, 0.34, 0.44, 0.58])
# Ripples run downwind along it, by one of their own lengths in a loop: a whole number of them to a
# streak, how far each leans, and how much it thickens the cloud.
CIRRUS_RIPPLES, CIRRUS_RIPPLE_SLANT, CIRRUS_RIPPLING = 5, 0.8, 0.025

# Billows: how wide and deep, beside their cloud, and its sizes in pixels over which they come in.
BILLOW_SIZE, BILLOW_DEPTH, BILLOWS_FROM = 0.23, 0.26, (15, 45)
DEEPEST_CUSP = 0.62  # A small puff keeps this much of its radius squared, or it would be a speck.
PUFFS_TO_A_CLOUD = 44
# These are fractions of a cloud's half width.
HEAP_HEIGHT, HEAP_FACTORS = 0.52, (0.45, 1.15)
LEAST_PUFF_RADIUS, PUFF_RADIUS_SPREAD = 0.07, 0.19
# Thin shelves trail from its base: their heights over that, their lengths, and how far they stray.
SHELVES, SHELF_HALF_WIDTHS, SHELF_STRAY, SHELF_HEIGHT = (0.09, 0.02, -0.06), (0.6, 1.15), 1.1, 0.055
BELLY, FLATTENING = 0.13, 0.9  # how far it hangs under its base, and how much flatter it is there
CORE_WIDTH = 0.8  # of the cone behind the puffs, at its base
CLOUD_TOP = 1.5  # its whole height, over its heap's
PUFF_ASPECT = 1.3  # width over height
# A puff's usual step, of 0 to 5, and the steps added in its highlight and lost on its underside.
PUFF_STEP, HIGHLIGHT_STEPS, UNDERSIDE_STEPS = 2.7, 2.0, 1.6
BANK_STEP, SHADED_SIDE = 1, 0.9  # The second is the steps lost on the side away from the sun.
SKYLIT_SHADE, SHADE_DEPTH = 0.3, np.array([0.9, 0.93, 1])  # the sky in its shade; what darkens that
COARSEST_CLOUD = 0.13  # A larger one has more and finer puffs.
# In a loop, each puff swells, drifts this far downwind, and fades, while its cloud stays.
PUFF_DRIFT, PUFF_FULLNESS = 0.16, 9  # With a lower fullness, it is at full size for less long.


def paint_clouds(
    shades: Integers, view: SiteView, ramps: RampTable, sky: Floats, skyline: Integers
) -> None:
    """From far to near, over (frames, rows, columns). `sky` is the sRGB colour half way up it, and
    `skyline` the land's top row in each column.
    """
    light, chance = HOURS[ramps.hour], Stream(view.site.seed, "clouds")
    weather = OVERCAST if ramps.hour == "overcast" else _weather(view)
    shade = blend(srgb(light.cloud_shade), sky, SKYLIT_SHADE) * SHADE_DEPTH
    ramp = blend(shade, srgb(light.cloud_light), fractions_along(STEPS)[:, None])
    boxes: list[tuple[Floats, Floats]] = []

    def paint(column: float, height: float, size: float, heap: float, opacity: float) -> None:
        first = ramps.add(to_bytes(blend(srgb(light.horizon), ramp, opacity)))
        height, size = height * headroom(view), size * headroom(view)
        # Each keeps clear of the others, or its flat base would be a seam across them.
        box = (
            np.array([column / view.focal - size, height]),
            np.array([column / view.focal + size, height + size * heap * CLOUD_TOP]),
        )
        if height > TOWER_BASE and any(
            (box[0] < high).all() & (low < box[1]).all() for low, high in boxes
        ):
            return
        boxes.append(box)
        puff_scale = min(math.sqrt(COARSEST_CLOUD / size), 1)
        x, y, step = _cloud(size * view.focal, heap, puff_scale, len(shades), chance)
        x, y = x + round(column), y + round(view.horizon - view.focal * height)
        if view.tiles:
            x %= view.width
        is_within = (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
        for picture, own in zip(shades, step, strict=True):
            shown = (own != EMPTY) & is_within
            picture[y[shown], x[shown]] = first + own[shown]

    def top(column: float, size: float) -> int:
        """The land's highest row under a cloud."""
        is_under = np.abs(np.arange(view.width) - column) < size * view.focal
        return int(skyline[is_under].min(initial=view.height))

    if weather.cirrus:
        # A user's palette would answer the faint tones with some other hue.
        least = 0 if ramps.palette is None else CIRRUS_OPACITIES[-1]
        colours = blend(sky, srgb(light.cloud_light), np.maximum(CIRRUS_OPACITIES, least)[:, None])
        _paint_cirrus(shades, view, ramps.add(to_bytes(colours)), weather.cirrus)
    for column in _columns(view, weather.towers, chance):
        size, heap = chance.between(*TOWER_SIZES), chance.between(*TOWER_HEAPS)
        if view.horizon - top(column, size) < size * heap * view.focal * MOST_HIDDEN:
            paint(column, TOWER_BASE, size, heap, TOWER_OPACITY)
        else:
            weather = weather._replace(cumulus=weather.cumulus + 1)
    columns = _columns(view, weather.cumulus, chance)
    for column, nearness in zip(columns, midpoints(len(columns)).tolist(), strict=True):
        size = CLOUD_SIZE + nearness * nearness * NEAR_CLOUD_GROWTH
        size *= chance.between(*CLOUD_SIZE_FACTORS)
        heap = HEAP_HEIGHT * chance.between(*HEAP_FACTORS)
        opacity = FAR_CLOUD_OPACITY if nearness < FAR_CLOUDS else 1
        height = CLOUD_HEIGHT + nearness * NEAR_CLOUD_RISE
        # Half hidden by the land, it would seem to sit there, so it rises if there is room.
        clear = ((view.horizon - top(column, size)) / view.focal + CLEARANCE) / headroom(view)
        if clear < max(height, view.horizon / view.focal / headroom(view) - size * heap):
            height = max(height, clear)
            paint(column, height, size, heap, opacity)


def headroom(view: SiteView) -> float:
    """What shrinks all that is in the sky, where a high horizon leaves less of it."""
    return min(max(view.horizon / view.focal / USUAL_SKY, LEAST_HEADROOM), 1)


def _weather(view: SiteView) -> Weather:
    site = view.site
    choices = WINTRY if site.has_snow else ARID if site.recipe.ground.dryness > ARID_ABOVE else MILD
    return choices[int(Stream(site.seed, "weather").between(0, len(choices)))]


def _columns(view: SiteView, density: float, chance: Stream) -> list[float]:
    """One in each of equal strips of the width (stratified sampling), shuffled."""
    count = math.ceil(view.width / view.focal * density)
    strips = np.argsort(chance.uniform(count), kind="stable")
    return list((strips + chance.uniform(count)) / max(count, 1) * view.width)


def _paint_cirrus(shades: Integers, view: SiteView, first: int, cover: float) -> None:
    """Noise drawn out along a slant, in three tones. It crowds together toward the horizon."""
    seed, rows = view.site.seed, int(np.clip(view.horizon, 0, view.height))
    period = max(round(CIRRUS_ACROSS * view.width / view.focal), 1)
    x = (np.arange(view.width) + 0.5) * period / view.width
    up = (view.horizon - np.arange(rows)[:, None]) / view.focal
    sweep = fractal(seed, "cirrus sweep", x / period, x * 0, 1, period=1) * CIRRUS_BEND
    y = np.sqrt(up) * (1 + sweep) * CIRRUS_UP
    streaks = fractal(seed, "cirrus", x + up * 3, y, 4, period=period, roughness=0.55)
    streaks += cover * smoothstep(*CIRRUS_HEIGHTS, up) * CIRRUS_GAIN - CIRRUS_THRESHOLD
    for frame, picture in enumerate(shades):
        phase = x * CIRRUS_RIPPLES + y * CIRRUS_RIPPLE_SLANT - frame / len(shades)
        thickness = streaks + sine(phase * 360) * CIRRUS_RIPPLING
        is_cloud = thickness > 0
        step = (thickness[is_cloud] * CIRRUS_SHARPNESS).astype(int).clip(0, STEPS - 1)
        picture[:rows][is_cloud] = first + step


def _cloud(
    size: float, heap: float, puff_scale: float, frames: int, chance: Stream
) -> tuple[Integers, Integers, Integers]:
    """Grids of x, y and each frame's steps, about the middle of its base, low puffs in front."""
    rows = slice(-int(size * (heap + 0.5)) - 1, int(size * BELLY) + 1)
    y, x = np.mgrid[rows, -int(size * 1.7) : int(size * 1.7) + 1]
    across, above = x / size, -y / size
    step = np.full((frames, *x.shape), EMPTY)
    for level, (place, length) in zip(SHELVES, chance.uniform(len(SHELVES), 2), strict=True):
        along = (across - (place - 0.5) * SHELF_STRAY) / blend(*SHELF_HALF_WIDTHS, length)
        over = (above - level) / SHELF_HEIGHT
        in_shelf = np.abs(over) < 1 - along * along
        step[:, in_shelf] = BANK_STEP + (over > 0.3)[in_shelf] * 2
    summit = chance.between(-0.35, 0.35)
    # A cone behind the puffs, so that no sky shows between them.
    in_core = np.abs(across - summit * above / heap) < (1 - above / heap) * CORE_WIDTH
    in_core &= above > 0
    step[:, in_core] = BANK_STEP + 1
    # Folded noise has round bulges between cusps. Without them, a large puff is a plain ball.
    billows = np.abs(gradient_noise(chance.state, across / BILLOW_SIZE, above / BILLOW_SIZE)) - 0.25
    billows *= BILLOW_DEPTH * smoothstep(0, BILLOW_SIZE, above) * smoothstep(*BILLOWS_FROM, size)
    puffs = round(PUFFS_TO_A_CLOUD / puff_scale**2)
    for index, (place, bulk) in enumerate(chance.uniform(puffs, 2).tolist()):
        # Most puffs are low. Those spread over the whole base, and high ones gather at the summit.
        level = np.square(1 - index / puffs)
        gathering = blend(
            np.sqrt(level), level, puff_scale
        )  # Fine puffs would stray from the heap.
        middle = float(blend(place * 2 - 1, summit + (place - 0.5) * 0.4 * puff_scale, gathering))
        radius = (LEAST_PUFF_RADIUS + bulk * bulk * PUFF_RADIUS_SPREAD) * (1.2 - abs(middle) * 0.65)
        radius *= puff_scale
        life = (np.arange(frames) / frames + index * GOLDEN_FRACTION) % 1 if frames > 1 else [0.5]
        for picture, age in zip(step, life, strict=True):
            own = radius * min(age * (1 - age) * PUFF_FULLNESS + 0.01, 1)
            centre = middle + (age - 0.5) * PUFF_DRIFT * puff_scale
            near = np.flatnonzero(np.abs(across[0] - centre) < own * PUFF_ASPECT)
            # Each pixel's place in the puff's unit circle.
            right = (across[:, near] - centre) / own / PUFF_ASPECT
            up = (above[:, near] - level * heap - radius * 0.3) / own
            lift = min(level * 6 + bulk * 0.8 - 1.2, 0.45) - (middle - summit > 0.12) * SHADED_SIDE
            up = np.where(above[:, near] < 0, up + above[:, near] / own * FLATTENING, up)
            reach = np.clip(1 + billows[:, near] / radius, DEEPEST_CUSP, 1)
            lit = _puff_steps(right, up, reach, lift)
            picture[:, near] = np.where(right * right + up * up < reach, lit, picture[:, near])
    return x, y, step


def _puff_steps(right: Floats, up: Floats, reach: Floats, lift: float) -> Integers:
    """`lift` is less than 0 for the lowest puffs, which are in shade."""
    in_highlight = np.square(right + 0.3) + np.square(up - 0.4) < reach  # to the upper left
    light = np.where(in_highlight, PUFF_STEP + HIGHLIGHT_STEPS, PUFF_STEP) + lift
    return (light + np.minimum(up + 0.1, 0) * UNDERSIDE_STEPS).astype(int).clip(0, STEPS - 1)
