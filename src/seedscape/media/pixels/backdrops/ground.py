"""A layer's ground: ray-cast from the height field a column at a time, then shaded (deferred).

Light runs from 0 to 1, so a sixth of it is one step on a ramp.
"""

import numpy as np
from scipy.ndimage import binary_opening, label

from seedscape.basics.arrays import Flags, Floats, Integers, blend, clamp, smoothstep
from seedscape.growth.land.grids import far_corner
from seedscape.media.pixels.backdrops.cliffs import TALL_ROCK, rock_faces
from seedscape.media.pixels.backdrops.daylight import in_foreground, under_cloud
from seedscape.media.pixels.backdrops.drifts import drift_light
from seedscape.media.pixels.backdrops.falls import is_behind_curtains
from seedscape.media.pixels.backdrops.ground_detail import (
    paint_grass,
    paint_gravel,
    paint_ripples,
    paint_stalks,
    paint_wildflowers,
)
from seedscape.media.pixels.backdrops.ground_maps import (
    DRY_GRASS,
    GRASS,
    GRAVEL,
    MUD,
    ROCK,
    SAND,
    SHADED_ROCK,
    SNOWFIELD,
    GroundMaps,
)
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.mountains import mountain_faces
from seedscape.media.pixels.backdrops.site_view import SiteMap, geometric_steps
from seedscape.media.pixels.camera import NEAR_CLIP
from seedscape.media.pixels.fragments import WATER
from seedscape.media.pixels.shading import to_steps

RAY_HALVINGS = 9  # A column is sampled at 2 ** RAY_HALVINGS depths.
APRON_START = 0.07  # Rays start at this fraction of the depth of their layer's front edge.
SEA_REACH = 12  # Over a sea, they run on this many times as far as the site does.

# Metres across a patch of noise. The last is only for the seam of a picture that tiles.
FINE_NOISE, BROAD_NOISE, SEAM_NOISE = 1.1, 4.5, 14
FLOWER_NOISE = 3.1
GRASS_EDGE_NOISE, TUSSOCKS = 0.45, 7  # how ragged the edges of grass are; and more, against sand
OUTCROP_NOISE, OUTCROP_GAPS = 11, 7  # metres across a gap in a low scarp; how sharp its edges are
NEAR_ROCK_DEPTHS, NEAR_ROCK_SLOPE = (40, 25), 1.3
LUSH_SLOPES = (0.25, 0.5)  # Patches of dry grass or of green would be drawn out into smears there.
TURF_SHADOW, TURF_DARKENING = 0.5, 0.2  # the metres of rock that the grass above it shades
DRY_ABOVE = 0.55  # Grass is dry where its dryness is over this.
HAZE_EDGE_NOISE = 0.2  # how ragged the edges of haze bands are, as a fraction of their depth
HAZIEST_ROCK, MOUNTAIN_BAND = 3, 2  # In a farther band, its light and shade would merge.
DRIFT_CLEARNESS = 1  # Sand and snow have so many bands less of haze, which would turn them grey.

LEVEL_LIGHT, TRODDEN_LIGHT = 0.6, 0.16  # of level ground in the sun; what dry earth has more
LEAST_LIGHT, LEAST_DRIFT_LIGHT, MOST_LIGHT = 0.2, 0.17, 0.82
LEAST_DIM_LIGHT = 0.36  # Any darker, bare or shaded ground would be a hole in the picture.
SLOPE_CONTRAST = 0.3  # between slopes that face the sun and those that do not
SIDELIT_DEPTHS, SIDELIGHT = (40, 160), 0.3  # Far slopes are lit from the side too, as rock is.
GRASS_MOTTLING, BARE_MOTTLING = 1.3, 2.2  # how strongly noise shows
USUAL_GRASS_TONE = 0.57  # Where the site's map of tones is at this, grass is no lighter or darker.
# How many crowns deep shade must be to show: on grass, and on sand or snow, where one would blot.
SHADOW_THRESHOLD, WOOD_THRESHOLD = 0.42, 1.3
SHADOW_DARKENING, OVERCAST_SHADOW_DARKENING = 0.24, 0.1
FOREGROUND_LUSHNESS = 0.6  # Grass stands taller there.
LEE_OF_GRASS = 0.36  # A slope is in shade if it faces this far to the right.
MOUNTAIN_FOOT, MOUNTAIN_SLOPE = 0.2, 0.65  # Bare ground is one if it is so high, or so steep.
STEEP_LEDGE, THINNEST_LEDGE = 0.45, 0.014  # its slope; of the picture's height
PATCHY_BEYOND = 140  # metres
LEAST_PATCH = 1 / 900  # of the picture; less rock in grass, or grass in rock, would be a blot
STRAW_DARKENING = 0.1
WET_ROCK = 0.62  # of its light, behind a waterfall
# A bank is wet within this many metres of a shore, and dries between these heights over the water.
WET_REACH, WET_HEIGHTS, WET_DARKENING = 1.5, (0.04, 0.14), 0.2
# Ground is darker just above a crest that is nearer than this fraction of its own depth.
CREST_DEPTH_RATIO, CREST_DARKENING = 0.72, 0.15
NEAREST_CREST = 18  # metres; a nearer one is a mere bump, and its shadow a stray line
SMOOTH_BEYOND = 260  # metres; farther ground is less mottled


