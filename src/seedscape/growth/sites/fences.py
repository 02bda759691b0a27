"""Fences: a post at each corner and evenly between, with rails that follow the ground.

A bay is left out at a path, which makes a gate, and in water or a building. Lengths are metres.
"""

from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import UP, Flags, Floats, blend, vectors
from seedscape.basics.colour import mixed
from seedscape.basics.curves import distances_along, fractions_along, resample
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.solids import as_point, beam
from seedscape.growth.sites.footings import structure_asset
from seedscape.growth.sites.footprints import Footprint, built_over
from seedscape.growth.sites.omissions import Fate, report_count
from seedscape.growth.sites.paths import Stretch, lines_on_land
from seedscape.growth.sites.placed import Placed, circles
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Fence, Site

BAY, MOST_LENGTH = 2.4, 5000
BAYS_TO_A_PIECE = 16  # Each piece is one asset, which a renderer can cull or a layer can hold.
POST_GIRTH, POST_TAPER, POST_SINKING = 0.16, 0.85, 0.5
RAIL_LEVELS, RAIL_SECTION, RAIL_PALENESS = (0.42, 0.82), (0.06, 0.13), 0.12  # levels are of height
ROOM = 0.45  # that wild things keep from it


def place_fences(site: Site, terrain: Terrain, earlier: Placed) -> Placed:
    lines = lines_on_land("fences", [fence.points for fence in site.fences], terrain, MOST_LENGTH)
    paths = [each.footprint for each in earlier.structures if isinstance(each, Stretch)]
    built = [each.footprint for each in earlier.structures if not isinstance(each, Stretch)]
    placed = Placed()
    for index, (fence, corners) in enumerate(zip(site.fences, lines, strict=True)):
        bays = _bays(corners)
        probes = np.concatenate([bays, bays.mean(1, keepdims=True)], 1)
        fates = np.where(terrain.is_inland(probes).all(1), Fate.MADE, Fate.IN_WATER)
        fates[_touch(built, probes)] = Fate.BUILT_OVER
        is_gate = _touch(paths, probes)
        report_count(f"fences.{index}, in bays", fates[~is_gate])
        standing = np.flatnonzero((fates == Fate.MADE) & ~is_gate)
        breaks = (np.diff(standing) > 1) | (standing[1:] % BAYS_TO_A_PIECE == 0)
        for piece in np.split(standing, np.flatnonzero(breaks) + 1):
            if len(piece):
                posts = np.vstack([bays[piece, 0], bays[piece[-1], 1]])
                placed += _piece(fence, posts, len(placed.instances), terrain)
    return placed


def _bays(corners: Floats) -> Floats:
    """(bays, 2, 2): the posts at the ends of each."""
    bays = []
    for (start, end), span in zip(
        pairwise(corners), np.diff(distances_along(corners)), strict=True
    ):
        if span > POST_GIRTH:
            posts = blend(start, end, fractions_along(max(round(span / BAY), 1) + 1)[:, None])
            bays += list(pairwise(posts))
    return np.array(bays).reshape(-1, 2, 2)


def _touch(footprints: list[Footprint], probes: Floats) -> Flags:
    places = probes.reshape(-1, 2)
    touching = built_over(
        footprints, places, np.full(len(places), POST_GIRTH), np.zeros(len(places), bool)
    )
    return np.asarray(touching.reshape(probes.shape[:2]).any(1))


def _piece(fence: Fence, posts: Floats, number: int, terrain: Terrain) -> Placed:
    feet = vectors(posts[:, 0], terrain.ground(posts), posts[:, 1])
    origin, rails = as_point(feet[0]), mixed(fence.colour, "#ffffff", RAIL_PALENESS)
    solids = [
        beam(
            fence.colour,
            as_point(foot - UP * POST_SINKING),
            as_point(foot + UP * fence.height),
            POST_GIRTH,
        )._replace(taper=POST_TAPER)
        for foot in feet
    ]
    for level in RAIL_LEVELS:
        joints = map(as_point, feet + UP * fence.height * level)
        solids += [beam(rails, *ends, *RAIL_SECTION) for ends in pairwise(joints)]
    record = {"points": posts.round(3).tolist(), "height": fence.height}
    asset = structure_asset(
        "fence", "fences", solids, origin, terrain, number=number, record=record
    )
    along = resample(posts, ROOM * 2)
    clearings = circles(along, ROOM)
    return Placed(InstanceTable.one_of_each([asset], [origin]), clearings)
