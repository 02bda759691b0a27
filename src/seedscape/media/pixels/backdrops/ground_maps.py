"""The maps over a site that its ground is painted from: cover, sunlight, shadows and noise."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.ndimage import morphological_gradient, shift

from seedscape.basics.arrays import Floats, dot, unit, vectors
from seedscape.basics.colour import mixed
from seedscape.basics.noise import fractal
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.land.grids import blurred, gradients, sample, softened
from seedscape.growth.sites.climate import has_drifting_dunes, is_arid
from seedscape.growth.sites.cover import SEASON_TURN, ground_cover, ground_tones
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import TO_SUN

# Indices into `materials`. Those of the first line index `cover` too.
GRASS, ROCK, GRAVEL, MUD, SAND, SNOWFIELD = range(6)
DRY_GRASS, SHADED_ROCK = range(6, 8)
# What sand is mixed toward, and how far. Among grass, less warm light is thrown into its shade.
SUNNY_SAND, SHADED_SAND, SHADED_DAMP_SAND = ("#ffeab8", 0.5), ("#a85a30", 0.72), ("#a06c40", 0.7)
# Grey has no hue for a ramp to turn, so rock is mixed toward the sun's colour or the sky's.
SUNNY_ROCK, SKYLIT_ROCK = ("#f4d8b0", 0.28), ("#5068a4", 0.42)
GLOWING_ROCK = ("#8c4468", 0.46)  # On dry land, the ground throws warm light into its shade.
SUNNY_STRAW, SHADED_STRAW = ("#ffec98", 0.8), ("#845410", 0.6)
LYING_SNOW = PixelMaterial("#fbfcff", shadow="#7a9cd8")
SUNNY_WOODS, SHADED_WOODS = ("#489450", 0.75), ("#0c3048", 0.9)
SNOWY_WOODS = PixelMaterial("#a8c8d8", shadow="#0c3444")
FROSTED_GRAVEL = ("#a8b8e0", 0.6)
# Slopes are lit as if this many times as steep, or a meadow would be one flat colour.
SLOPE_EXAGGERATION = 1.7
SIDELIGHT_BLUR = 1  # cells
SCARP_WIDTH, SAND_EDGE = 14, 1.5  # metres
# One square of noise serves at every size: its cells to a side, and to one feature.
NOISE_CELLS, CELLS_TO_A_FEATURE = 192, 6

LEAST_CASTER_HEIGHT = 1.2  # metres
MOST_SHADOW_POINTS = 40  # of one asset
SHADOW_LENGTH = 0.8  # as a fraction of the true length
# How much light a crown stops, in leaf and bare.
LEAFY_OPACITY, BARE_OPACITY = 0.9, 0.4
SHADOW_BLUR = 2  # cells
LAND_SHADOW_LENGTH, SHADOW_RISES = 1.0, (6, 10, 15, 21, 28, 36, 46)  # The second are metres.


def woods_material(site: GrownSite) -> PixelMaterial:
    grass = site.recipe.ground.grass
    if site.has_snow:
        return SNOWY_WOODS
    return PixelMaterial(mixed(grass, *SUNNY_WOODS), shadow=mixed(grass, *SHADED_WOODS))


class GroundMaps:
    """Made once, and read by every layer."""

    def __init__(self, view: SiteView, shadow_casters: InstanceTable) -> None:
        site = view.site
        self._site, self._casters, self._sun = site, shadow_casters, view.camera.to_world(TO_SUN)
        cover = ground_cover(site, site.height.shape)
        # Where they meet, tussocks of grass stand in the sand.
        mingled = softened(cover.sand, SAND_EDGE / site.cell) - cover.sand
        mingled *= cover.grass + cover.sand
        self.cover = cover._replace(grass=cover.grass - mingled, sand=cover.sand + mingled)
        self.is_sandy = site.recipe.ground.bare > 0.5 or has_drifting_dunes(site.recipe)
        self.is_dry = is_arid(site.recipe)
        self.tones = ground_tones(site, site.height.shape)

        south, east = gradients(site.height, site.cell)
        normals = unit(vectors(-east * SLOPE_EXAGGERATION, 1.0, -south * SLOPE_EXAGGERATION))
        self.sunlight = dot(normals, self._sun) - self._sun[1]  # N·L, less that of level ground

        ahead_east, ahead_south = view.camera.facing
        rise = blurred(south * ahead_east - east * ahead_south, SIDELIGHT_BLUR)
        self.sidelight = rise / np.sqrt(1 + rise * rise)  # 1 where a face looks left, and -1 right

        reach = round(SCARP_WIDTH / site.cell) | 1
        self.local_relief = morphological_gradient(site.height, (reach, reach))

        colours = site.recipe.ground
        grass = PixelMaterial(colours.grass, (SEASON_TURN[site.season], 0))
        dry_grass = PixelMaterial(
            mixed(colours.dry_grass, *SUNNY_STRAW), shadow=mixed(colours.dry_grass, *SHADED_STRAW)
        )
        if site.has_snow:
            grass = dry_grass = LYING_SNOW
        rock = mixed(colours.rock, *SUNNY_ROCK)
        shaded_rock = mixed(colours.rock, *(GLOWING_ROCK if self.is_dry else SKYLIT_ROCK))
        gravel = mixed(colours.gravel, FROSTED_GRAVEL[0], FROSTED_GRAVEL[1] * site.has_snow)
        bare = map(PixelMaterial, (rock, gravel, colours.mud))
        shade = SHADED_SAND if self.is_dry else SHADED_DAMP_SAND
        sand = PixelMaterial(mixed(colours.sand, *SUNNY_SAND), shadow=mixed(colours.sand, *shade))
        self.materials = [grass, *bare, sand, LYING_SNOW, dry_grass, PixelMaterial(shaded_rock)]

        y, x = np.indices((NOISE_CELLS + 1, NOISE_CELLS + 1)) / CELLS_TO_A_FEATURE
        self._noise = fractal(site.seed, "brushwork", x, y, 2)

    def noise(self, size: float) -> Callable[[Floats], Floats]:
        """Noise of about -1..1 with features `size` metres across, in a mirrored repeat."""

        def at(places: Floats) -> Floats:
            cells = places * (CELLS_TO_A_FEATURE / size)
            mirrored = np.abs(cells % (NOISE_CELLS * 2) - NOISE_CELLS)
            return sample(self._noise, mirrored[..., 0], mirrored[..., 1])

        return at

    @cached_property
    def land_shadow(self) -> Floats:
        """Metres by which the land toward the sun rises over a ray to it (a horizon map)."""
        site, over = self._site, np.full(self._site.height.shape, -np.inf)
        toward = self._sun / self._sun[1] * LAND_SHADOW_LENGTH
        for rise in SHADOW_RISES:
            offset = np.rint(-toward[::-2] * rise / site.cell)
            over = np.maximum(over, shift(site.height, offset, order=0, mode="nearest") - rise)
        return over - site.height

    @cached_property
    def shadows(self) -> Floats:
        """How many crowns deep the shade is: points of each are cast down, counted and blurred."""
        site, sun = self._site, self._sun
        rows, columns = site.height.shape
        shaded_area = np.zeros(rows * columns)
        for asset, instances in self._casters.by_asset():
            clumps = asset.clumps.centre
            if len(clumps):
                points, opacity = clumps[:: len(clumps) // MOST_SHADOW_POINTS + 1], LEAFY_OPACITY
            else:
                points, opacity = asset.limbs.points[:MOST_SHADOW_POINTS, -1], BARE_OPACITY
            if asset.height < LEAST_CASTER_HEIGHT or not len(points):
                continue
            on_ground = (points - sun * (points[:, 1:2] / sun[1] * SHADOW_LENGTH))[:, ::2]
            places = instances.at[:, None, ::2] + on_ground * instances.scale[:, None, None]
            column, row = np.rint(places.reshape(-1, 2) / site.cell).astype(np.intp).T
            cells = row.clip(0, rows - 1) * columns + column.clip(0, columns - 1)
            area_of_a_point = asset.width * asset.width / len(points) * opacity
            shaded_area += np.bincount(cells, minlength=rows * columns) * area_of_a_point
        return blurred(shaded_area.reshape(rows, columns) / (site.cell * site.cell), SHADOW_BLUR)
