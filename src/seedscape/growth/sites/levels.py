"""The level of the water at every sample of every channel.

It is never above a bank, never rises downstream, and is one level wherever two waters touch.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from seedscape.basics.arrays import Floats, Integers, clamp, interpolate
from seedscape.basics.curves import distances_along
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.noise import fractal
from seedscape.growth.land.drainage import beside
from seedscape.growth.land.grids import blurred, sample_at
from seedscape.growth.land.lines import near_line
from seedscape.growth.sites.channels import Channel

FREEBOARD = 0.25  # metres of bank above the water
# The cells within this many of the water's edge are the bank that holds it.
BANK_CELLS = 1.6
# The steepest fall, and the steepest run down to lower water that a river joins.
STEEPEST, STEEPEST_JOIN = 2.2, 0.3
# The share of its half-width by which noise may narrow a river, and a lake.
RAGGED_RIVER, RAGGED_LAKE = 0.3, 0.5
MOST_CONTACTS, MOST_ROUNDS = 20_000_000, 500


class Footprint(NamedTuple):
    """The cells in and beside one channel."""

    cells: Integers  # flat indices
    gap: Floats  # metres beyond the water's edge; negative in the water
    place: Floats  # along the channel, in samples

    def values(self, by_sample: Floats) -> Floats:
        return interpolate(self.place, np.arange(float(len(by_sample))), by_sample)


def footprint(channel: Channel, shape: tuple[int, ...], cell: float, margin: float) -> Footprint:
    (rows, columns), gaps, places = near_line(
        shape, cell, channel.points, channel.width / 2, margin
    )
    row, column = np.nonzero(gaps < np.inf)
    plain = Footprint(
        (row + rows.start) * shape[1] + column + columns.start,
        gaps[row, column],
        places[row, column],
    )
    scale = cell / (channel.width[-1] * (0.45 if channel.is_lake else 1.3))
    noise = fractal(
        channel.seed, "edge", (column + columns.start) * scale, (row + rows.start) * scale, 3
    )
    # Noise only ever narrows the water, and never to less than the grid can show.
    spare = np.maximum(plain.values(channel.width) / 2 - cell * 1.5, 0)
    narrowing = (
        spare * (RAGGED_LAKE if channel.is_lake else RAGGED_RIVER) * clamp(noise * 0.9 + 0.45)
    )
    gap, is_wet = plain.gap + narrowing, np.zeros(gaps.shape, bool)
    # However fast the noise changes, a cell that touches the water is part of its bank.
    is_wet[row, column] = gap < 0
    is_rim = beside(is_wet)[row, column] & (gap >= BANK_CELLS * cell)
    return plain._replace(gap=np.where(is_rim, cell, gap))


def water_levels(
    channels: list[Channel], prints: list[Footprint], ground: Floats, cell: float, sea: float
) -> list[Floats]:
    if not channels:
        return []
    own = [
        np.maximum(_own_level(*pair, ground, cell), sea)
        for pair in zip(channels, prints, strict=True)
    ]
    ends = np.cumsum([len(level) for level in own])
    alongs = [distances_along(channel.points) for channel in channels]
    pool, levels, first = _pools(channels, alongs, cell), np.concatenate(own), np.concatenate(own)
    for _ in range(MOST_ROUNDS):
        lowest = np.full(pool.max() + 1, np.inf)
        np.minimum.at(lowest, pool, levels)
        if np.array_equal(lowest[pool], levels):
            break
        # Where other water pulls a river down, it gets there by rapids, not by a step.
        joins = np.where(
            (lowest[pool] < first) & (np.bincount(pool)[pool] > 1), lowest[pool], np.inf
        )
        pieces = zip(
            np.split(lowest[pool], ends[:-1]), np.split(joins, ends[:-1]), alongs, strict=True
        )
        levels = np.concatenate(
            [
                np.minimum.accumulate(np.minimum(level, _graded(join, along, STEEPEST_JOIN)))
                for level, join, along in pieces
            ]
        )
    return np.split(levels, ends[:-1])


def _graded(level: Floats, along: Floats, slope: float) -> Floats:
    """Lowered until it nowhere falls more steeply than `slope`."""
    # Rounding must not take it under the levels that it came from.
    lines = np.minimum.accumulate((level + along * slope)[::-1])[::-1] - along * slope
    return np.minimum(np.maximum(lines, np.minimum.accumulate(level[::-1])[::-1]), level)


def _own_level(channel: Channel, cells: Footprint, ground: Floats, cell: float) -> Floats:
    """The lower bank decides, so that on a cross-slope water never hangs in the air."""
    brim = sample_at(ground, channel.points, cell) + (np.inf if channel.is_lake else 0)
    is_bank = (cells.gap >= 0) & (cells.gap < BANK_CELLS * cell)
    for sample in (np.floor(cells.place[is_bank]), np.ceil(cells.place[is_bank])):
        np.minimum.at(brim, sample.astype(np.intp), ground.flat[cells.cells[is_bank]])
    if channel.is_lake:  # One that covers all the land has no rim but the land's top.
        return np.full(len(brim), min(brim.min(), ground.flat[cells.cells].max()) - FREEBOARD)
    ceiling = np.minimum.accumulate(brim) - FREEBOARD
    # Smoothing lifts the level below a cliff, so the rule is applied again after it.
    level = np.minimum.accumulate(np.minimum(blurred(ceiling, 3), ceiling))
    return np.minimum.accumulate(_graded(level, distances_along(channel.points), STEEPEST))


def _pools(channels: list[Channel], alongs: list[Floats], cell: float) -> Integers:
    """A label for each sample, shared by all samples whose waters touch."""
    firsts = np.cumsum([0, *(len(channel.width) for channel in channels)])
    trees, links, contacts = [KDTree(channel.points) for channel in channels], [], 0
    for one, other in combinations_with_replacement(range(len(channels)), 2):
        first, second = channels[one], channels[other]
        reach = (first.width.max() + second.width.max()) / 2 + cell * (BANK_CELLS + 1.5)
        contacts += trees[one].count_neighbors(trees[other], reach)
        if contacts > MOST_CONTACTS:
            raise SeedscapeError("rivers: too many of them lie on top of one another.")
        near = trees[one].sparse_distance_matrix(trees[other], reach, output_type="ndarray")
        here, there = near["i"], near["j"]
        east, south = (first.points[here] - second.points[there]).T
        apart = np.sqrt(east * east + south * south)
        touch = apart < (first.width[here] + second.width[there]) / 2 + cell * (BANK_CELLS + 1)
        if one == other and not first.is_lake:  # Only in bends tighter than the river is wide.
            touch &= np.abs(alongs[one][here] - alongs[one][there]) > apart * 1.04 + cell * 0.1
        links.append(np.stack([here[touch] + firsts[one], there[touch] + firsts[other]]))
    pairs = np.hstack(links)
    graph = coo_array((np.ones(pairs.shape[1], bool), tuple(pairs)), (firsts[-1], firsts[-1]))
    return connected_components(graph, directed=False)[1]
