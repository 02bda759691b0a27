"""The moving surface of water, as a seamless loop.

It starts from the reflection, displaced by ripples. Over that go shallows, glints, the foam along
the shore, rapids and falls. Each row is cut into dashes, and each dash has a hashed random value
and phase, so that the water moves by colour cycling. Steps run from 0, dark, to 5, light.
"""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp, sine
from seedscape.basics.colour import mixed
from seedscape.basics.looks import WATER
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

SHALLOW, CHURNED = PixelMaterial(WATER.shallow), PixelMaterial(WATER.churned)
# A ramp goes lighter than its own colour, so foam's starts short of white.
FOAM = PixelMaterial(mixed(WATER.foam, WATER.churned, 0.33))
ICE = PixelMaterial(mixed(WATER.ice, "#7fa8e0", 0.55))  # darker than the snow round it
FROST_SIZE, CRACK_WIDTH = 12.0, 0.012  # metres across a patch of frost; in that noise's own range
NOISE_SIZE = 1.6  # metres across a patch of the noise, -1..1, that roughens every edge
OUTER_BED_SLOPE = 0.03  # past the site's edge

# Each of these is a size at the horizon, and how much is added by the picture's bottom edge.
DASH_LENGTH = (0.014, 0.06)  # in focal lengths
RIPPLE_SIDEWAYS = (0.7, 2.2)  # pixels by which a row of the reflection swings to either side
RIPPLE_VERTICAL = (2, 9)  # pixels over which its dashes are scattered up and down
RIPPLE_FOCAL = 420  # the focal length at which those two hold; they scale with it
RIPPLE_ROW_PHASE = 67.0  # degrees between one row's swing and the next's
RIPPLE_BOB = 0.15  # how much of its vertical scatter a dash moves through in the loop
THICKER_DASHES_EVERY = 720  # pixels of the picture's height

# Metres of water under which the bed shows, and under which it is a step lighter still.
SHALLOW_DEPTH, PALE_DEPTH = 0.2, 0.09
# A dash glints if its random value is over this. Lower it for more glints.
GLINT_THRESHOLD = 0.975
# The fraction of its dash that a glint covers, and how far that swells and shrinks.
GLINT_LENGTH, GLINT_PULSE = 0.45, 0.5
# Foam lines a shore where the water is less than so many pixels deep, give or take its lapping.
SHORE_FOAM_DEPTH, SHORE_FOAM_LAPPING = 0.45, 0.2
SHORE_FOAM_GAPS = -0.15  # There is none where the noise is below this. Raise it for more gaps.
# Surf spreads so many metres down the picture, and pixels at most, from what is within this
# multiple of its own depth.
SURF_HEIGHT, TALLEST_SURF, SURF_REACH = 0.35, 5, 1.3

# The turbulence, 0..1, above which water is rapids, and above which it is a fall.
RAPIDS_TURBULENCE, FALL_TURBULENCE = 0.05, 0.6
# The whiteness above which either is foam. Lower it for whiter water.
FOAM_WHITENESS = 0.45
FALL_STREAK_WIDTH = 0.09  # metres
STREAKS_TO_A_BAND = 6  # A fall is broken into upright bands, some whiter than others.
# The least metres that a streak falls in one loop, and how many more it may.
FALL_SPEED, FALL_SPEED_SPREAD = 2.2, 3


def water_frames(
    layer: BackdropLayer, maps: GroundMaps, reflection: Integers, frames: int
) -> Integers:
    """The layer's shades, with its water painted, as (frames, rows, columns)."""
    water, shades = WaterPixels(layer, maps), np.repeat(layer.buffer.shade[None], frames, 0)
    for frame, picture in enumerate(shades):
        time = frame / frames
        wave = sine((water.dash_phase + time) * 360)
        shade = water.rippled(reflection, time, wave)
        shade = water.with_shallows(shade)
        shade = water.with_glints(shade, wave)
        shade = water.with_shore_foam(shade, wave)
        shade = water.with_rapids(shade, wave)
        shade = water.with_falls(shade, time)
        picture[water.y, water.x] = water.with_ice(shade, reflection)
    return shades


