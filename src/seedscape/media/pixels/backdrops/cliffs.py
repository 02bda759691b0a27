"""Bare rock: tiers of buttresses, each with a bright top, a lit face and a shaded side.

Light runs from 0 to 1, so a sixth of it is one step on a ramp. Lengths are metres.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, interpolate, smoothstep
from seedscape.basics.noise import lattice
from seedscape.growth.sites.climate import is_arid
from seedscape.growth.sites.cover import CLIFF_SLOPES
from seedscape.media.pixels.backdrops.buttresses import BEDS, LEAST_SIZE, WHOLE_WALL, Wall
from seedscape.media.pixels.backdrops.far_woods import tree_tops
from seedscape.media.pixels.backdrops.ground_maps import (
    GRASS,
    ROCK,
    SHADED_ROCK,
    SNOWFIELD,
)
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.peaks import ribs

SUNLIT, SHADED = 0.62, 0.56  # the light of a face
FAR_SHADED = 0.22  # Haze lightens a mountain's shade, so that starts darker.
SHADE_BELOW = -0.2  # A wall is in shade where its sunlight is below this.
# How far side light turns toward the median face, and what is then added to it.
MEDIAN_PULL, SIDELIGHT_BIAS = 0.85, SHADE_BELOW * 0.8
SCARP_AS_CLIFF = 0.8  # how much a low scarp is drawn as a cliff, however gentle its slope
# Over these depths, buttresses fade. Far rock reads by its lit and shaded faces.
DETAIL_FADES, FAR_DETAIL = (800, 300), 0.45
HAZIEST = 3  # In a farther band, light and shade would merge.
SAME_WALL = 0.3  # of the depth

TOP_DEPTH = 0.1  # of a tier's height
# The light that a top adds, that a foot and a cast shadow lose, and that varies among buttresses.
TOP_LIGHT, FOOT_DARKENING, SHADOW_DARKENING, TONE_CONTRAST = 0.14, 0.15, 0.17, 0.12
SEAMS_SHOWN, SEAM_DARKENING = 0.16, 0.15  # between beds: the fraction, and the light that they lose
MASS_RELIEF = 0.38  # the sunlight that the far side of a mass of buttresses loses
MASS_TONES, MASS_FADING = 0.16, 0.16  # the light that varies among masses, and down each one
BANDING, FLUTING = 0.14, 0.06  # the same among beds, and across upright flutes
LEVEL_TOP = 0.2  # Snow lies on one of less slant.
OVERGROWN, BUSH_DEPTH = 0.2, 0.3  # the fraction with bushes in a damp climate; of a tier's height


def rock_faces(pixels: GroundPixels) -> tuple[Integers, Floats, Floats]:
    """The material, the light and the band of haze of these pixels of rock."""
    site, x, depth, wall = pixels.site, pixels.x, pixels.depth, Wall(pixels)
    nearness = smoothstep(*DETAIL_FADES, depth)
    is_scarp = ~wall.is_tall & (depth < DETAIL_FADES[0])
    cliff = np.maximum(smoothstep(*CLIFF_SLOPES, pixels.slope), is_scarp * SCARP_AS_CLIFF)
    # A slope is lit from the side, since its form is lost with the sun behind the eye. The
    # light moves round toward the median face's, so that no flank is one flat tone.
    sidelight = pixels.sidelight - (np.median(pixels.sidelight) * MEDIAN_PULL if len(x) else 0)
    cliff *= blend(FAR_DETAIL, 1, nearness)
    sunlight = blend(sidelight + SIDELIGHT_BIAS, pixels.sample(pixels.maps.sunlight), cliff)
    sunlight = pixels.blurred(sunlight, *WHOLE_WALL)
    mass = wall.masses()
    sunlight += np.where((mass.aside > 0.05) | mass.is_overshadowed, -MASS_RELIEF, MASS_RELIEF / 2)

    random, offset, aside, under_top, slant, is_overshadowed = wall.buttresses()
    own, is_large = (random * 999).astype(np.intp), wall.size > LEAST_SIZE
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
    relief = (random - 0.5) * TONE_CONTRAST + is_top * np.where(is_in_shade, 0, TOP_LIGHT)
    relief -= smoothstep(0.3, 1.3, under_top) * FOOT_DARKENING - FOOT_DARKENING / 2
    relief -= (is_overshadowed | (is_turned & is_in_shade)) * SHADOW_DARKENING
    is_seam = (lattice(19, wall.bed, own) < SEAMS_SHOWN) & is_large & ~is_top
    is_seam &= wall.under_seam * wall.tier_rows < BEDS
    light += (relief - is_seam * SEAM_DARKENING) * blend(0.12, 1, nearness)

    # Each mass has its own tone, and darkens from its top down.
    light += (mass.random - 0.5) * MASS_TONES + (0.4 - np.minimum(mass.under_top, 1)) * MASS_FADING
    # Whole beds are lighter or darker, and upright flutes run through them.
    light += (lattice(21, wall.bed // 2) - 0.5) * BANDING * nearness
    light += ribs(x + random * pixels.view.width, pixels.y, pixels.view) * FLUTING * nearness

    material = np.where(is_shaded, SHADED_ROCK, ROCK)
    if site.has_snow:
        drip = np.square(lattice(23, x // 2, own))
        is_capped = under_top < TOP_DEPTH * (1.3 - np.abs(offset) * 2 + drip * 0.6)
        is_capped &= (np.abs(slant) < LEVEL_TOP) & is_large
        material[is_capped], light[is_capped] = (
            SNOWFIELD,
            (0.75 + is_top * 0.2 - is_in_shade * 0.35)[is_capped],
        )
    elif not is_arid(site.recipe):
        is_ledge = under_top < BUSH_DEPTH * (0.8 - np.abs(offset) * 1.5 + pixels.fine * 0.6)
        is_ledge &= (random * 31 % 1 < OVERGROWN) & is_large
        bushes = tree_tops(pixels.view, x, pixels.y, is_spire=False)
        is_bush = bushes.at_their_feet(pixels.plane(is_ledge, False))
        material[is_bush], light[is_bush] = (
            GRASS,
            (bushes.light * 0.9 - is_in_shade * 0.15)[is_bush],
        )
    return material, light, _haze(pixels, wall, offset, under_top)


def _haze(pixels: GroundPixels, wall: Wall, offset: Floats, under_top: Floats) -> Floats:
    """Each buttress has one, or its edges would lie across the rock like a veil."""
    view, depth = pixels.view, pixels.depth
    depths = pixels.plane(pixels.blurred(depth, *WHOLE_WALL), np.inf)
    y = (pixels.y - (under_top - 0.5) * wall.tier_rows).clip(0, view.height - 1).astype(np.intp)
    middle = depths[y, (pixels.x - offset * wall.size).astype(np.intp) % view.width]
    depth = np.where(np.abs(middle - depth) < depth * SAME_WALL, middle, depth)
    edges = view.band_edges[: HAZIEST + 1]
    return interpolate(np.maximum(depth, pixels.layer.near), edges, np.arange(HAZIEST + 1.0))
