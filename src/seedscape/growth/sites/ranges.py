"""The mountains on a site's horizon: ridged noise, in ranges. Lengths are in sizes of the site."""

import numpy as np

from seedscape.basics.arrays import Floats, blend, rotated_y, smoothstep, unit
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.climate import is_swampy
from seedscape.growth.sites.ruling_peak import peak_heights
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views

RISE = (1.0, 4.2)  # the distances from the site's edge over which they come in
PEAK_RISE = (1.0, 2.2)  # and their ruling peak
PEAK_WAVES, RANGE_WAVES, HEIGHT, LOWEST_RANGE = 0.4, 0.22, 1.05, 0.3
ROUGHNESS = (0.4, 0.52)  # Each site's are somewhere between rolling and jagged.
LOW_RANGES = {"plain": 0.85, "marsh": 0.75, "dunes": 0.8}  # of that height, by land form
SWAMP_RANGES = 0.55  # likewise, round a swamp
# One massif closes the main view: this far off, this wide, and up to so many degrees aside.
MASSIF_DISTANCE, MASSIF_RADII, MASSIF_TURN = 4.4, (0.5, 1.9), 16
# Across the sea they rise from its floor, as capes and islands, and only where a range is highest.
ISLANDS_RISE, SEA_FLOOR = (3.0, 4.8), 0.36
# A desert's are cut into tables of this height, and this much of each step is a cliff.
MESA_DRYNESS, MESA_STEP, MESA_CLIFF = 0.8, 0.2, 0.65
SNOW_CAPS, COLD_SNOW_CAPS, NO_SNOW = 0.35, 0.2, 10  # the snow line on them, above the site's top


def mountain_heights(site: GrownSite, places: Floats, distance: Floats, at_sea: Floats) -> Floats:
    """Metres above the land under (n, 2) places, which lie at this `distance` from the edge."""
    size, recipe = float(far_corner(site.height, site.cell).max()), site.recipe
    chance, (x, y) = Stream(site.seed, "ranges"), places.T / size
    bulk = smoothstep(
        -0.45, 0.35, fractal(site.seed, "ranges", x * RANGE_WAVES, y * RANGE_WAVES, 2)
    )
    eye, target, _ = near_views(site)["scene"]
    way = rotated_y(unit((target - eye) * (1, 0, 1)), chance.between(-MASSIF_TURN, MASSIF_TURN))
    massif = eye[::2] / size + way[::2] * MASSIF_DISTANCE
    nearness = 1 - smoothstep(*MASSIF_RADII, np.sqrt(np.square(places / size - massif).sum(1)))
    bulk = np.maximum(bulk, nearness * (1 - at_sea))

    waves, roughness = (x * PEAK_WAVES, y * PEAK_WAVES), chance.between(*ROUGHNESS)
    ridges = fractal(site.seed, "peaks", *waves, 5, roughness=roughness, ridged=True) / 2 + 0.5
    # A power between two and three sharpens the crests and widens the valleys.
    peaks = ridges * ridges * blend(ridges, 1, 0.4) * blend(LOWEST_RANGE, 1, bulk)
    peaks *= HEIGHT * LOW_RANGES.get(recipe.land.seeded_form or "", 1)
    offshore = np.maximum(peaks * smoothstep(*ISLANDS_RISE, distance) - SEA_FLOOR, 0)
    heights = blend(peaks * smoothstep(*RISE, distance), offshore, at_sea)
    if not site.has_open_sea:  # The sea is its own subject.
        peak = peak_heights(site, places / size) * smoothstep(*PEAK_RISE, distance)
        heights = np.maximum(heights, peak)
    if recipe.ground.dryness > MESA_DRYNESS:
        tables, within = np.divmod(heights / MESA_STEP, 1)
        heights = (tables + blend(within, smoothstep(0.6, 0.85, within), MESA_CLIFF)) * MESA_STEP
    return heights * size * blend(1, SWAMP_RANGES, recipe.ground.murk)


def far_snow_height(site: GrownSite) -> float:
    """Metres above which they are white."""
    look, size = site.recipe.ground, float(far_corner(site.height, site.cell).max())
    caps = COLD_SNOW_CAPS if look.snow_line < 1 else SNOW_CAPS if look.snow else NO_SNOW
    if is_swampy(site.recipe):
        caps = NO_SNOW
    return min(float(site.height.max()) + caps * size, float(site.snow_height))
