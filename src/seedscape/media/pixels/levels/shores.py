"""Where a level's water lies. A site that grows its own features may gain headwaters and cays."""

from itertools import cycle

import numpy as np

from seedscape.basics.arrays import Flags, Floats, sine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import resample, sideways
from seedscape.growth.land.grids import blurred
from seedscape.media.pixels.levels.cells import (
    cells_at,
    draws_for,
    grown,
    opened,
    patches,
    steps_from,
    tidied,
    without_specks,
)
from seedscape.media.pixels.levels.sampling import SampledSite

# Lengths and areas are in cells.
LEAST_POND, LEAST_ISLET, LEAST_STREAM_WIDTH, WIDEST_STREAM = 18, 10, 3, 7
SPRING_RADIUS, LEAST_LAKE_RADIUS, BANK_SWELL = 4.2, 3.0, 1.8
MEANDER_LENGTH, MEANDER_SWING, HEADWATER_BERTH = 27, 2.2, 4
CAY_BERTH, CAY_GAP, CAY_RADII, CAY_CHANCE = 10, 34, (2.9, 2.3, 1.8), 0.012
CAY_SIZES, CAY_BEND = (1.5, 0.85, 1.15, 0.9), 0.9  # each in turn, so that none is like the next
SOUTHWARD, REACH = 0.45, 3  # of a stream's heading, for it to fall; the cells up and down it


def courses_of(land: SampledSite) -> list[Floats]:
    """The rivers' lines in metres. Each runs in from the map's edge, if it can."""
    in_the_way, courses = land.site.is_wet(land.middles), []
    for river in land.site.rivers:
        points, source = river.points, river.points[0]
        shunned = grown(in_the_way, HEADWATER_BERTH) & ~land.pool(source, SPRING_RADIUS * 2)
        edge = land.nearest_edge(source)
        is_near = np.abs(edge - source).max() < SPRING_RADIUS * 2 * land.metres
        runs_north = points[-1, 1] < source[1] and land.is_at_edge(points[-1])
        y = land.shape[0] * land.metres if runs_north else 0
        ends = [np.array([source[0] + east * (source[1] - y), y]) for east in (0, -0.4, 0.4)]
        ends = [each for each in ends if 0 < each[0] < land.shape[1] * land.metres]
        for end in [edge] if is_near else [*ends, edge] if _is_wild(land) else []:
            line = _meander(end, source + 0.01, land.metres)
            if is_near or not (land.line(line) & shunned).any():
                points = np.vstack([line, points])
                in_the_way |= land.line(line)
                break
        # One of its own that leaves the map northward is turned round, as the land is leant.
        is_turned = runs_north and _is_wild(land) and land.is_at_edge(points[0])
        courses.append(points[::-1] if is_turned else points)
    return courses


def water_of(land: SampledSite, courses: list[Floats]) -> Flags:
    """Every stream is wide enough to show between its banks. Ponds have no spikes."""
    wet, streams = land.site.is_wet(land.middles), np.zeros(land.shape, bool)
    for course in courses:
        streams |= land.line(course, LEAST_STREAM_WIDTH)
        if not land.is_at_edge(course[0]):
            wet |= land.pool(course[0], SPRING_RADIUS)
    wet |= steps_from(streams) < 0.9 + patches(land.seed, "banks", land.shape, 7) * BANK_SWELL
    for lake in land.site.lakes:
        wet |= land.pool(np.array(lake.at), LEAST_LAKE_RADIUS)
    wet = tidied(wet | streams, LEAST_ISLET)
    wet = without_specks(opened(wet, 3) | (wet & streams), LEAST_POND)
    if land.site.has_open_sea and _is_wild(land):
        wet &= ~_cays(land, wet)
    # A tile cannot round a square corner of land, so its cell is taken off.
    wet |= blurred(wet.astype(np.float32), 2) > 0.5
    return opened(~without_specks(~wet, LEAST_ISLET), 2)


def southward(land: SampledSite, courses: list[Floats]) -> Flags:
    """The cells about the reaches of rivers that run south."""
    south, other = np.zeros((2, *land.shape), bool)
    for course in courses:
        points = resample(course, land.metres) / land.metres
        rows, columns = cells_at(points, land.shape)
        ahead = np.pad(points[:, 1], REACH, "edge")
        runs_south = ahead[REACH * 2 :] - ahead[: -REACH * 2] > REACH * 2 * SOUTHWARD
        south[rows[runs_south], columns[runs_south]] = True
        other[rows[~runs_south], columns[~runs_south]] = True
    return steps_from(south) < steps_from(other).clip(0, WIDEST_STREAM)


def _is_wild(land: SampledSite) -> bool:
    return bool(land.site.recipe.features) and land.site.recipe.has_room_for_features


def _meander(start: Floats, end: Floats, metres: int) -> Floats:
    line = resample(np.array([start, end]), metres)
    cells = np.arange(len(line))[::-1]
    taper = np.minimum(np.minimum(cells, cells[::-1]) * 4 / MEANDER_LENGTH, 1)
    swing = sine(cells * 360 / MEANDER_LENGTH) * taper * MEANDER_SWING
    return line + sideways(line) * (swing * metres)[:, None]


def _cays(land: SampledSite, wet: Flags) -> Flags:
    """Sandy islets, to break up a wide sea. Each is a row of ever smaller banks."""
    cays, offshore, stream = np.zeros_like(wet), steps_from(~wet), Stream(land.seed, "cays")
    room = (offshore > CAY_BERTH) & (offshore < CAY_BERTH * 2) & land.inland(CAY_BERTH // 2)
    sizes = cycle(CAY_SIZES)
    for cell in np.argwhere(room & (draws_for(land.seed, "cays", land.shape) < CAY_CHANCE)):
        if room[*cell]:
            step = stream.between(0.45, 0.9), stream.between(-0.6, 0.6)
            ahead = np.multiply(step, land.metres * 4) * (1 if stream.between(0, 1) < 0.5 else -1)
            size, bend = next(sizes), stream.between(-CAY_BEND, CAY_BEND)
            for number, radius in enumerate(CAY_RADII[: 3 if size > 1 else 2]):
                along = (ahead * number + (0, bend * number * number * land.metres)) * size
                cays |= land.pool(land.middles[*cell] + along, radius * size)
            (top, left), (bottom, right) = (cell - CAY_GAP).clip(0), cell + CAY_GAP
            room[top:bottom, left:right] = False
    return opened(cays, 2)
