"""Bare rock, from large to small: the faces of its pillars, the buttresses that roughen those, and
beds. Turf or snow caps each pillar.

Light runs from 0 to 1, so a sixth of it is one step on a ramp. Lengths are metres.
"""

from typing import Literal

import numpy as np
from scipy.ndimage import minimum_filter

from seedscape.basics.arrays import Flags, Floats, blend, interpolate, smoothstep
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.buttresses import BEDS, Wall
from seedscape.media.pixels.backdrops.ground_maps import GRASS, ROCK, SHADED_ROCK
from seedscape.media.pixels.backdrops.ground_materials import is_speck
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.peaks import flutes
from seedscape.media.pixels.backdrops.pillar_shapes import (
    FRONT,
    LIT,
    SAME_WALL,
    SIDE,
    Masses,
    is_crag,
)
from seedscape.media.pixels.backdrops.pillars import stand_pillars
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import to_steps

# The light of a pillar's lit face, front, side and what it shades: in the sun, and out of it.
FACE_LIGHTS = np.array([[0.74, 0.55, 0.6, 0.4], [0.62, 0.72, 0.56, 0.38]])
OVERSHADOWED, SHADE_BELOW = 3, -0.3  # A wall is out of the sun where its sunlight is below this.
ONE_LIGHT = (0.3, 0.4)  # A wall keeps it through a box of these heights of the picture.
# Less light than this part of the picture is a shard, if so little of a box round it is lit.
LEAST_LIT, LEAST_LIT_SHARE, SHARD_ROOM = 1 / 350, 0.25, (0.16, 0.16)
ROUNDING, FLUTING = 0.1, 0.09  # the light that varies across a pillar, and across upright flutes
# The shade round a nearer pillar: its width, in heights of the picture, and the light it takes.
NOOK_WIDTH, NOOK_DARKENING = 0.036, 0.2
FOOT_DARKENING, TONE_CONTRAST = 0.17, 0.08  # down a pillar, and among them
# The light that a buttress loses on its flank and in its crevice, and gains on its top.
FLANK_DARKENING, CREVICE_DARKENING, EDGE_LIGHT = 0.13, 0.17, 0.15
ROUGH_FACES = 0.75  # the fraction of buttresses that show, near by. The rest leave a calm face.
DETAIL_FADES, FAR_DETAIL = (200, 60), 0.6  # depths, and the fraction left beyond them
SEAMS_SHOWN, SEAM_DARKENING = 0.06, 0.15  # between beds: the fraction, and the light that they lose
BANDING = 0.13  # the light that varies among the beds of dry rock
TOP_DEPTH = 0.08  # of a tier
CAP_DEPTH, CAP_BULKS = 2.2, (0.6, 1.5)  # Each pillar's is between these multiples of it.
CRAG_SNOW, NO_CAP = 1.3, 1e-6  # multiples for a crag's. A cap's depth is a divisor, so is never 0.
CAP_LIMITS, LOBE_WIDTH = (0.02, 0.055), 0.022  # of the picture's height
WOODED = 0.55  # the fraction of caps that trees may stand on
HAZIEST = 2  # In a farther band, light and shade would merge.


