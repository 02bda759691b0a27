"""What is built from tiles: fields, fences, a town's walls, and the decks of quays."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, bounds
from seedscape.basics.curves import resample
from seedscape.growth.assets.asset import Asset
from seedscape.growth.sites.towns.waterfront import Waterfront
from seedscape.media.pixels.levels.cells import grown, opened
from seedscape.media.pixels.levels.survey import Survey
from seedscape.recipes.site import CropField

TILED_LAYERS = ("bridges", "fences", "quays", "walls")
PIER_WIDTH, TOWER_WIDTH = 2, 3
QUAY_WIDTH, QUAY_BEND = 6.0, 5.0  # metres; it ends where the shore has bent away by the second
APRON = 2  # cells of street behind a quay
MARKET_CELLS = (4, 7)  # the least and most from its middle to a side
WALL_ROWS, WALL_RUN = 2, 7  # the height of its face; the cells between its corners


class Structures(NamedTuple):
    fields: Flags
    fences: Flags
    walls: Flags  # their tops, and the faces to the south of those
    wall_tops: Flags
    decks: Flags
    markets: Flags  # and the streets behind quays

    def without(self, unfit: Flags, cliffs: Flags) -> "Structures":
        """Nothing stands on what is `unfit`, but a deck may, if it is no cliff."""
        tops = self.wall_tops & ~grown(unfit, 0, north=WALL_ROWS)
        return Structures(
            opened(self.fields & ~unfit & ~self.fences & ~self.walls, 2),
            self.fences & ~unfit,
            grown(tops, 0, south=WALL_ROWS),
            tops,
            self.decks & ~cliffs,
            opened(self.markets & ~unfit & ~self.walls, 2),
        )


def is_tiled(asset: Asset) -> bool:
    """Whether tiles stand for it."""
    return (
        asset.layer in TILED_LAYERS
        or asset.record.get("form") == "quay"
        or asset.name == "stepping-stone"
    )


def fields_of(survey: Survey) -> tuple[CropField, ...]:
    site = survey.site
    return tuple(dict.fromkeys(site.recipe.fields + site.placed.fields))


def structures_of(survey: Survey) -> Structures:
    site = survey.site
    fields, fences, walls, decks, aprons = np.zeros((5, *survey.shape), bool)
    for field in fields_of(survey):
        fields |= survey.polygon(np.array(field.points))
    for fence in site.recipe.fences:
        fences |= survey.line(np.array(fence.points))
    for building in site.buildings:
        if building.footprint.is_deck:
            middle, ahead, half_length, *_ = building.footprint
            decks |= _pier(
                survey, np.array([middle - ahead * half_length, middle + ahead * half_length])
            )
    for town in site.towns:
        for run in town.wall.runs:
            corners = _squared(run, town.market.middle[0], survey.metres)
            walls |= survey.line(corners)
            for place in corners[np.unique([*range(0, len(corners), 4), len(corners) - 1])]:
                walls |= survey.line(np.array([place, place + 0.01]), TOWER_WIDTH)

        if front := town.waterfront:
            quay = _quay(survey, front)
            decks |= quay
            aprons |= (
                opened(grown(quay, APRON + 1) & ~quay, APRON + 1)
                & _abreast(quay)
                & ~grown(survey.water, APRON)
                & ~quay
            )
            for pier in front.piers:
                decks |= _pier(survey, pier[[0, -1]], QUAY_WIDTH * 2) & grown(survey.water)
    return Structures(
        fields, fences, grown(walls, 0, south=WALL_ROWS), walls, decks, _markets(survey) | aprons
    )


def _abreast(quay: Flags) -> Flags:
    """The rows or columns that its longer sides face."""
    rows, columns = quay.any(1, keepdims=True), quay.any(0, keepdims=True)
    return np.broadcast_to(rows if rows.sum() > columns.sum() else columns, quay.shape)


def _markets(survey: Survey) -> Flags:
    """Brought square to the map."""
    cells = np.zeros(survey.shape, bool)
    for town in survey.site.towns:
        middle, _, half_length, half_width, *_ = town.footprint
        reach = np.clip((half_length + half_width) / 2 / survey.metres, *MARKET_CELLS)
        corners = np.array([(-1, -0.8), (1, -0.8), (1, 0.8), (-1, 0.8)]) * reach * survey.metres
        cells |= survey.polygon(middle + corners)
    return cells


def _quay(survey: Survey, front: Waterfront) -> Flags:
    """One rectangle, over the stretch of the wharf that runs nearly square to the map."""
    across = int(np.abs(front.seaward).argmax())
    wharf = resample(front.wharf, survey.metres)
    middle = int(((wharf - front.landing) ** 2).sum(1).argmin())
    runs, _ = ndimage.label(np.abs(wharf[:, across] - wharf[middle, across]) < QUAY_BEND / 2)
    reach = max(QUAY_WIDTH / 2, survey.metres)
    (west, north), (east, south) = bounds(wharf[runs == runs[middle]]) + np.array(
        [[-reach], [reach]]
    )
    return survey.polygon(np.array([(west, north), (east, north), (east, south), (west, south)]))


def _squared(run: Floats, middle: Floats, metres: int) -> Floats:
    """A wall's line as long, square steps, whose corners turn away from the town's middle."""
    joints = resample(run, WALL_RUN * metres)
    # Sides of less than a few cells would be jags.
    joints = (np.rint(joints / metres / TOWER_WIDTH) * TOWER_WIDTH + 0.5) * metres
    befores, afters = joints[:-1], joints[1:]
    elbows = np.stack([np.where(axis, befores, afters) for axis in np.eye(2, dtype=bool)])
    outer = elbows[((elbows - middle) ** 2).sum(-1).argmax(0), np.arange(len(befores))]
    return np.vstack([np.stack([befores, outer], 1).reshape(-1, 2), joints[-1]])


def _pier(survey: Survey, ends: Floats, back: float = 0.0) -> Flags:
    """Turned to the nearest axis, about its foot, and drawn back by so many metres."""
    foot, head = ends
    reach = head - foot
    ahead = np.sign(reach) * (np.arange(2) == np.abs(reach).argmax())
    return survey.line(
        np.array([foot - ahead * max(back, survey.metres), foot + ahead * np.abs(reach).max()]),
        PIER_WIDTH,
    )