def paint_ground(layer: BackdropLayer, maps: GroundMaps) -> None:
    """Water is only tagged here. It is painted last, when there is something to reflect."""
    view, buffer = layer.view, layer.buffer
    _cast_rays(layer)
    y, x = np.nonzero(buffer.depth < np.inf)
    depth = buffer.depth[y, x].astype(float)
    is_wet = view.sample(view.site.depth, x + 0.5, depth) > 0
    is_wet |= view.sample(view.surface_height, x + 0.5, depth) <= view.site.sea_level
    is_wet_rock = is_behind_curtains(layer, x, y, depth, is_wet)
    is_wet &= ~is_wet_rock
    buffer.tag[y[is_wet], x[is_wet]], buffer.shade[y[is_wet], x[is_wet]] = WATER, 0
    if not is_wet.all():
        GroundPixels(layer, maps, x[~is_wet], y[~is_wet]).paint(is_wet_rock[~is_wet])


def _cast_rays(layer: BackdropLayer) -> None:
    """Fills the z-buffer: a pixel takes the first depth at which the skyline so far covers it."""
    view, site = layer.view, layer.view.site
    reach = far_corner(site.height, site.cell).sum()
    if site.sea_level > -np.inf:
        reach *= SEA_REACH
    near = max(layer.near * APRON_START, NEAR_CLIP)
    depths = geometric_steps(near, max(min(layer.far, reach), near * 1.01), RAY_HALVINGS)
    columns = np.arange(view.width)[:, None] + 0.5
    rows = np.maximum(view.surface_row(columns, depths[None]), layer.apron_top(columns, depths))
    skyline = np.minimum.accumulate(rows, 1)
    tops = np.ceil(skyline[:, -1] - 0.5).clip(0, view.height).astype(int)
    for x, top in enumerate(tops.tolist()):
        y = np.arange(top, view.height)
        hit = np.searchsorted(-skyline[x], -(y + 0.5))
        before = np.maximum(hit - 1, 0)
        fraction = (rows[x, before] - y - 0.5) / np.maximum(rows[x, before] - rows[x, hit], 1e-9)
        layer.buffer.depth[y, x] = blend(depths[before], depths[hit], clamp(fraction))


