"""The moving surface of water, as a seamless loop.

It starts from the reflection, displaced by ripples. Over that go shallows, glints, the foam along
the shore, rapids and falls. Each row is cut into dashes, and each dash has a hashed random value
and phase, so that the water moves by colour cycling. Steps run from 0, dark, to 5, light.
"""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, clamp, sine, smoothstep
from seedscape.basics.colour import mixed
from seedscape.basics.looks import WATER
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.growth.land.grids import softened
from seedscape.growth.sites.climate import stain_of
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.duckweed import duckweed
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.ice import frozen
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.open_sea import SEA, swell_light
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

SHALLOW = PixelMaterial(
    mixed(WATER.shallow, "#94e8ec", 0.7), shadow=mixed(WATER.deep, "#348cdc", 0.7)
)
COLD_SHALLOW = PixelMaterial("#b8e0f0", shadow="#2c6ca4")
CHURNED, BANK = PixelMaterial(WATER.churned), PixelMaterial(WATER.abyss)
PEATY_SHALLOW, PEATY_BANK = PixelMaterial("#b4e0b4", shadow="#2c7c6c"), PixelMaterial("#1c4c48")
# A ramp goes lighter than its own colour, so foam's starts short of white.
FOAM = PixelMaterial(mixed(WATER.foam, WATER.churned, 0.33))
NOISE_SIZE = 1.6  # metres across a patch of the noise, -1..1, that roughens every edge

# Each of these is a size at the horizon, and how much is added by the picture's bottom edge.
DASH_LENGTH = (0.014, 0.06)  # in focal lengths
RIPPLE_SIDEWAYS = (0.7, 2.2)  # pixels by which a row of the reflection swings to either side
RIPPLE_VERTICAL = (1, 3)  # pixels over which its dashes are scattered up and down
RUFFLED_ABOVE = (0.06, 0.55)  # of the noise of gusts
GUSTS, GUST_ROWS = 4, 56  # how many lie across the picture, and down it from the horizon
RIPPLE_FOCAL = 420  # the focal length at which those two hold; they scale with it
RIPPLE_ROW_PHASE = 67.0  # degrees between one row's swing and the next's
RIPPLE_BOB = 0.15  # how much of its vertical scatter a dash moves through in the loop
THICKER_DASHES_EVERY = 720  # pixels of the picture's height

# The bed shows for so many metres from a narrow water's shore, and from an open sea's. Water is
# open where so much of all that lies within these metres is wet.
SHALLOWS, OPENNESS, OPEN_WITHIN = (1.3, 10.0), (0.22, 0.5), 12
INLET = 0.7  # how open the least of the sea counts as
BANK_HEIGHT = 0.16  # metres of a far bank's dark reflection
# Breakers roll in over the shallows: how many at once, and how thick, as a fraction of their gap.
BREAKERS, BREAKER_THICKNESS, BREAKER_BENDS = 2.6, 0.2, 14.0  # the last is in metres
LACE_SIZE, LACE_REACH, LACE_WIDTH = 0.9, 3.2, 0.06  # metres; of a breaker's thickness; of the noise
CURRENTS = 0.14  # the light that the sea gains and loses in broad patches
# A dash glints if its random value is over this. Lower it for more glints.
GLINT_THRESHOLD = 0.975
# The fraction of its dash that a glint covers, and how far that swells and shrinks.
GLINT_LENGTH, GLINT_PULSE = 0.45, 0.5
# Surf spreads so many metres down the picture, and pixels at most, from what is within this
# multiple of its own depth.
SURF_HEIGHT, TALLEST_SURF, SURF_REACH = 0.35, 5, 1.3

# The turbulence, 0..1, above which water is rapids, and above which it is a fall.
RAPIDS_TURBULENCE, FALL_TURBULENCE = 0.05, 0.6
RAPIDS_FADE = (70, 35)  # metres
# The whiteness above which either is foam. Lower it for whiter water.
FOAM_WHITENESS = 0.45
# A cascade is a stair of ledges, each so many metres wide and tall, and whitest at its foot.
LEDGE_WIDTH, LEDGE_HEIGHT, STREAK_WIDTH = 1.3, 0.8, 0.1