def paint_cliffs(rock: GroundPixels) -> None:
    layer, maps = rock.layer, rock.maps
    is_rock = rock.plane(np.ones(len(rock.x), bool), False)
    sunlight = rock.blurred(rock.sample(maps.sunlight), *ONE_LIGHT)
    planes = stand_pillars(layer, is_rock, rock.plane(sunlight, 0))
    y, x = np.nonzero(is_rock | planes.is_covered)
    pixels, own = GroundPixels(layer, maps, x, y), Masses._make(each[y, x] for each in planes)

    face = np.where(own.is_covered, own.face, SIDE).astype(np.intp)
    face[own.is_overshadowed] = OVERSHADOWED
    # On dry land, a wall all in shade would seem to be of another stone.
    is_sunless = (own.sunlight < SHADE_BELOW) & (not maps.is_dry)
    light = FACE_LIGHTS[is_sunless * 1, face] + (own.random - 0.5) * TONE_CONTRAST
    light += (0.45 - np.minimum(own.fall, 1)) * FOOT_DARKENING + _roughness(pixels)
    light -= own.aside * ROUNDING + _is_in_nook(pixels) * NOOK_DARKENING
    light += flutes(own.random, x, y, pixels.view) * FLUTING
    is_lit = face <= np.where(is_sunless, LIT, FRONT)
    is_shard = is_speck(pixels, is_lit, LEAST_LIT)
    is_lit &= ~is_shard | (pixels.blurred(is_lit, *SHARD_ROOM) > LEAST_LIT_SHARE)
    material = np.where(is_lit, ROCK, SHADED_ROCK)

    own.under_top[~own.is_covered] = _under_the_rim(pixels)[~own.is_covered]
    down = own.under_top / _cap_rows(pixels, own)
    edges = pixels.view.band_edges[: HAZIEST + 1]
    band = interpolate(np.maximum(pixels.depth, layer.near), edges, np.arange(HAZIEST + 1.0))
    is_capped = pixels.site.has_snow or not maps.is_dry
    if is_capped:
        light -= (down < 1.25) * CREVICE_DARKENING
        cap_light = 0.72 - down * 0.35 + pixels.site.has_snow * 0.3 - (face > FRONT) * 0.2
        material, light = np.where(down < 1, GRASS, material), np.where(down < 1, cap_light, light)
    light += (own.is_covered & (own.under_top < 2.5) & (material != GRASS)) * EDGE_LIGHT
    first = layer.ramps.first_shades(maps.materials, material, band)
    layer.buffer.shade[y, x], layer.buffer.tag[y, x] = first + to_steps(light), EMPTY
    layer.is_cliff[y, x] = True
    layer.is_ledge[y, x] = is_capped & (np.abs(down - 0.4) < 0.15) & (np.abs(own.aside) < 0.6)
    layer.is_ledge[y, x] &= (own.random * 31 % 1 < WOODED) & (face != OVERSHADOWED) & own.is_covered


def _under_the_rim(pixels: GroundPixels) -> Floats:
    """Rows under the top of the land's own wall, which would be a bare slab between pillars."""
    depths, rows = pixels.layer.buffer.depth, np.arange(pixels.view.height)[:, None]
    is_rim = np.roll(depths, 1, 0) > depths * SAME_WALL
    rims = np.maximum.accumulate(np.where(is_rim & (rows > 0), rows, -np.inf))
    return np.asarray(pixels.y - rims[pixels.y, pixels.x])


def _roughness(pixels: GroundPixels) -> Floats:
    wall = Wall(pixels)
    own, detail = wall.buttresses(), blend(FAR_DETAIL, 1, smoothstep(*DETAIL_FADES, pixels.depth))
    shows = own.random * 17 % 1 < ROUGH_FACES * detail
    is_top = own.under_top < TOP_DEPTH * (1 - np.abs(own.aside))
    kinds = [
        own.is_overshadowed & shows,
        is_top & shows & (own.aside < 0) & (np.abs(own.slant) < 0.25),
        (own.aside > 0) & shows,
    ]
    light = np.select(kinds, [-CREVICE_DARKENING, EDGE_LIGHT, -FLANK_DARKENING], 0)
    is_seam = lattice(19, wall.bed, (own.random * 999).astype(np.intp)) < SEAMS_SHOWN * detail
    is_seam &= wall.under_seam * wall.tier_rows < BEDS
    banding = (lattice(21, wall.bed // 2) - 0.5) * BANDING * pixels.maps.is_dry * detail
    return light + banding - is_seam * SEAM_DARKENING


def _is_in_nook(pixels: GroundPixels) -> Flags:
    """Ambient occlusion, from the depths."""
    reach = round(pixels.view.height * NOOK_WIDTH) | 1
    mode: Literal["wrap", "nearest"] = "wrap" if pixels.view.tiles else "nearest"
    nearest = minimum_filter(pixels.plane(pixels.depth, np.inf), (3, reach), mode=mode)
    ratio = nearest[pixels.y, pixels.x] / pixels.depth
    return (ratio < 0.99) & (ratio > 1 / SAME_WALL)


def _cap_rows(pixels: GroundPixels, own: Masses) -> Floats:
    """It is thickest in the middle, as a top seen from a little above, and has a lobed hem."""
    view = pixels.view
    lobe, within = np.divmod(pixels.x / (view.height * LOBE_WIDTH), 1)
    hang = 0.8 + np.square(lattice(23, lobe.astype(np.intp))) * within * (1 - within) * 3.4
    rows = np.clip(CAP_DEPTH * view.focal / pixels.depth / view.height, *CAP_LIMITS) * view.height
    rows *= blend(*CAP_BULKS, own.random * 71 % 1)
    is_bare = is_crag(own.random) & own.is_covered
    rows *= np.where(is_bare, CRAG_SNOW if pixels.site.has_snow else NO_CAP, 1)
    return hang * rows * np.maximum(1 - np.square(own.aside * 1.15), 0.12)
