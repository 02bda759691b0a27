"""A bed or hedge as one merged mesh that sways as a whole."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.formats.scene import Surface, merged_by_material
from seedscape.growth.plants.plant import ranks
from seedscape.growth.plants.planting import Planting
from seedscape.media.models.geometry import repeated, turned
from seedscape.media.models.options import BUDGETS, Style
from seedscape.media.models.plants import finish_for, mesh_plant

# With fewer triangles than this to a flower, the bed is thinned instead.
FEWEST_TRIANGLES = 48
SHRUB_WEIGHT = 4
# A gust takes one period to cross this many metres.
GUST_LENGTH = 7.0


def mesh_bed(planting: Planting, style: Style, budget: int) -> tuple[Surface, ...]:
    finish = finish_for(planting.siblings, style)
    kinds = [plant.recipe.kind for plant in planting.siblings]
    weights = np.array([SHRUB_WEIGHT if kind == "tree" else 1 for kind in kinds])[planting.sibling]
    order = np.argsort(ranks(len(weights)), kind="stable")
    fewest = FEWEST_TRIANGLES * (3 if style == "inked" else 1)
    kept = np.sort(order[weights[order].cumsum() * fewest <= budget])
    # Those that are left spread to cover the ground of the rest.
    spread = min((len(weights) / len(kept)) ** 0.5, 2.0)
    each = budget // int(weights[kept].sum())

    surfaces = []
    for index, (plant, kind) in enumerate(zip(planting.siblings, kinds, strict=True)):
        copies = kept[planting.sibling[kept] == index]
        if len(copies):
            scales = planting.scale[copies, None, None] * (spread, 1, spread)
            allowed = min(each * int(weights[copies[0]]), BUDGETS[kind][0])
            for surface in mesh_plant(plant, finish, allowed):
                surfaces.append(
                    _set_down(surface, planting.at[copies], planting.turn[copies], scales)
                )
    return merged_by_material(surfaces)


def _set_down(surface: Surface, at: Floats, turn: Floats, scales: Floats) -> Surface:
    assert surface.colours is not None and surface.uv is not None and surface.motion is not None
    count = len(at)
    positions = (turned(surface.positions, turn) * scales + at[:, None]).reshape(-1, 3)
    motion = np.tile(surface.motion, (count, 1))
    # A triangle wave, since a phase that wrapped from 1 to 0 would be blended through 0.5.
    motion[:, 1] = np.abs((positions[:, 0] + positions[:, 2] * 0.6) / GUST_LENGTH % 2 - 1)
    return replace(
        surface,
        triangles=repeated(surface.triangles, len(surface.positions), count),
        positions=positions.astype(np.float32),
        normals=turned(surface.normals, turn).reshape(-1, 3),
        colours=np.tile(surface.colours, (count, 1)),
        uv=np.tile(surface.uv, (count, 1)),
        motion=motion,
    )