def water_frames(
    layer: BackdropLayer, maps: GroundMaps, reflection: Integers, frames: int
) -> Integers:
    """The layer's shades, with its water painted, as (frames, rows, columns)."""
    water, shades = WaterPixels(layer, maps), np.repeat(layer.buffer.shade[None], frames, 0)
    for frame, picture in enumerate(shades):
        time = frame / frames
        wave = sine((water.dash_phase + time) * 360)
        shade = water.rippled(reflection, time, wave)
        shade = water.with_sheen(shade, wave)
        shade = water.with_swell(shade, time)
        shade = water.with_shallows(shade)
        shade = water.with_glints(shade, wave)
        shade = water.with_surf(shade, time, wave)
        shade = water.with_rapids(shade, wave)
        shade = water.with_cascades(shade, time)
        picture[water.y, water.x] = water.with_banks(shade)
    if layer.view.site.ice.any():
        is_ice, ice = frozen(layer, maps, water.offshore, water.gusts, water.is_bank, reflection)
        shades[:, water.y[is_ice], water.x[is_ice]] = ice[is_ice]
    if stain_of(layer.view.site.recipe):
        is_weed, weed = duckweed(layer, maps, water.y, water.x)
        shades[:, water.y[is_weed], water.x[is_weed]] = weed[is_weed]
    return shades


def _stained(clear: PixelMaterial, peaty: PixelMaterial, site: GrownSite) -> PixelMaterial:
    if not (stain := stain_of(site.recipe)):
        return clear
    shadow = clear.shadow and mixed(clear.shadow, peaty.shadow, stain)
    return PixelMaterial(mixed(clear.colour, peaty.colour, stain), shadow=shadow)


