"""What is built from tiles: fields, fences, a town's walls, and the decks of quays."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.curves import resample
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.levels.cells import grown, opened
from seedscape.media.pixels.levels.survey import Survey
from seedscape.recipes.site import CropField

TILED_LAYERS = ("bridges", "fences", "quays", "walls")
PIER_WIDTH, TOWER_WIDTH = 2, 3
WALL_ROWS, WALL_RUN = 2, 7  # the height of its face; the cells between its corners


class Structures(NamedTuple):
    fields: Flags
    fences: Flags
    walls: Flags  # their tops, and the faces to the south of those
    wall_tops: Flags
    decks: Flags

    def without(self, unfit: Flags, cliffs: Flags) -> "Structures":
        """Nothing stands on what is `unfit`, but a deck may, if it is no cliff."""
        tops = self.wall_tops & ~grown(unfit, 0, north=WALL_ROWS)
        return Structures(
            opened(self.fields & ~unfit & ~self.fences & ~self.walls, 2),
            self.fences & ~unfit,
            grown(tops, 0, south=WALL_ROWS),
            tops,
            self.decks & ~cliffs,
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
    fields, fences, walls, decks = np.zeros((4, *survey.shape), bool)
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
            decks |= survey.line(front.wharf, max(round(8 / survey.metres), 2)) & grown(
                survey.water
            )
            for pier in front.piers:
                decks |= _pier(survey, pier[[0, -1]])
    return Structures(fields, fences, grown(walls, 0, south=WALL_ROWS), walls, decks)


def _squared(run: Floats, middle: Floats, metres: int) -> Floats:
    """A wall's line as long, square steps, whose corners turn away from the town's middle."""
    joints = resample(run, WALL_RUN * metres)
    # Sides of less than a few cells would be jags.
    joints = (np.rint(joints / metres / TOWER_WIDTH) * TOWER_WIDTH + 0.5) * metres
    befores, afters = joints[:-1], joints[1:]
    elbows = np.stack([np.where(axis, befores, afters) for axis in np.eye(2, dtype=bool)])
    outer = elbows[((elbows - middle) ** 2).sum(-1).argmax(0), np.arange(len(befores))]
    return np.vstack([np.stack([befores, outer], 1).reshape(-1, 2), joints[-1]])


def _pier(survey: Survey, ends: Floats) -> Flags:
    """Turned to the nearest axis, about its foot."""
    foot, head = ends
    reach = head - foot
    ahead = np.sign(reach) * (np.arange(2) == np.abs(reach).argmax())
    return survey.line(
        np.array([foot - ahead * survey.metres, foot + ahead * np.abs(reach).max()]), PIER_WIDTH
    )
