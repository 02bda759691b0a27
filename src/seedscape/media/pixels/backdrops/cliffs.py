"""Bare rock: broad planes in warm light or cool shade, split by clefts and crossed by ledges.

Light runs from 0 to 1, so a sixth of it is one step on a ramp. Lengths are metres.
"""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, blend, smoothstep
from seedscape.basics.noise import lattice
from seedscape.growth.sites.cover import CLIFF_SLOPES
from seedscape.media.pixels.backdrops.ground_maps import (
    DRY_GRASS,
    ROCK,
    SHADED_ROCK,
    GroundMaps,
)
from seedscape.media.pixels.backdrops.site_view import SiteMap, SiteView

SUNLIT, SHADED = 0.62, 0.46  # the light of a face
FAR_SHADED = 0.22  # Haze lightens a mountain's shade, so that starts darker.
# A face is shaded where its sunlight, with what its buttress and its facet add, is below this.
SHADE_BELOW = -0.2
# How far side light turns toward the median face, and what is then added to it.
MEDIAN_PULL, SIDELIGHT_BIAS = 0.85, SHADE_BELOW * 0.8
# The light that is added by facing the sun, and that varies by facet and by bed of rock.
SUN_CONTRAST, FACET_CONTRAST, STRATA_CONTRAST = 0.24, 0.27, 0.11
# Buttresses are ridged noise on the map, which slides sideways with height so that they lean.
BUTTRESS_WIDTH, BUTTRESS_LEAN, BUTTRESS_RELIEF = 26, 0.3, 0.21
LEAST_BUTTRESS = 0.25  # the fraction of that relief on rock that is no cliff
TALL_ROCK = (7, 16)  # the heights over which a low scarp becomes a tall face
SCARP_AS_CLIFF = 0.8  # how much a low scarp is drawn as a cliff, however gentle its slope
# A facet's width on a scarp and on a tall face; its height over that; its pull on light or shade.
FACET_SIZES, FACET_TALLNESS, FACET_RELIEF = (2.2, 5.5), 2.6, 0.55
FEWEST_FACETS = 15  # However near, a facet is no wider than the picture's height over this.
LEAST_FACET_SIZE = 8  # pixels
CHIPPED_WITHIN, CHIP_CONTRAST = 85, 0.2
JOINT_WIDTH, JOINT_DARKENING = 1.0, 0.14  # pixels; light
JOINTED_BELOW = -0.2  # Only facets of a darker tone have joints.
# Over these depths, facets and ledges fade. Far rock reads by its lit and shaded faces.
DETAIL_FADES, FAR_DETAIL = (300, 120), 0.45
# A ledge is as thick as its noise is above a threshold, so it tapers to nothing at each end.
LEDGE_LENGTH, LEDGE_THRESHOLD, LEDGE_THICKNESS, STRATA_WAVINESS = 14, 0.17, 2.8, 1.0
STRATA_THICKNESS, LEDGE_LIGHT, OVERHANG_DARKENING = 3.4, 0.62, 0.17
THICKEST_LEDGE = 0.012  # of the picture's height
OVERHANG_DEPTH = 2.4  # A ledge and its shadow together are this many times as thick as it is.


