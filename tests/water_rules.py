"""What must hold of the water and planting on any site."""

from itertools import permutations

import numpy as np
from msgspec.structs import replace
from scipy.spatial import KDTree

import seedscape as ss
from seedscape.growth.land.grids import sample_at
from seedscape.growth.sites.levels import STEEPEST
from seedscape.growth.sites.stages import SitePipeline


def own_drops(site):
    """How far each river itself falls beside each of its cells.

    Inside a bend, two cells side by side may belong to samples a few steps apart.
    """
    drops, places = np.zeros(site.height.shape), np.argwhere(site.wet)
    for river in site.rivers:
        gaps, sample = KDTree(river.points).query(places[:, ::-1] * site.cell)
        above, below = (river.surface.take(sample + step, mode="clip") for step in (-3, 3))
        is_own = gaps <= river.width[sample] / 2 + site.cell / 2
        np.maximum.at(drops, tuple(places.T), (above - below) * is_own)
    return drops


def assert_water_rules(site):
    uncut, cell, _ = SitePipeline().land(site.recipe)
    assert (site.height <= uncut.astype(np.float32)).all()
    for river, asked in zip(site.rivers, site.recipe.rivers, strict=True):
        assert (np.diff(river.bed) < 0).all()
        assert (river.bed <= sample_at(uncut, river.points, cell)).all()
        assert (np.diff(river.surface) <= 0).all() and (river.surface > river.bed).all()
        assert (
            np.linalg.norm(np.array(asked.points)[:, None] - river.points, axis=2).min(1).max()
            < 1e-6
        )
        assert site.holds(river.points).all()
        # No gap in the water, and it is at the river's own level.
        column, row = np.rint(river.points / cell).astype(int).T
        assert np.abs(site.water[row, column] - river.surface).max() <= cell * STEEPEST

    is_calm, drops = site.waters.flow[..., 2] < 0.02, own_drops(site)
    for flip in (np.asarray, np.transpose, np.flipud, lambda grid: grid.T[::-1]):
        water, beside, bank = flip(site.water)[1:], flip(site.water)[:-1], flip(site.height)[:-1]
        # A level may differ from one cell to the next only by its own slope.
        slack = np.where(flip(is_calm)[1:], 0.25, STEEPEST * 2) * cell
        slack = np.maximum(slack, flip(drops)[1:])
        assert not (np.isnan(beside) & (bank < water - slack)).any(), "water hangs over its bank"
        assert not (np.abs(water - beside) > slack).any(), "a step in the water"

    planting = site.instances.layer("plants")
    of_the_land = planting.per_instance(lambda plant: plant.name not in ("reed", "water-lily"))
    assert all(site.water_at(x, y) is None for x, _, y in planting.at[of_the_land][:400])
    column, row = np.rint(planting.at[of_the_land, ::2] / cell).astype(int).T
    assert not site.wet[row, column].any()


def assert_no_scars(recipe):
    """However rivers are taken away, the ground is as if they had never been."""
    bare = replace(recipe, stands=(), life=replace(recipe.life, on=False), lakes=())
    grounds = [ss.grow(replace(bare, rivers=rivers)).height for rivers in permutations(bare.rivers)]
    assert all(np.array_equal(ground, grounds[0]) for ground in grounds)
    dry = ss.grow(replace(bare, rivers=())).height
    assert (
        np.array_equal(dry, SitePipeline().land(bare).heights.astype(np.float32))
        and (dry != grounds[0]).any()
    )
