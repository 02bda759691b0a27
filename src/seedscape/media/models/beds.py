"""A bed or hedge as one merged mesh that sways as a whole (static batching).

Its plants divide one budget of triangles. Where that leaves too few to each, some are left out,
and the rest are widened to cover their ground.
"""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.formats.scene import Surface, merged_by_material
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.parts import ranks
from seedscape.media.models.geometry import repeated, turned
from seedscape.media.models.lods import budgets_of
from seedscape.media.models.plants import finish_for, mesh_plant
from seedscape.media.models.styles import MeshStyle

FEWEST_FLOWER_TRIANGLES = 48
SHRUB_WEIGHT = 4  # a shrub gets this many times the triangles of a flower
MOST_WIDENING = 2.0
# A gust takes one period to go this many metres east, and also travels this fraction as far south.
GUST_LENGTH, GUST_SLANT = 7.0, 0.6


def mesh_bed(instances: InstanceTable, style: MeshStyle, budget: int) -> tuple[Surface, ...]:
    finish = finish_for(instances.assets, style)
    weights = instances.per_instance(_weight)
    evenly = np.argsort(ranks(len(weights)), kind="stable")
    least_cost = weights[evenly].cumsum() * FEWEST_FLOWER_TRIANGLES * style.shading.blade_cost
    kept = np.sort(evenly[least_cost <= budget])
    widening = min((len(weights) / len(kept)) ** 0.5, MOST_WIDENING)
    triangles_per_weight = budget // int(weights[kept].sum())

    surfaces = []
    for plant, own in instances.rows(kept).by_asset():
        scales = own.scale[:, None, None] * (widening, 1, widening)
        allowed = min(triangles_per_weight * _weight(plant), max(budgets_of(plant)))
        for surface in mesh_plant(plant, finish, allowed):
            surfaces.append(_batched(surface, own.at, own.turn, scales))
    return merged_by_material(surfaces)


def _weight(plant: Asset) -> int:
    return SHRUB_WEIGHT if plant.is_woody else 1


def _batched(surface: Surface, at: Floats, turn: Floats, scales: Floats) -> Surface:
    """One surface that holds every instance, with the wind's phase running across them all."""
    assert surface.colours is not None and surface.uv is not None and surface.motion is not None
    count = len(at)
    positions = (turned(surface.positions, turn) * scales + at[:, None]).reshape(-1, 3)
    motion = np.tile(surface.motion, (count, 1))
    # A triangle wave, since a phase that wrapped from 1 to 0 would be blended through 0.5.
    downwind = positions[:, 0] + positions[:, 2] * GUST_SLANT
    motion[:, 1] = np.abs(downwind / GUST_LENGTH % 2 - 1)
    return replace(
        surface,
        triangles=repeated(surface.triangles, len(surface.positions), count),
        positions=positions.astype(np.float32),
        normals=turned(surface.normals, turn).reshape(-1, 3),
        colours=np.tile(surface.colours, (count, 1)),
        uv=np.tile(surface.uv, (count, 1)),
        motion=motion,
    )
