"""The level of the water at every sample of every channel.

It is never above a bank, never rises downstream, and is one level wherever two waters touch. Each
channel starts at the running minimum of its banks. Samples that touch are then joined into pools,
as connected components. Pools and the reaches below them are lowered in turn until nothing changes.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from seedscape.basics.arrays import Floats, Integers, clamp, interpolate, smoothstep
from seedscape.basics.curves import distances_along
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.noise import fractal
from seedscape.growth.land.compass import span
from seedscape.growth.land.drainage import beside
from seedscape.growth.land.grids import blurred, sample_at
from seedscape.growth.land.lines import near_line
from seedscape.growth.sites.channels import NARROWEST, Channel
from seedscape.growth.sites.ground import Heightfield

FREEBOARD = 0.25  # metres of bank above the water
BANK_CELLS = 1.6  # the cells within this many of the water's edge are the bank that holds it
LEVEL_BLUR = 3  # passes along a river
# The steepest fall, and the steepest run down to lower water that a river joins.
STEEPEST, STEEPEST_JOIN = 2.2, 0.3
# The slopes of the surface at which water starts to break, and is a full fall.
CALM_SLOPE, FALL_SLOPE = 0.05, 0.6
# Even under level water a river's bed falls: by this slope, and by this many metres each sample.
BED_SLOPE, BED_STEP = 2e-4, 2e-6
# The fraction of its half-width by which noise may narrow a river, and a lake; and that noise's
# wavelength, in widths.
RAGGED_RIVER, RAGGED_LAKE = 0.3, 0.5
RIVER_WAVELENGTH, LAKE_WAVELENGTH = 1.3, 0.45
# A river touches itself only where the way along it is this many times the way across.
TIGHT_BEND = 1.04
MOST_CONTACTS, MOST_ROUNDS = 20_000_000, 500


class ChannelRaster(NamedTuple):
    """The cells in and beside one channel."""

    cells: Integers  # flat indices
    gap: Floats  # metres beyond the water's edge; negative in the water
    place: Floats  # along the channel, in samples

    def values(self, by_sample: Floats) -> Floats:
        """What the channel has for each sample, for each cell."""
        return interpolate(self.place, np.arange(float(len(by_sample))), by_sample)


@dataclass(frozen=True)
class Course(Channel):
    """A channel with its water. These too have a value for each sample."""

    bed: Floats
    surface: Floats
    fall: Floats  # 0 on calm water, 1 on a full fall
    raster: ChannelRaster


def rasterised(
    channel: Channel, shape: tuple[int, ...], cell: float, margin: float
) -> ChannelRaster:
    """Out to `margin` metres beyond its edge, which noise makes ragged."""
    (rows, columns), gaps, places = near_line(
        shape, cell, channel.points, channel.width / 2, margin
    )
    near = np.nonzero(gaps < np.inf)
    row, column = near[0] + rows.start, near[1] + columns.start
    plain = ChannelRaster(row * shape[1] + column, gaps[near], places[near])

    ragged = RAGGED_LAKE if channel.is_lake else RAGGED_RIVER
    scale = cell / (channel.width[-1] * (LAKE_WAVELENGTH if channel.is_lake else RIVER_WAVELENGTH))
    noise = clamp(fractal(channel.seed, "edge", column * scale, row * scale, 3) * 0.9 + 0.45)
    # Noise only ever narrows the water, and never to less than the grid can show.
    spare = np.maximum(plain.values(channel.width) / 2 - cell * (NARROWEST / 2), 0)
    gap, is_wet = plain.gap + spare * ragged * noise, np.zeros(gaps.shape, bool)
    # However fast the noise changes, a cell that touches the water is part of its bank.
    is_wet[near] = gap < 0
    is_rim = beside(is_wet)[near] & (gap >= BANK_CELLS * cell)
    return plain._replace(gap=np.where(is_rim, cell, gap))


def settle_courses(
    channels: list[Channel], rasters: list[ChannelRaster], land: Heightfield
) -> list[Course]:
    if not channels:
        return []
    pairs = list(zip(channels, rasters, strict=True))
    own_levels = [np.maximum(_own_level(*pair, land), land.sea_level) for pair in pairs]
    levels = _shared_levels(channels, own_levels, land.cell)
    return [_course(*pair, level, land) for pair, level in zip(pairs, levels, strict=True)]


def _course(channel: Channel, raster: ChannelRaster, level: Floats, land: Heightfield) -> Course:
    along, bed = distances_along(channel.points), level - channel.depth
    if not channel.is_lake:
        ground = sample_at(land.heights, channel.points, land.cell)
        bed = np.minimum.accumulate(np.minimum(bed, ground))
        bed_slope = min(BED_SLOPE, channel.depth / (along[-1] + 1))
        bed -= along * bed_slope + (np.arange(len(bed)) + 1) * BED_STEP
    slope = -np.gradient(level) / np.maximum(np.gradient(along), 1e-6)
    fall = smoothstep(CALM_SLOPE, FALL_SLOPE, slope)
    return Course(**vars(channel), bed=bed, surface=level, fall=fall, raster=raster)


def _own_level(channel: Channel, raster: ChannelRaster, land: Heightfield) -> Floats:
    """The lower bank decides, so that on a cross-slope water never hangs in the air."""
    ground, cell = land.heights, land.cell
    if channel.is_lake:
        brim = np.full(len(channel.points), np.inf)
    else:
        brim = sample_at(ground, channel.points, cell)
    is_bank = (raster.gap >= 0) & (raster.gap < BANK_CELLS * cell)
    for sample in (np.floor(raster.place[is_bank]), np.ceil(raster.place[is_bank])):
        np.minimum.at(brim, sample.astype(np.intp), ground.flat[raster.cells[is_bank]])
    if channel.is_lake:  # One that covers all the land has no rim but the land's top.
        return np.full(len(brim), min(brim.min(), ground.flat[raster.cells].max()) - FREEBOARD)
    ceiling = np.minimum.accumulate(brim) - FREEBOARD
    # Smoothing lifts the level below a cliff, so the rule is applied again after it.
    level = np.minimum.accumulate(np.minimum(blurred(ceiling, LEVEL_BLUR), ceiling))
    return np.minimum.accumulate(_graded(level, distances_along(channel.points), STEEPEST))


def _shared_levels(channels: list[Channel], own_levels: list[Floats], cell: float) -> list[Floats]:
    """Lowered until every pool is level."""
    splits = np.cumsum([len(level) for level in own_levels])[:-1]
    alongs = [distances_along(channel.points) for channel in channels]
    pool = _pools(channels, alongs, cell)
    is_shared = np.bincount(pool)[pool] > 1
    levels = own = np.concatenate(own_levels)
    for _ in range(MOST_ROUNDS):
        lowest = np.full(pool.max() + 1, np.inf)
        np.minimum.at(lowest, pool, levels)
        pooled = lowest[pool]
        if np.array_equal(pooled, levels):
            break
        # Where other water pulls a river down, it gets there by rapids, not by a step.
        joins = np.where((pooled < own) & is_shared, pooled, np.inf)
        pieces = zip(np.split(pooled, splits), np.split(joins, splits), alongs, strict=True)
        lowered = [
            np.minimum.accumulate(np.minimum(level, _graded(join, along, STEEPEST_JOIN)))
            for level, join, along in pieces
        ]
        levels = np.concatenate(lowered)
    return np.split(levels, splits)


def _graded(level: Floats, along: Floats, slope: float) -> Floats:
    """Lowered until it nowhere falls more steeply than `slope`."""
    lines = np.minimum.accumulate((level + along * slope)[::-1])[::-1] - along * slope
    # Rounding must not take it under the levels that it came from.
    return np.minimum(np.maximum(lines, np.minimum.accumulate(level[::-1])[::-1]), level)


def _pools(channels: list[Channel], alongs: list[Floats], cell: float) -> Integers:
    """A label for each sample, the same for all samples whose waters touch."""
    firsts = np.cumsum([0, *(len(channel.width) for channel in channels)])
    trees, links, contacts = [KDTree(channel.points) for channel in channels], [], 0
    for one, other in combinations_with_replacement(range(len(channels)), 2):
        first, second = channels[one], channels[other]
        # The k-d trees look half a cell too far. The exact test follows.
        reach = (first.width.max() + second.width.max()) / 2 + cell * (BANK_CELLS + 1.5)
        contacts += trees[one].count_neighbors(trees[other], reach)
        if contacts > MOST_CONTACTS:
            raise SeedscapeError("rivers: too many of them lie on top of one another.")
        near = trees[one].sparse_distance_matrix(trees[other], reach, output_type="ndarray")
        here, there = near["i"], near["j"]
        apart = span(first.points[here] - second.points[there])
        touch = apart < (first.width[here] + second.width[there]) / 2 + cell * (BANK_CELLS + 1)
        if one == other and not first.is_lake:
            way_along = np.abs(alongs[one][here] - alongs[one][there])
            touch &= way_along > apart * TIGHT_BEND + cell * 0.1
        links.append(np.stack([here[touch] + firsts[one], there[touch] + firsts[other]]))
    pairs = np.hstack(links)
    graph = coo_array((np.ones(pairs.shape[1], bool), tuple(pairs)), (firsts[-1], firsts[-1]))
    return connected_components(graph, directed=False)[1]