class GroundPixels:
    """A layer's pixels of dry ground, with one entry for each."""

    def __init__(self, layer: BackdropLayer, maps: GroundMaps, x: Integers, y: Integers) -> None:
        self.layer, self.view, self.maps, self.x, self.y = layer, layer.view, maps, x, y
        self.depth = layer.buffer.depth[y, x].astype(float)
        self._under = self.view.sampler(x + 0.5, self.depth)
        self.fine = self._sample(maps.noise(FINE_NOISE))
        self.broad = self._sample(maps.noise(BROAD_NOISE))
        self.sidelight = self._sample(maps.sidelight)
        fray = self.broad * 0.08 + self.fine * 0.07
        self.is_foreground = in_foreground(self.view, maps, x + 0.5, y + 0.5, self.depth, fray)
        self.is_clouded = under_cloud(self.view, maps, x + 0.5, self.depth, fray / 2)

    def paint(self, is_wet_rock: Flags) -> None:
        layer, x, y, depth = self.layer, self.x, self.y, self.depth
        material = np.where(is_wet_rock, ROCK, self._materials())
        is_trodden = material == MUD
        if self.view.site.has_snow and not self.view.site.towns:
            material[is_trodden] = SNOWFIELD
        elif self.maps.is_sandy and not self.view.site.towns:
            material[is_trodden & (self._sample(self.view.site.shore) > WET_REACH * 3)] = SAND
        grass = (material == GRASS) | (material == DRY_GRASS)
        rock, gravel, sand = material == ROCK, material == GRAVEL, material == SAND
        drift = sand | (material == SNOWFIELD) | (grass & self.view.site.has_snow)

        light = self._light(grass) + is_trodden * TRODDEN_LIGHT
        light[drift] = drift_light(self.view, self.maps, x[drift], y[drift], depth[drift])
        light -= self._darkening(drift) + (is_trodden & drift) * TRODDEN_LIGHT
        material[rock], light[rock] = rock_faces(
            self.view, self.maps, x[rock], y[rock], depth[rock]
        )
        light[rock] -= self._is_under(grass, rock) * TURF_DARKENING
        high = self._is_mountain(rock | drift)
        if high.any():
            faces = mountain_faces(self.view, x[high], y[high], depth[high], self.sidelight[high])
            is_snow, in_shade, light[high] = faces
            material[high] = np.select([is_snow, in_shade], [SNOWFIELD, SHADED_ROCK], ROCK)
            rock, drift = rock | high, drift & ~high
        material[is_wet_rock], light[is_wet_rock] = SHADED_ROCK, light[is_wet_rock] * WET_ROCK

        layer.is_cliff[y, x] = rock
        is_lee = self.sidelight < -LEE_OF_GRASS - self.fine * 0.1
        is_shaded = self.is_foreground | ~rock & (self.is_clouded | is_lee)
        is_shaded &= ~drift & (material != SHADED_ROCK)  # Their ramps have their own shade.
        is_straw = is_shaded & (material == DRY_GRASS)  # A shaded ramp of it would be mud.
        light, is_shaded = light - is_straw * STRAW_DARKENING, is_shaded & ~is_straw
        least = np.select(
            [drift, rock, (material == GRASS) & ~is_shaded],
            [LEAST_DRIFT_LIGHT, 0, LEAST_LIGHT],
            LEAST_DIM_LIGHT,
        )
        light = clamp(light, least, np.where(drift | (material == SNOWFIELD), 1, MOST_LIGHT))
        band = layer.haze_band(depth * (1 + self.broad * HAZE_EDGE_NOISE))
        band = np.where(rock, np.minimum(band, HAZIEST_ROCK), band)
        band = np.where(high, MOUNTAIN_BAND - (material == SNOWFIELD), band)
        band = np.where(drift, np.maximum(band - DRIFT_CLEARNESS, 0), band)
        first = layer.ramps.first_shades(self.maps.materials, material, band, is_shaded)
        layer.buffer.shade[y, x] = first + to_steps(light)

        paint_gravel(layer, x[gravel], y[gravel], depth[gravel], light[gravel], self.broad[gravel])
        paint_ripples(layer, x[drift], y[drift], depth[drift], self.broad[drift])
        if self.view.site.has_snow:
            paint_stalks(layer, x[grass], y[grass], depth[grass], (self.broad + self.fine)[grass])
        else:
            lushness = self.fine + self.is_foreground * FOREGROUND_LUSHNESS
            paint_grass(layer, x[grass], y[grass], depth[grass], lushness[grass])
            drifts = self._sample(self.maps.noise(FLOWER_NOISE))[grass]
            paint_wildflowers(layer, x[grass], y[grass], depth[grass], drifts)

    def _is_under(self, turf: Flags, rock: Flags) -> Flags:
        """For each pixel of rock: whether the turf that overhangs it is just above."""
        depths = np.full(self.layer.buffer.depth.shape, np.inf)
        depths[self.y[turf], self.x[turf]] = self.depth[turf]
        depth = self.depth[rock]
        reach = (TURF_SHADOW * (1 + self.fine[rock]) * self.view.focal / depth).astype(np.intp)
        return depths[np.maximum(self.y[rock] - reach, 0), self.x[rock]] < depth * 1.15

    def _materials(self) -> Integers:
        """The cover with the greatest weight, as in a splat map with hard edges."""
        jitter: Floats | float = 0.0
        if self.view.tiles:
            jitter = self._sample(self.maps.noise(SEAM_NOISE)) * 0.9 + self.broad * 0.5
        weights = np.stack([self._sample(cover, jitter) for cover in self.maps.cover])
        weights[GRASS] += self.fine * (GRASS_EDGE_NOISE + weights[SAND] * weights[GRASS] * TUSSOCKS)
        # Grass climbs a low scarp here and there, or that would look like a wall.
        gaps = clamp(self._sample(self.maps.noise(OUTCROP_NOISE)) * OUTCROP_GAPS)
        weights[ROCK] -= gaps * (1 - smoothstep(*TALL_ROCK, self._sample(self.maps.local_relief)))
        # Close by, only a true cliff has a face to show. A gentler slope would be a stain.
        slope = self._sample(self.view.site.slope)
        weights[ROCK] -= smoothstep(*NEAR_ROCK_DEPTHS, self.depth) * (slope < NEAR_ROCK_SLOPE) * 2
        material = weights.argmax(0)
        material[self._is_speck(material == ROCK) & (self.depth < PATCHY_BEYOND)] = GRASS
        is_ledge = self._is_speck(material != ROCK) | self._is_sliver(material != ROCK)
        material[is_ledge & (slope > STEEP_LEDGE) & np.isin(material, (GRASS, SAND))] = ROCK
        dryness = self._sample(self.maps.tones.dryness) + self.broad * 0.45 + self.fine * 0.25
        usual = float(self.view.site.recipe.ground.dryness >= DRY_ABOVE)
        dryness = blend(dryness, usual, smoothstep(*LUSH_SLOPES, slope))
        material[(material == GRASS) & (dryness > DRY_ABOVE)] = DRY_GRASS
        return material

    def _is_mountain(self, is_bare: Flags) -> Flags:
        site = self.view.site
        if site.recipe.land.seeded_form != "mountains":
            return np.zeros(len(is_bare), bool)
        is_high = self._sample(site.height) > site.height.max() * MOUNTAIN_FOOT
        is_mountain = is_bare & (is_high | (self._sample(site.slope) > MOUNTAIN_SLOPE))
        is_far = self.depth > PATCHY_BEYOND / 2
        return is_mountain | is_far & (self._is_sliver(~is_mountain) | self._is_speck(~is_mountain))

    def _is_speck(self, is_kind: Flags) -> Flags:
        """Whether each is in a small patch of that kind."""
        plane = np.zeros(self.layer.buffer.depth.shape, bool)
        plane[self.y, self.x] = is_kind
        patches = label(plane)[0][self.y, self.x]
        return is_kind & (np.bincount(patches)[patches] < plane.size * LEAST_PATCH)

    def _is_sliver(self, is_kind: Flags) -> Flags:
        """Whether each is in a streak of that kind that is only a few rows tall."""
        plane = np.ones(self.layer.buffer.depth.shape, bool)
        plane[self.y, self.x] = is_kind
        rows = np.ones((round(self.view.height * THINNEST_LEDGE) + 1, 1), bool)
        return is_kind & ~binary_opening(plane, rows)[self.y, self.x]

    def _light(self, is_grass: Flags) -> Floats:
        maps, mottling = self.maps, np.where(is_grass, GRASS_MOTTLING, BARE_MOTTLING)
        light = LEVEL_LIGHT + self._sample(maps.sunlight) * SLOPE_CONTRAST
        light += np.maximum(self.sidelight, 0) * smoothstep(*SIDELIT_DEPTHS, self.depth) * SIDELIGHT
        mottling = np.where(self.depth > SMOOTH_BEYOND, np.minimum(mottling, 1), mottling)
        light += (self.broad * 0.1 + self.fine * 0.07) * mottling
        return light + np.where(is_grass, self._sample(maps.tones.light) - USUAL_GRASS_TONE, 0)

    def _darkening(self, is_drift: Flags) -> Floats:
        """Under trees, on wet banks, and behind crests."""
        site, maps = self.view.site, self.maps
        # Shadows fade out on an apron, since the trees that cast them are in a nearer layer.
        off_apron = smoothstep(0.7, 0.95, self.depth / max(self.layer.near, 1))
        is_shaded = self._sample(maps.shadows) * off_apron + self.fine * 0.4 > np.where(
            is_drift, WOOD_THRESHOLD, SHADOW_THRESHOLD
        )
        is_overcast = self.layer.ramps.hour == "overcast"
        darkening = is_shaded * (OVERCAST_SHADOW_DARKENING if is_overcast else SHADOW_DARKENING)

        wetness = smoothstep(WET_HEIGHTS[1], WET_HEIGHTS[0], -self._sample(site.depth))
        darkening += np.where(self._sample(site.shore) < WET_REACH, wetness * WET_DARKENING, 0)

        row_below = np.minimum(self.y + max(self.view.height // 120, 1), self.view.height - 1)
        depth_below = self.layer.buffer.depth[row_below, self.x]
        is_over_crest = (depth_below < self.depth * CREST_DEPTH_RATIO) & (
            depth_below > NEAREST_CREST
        )
        return darkening + (is_over_crest & ~is_drift) * CREST_DARKENING

    def _sample(self, source: SiteMap, jitter: Floats | float = 0.0) -> Floats:
        return self._under(source, jitter)
