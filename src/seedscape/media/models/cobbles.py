"""The stones that a stream has washed out of its banks. They give its edge a height and a shadow.

Lengths are metres. A pair of numbers is the range over which something fades in.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, length, smoothstep, unit
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.formats.scene import InstancedNode
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.bedrock_shapes import COBBLES
from seedscape.media.models.buttresses import shape_nodes
from seedscape.media.models.clearance import gaps_to, places_in_use

TRIES_PER_METRE = 7
RADII, SIZE_POWER = (0.17, 0.8), 3  # Most are small.
# They lie in bars about so long, where noise passes these values.
BAR_LENGTH, BARS_FROM = 7.0, (-0.08, 0.22)
# A faster current, in metres a second, bares more and larger ones; and so does a spring.
RAPIDS, SPRING, STONINESS, GROWTH = (1.0, 1.8), (9.0, 3.0), 0.5, 0.3
OUT, INLAND = 1.1, 0.55  # the farthest that they lie from the water's edge
SHORE_STEPS, MOST_ASTRAY = 3, 0.6  # toward that edge; and how far from it they may then be
STEEPEST, ROOM = 0.9, 2.2  # the second is from paths, bridges and placed things


def cobble_nodes(site: GrownSite) -> list[InstancedNode]:
    """A town's banks have none, nor have those of a recipe with no stones or no stands."""
    if site.towns or not (site.rivers and site.recipe.stands and site.recipe.life.stones):
        return []
    chance = Stream(site.seed, "cobbles")
    at, outward, from_source = _on_the_banks(site, chance)
    luck, size, aside, turn, shape = chance.uniform(5, len(at))
    current = site.at(site.waters.speed, at - outward * OUT)
    force = np.maximum(smoothstep(*RAPIDS, current), smoothstep(*SPRING, from_source))
    bars = fractal(site.seed, "bars", at[:, 0] / BAR_LENGTH, at[:, 1] / BAR_LENGTH, 2)
    wanted = smoothstep(*BARS_FROM, bars + force * STONINESS)
    wanted *= (np.abs(site.at(site.shore, at)) < MOST_ASTRAY) & (current > 0) & site.holds(at, OUT)
    wanted *= (site.at(site.slope, at) < STEEPEST) & (gaps_to(places_in_use(site), at) > ROOM)
    is_kept = luck < wanted * COBBLES.most / max(wanted.sum(), COBBLES.most)

    radius = blend(*RADII, np.prod([size] * SIZE_POWER, 0)) * (1 + force * GROWTH)
    at = at + outward * blend(-OUT, INLAND, np.sqrt(aside))[:, None]
    tops = np.insert(at, 1, site.at(site.height, at) + radius * COBBLES.proud, 1)
    rows = (each[is_kept] for each in (tops, turn, radius, shape * COBBLES.shapes))
    return shape_nodes(COBBLES, *rows)


def _on_the_banks(site: GrownSite, chance: Stream) -> tuple[Floats, Floats, Floats]:
    """Places along the water's edge, the way inland at each, and its distance from a source."""
    points, widths, aheads, runs = [], [], [], []
    for river in site.rivers:
        steps = np.diff(river.points, axis=0)
        points.append(river.points[:-1])
        widths.append(river.width[:-1])
        aheads.append(steps)
        runs.append(length(np.insert(river.points[:-1] - river.points[0], 1, 0, 1)))
    point, width, ahead, run = (np.concatenate(each) for each in (points, widths, aheads, runs))
    flat = np.insert(ahead, 1, 0, 1)
    rows = chance.integers(len(point), int(length(flat).sum() * TRIES_PER_METRE))
    along, side = chance.uniform(2, len(rows))
    outward = unit(flat[rows])[:, ::-2] * (1, -1) * np.sign(side - 0.5)[:, None]
    at = point[rows] + ahead[rows] * along[:, None] + outward * width[rows, None] / 2
    for _ in range(SHORE_STEPS):
        at = at - outward * site.at(site.shore, at)[:, None]
    return at, outward, run[rows]
