"""Places to see a site from, near the ground: the same in 3D and in pixels."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    UP,
    Floats,
    Integers,
    dot,
    heading,
    length,
    rotated_y,
    sine_cosine,
    unit,
)
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.sites import GrownSite

NEAR_FOV = 46
NEAREST_FALL = 18.0  # metres


class View(NamedTuple):
    eye: Floats
    target: Floats
    fov: float  # degrees, top to bottom


def near_views(site: GrownSite) -> dict[str, View]:
    """The whole scene; and from the bank and at the waterfall, if it has them."""
    views = {"scene": _scene(site)}
    if site.wet.any():
        views["bank"] = _from_the_bank(site)
    if site.waterfalls:
        fall = max(site.waterfalls, key=lambda each: each.height * each.width)
        top, foot = (np.array([x, level, y]) for x, y, level in (fall.top, fall.foot))
        views["waterfall"] = _from_the_water(
            site,
            (top + foot) / 2,
            max(fall.height * 2.4, fall.width * 2.2, NEAREST_FALL),
            foot - top,
            0.14,
        )
    return views


def _from_the_bank(site: GrownSite) -> View:
    """Upstream, toward the bridge if there is one."""
    if site.rivers:
        river = max(site.rivers, key=lambda each: each.width[-1])
        line = np.insert(river.points, 1, river.surface, 1)
        at = len(line) * 11 // 20
        if site.bridges:
            at = int(np.square(river.points - site.bridges[0].at).sum(1).argmin())
        ahead = line[min(at + 8, len(line) - 1)] - line[max(at - 2, 0)]
        return _from_the_water(site, line[at] + UP * 2.5, river.width[at] * 1.2 + 16, ahead, 0.04)
    row, column = np.unravel_index(site.shore.argmin(), site.shore.shape)
    middle = np.array([column * site.cell, site.level[row, column] + 2, row * site.cell])
    return _from_the_water(
        site, middle, max(-float(site.shore.min()), 15), heading(90.0, 90.0), 0.05
    )


def _from_the_water(
    site: GrownSite, target: Floats, distance: float, toward: Floats, rise: float
) -> View:
    """From the shallows about `distance` away, where no tree stands in front of the camera."""
    around = (
        heading(np.arange(0.0, 360, 4)[:, None], 90.0)
        * (distance * np.array([0.85, 1, 1.2]))[:, None]
    )
    eyes = target + around.reshape(-1, 3)
    shore = site.at(site.shore, eyes[:, ::2])
    sight_line = sum(
        np.maximum(site.at(site.shore, (target + (eyes - target) * fraction)[:, ::2]), 0)
        for fraction in (0.4, 0.7)
    )
    costs = (
        np.abs(shore + 1.5) * 0.5
        + np.maximum(shore, 0)
        + sight_line
        - dot(unit(eyes - target), unit(toward * (1, 0, 1))) * 12
    )
    eye = eyes[(costs + ~site.holds(eyes[:, ::2]) * 1e3).argmin()]
    floor = max(site.at(site.level, eye[::2]), site.at(site.height, eye[::2]))
    eye[1] = floor + 2.0 + length(eye - target) * rise
    return View(eye, target, NEAR_FOV)


def floor_at(site: GrownSite, at: Floats) -> float:
    """The height of the water or the ground. Off the land, that of the nearest edge."""
    return float(site.at(site.level if site.is_wet(at) else site.height, at))


def _scene(site: GrownSite) -> View:
    asked = site.recipe.viewpoint
    if asked.at == asked.toward:
        at, toward = _chosen_places(site)
    else:
        at, toward = np.array(asked.at), np.array(asked.toward)
    eye = np.insert(at, 1, floor_at(site, at) + asked.height)
    gaze, (sine, cosine) = np.insert(toward - at, 1, 0), sine_cosine(asked.angle / 2)
    return View(
        eye, eye + gaze + UP * length(gaze) * (asked.horizon * 2 - 1) * sine / cosine, asked.angle
    )


def _chosen_places(site: GrownSite) -> tuple[Floats, Floats]:
    """Toward the town, a bridge, a fall, a river, a lake or the summit, with a clear view."""
    middle = far_corner(site.height, site.cell) / 2
    summit = np.array(np.unravel_index(site.height.argmax(), site.height.shape))[::-1] * site.cell
    subjects = [
        *((np.array(each.recipe.at), 88.0) for each in site.buildings),
        *((np.array(each.at), 46.0) for each in site.bridges),
        *((np.array(each.at), each.width * 2 + 30) for each in site.waterfalls),
        *((each.points[len(each.points) // 2], 70.0) for each in site.rivers),
        *((np.array(each.at), each.radius) for each in site.lakes),
        ((summit + middle) / 2, middle.min() * 0.6),
    ]
    subject, distance = subjects[0]
    outward = heading(np.arange(0.0, 360, 4), 90.0).repeat(5, 0)
    eyes = (
        np.insert(subject, 1, 0)
        + outward * distance * np.tile([0.85, 0.92, 1, 1.1, 1.2], 90)[:, None]
    )
    at, level = eyes[:, ::2], float(site.ground(subject))
    shore, ground = site.at(site.shore, at), site.at(site.height, at)
    # It stands low and near the water, and has high ground behind the subject.
    costs = np.maximum(ground - level, 0) + ~site.holds(at, 2.0) * 1e4
    costs -= (
        np.minimum(site.at(site.height, subject - outward[:, ::2] * distance * 1.5) - level, 8)
        * 1.2
    )
    if site.buildings:
        costs += (
            np.maximum(shore, -35) * 0.5
            + dot(outward, heading(site.buildings[0].recipe.facing - 62, 90.0)) * -25
        )
    elif site.wet.any():
        on_the_way = (at + (subject - at) * fraction for fraction in (0.3, 0.5, 0.75))
        costs += np.abs(shore - 0.5) * 0.5 + sum(
            np.maximum(site.at(site.shore, each), -2) for each in on_the_way
        )
    costs += trees_in_the_way(site, eyes, outward, subject, distance) * 6
    return at[costs.argmin()].clip(0, middle * 2), subject


def trees_in_the_way(
    site: GrownSite, eyes: Floats, outward: Floats, subject: Floats, distance: float
) -> Integers:
    """For (eyes, 3) that stand `outward` of a subject: the trees and buildings close in front."""
    plants = site.instances.layer("plants")
    trees = plants.at[plants.per_instance(lambda plant: plant.height) > 4.5]
    tall = np.vstack([trees, *(np.insert(each.recipe.at, 1, 0) for each in site.buildings)])
    tall = tall[np.abs(tall[:, ::2] - subject).max(1) < distance * 1.3][:2000]
    offsets = tall - eyes[:, None]
    ahead = -dot(offsets, outward[:, None])
    aside = np.abs(dot(offsets, rotated_y(outward, 90.0)[:, None]))
    return ((ahead > -3) & (ahead < distance * 0.6) & (aside < 5 + ahead * 0.25)).sum(1)
