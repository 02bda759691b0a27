"""What lines a site's water: reeds and sedge by fresh water, and marram and shingle on sand.

Lengths are metres. A pair of numbers is the range over which something fades in.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, blend, smoothstep
from seedscape.basics.noise import fractal
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.clearance import gaps_to, places_in_use

WIDEST = 22.0  # Nothing is further from the water.
ROOM = (1.6, 3.0)  # from paths, bridges and placed things
# Beds are about so long, and lie where noise passes these values. Dry land has fewer, by so much.
BED_LENGTH, REED_BEDS, SEDGE_BEDS, DROUGHT = 13.0, (-0.14, 0.04), (-0.6, -0.35), 0.2
# Reeds stand so far up the bank, and wade so far out and so deep. Beside a current they wade less.
REEDS_INLAND, REEDS_OUT, REED_DEPTHS = (3.6, 1.2), (4.5, 1.5), (0.7, 0.4)
CURRENTS, WADING_IN_CURRENT = (0.15, 0.6), 0.2  # metres a second; and a fraction
STEEPEST = (0.7, 0.45)
SEDGE_INLAND, SEDGE_OUT = (9.0, 5.0), (-2.5, -0.5)
# Marram stands on a beach from so far from the sea, in clumps so wide, where noise passes these.
MARRAM_FROM, CLUMP_WIDTH, CLUMPS = (4.0, 8.0), 5.0, (0.0, 0.2)
# Tides leave lines of shingle: how far each is from the sea, and half its width.
TIDE_LINES = ((3.2, 1.1), (6.8, 1.3))
TIDE_WANDER, LINE_BREAKS = 4.0, (-0.3, 0.15)


class Margins(NamedTuple):
    """Each is 0..1 by cell."""

    reeds: Floats  # or marram, where the ground is sand
    sedge: Floats  # low growth, which covers mud and gravel
    shingle: Floats  # which covers sand


def margins_of(site: GrownSite, sand: Floats) -> Margins:
    """`sand` is its cover, by cell. A town's shores are kept clear."""
    margins = Margins(*np.zeros((3, *site.height.shape), np.float32))
    is_near = (site.shore > -REEDS_OUT[0]) & (site.shore < WIDEST)
    is_sea = (site.level == np.float32(site.sea_level)) & site.has_open_sea
    is_near &= is_sea | (site.shore < SEDGE_INLAND[0])
    if site.towns or not site.wet.any():
        return margins
    row, column = cells = np.nonzero(is_near)
    x, y, shore, is_sea = column * site.cell, row * site.cell, site.shore[cells], is_sea[cells]
    beds = fractal(site.seed, "reed beds", x / BED_LENGTH, y / BED_LENGTH, 2)
    clumps = fractal(site.seed, "clumps", x / CLUMP_WIDTH, y / CLUMP_WIDTH, 1)
    has_room = smoothstep(*ROOM, gaps_to(places_in_use(site), np.column_stack([x, y])))
    has_room *= smoothstep(*STEEPEST, site.slope[cells]) * (site.height[cells] < site.snow_height)

    growth = beds - site.recipe.ground.dryness * DROUGHT
    wading = blend(1, WADING_IN_CURRENT, smoothstep(*CURRENTS, site.waters.speed[cells]))
    reeds = smoothstep(*REED_BEDS, growth + clumps / 3) * smoothstep(*REEDS_INLAND, shore)
    reeds *= smoothstep(*REEDS_OUT, -shore / wading) * smoothstep(*REED_DEPTHS, site.depth[cells])
    marram = smoothstep(*CLUMPS, clumps + beds / 2) * smoothstep(*MARRAM_FROM, shore)
    sedge = smoothstep(*SEDGE_BEDS, growth) * smoothstep(*SEDGE_OUT, shore)
    margins.reeds[cells] = np.where(is_sea, marram * sand[cells], reeds) * has_room
    margins.sedge[cells] = sedge * smoothstep(*SEDGE_INLAND, shore) * has_room * ~is_sea
    margins.shingle[cells] = _tide_lines(shore + beds * TIDE_WANDER, clumps) * is_sea
    return margins


def _tide_lines(shore: Floats, clumps: Floats) -> Floats:
    lines = [smoothstep(width, 0, np.abs(shore - at)) for at, width in TIDE_LINES]
    return np.asarray(np.max(lines, 0) * smoothstep(*LINE_BREAKS, clumps))