def rock_faces(
    view: SiteView, maps: GroundMaps, x: Integers, y: Integers, depth: Floats
) -> tuple[Integers, Floats]:
    """The material and the light of these pixels of rock."""
    site, pixel = view.site, depth / view.focal
    heights = view.eye[1] + (view.horizon - y) * pixel

    def sample(source: SiteMap, aside: Floats | float = 0.0) -> Floats:
        return view.sample(source, x + 0.5 + aside / pixel, depth)

    lean = (heights - view.eye[1]) * BUTTRESS_LEAN
    left, right = (np.abs(sample(maps.noise(BUTTRESS_WIDTH), lean + way)) for way in (-0.5, 0.5))
    nearness = smoothstep(*DETAIL_FADES, depth)
    detail = blend(FAR_DETAIL, 1, nearness)
    tallness = smoothstep(*TALL_ROCK, sample(maps.local_relief))
    facet, is_joint = _facets(view, x, y, blend(*FACET_SIZES, tallness) / pixel)
    is_low = (tallness < 0.5) & (depth < DETAIL_FADES[0])
    cliff = np.maximum(smoothstep(*CLIFF_SLOPES, sample(site.slope)), is_low * SCARP_AS_CLIFF)
    # A mountain is lit from the side, since its form is lost with the sun behind the eye. The
    # light moves round toward the median face's, so that no flank is one flat tone.
    sidelight = sample(maps.sidelight)
    sidelight -= np.median(sidelight) * MEDIAN_PULL if len(x) else 0
    sunlight = blend(sidelight + SIDELIGHT_BIAS, sample(maps.sunlight), cliff * detail)
    sunlight += np.sign(left - right) * BUTTRESS_RELIEF * np.maximum(cliff, LEAST_BUTTRESS) * detail
    is_shaded = sunlight + facet * FACET_RELIEF * detail < SHADE_BELOW
    shaded = blend(FAR_SHADED, SHADED, nearness)
    light = np.where(is_shaded, shaded, SUNLIT + np.maximum(sunlight, 0) * SUN_CONTRAST)
    light += (facet * FACET_CONTRAST - is_joint * JOINT_DARKENING) * detail
    # Close by, a facet would be a blank, so it is chipped into smaller ones.
    close = np.flatnonzero(depth < CHIPPED_WITHIN)
    chip, is_crack = _facets(view, x[close], y[close], np.full(len(close), LEAST_FACET_SIZE))
    light[close] += chip * CHIP_CONTRAST - (is_crack & (facet[close] < 0.1)) * JOINT_DARKENING

    heights += left * STRATA_WAVINESS * 2 + facet * STRATA_WAVINESS
    bed, under_top = np.divmod(-heights, STRATA_THICKNESS)
    light += (lattice(18, bed.astype(np.intp)) - 0.5) * STRATA_CONTRAST * cliff
    # Each bed reads the noise from another place, so that ledges do not stack.
    along_bed = sample(maps.noise(LEDGE_LENGTH), bed % 7 * LEDGE_LENGTH)
    thickness = (along_bed - LEDGE_THRESHOLD / detail) * LEDGE_THICKNESS * cliff
    thickness = np.minimum(thickness, pixel * view.height * THICKEST_LEDGE)
    is_ledge, is_overhung = under_top < thickness, under_top < thickness * OVERHANG_DEPTH
    material = np.select([is_ledge, is_shaded | is_overhung], [DRY_GRASS, SHADED_ROCK], ROCK)
    light = np.where(is_overhung, np.minimum(light, SHADED) - OVERHANG_DARKENING, light)
    return material, np.where(is_ledge, LEDGE_LIGHT - is_shaded * OVERHANG_DARKENING, light)


def _facets(view: SiteView, x: Integers, y: Integers, pixels: Floats) -> tuple[Floats, Flags]:
    """Each pixel's facet's tone, -0.5..0.5, and whether it is in a joint between two.

    They are the cells of Worley noise, by Manhattan distance, and about `pixels` across.
    """
    # Cells are laid out on the picture, in sizes that are powers of two, so that they never smear.
    exponent = np.frexp(pixels)[1] - 1
    size = np.ldexp(1.0, exponent).clip(
        LEAST_FACET_SIZE, max(view.height // FEWEST_FACETS, LEAST_FACET_SIZE)
    )
    count = np.maximum(np.rint(view.width / size), 1).astype(np.intp)
    across, down = (x + 0.5) * count / view.width, y / size / FACET_TALLNESS
    nearest, second, tone = np.full((3, len(x)), 9.0)
    for right, below in np.ndindex(3, 3):
        column, row = across.astype(np.intp) + right - 1, down.astype(np.intp) + below - 1
        point_x, point_y, own = (lattice(salt, column % count, row) for salt in (10, 11, 12))
        dx, dy = across - column - point_x, down - row - point_y
        distance = np.abs(dx + dy * 0.2) + np.abs(dy - dx * 0.2)  # A little turned, as strata dip.
        tone = np.where(distance < nearest, own - 0.5, tone)
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
    return tone, ((second - nearest) * size < JOINT_WIDTH) & (tone < JOINTED_BELOW)
