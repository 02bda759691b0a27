"""The best picture of a site that has no given subject, by a search from coarse to fine.

Cameras stand all over the land, along its lines, and round its landmarks. The best few are nudged
about, and the best of those are judged by how single trees, rocks and figures fall in their
pictures.
"""

import numpy as np

from seedscape.basics.arrays import Floats, blend, heading, midpoints, rotated_y, unit
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.parts import ranks
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.composition import SUBJECT_DEPTHS, landmarks, leading_lines, shape_costs
from seedscape.growth.sites.props_in_frame import prop_costs
from seedscape.growth.sites.shots import Shot, shots_of
from seedscape.growth.sites.sightlines import Cameras, Sightlines, Survey
from seedscape.growth.sites.sites import GrownSite

# How many cameras are tried: anywhere, by each line or landmark, and round the best so many.
ANYWHERE, BY_EACH, NUDGES, NUDGED, FINALISTS = 550, 220, 21, 24, 96
EDGE_MARGIN = 0.03  # of the site's size
LINE_LOOK, LINE_STRAY = (4, 12), 14.0  # how many points along its line one looks; metres off it
OFF_CENTRE = 0.3  # how far to the side a landmark may be, for each metre ahead
NUDGE_METRES, NUDGE_DEGREES = 9.0, 12.0
FAVOUR = 3.5  # The seed's own kind of shot is taken unless another costs this much less.
STEEPEST_STAND, UNFIT_COST = 0.5, 1e4
CANOPY_CLEARANCE, IN_CROWN_COST = 0.4, 40  # of the eye's height, for the canopy round it


def best_camera(site: GrownSite) -> Cameras:
    """Its one row."""
    survey, shots, chance = Survey(site), shots_of(site), Stream(site.seed, "cameras")
    cameras = _first_tries(site, shots, chance)
    cameras = picked(cameras, _cheapest(_costs(survey, cameras, shots), NUDGED))
    cameras = joined([cameras, _nudged(cameras, chance)])
    costs = _costs(survey, cameras, shots)
    best = _cheapest(costs, FINALISTS)
    cameras = picked(cameras, best)
    return picked(cameras, _cheapest(costs[best] + prop_costs(Sightlines(survey, cameras)), 1))


def _cheapest(costs: Floats, count: int) -> np.ndarray:
    return np.argsort(costs, kind="stable")[:count]


def _costs(survey: Survey, cameras: Cameras, shots: list[Shot]) -> Floats:
    site, places = survey.site, cameras.places
    is_unfit = ~site.holds(places) | (site.at(site.slope, places) > STEEPEST_STAND)
    costs = shape_costs(Sightlines(survey, cameras), [shot.wants for shot in shots])
    costs[0] -= FAVOUR
    is_in_crown = survey.standing[0][site.cells_of(places)] > cameras.heights * CANOPY_CLEARANCE
    return costs.min(0) + is_unfit * UNFIT_COST + is_in_crown * IN_CROWN_COST


def _first_tries(site: GrownSite, shots: list[Shot], chance: Stream) -> Cameras:
    spread = np.stack([midpoints(ANYWHERE), ranks(ANYWHERE)], 1)
    places = [blend(EDGE_MARGIN, 1 - EDGE_MARGIN, spread) * far_corner(site.height, site.cell)]
    aheads = [heading(chance.uniform(ANYWHERE) * 360, 90.0)[:, ::2]]
    for line in leading_lines(site).values():
        start, (far, way) = chance.integers(len(line), BY_EACH), chance.uniform(2, BY_EACH)
        end = start + (blend(*LINE_LOOK, far) * np.sign(way - 0.5)).astype(np.intp)
        places.append(line[start] + chance.signed(BY_EACH, 2) * LINE_STRAY)
        gaze = line[end.clip(0, len(line) - 1)] - places[-1]
        aheads.append(unit(np.insert(gaze, 1, 0, 1))[:, ::2])
    subjects = [points[:, ::2] for points in landmarks(site).values()]
    for points in subjects + [np.array([lake.at]) for lake in site.lakes]:
        aheads.append(heading(chance.uniform(BY_EACH) * 360, 90.0)[:, ::2])
        backs = aheads[-1] + chance.signed(BY_EACH, 2) * OFF_CENTRE
        distances = blend(*SUBJECT_DEPTHS, np.square(chance.uniform(BY_EACH, 1)))
        places.append(points[chance.integers(len(points), BY_EACH)] - backs * distances)
    if site.has_open_sea and len(shore := np.argwhere(np.abs(site.shore) < site.cell)):
        along = shore[chance.integers(len(shore), BY_EACH * 2), ::-1] * site.cell
        places.append(along + chance.signed(len(along), 2) * LINE_STRAY * 2)
        aheads.append(heading(chance.uniform(len(along)) * 360, 90.0)[:, ::2])
    at, lenses = np.vstack(places), np.array(shots[0].lenses)
    heights, horizons = lenses[chance.integers(len(lenses), len(at))].T
    return Cameras(at, np.vstack(aheads), heights, horizons)


def _nudged(cameras: Cameras, chance: Stream) -> Cameras:
    copies = picked(cameras, np.arange(len(cameras.places)).repeat(NUDGES))
    count = len(copies.places)
    aheads = rotated_y(np.insert(copies.aheads, 1, 0, 1), chance.signed(count) * NUDGE_DEGREES)
    places = copies.places + chance.signed(count, 2) * NUDGE_METRES
    return copies._replace(places=places, aheads=aheads[:, ::2])
