"""What keeps the land round a site from being bare: scrub near its edge, and woods far out.

They are the site's own plants and stones, set on the triangles of the horizon's ground.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, length, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import Surface
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.sites.outland import Outland

LEVEL = 0.82  # the least upward part of the normal of land that bears anything
SHORE_ROOM, SUNK = 6.0, 0.15  # metres
TRIES = 3  # places tried for each that may be kept


class Belt(NamedTuple):
    name: str
    heights: tuple[float, float]  # of what stands in it, in metres
    # Sizes of the site from its edge: over which it comes in, and gives out.
    starts: tuple[float, float]
    ends: tuple[float, float]
    waves: float  # of the noise in whose crests it gathers, to a size of the site
    most: int


SCRUB = Belt("scrub", (0.9, 3.5), (0.0, 0.004), (0.15, 0.55), 14, 2200)
WOODS = Belt("woods", (4.0, np.inf), (0.15, 0.6), (1.2, 2.0), 6, 4200)


def thickets(outland: Outland, belt: Belt, places: Floats) -> Floats:
    """0..1 at each of (n, 2) places."""
    x, y = places.T * (belt.waves / outland.size)
    return smoothstep(0, 0.1, fractal(outland.site.seed, belt.name, x, y, 3))


def far_growth(outland: Outland, ground: Surface, belt: Belt) -> InstanceTable:
    """As thick as it is on the site, or as its `most` allows."""
    site, table = outland.site, outland.site.instances
    heights = table.per_instance(
        lambda asset: asset.height * ((asset.is_woody or asset.is_rock) and not asset.floats)
    )
    suits = (heights > belt.heights[0]) & (heights < belt.heights[1])
    suits &= table.per_instance(lambda asset: not asset.snow > site.has_snow)
    suits &= (table.origin == Origin.SCATTERED) & ~site.is_wet(table.at[:, ::2])
    models = np.flatnonzero(suits)
    if not len(models):
        return table.rows(models)
    chance = Stream(site.seed, f"far {belt.name}")
    at = _sown(outland, ground, belt, len(models) / outland.corner.prod(), chance)
    edge, _ = outland.sources(at[:, ::2])
    is_kept = chance.uniform(len(at)) < thickets(outland, belt, at[:, ::2])
    is_kept &= (site.at(site.shore, edge) > SHORE_ROOM) & (at[:, 1] < site.snow_height)
    at = at[is_kept & ~site.holds(at[:, ::2], 0)][: belt.most]
    return replace(table.rows(models[chance.integers(len(models), len(at))]), at=at - (0, SUNK, 0))


def _sown(outland: Outland, ground: Surface, belt: Belt, density: float, chance: Stream) -> Floats:
    """Random points on the belt's level triangles. `density` is to a square metre."""
    faces = face_normals(ground.positions, ground.triangles)
    # This is near enough to the outland's own measure, and needs no noise.
    offsets = np.abs(ground.positions[ground.triangles[:, 0], ::2] - outland.corner / 2)
    distance = (offsets - outland.corner / 2).max(1) / outland.size
    shares = smoothstep(*belt.starts, distance) * smoothstep(*belt.ends[::-1], distance)
    areas = (
        (faces[:, 1] / 2 * shares * (faces[:, 1] > length(faces) * LEVEL)).astype(float).cumsum()
    )
    count = int(min(areas[-1] * density * TRIES / 2, belt.most * TRIES))
    which, along, across = chance.uniform(3, count)
    first, second, third = ground.positions[
        ground.triangles[np.searchsorted(areas, which * areas[-1])].T
    ]
    side = second + (third - second) * across[:, None]
    return np.asarray(first + (side - first) * np.sqrt(along)[:, None])
