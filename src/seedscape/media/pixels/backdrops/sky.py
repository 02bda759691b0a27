"""The sky: a dithered gradient in flat bands, and cumulus clouds made of heaped ellipses.

Sizes and heights are in focal lengths, so they are about the same as angles in radians.
"""

import numpy as np

from seedscape.basics.arrays import GOLDEN_FRACTION, Bytes, Floats, Integers, blend, midpoints
from seedscape.basics.chance import Stream, derive
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.basics.looks import HOURS
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.growth.land.drainage import beside
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.palettes import fit_gradient
from seedscape.media.pixels.shading import STEPS

SKY_BANDS = 12
ZENITH_HEIGHT = 0.46  # above the horizon, where the gradient reaches its last colour
CHECKER_ROWS = 2.5  # of checkerboard between one band and the next
# A user's palette gives fewer colours, so an ordered dither this many bands tall joins them.
DITHER_BANDS = 1.5
DITHER = np.array([[0, 2, 0, 2], [3, 1, 3, 1], [0, 2, 0, 2], [3, 1, 3, 1]]) / 4

# Clouds to a focal length of the picture's width.
CLOUD_COUNT, OVERCAST_CLOUD_COUNT = 5.5, 9
CLOUDINESS = (0.55, 1.3)  # what multiplies that from site to site; a desert has fewer still
ARID = 0.55  # of the ground's dryness
FROSTY_AIR, DUSTY_AIR = ("#f3dfe6", 0.6), ("#fbe3bd", 0.65)
SEASON_AIR = {
    "spring": ("#e6f6e2", 0.4),
    "summer": ("#ffffff", 0.0),
    "autumn": ("#fbe8c4", 0.55),
    "winter": ("#d9dde6", 0.5),
}
# The height of the farthest cloud's base, and how much higher the nearest one's is.
CLOUD_HEIGHT, NEAR_CLOUD_RISE = 0.1, 0.25
# The farthest cloud's half width, and how much more the nearest has. Each varies by a factor.
CLOUD_SIZE, NEAR_CLOUD_GROWTH, CLOUD_SIZE_FACTORS = 0.06, 0.115, (0.7, 1.25)
# The fraction of clouds that are far, and how opaque those are against the horizon's colour.
FAR_CLOUDS, FAR_CLOUD_OPACITY = 0.4, 0.7

PUFFS_TO_A_CLOUD = 44
# These are fractions of a cloud's half width.
HEAP_HEIGHT = 0.52
LEAST_PUFF_RADIUS, PUFF_RADIUS_SPREAD = 0.07, 0.19
BANK_HALF_WIDTH, BANK_HEIGHT = 1.22, 0.11  # of the long low mound that ties the puffs together
PUFF_ASPECT = 1.3  # width over height
# A puff's usual step, of 0 to 5, and the steps added in its highlight and lost on its underside.
PUFF_STEP, HIGHLIGHT_STEPS, UNDERSIDE_STEPS = 3.3, 1.6, 1.6
BANK_STEP = 2
# In a loop, each puff swells, drifts this far downwind, and fades, while its cloud stays.
PUFF_DRIFT, PUFF_FULLNESS = 0.16, 9  # With a lower fullness, it is at full size for less long.

STARS, LOWEST_STAR, BRIGHT_STARS = 0.004, 0.07, 0.06  # to a pixel; its height; the fraction
MOON_HEIGHT, MOON_RADIUS, HALO_RADIUS, MOONLIGHT = (
    0.33,
    0.034,
    1.7,
    "#f4f1d8",
)  # the halo is in radii


