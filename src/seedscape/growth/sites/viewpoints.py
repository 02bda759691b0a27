"""Places to see a site from, near the ground: the same in 3D and in pixels.

Each is the cheapest of many. Lengths are metres, and a cost is for each metre unless it says not.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from seedscape.basics.arrays import (
    UP,
    Floats,
    Integers,
    blend,
    dot,
    heading,
    length,
    rotated_y,
    sine_cosine,
    unit,
)
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.composition import composition_costs
from seedscape.growth.sites.roaming import best_camera
from seedscape.growth.sites.sightlines import USUAL_HEIGHT, USUAL_HORIZON
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.town_views import town_view

NEAR_FOV, EYE_HEIGHT = 46, 2.0
OFF_LAND_COST = 1e4
# A fall is seen from so many heights or widths, and the eye rises by a fraction of that distance.
NEAREST_FALL, FALL_HEIGHTS, FALL_WIDTHS, FALL_RISE = 18.0, 2.4, 2.2, 0.14
BANK_DISTANCE, BANK_WIDTHS, BANK_RISE, BANK_TARGET_HEIGHT = 16, 1.2, 0.04, 2.5
BANK_ALONG = 0.55  # how far down a river with no bridge the bank view is
WADING, UPSTREAM_BONUS = 1.5, 12  # how far out the eye would stand; for looking straight upstream

# The scene looks at the first of these that the site has, from about so far.
TOWN_DISTANCE, BRIDGE_DISTANCE, FALL_DISTANCE, RIVER_DISTANCE = 88.0, 46.0, 30.0, 70.0
RING_TURNS, RING_REACHES = np.arange(0.0, 360, 4), np.array([0.85, 0.92, 1, 1.1, 1.2])
BACKING_BONUS, MOST_BACKING = 1.2, 8  # for high ground behind the subject
OFFSHORE_BONUS, MOST_OFFSHORE = 0.5, 35  # A town is seen from the water,
QUARTER_VIEW, QUARTER_BONUS = 28, 25  # and from so many degrees off its front.
TREE_COST, COMPOSITION_WEIGHT = 6, 2.5  # for each in the way; beside the costs above
GAZE = 0.2  # With no such subject, it looks at a place this fraction of the site's size ahead.
LOWEST_OBSTACLE, MOST_OBSTACLES = 4.5, 2000


class View(NamedTuple):
    eye: Floats
    target: Floats
    fov: float  # degrees, top to bottom


_CHOSEN: WeakKeyDictionary[GrownSite, Mapping[str, View]] = WeakKeyDictionary()


def near_views(site: GrownSite) -> Mapping[str, View]:
    """The whole scene; and from the bank and at the waterfall, if it has them."""
    if site not in _CHOSEN:
        _CHOSEN[site] = _choose_views(site)
    return _CHOSEN[site]


def is_roamed(site: GrownSite, view: View) -> bool:
    """Whether it is the scene of a site that gave neither a viewpoint nor a subject."""
    asked = site.recipe.viewpoint
    is_free = asked.at == asked.toward and not site.towns and next(_subjects(site), None) is None
    return is_free and view is near_views(site)["scene"]


def _choose_views(site: GrownSite) -> Mapping[str, View]:
    views = {"scene": _scene(site)}
    if site.wet.any():
        views["bank"] = _from_the_bank(site)
    if site.waterfalls:
        fall = max(site.waterfalls, key=lambda each: each.height * each.width)
        top, foot = (np.array([x, level, y]) for x, y, level in (fall.top, fall.foot))
        distance = max(fall.height * FALL_HEIGHTS, fall.width * FALL_WIDTHS, NEAREST_FALL)
        views["waterfall"] = _from_the_water(
            site, (top + foot) / 2, distance, foot - top, FALL_RISE
        )
    return views


def _from_the_bank(site: GrownSite) -> View:
    """Upstream, toward the bridge if there is one. With no river, toward the widest water."""
    if not site.rivers:
        row, column = np.unravel_index(site.shore.argmin(), site.shore.shape)
        level = site.level[row, column] + EYE_HEIGHT
        middle = np.array([column * site.cell, level, row * site.cell])
        distance = max(-float(site.shore.min()), BANK_DISTANCE)
        return _from_the_water(site, middle, distance, heading(90.0, 90.0), BANK_RISE)
    river = max(site.rivers, key=lambda each: each.width[-1])
    line = np.insert(river.points, 1, river.surface, 1)
    at = int(len(line) * BANK_ALONG)
    if site.bridges:
        at = int(np.square(river.points - site.bridges[0].at).sum(1).argmin())
    downstream = line[min(at + 8, len(line) - 1)] - line[max(at - 2, 0)]
    distance = river.width[at] * BANK_WIDTHS + BANK_DISTANCE
    return _from_the_water(
        site, line[at] + UP * BANK_TARGET_HEIGHT, distance, downstream, BANK_RISE
    )


def _ring(distance: float) -> tuple[Floats, Floats]:
    """Unit vectors all round, and offsets along them of about this distance."""
    outward = heading(RING_TURNS, 90.0).repeat(len(RING_REACHES), 0)
    return outward, outward * distance * np.tile(RING_REACHES, len(RING_TURNS))[:, None]


def _from_the_water(
    site: GrownSite, target: Floats, distance: float, toward: Floats, rise: float
) -> View:
    """From the shallows about `distance` away, where no tree stands in front of the camera."""
    outward, offsets = _ring(distance)
    at = (target + offsets)[:, ::2]
    shore = site.at(site.shore, at)
    costs = np.abs(shore + WADING) / 2 + np.maximum(shore, 0) + ~site.holds(at) * OFF_LAND_COST
    costs -= dot(outward, unit(toward * (1, 0, 1))) * UPSTREAM_BONUS
    for fraction in (0.4, 0.7):  # It looks over water all the way.
        costs += np.maximum(site.at(site.shore, (target + offsets * fraction)[:, ::2]), 0)
    eye = target + offsets[costs.argmin()]
    floor = max(site.at(site.level, eye[::2]), site.at(site.height, eye[::2]))
    eye[1] = floor + EYE_HEIGHT + length(eye - target) * rise
    return View(eye, target, NEAR_FOV)


def floor_at(site: GrownSite, at: Floats) -> float:
    """The height of the water or the ground. Off the land, that of the nearest edge."""
    return float(site.at(site.level if site.is_wet(at) else site.height, at))


def _scene(site: GrownSite) -> View:
    asked = site.recipe.viewpoint
    height, horizon = asked.height or USUAL_HEIGHT, asked.horizon or USUAL_HORIZON
    if asked.at != asked.toward:
        at, toward = np.array(asked.at), np.array(asked.toward)
    elif site.towns:
        at, toward, height, horizon = town_view(site, site.towns[0])
    elif subject := next(_subjects(site), None):
        at, toward = _facing(site, *subject), subject[0]
    else:
        (at,), (ahead,), (height,), (horizon,) = best_camera(site)
        toward = at + ahead * far_corner(site.height, site.cell).max() * GAZE
    eye = np.insert(at, 1, floor_at(site, at) + height)
    gaze, (sine, cosine) = np.insert(toward - at, 1, 0), sine_cosine(asked.angle / 2)
    tilt = length(gaze) * (horizon * 2 - 1) * sine / cosine
    return View(eye, eye + gaze + UP * tilt, asked.angle)


def _subjects(site: GrownSite) -> Iterator[tuple[Floats, float]]:
    """Places worth looking at, each with a distance to see it from."""
    yield from ((np.array(each.recipe.at), TOWN_DISTANCE) for each in site.buildings)
    if site.recipe.has_room_for_features:  # Any water is its own, and no one asked to see that.
        return
    yield from ((np.array(each.at), BRIDGE_DISTANCE) for each in site.bridges)
    yield from ((np.array(each.at), each.width * 2 + FALL_DISTANCE) for each in site.waterfalls)
    yield from ((each.points[len(each.points) // 2], RIVER_DISTANCE) for each in site.rivers)
    yield from ((np.array(each.at), each.radius) for each in site.lakes)
    for corners in (np.array(each.points) for each in site.recipe.fields):
        yield corners.mean(0), float(np.ptp(corners, axis=0).max()) / 2 + BANK_DISTANCE


def _facing(site: GrownSite, subject: Floats, distance: float) -> Floats:
    """A place that is low and near the water, with a clear view of the subject."""
    outward, offsets = _ring(distance)
    eyes = np.insert(subject, 1, 0) + offsets
    at, level = eyes[:, ::2], float(site.ground(subject))
    shore = site.at(site.shore, at)
    costs = np.maximum(site.ground(at) - level, 0) + ~site.holds(at, 2.0) * OFF_LAND_COST
    behind = site.ground(subject - outward[:, ::2] * distance * 1.5)
    costs -= np.minimum(behind - level, MOST_BACKING) * BACKING_BONUS
    if site.buildings:
        quarter = heading(site.buildings[0].recipe.facing - 90 + QUARTER_VIEW, 90.0)
        costs += np.maximum(shore, -MOST_OFFSHORE) * OFFSHORE_BONUS * site.wet.any()
        costs -= dot(outward, quarter) * QUARTER_BONUS
    elif site.wet.any():
        costs += np.abs(shore - 0.5) / 2
        for fraction in (0.3, 0.5, 0.75):  # It looks over water all the way.
            costs += np.maximum(site.at(site.shore, blend(at, subject, fraction)), -2)
    costs += trees_in_the_way(site, eyes, outward, subject, distance) * TREE_COST
    costs += composition_costs(site, at, -outward[:, ::2]) * COMPOSITION_WEIGHT
    return at[costs.argmin()].clip(0, far_corner(site.height, site.cell))


def trees_in_the_way(
    site: GrownSite, eyes: Floats, outward: Floats, subject: Floats, distance: float
) -> Integers:
    """For (eyes, 3) that stand `outward` of a subject: the tall things close in front of each."""
    table = site.instances
    tall = table.at[
        table.per_instance(
            lambda asset: asset.height > LOWEST_OBSTACLE or asset.layer == "buildings"
        )
    ]
    tall = tall[np.abs(tall[:, ::2] - subject).max(1) < distance * 1.3][:MOST_OBSTACLES]
    offsets = tall - eyes[:, None]
    ahead = -dot(offsets, outward[:, None])
    aside = np.abs(dot(offsets, rotated_y(outward, 90.0)[:, None]))
    # A wedge from just behind the eye to past half way.
    return ((ahead > -3) & (ahead < distance * 0.6) & (aside < 5 + ahead * 0.25)).sum(1)
