"""Bare rock: tiers of buttresses, each with a bright top, a lit face and a shaded side.

Light runs from 0 to 1, so a sixth of it is one step on a ramp. Lengths are metres.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, smoothstep
from seedscape.basics.noise import lattice
from seedscape.growth.sites.climate import DRIFTING_DRYNESS
from seedscape.growth.sites.cover import CLIFF_SLOPES
from seedscape.media.pixels.backdrops.ground_maps import (
    GRASS,
    ROCK,
    SHADED_ROCK,
    SNOWFIELD,
    GroundMaps,
)
from seedscape.media.pixels.backdrops.site_view import SiteMap, SiteView

SUNLIT, SHADED = 0.62, 0.49  # the light of a face
FAR_SHADED = 0.22  # Haze lightens a mountain's shade, so that starts darker.
SHADE_BELOW = -0.2  # A wall is in shade where its sunlight is below this.
# How far side light turns toward the median face, and what is then added to it.
MEDIAN_PULL, SIDELIGHT_BIAS = 0.85, SHADE_BELOW * 0.8
TALL_ROCK = (7, 16)  # the heights over which a low scarp becomes a tall face
SCARP_AS_CLIFF = 0.8  # how much a low scarp is drawn as a cliff, however gentle its slope
# Over these depths, buttresses fade. Far rock reads by its lit and shaded faces.
DETAIL_FADES, FAR_DETAIL = (300, 120), 0.45


BUTTRESS_WIDTHS, TIER_HEIGHT = (4.5, 8.0), 1.05  # on a scarp and on a tall face; over that width
LEAST_BUTTRESS, FEWEST_BUTTRESSES = 8, 9  # pixels; to the picture's height
# These are fractions of a buttress's usual width, or of a tier's height.
HALF_WIDTHS, TAPER, TOP_SLANT, SHOULDER = (0.34, 0.72), 0.1, 0.6, 0.7
TOP_DEPTH, CAST_SHADOW = 0.12, 0.16
# The light that a top adds, that a foot and a cast shadow lose, and that varies among buttresses.
TOP_LIGHT, FOOT_DARKENING, SHADOW_DARKENING, TONE_CONTRAST = 0.2, 0.15, 0.17, 0.1
# Seams between strata: how many to a tier, the fraction of them that show, and the light they lose.
SEAMS, SEAMS_SHOWN, SEAM_DARKENING = 7, 0.3, 0.15
MASS_SIZE, MASS_RELIEF = 4, 0.38  # in buttresses; the sunlight that its far side loses
BANDING, STAIN, STAIN_LENGTH = 0.13, 0.07, 0.8
TURFED = 0.3  # the fraction of tops that grass grows on, in a damp climate
STRATA_NOISE, STRATA_WAVINESS = 9, 0.9


class Buttresses(NamedTuple):
    """For each pixel, of the buttress that it shows."""

    random: Floats  # 0..1
    aside: Floats  # to the right of its front edge
    under_top: Floats
    is_overshadowed: Flags  # by one that stands before it


def rock_faces(
    view: SiteView, maps: GroundMaps, x: Integers, y: Integers, depth: Floats
) -> tuple[Integers, Floats]:
    """The material and the light of these pixels of rock."""
    site, pixel, under = view.site, depth / view.focal, view.sampler(x + 0.5, depth)

    def sample(source: SiteMap) -> Floats:
        return under(source, 0.0)

    nearness = smoothstep(*DETAIL_FADES, depth)
    detail = blend(FAR_DETAIL, 1, nearness)
    is_tall = sample(maps.local_relief) > np.mean(TALL_ROCK)
    is_scarp = ~is_tall & (depth < DETAIL_FADES[0])
    cliff = np.maximum(smoothstep(*CLIFF_SLOPES, sample(site.slope)), is_scarp * SCARP_AS_CLIFF)
    # A slope is lit from the side, since its form is lost with the sun behind the eye. The
    # light moves round toward the median face's, so that no flank is one flat tone.
    sidelight = sample(maps.sidelight)
    sidelight -= np.median(sidelight) * MEDIAN_PULL if len(x) else 0
    sunlight = blend(sidelight + SIDELIGHT_BIAS, sample(maps.sunlight), cliff * detail)

    # Buttresses are spaced across the picture, at sizes that are powers of two, so that they never
    # smear. Their tiers are level in the world, and so follow its perspective.
    metres = np.where(is_tall, BUTTRESS_WIDTHS[1], BUTTRESS_WIDTHS[0])
    true_size = np.ldexp(1.0, np.frexp(metres / pixel)[1] - 1)
    size = true_size.clip(LEAST_BUTTRESS, max(view.height // FEWEST_BUTTRESSES, LEAST_BUTTRESS))
    count = np.maximum(np.rint(view.width / size), 1).astype(np.intp)
    tier = metres * size / true_size * TIER_HEIGHT
    heights = view.eye[1] + (view.horizon - y) * pixel
    down = (sample(maps.noise(STRATA_NOISE)) * STRATA_WAVINESS - heights) / tier
    # Each bed of rock juts a little to one side.
    bed, under_seam = np.divmod(down * SEAMS, 1)
    jut = (lattice(18, bed.astype(np.intp)) - 0.5) * TAPER
    random, aside, under_top, is_overshadowed = _buttresses(
        (x + 0.5) * count / view.width + jut, down, count
    )

    # Far larger ones stand out of the wall, or it would be one even pattern.
    masses = np.maximum(count // MASS_SIZE, 1)
    mass = _buttresses((x + 0.5) * masses / view.width + jut / 2, down / MASS_SIZE / 2 + 50, masses)
    sunlight += np.where((mass.aside > 0.05) | mass.is_overshadowed, -MASS_RELIEF, MASS_RELIEF / 2)

    is_side, is_top = aside > 0, under_top < TOP_DEPTH * (1 - np.abs(aside))
    is_top &= nearness > 0
    is_turned = (is_side & ~is_top) | is_overshadowed
    is_in_shade = (
        sunlight + (random - 0.5 - is_turned * 0.3) * 0.35 * blend(0.15, 1, nearness) < SHADE_BELOW
    )
    is_shaded = is_in_shade | (is_turned & (nearness > 0.3))
    light = np.where(
        is_shaded,
        blend(FAR_SHADED, SHADED, smoothstep(*DETAIL_FADES, depth)),
        SUNLIT + sunlight * 0.2,
    )
    relief = (random - 0.5) * TONE_CONTRAST + is_top * TOP_LIGHT
    relief -= smoothstep(0.3, 1.3, under_top) * FOOT_DARKENING - FOOT_DARKENING / 2
    relief -= (is_overshadowed | (is_turned & is_in_shade)) * SHADOW_DARKENING
    is_seam = lattice(19, bed.astype(np.intp), (random * 999).astype(np.intp)) < SEAMS_SHOWN
    is_seam &= (under_seam * tier / SEAMS < pixel) & (size > LEAST_BUTTRESS) & ~is_top
    light += (relief - is_seam * SEAM_DARKENING) * blend(0.12, 1, nearness)

    # Whole beds are lighter or darker, and rain has left stains under the tops.
    light += (lattice(21, (bed // 2).astype(np.intp)) - 0.5) * BANDING * nearness
    streak = lattice(22, x // 2, (random * 999).astype(np.intp))
    light -= ((under_top < streak * streak * streak * STAIN_LENGTH) & ~is_top) * STAIN * nearness

    material = np.where(is_shaded, SHADED_ROCK, ROCK)
    if not site.has_snow and site.recipe.ground.dryness < DRIFTING_DRYNESS:
        tussock = lattice(23, x, (random * 999).astype(np.intp))
        is_turf = under_top < TOP_DEPTH * (1.5 - np.abs(aside) * 2 + tussock * tussock * 1.6)
        is_turf &= (random * 31 % 1 < TURFED) & (size > LEAST_BUTTRESS)
        material[is_turf], light[is_turf] = (
            GRASS,
            (0.4 + is_top * 0.2 - is_in_shade * 0.17)[is_turf],
        )
    if site.has_snow:  # It lies on their tops.
        material[is_top], light[is_top] = SNOWFIELD, np.where(is_shaded[is_top], 0.4, 1)
    return material, light


def _buttresses(across: Floats, down: Floats, count: Integers) -> Buttresses:
    """One stands in each cell of a jittered grid that is `count` wide. Lower ones are in front."""
    left, tier = np.floor(across - 0.5).astype(np.intp), np.floor(down).astype(np.intp)
    # Where there is none, the wall behind shows.
    random, aside, under_top = np.full((3, len(across)), [[0.5], [-0.1], [1.2]])
    front, shadow = np.full((2, len(across)), -np.inf)
    for above, right in np.ndindex(3, 2):
        row, column = tier - above, left + right
        own = lattice(10, column % count, row)
        # Further random values are taken from its later digits.
        place, rise, bulk, slant = (own * factor % 1 for factor in (7, 53, 379, 2711))
        top, offset = row + rise, across - column - blend(0.25, 0.75, place)
        half = blend(*HALF_WIDTHS, bulk) + (down - top - 1) * TAPER
        below = down - top - np.abs(offset * (slant - 0.5) * TOP_SLANT)
        below -= np.maximum(np.abs(offset) - half * 0.6, 0) * SHOULDER
        shows = (np.abs(offset) < half) & (below > 0) & (top > front)
        casts = (offset > 0) & (offset < half + CAST_SHADOW * np.minimum(below * 2, 1))
        shadow = np.where(casts & (below > 0), np.maximum(shadow, top), shadow)
        edge = offset - half * blend(0.1, 0.6, slant)
        for each, value in ((front, top), (random, own), (aside, edge), (under_top, below)):
            np.copyto(each, value, where=shows)
    return Buttresses(random, aside, under_top, shadow > front)