def paint_sky(view: SiteView, ramps: RampTable, frames: int) -> tuple[Integers, Bytes]:
    """(frames, rows, columns) shades, and the colours of its bands from the horizon up."""
    light, buffer = HOURS[ramps.hour], view.framebuffer()
    horizon, middle, zenith = map(srgb, (light.horizon, light.middle, light.zenith))
    glow, strength = _air(view.site)
    strength *= 1 - light.darkness
    horizon, middle = (
        blend(horizon, srgb(glow), strength),
        blend(middle, srgb(glow), strength * 0.4),
    )
    up = fractions_along(SKY_BANDS)[:, None] * 2
    colours = to_bytes(np.where(up < 1, blend(horizon, middle, up), blend(middle, zenith, up - 1)))

    y, x = np.arange(view.height)[:, None], np.arange(view.width)
    gradient_rows = view.focal * ZENITH_HEIGHT
    band = np.maximum(view.horizon - y, 0) / gradient_rows * SKY_BANDS
    if ramps.palette is None:
        dither = (x + y) % 2 * SKY_BANDS * CHECKER_ROWS / gradient_rows
    else:
        colours = fit_gradient(colours, ramps.palette)
        dither = (DITHER[y % 4, x % 4] - 0.4) * DITHER_BANDS
    # Each band is a ramp of one colour.
    first = ramps.add(colours.repeat(STEPS, 0))
    buffer.shade[:] = first + (band + dither).clip(0, SKY_BANDS - 1).astype(np.int32) * STEPS
    shades = buffer.shade[None].repeat(frames, 0)
    if light.darkness == 1:
        _paint_stars(shades, view, ramps, middle)
    _paint_clouds(shades, view, ramps)
    if light.darkness == 1:
        _paint_moon(shades, view, ramps, middle)
    return shades, colours


def _air(site: GrownSite) -> tuple[str, float]:
    """The colour that the low sky leans toward, and how far."""
    if site.has_snow:
        return FROSTY_AIR
    if site.recipe.ground.dryness > ARID:
        return DUSTY_AIR
    return SEASON_AIR[site.season]


def _moonlit_ramp(ramps: RampTable, sky: Floats) -> int:
    return ramps.add(
        to_bytes(blend(sky, srgb(MOONLIGHT), np.array([0.1, 0.25, 0.45, 0.7, 0.85, 1])[:, None]))
    )


def _paint_stars(shades: Integers, view: SiteView, ramps: RampTable, sky: Floats) -> None:
    """The brightest are small crosses."""
    y, x = np.arange(view.height)[:, None], np.arange(view.width)
    draw = lattice(derive(view.site.seed, "stars"), x, y) / STARS
    is_star = (draw < 1) & (y < view.horizon - LOWEST_STAR * view.focal)
    first, is_bright = _moonlit_ramp(ramps, sky), is_star & (draw < BRIGHT_STARS)
    shades[:, beside(is_bright)] = first + 2
    shades[:, is_star] = first + np.searchsorted([0.3, 0.6, 0.8, 0.93], 1 - draw[is_star]) + 1


def _paint_moon(shades: Integers, view: SiteView, ramps: RampTable, sky: Floats) -> None:
    radius, chance = view.focal * MOON_RADIUS, Stream(view.site.seed, "moon")
    row = max(view.horizon - view.focal * MOON_HEIGHT, radius * 2)
    y, x = np.mgrid[: view.height, : view.width]
    right, down = (x - view.width * chance.between(0.25, 0.6)) / radius, (y - row) / radius
    distance, first = np.sqrt(right * right + down * down), _moonlit_ramp(ramps, sky)
    in_halo = distance < HALO_RADIUS - (x + y) % 2 * 0.3
    shades[:, in_halo] = first
    disc = distance < 1
    seas = gradient_noise(chance.state, right[disc] * 1.6, down[disc] * 1.6)
    shades[:, disc] = first + np.select([seas > 0.3, seas > 0.1], [3, 4], 5)