class WaterPixels:
    """What is the same in every frame, with one entry for each pixel of water.

    In the methods, `time` runs from 0 to 1 over the loop, and `wave` is each dash's sine of it.
    """

    def __init__(self, layer: BackdropLayer, maps: GroundMaps) -> None:
        self.view = view = layer.view
        self.y, self.x = np.nonzero(layer.is_water)
        column, depth = self.x + 0.5, layer.buffer.depth[self.y, self.x].astype(float)
        self.pixels_per_metre = view.focal / depth
        self.nearness = clamp((self.y - view.horizon) / (view.height - view.horizon + 1e-9))
        band = layer.haze_band(depth)
        self.shallow_ramp, self.churned_ramp, self.foam_ramp = (
            layer.ramps.first_shades([material], 0, band) for material in (SHALLOW, CHURNED, FOAM)
        )

        self.noise = view.sample(maps.noise(NOISE_SIZE), column, depth)
        self.ice_ramp = layer.ramps.first_shades([ICE], 0, band) if view.site.ice.any() else 0
        self.frost = view.sample(maps.noise(FROST_SIZE), column, depth) + self.noise * 0.2
        self.is_ice = view.sample(view.site.ice, column, depth) + self.frost * 0.4 > 0.5
        self.is_ice &= view.site.ice.any()
        # Not mirrored past the edge, where it would draw a shore in the open sea.
        water_depth = view.sample(partial(view.site.at, view.site.depth), column, depth)
        beyond = view.site.past_edge(view.places(column, depth))
        self.water_depth = np.maximum(water_depth, 0) + beyond * OUTER_BED_SLOPE
        # A fall belongs to its own layer. Those behind repeat the ground in front, but not that.
        turbulence = view.sample(view.site.waters.foam, column, depth)
        self.turbulence = np.where(depth > layer.near * 0.95, turbulence, 0)

        # Surf breaks at the foot of whatever stands out of the open sea.
        reach = np.ceil(self.pixels_per_metre * SURF_HEIGHT * (1 + self.noise * 2)).astype(np.intp)
        above = (self.y - reach.clip(1, TALLEST_SURF)).clip(0), self.x
        self.is_surf = ~layer.is_water[above] & (layer.buffer.depth[above] < depth * SURF_REACH)
        self.is_surf &= (layer.buffer.depth[above] > depth * 0.9) & (
            self.water_depth > SHALLOW_DEPTH
        )
        self.is_surf &= view.site.has_open_sea and not view.site.towns

        # A whole number of dashes to each row, so that they tile.
        self.dash_row = self.y // (1 + view.height // THICKER_DASHES_EVERY)
        dash_length = view.focal * self._by_nearness(DASH_LENGTH)
        count = np.maximum(np.rint(view.width / dash_length), 1).astype(np.intp)
        along = column * count / view.width + lattice(1, self.dash_row)
        dash = along.astype(np.intp) % count
        self.dash_random = lattice(2, dash, self.dash_row)
        self.dash_phase = lattice(3, dash, self.dash_row)
        self.from_dash_middle = np.abs(along % 1 - 0.5) * 2  # 1 at its ends

    def rippled(self, reflection: Integers, time: float, wave: Floats) -> Integers:
        swing = sine(self.dash_row * RIPPLE_ROW_PHASE + time * 360)
        scatter = self.dash_random - 0.5 + wave * RIPPLE_BOB
        right, down = (
            np.rint(amount * self._by_nearness(size) * self.view.focal / RIPPLE_FOCAL).astype(int)
            for amount, size in ((swing, RIPPLE_SIDEWAYS), (scatter, RIPPLE_VERTICAL))
        )
        row = (self.y + down).clip(0, self.view.height - 1)
        column, width = self.x + right, self.view.width
        return reflection[row, column % width if self.view.tiles else column.clip(0, width - 1)]

    def with_shallows(self, shade: Integers) -> Integers:
        ragged_depth = self.water_depth + (self.dash_random - 0.5) * 0.14 + self.noise * 0.1
        step = np.where(self.water_depth + self.noise * 0.08 < PALE_DEPTH, 3, 2)
        return np.where(ragged_depth < SHALLOW_DEPTH, self.shallow_ramp + step, shade)

    def with_glints(self, shade: Integers, wave: Floats) -> Integers:
        """They gather where the noise is high, and flash at the top of their wave."""
        is_glint = self.dash_random + self.noise * 0.16 > GLINT_THRESHOLD
        is_glint &= self.from_dash_middle < GLINT_LENGTH + wave * GLINT_PULSE
        step = np.select([wave > 0.93, wave > 0.5], [4, 2], 1)
        return np.where(is_glint, self.foam_ramp + step, shade)

    def with_shore_foam(self, shade: Integers, wave: Floats) -> Integers:
        pixels_deep = self.water_depth * self.pixels_per_metre
        is_foam = pixels_deep < SHORE_FOAM_DEPTH + wave * SHORE_FOAM_LAPPING
        is_foam &= self.view.site.recipe.land.seeded_form != "marsh"  # No wave laps there.
        is_foam = (is_foam & (self.noise > SHORE_FOAM_GAPS)) | (self.is_surf & (wave > -0.8))
        return np.where(is_foam, self.foam_ramp + 3, shade)

    def with_rapids(self, shade: Integers, wave: Floats) -> Integers:
        """Patches of foam, whitest in the middle of each dash."""
        whiteness = (
            self.turbulence * 1.1
            + (1 - self.from_dash_middle) * 0.25
            + wave * 0.12
            + self.noise * 0.5
        )
        is_foam = (self.turbulence > RAPIDS_TURBULENCE) & (whiteness > FOAM_WHITENESS)
        return np.where(is_foam, self.foam_ramp + to_steps(whiteness), shade)

    def with_falls(self, shade: Integers, time: float) -> Integers:
        """Upright streaks, down each of which a sawtooth of whiteness scrolls."""
        fall = np.flatnonzero(self.turbulence > FALL_TURBULENCE)
        scale = self.pixels_per_metre[fall]
        streak = (self.x[fall] + 0.5) // np.maximum(np.rint(scale * FALL_STREAK_WIDTH), 1)
        streak_random, streak_phase = lattice(4, streak), lattice(5, streak)
        band_random = lattice(6, (streak + streak_phase * 3) // STREAKS_TO_A_BAND)
        period = scale * (FALL_SPEED + streak_random * FALL_SPEED_SPREAD)
        sawtooth = (self.y[fall] / period + streak_phase - time) % 1
        whiteness = 0.1 + streak_random * 0.25 + band_random * 0.38 + sawtooth * 0.4
        shade = shade.copy()
        shade[fall] = np.where(
            whiteness > FOAM_WHITENESS,
            self.foam_ramp[fall] + to_steps(whiteness),
            self.churned_ramp[fall] + np.where(whiteness > 0.33, 4, 3),
        )
        return shade

    def with_ice(self, shade: Integers, reflection: Integers) -> Integers:
        """Still: frosted along the shore, cracked, and a mirror only in a few clear streaks."""
        frost = self.frost + np.maximum(SHALLOW_DEPTH - self.water_depth, 0) * 3
        step = np.select(
            [np.abs(self.frost) < CRACK_WIDTH, frost > 0.3, frost > 0.05], [5, 4, 3], 2
        )
        is_clear = frost + self.dash_random * 0.5 < 0.04
        ice = np.where(is_clear, reflection[self.y, self.x], self.ice_ramp + step)
        return np.where(self.is_ice, ice, shade)

    def _by_nearness(self, size: tuple[float, float]) -> Floats:
        at_horizon, added = size
        return at_horizon + self.nearness * added
