"""What is built from tiles: fields, fences, a town's walls, and the decks of quays."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.levels.cells import grown, opened, shifted
from seedscape.media.pixels.levels.survey import Survey
from seedscape.recipes.site import CropField

TILED_LAYERS = ("bridges", "fences", "quays", "walls")
PIER_WIDTH, WALL_WIDTH = 2, 1


class Structures(NamedTuple):
    fields: Flags
    fences: Flags
    walls: Flags  # their tops, and the faces to the south of those
    wall_tops: Flags
    decks: Flags

    def without(self, unfit: Flags, cliffs: Flags) -> "Structures":
        """Nothing stands on what is `unfit`, but a deck may, if it is no cliff."""
        tops = self.wall_tops & ~unfit & ~shifted(unfit, 0, -1)
        return Structures(
            opened(self.fields & ~unfit & ~self.fences & ~self.walls, 2),
            self.fences & ~unfit,
            tops | shifted(tops, 0, 1),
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
            walls |= survey.line(run, WALL_WIDTH + 1)
        for place in town.wall.towers[:, 0]:
            walls |= survey.line(np.array([place, place + 0.01]), WALL_WIDTH + 2)
        if front := town.waterfront:
            decks |= survey.line(front.wharf, max(round(8 / survey.metres), 2)) & grown(
                survey.water
            )
            for pier in front.piers:
                decks |= _pier(survey, pier[[0, -1]])
    return Structures(fields, fences, walls, walls, decks)


def _pier(survey: Survey, ends: Floats) -> Flags:
    """Turned to the nearest axis, about its foot."""
    foot, head = ends
    reach = head - foot
    ahead = np.sign(reach) * (np.arange(2) == np.abs(reach).argmax())
    return survey.line(
        np.array([foot - ahead * survey.metres, foot + ahead * np.abs(reach).max()]), PIER_WIDTH
    )