def _paint_clouds(shades: Integers, view: SiteView, ramps: RampTable) -> None:
    """From far to near, with one in each of equal strips of the width (stratified sampling)."""
    light, chance = HOURS[ramps.hour], Stream(view.site.seed, "clouds")
    ramp = blend(srgb(light.cloud_shade), srgb(light.cloud_light), fractions_along(STEPS)[:, None])
    density = OVERCAST_CLOUD_COUNT if ramps.hour == "overcast" else CLOUD_COUNT
    density *= Stream(view.site.seed, "weather").between(*CLOUDINESS) * (
        1 - view.site.recipe.ground.bare * 0.6
    )
    count = max(round(view.width / view.focal * density), 1)
    strips = np.argsort(chance.uniform(count), kind="stable")
    columns: Floats = (strips + chance.uniform(count)) / count * view.width
    for column, nearness in zip(columns.tolist(), midpoints(count).tolist(), strict=True):
        opacity = FAR_CLOUD_OPACITY if nearness < FAR_CLOUDS else 1
        first = ramps.add(to_bytes(blend(srgb(light.horizon), ramp, opacity)))
        base_row = view.horizon - view.focal * (CLOUD_HEIGHT + nearness * NEAR_CLOUD_RISE)
        size = view.focal * (CLOUD_SIZE + nearness * nearness * NEAR_CLOUD_GROWTH)
        x, y, step = _cloud(size * chance.between(*CLOUD_SIZE_FACTORS), len(shades), chance)
        x, y = x + round(column), y + round(base_row)
        if view.tiles:
            x %= view.width
        is_within = (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
        for picture, own in zip(shades, step, strict=True):
            shown = (own != EMPTY) & is_within
            picture[y[shown], x[shown]] = first + own[shown]


def _cloud(size: float, frames: int, chance: Stream) -> tuple[Integers, Integers, Integers]:
    """Grids of x, y and each frame's steps, about the middle of its base, low puffs in front."""
    y, x = np.mgrid[-int(size * 1.3) - 1 : 1, -int(size * 1.5) : int(size * 1.5) + 1]
    across, above = x / size, -y / size
    in_bank = np.square(across / BANK_HALF_WIDTH) + np.square(above / BANK_HEIGHT - 0.3) < 1
    step = np.where(in_bank, BANK_STEP, EMPTY)[None].repeat(frames, 0)
    summit = chance.between(-0.35, 0.35)
    for index, (place, bulk) in enumerate(chance.uniform(PUFFS_TO_A_CLOUD, 2).tolist()):
        # Most puffs are low. Those spread over the whole base, and high ones gather at the summit.
        level = np.square(1 - index / PUFFS_TO_A_CLOUD)
        middle = blend(place * 2 - 1, summit + place * 0.4 - 0.2, level)
        radius = (LEAST_PUFF_RADIUS + bulk * bulk * PUFF_RADIUS_SPREAD) * (1.2 - abs(middle) * 0.65)
        life = (np.arange(frames) / frames + index * GOLDEN_FRACTION) % 1 if frames > 1 else [0.5]
        for picture, age in zip(step, life, strict=True):
            own = radius * min(age * (1 - age) * PUFF_FULLNESS + 0.01, 1)
            centre = middle + (age - 0.5) * PUFF_DRIFT
            near = np.flatnonzero(np.abs(across[0] - centre) < own * PUFF_ASPECT)
            # Each pixel's place in the puff's unit circle.
            right = (across[:, near] - centre) / own / PUFF_ASPECT
            up = (above[:, near] - level * HEAP_HEIGHT - radius * 0.3) / own
            lit = _puff_steps(right, up, min(level * 9 + bulk * 0.8 - 1.1, 0.6))
            picture[:, near] = np.where(right * right + up * up < 1, lit, picture[:, near])
    return x, y, step


def _puff_steps(right: Floats, up: Floats, lift: float) -> Integers:
    """`lift` is less than 0 for the lowest puffs, which are in shade."""
    in_highlight = np.square(right + 0.3) + np.square(up - 0.4) < 1  # to the upper left
    light = np.where(in_highlight, PUFF_STEP + HIGHLIGHT_STEPS, PUFF_STEP) + lift
    return (light + np.minimum(up + 0.1, 0) * UNDERSIDE_STEPS).astype(int).clip(1, STEPS - 1)
