"""The stones that fresh water has washed out of its banks. They give its edge a height.

Lengths are metres. A pair of numbers is the range over which something fades in.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, length, smoothstep, unit, vectors
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.formats.scene import InstancedNode
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.bedrock_shapes import COBBLES
from seedscape.media.models.buttresses import shape_nodes
from seedscape.media.models.clearance import gaps_to, is_unclaimed

TRIES_PER_METRE, MOST_TRIES = 4, 40_000  # of bank
RADII = (0.17, 0.68)  # Most are small.
# They lie in bars about so long, where noise passes these values. Still water bares fewer.
BAR_LENGTH, BARS_FROM, STILL_LOSS = 7.0, (-0.08, 0.22), 0.12
# A faster current, in metres a second, bares more and larger ones; and so does a spring.
RAPIDS, SPRING, STONINESS, GROWTH = (1.0, 1.8), (9.0, 3.0), 0.4, 0.3
OUT, INLAND = 1.1, 0.55  # the farthest that they lie from the water's edge
STEEPEST, ROOM = 0.9, 2.2  # the second is from paths, bridges and placed things
THINNING_FROM = 90.0  # from the main view, where there would be too many


def cobble_nodes(site: GrownSite) -> list[InstancedNode]:
    """A town's banks have none, nor have those of a recipe with no stones or no stands."""
    if site.towns or not (site.recipe.stands and site.recipe.life.stones and site.wet.any()):
        return []
    chance = Stream(site.seed, "cobbles")
    edge, inland = _on_the_banks(site, chance)
    luck, rank, size, aside, turn, shape = chance.uniform(6, len(edge))
    at = edge + inland * blend(-OUT, INLAND, np.sqrt(aside))[:, None]
    places, current = at[:, ::2], site.at(site.waters.speed, (edge - inland * OUT)[:, ::2])
    sources = np.reshape([river.points[0] for river in site.rivers], (-1, 2))
    from_source = np.minimum(gaps_to(sources, places), SPRING[0])
    force = np.maximum(smoothstep(*RAPIDS, current), smoothstep(*SPRING, from_source))
    bars = fractal(site.seed, "bars", at[:, 0] / BAR_LENGTH, at[:, 2] / BAR_LENGTH, 2)
    wanted = smoothstep(*BARS_FROM, bars + force * STONINESS - (current == 0) * STILL_LOSS)
    wanted *= (site.at(site.slope, places) < STEEPEST) & is_unclaimed(site, places, ROOM)

    radius = blend(*RADII, size * size * size) * (1 + force * GROWTH)
    at[:, 1] = site.ground(places) + radius * COBBLES.proud
    away = np.maximum(length(at - near_views(site)["scene"].eye), THINNING_FROM)
    rows = np.flatnonzero(luck < wanted)
    rows = rows[np.argsort((rank * away * away)[rows], kind="stable")[: COBBLES.most]]
    return shape_nodes(COBBLES, at[rows], turn[rows], radius[rows], shape[rows] * COBBLES.shapes)


def _on_the_banks(site: GrownSite, chance: Stream) -> tuple[Floats, Floats]:
    """Points on the edge of fresh water, and the way inland at each."""
    is_sea = (site.level == np.float32(site.sea_level)) & site.has_open_sea
    cells = np.argwhere((site.shore >= 0) & (site.shore < site.cell) & ~is_sea)[:, ::-1]
    count = min(int(len(cells) * site.cell * TRIES_PER_METRE), MOST_TRIES)
    places = (cells[chance.integers(len(cells), count)] + chance.signed(count, 2) / 2) * site.cell
    east, south = (
        site.at(site.shore, places + step) - site.at(site.shore, places - step)
        for step in np.eye(2) * site.cell
    )
    inland = unit(vectors(east, 0.0, south))
    return np.insert(places, 1, 0, 1) - inland * site.at(site.shore, places)[:, None], inland