class WaterPixels:
    """What is the same in every frame, with one entry for each pixel of water.

    In the methods, `time` runs from 0 to 1 over the loop, and `wave` is each dash's sine of it.
    """

    def __init__(self, layer: BackdropLayer, maps: GroundMaps) -> None:
        self.view = view = layer.view
        self.ramps, site = layer.ramps, view.site
        self.y, self.x = np.nonzero(layer.is_water)
        column, depth = self.x + 0.5, layer.buffer.depth[self.y, self.x].astype(float)
        self.pixels_per_metre = view.focal / depth
        self.nearness = clamp((self.y - view.horizon) / (view.height - view.horizon + 1e-9))
        band = layer.haze_band(depth)
        shallow = COLD_SHALLOW if site.has_snow else _stained(SHALLOW, PEATY_SHALLOW, site)
        self.shallow_ramp, self.churned_ramp, self.foam_ramp = (
            layer.ramps.first_shades([material], 0, band) for material in (shallow, CHURNED, FOAM)
        )

        self.noise = view.sample(maps.noise(NOISE_SIZE), column, depth)
        self.lace = view.sample(maps.noise(LACE_SIZE), column, depth)
        rows = np.sqrt(self.nearness) * GUST_ROWS
        self.gusts = gradient_noise(61, column * GUSTS / view.width, rows, GUSTS)
        # Not mirrored past the edge, where it would draw a shore in the open sea.
        places = view.places(column, depth)
        offshore = site.past_edge(places) / 2 - view.sample(
            lambda places: site.at(site.shore, view.with_coves(places)), column, depth
        )
        self.openness: Floats = np.zeros(len(depth))
        if site.has_open_sea:
            wetness = softened(site.wet.astype(np.float32), OPEN_WITHIN / site.cell)
            self.openness = smoothstep(
                *OPENNESS, view.sample(partial(site.at, wetness), column, depth)
            )
        self.is_sea = view.sample(view.surface_height, column, depth) < site.sea_level + 0.05
        self.bends = view.sample(maps.noise(BREAKER_BENDS), column, depth)
        if site.has_open_sea and not site.towns:  # An inlet keeps the colour of the shallows.
            self.openness = np.maximum(self.openness, self.is_sea * INLET)
        # From 0 at the shore to 1 where the shallows end.
        self.offshore = np.abs(offshore) / blend(*SHALLOWS, self.openness) * (1 + self.bends * 0.35)
        # A fall belongs to its own layer. Those behind repeat the ground in front, but not that.
        turbulence = view.sample(view.site.waters.foam, column, depth)
        self.turbulence = np.where(depth > layer.near * 0.95, turbulence, 0)
        if view.is_tidied:  # Far off, white water would be a chequered patch.
            self.turbulence *= smoothstep(*RAPIDS_FADE, depth) * 0.6

        def is_under_land(metres: Floats) -> Flags:
            rows = np.ceil(self.pixels_per_metre * metres).astype(np.intp).clip(1, TALLEST_SURF)
            above = (self.y - rows).clip(0), self.x
            ratio = layer.buffer.depth[above] / depth
            return ~layer.is_water[above] & (ratio < SURF_REACH) & (ratio > 0.9)

        # Surf breaks at the foot of whatever stands out of the open sea.
        self.is_surf = is_under_land(SURF_HEIGHT * (1 + self.noise * 2)) & (self.openness > 0.5)
        self.is_surf &= not site.towns
        self.is_bank = is_under_land(BANK_HEIGHT * (1 + self.noise)) & (self.openness < 0.5)
        self.is_bank &= ~(self.is_sea & site.has_open_sea)
        self.is_bank &= self.turbulence < RAPIDS_TURBULENCE
        self.bank_ramp = layer.ramps.first_shades([_stained(BANK, PEATY_BANK, site)], 0, band)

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

    def with_sheen(self, shade: Integers, wave: Floats) -> Integers:
        """Wind ruffles it in level streaks that take the low sky's light, and most far off."""
        ruffle = self.gusts + (self.dash_random - 0.5 - self.from_dash_middle * 0.3) * 0.3
        ruffle += wave * 0.02 - self._by_nearness(RUFFLED_ABOVE)
        return np.where(ruffle > 0, self.shallow_ramp + to_steps(0.25 + ruffle * 0.7), shade)

    def with_swell(self, shade: Integers, time: float) -> Integers:
        """A harbour is calm, and so is an evening."""
        site = self.view.site
        if not site.has_open_sea or site.towns or self.ramps.hour != "noon":
            return shade
        light = swell_light(self.view, self.x, self.nearness, time) + self.bends * CURRENTS
        ramp = self.ramps.first_shade(SEA[site.has_snow], 0)
        return np.where(self.is_sea, ramp + to_steps(light), shade)

    def with_shallows(self, shade: Integers) -> Integers:
        """They break up into dashes as they deepen, and the reflection shows between those."""
        ragged = self.offshore + (self.dash_random - 0.5) * 0.12 + self.noise * 0.1
        palest = blend(0.55, 1, self.openness)
        is_shallow = ragged < blend(0.3, 0.8, self.openness) + self.dash_phase * 0.25
        return np.where(is_shallow, self.shallow_ramp + to_steps((1 - ragged) * palest), shade)

    def with_banks(self, shade: Integers) -> Integers:
        return np.where(self.is_bank, self.bank_ramp + 3, shade)

    def with_glints(self, shade: Integers, wave: Floats) -> Integers:
        """They gather where the noise is high, and flash at the top of their wave."""
        is_glint = self.dash_random + self.noise * 0.16 > GLINT_THRESHOLD
        is_glint &= self.from_dash_middle < GLINT_LENGTH + wave * GLINT_PULSE
        step = np.select([wave > 0.93, wave > 0.5], [4, 2], 1)
        return np.where(is_glint, self.foam_ramp + step, shade)

    def with_surf(self, shade: Integers, time: float, wave: Floats) -> Integers:
        """Foam on the sand, breakers that thicken toward it, and surf on rocks."""
        behind_crest = (
            self.offshore * BREAKERS + self.noise * 0.2 + self.dash_random * 0.04 + time
        ) % 1
        thickness = BREAKER_THICKNESS * (1.1 - self.offshore + self.noise * 0.5 - self.bends)
        is_foam = (behind_crest < thickness) & (self.offshore < 0.8)
        # Lace trails behind each: the lines where the noise crosses zero.
        is_lace = (behind_crest < thickness * LACE_REACH) & (np.abs(self.lace) < LACE_WIDTH)
        is_foam |= is_lace & (self.offshore < 0.6)
        is_foam |= self.offshore < 0.035 + self.noise * 0.05 + wave * 0.012
        is_foam = (is_foam & (self.openness > 0.85 + self.noise * 0.3)) | (
            self.is_surf & (wave > -0.8)
        )
        return np.where(is_foam, self.foam_ramp + 4, shade)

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

    def with_cascades(self, shade: Integers, time: float) -> Integers:
        """Upright streaks, down each of which a sawtooth of whiteness scrolls."""
        fall = np.flatnonzero(self.turbulence + self.noise * 0.3 > FALL_TURBULENCE)
        scale, x, y = self.pixels_per_metre[fall], self.x[fall] + 0.5, self.y[fall]
        streak = lattice(4, x // np.maximum(np.rint(scale * STREAK_WIDTH), 1))
        ledge = lattice(6, x // np.maximum(np.rint(scale * LEDGE_WIDTH), 3))
        period = np.maximum(np.rint(scale * LEDGE_HEIGHT), 4)
        whiteness = 0.1 + streak * 0.3 + (y / period + ledge + streak * 0.3 - time) % 1 * 0.62
        shade = shade.copy()
        shade[fall] = np.where(
            whiteness > FOAM_WHITENESS,
            self.foam_ramp[fall] + to_steps(whiteness),
            self.churned_ramp[fall] + np.where(whiteness > 0.33, 3, 2),
        )
        return shade

    def _by_nearness(self, size: tuple[float, float]) -> Floats:
        at_horizon, added = size
        return at_horizon + self.nearness * added
