"""The sky: a dithered gradient in flat bands, with stars and a moon by night.

Sizes and heights are in focal lengths, so they are about the same as angles in radians.
"""

import numpy as np
from scipy.ndimage import minimum_filter1d

from seedscape.basics.arrays import Bytes, Floats, Integers, blend
from seedscape.basics.chance import Stream, derive
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.basics.looks import HOURS
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.growth.land.drainage import beside
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.clouds import ARID_ABOVE, headroom, paint_clouds
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.palettes import fit_gradient
from seedscape.media.pixels.shading import STEPS

SKY_BANDS = 12
ZENITH_HEIGHT = 0.46  # above the horizon, where the gradient reaches its last colour
CHECKER_ROWS = 2.5  # of checkerboard between one band and the next
# A user's palette gives fewer colours, so an ordered dither this many bands tall joins them.
DITHER_BANDS = 1.5
DITHER = np.array([[0, 2, 0, 2], [3, 1, 3, 1], [0, 2, 0, 2], [3, 1, 3, 1]]) / 4

# At noon the seed picks the day: colours that the horizon, the middle and the zenith lean toward.
MOODS = (
    ("#dcecee", "#9fcbea", "#5d9edb"),  # fair
    ("#cfe9f5", "#6db4ee", "#2c6cd0"),  # clear and deep
    ("#fff1c4", "#a4dcd8", "#3f9cc8"),  # warm, toward turquoise
    ("#ffe2c8", "#c4c8ea", "#7590d8"),  # soft, toward lilac
    ("#fdeec8", "#b4d2e4", "#4f86c6"),  # with a golden haze
)
MOOD_STRENGTH = 0.7
# Over a swamp, the day leans so far toward these.
STEAMY, STEAM = ("#ffe898", "#c8e4c0", "#3c9cb8"), 0.85
FROSTY_AIR, DUSTY_AIR = ("#f3dfe6", 0.6), ("#fbe3bd", 0.65)
SEASON_AIR = {
    "spring": ("#e6f6e2", 0.4),
    "summer": ("#ffffff", 0.0),
    "autumn": ("#fbe8c4", 0.55),
    "winter": ("#d9dde6", 0.5),
}

STARS, LOWEST_STAR, BRIGHT_STARS = 0.004, 0.07, 0.06  # to a pixel; its height; the fraction
# The halo's radius is in the moon's.
MOON_HEIGHT, MOON_RADIUS, HALO_RADIUS, MOONLIGHT = 0.33, 0.034, 1.7, "#f4f1d8"


def sky_colours(view: SiteView, ramps: RampTable) -> Bytes:
    """Of its bands, from the horizon up."""
    light = HOURS[ramps.hour]
    horizon, middle, zenith = map(srgb, (light.horizon, light.middle, light.zenith))
    glow, strength = _air(view.site)
    strength *= 1 - light.darkness
    horizon, middle = (
        blend(horizon, srgb(glow), strength),
        blend(middle, srgb(glow), strength * 0.4),
    )
    if ramps.hour == "noon":
        mood = MOODS[int(Stream(view.site.seed, "mood").between(0, len(MOODS)))]
        murk = 0 if view.site.has_snow else view.site.recipe.ground.murk
        wanted = blend(np.array([*map(srgb, mood)]), np.array([*map(srgb, STEAMY)]), murk * STEAM)
        horizon, middle, zenith = blend(np.array([horizon, middle, zenith]), wanted, MOOD_STRENGTH)
    up = fractions_along(SKY_BANDS)[:, None] * 2
    colours = to_bytes(np.where(up < 1, blend(horizon, middle, up), blend(middle, zenith, up - 1)))
    return colours if ramps.palette is None else fit_gradient(colours, ramps.palette)


def paint_sky(view: SiteView, ramps: RampTable, frames: int, skyline: Integers) -> Integers:
    """(frames, rows, columns) shades. `skyline` is the land's top row in each column."""
    light, buffer, colours = HOURS[ramps.hour], view.framebuffer(), sky_colours(view, ramps)
    middle = colours[SKY_BANDS // 2] / 255
    y, x = np.arange(view.height)[:, None], np.arange(view.width)
    gradient_rows = view.focal * ZENITH_HEIGHT * headroom(view)
    band = np.maximum(view.horizon - y, 0) / gradient_rows * SKY_BANDS
    if ramps.palette is None:
        dither = (x + y) % 2 * SKY_BANDS * CHECKER_ROWS / gradient_rows
    else:
        dither = (DITHER[y % 4, x % 4] - 0.4) * DITHER_BANDS
    # Each band is a ramp of one colour.
    first = ramps.add(colours.repeat(STEPS, 0))
    buffer.shade[:] = first + (band + dither).clip(0, SKY_BANDS - 1).astype(np.int32) * STEPS
    shades = buffer.shade[None].repeat(frames, 0)
    if light.darkness == 1:
        _paint_stars(shades, view, ramps, middle)
    paint_clouds(shades, view, ramps, middle, skyline)
    if light.darkness == 1:
        _paint_moon(shades, view, ramps, middle, skyline)
    return shades


def _air(site: GrownSite) -> tuple[str, float]:
    """The colour that the low sky leans toward, and how far."""
    if site.has_snow:
        return FROSTY_AIR
    if site.recipe.ground.dryness > ARID_ABOVE:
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


def _paint_moon(
    shades: Integers, view: SiteView, ramps: RampTable, sky: Floats, skyline: Integers
) -> None:
    radius, chance = view.focal * MOON_RADIUS, Stream(view.site.seed, "moon")
    row = max(view.horizon - view.focal * MOON_HEIGHT, radius * 2)
    y, x = np.mgrid[: view.height, : view.width]
    # It moves aside to the nearest place where no peak hides it.
    is_hidden = minimum_filter1d(skyline, int(radius * 4) + 1, mode="constant") < row + radius * 2
    gaps = np.abs(x[0] - view.width * chance.between(0.25, 0.6))
    right, down = (x - (gaps + is_hidden * view.width).argmin()) / radius, (y - row) / radius
    distance, first = np.sqrt(right * right + down * down), _moonlit_ramp(ramps, sky)
    in_halo = distance < HALO_RADIUS - (x + y) % 2 * 0.3
    shades[:, in_halo] = first
    disc = distance < 1
    seas = gradient_noise(chance.state, right[disc] * 1.6, down[disc] * 1.6)
    shades[:, disc] = first + np.select([seas > 0.3, seas > 0.1], [3, 4], 5)
