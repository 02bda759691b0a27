"""The best picture of a site that has no given subject, by a search from coarse to fine.

Cameras stand all over the land, along its lines, and round its landmarks.
 The best few are nudged about, and
the best of those are judged by how single trees, rocks and figures fall in their pictures.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, heading, midpoints, rotated_y, unit
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.parts import ranks
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.composition import SUBJECT_DEPTHS, landmarks, leading_lines, shape_costs
from seedscape.growth.sites.props_in_frame import prop_costs
from seedscape.growth.sites.shots import Shot, shot_of
from seedscape.growth.sites.sightlines import Cameras, Sightlines, Survey
from seedscape.growth.sites.sites import GrownSite

# How many cameras are tried: anywhere, by each line or landmark, and round the best so many.
ANYWHERE, ON_A_LINE, NUDGES, NUDGED, FINALISTS = 900, 300, 36, 14, 64
EDGE_MARGIN = 0.03  # of the site's size
LINE_LOOK, LINE_STRAY = (4, 12), 14.0  # how many points along its line one looks; metres off it
OFF_CENTRE = 0.3  # how far to the side a landmark may be, for each metre ahead
NUDGE_METRES, NUDGE_DEGREES = 9.0, 12.0
STEEPEST_STAND, UNFIT_COST = 0.5, 1e4


def best_camera(site: GrownSite) -> Cameras:
    """Its one row."""
    survey, shot, chance = Survey(site), shot_of(site), Stream(site.seed, "cameras")
    cameras = _first_tries(site, shot, chance)
    cameras = picked(cameras, _cheapest(_costs(survey, cameras, shot), NUDGED))
    cameras = joined([cameras, _nudged(cameras, chance)])
    costs = _costs(survey, cameras, shot)
    best = _cheapest(costs, FINALISTS)
    cameras = picked(cameras, best)
    return picked(cameras, _cheapest(costs[best] + prop_costs(Sightlines(survey, cameras)), 1))


def _cheapest(costs: Floats, count: int) -> np.ndarray:
    return np.argsort(costs, kind="stable")[:count]


def _costs(survey: Survey, cameras: Cameras, shot: Shot) -> Floats:
    site, places = survey.site, cameras.places
    is_unfit = ~site.holds(places) | (site.at(site.slope, places) > STEEPEST_STAND)
    if not {"water in front", "stream"} & shot.wants.keys():
        is_unfit |= site.is_wet(places)
    return shape_costs(Sightlines(survey, cameras), shot.wants) + is_unfit * UNFIT_COST


def _first_tries(site: GrownSite, shot: Shot, chance: Stream) -> Cameras:
    spread = np.stack([midpoints(ANYWHERE), ranks(ANYWHERE)], 1)
    places = [blend(EDGE_MARGIN, 1 - EDGE_MARGIN, spread) * far_corner(site.height, site.cell)]
    aheads = [heading(chance.uniform(ANYWHERE) * 360, 90.0)[:, ::2]]
    for name, line in leading_lines(site).items():
        if name in shot.wants:
            start, (far, way) = chance.integers(len(line), ON_A_LINE), chance.uniform(2, ON_A_LINE)
            end = start + (blend(*LINE_LOOK, far) * np.sign(way - 0.5)).astype(np.intp)
            places.append(line[start] + chance.signed(ON_A_LINE, 2) * LINE_STRAY)
            gaze = line[end.clip(0, len(line) - 1)] - places[-1]
            aheads.append(unit(np.insert(gaze, 1, 0, 1))[:, ::2])
    for name, points in landmarks(site).items():
        if name in shot.wants:
            aheads.append(heading(chance.uniform(ON_A_LINE) * 360, 90.0)[:, ::2])
            backs = aheads[-1] + chance.signed(ON_A_LINE, 2) * OFF_CENTRE
            distances = blend(*SUBJECT_DEPTHS, chance.uniform(ON_A_LINE, 1))
            places.append(points[chance.integers(len(points), ON_A_LINE), ::2] - backs * distances)
    at = np.vstack(places)
    heights, horizons = np.array(shot.lenses)[chance.integers(len(shot.lenses), len(at))].T
    return Cameras(at, np.vstack(aheads), heights, horizons)


def _nudged(cameras: Cameras, chance: Stream) -> Cameras:
    copies = picked(cameras, np.arange(len(cameras.places)).repeat(NUDGES))
    count = len(copies.places)
    aheads = rotated_y(np.insert(copies.aheads, 1, 0, 1), chance.signed(count) * NUDGE_DEGREES)
    places = copies.places + chance.signed(count, 2) * NUDGE_METRES
    return copies._replace(places=places, aheads=aheads[:, ::2])
